"""A hash table that numbers keys in the order in which they are first met."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamesolve.arrays import Ints
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library.primitives import prefetch

_AHEAD = 16
_LOW = 2**32 - 1
_QUADRUPLED_BELOW = 2**23


class NumberedKeys(NamedTuple):
    """The keys that had numbers at some moment. Any thread may search them while more are added."""

    slots: Ints
    keys: Ints
    size: int

    def numbers(self, keys: Ints) -> Ints:
        """The number of each key, or -1."""
        numbers = np.full(len(keys), -1, np.int32)
        _number.compiled(self.slots, _shift(self.slots), self.keys, self.size, False, keys, numbers)
        return numbers


class Numbering:
    """Linear probing. A slot holds the high half of a key's hash, and below it the key's number plus 1."""

    def __init__(self, width: int, room: int = 0) -> None:
        """`room` is how many keys are expected."""
        self.count, size = 0, 1 << max(12, (room - 1).bit_length())
        self._keys, self._slots = np.empty((size, width), np.int64), np.zeros(2 * size, np.int64)

    def keys(self, numbers: Any = slice(None)) -> Ints:
        """The keys with these numbers: a slice, or an array."""
        return self._keys[: self.count][numbers]

    def key(self, number: int) -> list[int]:
        key: list[int] = self._keys[: self.count][number].tolist()
        return key

    @property
    def known(self) -> NumberedKeys:
        return NumberedKeys(self._slots, self._keys, self.count)

    def number(self, keys: Ints, numbers: Ints = None) -> Ints:
        """The number of each key; new keys get the next ones. `numbers` has those that are known, else -1."""
        numbers = np.full(len(keys), -1, np.int32) if numbers is None else numbers
        most = self.count + np.count_nonzero(numbers < 0)
        while most > len(self._keys):
            self._grow()
        self.count = _number.compiled(
            self._slots, _shift(self._slots), self._keys, self.count, True, keys, numbers
        )
        return numbers

    def find(self, key: Sequence[int]) -> int | None:
        slot = key[0] >> _shift(self._slots)
        while number := int(self._slots[slot % len(self._slots)]) & _LOW:
            if self.key(number - 1) == key:
                return number - 1
            slot += 1
        return None

    def _grow(self) -> None:
        size = len(self._slots) * (4 if len(self._slots) < _QUADRUPLED_BELOW else 2)
        keys, slots = np.empty((size // 2, self._keys.shape[1]), np.int64), np.zeros(size, np.int64)
        keys[: self.count] = self._keys[: self.count]
        _rehash.compiled(self._slots, slots, _shift(slots))
        self._keys, self._slots = keys, slots


def _shift(slots: Ints) -> int:
    return 65 - len(slots).bit_length()


@Kernel
def _number(slots: Ints, shift: int, known: Ints, count: int, adds: bool, keys: Ints, numbers: Ints) -> int:
    """Replace each -1 in `numbers` by its key's number. A new key gets one only if `adds`. Gives the count.

    Slots and keys lie far apart in memory, so each is fetched some rows before it is needed. A slot whose
    number is not below `count` was filled by another thread, whose key may not be visible yet.
    """
    mask, last = len(slots) - 1, len(keys) - 1
    for row in range(len(keys)):
        soon, later = min(row + _AHEAD, last), min(row + 2 * _AHEAD, last)
        if numbers[later] < 0:
            prefetch(slots, (keys[later, 0] >> shift) & mask)
        if numbers[soon] < 0:
            prefetch(known, ((slots[(keys[soon, 0] >> shift) & mask] & _LOW) - 1, 0))
        if numbers[row] >= 0:
            continue
        key = keys[row, 0]
        slot = (key >> shift) & mask
        held = slots[slot]
        while held:
            number = (held & _LOW) - 1
            if (held ^ key) & ~_LOW == 0 and number < count:
                same = True
                for word in range(keys.shape[1]):
                    same &= known[number, word] == keys[row, word]
                if same:
                    numbers[row] = number
                    break
            slot = (slot + 1) & mask
            held = slots[slot]
        if adds and not held:
            for word in range(keys.shape[1]):
                known[count, word] = keys[row, word]
            numbers[row] = count
            count += 1
            slots[slot] = (key & ~_LOW) | count
    return count


@Kernel
def _rehash(old: Ints, new: Ints, shift: int) -> None:
    mask = len(new) - 1
    for held in old:
        if held:
            slot = (held >> shift) & mask
            while new[slot]:
                slot = (slot + 1) & mask
            new[slot] = held
