"""Steps of 1 to k, where one division settles the game: a round can always be made to add to k + 1."""

from attrs import frozen

from .rules import AddUp


@frozen
class Division:
    round: int
    """k + 1."""
    goal: int
    """The least distance at which the mover loses."""
    goal_plies: int

    @classmethod
    def of(cls, game: AddUp) -> "Division | None":
        largest = game.steps.one_to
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
