"""Arrays that are cut into runs."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# Temporaries of this length stay in the cache, and take no fresh memory.
_BLOCK = 1 << 16


def offsets(lengths: Array | Sequence[int]) -> Array:
    """Where each run begins, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def owners(starts: Array) -> Array:
    """The run that each place belongs to."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def spans(starts: Array, stops: Array) -> Array:
    """Every `range(start, stop)`, one after another."""
    lengths = stops - starts
    firsts = offsets(lengths)
    narrow = np.int32 if max(firsts[-1], stops.max(initial=0)) < 2**31 else np.int64
    places = np.repeat((starts - firsts[:-1]).astype(narrow), lengths)
    for block in blocks(len(places)):
        places[block] += np.arange(block.start, block.stop, dtype=narrow)
    return places


def blocks(length: int) -> list[slice]:
    """Short slices that cover an array of this length."""
    return [slice(first, min(first + _BLOCK, length)) for first in range(0, length, _BLOCK)]


def unsigned(indices: Array) -> Array:
    """Machine code tests a signed index for being negative, which can double the time of a loop."""
    if indices.dtype == np.int32:
        return indices.view(np.uint32)
    return indices.astype(np.uint32) if indices.max(initial=0) < 2**32 else indices
