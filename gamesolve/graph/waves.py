"""Runs of nodes that numpy can settle at one stroke, which spares a middling game the memory of LLVM."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from gamesolve.kernels import Ints

_WORTH_NUMPY: Final = 200_000
_WORTH_A_WAVE: Final = 100
_WIDEST: Final = 16_384


class Wave(NamedTuple):
    """Unfinished nodes, none of which leads to another."""

    nodes: Ints
    targets: Ints
    starts: Ints
    """Where each node's successors begin in `targets`."""


class Waves:
    """Iterates from the end of the game to its start."""

    def __init__(self, first_edge: Ints, targets: Ints, bounds: list[int]) -> None:
        self._first_edge, self._targets, self._bounds = first_edge, targets, bounds

    def __iter__(self) -> Iterator[Wave]:
        for stop, start in zip(self._bounds, self._bounds[1:], strict=False):
            wave = _wave(self._first_edge, self._targets, start, stop)
            if len(wave.nodes):
                yield wave


def find_waves(first_edge: Ints, targets: Ints) -> Waves | None:
    """None unless the graph is large and wide, and every edge leads to a higher node."""
    if len(targets) < _WORTH_NUMPY:
        return None
    import numpy as np

    first_edge, targets, bounds = np.asarray(first_edge), np.asarray(targets), [len(first_edge) - 1]
    width = _WIDEST
    while (stop := bounds[-1]) > 0:
        start = max(0, stop - width)
        wave = _wave(first_edge, targets, start, stop)
        if len(wave.nodes) and len(
            early := wave.nodes[np.minimum.reduceat(wave.targets, wave.starts) < stop]
        ):
            start = int(early[-1]) + 1
        if start == stop or len(bounds) > 100 + (bounds[0] - start) // _WORTH_A_WAVE:
            return None
        bounds.append(start)
        width = min(_WIDEST, 4 * (stop - start))
    return Waves(first_edge, targets, bounds)


def _wave(first_edge: Ints, targets: Ints, start: int, stop: int) -> Wave:
    firsts = first_edge[start : stop + 1]
    rows = (firsts[1:] > firsts[:-1]).nonzero()[0]
    return Wave(rows + start, targets[firsts[0] : firsts[-1]], firsts[rows] - firsts[0])
