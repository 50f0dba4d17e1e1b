"""From yes-or-no searches to the value and length of best play."""

from functools import partial
from typing import Any, Final

from gamesolve.errors import LimitError
from gamesolve.graph.limits import machine_memory
from gamesolve.graph.shortest_line import labels_along
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame, blaming
from gamesolve.rules.protocol import Position
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import payoffs_at
from gamesolve.solvers.planning import try_compiling
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.interpreted import InterpretedSearch, Referee, refused
from gamesolve.solvers.search.named_endings import only_named_endings

DEFAULT_MEMORY: Final = 600_000_000
_COMPILED_AFTER = 10_000
_LONGEST_STRIDE = 500_000
_ASSUMED = (
    "Search takes every ending to pay the same total. Those that it met do, but it did not meet them all."
)


class Searcher:
    """Every bound rests on a finite proof, so an answer is sound even if the game has cycles elsewhere."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules, settings = problem, problem.rules, problem.settings
        self._memory = settings.memory or min(DEFAULT_MEMORY, machine_memory() // 4)
        self._referee = Referee(problem.rules)
        self._engine: Any = InterpretedSearch(self._referee, self._memory)
        # Where nothing beats a win, a line that is already longer than a known win is not worth following.
        self._cap = self._rules.players * ab.STEP if only_named_endings(self._rules) else ab.INFINITY
        self._visits = 0
        self._compile_at: int | None = None
        if self._rules.compiled and settings.compiled is not False:
            self._compile_at = 0 if settings.compiled else _COMPILED_AFTER
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._tie_plies: dict[Position, int] = {}

    def answers(self) -> Answers:
        root = self._problem.root
        with blaming(root.state, lambda: self._problem.line.labels):
            # The moves are always reported, and a refusal must come before any answer does.
            for position in (
                root,
                *(self._rules.play(root, move) for move in self._rules.stage(*root).moves),
            ):
                self._evaluate(position)
        return Answers(
            evaluate=self._evaluate,
            notes=[] if self._cap < ab.INFINITY or self._rules.players == 1 else [_ASSUMED],
            compiled=self._is_compiled,
        )

    def _evaluate(self, position: Position) -> Evaluation:
        if (payoffs := self._rules.stage(*position).payoffs) is not None:
            return Evaluation.sure(payoffs, 0)
        score = self._score(position)
        lead = (score + ab.STEP // 2) // ab.STEP
        plies = abs(lead * ab.STEP - score) if lead else self._plies_of_tie(position)
        total = None if self._rules.players == 1 else self._referee.total or 0
        return Evaluation.sure(payoffs_at(lead, total), plies)

    def _score(self, position: Position) -> int:
        """Who wins is settled first; then bisection finds by how much, and how soon."""
        if not self._reaches(position, 1) and self._reaches(position, 0):
            return 0
        while True:
            lower, upper = self._known(position)
            if lower == upper:
                return lower
            open_ended = lower == -ab.INFINITY or upper == ab.INFINITY
            self._reaches(
                position, (lower + 1 if lower > 0 else upper) if open_ended else (lower + upper + 1) // 2
            )

    def _plies_of_tie(self, position: Position) -> int:
        """Each player takes their first move that keeps the tie."""
        line: dict[Position, None] = {}
        while position not in self._tie_plies and (mover := self._referee.judge(position)[0]) != ab.FINISHED:
            if position in line:
                raise refused("it has cycles")
            line[position] = None
            following = (self._rules.play(position, move) for move in self._rules.stage(*position).moves)
            position = next(each for each in following if self._reaches(each, mover) == (mover == 0))
        plies = self._tie_plies.get(position, 0)
        for earlier in reversed(line):
            plies = self._tie_plies[earlier] = plies + 1
        return plies

    def _known(self, position: Position) -> tuple[int, int]:
        return self._bounds.get(position, (-self._cap, self._cap))

    def _reaches(self, position: Position, threshold: int) -> bool:
        mover, lead = self._referee.judge(position)
        if mover == ab.FINISHED:
            return lead * ab.STEP >= threshold
        lower, upper = self._known(position)
        if lower < threshold <= upper:
            bound = self._search(position, mover, threshold)
            lower, upper = (max(lower, bound), upper) if bound >= threshold else (lower, min(upper, bound))
            self._bounds[position] = lower, upper
        return lower >= threshold

    def _search(self, position: Position, mover: int, threshold: int) -> int:
        engine, verdict = self._begin(position, mover, threshold), ab.PAUSED
        while verdict == ab.PAUSED:
            if self._compile_at is not None and self._visits >= self._compile_at:
                self._compile(position)
                engine = self._begin(position, mover, threshold)
            stride = self._visits // 8 + 16
            try:
                verdict = engine.advance(
                    self._visits + min(stride, _LONGEST_STRIDE if self._is_compiled else 5000)
                )
            except Exception as error:
                blamed = self._blamed(error, position)
                raise blamed from blamed.__cause__
            self._visits = int(engine.run[ab.VISITS])
            self._check(verdict)
        return int(engine.run[ab.RESULT])

    @property
    def _is_compiled(self) -> bool:
        return not isinstance(self._engine, InterpretedSearch)

    def _begin(self, position: Position, mover: int, threshold: int) -> Any:
        engine = self._engine
        engine.place_root(position)
        engine.work[ab.MOVER], engine.work[ab.FIRST] = mover, 0
        engine.run[ab.THRESHOLD], engine.run[ab.DEPTH], engine.run[ab.VISITS] = threshold, 0, self._visits
        engine.run[ab.CAP] = self._cap
        return engine

    def _check(self, verdict: int) -> None:
        if verdict == ab.CYCLE:
            raise refused("it has cycles")
        if verdict == ab.TOO_DEEP:
            raise LimitError(
                f"A line of play passed the search's limit of {ab.MOST_DEPTH:,} moves, or "
                f"{4 * ab.MOST_DEPTH:,} waiting alternatives. If the game is infinite, make `outcome` end it."
            )
        if (limit := self._problem.settings.max_states) is not None and self._visits > limit:
            raise LimitError(
                f"The search has opened more than {limit:,} states, which is the limit. Raise --max-states."
            )
        report_progress("Searching states", self._visits)

    def _compile(self, position: Position) -> None:
        from gamesolve.solvers.search.compiled import CompiledSearch

        self._compile_at = None
        compile_for = partial(CompiledSearch, self._referee, memory=self._memory)
        self._engine = try_compiling(self._rules, position.state, compile_for) or self._engine

    def _blamed(self, error: Exception, root: Position) -> Exception:
        engine, problem = self._engine, self._problem
        states = [engine.position(engine.path[depth]).state for depth in range(engine.run[ab.DEPTH] + 1)]
        line = labels_along(self._rules, problem.line, states[1:]) if root == problem.root else None
        return blame(error, states[-1], line)
