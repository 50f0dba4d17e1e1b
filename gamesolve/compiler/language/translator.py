"""Passes over a program until its types are settled, and the LLVM module that the last one gives."""

import ast
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import NamedTuple

from gamesolve.collector import collector_paused
from gamesolve.compiler.budget import Budget
from gamesolve.compiler.language import calls, comprehensions, conversions, expressions, iteration, statements
from gamesolve.compiler.language.code import DECLARATIONS, Function
from gamesolve.compiler.language.emitter import Arguments, Emitter, Universe
from gamesolve.compiler.language.frames import Frame
from gamesolve.compiler.language.guards import DeadEnd, Guard
from gamesolve.compiler.language.inference import Facts
from gamesolve.compiler.language.scopes import Body, LexicalScope
from gamesolve.compiler.language.types import NONE, Type, Value
from gamesolve.compiler.library.arrays import register_arrays
from gamesolve.compiler.refusal import Cause, NotCompilable

_MOST_PASSES = 40
_RECURSION_LIMIT = 6000


class Program(NamedTuple):
    """An LLVM module whose function `main` takes the registers, and gives 0 or the number of a guard."""

    text: str
    varying: dict[str, list[int]]
    """What to fill its other globals with."""
    guards: dict[int, Guard]
    probes: Sequence[Cause]
    assumptions: Sequence[Callable[[], bool]]
    tells_bools: bool


class Translator(Emitter):
    """Ties together the parts of the language, which call one another."""

    def convert(self, value: Value, wider: Type) -> Value:
        return conversions.convert(self, value, wider)

    def apply(self, callee: Value, arguments: Arguments) -> Value:
        return calls.apply(self, callee, arguments)

    def iterate(self, iterable: Value, body: Callable[[Value], object]) -> None:
        iteration.iterate(self, iterable, body)

    def evaluate(self, node: ast.expr) -> Value:
        return expressions.evaluate(self, node)

    def run_body(self, node: Body) -> Value:
        if isinstance(node, ast.Lambda):
            return self.evaluate(node.body)
        if isinstance(node, ast.GeneratorExp):
            comprehensions.run_clauses(
                self, node.generators, lambda: comprehensions.give(self, self.evaluate(node.elt))
            )
        else:
            statements.run(self, node.body)
        return NONE


def translate(
    emit_main: Callable[[Emitter], object],
    is_trusted: Callable[[FunctionType], bool],
    budget: Budget,
    universes: Sequence[Universe] = (),
    hashed_lines: frozenset[int] = frozenset(),
) -> Program:
    facts = Facts(budget)
    register_arrays()
    with _deep_recursion(), collector_paused():
        for _ in range(_MOST_PASSES):
            facts.begin_pass()
            out = Translator(Function("main", 0, exported=True), facts, is_trusted, universes, hashed_lines)
            out.frame = Frame(LexicalScope(-1, frozenset(), None, translate), None, None)
            with suppress(DeadEnd):
                _on_long_stack(emit_main, out)
                out.block.ending = "ret i64 0"
            if not facts.stale:
                return _program(out)
    raise NotCompilable(Cause("the types in the rules keep changing"))


def _on_long_stack(emit: Callable[[Emitter], object], out: Emitter) -> None:
    emit(out)


# CPython keeps frames in small chunks, and asks the system for one whenever a call crosses an edge, which
# cost a seventh of a translation. A frame as large as this gets a chunk with as much again to spare.
_on_long_stack.__code__ = _on_long_stack.__code__.replace(co_stacksize=2**16)


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Each call that is inlined nests some tens of Python's."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    except RecursionError:
        raise NotCompilable(Cause("the rules, or their constants, are nested too deeply")) from None
    finally:
        sys.setrecursionlimit(limit)


def _program(out: Emitter) -> Program:
    contents = {name: [f"i64 {word}" for word in words] for words, name in out.tables.items()}
    lines = [
        f"@{name} = private constant [{len(words)} x i64] [{', '.join(words)}], align 8"
        for name, words in contents.items()
    ]
    lines += [
        f"@{name} = global [{len(words)} x i64] zeroinitializer, align 8"
        for name, words in out.varying.items()
    ]
    lines += [function.text() for function in out.functions]
    guards = {number: guard for guard, number in out.guards.items()}
    return Program(
        "\n".join([*lines, DECLARATIONS]),
        out.varying,
        guards,
        out.probes,
        list(out.assumptions.values()),
        out.tells_bools,
    )
