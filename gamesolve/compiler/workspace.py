"""The memory that machine code works in."""

import ctypes

import numpy as np

from gamesolve.compiler.codebook import Codebook
from gamesolve.compiler.coverage import Counts
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.library import registers as r

_ARENA_WORDS, _KEPT_WORDS = 8_000_000, 4_000_000
# Steps of the rules' loops in one call. Machine code cannot be interrupted, so it must come back this often.
_FUEL = 100_000_000


class Workspace:
    """It serves one thread."""

    def __init__(self, form: KeyForm, allowances: Counts) -> None:
        self.registers = registers = np.concatenate([np.zeros(r.PROBES, np.int64), allowances])
        self.counters, self.allowances = registers[r.PROBES :], allowances
        """What each probe has left, and what it was last wound up to."""
        self._arenas = np.empty(_ARENA_WORDS, np.int64), np.empty(_KEPT_WORDS, np.int64)
        self.codebook = Codebook()
        self.address = registers.ctypes.data
        registers[r.WIDTH], registers[r.BY_SEAT], registers[r.SWAPPED] = form.width, form.by_seat, 1
        self.reset()

    def reset(self) -> None:
        """Before each call. The last may have been cut short by a guard."""
        registers, (own, kept) = self.registers, self._arenas
        # A cached result may be half written, or have come from code that Python has yet to agree with.
        if registers[r.SWAPPED] or registers[r.DUE] < 0:
            registers[r.KEPT_TOP], registers[r.KEPT_LIMIT] = kept.ctypes.data, kept.ctypes.data + kept.nbytes
            registers[r.MEMOS : r.PROBES] = registers[r.SWAPPED] = registers[r.DUE] = 0
            self.counters.clip(0, out=self.counters)
        registers[r.TOP], registers[r.LIMIT] = own.ctypes.data, own.ctypes.data + own.nbytes
        registers[r.DEPTH], registers[r.FUEL] = 0, _FUEL
        registers[r.CODEBOOK] = self.codebook.array.ctypes.data

    def unknown_words(self) -> list[int]:
        """What the codebook was asked for and lacks."""
        length, _, data = (ctypes.c_int64 * 3).from_address(int(self.registers[r.UNKNOWN]))
        return list((ctypes.c_int64 * length).from_address(data))
