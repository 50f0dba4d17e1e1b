"""What the games on heaps of counters share."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from sys import maxsize
from typing import Any, TypeVar

from gamesolve import InputError, LimitError
from gamesolve.toolkit import without_thousands

from .fields import listed_number

Move = TypeVar("Move")
Heaps = tuple[int, ...]
Block = tuple[Callable[[int], Move], range]
"""Moves that differ in one number: how to make each from it, and the numbers."""

MOST_RANKED = 1_000_000
"""Where there are more moves than this, no more than `MOST_NAMED` best ones are given."""
MOST_NAMED = 1000
SOME_BEST_MOVES = f"With over {MOST_RANKED:,} moves, only some of the best are given."

_MOST_MADE_AT_ONCE = 10_000


def read_heaps(given: int | Iterable[object]) -> Heaps:
    """Text such as `3,4,5`, one size, or any collection of them."""
    if isinstance(given, str):
        given = re.findall(r"[^\s,;()\[\]]+", without_thousands(given))
    heaps = tuple(listed_number(str(heap)) for heap in (given if isinstance(given, Iterable) else [given]))
    if not heaps:
        raise InputError("There are no heaps. Give their sizes, as in --heaps 3,4,5.")
    if min(heaps) < 0:
        raise InputError(f"A heap of {min(heaps)} is not possible. Every heap must be 0 or more.")
    return heaps


def moves_of(blocks: Sequence[Block[Move]]) -> Sequence[Move]:
    """The moves of some blocks. If there are many, each is made only when it is asked for."""
    count = sum(max(numbers.stop - numbers.start, 0) for _, numbers in blocks)
    if count > maxsize:
        raise LimitError(f"These heaps offer over {maxsize:,} moves, which is the limit. Use smaller heaps.")
    if count > _MOST_MADE_AT_ONCE:
        return _ManyMoves(blocks)
    return [make(number) for make, numbers in blocks for number in numbers]


def all_places(count: int) -> range:
    """The best moves of a lost position, which are all of them."""
    return range(count if count <= MOST_RANKED else MOST_NAMED)


class _ManyMoves(Sequence[Move]):
    def __init__(self, blocks: Sequence[Block[Move]]) -> None:
        self._blocks = blocks
        self._starts = [0, *accumulate(len(numbers) for _, numbers in blocks)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(map(make, numbers) for make, numbers in self._blocks)

    def __getitem__(self, place: Any) -> Any:
        places = range(len(self))[place]
        if isinstance(places, range):
            return [self[each] for each in places]
        block = bisect_right(self._starts, places) - 1
        make, numbers = self._blocks[block]
        return make(numbers[places - self._starts[block]])
