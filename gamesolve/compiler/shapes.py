"""The shape of a game's states, and the number that stands for each state of that shape.

A shape gives every value that it holds a code of `bits` bits. Two values get one code just when they are
equal. A shape can be written as JSON, and one that is read back can encode without the game's classes.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cached_property
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from gamesolve.compiler.records import assembled, field_values
from gamesolve.rules.mutable.frozen import Frozen, Layout, Unordered, frozen_mapping

FACTORIES: Final = (int, float, bool, str, tuple, list, set, dict)


def symbol_name(value: object) -> str:
    """A name that no other constant has, and that is the same in every run."""
    if isinstance(value, Enum):
        # A combination of flags may have no name.
        return f"{type(value).__qualname__}:{value.name or repr(value.value)}"
    return repr(value)


def low_bits(code: int, bits: int) -> int:
    return code & ((1 << bits) - 1)


@frozen(slots=False)
class Whole:
    """The ints from `low` up. If `blurred`, True and False occur too, and stand for 1 and 0."""

    low: int
    bits: int
    blurred: bool = False

    def encode(self, value: Any) -> int | None:
        is_whole = type(value) is int or (self.blurred and type(value) is bool)
        return value - self.low if is_whole and 0 <= value - self.low < 1 << self.bits else None

    def decode(self, code: int) -> Any:
        return self.low + code


@frozen(slots=False)
class Symbols:
    """A few constants: None, bools, words, letters, enum members, floats."""

    names: tuple[str, ...]
    members: tuple[object, ...] = field(eq=False)

    @cached_property
    def bits(self) -> int:
        return (len(self.names) - 1).bit_length()

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {name: code for code, name in enumerate(self.names)}

    def encode(self, value: object) -> int | None:
        code = None if isinstance(value, tuple | frozenset) else self._codes.get(symbol_name(value))
        is_namesake = code is not None and self.members and type(self.members[code]) is not type(value)
        return None if is_namesake else code

    def decode(self, code: int) -> Any:
        return self.members[code]


@frozen(slots=False)
class Fixed:
    """A tuple, a named tuple, a dataclass or an attrs instance, each of whose parts has its own shape."""

    name: str
    parts: "tuple[Shape, ...]"
    cls: Any = field(eq=False)

    @cached_property
    def bits(self) -> int:
        return sum(part.bits for part in self.parts)

    def placed(self) -> "Iterator[tuple[Shape, int]]":
        """Each part, and the number of its lowest bit."""
        offset = 0
        for part in self.parts:
            yield part, offset
            offset += part.bits

    def encode(self, value: object) -> int | None:
        if type(value) is not self.cls if self.cls else type(value).__qualname__ != self.name:
            return None
        if len(values := field_values(value)) != len(self.parts):
            return None
        code = 0
        for part, each in zip(reversed(self.parts), reversed(values), strict=True):
            if (own := part.encode(each)) is None:
                return None
            code = code << part.bits | own
        return code

    def decode(self, code: int) -> Any:
        values = [part.decode(low_bits(code >> offset, part.bits)) for part, offset in self.placed()]
        return tuple(values) if self.cls is tuple else assembled(self.cls, values)


@frozen(slots=False)
class Series:
    """A tuple or a string whose items have one shape. Its length, less the shortest, comes first."""

    is_text: bool
    item: "Shape"
    shortest: int
    longest: int

    @cached_property
    def length_bits(self) -> int:
        return (self.longest - self.shortest).bit_length()

    @cached_property
    def bits(self) -> int:
        return self.length_bits + self.longest * self.item.bits

    def offset(self, place: int) -> int:
        return self.length_bits + place * self.item.bits

    def encode(self, value: object) -> int | None:
        if (
            type(value) is not (str if self.is_text else tuple)
            or not self.shortest <= len(value) <= self.longest
        ):
            return None
        code = 0
        for each in reversed(value):
            if (own := self.item.encode(each)) is None:
                return None
            code = code << self.item.bits | own
        return code << self.length_bits | len(value) - self.shortest

    def decode(self, code: int) -> Any:
        places = range(self.shortest + low_bits(code, self.length_bits))
        items = [self.item.decode(low_bits(code >> self.offset(place), self.item.bits)) for place in places]
        return "".join(items) if self.is_text else tuple(items)


@frozen(slots=False)
class Subset:
    """A frozenset, with a bit for each member of a universe. `codes` are theirs, by the shape `item`."""

    item: "Shape"
    codes: tuple[int, ...]

    @property
    def bits(self) -> int:
        return len(self.codes)

    @cached_property
    def members(self) -> tuple[Any, ...]:
        return tuple(map(self.item.decode, self.codes))

    @cached_property
    def _places(self) -> dict[int | None, int]:
        return {code: place for place, code in enumerate(self.codes)}

    def encode(self, value: object) -> int | None:
        if type(value) is not frozenset:
            return None
        places = list(map(self.place, value))
        return None if -1 in places else sum(1 << place for place in places)

    def decode(self, code: int) -> Any:
        return frozenset(self.members_in(code))

    def place(self, member: object) -> int:
        """Its bit, or -1."""
        return self._places.get(self.item.encode(member), -1)

    def members_in(self, code: int) -> list[object]:
        return [member for place, member in enumerate(self.members) if code >> place & 1]


@frozen(slots=False)
class Either:
    """Values of several shapes, no two of which hold equal values. The number of the option comes first."""

    options: "tuple[Shape, ...]"

    @cached_property
    def tag_bits(self) -> int:
        return (len(self.options) - 1).bit_length()

    @cached_property
    def bits(self) -> int:
        return self.tag_bits + max(option.bits for option in self.options)

    def encode(self, value: object) -> int | None:
        for tag, option in enumerate(self.options):
            if (own := option.encode(value)) is not None:
                return own << self.tag_bits | tag
        return None

    def decode(self, code: int) -> Any:
        return self.options[low_bits(code, self.tag_bits)].decode(code >> self.tag_bits)


class Absent(Enum):
    """Stands for the value of a key that a dict lacks."""

    ABSENT = "absent"


ABSENT: Final = Absent.ABSENT


@frozen(slots=False)
class Changing:
    """A frozen list, set, dict or instance, by the shape of its contents.

    Those are a tuple of the items or the attributes, a frozenset, or for a dict a value for each of `keys`.
    """

    name: str
    """As `kind_name` gives it."""
    inner: "Shape"
    keys: Subset | None = None
    attributes: tuple[str, ...] = ()
    """Or the keys, of a dict that serves as a record."""
    kind: Any = field(default=None, eq=False)
    """As `kind_of` gives it."""

    @property
    def bits(self) -> int:
        return self.inner.bits

    @property
    def cls(self) -> Any:
        return self.kind[0]

    def encode(self, value: object) -> int | None:
        if type(value) is not Frozen or kind_name(kind := kind_of(value)) != self.name:
            return None
        if self.kind not in (None, kind) or getattr(value[0], "names", self.attributes) != self.attributes:
            return None
        if self.keys is None:
            return self.inner.encode(contents_of(value))
        row = [ABSENT] * self.keys.bits
        for key, item in value[1].order:
            if (place := self.keys.place(key)) < 0:
                return None
            row[place] = item
        return self.inner.encode(tuple(row))

    def decode(self, code: int) -> Any:
        contents, cls = self.inner.decode(code), self.cls
        if self.keys is not None:
            pairs = zip(self.keys.members, contents, strict=True)
            return frozen_mapping(*self.kind, pairs=tuple([pair for pair in pairs if pair[1] is not ABSENT]))
        if isinstance(self.inner, Subset):
            return Frozen((set, Unordered.of(tuple(self.inner.members_in(code)))))
        if cls is deque:
            return Frozen((deque, None, *contents))
        return Frozen((list if cls is list else Layout(cls, self.attributes), *contents))


def kind_of(value: Frozen) -> tuple[Any, ...]:
    """A class, and a defaultdict's factory. Empty for a value that no shape can hold."""
    form = value[0]
    if type(form) is Layout:
        return (form.cls,) if len(value) == 1 + len(form.names) and not form.base else ()
    if form is defaultdict:
        return (form, value[2].held) if value[2].held in FACTORIES else ()
    return (form,) if form in (list, set, dict, Counter) or (form is deque and value[1] is None) else ()


def kind_name(kind: tuple[Any, ...]) -> str:
    return " ".join(each.__qualname__ for each in kind)


def contents_of(value: Frozen) -> Any:
    """For a dict, its pairs."""
    if type(value[-1]) is Unordered or value[0] is defaultdict:
        return frozenset(value[1].order) if value[0] is set else value[1].order
    return value[2:] if value[0] is deque else value[1:]


Shape: TypeAlias = Whole | Symbols | Fixed | Series | Subset | Either | Changing


def all_shapes(shape: Shape) -> Iterator[Shape]:
    """A shape, and all those inside it."""
    yield shape
    inner = shape.parts if isinstance(shape, Fixed) else shape.options if isinstance(shape, Either) else ()
    if isinstance(shape, Changing):
        inner = (shape.inner, shape.keys.item) if shape.keys else (shape.inner,)
    for each in (shape.item,) if isinstance(shape, Series | Subset) else inner:
        yield from all_shapes(each)


def shape_form(shape: Shape) -> list[Any]:
    """A shape as JSON."""
    match shape:
        case Whole(low, bits, blurred):
            return ["whole", low, bits, blurred]
        case Symbols(names):
            return ["symbols", list(names)]
        case Fixed(name, parts):
            return ["fixed", name, list(map(shape_form, parts))]
        case Series(is_text, item, shortest, longest):
            return ["series", is_text, shape_form(item), shortest, longest]
        case Subset(item, codes):
            return ["subset", shape_form(item), list(codes)]
        case Changing(name, inner, keys, attributes):
            return ["changing", name, shape_form(inner), keys and shape_form(keys), list(attributes)]
    return ["either", list(map(shape_form, shape.options))]


def read_shape(form: Any, objects: Mapping[str, Any] | None = None) -> Shape:
    """`objects` has the classes and symbols by name, or raises `KeyError`. Decoding needs it."""
    match form:
        case ["whole", low, bits, blurred]:
            return Whole(low, bits, blurred)
        case ["symbols", names]:
            return Symbols(tuple(names), () if objects is None else tuple(objects[name] for name in names))
        case ["fixed", name, parts]:
            return Fixed(
                name,
                tuple(read_shape(part, objects) for part in parts),
                None if objects is None else objects[name],
            )
        case ["series", is_text, item, shortest, longest]:
            return Series(is_text, read_shape(item, objects), shortest, longest)
        case ["subset", item, codes]:
            return Subset(read_shape(item, objects), tuple(codes))
        case ["changing", name, inner, keys, attributes]:
            kind = None if objects is None else tuple(objects[each] for each in name.split())
            subset: Any = keys and read_shape(keys, objects)
            return Changing(name, read_shape(inner, objects), subset, tuple(attributes), kind)
        case ["either", options]:
            return Either(tuple(read_shape(option, objects) for option in options))
    raise ValueError(form)
