"""Who wins at each distance with either player to move, where the second player has steps of their own.

The first player is Left. Each player's losing distances have a proved period, so the two together have one.
"""

from math import lcm

from .losing import LosingDistances
from .rules import AddUpRules

MOST_LISTED = 10_000
"""A longer list is given as None."""


def class_details(game: AddUpRules, state: int) -> dict[str, object]:
    """The entries of `Solution.details`, which only a game with `second_steps` has."""
    if game.second_steps is None:
        return {}
    details = dict.fromkeys(("outcome_class", "outcome_classes", "outcome_period", "outcome_preperiod"))
    if game.players != 2 or game.no_repeat or game.rationed:
        return details
    left, right = (LosingDistances.of(game, for_period=True, seat=seat) for seat in (0, int(game.partizan)))
    if not (left and right):
        return details

    def class_at(distance: int) -> str:
        return "NRLP"[(distance in left) + 2 * (distance in right)]

    distance, listed = game.last_total - game.total(state), game.reach + 1
    if distance >= 0 and not (game.opening and distance == game.reach):
        details["outcome_class"] = class_at(distance)
    # A supply that lasts this game out would not last at every distance.
    if left.repeat and right.repeat and game.supply is None:
        preperiod = max(left.repeat.preperiod, right.repeat.preperiod)
        period = lcm(left.repeat.period, right.repeat.period)
        details["outcome_period"], details["outcome_preperiod"] = map(game.unit.amount, (period, preperiod))
        listed = preperiod + period
    if listed <= MOST_LISTED:
        details["outcome_classes"] = list(map(class_at, range(listed)))
    return details
