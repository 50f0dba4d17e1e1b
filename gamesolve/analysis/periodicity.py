"""Where a sequence starts to repeat."""

from bisect import bisect_left
from typing import NamedTuple

from gamesolve.arrays import Ints


class Repeat(NamedTuple):
    """From the term `preperiod` on, each term equals the one `period` later."""

    preperiod: int
    period: int

    def fold(self, index: int) -> int:
        """The first index whose term must equal that at `index`."""
        return index if index < self.preperiod else self.preperiod + (index - self.preperiod) % self.period


def find_repeat(sequence: Ints, window: int, width: int = 1) -> Repeat | None:
    """The least shift that matches the last `window` terms, and how far back the match goes.

    A term is `width` items of an `array.array`. Whether a match proves anything is the caller's to know.
    """
    term = width * sequence.itemsize
    # Reversed, because only `find` is sure to take linear time, not `rfind`.
    backwards = sequence.tobytes()[::-1]
    ending, shift = backwards[: window * term], 0
    while True:
        shift = backwards.find(ending, shift + 1)
        if shift < 0:
            return None
        if shift % term == 0:
            break
    view, terms = memoryview(backwards), len(backwards) // term

    def repeats_from(first: int) -> bool:
        return bool(backwards.startswith(view[shift : (terms - first) * term]))

    period = shift // term
    return Repeat(bisect_left(range(terms - period - window), True, key=repeats_from), period)
