"""Whole numbers that stand for the endings of a game for one player, or for two opposed."""

from bisect import bisect_left
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from attrs import frozen

from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.evaluation import Evaluation


@frozen
class Levels:
    """A level is the rank of seat 0's lead: 0 for a tie, and negated when the lead is."""

    sizes: tuple[Exact, ...]
    """The leads that occur, without their signs, from 0 up."""
    total: Exact | None
    """What two players share; None for one player."""

    @classmethod
    def of(cls, endings: Collection[Payoffs], players: int) -> "Levels":
        sizes = {0, *(max(lead, -lead) for lead in map(_lead, endings))}
        return cls(tuple(sorted(sizes)), None if players == 1 else sum(next(iter(endings), ())))

    def level(self, payoffs: Payoffs) -> int:
        lead = _lead(payoffs)
        return bisect_left(self.sizes, lead) if lead > 0 else -bisect_left(self.sizes, -lead)

    def evaluation(self, level: int, plies: int, **more: Any) -> Evaluation:
        lead = self.sizes[level] if level > 0 else -self.sizes[-level]
        if self.total is None:
            return Evaluation.sure((lead,), plies, **more)
        return Evaluation.sure(
            (Fraction(self.total + lead, 2), Fraction(self.total - lead, 2)), plies, **more
        )


def _lead(payoffs: Payoffs) -> Exact:
    return payoffs[0] - sum(payoffs[1:])
