"""Whole numbers that stand for the endings of a game for one player, or for two opposed."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from fractions import Fraction
from math import lcm

from attrs import frozen

from gamesolve.rules.dead_ends import STUCK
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
    def of(cls, endings: Collection[Payoffs], players: int) -> "Levels | None":
        """None if one of the endings is a failure, which only `Points` can rank."""
        if STUCK in endings:
            return None
        sizes = {0, *(max(lead, -lead) for lead in map(lead_of, endings))}
        return cls(tuple(sorted(sizes)), None if players == 1 else sum(next(iter(endings), ())))

    def level(self, payoffs: Payoffs) -> int:
        lead = lead_of(payoffs)
        return bisect_left(self.sizes, lead) if lead > 0 else -bisect_left(self.sizes, -lead)

    def evaluation(self, level: int, plies: int, grundy: int | None = None) -> Evaluation:
        lead = self.sizes[level] if level > 0 else -self.sizes[-level]
        return Evaluation.sure(payoffs_at(lead, self.total), plies, grundy=grundy)


@frozen
class Points:
    """With rewards leads are added up, so a level is seat 0's lead itself, in units of 1/`unit`."""

    unit: int
    most_lead: int
    most_total: int | None
    """A bound, in units, on what two players have still to share. None for one player."""
    least_finish: int | None = None
    """Where a dead end is failure: no finish has a lower level than this, and every failure has."""

    @classmethod
    def of(cls, endings: Collection[Payoffs], rewards: Collection[Payoffs], longest: int) -> "Points | None":
        """For plays of at most `longest` moves. None if their sums might not fit 62 bits."""
        unit = lcm(*(each.denominator for payoffs in (*endings, *rewards) for each in payoffs))

        def most(measure: Callable[[Payoffs], Exact]) -> int:
            ending, reward = (
                max([abs(Fraction(measure(each))) for each in table], default=0)
                for table in (endings, rewards)
            )
            return int((ending + longest * reward) * unit)

        is_alone = all(len(each) == 1 for each in (*endings, *rewards))
        points = cls(unit, most(lead_of), None if is_alone else most(sum))
        if STUCK in endings and max(rewards, default=(0,)) <= (0,):
            points = cls(unit, 2 * points.most_lead + 1, None, -points.most_lead)
        return points if max(points.most_lead, most(sum)) < 2**62 else None

    @property
    def total_bits(self) -> int:
        return (2 * (self.most_total or 0)).bit_length()

    def level(self, payoffs: Payoffs) -> int:
        if payoffs is STUCK and self.least_finish is not None:
            return self.least_finish - 1
        return int(lead_of(payoffs) * self.unit)

    def total(self, payoffs: Payoffs) -> int:
        return 0 if self.most_total is None else int(sum(payoffs) * self.unit)

    def evaluation(self, level: int, plies: int, total: Exact | None) -> Evaluation:
        """`total` is what the players have still to share."""
        if self.least_finish is not None and level < self.least_finish:
            return Evaluation.failed(endless_probability=0)
        return Evaluation.sure(
            payoffs_at(Fraction(level, self.unit), None if self.most_total is None else total), plies
        )


def lead_of(payoffs: Payoffs) -> Exact:
    """How far seat 0 is ahead of the other seat, or of 0."""
    return payoffs[0] - sum(payoffs[1:])


def payoffs_at(lead: Exact, total: Exact | None) -> Payoffs:
    """The payoffs with this lead, where two players share `total`, or None is for one player."""
    return (lead,) if total is None else (Fraction(total + lead, 2), Fraction(total - lead, 2))
