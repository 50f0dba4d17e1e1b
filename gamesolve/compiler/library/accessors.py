"""`partial`, the getters of `operator`, `hasattr`, and finding the member of an enum."""

import functools
import operator
from typing import Any

from gamesolve.compiler.library.iterators import MISSING
from gamesolve.compiler.library.models import models
from gamesolve.compiler.library.primitives import each_part, unsupported


@models(functools.partial)
def partial(function: Any, /, *first: Any, **keywords: Any) -> Any:
    return lambda *rest, **more: function(*first, *rest, **keywords, **more)


def get_items(places: Any, value: Any) -> Any:
    return value[places[0]] if len(places) == 1 else tuple([value[place] for place in places])


def get_attributes(names: Any, value: Any) -> Any:
    return (
        getattr(value, names[0]) if len(names) == 1 else each_part(lambda name: getattr(value, name), names)
    )


@models(operator.itemgetter)
def item_getter(*places: Any) -> Any:
    return lambda value: get_items(places, value)


@models(operator.attrgetter)
def attribute_getter(*names: Any) -> Any:
    return lambda value: get_attributes(names, value)


@models(hasattr)
def has_attribute(value: Any, name: Any, /) -> bool:
    return getattr(value, name, MISSING) is not MISSING


def present_attribute(value: Any, name: Any) -> Any:
    try:
        return getattr(value, name)
    except AttributeError:
        unsupported("a class pattern names an attribute that is missing")


def enum_member(cls: Any, value: Any) -> Any:
    for member in cls:
        if member.value == value:
            return member
    return unsupported(
        "an enum is called with a value that is none of its named members'", "Use ints for flags."
    )
