"""Who wins, and in how many moves, when the steps are 1 to k. This is Bachet's game.

Whatever one player adds, the other can make the round add to k + 1. So the mover loses just when the distance
left is a whole number of rounds above the least lost distance, and one division settles any position.
"""

from attrs import frozen

from .rules import AddUpRules


@frozen
class Division:
    """The length of a round, and where the rounds are counted from."""

    round: int
    """k + 1."""
    goal: int
    """The least distance at which the mover loses."""
    goal_plies: int

    @classmethod
    def of(cls, game: AddUpRules) -> "Division | None":
        """None unless the steps are 1 to k and the total alone decides."""
        largest = game.one_to
        if largest is None or not game.decided_by_total:
            return None
        if not game.misere:
            return cls(largest + 1, 0, 0)
        if game.overshoot == "wins":
            # From any nearer, the mover passes the target; from here they can only stall.
            return cls(largest + 1, largest, min(largest, 2))
        return cls(largest + 1, 1, 1)

    def verdict(self, distance: int, _seat: int, _last: int) -> tuple[bool, int]:
        """Whether the mover wins, and in how many moves."""
        if distance < self.goal:
            return True, min(distance, 1)
        rounds, rest = divmod(distance - self.goal, self.round)
        return rest > 0, self.goal_plies + 2 * rounds + (rest > 0)
