"""One-shot games that are a table already, and so need no exploring."""

from fractions import Fraction
from functools import cache
from sys import float_info

from attrs import frozen

from gamesolve.graph.limits import check_size
from gamesolve.rules.blame import blaming
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.protocol import Position
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation, standing
from gamesolve.solvers.one_shot.game import Aftermath, OneShot
from gamesolve.solvers.one_shot.remarks import remarks_on
from gamesolve.solvers.protocol import Problem

# A float may stand for a fraction that is this many units of its last place away.
_LAST_PLACE_UNITS = 8


@frozen
class TableMinimax:
    """The shortcut of a `StrategicGame`: the general solver's own method, on the table as it stands."""

    table: PayoffTable
    name = "minimax"

    def refusal(self, problem: Problem) -> str | None:
        """Why this solver does not take the problem, or None."""
        return "the moves have been made" if problem.root.state else None

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        rules = problem.rules
        with blaming(problem.root.state, list):
            stage = rules.stage(*problem.root)
        # A fixed seat has only the moves that it plays.
        table = self.table.restricted(stage.options)
        if problem.settings.max_states:
            check_size(table.cells + 1, problem.settings.max_states)
        rules.exact &= table.exact
        game = OneShot(table, stage.held or {}, problem.settings.tie_break)
        root = game.evaluation(
            Aftermath(
                lambda cell: Evaluation.sure(table.payoffs(cell), 0),
                lambda cell: standing([own[cell] for own in table.wholes]),
            )
        )
        remarks = cache(lambda: remarks_on(game))

        def evaluate(position: Position) -> Evaluation:
            if not position.state:
                return root
            return Evaluation.sure(rules.payoffs(problem.game.outcome(position.state), None), 0)

        return Answers(
            evaluate=evaluate,
            states=table.cells + 1,
            error=game.error if table.exact else _rounding(table, root) + (game.error or 0),
            remark=lambda position: Remarks() if position.state else remarks(),
        )


def _rounding(table: PayoffTable, root: Evaluation) -> float:
    """How far the floats' own rounding can move a value, which may be far smaller than they are."""
    largest = Fraction(max(max(max(own), -min(own)) for own in table.wholes), table.denominator)
    sizes = [max(Fraction(each), -Fraction(each), Fraction(1)) for each in root.value or (0,)]
    return float(largest / min(sizes)) * float_info.epsilon * _LAST_PLACE_UNITS
