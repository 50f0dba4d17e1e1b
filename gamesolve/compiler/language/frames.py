"""Where the code that is being emitted stands: its function, and the places that it may jump to."""

import ast
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from gamesolve.compiler.language.code import BasicBlock
from gamesolve.compiler.language.scopes import LexicalScope
from gamesolve.compiler.language.types import Type, Value

Caught: TypeAlias = type[BaseException] | tuple[type[BaseException], ...]
Variable: TypeAlias = tuple[int, str]
Variables: TypeAlias = dict[Variable, Value]


class Arrival(NamedTuple):
    block: BasicBlock
    variables: Variables
    value: Value


Label: TypeAlias = list[Arrival]
"""A place that control may jump to. Its block is made once all the jumps are known."""


@define(eq=False)
class Frame:
    """A function, or a comprehension, whose body is being emitted."""

    scope: LexicalScope
    caller: "Frame | None"
    node: ast.AST | None
    line: int = 0
    returns: Label = Factory(list)
    consumer: Callable[[Value], None] | None = None
    """In a generator, what emits the code that takes each item."""
    loops: list[tuple[Label, Label]] = Factory(list)
    """Where `break` and `continue` go."""
    handlers: list[tuple[Caught, Label]] = Factory(list)
    """The classes that each enclosing `except` takes, innermost last."""
    given: tuple[Type, ...] | None = None
    """The types of the arguments."""
    outlined: Hashable = None
    """Names the LLVM function that the body is, if it is not inlined."""
