"""The static types of values. At run time a value is a row of 64-bit words, `width` of them."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any, Final, NamedTuple, TypeAlias

from attrs import field, frozen

_LONGEST_KEY = 16


def constant_key(value: Any) -> object:
    """Equal for constants that no program could tell apart, so not for 1, 1.0 and True."""
    kind = type(value)
    if kind in (int, str, bool, bytes, Fraction):
        return kind, value
    if kind is float or kind is range:
        return kind, repr(value)
    if kind is tuple and len(value) <= _LONGEST_KEY:
        return kind, *map(constant_key, value)
    return id(value)


@frozen
class Known:
    """A Python object that is the same in every state. It takes no words."""

    value: Any = field(eq=constant_key)
    width = 0


@frozen
class Scalar:
    """An int that fits signed 64 bits, a bool, or a float that is not NaN."""

    cls: type
    width = 1


@frozen
class Atom:
    """One of a few constants, such as words, letters, enum members or None, held as its code."""

    codes: frozenset[int]
    width = 1


@frozen
class Record:
    """A fixed row of values: a short tuple, a dataclass, or what the library makes a dict or a range of."""

    cls: type
    parts: "tuple[Type, ...]"
    width: int = field(init=False, eq=False)

    @width.default
    def _width(self) -> int:
        return sum([part.width for part in self.parts])


@frozen
class Run:
    """A tuple or a string in memory: the address of its first item, and its length."""

    cls: type
    item: "Type"
    length: int | None = None
    width = 2


class Cell:
    """What is known of the contents of all the lists, or sets, that might be the same object."""

    def __init__(self) -> None:
        self.item: Type = NEVER
        self.flags: set[str] = set()
        self.asked: set[str] = set()
        """What the current pass has relied on."""
        self.parent = self

    @property
    def root(self) -> "Cell":
        while self.parent.parent is not self.parent:
            self.parent = self.parent.parent
        return self.parent


@frozen(eq=False)
class Container:
    """A list or deque, by its address; or a set, by its address or its bits."""

    cls: type
    cell: Cell
    from_key: bool = False
    """A frozenset just as the state has it, whose order follows from its members."""
    width = 1

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Container):
            return False
        return (self.cls, self.cell.root, self.from_key) == (other.cls, other.cell.root, other.from_key)

    def __hash__(self) -> int:
        return hash(self.cls)


@frozen
class Static:
    """A closure or an iterator. Its data are variables, so it takes no words, and cannot be stored."""

    site: Hashable
    thing: Any = field(default=None, eq=False)
    width = 0


@frozen
class Union:
    """A tag, and then the words of one of the options, of which no two are of one family."""

    options: "tuple[Type, ...]"
    width: int = field(init=False, eq=False)

    @width.default
    def _width(self) -> int:
        return max([option.width + 1 for option in self.options], default=0)


Type: TypeAlias = Known | Scalar | Atom | Record | Run | Container | Static | Union

INT: Final = Scalar(int)
BOOL: Final = Scalar(bool)
FLOAT: Final = Scalar(float)
NEVER: Final = Union(())
"""The type of the items of a list that is always empty."""


class Value(NamedTuple):
    """A type, and an LLVM operand for each word."""

    type: Type
    words: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return self.words[0]

    @property
    def is_known(self) -> bool:
        return type(self.type) is Known

    @property
    def constant(self) -> Any:
        assert isinstance(self.type, Known)
        return self.type.value


def known(value: object) -> Value:
    return Value(Known(value))


NONE: Final = known(None)
TRUE: Final = known(True)
FALSE: Final = known(False)
UNBOUND: Final = Value(Static("unbound"))
"""A variable that has no value on some path."""
LOST: Final = Value(Static("lost"))
"""A closure or an iterator that an earlier turn of a loop made."""


def is_literal(word: str) -> bool:
    return word[0] in "-0123456789"


def integer(word: str) -> Value:
    return known(int(word)) if is_literal(word) else Value(INT, (word,))


def boolean(word: str) -> Value:
    return known(word != "0") if is_literal(word) else Value(BOOL, (word,))


def record(cls: type, parts: "list[Value] | tuple[Value, ...]") -> Value:
    if cls is tuple and all(part.is_known for part in parts):
        return known(tuple([part.constant for part in parts]))
    words = tuple([word for part in parts for word in part.words])
    return Value(Record(cls, tuple([part.type for part in parts])), words)


def parts_of(value: Value) -> list[Value]:
    assert isinstance(value.type, Record)
    parts, at = [], 0
    for part in value.type.parts:
        parts.append(Value(part, value.words[at : at + part.width]))
        at += part.width
    return parts


def options_of(kind: Type) -> tuple[Type, ...]:
    return kind.options if isinstance(kind, Union) else (kind,)


def inner_types(kind: Type) -> tuple[Type, ...]:
    """The types directly inside one, not counting the contents of lists and sets."""
    if isinstance(kind, Record):
        return kind.parts
    if isinstance(kind, Run):
        return (kind.item,)
    return kind.options if isinstance(kind, Union) else ()


def holds_static(kind: Type) -> bool:
    return (isinstance(kind, Static) and kind != UNBOUND.type) or any(map(holds_static, inner_types(kind)))


def is_flat(kind: Type) -> bool:
    """Whether a value's words hold no address, and so are the whole of it."""
    return not isinstance(kind, Run | Container | Static) and all(map(is_flat, inner_types(kind)))


def depth_of(kind: Type) -> int:
    return 1 + max(map(depth_of, inner_types(kind)), default=0)


def class_of(kind: Type) -> type | None:
    """The Python class of every value of a type, where the type alone says it."""
    if isinstance(kind, Known):
        return type(kind.value)
    return kind.cls if isinstance(kind, Scalar | Record | Run | Container) else None


class Method:
    """The class of a record of a function and the value that it is bound to."""


class Keywords:
    """The class of the record that `**keywords` gets: the names, and then each value."""


class Parent:
    """The class of the record that `super()` gives: a class, and an instance of it."""


class Bundle:
    """The class of a record in which the compiler moves several values as one. The rules never see it."""
