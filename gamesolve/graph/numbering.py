"""A hash table that numbers keys in the order in which they are first met."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import uint64

from gamesolve.compiler.intrinsics import prefetch
from gamesolve.kernels import Ints, Kernel

_AHEAD = 16
_LOW = 2**32 - 1


class Numbering:
    """A slot holds the high half of a key's hash, and below it the key's number plus 1.

    The words after the hash are usually small, and are kept in 16 bits for as long as they all fit.
    """

    def __init__(self, width: int) -> None:
        self.count = 0
        self._hashes, self._rest = np.empty(4096, np.int64), np.empty((4096, width - 1), np.int16)
        self._slots = np.zeros((8192, 1), np.int64)

    def keys(self, numbers: Any = slice(None)) -> Ints:
        """The keys with these numbers: a slice, or an array."""
        return np.column_stack([self._hashes[: self.count][numbers], self._rest[: self.count][numbers]])

    def key(self, number: int) -> list[int]:
        return [int(self._hashes[: self.count][number]), *self._rest[: self.count][number].tolist()]

    def number(self, keys: Ints) -> Ints:
        """The number of each key. New keys get the next ones."""
        while self.count + len(keys) > len(self._hashes):
            self._grow()
        numbers, done = np.empty(len(keys), np.int32), 0
        while True:
            table = (self._slots, self._shift, self._hashes, self._rest)
            done, self.count = _number.compiled(*table, self.count, keys, done, numbers)
            if done == len(keys):
                return numbers
            self._rest = self._moved(self._rest, len(self._rest), np.int64)

    def find(self, key: Sequence[int]) -> int | None:
        slot = key[0] >> self._shift
        while number := int(self._slots[slot % len(self._slots), 0]) & _LOW:
            if self.key(number - 1) == key:
                return number - 1
            slot += 1
        return None

    @property
    def _shift(self) -> int:
        return 65 - len(self._slots).bit_length()

    def _grow(self) -> None:
        old, size = self._slots, len(self._slots) * (4 if len(self._slots) < 2**25 else 2)
        self._hashes = self._moved(self._hashes, size // 2, np.int64)
        self._rest = self._moved(self._rest, size // 2, self._rest.dtype)
        self._slots = np.zeros((size, 1), np.int64)
        _rehash.compiled(old, self._slots, self._shift)

    def _moved(self, old: Ints, length: int, dtype: Any) -> Ints:
        new = np.empty((length, *old.shape[1:]), dtype)
        new[: self.count] = old[: self.count]
        return new


@Kernel
def _number(
    slots: Ints, shift: int, hashes: Ints, rest: Ints, count: int, keys: Ints, first: int, numbers: Ints
) -> tuple[int, int]:
    """Go on from the row `first`, and stop at one that does not fit `rest`. Gives that row, and the count."""
    mask, last = len(slots) - 1, len(keys) - 1
    for row in range(first, len(keys)):
        prefetch(slots, (keys[uint64(min(row + _AHEAD, last)), 0] >> shift) & mask)
        key = keys[uint64(row), 0]
        slot = (key >> shift) & mask
        held = slots[uint64(slot), 0]
        while held:
            if (held ^ key) & ~_LOW == 0:
                number = uint64((held & _LOW) - 1)
                same = hashes[number] == key
                for word in range(rest.shape[1]):
                    same &= rest[number, uint64(word)] == keys[uint64(row), uint64(word + 1)]
                if same:
                    break
            slot = (slot + 1) & mask
            held = slots[uint64(slot), 0]
        if not held:
            hashes[count] = key
            for word in range(rest.shape[1]):
                rest[count, word] = keys[row, word + 1]
                if rest[count, word] != keys[row, word + 1]:
                    return row, count
            count += 1
            held = slots[uint64(slot), 0] = (key & ~_LOW) | count
        numbers[uint64(row)] = (held & _LOW) - 1
    return len(keys), count


@Kernel
def _rehash(old: Ints, new: Ints, shift: int) -> None:
    mask = len(new) - 1
    for row in range(len(old)):
        if old[row, 0]:
            slot = (old[row, 0] >> shift) & mask
            while new[slot, 0]:
                slot = (slot + 1) & mask
            new[slot, 0] = old[row, 0]
