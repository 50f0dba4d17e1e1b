"""Loops over flat arrays, written once: interpreted when the work is small, compiled when it is large.

A kernel is compiled as rules are, but for speed has no guards: ints wrap round at 64 bits, floats may be NaN,
and an index is not checked. It cannot make a list or an array, so its caller gives it room to work in.
"""

import ctypes
import os
import struct
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from numbers import Integral
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from gamesolve.compiler.library.registers import KERNEL_WORDS, RESULT_CLASSES
from gamesolve.compiler.refusal import Cause, NotCompilable, faults_contained
from gamesolve.crossovers import STEPS_WORTH_CALLING, STEPS_WORTH_IMPORTING, STEPS_WORTH_LOADING
from gamesolve.errors import GameSolveWarning
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import names_used, nested_code

if TYPE_CHECKING:
    from gamesolve.compiler.machine_code import MachineCode

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_MOST_RESULT_WORDS = 32


class Kernel(Generic[Arguments, Result]):
    """A function that takes numbers, contiguous arrays and tuples of those, and gives numbers or None.

    Call what `sized(steps)` returns. As machine code its ints wrap at 64 bits, and its indices are not
    checked. One that makes a list or calls numpy stays in Python, with a warning.
    """

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = function
        self._machine_code: dict[tuple[object, ...], MachineCode | None] = {}
        """For each list of argument types, the code; or None if there can be none."""

    def sized(self, steps: int) -> Callable[Arguments, Result]:
        """The quicker form of the function for about this many passes through its inner loop."""
        to_load = STEPS_WORTH_LOADING if "llvmlite.binding" in sys.modules else STEPS_WORTH_IMPORTING
        return (
            self.compiled
            if steps >= (STEPS_WORTH_CALLING if self._machine_code else to_load)
            else self.interpreted
        )

    def compiled(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        """Run as machine code, without the GIL. Where that cannot be, run in Python, with a warning."""
        given = signature_of(self.interpreted).bind(*arguments, **keywords).args if keywords else arguments
        words: list[int] = []
        types = tuple(_passed(given, words))
        if types not in self._machine_code:
            self._machine_code.setdefault(types, self._loaded(types))
        if (code := self._machine_code[types]) is None:
            return self.interpreted(*arguments, **keywords)
        registers: Any = (ctypes.c_int64 * (KERNEL_WORDS + max(len(words), _MOST_RESULT_WORDS)))()
        registers[KERNEL_WORDS : KERNEL_WORDS + len(words)] = words
        if code.main(ctypes.addressof(registers)):
            raise ArithmeticError(f"The kernel {self.interpreted.__name__} failed.")
        result: Result = _result(registers[KERNEL_WORDS : KERNEL_WORDS + _MOST_RESULT_WORDS])
        return result

    def _loaded(self, types: tuple[object, ...]) -> "MachineCode | None":
        def text() -> str:
            from gamesolve.compiler.kernel_programs import kernel_text

            return kernel_text(self.interpreted, types)

        try:
            with faults_contained():
                from gamesolve.compiler.machine_code import MachineCode

                return MachineCode((_compiler_files(), *_ingredients((self.interpreted, types), set())), text)
        except NotCompilable as refusal:
            cause: Cause = refusal.args[0]
            warnings.warn(
                f"A kernel runs interpreted, which is slower. {cause}", GameSolveWarning, stacklevel=1
            )
            return None


def _passed(arguments: Iterable[Any], words: list[int]) -> Iterator[object]:
    """Each argument's type. Its words are added: for an array, its address and its two lengths."""
    for each in arguments:
        if isinstance(each, tuple):
            yield type(each), *_passed(each, words)
        elif isinstance(each, float):
            words += struct.unpack("q", struct.pack("d", each))
            yield float
        elif isinstance(each, Integral) or type(each).__name__ == "bool":  # numpy's bool is no Integral
            words.append(int(each))
            yield int
        else:
            yield _passed_array(each, words)


def _passed_array(array: Any, words: list[int]) -> object:
    """The format of its items, as `struct` spells it; or its class, if machine code cannot take it."""
    try:
        view = memoryview(array)
    except TypeError:
        return type(array)
    with view:
        if not (view.c_contiguous and view.shape and view.ndim <= 2):
            return type(array)
        if view.readonly or not view.nbytes:
            import numpy as np

            address = np.asarray(view).ctypes.data
        else:
            address = ctypes.addressof(ctypes.c_char.from_buffer(view))
        words += address, view.shape[0], view.shape[-1]
        return view.format, view.itemsize, view.ndim


def _result(words: list[int]) -> Any:
    """First comes a tuple's length, or -1 for one value. Each value is a class's number and a word."""
    values = [
        _value(RESULT_CLASSES[number], word)
        for number, word in zip(words[1 : 2 * abs(words[0]) + 1 : 2], words[2::2], strict=False)
    ]
    return values[0] if words[0] < 0 else tuple(values)


def _value(cls: type, word: int) -> object:
    if cls is float:
        return struct.unpack("d", struct.pack("q", word))[0]
    return None if cls is type(None) else cls(word)


def _ingredients(thing: Any, met: set[int]) -> Iterator[object]:
    """All that a function's machine code hangs on, which is quicker to gather than its translation is."""
    if isinstance(thing, ModuleType):
        yield thing.__name__, (file := getattr(thing, "__file__", None)) and os.path.getmtime(file)
    elif isinstance(thing, tuple):
        for each in thing:
            yield from _ingredients(each, met)
        yield len(thing)
    elif isinstance(thing, type):
        yield repr(thing), getattr(thing, "_fields", None)
    elif not isinstance(thing, FunctionType):
        yield thing.tobytes() if hasattr(type(thing), "tobytes") else repr(thing)
    elif id(thing) not in met:
        met.add(id(thing))
        for code in nested_code(thing.__code__):
            yield code.co_code, code.co_names, [each for each in code.co_consts if type(each) is not CodeType]
        named = [thing.__globals__[name] for name in names_used(thing) if name in thing.__globals__]
        enclosed = [cell.cell_contents for cell in thing.__closure__ or ()]
        yield from _ingredients((*named, *enclosed, thing.__defaults__, thing.__kwdefaults__), met)


@cache
def _compiler_files() -> list[tuple[str, float]]:
    return [(str(path), path.stat().st_mtime) for path in sorted(Path(__file__).parent.rglob("*.py"))]
