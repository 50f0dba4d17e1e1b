"""Which rows Python must replay, so that no branch of the author's rules goes untested.

Each way out of each test in the rules has a probe, which is one bit. Machine code stops after any row that
passes a probe that is armed. A probe stays armed until Python has agreed with the first few such rows, and is
armed again each time that the rows since its first run have doubled.
"""

from math import isqrt
from threading import Lock

import numpy as np
from numpy.typing import NDArray

Probes = NDArray[np.bool_]

_FIRST_FEW = 4
_SAMPLE_SPACING = 48


class Coverage:
    """What Python has agreed with so far. Threads share it."""

    def __init__(self, probes: int) -> None:
        self._agreements, self._first_row, self._latest_row = np.zeros((3, probes), np.int64)
        self.rows = 0
        """Those that machine code has finished, as of each thread's last agreement."""
        self._lock = Lock()

    def armed(self) -> Probes:
        has_doubled = self.rows - self._first_row > 2 * (self._latest_row - self._first_row)
        armed: Probes = (self._agreements < _FIRST_FEW) | has_doubled
        return armed

    def rows_to_next_sample(self) -> int:
        """A plain sample is replayed too, since it may meet a rare value in common code.

        It grows as the square root of the rows, so its share of the time keeps falling.
        """
        return _SAMPLE_SPACING * isqrt(self.rows + 1)

    def agree(self, passed: Probes, rows: int) -> None:
        """Python agreed with a row that passed these probes, so many rows after this thread's last such."""
        with self._lock:
            self.rows += rows
            self._first_row[passed & (self._agreements == 0)] = self.rows
            self._latest_row[passed] = self.rows
            self._agreements += passed

    def forget(self) -> None:
        """Arm every probe, as at first."""
        with self._lock:
            self._agreements[:] = 0

    def least_tested(self, passed: Probes) -> int | None:
        """Of the probes that a faulty row passed, the likeliest to lead to the fault; the last of equals."""
        return min(np.flatnonzero(passed)[::-1].tolist(), key=self._agreements.__getitem__, default=None)
