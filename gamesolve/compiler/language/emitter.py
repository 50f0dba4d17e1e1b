"""What every operation builds on: memory, constant data, and calls into the library."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import FunctionType
from typing import Any, NamedTuple

from gamesolve.compiler.language.code import Function
from gamesolve.compiler.language.flow import Flow
from gamesolve.compiler.language.inference import HASHED, Facts
from gamesolve.compiler.language.scopes import Body
from gamesolve.compiler.language.types import INT, NEVER, Atom, Cell, Record, Type, Value, holds_static, known
from gamesolve.compiler.library.registers import LIMIT, TOP


class Arguments(NamedTuple):
    """What a call passes."""

    positional: Sequence[Value]
    keywords: Mapping[str, Value] = {}
    rest: Value | None = None
    """Further positional arguments, as a tuple whose length only shows at run time."""

    def after(self, *first: Value) -> "Arguments":
        return self._replace(positional=[*first, *self.positional])


class Inline:
    """A function that the compiled program can call, and whose code `emit(emitter, *arguments)` writes."""

    def __init__(self, emit: Callable[..., Value]) -> None:
        self.emit = emit

    def __call__(self, *arguments: object) -> Any:
        raise NotImplementedError


class Universe(NamedTuple):
    """At most 64 values. A set of them is a word, with a bit for each."""

    members: tuple[object, ...]
    locate: "Callable[[Emitter, Value], str]"
    """Emits the place of a value among the members, or -1."""


class Emitter(Flow):
    """A set may be held as the bits of one of `universes`, unless it is filled at one of `hashed_lines`."""

    def __init__(
        self,
        function: Function,
        facts: Facts,
        is_trusted: Callable[[FunctionType], bool],
        universes: Sequence[Universe],
        hashed_lines: frozenset[int],
    ) -> None:
        super().__init__(function, facts, is_trusted)
        self.universes, self.hashed_lines = universes, hashed_lines
        self.functions = [function]
        self.outlined: dict[Hashable, Function] = {}
        self.relied_on: set[Hashable] = set()
        """The outlined functions whose type of result has been used."""
        self.tables: dict[tuple[str, ...], str] = {}
        self.varying: dict[str, list[int]] = {}
        """Data that differs from run to run, such as hashes. It is filled in once the code is loaded."""
        self.laid_out: dict[Hashable, tuple[str, ...]] = {}
        self.assumptions: dict[Hashable, Callable[[], bool]] = {}
        """Each says whether something that was taken for a constant is still the same."""
        self.constants: dict[Hashable, Value] = {}
        self.memos: dict[Hashable, int] = {}
        self.scopes: list[int] = []
        """The numbers of the scopes that have been opened, in order."""
        self.in_kernel = False
        """Whether this is a `Kernel`, whose ints wrap round and whose floats may be NaN."""
        self.forgets_order = False
        """Whether a set or a dict has been unpacked from a key."""
        self.tells_bools = False
        """Whether the rules anywhere treat True otherwise than 1."""

    @abstractmethod
    def apply(self, callee: Value, arguments: Arguments) -> Value:
        """Emit a call."""

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value:
        """Emit an expression."""

    @abstractmethod
    def run_body(self, node: Body) -> Value:
        """Emit the body of a function, a lambda or a generator expression, in the current frame."""

    @abstractmethod
    def iterate(self, iterable: Value, body: Callable[[Value], object]) -> None:
        """Emit a loop over anything that can be iterated."""

    def call(self, function: object, *arguments: Value) -> Value:
        """Emit a call to a builtin or to a function of the library."""
        return self.apply(known(function), Arguments(arguments))

    def allocate(self, words: str | int) -> str:
        """Room in the arena, which is emptied for each state. The count must not be negative."""
        address = self.register(TOP)
        top = self.beyond(address, str(words))
        self.guard(
            self.compare("sle", top, self.register(LIMIT)), "one state needs too much memory", kind="memory"
        )
        self.set_register(TOP, top)
        return address

    def table(self, words: Sequence[str]) -> str:
        """The address of some constant words."""
        name = self.tables.setdefault(tuple(words), f"table{len(self.tables)}")
        return f"ptrtoint ([{len(words)} x i64]* @{name} to i64)"

    def varying_table(self, words: Sequence[int]) -> str:
        self.varying[name := f"varying{len(self.varying)}"] = list(words)
        return f"ptrtoint ([{len(words)} x i64]* @{name} to i64)"

    def make_room(self, cell: Cell, item: Type) -> Type:
        """Let a list or a set hold items of a type. Gives the type that they are held as."""
        self.require_storable(item)
        self.facts.widen(cell, item)
        return self.facts.item(cell)

    def require_storable(self, item: Type) -> None:
        """A closure or an iterator lives in variables, and so has no words to put in memory."""
        if holds_static(item):
            self.hand_back(
                "a function or an iterator is put in a collection", "Call it, or list its items, first."
            )

    def universe(self, cell: Cell) -> Universe | None:
        """The universe whose bits hold these sets; None if they are hash tables."""
        if self.facts.has(cell, HASHED):
            return None
        item = self.facts.item(cell)
        wanted = self._outline(INT if item == NEVER else item)
        for universe in self.universes:
            if wanted is not None and self._outline(self.member_type(universe)) == wanted:
                return universe
        return None

    def member_type(self, universe: Universe) -> Type:
        return self.facts.once(("members", id(universe)), lambda: self.facts.common(universe.members))

    def _outline(self, kind: Type) -> Hashable:
        """A type without its alphabets and cells. Equal values of one outline are alike in every way."""
        if isinstance(kind, Record):
            parts = tuple(map(self._outline, kind.parts))
            return None if None in parts else (kind.cls, parts)
        if isinstance(kind, Atom):
            # An enum's member may equal a plain string, or a member of another enum.
            mixed_in = {type(each) for each in self.facts.members(kind) if isinstance(each, int | str)}
            return frozenset(mixed_in) if len(mixed_in) < 2 else None
        return kind if kind == INT else None
