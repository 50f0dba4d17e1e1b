"""What is known about a program's types, and how types combine.

The method is abstract interpretation to a fixed point. A pass over the program relies on the facts as they
stand, and may widen them. Facts only grow, and the code that is kept comes from a pass that widened nothing
that it had relied on. Lists and sets that may be the same object share a `Cell`, by union-find.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from numbers import Number
from typing import Any, Final, TypeVar

from gamesolve.compiler.budget import Budget
from gamesolve.compiler.language.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    Atom,
    Cell,
    Container,
    Known,
    Record,
    Run,
    Scalar,
    Type,
    Union,
    constant_key,
    inner_types,
    options_of,
)
from gamesolve.compiler.library.boxes import Fields
from gamesolve.compiler.library.constants import Varying, model_parts
from gamesolve.compiler.modelled import unmodelled_part
from gamesolve.compiler.records import changing_attributes, field_values, is_plain_class, record_fields
from gamesolve.rules.protocol import plain_text
from gamesolve.rules.source import is_authors

Made = TypeVar("Made")

LONGEST_RECORD: Final = 4
"""A longer tuple whose items are alike is held in memory, where it can be indexed."""

CONSTANT: Final = "may be a constant"
CHANGED: Final = "is changed in place"
HASHED: Final = "must be a hash table"

# About what it takes to give a constant its type and its words, in every pass, and for LLVM to read them.
_SECONDS_PER_NUMBER, _SECONDS_PER_OBJECT = 4e-6, 1e-4


class Facts:
    """All that outlives a pass."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.stale = False
        """Whether the current pass relied on something that has since been widened."""
        self.atoms: list[Any] = []
        self.loops: dict[Hashable, dict[tuple[int, str], Type]] = {}
        """For each loop, the types of the variables that it changes."""
        self.demanded: set[Hashable] = set()
        """Variables that are read where some paths do not set them."""
        self.recursive: set[Hashable] = set()
        self.rolled: set[Hashable] = set()
        """Loops of known length whose bodies are too long to repeat."""
        self.signatures: dict[Hashable, Type] = {}
        self.layouts: dict[type, tuple[str, ...]] = {}
        """The attributes of the instances that can change in the states."""
        self.record_keys: set[frozenset[str]] = set()
        """The keys of each dict in the states that serves as a record."""
        self._codes: dict[Hashable, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._cells: dict[Hashable, Cell] = {}
        self._kept: dict[Hashable, Any] = {}

    def begin_pass(self) -> None:
        self.stale = False
        for cell in self._cells.values():
            cell.asked.clear()

    def number(self, thing: Hashable) -> int:
        """A small number that stands for anything, the same in every pass."""
        return self._numbers.setdefault(thing, len(self._numbers))

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gave the first time, so that a constant keeps its identity from pass to pass.

        Where the key holds an `id`, what is made must hold that object, or another could get its address.
        """
        if key not in self._kept:
            self._kept[key] = make()
        kept: Made = self._kept[key]
        return kept

    def code(self, atom: object) -> int:
        """Equal strings have one code, and so do numbers that are alike. Other atoms go by identity."""
        key: Hashable = id(atom)
        if type(atom) is str:
            key = atom
        elif isinstance(atom, Number) and not is_authors(type(atom)):
            key = type(atom), atom, str(atom)  # 0.0 and -0.0 are equal, and yet not alike
        code = self._codes.setdefault(key, len(self.atoms))
        if code == len(self.atoms):
            self.atoms.append(atom)
        return code

    def members(self, kind: Atom) -> list[Any]:
        return [self.atoms[code] for code in sorted(kind.codes)]

    def atom(self, members: Iterable[object]) -> Type:
        codes = frozenset([self.code(member) for member in members])
        return Atom(codes) if codes else NEVER

    def cell(self, site: Hashable) -> Cell:
        if site not in self._cells:
            self._cells[site] = Cell()
        return self._cells[site]

    def item(self, cell: Cell) -> Type:
        cell.root.asked.add("item")
        return cell.root.item

    def has(self, cell: Cell, flag: str) -> bool:
        cell.root.asked.add(flag)
        return flag in cell.root.flags

    def mark(self, cell: Cell, flag: str) -> None:
        if flag not in cell.root.flags:
            cell.root.flags.add(flag)
            self.stale |= flag in cell.root.asked

    def widen(self, cell: Cell, item: Type) -> None:
        """Let a cell hold items of this type too."""
        # Joining may unite this very cell with another, and so change its item.
        while (wider := self.join(before := cell.root.item, self.general(item))) != cell.root.item:
            if cell.root.item is before:
                cell.root.item = wider
                self.stale |= "item" in cell.root.asked

    def unite(self, one: Cell, other: Cell) -> None:
        """Their lists may be one object. A pass that relied on what either had alone is stale."""
        one, other = one.root, other.root
        if one is other:
            return
        other.parent = one
        for flag in sorted(other.flags):
            self.mark(one, flag)
        self.widen(one, other.item)
        root = one.root
        self.stale |= bool((root.flags - other.flags) & other.asked)
        self.stale |= "item" in other.asked and root.item != other.item
        root.asked |= other.asked

    def may_change(self, kind: Type, met: frozenset[Cell] = frozenset()) -> bool:
        """Whether the rules anywhere change a list or a set that a value of this type may hold."""
        if not isinstance(kind, Container):
            return any(self.may_change(each, met) for each in inner_types(kind))
        cell = kind.cell.root
        return cell not in met and (self.has(cell, CHANGED) or self.may_change(self.item(cell), met | {cell}))

    def general(self, kind: Type) -> Type:
        """The type with no constant left in it."""
        if isinstance(kind, Known):
            return self.type_of(kind.value)
        if isinstance(kind, Record):
            return Record(kind.cls, tuple([self.general(part) for part in kind.parts]))
        if isinstance(kind, Union):
            return Union(tuple([self.general(option) for option in kind.options]))
        return kind

    def type_of(self, value: Any) -> Type:
        """The type that a constant has once it must be held at run time."""
        cls = type(value)
        if cls is int and -(2**63) <= value < 2**63:
            return INT
        if cls is bool or (cls is float and value == value):
            return BOOL if cls is bool else FLOAT
        if cls is str or value is None:
            return self.atom([value])
        return self.once(("type", constant_key(value)), lambda: (value, self._type_of(value)))[1]

    def box_names(self, cls: Any) -> tuple[str, ...] | None:
        """What each box holds, if instances of this class are records of boxes."""
        if cls in self.layouts or is_plain_class(cls):
            return changing_attributes(cls, self.layouts.get(cls, ())) or None
        return cls.names if issubclass(cls, Fields) else None

    def parts(self, value: Any) -> tuple[object, ...] | None:
        """The constants that a record is made of, if this constant is held as one."""
        if (modelled := self.once(("parts", id(value)), lambda: (value, model_parts(value)))[1]) is not None:
            return tuple(modelled)
        is_record = record_fields(type(value)) is not None and not unmodelled_part(value)
        if is_record and (names := self.box_names(type(value))):
            boxes = tuple([getattr(value, name)] if hasattr(value, name) else [] for name in names)
            return self.once(("boxes", id(value)), lambda: (value, boxes))[1]
        return field_values(value) if type(value) is tuple or is_record else None

    def set_members(self, value: Iterable[object]) -> list[object]:
        """A constant set's members, in an order that is the same in every run."""
        return self.once(("set", id(value)), lambda: (value, sorted(value, key=plain_text)))[1]

    def _type_of(self, value: Any) -> Type:
        if type(value) is not Varying and unmodelled_part(value):
            return self.atom([value])
        cls = list if type(value) is Varying else type(value)
        if cls in (list, deque, set, frozenset):
            cell = self.cell(("constant", id(value)))
            # Said first, so that a list which holds itself ends the recursion.
            self._kept["type", id(value)] = value, Container(cls, cell)
            self.widen(cell, self.common(value if cls in (list, deque) else self.set_members(value)))
            self.mark(cell, CONSTANT)
            return Container(cls, cell)
        if cls is tuple and len(value) > LONGEST_RECORD:
            item = self.common(value)
            if not isinstance(item, Union) or len(value) > 2 * LONGEST_RECORD:
                return Run(tuple, item, len(value))
        parts = self.parts(value)
        return self.atom([value]) if parts is None else Record(cls, tuple(map(self.type_of, parts)))

    def common(self, values: Iterable[object]) -> Type:
        """The type that holds each of some constants."""
        distinct = {id(value): value for value in values}.values()
        numbers = sum(type(value) is int for value in distinct)
        self.budget.check(_SECONDS_PER_NUMBER * numbers + _SECONDS_PER_OBJECT * (len(distinct) - numbers))
        kinds = list(map(self.type_of, distinct))
        # Joined one at a time, many atoms would take time in the square of their number.
        codes = frozenset([code for kind in kinds if isinstance(kind, Atom) for code in kind.codes])
        others = [kind for kind in kinds if not isinstance(kind, Atom)]
        return self.join_all([Atom(codes), *others] if codes else others)

    def join_all(self, kinds: Iterable[Type]) -> Type:
        joined: Type = NEVER
        for kind in kinds:
            if kind is not joined:
                self.budget.check()
                joined = self.join(joined, kind)
        return joined

    def join(self, one: Type, other: Type) -> Type:
        """The least type that holds the values of both."""
        if one is other or other is NEVER or one == other:
            return one
        if one is NEVER:
            return other
        by_family: dict[int, Type] = {}
        for option in (*options_of(one), *options_of(other)):
            option = self.type_of(option.value) if isinstance(option, Known) else option
            tag = self.tag(option)
            by_family[tag] = self._merged(by_family[tag], option) if tag in by_family else option
        self._spell_out_words(by_family)
        options = tuple([by_family[tag] for tag in sorted(by_family)])
        return options[0] if len(options) == 1 else Union(options)

    def tag(self, kind: Type) -> int:
        """The number of a type's family, which marks its values in every union."""
        if isinstance(kind, Scalar | Record | Run | Container):
            return self.number(kind.cls)
        return self.number(Atom if isinstance(kind, Atom) else kind)

    def text_type(self, words: Iterable[str]) -> Run:
        return Run(str, self.atom(sorted({letter for word in words for letter in word})))

    def _merged(self, one: Type, other: Type) -> Type:
        if isinstance(one, Atom) and isinstance(other, Atom):
            return Atom(one.codes | other.codes)
        if isinstance(one, Container) and isinstance(other, Container):
            self.unite(one.cell, other.cell)
            return other if one.from_key else one
        if isinstance(one, Record) and isinstance(other, Record) and len(one.parts) == len(other.parts):
            return Record(one.cls, tuple(map(self.join, one.parts, other.parts)))
        if isinstance(one, Record | Run) and isinstance(other, Record | Run):
            one, other = self.as_run(one), self.as_run(other)
            return Run(
                one.cls, self.join(one.item, other.item), one.length if one.length == other.length else None
            )
        return one

    def as_run(self, kind: Record | Run) -> Run:
        if isinstance(kind, Run):
            return kind
        cls = tuple if issubclass(kind.cls, tuple) else kind.cls
        return Run(cls, self.join_all(map(self.general, kind.parts)), len(kind.parts))

    def _spell_out_words(self, by_family: dict[int, Type]) -> None:
        """Beside strings that are made at run time, constant ones are held in the same way."""
        text, atoms = by_family.get(self.number(str)), by_family.get(self.number(Atom))
        if text is None or not isinstance(atoms, Atom):
            return
        members = self.members(atoms)
        if words := [member for member in members if type(member) is str]:
            by_family[self.number(str)] = self._merged(text, self.text_type(words))
            by_family[self.number(Atom)] = self.atom([each for each in members if type(each) is not str])
            if len(words) == len(members):
                del by_family[self.number(Atom)]
