"""The LLVM module for a `Kernel`. Its arguments come in the registers, and its results go there."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from gamesolve.compiler.budget import Budget
from gamesolve.compiler.language.classes import by_class, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.sequences import tuple_items
from gamesolve.compiler.language.translator import translate
from gamesolve.compiler.language.types import FLOAT, Value, integer, known, record
from gamesolve.compiler.library.buffers import ITEM_FORMATS, Buffer
from gamesolve.compiler.library.registers import KERNEL_WORDS, RESULT_CLASSES
from gamesolve.compiler.refusal import Cause, NotCompilable


def kernel_text(function: Callable[..., object], types: tuple[object, ...]) -> str:
    """`types` are as `kernels._passed` gives them."""

    def main(out: Emitter) -> None:
        out.in_kernel, numbers = True, count(KERNEL_WORDS)
        result = out.call(function, *[_argument(out, each, numbers) for each in types])
        by_class(out, result, partial(_give, out))

    with (unlimited := Budget()).spending():
        program = translate(main, lambda _: True, unlimited)
    # Python cannot take over halfway through a kernel, so whatever rules would hand back is refused now.
    for line in re.finditer(
        r"^ret i64 (?P<always>\d+)|label %exit(?P<checked>\d+)", program.text, re.MULTILINE
    ):
        if status := int(line["always"] or line["checked"]):
            cause, kind = program.guards[status]
            if kind == "memory":
                raise NotCompilable(cause._replace(what="a kernel makes a list or a long tuple"))
            if line["always"] and kind != "raise":
                raise NotCompilable(cause)
    if program.varying:
        raise NotCompilable(Cause("a kernel reads a set or a dict"))
    return program.text


def _argument(out: Emitter, kind: object, numbers: Iterator[int]) -> Value:
    match kind:
        case [type() as cls, *parts]:
            return record(cls, [_argument(out, each, numbers) for each in parts])
        case [str(letter), size, dimensions] if letter in ITEM_FORMATS:
            words = [integer(out.register(next(numbers))) for _ in range(3)]
            return record(Buffer, [known((letter, size, dimensions)), *words])
        case type() if kind is int:
            return integer(out.register(next(numbers)))
        case type() if kind is float:
            return Value(FLOAT, (out.register(next(numbers)),))
    raise NotCompilable(Cause(f"a kernel is given {kind}, and not a number or a contiguous array of numbers"))


def _give(out: Emitter, result: Value) -> None:
    """Write the result as `kernels._result` reads it."""
    items = tuple_items(out, result)
    out.set_register(KERNEL_WORDS, str(-1 if items is None else len(items)))
    for place, item in enumerate([result] if items is None else items):
        with out.within("result", place):
            by_class(out, item, partial(_give_one, out, KERNEL_WORDS + 1 + 2 * place))


def _give_one(out: Emitter, number: int, value: Value) -> None:
    if (cls := python_class(out, value)) not in RESULT_CLASSES or number >= KERNEL_WORDS + 30:
        out.hand_back("a kernel gives other than a few numbers")
    out.set_register(number, str(RESULT_CLASSES.index(cls)))
    out.set_register(number + 1, out.convert(value, out.facts.general(value.type)).word)
