"""The whole library. Importing a part of it registers that part's models."""

from gamesolve.compiler.library import (
    arrays,
    dicts,
    hashing,
    iterators,
    lists,
    maths,
    ordering,
    sets,
    strings,
)
from gamesolve.compiler.library.models import MODELS

PARTS = arrays, dicts, hashing, iterators, lists, maths, ordering, sets, strings

__all__ = ["MODELS", "PARTS"]
