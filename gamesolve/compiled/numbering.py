"""A hash table that numbers keys in the order in which they are first met."""

from collections.abc import Sequence

import numpy as np

from gamesolve.compiled.intrinsics import prefetch
from gamesolve.kernels import Ints, Kernel

_AHEAD = 16


class Numbering:
    """A slot holds a key and then its number plus 1, so that a lookup touches one place in memory."""

    def __init__(self, width: int) -> None:
        self.count = 0
        self._keys = np.empty((1024, width), np.int64)
        self._slots = np.zeros((2048, width + 1), np.int64)

    @property
    def keys(self) -> Ints:
        return self._keys[: self.count]

    def number(self, keys: Ints) -> Ints:
        """The number of each key. New keys get the next ones."""
        numbers, done = np.empty(len(keys), np.int32), 0
        while True:
            done, self.count = _number.compiled(
                self._slots, self._shift, self._keys, self.count, keys, done, numbers
            )
            if done == len(keys):
                return numbers
            self._grow()

    def find(self, key: Sequence[int]) -> int | None:
        slot = key[0] >> self._shift
        while (found := self._slots[slot % len(self._slots)].tolist())[-1]:
            if found[:-1] == key:
                return int(found[-1] - 1)
            slot += 1
        return None

    @property
    def _shift(self) -> int:
        return 65 - len(self._slots).bit_length()

    def _grow(self) -> None:
        old, size = self.keys, len(self._slots) * (2 if self.count > 4_000_000 else 4)
        self._keys = np.empty((size * 3 // 4, old.shape[1]), np.int64)
        self._slots, self.count = np.zeros((size, old.shape[1] + 1), np.int64), 0
        self.number(old)


@Kernel
def _number(
    slots: Ints, shift: int, known: Ints, count: int, keys: Ints, first: int, numbers: Ints
) -> tuple[int, int]:
    """Go on from the row `first` until `known` is full. Gives the row reached, and the new count."""
    mask, width = len(slots) - 1, keys.shape[1]
    for row in range(first, len(keys)):
        prefetch(slots, (keys[min(row + _AHEAD, len(keys) - 1), 0] >> shift) & mask)
        slot = (keys[row, 0] >> shift) & mask
        while slots[slot, width]:
            same = slots[slot, 0] == keys[row, 0]
            for word in range(1, width):
                same &= slots[slot, word] == keys[row, word]
            if same:
                break
            slot = (slot + 1) & mask
        if not slots[slot, width]:
            if count == len(known):
                return row, count
            for word in range(width):
                slots[slot, word] = known[count, word] = keys[row, word]
            count += 1
            slots[slot, width] = count
        numbers[row] = slots[slot, width] - 1
    return len(keys), count
