"""Loops over flat arrays, written once: interpreted when the work is small, compiled when it is large."""

import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar
from zlib import crc32

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Ints: TypeAlias = Any
"""An `array.array` or a numpy array of integers."""

# Inner-loop steps that Python gets through in the time it takes to import numba, to load a cached kernel,
# or to call one.
_WORTH_IMPORTING = 3_000_000
_WORTH_LOADING = 200_000
_WORTH_CALLING = 2000
_WORTH_HUGE_PAGES = 2_000_000


class Kernel(Generic[Arguments, Result]):
    """A function that numba can compile. It takes numbers and arrays, and fills arrays in place."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = function
        self._machine_code: dict[tuple[Any, ...], Any] = {}

    def sized(self, steps: int) -> Callable[Arguments, Result]:
        """The quicker form of the function for about this many passes through its inner loop."""
        threshold = _WORTH_CALLING if self._machine_code else self._steps_worth_loading()
        return self.compiled if steps >= threshold else self.interpreted

    def _steps_worth_loading(self) -> int:
        return _WORTH_LOADING if "numba" in sys.modules else _WORTH_IMPORTING

    def compiled(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        """Run as machine code, without the GIL. An `array.array` is passed without a copy."""
        import numpy as np

        views = [
            np.asarray(memoryview(each)) if isinstance(each, array | memoryview) else each
            for each in arguments
        ]
        types = tuple(
            (each.dtype.char, each.ndim, each.flags.c_contiguous, each.flags.writeable)
            if isinstance(each, np.ndarray)
            else type(each).__name__
            for each in (*views, *keywords.values())
        )
        if types not in self._machine_code:
            self._machine_code.setdefault(types, self._dispatcher(types))
        result: Result
        try:
            result = self._machine_code[types](*views, **keywords)
        except Exception as error:
            if not _arose_in_cache(error):
                raise
            with suppress(Exception):
                self._machine_code[types].recompile()  # which empties its cache
            self._machine_code[types] = self._dispatcher(None)
            result = self._machine_code[types](*views, **keywords)
        return result

    def _dispatcher(self, types: tuple[Any, ...] | None) -> Any:
        """With `types`, the code is kept between runs."""
        import numba

        function: Any = self.interpreted
        if types is not None:
            # numba numbers a function's cache files, and lists one before writing it. Another process may
            # then load what was there before: old code, or code for other types. So each has its own name.
            copy = FunctionType(
                function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
            )
            with suppress(
                OSError, RuntimeError, KeyError
            ):  # there is no source, or no folder to keep code in
                sources = [
                    Path(each).read_bytes()
                    for each in (function.__code__.co_filename, function.__globals__["__file__"])
                ]
                copy.__qualname__ += (
                    f"_{crc32(repr((types, numba.__version__)).encode() + b''.join(sources)):08x}"
                )
                return numba.njit(copy, cache=True, nogil=True)
        return numba.njit(function, nogil=True)


def _arose_in_cache(error: Exception) -> bool:
    """Whether numba failed to read or write its kept code, and so never began the kernel."""
    from traceback import walk_tb

    return any(
        frame.f_globals.get("__name__") == "numba.core.caching" for frame, _ in walk_tb(error.__traceback__)
    )


def scattered(typecode: str, length: int, value: int = 0) -> Ints:
    """`filled`, for an array of fixed length that is read at random. numpy gives a large one huge pages."""
    if length < _WORTH_HUGE_PAGES or "numpy" not in sys.modules:
        return filled(typecode, length, value)
    import numpy as np

    return (np.full(length, value, typecode) if value else np.zeros(length, typecode)).data


def filled(typecode: str, length: int, value: int = 0) -> Ints:
    """An `array.array` of `length` copies of `value`."""
    return array(typecode, [value]) * length
