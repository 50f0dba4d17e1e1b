"""A hash table that numbers keys in the order in which they are first met."""

from collections.abc import Sequence

import numpy as np

from gamesolve.compiled.intrinsics import prefetch
from gamesolve.kernels import Ints, Kernel

_AHEAD = 24
_LOW = 2**32 - 1


class Numbering:
    """A slot holds the high half of a key's hash, and below it the key's number plus 1."""

    def __init__(self, width: int) -> None:
        self.count = 0
        self._keys = np.empty((2048, width), np.int64)
        self._slots = np.zeros((4096, 1), np.int64)

    @property
    def keys(self) -> Ints:
        return self._keys[: self.count]

    def number(self, keys: Ints) -> Ints:
        """The number of each key. New keys get the next ones."""
        while self.count + len(keys) > len(self._keys):
            self._grow()
        numbers = np.empty(len(keys), np.int32)
        self.count = _number.compiled(self._slots, self._shift, self._keys, self.count, keys, numbers)
        return numbers

    def find(self, key: Sequence[int]) -> int | None:
        slot = key[0] >> self._shift
        while number := int(self._slots[slot % len(self._slots), 0]) & _LOW:
            if self._keys[number - 1].tolist() == key:
                return number - 1
            slot += 1
        return None

    @property
    def _shift(self) -> int:
        return 65 - len(self._slots).bit_length()

    def _grow(self) -> None:
        keys, slots = self.keys, self._slots
        size = len(slots) * (4 if len(slots) < 2**24 else 2)
        self._keys, self._slots = (
            np.empty((size * 3 // 4, keys.shape[1]), np.int64),
            np.zeros((size, 1), np.int64),
        )
        self._keys[: self.count] = keys
        _move.compiled(slots, self._slots, self._shift)


@Kernel
def _number(slots: Ints, shift: int, known: Ints, count: int, keys: Ints, numbers: Ints) -> int:
    mask = len(slots) - 1
    for row in range(len(keys)):
        prefetch(slots, (keys[min(row + _AHEAD, len(keys) - 1), 0] >> shift) & mask)
        slot, tag = (keys[row, 0] >> shift) & mask, keys[row, 0] & ~_LOW
        while slots[slot, 0]:
            if slots[slot, 0] & ~_LOW == tag:
                same = True
                for word in range(keys.shape[1]):
                    same &= known[(slots[slot, 0] & _LOW) - 1, word] == keys[row, word]
                if same:
                    break
            slot = (slot + 1) & mask
        if not slots[slot, 0]:
            for word in range(keys.shape[1]):
                known[count, word] = keys[row, word]
            count += 1
            slots[slot, 0] = tag | count
        numbers[row] = (slots[slot, 0] & _LOW) - 1
    return count


@Kernel
def _move(old: Ints, new: Ints, shift: int) -> None:
    mask = len(new) - 1
    for row in range(len(old)):
        if old[row, 0]:
            slot = (old[row, 0] >> shift) & mask
            while new[slot, 0]:
                slot = (slot + 1) & mask
            new[slot, 0] = old[row, 0]
