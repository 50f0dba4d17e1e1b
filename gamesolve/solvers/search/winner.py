"""Who wins, and by which move, from two yes-or-no searches: for a win, and for at least a tie."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import Final

from attrs import evolve

from gamesolve.rules.blame import blaming
from gamesolve.rules.endings import written_endings
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import lead_of, payoffs_at
from gamesolve.solvers.protocol import Problem
from gamesolve.solvers.search.alpha_beta import INFINITY, STEP
from gamesolve.solvers.search.deepening import Deepening
from gamesolve.solvers.search.prover import Prover
from gamesolve.solvers.search.referee import Referee, Unending, WinReferee
from gamesolve.solvers.search.totals import opposed_remarks, small_graph

_ONLY_THE_WINNER: Final = (
    "Only who wins was proved, with one move that achieves it. Other moves may do as well, or win sooner."
)


class WinnerSearch:
    """`answers` raises `Unending` if the game shows a cycle.

    Each position has a proof of its own, so moves that each keep a win may together go round for ever. Only
    lengths rule that out, so deepening takes over once the moves that were named close a cycle.
    """

    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules = problem, problem.rules
        self._endings = written_endings(self._rules)
        self._referee = Referee(self._rules) if self._rules.reward else WinReferee(self._rules)
        cap = INFINITY if self._rules.reward else STEP
        self._prover = Prover(problem, self._referee, cap, counts_plies=False)
        self._graph = None if self._rules.reward else small_graph(problem, merge=False)
        self._onward: dict[Position, list[Position]] = {}
        """Where play can go from each position answered: by the move named, or by any of a loser's."""
        self._with_lengths: Answers | None = None

    def answers(self) -> Answers:
        problem, rules = self._problem, self._rules
        if self._graph is not None and self._graph.order is None:
            raise Unending
        with blaming(problem.root.state, lambda: problem.line.labels):
            self._evaluate(problem.line)
        total = self._prover.totals.get(problem.root, 0) if rules.reward else self._referee.total or 0
        remarks = opposed_remarks(problem, self._endings, total)
        return _answers(problem, self._look_up, remarks, self._prover.is_compiled)

    def _look_up(self, line: Line) -> Evaluation | None:
        if self._with_lengths and (known := self._with_lengths.evaluate(line.position)):
            return known
        try:
            return self._evaluate(line)
        except Unending:
            self._with_lengths = winner_by_deepening(Problem(self._rules, line, self._problem.settings))
            return self._with_lengths.evaluate(line.position)

    def _evaluate(self, line: Line) -> Evaluation:
        """With rewards, who wins hangs on the points that the line has scored."""
        position, rules, prover = line.position, self._rules, self._prover
        if (stage := rules.stage(*position)).payoffs is not None:
            return Evaluation.sure(stage.payoffs, 0)
        level = -lead_of(line.scored)
        ahead, not_behind = (floor(level) + 1) * STEP, ceil(level) * STEP
        # The mover's own win is asked about first, as it takes only one good move.
        if stage.mover == 0:
            sign = 1 if prover.reaches(position, ahead) else prover.reaches(position, not_behind) - 1
        else:
            sign = int(prover.reaches(position, ahead)) if prover.reaches(position, not_behind) else -1
        place, is_losing = prover.best_place(position, stage), sign == (1 if stage.mover else -1)
        ranks = [[place]]
        self._note_moves(position, stage.moves if is_losing else [stage.moves[place]])
        if is_losing and rules.is_cost_game:
            # The move that was tried may be a dead end where another finishes, and so cannot be called best.
            return _without_value(None, [])
        if not sign:
            total = prover.totals[position] if rules.reward else self._referee.total or 0
            return Evaluation.sure(
                payoffs_at(level, None if rules.players == 1 else total), None, ranks=ranks
            )
        if isinstance(self._referee, WinReferee):
            endings = self._endings
            # Only what moves lead to from the root is sure to be among the states that were listed.
            if endings.written is None and self._graph is not None and line.labels is not None:
                endings = evolve(endings, written=frozenset(self._graph.payoff_table), dead_ends=frozenset())
            if payoffs := self._referee.payoffs(sign, endings):
                return Evaluation.sure(payoffs, None, ranks=ranks)
        return _without_value(0 if sign > 0 else 1 if rules.players == 2 else None, ranks)

    def _note_moves(self, position: Position, moves: Sequence[AnyMove]) -> None:
        """Raise `Unending` if they lead back here by way of positions that were answered."""
        children = [self._rules.play(position, move) for move in moves]
        if self._onward.get(position) == children:
            return
        waiting, met = children[:], set(children)
        while waiting:
            fresh = set(self._onward.get(waiting.pop(), ())) - met
            waiting += fresh
            met |= fresh
        if position in met:
            raise Unending
        self._onward[position] = children


def winner_by_deepening(problem: Problem) -> Answers:
    """Who wins and by which move, from answers with lengths, which keep a winner from going round a cycle."""
    rules, search = problem.rules, Deepening(problem)
    whole = search.answers()

    def leads_on(here: Evaluation, child: Position) -> bool:
        later = whole.evaluate(child)
        plies = None if here.plies is None else here.plies - 1
        return later is not None and (later.value, later.plies) == (here.value, plies)

    def evaluate(line: Line) -> Evaluation | None:
        here, moves = whole.evaluate(line.position), rules.stage(*line.position).moves
        if here is None or not moves:
            return here
        if here.value is None and here.plies is None:
            return None
        children = (rules.play(line.position, move) for move in moves)
        places = here.ranks[0] if here.ranks else (i for i, c in enumerate(children) if leads_on(here, c))
        ranks = [[next(iter(places))]]
        if here.value is None:
            return _without_value(here.winner, ranks)
        return evolve(here, plies=None, expected_moves=None, ranks=ranks, strategies=None)

    is_listed = whole.states is not None
    remarks = Remarks() if is_listed else opposed_remarks(problem, written_endings(rules), search.total)
    return _answers(problem, evaluate, remarks, whole.compiled)


def _without_value(winner: int | None, ranks: list[list[int]]) -> Evaluation:
    """No winner here means a lone player who ends below 0, or cannot finish."""
    return Evaluation(value=None, winner=winner, ranks=ranks)


def _answers(
    problem: Problem, evaluate: Callable[[Line], Evaluation | None], remarks: Remarks, compiled: bool
) -> Answers:
    remarks = evolve(remarks, notes=[_ONLY_THE_WINNER, *remarks.notes])
    return Answers(
        evaluate=lambda position: evaluate(evolve(problem.line, position=position, labels=None)),
        evaluate_line=evaluate,
        remark=lambda position: remarks if problem.rules.stage(*position).moves else Remarks(),
        compiled=compiled,
    )
