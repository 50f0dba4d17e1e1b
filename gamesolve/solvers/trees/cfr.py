"""Two opposed sides in floats: discounted regret minimisation (Brown and Sandholm 2019), on sequences.

Each side's plan stays a realisation plan, and so does their weighted average. Convergence is not assumed: the
averages are accepted only once a best reply to each gains no more than the tolerance.
"""

import numpy as np
from scipy.sparse import csr_array

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.trees.rationals import ONE, Behaviour, on_grid, to_float
from gamesolve.solvers.trees.sequence_form import SequenceForm, Side

_MOST_ROUNDS = 200_000
_CHECKED_EVERY = 20
_CELLS_TO_A_LEVEL = 3000


def approximate_strategies(
    form: SequenceForm, tolerance: float, most_cells: int
) -> tuple[list[Behaviour], bool]:
    """Strategies, and whether both regrets fell to the tolerance before the work allowed was done."""
    entries, scale = form.normalised(0)
    # The margin leaves room for rounding the strategies to fractions, and the cap keeps the float finite.
    wanted = 0.99 * tolerance * to_float(min(ONE / scale, 10**100))
    rows, columns = np.array(list(entries)).T
    amounts = np.array(list(map(to_float, entries.values())))
    first, second = learners = [_Learner(side) for side in form.sides]
    to_first = csr_array((amounts, (rows, columns)), shape=(first.size, second.size))
    to_second = csr_array(-to_first.T)
    # One round's cost in array cells. Each level's calls to numpy count as so many more.
    cells = len(amounts) + 4 * form.size + _CELLS_TO_A_LEVEL * (len(first.levels) + len(second.levels))
    rounds, met = min(_MOST_ROUNDS, max(most_cells // cells, _CHECKED_EVERY)), False
    for count in range(1, rounds + 1):
        first.learn(to_first @ second.plan, count)
        second.learn(to_second @ first.plan, count)
        if count % _CHECKED_EVERY == 0:
            plans = first.average(), second.average()
            regrets = (
                first.regret(plans[0], to_first @ plans[1]),
                second.regret(plans[1], to_second @ plans[0]),
            )
            if met := bool(max(regrets) <= wanted):
                break
            report_progress("Minimising regret", count, rounds)
    return [each.behaviour() for each in learners], met


class _Level:
    """The sets that are equally deep among a side's own choices, with their sequences side by side."""

    def __init__(self, decisions: list[tuple[int, int, int]]) -> None:
        self.parents = np.array([parent for parent, _, _ in decisions])
        self.sequences = np.array([each for _, first, stop in decisions for each in range(first, stop)])
        counts = np.array([stop - first for _, first, stop in decisions])
        self.starts = np.cumsum(counts) - counts
        self.sets = np.repeat(np.arange(len(counts)), counts)
        self.parent_of_each = self.parents[self.sets]
        self.mixes = 1 / counts[self.sets]
        self.regrets = np.zeros(len(self.sequences))


class _Learner:
    def __init__(self, side: Side) -> None:
        self._side, self.size = side, side.size
        depths, by_depth = [0], dict[int, list[tuple[int, int, int]]]()
        for parent, first, stop, _ in side.decisions:
            by_depth.setdefault(depths[parent], []).append((parent, first, stop))
            depths += [depths[parent] + 1] * (stop - first)
        self.levels = [_Level(by_depth[depth]) for depth in sorted(by_depth)]
        self.plan, self._total = np.ones(self.size), np.zeros(self.size)
        self._spread()

    def learn(self, earned: Array, count: int) -> None:
        """One round. Gains are kept nearly whole, losses halved, and later plans count for more.

        `earned` is what each sequence earns against the other side's plan. It is overwritten.
        """
        kept = count**1.5 / (count**1.5 + 1)
        for level in reversed(self.levels):
            worths = earned[level.sequences]
            means = np.add.reduceat(worths * level.mixes, level.starts)
            np.add.at(earned, level.parents, means)
            regrets = level.regrets + worths - means[level.sets]
            # The tiny term makes the mix uniform where no move is regretted.
            gains = np.maximum(regrets, 1e-300)
            level.mixes = gains / np.add.reduceat(gains, level.starts)[level.sets]
            level.regrets = np.where(regrets > 0, kept, 0.5) * regrets
        self._spread()
        self._total += float(count) ** 2 * self.plan

    def average(self) -> Array:
        """The plan that converges."""
        return self._total / float(self._total[0])

    def regret(self, plan: Array, earned: Array) -> float:
        """What a best reply gains over a plan. `earned` is overwritten."""
        got = float(plan @ earned)
        for level in reversed(self.levels):
            np.add.at(earned, level.parents, np.maximum.reduceat(earned[level.sequences], level.starts))
        return float(earned[0]) - got

    def behaviour(self) -> Behaviour:
        """The average strategy."""
        totals, behaviour = (self._total + 1e-300).tolist(), [ONE]
        for _, first, stop, _ in self._side.decisions:
            behaviour += on_grid(totals[first:stop])
        return behaviour

    def _spread(self) -> None:
        for level in self.levels:
            self.plan[level.sequences] = self.plan[level.parent_of_each] * level.mixes
