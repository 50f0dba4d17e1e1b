"""From yes-or-no searches to the value and length of best play."""

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any, Final

from gamesolve.compiler.refusal import NotCompilable, Setback
from gamesolve.errors import LimitError
from gamesolve.graph.limits import machine_memory
from gamesolve.graph.shortest_line import labels_along
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame, blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Exact
from gamesolve.rules.protocol import Position
from gamesolve.rules.state_size import GrowthLimit
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import payoffs_at
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.interpreted import InterpretedSearch
from gamesolve.solvers.search.named_endings import only_named_endings
from gamesolve.solvers.search.referee import TOTAL_VARIES, Referee, refused

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation

DEFAULT_MEMORY: Final = 600_000_000
_COMPILED_AFTER, _WORTH_A_WARNING = 15_000, 100_000
_LONGEST_STRIDE = 500_000
_PLAYS, _LONGEST_PLAY = 30, 200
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
        is_capped = not self._rules.reward and only_named_endings(self._rules)
        self._cap = self._rules.players * ab.STEP if is_capped else ab.INFINITY
        self._visits = 0
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._totals: dict[Position, Exact] = {}
        self._tie_plies: dict[Position, int] = {}

    def answers(self) -> Answers:
        rules, root = self._rules, self._problem.root
        with blaming(root.state, lambda: self._problem.line.labels):
            # The moves are always reported, and a refusal must come before any answer does.
            total, stage = sum(self._evaluate(root).value or ()), rules.stage(*root)
            for move in stage.moves:
                later = sum(self._evaluate(rules.play(root, move)).value or ())
                if (
                    rules.players == 2
                    and later + sum(rules.scored_by(root.state, move, stage.mover)) != total
                ):
                    raise refused(TOTAL_VARIES)
        if rules.reward and rules.players == 2 and self._sampled_totals() - {total}:
            raise refused(TOTAL_VARIES)
        return Answers(
            evaluate=self._evaluate,
            notes=[] if self._cap < ab.INFINITY or rules.players == 1 else [_ASSUMED],
            compiled=self._is_compiled,
        )

    def _sampled_totals(self) -> set[Exact]:
        """What some random plays pay in all. A proof may follow only the few lines that pay alike."""
        rules, root, dice, totals = self._rules, self._problem.root, Random(0), set()
        limit = GrowthLimit(root.state)
        with suppress(Exception):
            for _ in range(_PLAYS):
                line = Line(root, None, rules.nothing)
                for _ in range(_LONGEST_PLAY):
                    stage = rules.stage(*line.position)
                    if stage.payoffs is not None:
                        totals.add(sum(line.scored) + sum(stage.payoffs))
                        break
                    line = line.extended(rules, stage.mover, dice.choice(stage.moves), "")
                    limit.check(limit.measure(line.position.state))
        return totals

    def _evaluate(self, position: Position) -> Evaluation:
        if (payoffs := self._rules.stage(*position).payoffs) is not None:
            return Evaluation.sure(payoffs, 0)
        score = self._score(position)
        lead = (score + ab.STEP // 2) // ab.STEP
        if self._rules.reward:
            return Evaluation.sure(
                payoffs_at(lead, None if self._rules.players == 1 else self._totals[position]), None
            )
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
        mover, lead, _ = self._referee.judge(position)
        if mover == ab.FINISHED:
            return lead * ab.STEP >= threshold
        lower, upper = self._known(position)
        if lower < threshold <= upper:
            bound = self._search(position, mover, threshold)
            lower, upper = (max(lower, bound), upper) if bound >= threshold else (lower, min(upper, bound))
            self._bounds[position] = lower, upper
        return lower >= threshold

    def _search(self, position: Position, mover: int, threshold: int) -> int:
        exploration, verdict = self._problem.exploration, None
        while verdict != ab.DONE:
            if exploration.may_compile and (exploration.is_asked_for or self._visits >= _COMPILED_AFTER):
                verdict = exploration.attempt(
                    lambda code: self._search_compiled(code, position, mover, threshold)
                )
                continue
            if self._is_compiled or verdict is None:
                self._engine = (
                    InterpretedSearch(self._referee, self._memory) if self._is_compiled else self._engine
                )
                self._begin(position, mover, threshold)
            verdict = self._advance(position, 5000)
            if self._visits > _WORTH_A_WARNING:
                exploration.warn()
        self._totals[position] = int(self._engine.run[ab.SHARED])
        return int(self._engine.run[ab.RESULT])

    def _search_compiled(
        self, compilation: "Compilation", position: Position, mover: int, threshold: int
    ) -> int:
        from gamesolve.compiler.expander import Expander
        from gamesolve.solvers.search.compiled import CompiledSearch

        def search(expander: Expander) -> int:
            if getattr(self._engine, "expander", None) is not expander:
                self._engine = None
                self._engine = CompiledSearch(self._referee, expander, self._memory)
            self._begin(position, mover, threshold)
            while self._advance(position, _LONGEST_STRIDE) != ab.DONE:
                pass
            return ab.DONE

        compilation.include([position])
        verdict = compilation.run(search, by_seat=True)
        compilation.remember(compilation.states)
        return verdict

    def _advance(self, position: Position, longest_stride: int) -> int:
        try:
            verdict = self._engine.advance(self._visits + min(self._visits // 8 + 16, longest_stride))
        except (NotCompilable, Setback):
            raise
        except Exception as error:
            blamed = self._blamed(error, position)
            raise blamed from blamed.__cause__
        self._visits = int(self._engine.run[ab.VISITS])
        self._check(verdict)
        return int(verdict)

    @property
    def _is_compiled(self) -> bool:
        return not isinstance(self._engine, InterpretedSearch)

    def _begin(self, position: Position, mover: int, threshold: int) -> None:
        engine = self._engine
        engine.place_root(position)
        engine.work[ab.MOVER], engine.work[ab.FIRST] = mover, 0
        engine.run[ab.THRESHOLD], engine.run[ab.DEPTH], engine.run[ab.VISITS] = threshold, 0, self._visits
        engine.run[ab.CAP], engine.run[ab.SHARED] = self._cap, ab.NO_TOTAL
        engine.run[ab.COUNTS_PLIES] = not self._rules.reward

    def _check(self, verdict: int) -> None:
        if verdict == ab.CYCLE:
            raise refused("it has cycles")
        if verdict == ab.TOTAL_VARIES:
            raise refused(TOTAL_VARIES)
        if verdict == ab.TOO_MANY_POINTS:
            raise refused(f"a line of play scores over {ab.MOST_LEAD // 2:,}")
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

    def _blamed(self, error: Exception, root: Position) -> Exception:
        engine, problem = self._engine, self._problem
        states = [engine.position(engine.path[depth]).state for depth in range(engine.run[ab.DEPTH] + 1)]
        line = labels_along(self._rules, problem.line, states[1:]) if root == problem.root else None
        return blame(error, states[-1], line)
