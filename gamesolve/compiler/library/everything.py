"""The whole library. Importing a part of it registers that part's models."""

from gamesolve.compiler.library import (
    accessors,
    arrays,
    copying,
    dicts,
    hashing,
    iterator_tools,
    iterators,
    lists,
    maths,
    ordering,
    sets,
    strings,
)
from gamesolve.compiler.library.models import MODELS

PARTS = (
    accessors,
    arrays,
    copying,
    dicts,
    hashing,
    iterator_tools,
    iterators,
    lists,
    maths,
    ordering,
    sets,
    strings,
)

__all__ = ["MODELS", "PARTS"]
