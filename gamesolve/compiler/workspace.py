"""The memory that machine code works in."""

import ctypes

import numpy as np

from gamesolve.compiler.codebook import Codebook
from gamesolve.compiler.coverage import Coverage, Probes
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.library import registers as r

_ARENA_WORDS, _KEPT_WORDS = 8_000_000, 4_000_000
# Steps of the rules' loops in one call. Machine code cannot be interrupted, so it must come back this often.
_FUEL = 100_000_000


class Workspace:
    """It serves one thread."""

    def __init__(self, form: KeyForm, coverage: Coverage) -> None:
        self._coverage, self._probes = coverage, len(coverage.armed())
        self.registers = registers = np.zeros(r.PROBES + 2 * -(-self._probes // 64), np.int64)
        self._passed, self._armed = registers[r.PROBES :: 2], registers[r.PROBES + 1 :: 2]
        self._arenas = np.empty(_ARENA_WORDS, np.int64), np.empty(_KEPT_WORDS, np.int64)
        self.codebook = Codebook()
        self.address = registers.ctypes.data
        registers[r.WIDTH], registers[r.BY_SEAT], registers[r.SWAPPED] = form.width, form.by_seat, 1
        self._arm()
        self.reset()

    def reset(self) -> None:
        """Before each call. The last may have been cut short by a guard."""
        registers, (own, kept) = self.registers, self._arenas
        # A cached result may be half written, or have come from code that Python has yet to agree with.
        if registers[r.SWAPPED] or (self._passed & self._armed).any():
            registers[r.KEPT_TOP], registers[r.KEPT_LIMIT] = kept.ctypes.data, kept.ctypes.data + kept.nbytes
            registers[r.MEMOS : r.PROBES] = registers[r.SWAPPED] = 0
        self._passed[:] = 0
        registers[r.TOP], registers[r.LIMIT] = own.ctypes.data, own.ctypes.data + own.nbytes
        registers[r.DEPTH], registers[r.FUEL] = 0, _FUEL
        registers[r.CODEBOOK] = self.codebook.array.ctypes.data

    @property
    def passed(self) -> Probes:
        """The probes that the row at hand has passed."""
        octets = self._passed.astype("<i8").view(np.uint8)
        return np.unpackbits(octets, count=self._probes, bitorder="little").astype(bool)

    @property
    def rows(self) -> int:
        """How many machine code has finished, but for the last few in other threads."""
        return self._coverage.rows + self._rows_since_agreement

    @property
    def _rows_since_agreement(self) -> int:
        return self._sample_spacing - int(self.registers[r.UNTIL_SAMPLE])

    def agree(self) -> None:
        """Python has agreed with the row at hand."""
        self._coverage.agree(self.passed, self._rows_since_agreement)
        self._passed[:] = 0
        self._arm()

    def sample_next_row(self) -> None:
        self._sample_spacing -= int(self.registers[r.UNTIL_SAMPLE])
        self.registers[r.UNTIL_SAMPLE] = 0

    def _arm(self) -> None:
        armed = np.zeros(64 * len(self._armed), bool)
        armed[: self._probes] = self._coverage.armed()
        self._armed[:] = np.packbits(armed, bitorder="little").view("<i8")
        self.registers[r.UNTIL_SAMPLE] = self._sample_spacing = self._coverage.rows_to_next_sample()

    def unknown_words(self) -> list[int]:
        """What the codebook was asked for and lacks."""
        length, _, data = (ctypes.c_int64 * 3).from_address(int(self.registers[r.UNKNOWN]))
        return list((ctypes.c_int64 * length).from_address(data))
