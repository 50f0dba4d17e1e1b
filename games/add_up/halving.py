"""Who wins with steps of 1 to an even k and --no-repeat, whose period can be far too long to find.

A round adds to k + 1, which is odd, so the step that completes one is never the step just played. The
ladder of the plain game stands, and from r above a rung the step r wins. If r is barred, the only other step
that can win is half of r, modulo k + 1: it leaves the opponent barred from the next rung in just that way.
So once one round of distances has this form, every later round has it.
"""

from attrs import evolve, frozen

from gamesolve.toolkit import Repeat

from .rules import AddUpRules
from .sieve import DistanceTable, is_lost, sieved


@frozen
class Halving:
    """The verdicts near the target, from which all the others follow."""

    near: DistanceTable
    """The sieve's verdicts, to the end of the round that starts at `goal`."""
    round: int
    goal: int
    """The least distance at which the mover loses, whatever is barred."""

    @classmethod
    def of(cls, game: AddUpRules) -> "Halving | None":
        """None unless the variant is this one."""
        largest = game.one_to
        if largest is None or largest % 2 or not game.no_repeat or game.partizan:
            return None
        goal = {"illegal": 2, "wins": largest, "loses": 1}[game.overshoot] if game.misere else 0
        near = sieved(evolve(game, target=game.unit.amount(game.first_total + goal + largest), supply=None))
        return cls(near, largest + 1, goal) if near.covers(goal + largest) else None

    @property
    def unbarred(self) -> DistanceTable:
        """A table for every distance, which holds only where no step is barred."""
        return evolve(self.near, repeat=self.near.repeat or Repeat(self.goal, self.round))

    def verdict(self, distance: int, _seat: int, last: int) -> tuple[bool, None]:
        """Whether the mover wins. The number of moves is not known."""
        first_far = self.goal + self.round
        rest = (distance - self.goal) % self.round
        if distance >= first_far and (rest == 0 or rest != last):
            return rest > 0, None
        origin, moves = distance, 0
        while distance >= first_far:
            last = (last + self.round * (last % 2)) // 2
            distance, moves = distance - last, moves + 1
            if last == rest and distance >= first_far:
                # The halves have come full circle, and each further lap is as long as this one.
                laps = (distance - first_far) // (origin - distance)
                distance, moves = distance - laps * (origin - distance), moves * (laps + 1)
                rest = 0
        return is_lost(self.near.entry(distance, 0), last) == (moves % 2 == 1), None
