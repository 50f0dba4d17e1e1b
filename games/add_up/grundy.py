"""Grundy values by distance, for the targets that the general solver is spared.

The value at a distance is the mex of those one step nearer, so the table is filled from the target outward.
As in the sieve, a window of values that occurs twice proves a period. Between distances, `counts` is all 0.
"""

from array import array
from bisect import bisect_left, bisect_right

from gamesolve.toolkit import Ints, Kernel, filled

from .rules import FARTHEST_UNASKED, AddUpRules
from .sieve import DistanceTable

MOST_MOVES = 200_000_000
"""Past this `grundy` is None, unless the values were proved to repeat or the mover loses."""


class GrundyTable:
    """With --no-repeat there is a column for each step that may be barred, after the one for none."""

    def __init__(self, game: AddUpRules) -> None:
        self._steps = steps = game.offered(0)
        width = len(steps) + 1 if game.no_repeat else 1
        farthest = min(
            game.reach, FARTHEST_UNASKED, MOST_MOVES // (len(steps) + 1) // (10 if width > 1 else 1)
        )
        largest = max(steps[: bisect_right(steps, game.reach)][-1:], default=1)
        window = largest if game.step_sets[0].finite and largest < farthest else None

        def fill(size: int) -> Ints | None:
            if window is None and farthest < game.reach:
                return None
            values, near = filled("i", size * width), array("i", [min(step, size) for step in steps])
            options, counts = filled("i", len(near)), filled("i", len(near) + 2)
            _mex.sized(2 * size * len(near))(near, game.overshoot == "wins", width, options, counts, values)
            return values

        self._table = DistanceTable.grown(fill, width, window, farthest)

    def value(self, distance: int, last: int) -> int | None:
        """The value just after the step `last`; None beyond the table."""
        if not self._table.covers(distance):
            return None
        return self._table.entry(distance, bisect_left(self._steps, last) + 1 if last in self._steps else 0)


@Kernel
def _mex(steps: Ints, may_pass: bool, width: int, options: Ints, counts: Ints, values: Ints) -> None:
    for distance in range(1, len(values) // width):
        legal = 0
        for step in steps:
            if step <= distance:
                option = values[(distance - step) * width + (legal + 1) % width]
            elif may_pass:
                option = 0
            else:
                break
            options[legal] = option
            counts[option] += 1
            legal += 1
        least_missing = 0
        while counts[least_missing]:
            least_missing += 1
        values[distance * width] = least_missing
        for barred in range(width - 1):
            only_way = barred < legal and counts[options[barred]] == 1
            values[distance * width + barred + 1] = (
                min(options[barred], least_missing) if only_way else least_missing
            )
        for place in range(legal):
            counts[options[place]] = 0
