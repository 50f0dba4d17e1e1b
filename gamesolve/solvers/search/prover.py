"""Yes-or-no searches, in Python at first and then in machine code."""

from typing import TYPE_CHECKING

from gamesolve.compiler.refusal import NotCompilable, Setback
from gamesolve.crossovers import VISITS_WORTH_COMPILING
from gamesolve.errors import LimitError
from gamesolve.graph.limits import machine_memory
from gamesolve.graph.shortest_line import labels_along
from gamesolve.progress import report_progress
from gamesolve.rules.blame import Fault, blame
from gamesolve.rules.checks.bounds import inconsistent_bound
from gamesolve.rules.numbers import Exact
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Stage
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.engine import Engine
from gamesolve.solvers.search.interpreted import InterpretedEngine
from gamesolve.solvers.search.referee import TOTAL_VARIES, Referee, Refused, Unending

if TYPE_CHECKING:
    from gamesolve.compiler.compilation import Compilation

_WORTH_A_WARNING = 100_000
_LONGEST_STRIDE = 500_000
"""For each thread, between two looks at the limits."""
_LONGEST_PUZZLE_LINE = 3000


class Prover:
    """Every bound rests on a finite proof, so it is sound even if the game has cycles elsewhere.

    No score passes `cap`. `has_horizon` promises that each threshold is a number of moves short of it.
    """

    def __init__(
        self, problem: Problem, referee: Referee, cap: int, *, counts_plies: bool, has_horizon: bool = False
    ) -> None:
        self._problem, self._rules, self._referee = problem, problem.rules, referee
        self._question = ab.Question(0, cap, counts_plies, has_horizon, bool(self._rules.reward))
        self.memory = problem.settings.memory or machine_memory() // 4
        self.visits = 0
        self.totals: dict[Position, Exact] = {}
        """With rewards, what two players have still to share at each position that was searched."""
        self._engine: Engine = InterpretedEngine(referee, self.memory)
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._best_children: dict[Position, Position] = {}

    def known(self, position: Position) -> tuple[int, int]:
        """A lower and an upper bound on the score, from the searches so far."""
        return self._bounds.get(position, (-self._question.cap, self._question.cap))

    def best_place(self, position: Position, stage: Stage) -> int:
        """That of a move which gets the mover all that it is known to be able to get.

        It is found by where it leads, since equal states, such as sets, may list their moves in other orders.
        """
        if (child := self._best_children.get(position)) is None:
            return 0
        rules = self._rules
        points = {
            place: rules.scored_by(position.state, move, stage.mover)[stage.mover]
            for place, move in enumerate(stage.moves)
            if rules.representative(rules.play(position, move)) == child
        }
        if not points:
            raise rules.broken_symmetry(position.state)
        return max(points, key=points.__getitem__)

    def reaches(self, position: Position, threshold: int) -> bool:
        """Whether the score is at least a threshold."""
        mover, lead, _ = self._referee.judge(position)
        if mover == ab.FINISHED:
            return lead * ab.STEP >= threshold
        lower, upper = self.known(position)
        if lower < threshold <= upper:
            self._question = self._question._replace(threshold=threshold)
            bound = self._search(position)
            lower, upper = (max(lower, bound), upper) if bound >= threshold else (lower, min(upper, bound))
            self._bounds[position] = lower, upper
            if (bound >= threshold) == (mover == 0):
                self._best_children[position] = self._engine.position(self._engine.stack.run[ab.CUT])
        return lower >= threshold

    def _search(self, position: Position) -> int:
        compiler, verdict = self._problem.compiler, None
        while verdict != ab.DONE:
            if compiler.may_compile and (compiler.is_asked_for or self.visits >= VISITS_WORTH_COMPILING):
                verdict = compiler.attempt(lambda code: self._search_compiled(code, position))
                if compiler.found_fault:
                    self._bounds.clear()
                    self._best_children.clear()
                    self.totals.clear()
                continue
            if self.is_compiled:
                self._engine, verdict = InterpretedEngine(self._referee, self.memory), None
            if verdict is None:
                self._engine.begin(position, self._question)
            verdict = self._advance(position, 5000)
            if self.visits > _WORTH_A_WARNING:
                compiler.warn()
        self.totals[position] = self._engine.stack.run[ab.SHARED]
        return int(self._engine.stack.run[ab.RESULT])

    def _search_compiled(self, compilation: "Compilation", position: Position) -> int:
        from gamesolve.compiler.expander import Expander
        from gamesolve.cores import thread_count, thread_pool
        from gamesolve.solvers.search.compiled import CompiledEngine

        def search(expander: Expander) -> int:
            if not isinstance(self._engine, CompiledEngine) or self._engine.expander is not expander:
                self._engine = CompiledEngine(self._referee, expander, self.memory, self._question)
            threads = thread_count(self._problem.settings.threads)
            with thread_pool(max(1, threads - 1)) as pool:
                self._engine.work_with(pool, threads)
                self._engine.begin(position, self._question)
                while self._advance(position, threads * _LONGEST_STRIDE) != ab.DONE:
                    pass
            if position == self._problem.root:
                self._engine.replay_last_line()
            return ab.DONE

        compilation.include([position])
        verdict = compilation.run(search, by_seat=True)
        compilation.remember(compilation.states)
        return verdict

    def _advance(self, position: Position, longest_stride: int) -> int:
        before = self._engine.visits
        try:
            verdict = self._engine.advance(min(self.visits // 8 + 16, longest_stride))
            if verdict == ab.INCONSISTENT:
                raise self._inconsistency()
        except (NotCompilable, Setback):
            raise
        except Exception as error:
            blamed = self._blamed(error, position)
            raise blamed from blamed.__cause__
        self.visits += self._engine.visits - before
        self._check(verdict)
        return verdict

    @property
    def is_compiled(self) -> bool:
        return not isinstance(self._engine, InterpretedEngine)

    def _check(self, verdict: int) -> None:
        # A puzzle with endless states has no cycle to show, and its solution may be a few moves away.
        may_stray = self._rules.players == 1 and not (self._question.has_horizon or self._rules.reward)
        if verdict == ab.CYCLE or (may_stray and self._engine.stack.run[ab.DEPTH] > _LONGEST_PUZZLE_LINE):
            raise Unending
        if verdict == ab.TOTAL_VARIES:
            raise Refused(TOTAL_VARIES)
        if verdict == ab.TOO_MANY_POINTS:
            raise Refused(f"a line of play scores over {ab.MOST_LEAD // 2:,}")
        if verdict == ab.TOO_DEEP:
            raise LimitError(
                f"A line of play passed the search's limit of {ab.MOST_DEPTH:,} moves, or "
                f"{4 * ab.MOST_DEPTH:,} waiting alternatives. If the game is infinite, "
                "make `outcome` end it, or use --within."
            )
        if (limit := self._problem.settings.max_states) is not None and self.visits > limit:
            raise LimitError(
                f"The search has opened more than {limit:,} states, which is the limit. Raise --max-states."
            )
        report_progress("Searching states", self.visits)

    def _inconsistency(self) -> Fault:
        engine, stack = self._engine, self._engine.stack
        node, child = stack.path[stack.run[ab.DEPTH]], stack.run[ab.RESULT]
        before, after = (stack.work[row * ab.FIELDS + ab.BOUND] for row in (node, child))
        is_solved = stack.work[child * ab.FIELDS + ab.MOVER] == ab.FINISHED
        return inconsistent_bound(before, engine.position(child).state, None if is_solved else after)

    def _blamed(self, error: Exception, root: Position) -> Exception:
        engine, stack, problem = self._engine, self._engine.stack, self._problem
        states = [engine.position(stack.path[depth]).state for depth in range(stack.run[ab.DEPTH] + 1)]
        line = labels_along(self._rules, problem.line, states[1:]) if root == problem.root else None
        return blame(error, states[-1], line)
