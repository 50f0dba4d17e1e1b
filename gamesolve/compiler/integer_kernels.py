"""The engine's own loops over integers, compiled as rules are.

Their code loads in a few milliseconds, where importing numba takes longer than solving a million states.
Arithmetic wraps round at 64 bits, and an index is neither checked nor counted from the end.
"""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gamesolve.kernels import Arguments, Kernel, Result

# Inner-loop steps that Python gets through in the time it takes to load LLVM.
_WORTH_LOADING = 500_000
_WORDS = 64


class IntegerKernel(Kernel[Arguments, Result]):
    """It takes ints, contiguous arrays of them, and named tuples of those, and gives some ints."""

    def _steps_worth_loading(self) -> int:
        return _WORTH_LOADING

    def compiled(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        assert not keywords
        words = [0]
        types = tuple(_passed(arguments, words))
        if types not in self._machine_code:
            self._machine_code.setdefault(types, self._loaded(types))
        registers = (ctypes.c_int64 * _WORDS)(*words)
        if self._machine_code[types].main(ctypes.addressof(registers)):
            raise ArithmeticError(f"The kernel {self.interpreted.__name__} failed.")
        results: Any = tuple(registers[1 : 1 + registers[0]])
        given: Any = results if len(results) > 1 else results[0] if results else None
        result: Result = given
        return result

    def _loaded(self, types: tuple[Any, ...]) -> Any:
        from gamesolve.compiler.machine_code import MachineCode

        def text() -> str:
            from gamesolve.compiler.kernel_programs import kernel_text

            return kernel_text(self.interpreted, types)

        function: Any = self.interpreted
        files = function.__code__.co_filename, function.__globals__["__file__"], __file__
        return MachineCode((function.__name__, types, [Path(each).read_bytes() for each in files]), text)


def _passed(arguments: Any, words: list[int]) -> Iterator[Any]:
    """Each argument's type. Its words are added: for an array, its address and its two lengths."""
    for each in arguments:
        if isinstance(each, tuple):
            yield type(each), *_passed(each, words)
        elif not hasattr(each, "__len__"):
            words.append(int(each))
            yield None
        else:
            with memoryview(each) as view:
                assert view.c_contiguous and view.shape
                address = ctypes.addressof(ctypes.c_char.from_buffer(view)) if view.nbytes else 0
                words += address, view.shape[0], view.shape[-1]
                yield view.itemsize if view.format[-1].islower() else -view.itemsize
