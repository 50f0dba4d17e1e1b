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
        sizes = {0, *(max(lead, -lead) for lead in map(lead_of, endings))}
        return cls(tuple(sorted(sizes)), None if players == 1 else sum(next(iter(endings), ())))

    def level(self, payoffs: Payoffs) -> int:
        lead = lead_of(payoffs)
        return bisect_left(self.sizes, lead) if lead > 0 else -bisect_left(self.sizes, -lead)

    def evaluation(self, level: int, plies: int, **more: Any) -> Evaluation:
        lead = self.sizes[level] if level > 0 else -self.sizes[-level]
        return Evaluation.sure(payoffs_at(lead, self.total), plies, **more)


def lead_of(payoffs: Payoffs) -> Exact:
    """How far seat 0 is ahead of the other seat, or of 0."""
    return payoffs[0] - sum(payoffs[1:])


def payoffs_at(lead: Exact, total: Exact | None) -> Payoffs:
    """The payoffs with this lead, where two players share `total`, or None is for one player."""
    return (lead,) if total is None else (Fraction(total + lead, 2), Fraction(total - lead, 2))
