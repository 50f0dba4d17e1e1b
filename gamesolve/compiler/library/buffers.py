"""The arrays that a `Kernel` is given."""

from typing import Any, Final

from gamesolve.compiler.library.models import MODELS, by_class
from gamesolve.compiler.library.ordering import bounded
from gamesolve.compiler.library.primitives import (
    fetch,
    in_authors_code,
    is_fixed,
    is_known,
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
        (letter, size, dimensions), start, rows, columns = parts(self)
        if dimensions == 2 and not is_fixed(place):
            return make(
                Buffer, (letter, size, 1), start + size * columns * _from_front(place, rows), columns, 0
            )
        return load_item(letter, size, start, _place(self, place))

    def __setitem__(self, place: Any, item: Any) -> None:
        _store(self, _place(self, place), item)

    def __iter__(self) -> Any:
        return (self[place] for place in range(len(self)))

    @property
    def shape(self) -> Any:
        return parts(self)[2 : 2 + parts(self)[0][2]]


def _from_front(place: Any, count: Any) -> Any:
    """The engine's own kernels count from the end only by constants, and so are spared the test."""
    return place + (count & (place >> 63)) if is_known(place) or in_authors_code() else place


def _place(buffer: Any, place: Any) -> Any:
    (_, _, dimensions), _, rows, columns = parts(buffer)
    if dimensions != (len(place) if is_fixed(place) else 1):
        unsupported("an array is given too few indices, or too many")
    if is_fixed(place):
        return _from_front(place[0], rows) * columns + _from_front(place[1], columns)
    return _from_front(place, rows)


@by_class
def _store(buffer: Any, place: Any, item: Any) -> None:
    (letter, size, _), start, _, _ = parts(buffer)
    store_item(
        letter, size, start, place, float(item) if letter == "d" else bool(item) if letter == "?" else item
    )


def part_of(buffer: Any, start: Any, stop: Any, step: Any) -> Any:
    """A slice, which shares the array's memory as numpy's do."""
    kind, address, rows, _ = parts(buffer)
    if step is not None or kind[2] != 1:
        unsupported("a slice is compiled only with no step, and in one dimension")
    first, last = bounded(start, rows, 0), bounded(stop, rows, rows)
    return make(Buffer, kind, address + kind[1] * first, last - first if last > first else 0, 0)


def prefetch(buffer: Any, place: Any) -> None:
    """Start to fetch an item that will soon be read. Any place is harmless."""
    (_, size, _), start, _, _ = parts(buffer)
    fetch(start + size * _place(buffer, place))


MODELS.update(
    {each: each for each in (Buffer.__len__, Buffer.__getitem__, Buffer.__setitem__, Buffer.__iter__)}
)
MODELS[vars(Buffer)["shape"]] = vars(Buffer)["shape"].fget
