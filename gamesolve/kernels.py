"""Loops over flat arrays, written once: interpreted when the work is small, compiled when it is large."""

import sys
from array import array
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Ints: TypeAlias = Any
"""An `array.array` or a numpy array of integers."""

# Inner-loop steps that Python gets through in the time it takes to import numba, or to load a cached kernel.
_WORTH_IMPORTING = 3_000_000
_WORTH_LOADING = 200_000
_WORTH_HUGE_PAGES = 2_000_000


class Kernel(Generic[Arguments, Result]):
    """A function that numba can compile. It takes numbers and arrays, and fills arrays in place."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = function

    def sized(self, steps: int) -> Callable[Arguments, Result]:
        """The quicker form of the function for about this many passes through its inner loop."""
        threshold = _WORTH_LOADING if "numba" in sys.modules else _WORTH_IMPORTING
        return self.compiled if steps >= threshold else self.interpreted

    def compiled(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        """Run as machine code, without the GIL. An `array.array` is passed without a copy."""
        import numpy as np

        views = [
            np.asarray(memoryview(each)) if isinstance(each, array | memoryview) else each
            for each in arguments
        ]
        result: Result = self._machine_code(*views, **keywords)
        return result

    @cached_property
    def _machine_code(self) -> Any:
        import numba

        try:
            return numba.njit(self.interpreted, cache=True, nogil=True)
        except RuntimeError:  # there is no folder to keep compiled code in
            return numba.njit(self.interpreted, nogil=True)


def scattered(typecode: str, length: int, value: int = 0) -> Ints:
    """`filled`, for an array of fixed length that is read at random. numpy gives a large one huge pages."""
    if length < _WORTH_HUGE_PAGES or "numpy" not in sys.modules:
        return filled(typecode, length, value)
    import numpy as np

    return (np.full(length, value, typecode) if value else np.zeros(length, typecode)).data


def filled(typecode: str, length: int, value: int = 0) -> Ints:
    """An `array.array` of `length` copies of `value`."""
    return array(typecode, [value]) * length
