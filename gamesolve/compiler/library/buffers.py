"""The arrays that an `IntegerKernel` is given."""

from typing import Any

from gamesolve.compiler.library.models import MODELS
from gamesolve.compiler.library.primitives import fetch, is_fixed, load_item, parts, store_item


class Buffer:
    """A record of the bytes in an item, negative if it is unsigned; an address; and two lengths."""

    def __len__(self) -> Any:
        return parts(self)[2]

    def __getitem__(self, place: Any) -> Any:
        return load_item(parts(self)[0], _address(self, place))

    def __setitem__(self, place: Any, item: Any) -> None:
        store_item(parts(self)[0], _address(self, place), item)

    def __iter__(self) -> Any:
        return (self[place] for place in range(len(self)))

    @property
    def shape(self) -> Any:
        return parts(self)[2:]


def _address(buffer: Any, place: Any) -> Any:
    size, start, _, columns = parts(buffer)
    return start + abs(size) * (place[0] * columns + place[1] if is_fixed(place) else place)


def prefetch(buffer: Any, place: Any) -> None:
    """Start to fetch an item that will soon be read. Any place is harmless."""
    fetch(_address(buffer, place))


MODELS.update(
    {each: each for each in (Buffer.__len__, Buffer.__getitem__, Buffer.__setitem__, Buffer.__iter__)}
)
MODELS[vars(Buffer)["shape"]] = vars(Buffer)["shape"].fget
