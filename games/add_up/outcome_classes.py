"""Who wins at each distance with either player to move, where the second player has steps of their own.

The first player is Left. Each player's losing distances have a proved period, so the two together have one.
"""

from math import lcm
from typing import Any

from attrs import frozen

from gamesolve.toolkit import Repeat

from .losing import LosingDistances
from .rules import AddUpRules

MOST_LISTED = 10_000
"""A longer list is given as None."""


@frozen
class OutcomeClasses:
    """L, R, N or P for each distance."""

    _losing: tuple[LosingDistances, LosingDistances]
    _reach: int
    _goes_on: bool

    @classmethod
    def of(cls, game: AddUpRules, *, for_period: bool) -> "OutcomeClasses | None":
        """None unless the distance and the mover decide who wins, or if the target is beyond the sieve."""
        if game.second_steps is None or game.players != 2 or game.no_repeat or game.rationed:
            return None
        first = LosingDistances.of(game, for_period=for_period)
        second = LosingDistances.of(game, for_period=for_period, seat=int(game.partizan))
        # A supply that lasts this game out would not last at every distance.
        return cls((first, second), game.reach, game.supply is None) if first and second else None

    @property
    def repeat(self) -> Repeat | None:
        """The least preperiod and period, if they are proved."""
        one, other = (losing.repeat for losing in self._losing)
        if not (one and other and self._goes_on):
            return None
        return Repeat(max(one.preperiod, other.preperiod), lcm(one.period, other.period))

    @property
    def count(self) -> int:
        """How many distances tell all: those to the end of the first period, or else those of this game."""
        return sum(self.repeat) if self.repeat else self._reach + 1

    def at(self, distance: int) -> str:
        """The class at one distance."""
        first, second = (each.count_below(distance + 1) - each.count_below(distance) for each in self._losing)
        return "NRLP"[first + 2 * second]


def class_details(game: AddUpRules, state: int) -> dict[str, Any]:
    """The entries of `Solution.details`, which only a game with `second_steps` has."""
    if game.second_steps is None:
        return {}
    classes, distance = OutcomeClasses.of(game, for_period=True), game.last_total - game.total(state)
    repeat = classes and classes.repeat
    is_regular = distance >= 0 and not (game.opening and distance == game.reach)
    is_short = classes and classes.count <= MOST_LISTED
    return {
        "outcome_class": classes.at(distance) if classes and is_regular else None,
        "outcome_classes": list(map(classes.at, range(classes.count))) if classes and is_short else None,
        "outcome_period": game.unit.amount(repeat.period) if repeat else None,
        "outcome_preperiod": game.unit.amount(repeat.preperiod) if repeat else None,
    }
