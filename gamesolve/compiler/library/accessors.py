"""`partial`, the getters of `operator`, `hasattr`, and finding the member of an enum."""

import functools
import operator
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any

from gamesolve.compiler.library.annotations import Result
from gamesolve.compiler.library.iterators import MISSING
from gamesolve.compiler.library.models import models
from gamesolve.compiler.library.primitives import each_part, unsupported


@models(functools.partial)
def partial(function: Callable[..., Result], /, *first: object, **keywords: object) -> Callable[..., Result]:
    return lambda *rest, **more: function(*first, *rest, **keywords, **more)


def get_items(places: Sequence[object], value: Any) -> object:
    return value[places[0]] if len(places) == 1 else tuple([value[place] for place in places])


def get_attributes(names: Sequence[str], value: object) -> object:
    return (
        getattr(value, names[0]) if len(names) == 1 else each_part(lambda name: getattr(value, name), names)
    )


@models(operator.itemgetter)
def item_getter(*places: object) -> Callable[[object], object]:
    return lambda value: get_items(places, value)


@models(operator.attrgetter)
def attribute_getter(*names: str) -> Callable[[object], object]:
    return lambda value: get_attributes(names, value)


@models(hasattr)
def has_attribute(value: object, name: str, /) -> bool:
    return getattr(value, name, MISSING) is not MISSING


def present_attribute(value: object, name: str) -> object:
    try:
        return getattr(value, name)
    except AttributeError:
        unsupported("a class pattern names an attribute that is missing")


def enum_member(cls: type[Enum], value: object) -> Enum:
    for member in cls:
        if member.value == value:
            return member
    return unsupported(
        "an enum is called with a value that is none of its named members'", "Use ints for flags."
    )
