"""Which rows Python must replay, so that no piece of the compiled rules goes untested.

Each way out of each test in the rules has a probe: a counter that machine code lowers. A row that takes one
below 0 is due, and machine code stops after it. Once Python has agreed with that row, every probe that the
row passed is wound up again. So a probe is due the first few times, and then whenever its runs have doubled.
"""

from math import isqrt
from threading import Lock
from typing import Final

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

EVERY_ROW: Final = 0
"""The probe that all rows pass. It stands for a plain sample, which may meet a rare value in common code."""

_FIRST_FEW = 6
_SAMPLE_SPACING = 16


class Coverage:
    """What Python has agreed with so far. Threads share it, and each has counters of its own."""

    def __init__(self, probes: int) -> None:
        self._agreements, self._runs = np.zeros((2, probes), np.int64)
        self._lock = Lock()

    def allowances(self) -> Counts:
        """How many more times each probe may be passed before it is due."""
        allowed = np.where(self._agreements < _FIRST_FEW, 0, self._runs)
        # The sample grows as the square root of the rows, so its share of the time keeps falling.
        allowed[EVERY_ROW] = min(allowed[EVERY_ROW], _SAMPLE_SPACING * isqrt(self._runs[EVERY_ROW]))
        return allowed

    def agree(self, passed: NDArray[np.bool_], runs: Counts) -> None:
        """Python agreed with a row that passed these probes. `runs` are theirs since they were wound up."""
        with self._lock:
            self._agreements += passed
            self._runs += passed * runs

    def least_tested(self, passed: NDArray[np.bool_]) -> int:
        """Of the probes that a faulty row passed, the likeliest to lead to the fault; the last of equals."""
        probes = np.flatnonzero(passed)[::-1]
        return int(probes[self._agreements[probes].argmin()]) if len(probes) else EVERY_ROW
