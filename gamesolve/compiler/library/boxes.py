"""Attributes, and the entries of a dict that serves as a record. Each has a type of its own, and can be set.

So each is held in a box: a list of one item, or of none while it is not set.
"""

from functools import cache
from typing import ClassVar

from gamesolve.compiler.library.annotations import Item
from gamesolve.compiler.library.models import StandIn
from gamesolve.compiler.library.primitives import at, changing, push, put, require


class Fields(StandIn):
    """The class of a record of boxes that the rules take for a dict. Its keys never change."""

    names: ClassVar[tuple[str, ...]]


@cache
def fields_class(names: tuple[str, ...]) -> type[Fields]:
    return type("dict", (Fields,), {"names": names, "__module__": __name__})


def boxed(value: Item) -> list[Item]:
    return [value]


def contents(box: list[Item]) -> Item:
    require(len(box), "an attribute is read before it is set")
    return at(box, 0)


def fill(box: list[Item], value: Item) -> None:
    changing(box)
    put(box, 0, value) if len(box) else push(box, value)
