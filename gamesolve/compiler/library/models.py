"""Which function of the library stands for which of Python's."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MODELS: dict[Any, Any] = {}


class StandIn(dict[Any, Any]):
    """The classes of the records that hold some dicts in ways of their own. To the rules, each is `dict`."""


def models(*originals: Any) -> Callable[[Function], Function]:
    """Compile this function wherever the rules call one of those."""

    def register(function: Function) -> Function:
        MODELS.update(dict.fromkeys(originals, function))
        vars(function)["original_name"] = originals[0].__name__
        return function

    return register


def method(name: str, *classes: type) -> Callable[[Function], Function]:
    """`models`, for the method of that name in each class."""
    return models(*(getattr(cls, name) for cls in classes))


def by_class(function: Function) -> Function:
    """Compile a version for each class that a positional argument may have."""
    vars(function)["by_class"] = True
    return function


def in_advance(function: Function) -> Function:
    """CPython runs it while compiling. Its arguments are constants."""
    vars(function)["in_advance"] = True
    return function


def outlined(function: Function) -> Function:
    """Compile it once, and call it. For functions of ints that are long or seldom run."""
    vars(function)["is_outlined"] = True
    return function
