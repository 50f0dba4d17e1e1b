"""The whole library. Importing a part of it registers that part's models."""

from gamesolve.compiler.library import (  # noqa: F401
    accessors,
    arrays,
    copying,
    counters,
    dicts,
    hashing,
    iterator_tools,
    iterators,
    lists,
    maths,
    ordering,
    set_algebra,
    sets,
    strings,
)
from gamesolve.compiler.library.models import MODELS

__all__ = ["MODELS"]
