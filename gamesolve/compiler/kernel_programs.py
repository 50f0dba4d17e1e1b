"""The LLVM module for an `IntegerKernel`. Its arguments come in the registers, and its results go there."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from gamesolve.compiler.budget import Budget
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.numbers import whole
from gamesolve.compiler.language.sequences import tuple_items
from gamesolve.compiler.language.translator import translate
from gamesolve.compiler.language.types import NONE, Value, integer, known, record
from gamesolve.compiler.library.buffers import Buffer


def kernel_text(function: Any, types: tuple[Any, ...]) -> str:
    def main(out: Emitter) -> None:
        out.wraps, numbers = True, count(1)
        result = out.call(function, *[_argument(out, each, numbers) for each in types])
        results = [] if result == NONE else tuple_items(out, result) or [result]
        for number, word in enumerate([str(len(results)), *[whole(out, each) for each in results]]):
            out.set_register(number, word)

    with (unlimited := Budget()).spending():
        program = translate(main, lambda _: True, unlimited)
    gaps = [guard.cause for guard in program.guards.values() if guard.kind == "gap"][1:]
    assert not gaps and not program.varying, gaps
    return program.text


def _argument(out: Emitter, kind: Any, numbers: Iterator[int]) -> Value:
    if kind is None:
        return integer(out.register(next(numbers)))
    if isinstance(kind, tuple):
        return record(kind[0], [_argument(out, each, numbers) for each in kind[1:]])
    return record(Buffer, [known(kind), *[integer(out.register(next(numbers))) for _ in range(3)]])
