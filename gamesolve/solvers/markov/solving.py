"""An absorbing chain solved: in fractions while that is affordable, else in floats with a bound."""

from collections.abc import Sequence
from contextlib import suppress
from math import isinf, nextafter
from sys import float_info
from typing import Any

from attrs import evolve

from gamesolve.errors import LimitError
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.linear.equations import TooCostly, Totals
from gamesolve.solvers.linear.exact import affordable_work, exact_totals
from gamesolve.solvers.markov.absorbing import AbsorbingChain, Figures
from gamesolve.solvers.markov.reachability import ENDLESS
from gamesolve.solvers.settings import Settings


class SolvedChain:
    """The figures of every node."""

    def __init__(self, absorbing: AbsorbingChain, solved: Sequence[Totals]) -> None:
        self._absorbing, self._solved, self.reachability = absorbing, solved, absorbing.reachability
        errors = [each.error for each in solved if each.error is not None]
        self.error = absorbing.magnification * (max(errors) + 2 * float_info.epsilon) if errors else None
        """None if the figures are exact; else a bound on their error, relative above 1."""

    def evaluate(self, node: int) -> Evaluation:
        """What play comes to from a node."""
        reachability = self.reachability
        figures, plies = self._absorbing.figures(node, self._solved), reachability.plies(node)
        if self.error is not None:
            figures = _in_range(figures)
        length = figures.expected_moves if plies is None else plies
        if sure := reachability.sure_payoffs(node):
            return evolve(Evaluation.sure(sure, plies), expected_moves=length)
        known = figures._replace(expected_moves=length)._asdict()
        if self._absorbing.graph.has_rewards and reachability.possible(node) != [ENDLESS]:
            known.update(win_probability=None, loss_probability=None, tie_probability=None)
        return Evaluation(plies=plies, winner=self._absorbing.winner(node), **known)

    def values_everywhere(self) -> list[Any] | None:
        """Each seat's value at every node, if the chain was solved in arrays."""
        everywhere = self._solved[-1].everywhere
        return self._absorbing.valued.values_everywhere(everywhere()) if everywhere else None

    def remark(self, node: int) -> Remarks:
        """Why a node has no mean length, where that is not plain."""
        if self.error is None or not isinf(self._absorbing.figures(node, self._solved).expected_moves or 0):
            return Remarks()
        return Remarks(
            notes=["The mean length of play is finite, but too large for a float. --exact gives it."]
        )


def solve_chain(absorbing: AbsorbingChain, settings: Settings) -> SolvedChain:
    """Solve in the numbers that the settings ask for. Raises LimitError if floats can prove no bound."""
    equations = absorbing.equations()
    if most_work := affordable_work(len(absorbing.graph), settings.exact):
        with suppress(TooCostly):
            return SolvedChain(absorbing, [exact_totals(each, most_work) for each in equations])
    from gamesolve.solvers.linear.floats import float_totals

    aim = settings.tolerance / absorbing.magnification / 2
    return SolvedChain(absorbing, [float_totals(each, aim, settings.threads) for each in equations])


def _in_range(figures: Figures) -> Figures:
    """Floats moved back to where the true figures must be. Only what is sure has a chance of 0 or 1."""
    if any(map(isinf, figures.value)):
        raise LimitError("The value is too large for a float. Use --exact, or smaller payoffs.")

    def clipped(chance: Any) -> Any:
        return chance if isinstance(chance, int) else min(max(chance, nextafter(0, 1)), nextafter(1, 0))

    return Figures(
        value=figures.value,
        win_probability=tuple(map(clipped, figures.win_probability)),
        loss_probability=tuple(map(clipped, figures.loss_probability)),
        tie_probability=clipped(figures.tie_probability),
        endless_probability=clipped(figures.endless_probability),
        expected_moves=None if isinf(figures.expected_moves or 0) else figures.expected_moves,
    )
