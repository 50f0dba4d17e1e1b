"""The distances at which the mover loses (the P-positions), as a list that repeats.

They are read off the division or the sieve. With a period, `known` holds just those up to the end of the
first one, and any later one is found by arithmetic.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from typing import AnyStr

from attrs import frozen

from gamesolve.toolkit import Repeat

from .division import Division
from .rules import AddUpRules


@frozen
class LosingDistances:
    """A set of distances that may go on for ever."""

    known: Sequence[int]
    """In order: those before the end of the first period, or with no period at least those of this game."""
    repeat: Repeat | None
    """The least preperiod and period."""

    @classmethod
    def of(cls, game: AddUpRules, *, for_period: bool, seat: int = 0) -> "LosingDistances | None":
        """For one seat, with no step barred. None beyond the sieve, or under a rule that it lacks."""
        if not game.is_sieved:
            return None
        if division := Division.of(game):
            return cls([division.goal], Repeat(0, division.round))
        from .halving import Halving
        from .sieve import is_lost, sieved

        halving = Halving.of(game) if for_period else None
        table = halving.unbarred if halving else sieved(game, for_period=for_period)
        if not table.covers(game.reach):
            return None
        end = sum(table.repeat) if table.repeat else game.reach + 1
        verdicts = table.entries[seat : end * table.width : table.width]
        if game.no_repeat:
            lost = bytes([is_lost(verdict, 0) for verdict in verdicts])
        else:
            lost = verdicts.tobytes().translate(bytes([1]) + bytes(255))
        repeat = table.repeat and least_repeat(lost, table.repeat)
        return cls(_places(lost[: sum(repeat)] if repeat else lost), repeat)

    @property
    def early(self) -> Sequence[int]:
        """Those that come before the period starts."""
        return self.known[: self._early_count()] if self.repeat else self.known

    @property
    def remainders(self) -> list[int]:
        """Those of the later distances, on division by the period."""
        repeat = self.repeat
        return (
            sorted(distance % repeat.period for distance in self.known[len(self.early) :]) if repeat else []
        )

    def __contains__(self, distance: int) -> bool:
        return self.count_below(distance + 1) > self.count_below(distance)

    def count_below(self, distance: int) -> int:
        """How many are less than a distance."""
        if not self.repeat:
            return bisect_left(self.known, distance)
        folded = self.repeat.fold(distance)
        periods = (distance - folded) // self.repeat.period
        return bisect_left(self.known, folded) + periods * (len(self.known) - self._early_count())

    def nth(self, place: int) -> int:
        """The one at a place in rising order, counted from 0."""
        if not self.repeat or place < len(self.known):
            return self.known[place]
        early = self._early_count()
        periods, rest = divmod(place - early, len(self.known) - early)
        return self.known[early + rest] + periods * self.repeat.period

    def _early_count(self) -> int:
        return bisect_left(self.known, self.repeat.preperiod if self.repeat else 0)


def least_repeat(terms: AnyStr, repeat: Repeat) -> Repeat:
    """A part of a table may repeat sooner than the whole does."""
    preperiod, cycle = repeat.preperiod, terms[repeat.preperiod : sum(repeat)]
    period = (cycle + cycle).find(cycle, 1)
    while preperiod and terms[preperiod - 1] == terms[preperiod - 1 + period]:
        preperiod -= 1
    return Repeat(preperiod, period)


def _places(flags: bytes) -> Sequence[int]:
    places, place = array("i"), -1
    while (place := flags.find(1, place + 1)) >= 0:
        places.append(place)
    return places
