"""From yes-or-no searches to the value and length of best play, where the lines that matter all end."""

from gamesolve.rules.blame import blaming
from gamesolve.rules.endings import written_endings
from gamesolve.rules.protocol import Position
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import lead_of, payoffs_at
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.prover import Prover
from gamesolve.solvers.search.referee import STUCK_LEAD, TOTAL_VARIES, Referee, Refused, Unending
from gamesolve.solvers.search.totals import opposed_remarks

_TRIES_BEFORE_LEAPING = 12


class Searcher:
    """`answers` raises `Unending` if a proof runs into a cycle."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules = problem, problem.rules
        self._referee = Referee(problem.rules)
        self._endings = written_endings(self._rules)
        # Where nothing beats a win, a line that is already longer than a known win is not worth following.
        possible, win = self._endings.possible, self._rules.players
        is_capped = not self._rules.reward and possible and set(map(lead_of, possible)) <= {win, 0, -win}
        cap = win * ab.STEP if is_capped else ab.INFINITY
        self._prover = Prover(problem, self._referee, cap, counts_plies=not self._rules.reward)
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
                    raise Refused(TOTAL_VARIES)
        remarks = opposed_remarks(self._problem, self._endings, total)
        return Answers(
            evaluate=self._look_up,
            remark=lambda _: remarks,
            compiled=self._prover.is_compiled,
        )

    def _look_up(self, position: Position) -> Evaluation | None:
        try:
            return self._evaluate(position)
        except Unending:
            return None

    def _evaluate(self, position: Position) -> Evaluation:
        if (payoffs := self._rules.stage(*position).payoffs) is not None:
            return Evaluation.sure(payoffs, 0)
        score = self._score(position)
        lead = (score + ab.STEP // 2) // ab.STEP
        if lead <= STUCK_LEAD and self._rules.is_cost_game:
            return Evaluation.failed(endless_probability=0)
        if self._rules.reward:
            return Evaluation.sure(
                payoffs_at(lead, None if self._rules.players == 1 else self._prover.totals[position]), None
            )
        plies = abs(lead * ab.STEP - score) if lead else self._plies_of_tie(position)
        total = None if self._rules.players == 1 else self._referee.total or 0
        return Evaluation.sure(payoffs_at(lead, total), plies)

    def _score(self, position: Position) -> int:
        """Who wins is settled first; then bisection finds by how much, and how soon."""
        if not self._prover.reaches(position, 1) and self._prover.reaches(position, 0):
            return 0
        tries = 0
        while True:
            lower, upper = self._prover.known(position)
            if lower == upper:
                return lower
            threshold = (lower + upper + 1) // 2
            if lower == -ab.INFINITY or upper == ab.INFINITY:
                # A bound is often the score itself. But a cycle that scores moves it on without end, and
                # shows only in a search that must go round several times, so later tries leap ahead.
                tries += 1
                leap = ab.STEP * min(2**tries // 2**_TRIES_BEFORE_LEAPING, ab.MOST_LEAD)
                threshold = lower + 1 + leap if lower > 0 else upper - leap
            self._prover.reaches(position, threshold)

    def _plies_of_tie(self, position: Position) -> int:
        """Each player takes their first move that keeps the tie."""
        line: dict[Position, None] = {}
        while position not in self._tie_plies and (mover := self._referee.judge(position)[0]) != ab.FINISHED:
            if position in line:
                raise Unending
            line[position] = None
            following = (self._rules.play(position, move) for move in self._rules.stage(*position).moves)
            position = next(each for each in following if self._prover.reaches(each, mover) == (mover == 0))
        plies = self._tie_plies.get(position, 0)
        for earlier in reversed(line):
            plies = self._tie_plies[earlier] = plies + 1
        return plies
