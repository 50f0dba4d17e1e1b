"""The arrays that a `Kernel` is given."""

from collections.abc import Iterator
from typing import Any, Final

from gamesolve.compiler.library.annotations import End
from gamesolve.compiler.library.models import MODELS
from gamesolve.compiler.library.ordering import bounded
from gamesolve.compiler.library.primitives import (
    from_front,
    is_fixed,
    load_item,
    make,
    parts,
    store_item,
    unsupported,
)

ITEM_FORMATS: Final = frozenset("bBhHiIlLqQ?d")
"""As `struct` spells them: ints with and without a sign, bools and floats."""


class Buffer:
    """A record of a constant (item format, item size and dimensions), an address, and two lengths."""

    def __len__(self) -> Any:
        return parts(self)[2]

    def __getitem__(self, place: Any) -> Any:
        return load_item(self, place) if parts(self)[0][2] == 1 or is_fixed(place) else _row(self, place)

    def __setitem__(self, place: object, item: float) -> None:
        store_item(self, place, item)

    def __iter__(self) -> Iterator[float]:
        return (self[place] for place in range(len(self)))

    @property
    def shape(self) -> tuple[int, ...]:
        return parts(self)[2 : 2 + parts(self)[0][2]]


def _row(buffer: Buffer, place: int) -> object:
    (letter, size, _), start, rows, columns = parts(buffer)
    return make(Buffer, (letter, size, 1), start + size * columns * from_front(place, rows), columns, 0)


def part_of(buffer: Buffer, start: End, stop: End, step: End) -> object:
    """A slice, which shares the array's memory as numpy's do."""
    kind, address, rows, _ = parts(buffer)
    if step is not None or kind[2] != 1:
        unsupported("a slice is compiled only with no step, and in one dimension")
    first, last = bounded(start, rows, 0), bounded(stop, rows, rows)
    return make(Buffer, kind, address + kind[1] * first, last - first if last > first else 0, 0)


MODELS.update(
    {each: each for each in (Buffer.__len__, Buffer.__getitem__, Buffer.__setitem__, Buffer.__iter__)}
)
MODELS[vars(Buffer)["shape"]] = vars(Buffer)["shape"].fget
