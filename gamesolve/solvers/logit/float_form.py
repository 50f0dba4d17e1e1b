"""A game in sequence form, as the logit path needs it. A table is one in which each side has one set.

All sides' sequences are numbered in one run, each side's empty one first, and the sets are numbered after
them. `mixes` has the chance of each sequence's last move, and a `plan` the chance of all its moves. Both are
arrays of floats, or of fractions where the work is exact.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, starmap

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.systems import Entries, joined

SetSpan = tuple[int, int, int]
"""A set: the sequence that leads to it, that of its first move, and the one after that of its last."""


class FloatForm(ABC):
    """A subclass says what sequences earn, with each side's payoffs scaled to a range of about 1."""

    def __init__(self, sides: Sequence[Sequence[SetSpan]]) -> None:
        """Each side numbers its own sequences from 0, and lists a set after those that lead to it."""
        *starts, self.size = accumulate((own[-1][-1] for own in sides), initial=0)
        self.parts = list(starmap(slice, pairwise([*starts, self.size])))
        """Each side's sequences."""
        self.choices = [
            (start + parent, start + first, start + stop)
            for own, start in zip(sides, starts, strict=True)
            for parent, first, stop in own
        ]
        self.set_parents, firsts, stops = np.array(self.choices).T
        self.moves = np.delete(np.arange(self.size), starts)
        """The sequences that are not empty. `sets` and `parents` have an entry for each."""
        self.unknowns = self.size + len(self.choices)
        self.every_set = np.arange(self.size, self.unknowns)
        self.sets = np.repeat(self.every_set, stops - firsts)
        self.parents = np.repeat(self.set_parents, stops - firsts)
        later = ~np.isin(self.set_parents, starts)
        self.advantage_slopes = joined(
            (self.moves, self.sets, -np.ones(len(self.moves))),
            (self.set_parents[later], self.every_set[later], np.ones(later.sum())),
        )
        """Those of `advantages`, in the sets' values."""

    @abstractmethod
    def earnings(self, plan: Array) -> tuple[Array, Entries]:
        """What each of `moves` earns before its side's next set, and the slopes of that in others' plans."""

    @abstractmethod
    def exact_earnings(self, plan: Array) -> Array:
        """The first of those, in fractions."""

    def on_supports(self, mixes: Array) -> Array | None:
        """An exact equilibrium that plays just these moves, if there is a direct way to one."""
        return None

    def advantages(self, earned: Array, point: Array) -> Array:
        """For each of `moves`, what it and the sets after it are worth over its set, by a point's values."""
        worths = earned.copy()
        np.add.at(worths, self.set_parents, point[self.every_set])
        return worths[self.moves] - point[self.sets]

    def normalised(self, weights: Array) -> Array:
        """The mixes that are in proportion to some weights at each set."""
        mixes = np.ones(self.size)
        mixes[self.moves] = weights[self.moves] / np.bincount(self.sets, weights[self.moves])[self.sets]
        return mixes

    def plan(self, mixes: Array) -> Array:
        plan = mixes.copy()
        for parent, first, stop in self.choices:
            plan[first:stop] *= plan[parent]
        return plan

    def regret(self, mixes: Array) -> float | Fraction:
        """The most that any side could gain by changing alone. It is exact if the mixes are."""
        plan = self.plan(mixes)
        earned = self.exact_earnings(plan) if mixes.dtype == object else self.earnings(plan)[0]
        played = plan * earned
        for parent, first, stop in reversed(self.choices):
            earned[parent] += earned[first:stop].max()
        most: float | Fraction = np.max([earned[part.start] - played[part].sum() for part in self.parts])
        return most
