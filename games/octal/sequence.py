"""The Grundy values of single heaps, and their period, proved by the theorem of Guy and Smith.

Most splits need not be tried. Call a value common if it has an odd number of the bits of some mask, and
otherwise rare. A common value is only ever the nim-sum of a rare one and a common one, so the few heaps of
rare value give all the common options, and other splits are tried only until each smaller rare value is
found. That is right for any mask, and fast for the games in which some mask leaves few heaps rare.
"""

from array import array
from collections import Counter
from functools import lru_cache
from math import inf

from attrs import frozen

from gamesolve.toolkit import Ints, Kernel, Repeat, filled, find_repeat, report_progress

TAKE_ALL, LEAVE_ONE, LEAVE_TWO = 1, 2, 4

_SPLITS_IN_A_BATCH = 100_000_000
_SPLITS_IN_A_BLOCK = 128


@frozen
class GrundySequence:
    """The values of the heaps from 0 on, as far as they are known."""

    values: Ints
    repeat: Repeat | None
    """The least preperiod and period, if they are proved."""
    splits: int
    """How many were tried."""

    def covers(self, heap: int) -> bool:
        """Whether a heap's value is known."""
        return self.repeat is not None or heap < len(self.values)

    def __getitem__(self, heap: int) -> int:
        return int(self.values[self.repeat.fold(heap) if self.repeat else heap])


@lru_cache(maxsize=4)
def grundy_sequence(digits: tuple[int, ...], largest: int, most_splits: float = inf) -> GrundySequence:
    """The values up to a heap, unless a period is proved sooner or too many splits have been tried."""
    search = _Search(digits)
    while len(search.values) <= largest and search.splits < most_splits:
        search.extend(largest)
        if repeat := _proved_repeat(search.values, len(digits) - 1):
            return GrundySequence(search.values, repeat, search.splits)
        report_progress("Valuing heaps", len(search.values), largest + 1)
    return GrundySequence(search.values, None, search.splits)


def _proved_repeat(values: Ints, most_taken: int) -> Repeat | None:
    """If G(n + p) = G(n) whenever 1 <= e <= n < 2e + p + t, then that holds for every n from e on."""
    repeat = find_repeat(values, (len(values) + most_taken + 1) // 2)
    proved = repeat and 2 * (max(repeat.preperiod, 1) + repeat.period) + most_taken <= len(values)
    return repeat if proved else None


class _Search:
    def __init__(self, digits: tuple[int, ...]) -> None:
        self.values = filled("i", 1)
        self.splits = 0
        self._digits = array("b", digits)
        self._occurrences: Counter[int] = Counter(self.values)
        self._splits_per_heap = 1
        self._mask, self._rare = 0, filled("i", 0)

    def extend(self, largest: int) -> None:
        values, first = self.values, len(self.values)
        batch = min(max(first, 63), max(_SPLITS_IN_A_BATCH // self._splits_per_heap, 1), largest + 1 - first)
        # No nim-sum of known values reaches this; the kernel stops early if a new value does.
        ceiling = 4 << max(self._occurrences).bit_length()
        self._choose_mask(ceiling // 4)
        common = array("b", [(value & self._mask).bit_count() & 1 for value in range(ceiling)])
        rare = self._rare + filled("i", batch)
        values.extend(filled("i", batch))
        end, rare_count, splits = _fill.sized(4 * batch * self._splits_per_heap)(
            self._digits,
            common,
            bool(self._mask),
            rare,
            len(self._rare),
            filled("i", ceiling + 1),
            values,
            first,
        )
        self.values, self._rare = values[:end], rare[:rare_count]
        self._occurrences.update(values[first:end])
        self.splits += splits
        self._splits_per_heap = splits // (end - first) + 1

    def _choose_mask(self, ceiling: int) -> None:
        # After a Walsh-Hadamard transform, each mask's entry is its rare heaps less its common ones.
        excess = [self._occurrences[value] for value in range(ceiling)]
        for bit in (1 << place for place in range(ceiling.bit_length() - 1)):
            for low in (each for each in range(ceiling) if not each & bit):
                excess[low], excess[low | bit] = (
                    excess[low] + excess[low | bit],
                    excess[low] - excess[low | bit],
                )
        best = min(range(ceiling), key=excess.__getitem__)
        mask = best if excess[best] < -len(self.values) // 3 else 0
        if mask != self._mask:
            rare = (heap for heap, value in enumerate(self.values) if not (value & mask).bit_count() & 1)
            self._mask, self._rare = mask, array("i", filter(None, rare) if mask else ())


@Kernel
def _fill(
    digits: Ints,
    common: Ints,
    sparse: bool,
    rare: Ints,
    rare_count: int,
    seen_at: Ints,
    values: Ints,
    first: int,
) -> tuple[int, int, int]:
    """Returns how many values are now known, how many heaps are rare, and how many splits were tried."""
    splits = 0
    for heap in range(first, len(values)):
        for taken in range(min(len(digits), heap + 1)):
            rest = heap - taken
            if digits[taken] & (LEAVE_ONE if rest else TAKE_ALL):
                seen_at[values[rest]] = heap
            if digits[taken] & LEAVE_TWO:
                splits += rare_count
                for piece in rare[:rare_count]:
                    if piece >= rest:
                        break
                    seen_at[values[piece] ^ values[rest - piece]] = heap
        bound = missing = 0
        while bound < len(common) and (seen_at[bound] == heap or not common[bound]):
            missing += seen_at[bound] != heap
            bound += 1
        block = 1
        while missing and 2 * block <= heap:
            for taken in range(len(digits)):
                if digits[taken] & LEAVE_TWO:
                    rest = heap - taken
                    splits += _SPLITS_IN_A_BLOCK
                    for piece in range(block, min(block + _SPLITS_IN_A_BLOCK, rest // 2 + 1)):
                        option = values[piece] ^ values[rest - piece]
                        if seen_at[option] != heap:
                            seen_at[option] = heap
                            missing -= option < bound
            block += _SPLITS_IN_A_BLOCK
        value = 0
        while seen_at[value] == heap:
            value += 1
        values[heap] = value
        if sparse and (value == len(common) or not common[value]):
            rare[rare_count] = heap
            rare_count += 1
        if value == len(common):
            return heap + 1, rare_count, splits
    return len(values), rare_count, splits
