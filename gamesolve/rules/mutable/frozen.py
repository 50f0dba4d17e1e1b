"""The frozen form of a value that can change, and the way back to the author's own objects.

Whatever cannot change stays as it is, and so do tuples, which may hold frozen parts. An object that a state
holds in two places is one `Frozen` in both, and so thaws as one object, though equality does not see that.
"""

from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from types import BuiltinFunctionType
from typing import Any, Final, NamedTuple, Self

from gamesolve.rules.protocol import plain_repr, plain_text

ATOMS: Final = frozenset({int, str, bool, float, bytes, type(None)})
_TUPLES: Final = {tuple}
MAPPINGS: Final = (dict, Counter, defaultdict)
"""Those whose order equality ignores."""

Memo = dict[Any, Any]
"""The objects made so far, by the id of their frozen form."""


class Frozen(tuple[Any, ...]):
    """A kind, and then the contents. It prints as what it stands for.

    | Kind | Contents |
    |---|---|
    | list, bytearray, OrderedDict | The items, the bytes, or the pairs |
    | deque, array | `maxlen` or the type code, and then the items |
    | set, frozenset, and `MAPPINGS` | `Unordered` members or pairs. A defaultdict's factory follows. |
    | `ArrayLayout` | The bytes, or any objects. A view adds the whole array, an offset and strides. |
    | `Layout` | The attributes that it names. An `Aside` of the others, and a `Witness`, may follow. |
    | `KEPT` | A key, and an `Aside` of the object itself |
    | `SHARING` | A state or a move, and what tells it from equal ones that hold other objects |
    | `OUTER` | How many instances out to go, for one that refers to what holds it |
    | `CONSTANT` | An `Itself` |
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return plain_repr(thawed(self))

    def __str__(self) -> str:
        return plain_text(thawed(self))


KEPT, SHARING, OUTER, CONSTANT = "kept", "sharing", "outer", "constant"


class Layout(NamedTuple):
    """A class, and the attributes by which its instances are compared."""

    cls: type
    names: tuple[str, ...]
    base: type | None = None
    """The container that it is a kind of, whose contents then come last in `names`, under an empty name."""


class ArrayLayout(NamedTuple):
    """A numpy array, but for its items."""

    cls: type
    dtype: Any
    shape: tuple[int, ...]


class Unordered(frozenset[Any]):
    """Members that compare as a set, and remember the order in which they came."""

    __slots__ = ("is_flat", "order")
    order: tuple[Any, ...]
    is_flat: bool
    """True if it is known that no member needs thawing."""

    @classmethod
    def of(
        cls, order: tuple[object, ...], compared: Iterable[Any] | None = None, is_flat: bool = False
    ) -> Self:
        made = cls(order if compared is None else compared)
        if compared is None and len(made) < len(order):
            # Instances that are told apart by identity may be alike.
            made = cls(Counter(order).items())
        made.order, made.is_flat = order, is_flat
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Unordered.of, (self.order, tuple(self))


class Aside:
    """What equality passes over."""

    __slots__ = ("held",)

    def __init__(self, held: Any) -> None:
        self.held = held

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return 0


class Witness(Aside):
    """A private copy of an instance, to be compared by its own `__eq__`."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is Witness and bool(self.held == other.held)

    def __hash__(self) -> int:
        return hash(self.held) if isinstance(self.held, Hashable) else 0


class Itself(Aside):
    """An object that is never copied, and cannot be hashed: the game, say."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is Itself and self.held is other.held

    def __hash__(self) -> int:
        return id(self.held)


def are_flat(parts: Collection[Any]) -> bool:
    """Whether all are atoms, or all are tuples of atoms. That is quick to see, and commonly so."""
    kinds = set(map(type, parts))
    return kinds <= ATOMS or (kinds == _TUPLES and ATOMS.issuperset(map(type, chain.from_iterable(parts))))


def frozen_mapping(cls: type, factory: object = None, *, pairs: tuple[tuple[Any, Any], ...]) -> Frozen:
    """One of `MAPPINGS`, from its frozen pairs."""
    if cls is Counter:
        # To Python, a count of 0 equals none.
        return Frozen((cls, Unordered.of(pairs, (pair for pair in pairs if pair[1] != 0))))
    return Frozen(
        (cls, Unordered.of(pairs), Aside(factory)) if cls is defaultdict else (cls, Unordered.of(pairs))
    )


def thawed(value: Any, memo: Memo | None = None) -> Any:
    """A new copy of what a frozen value stands for. An object that was kept by its key is not copied."""
    kind = type(value)
    if kind is Frozen:
        if memo is None:
            memo = {}
        elif id(value) in memo:
            return memo[id(value)]
        form = value[0]
        made = memo[id(value)] = (_THAWERS.get(type(form)) or _THAWERS[form])(value, memo)
        return made
    if kind in ATOMS or not isinstance(value, tuple) or are_flat(value):
        return value
    if kind is not tuple and not hasattr(kind, "_fields"):
        return value
    return tuple.__new__(kind, _each(value, {} if memo is None else memo))


def move_text(move: Any) -> str:
    """The second of two moves that differ only in which of two like pieces they hold is `#2`, and so on."""
    is_twin = type(move) is Frozen and move[0] == SHARING and type(move[2]) is int
    return f"{move} #{move[2] + 1}" if is_twin else plain_text(move)


def is_kept(value: object) -> bool:
    return type(value) is Frozen and value[0] == KEPT


def _each(parts: tuple[object, ...], memo: Memo) -> list[Any]:
    return [part if type(part) in ATOMS else thawed(part, memo) for part in parts]


def _members(value: Frozen, memo: Memo) -> Any:
    members = value[1]
    return value[0](members.order if members.is_flat else _each(members.order, memo))


def _mapping(value: Frozen, memo: Memo) -> Any:
    if value[0] is dict and value[1].is_flat:
        return dict(value[1].order)
    pairs = value[1:] if value[0] is OrderedDict else value[1].order
    made = {
        key if type(key) in ATOMS else thawed(key, memo): item if type(item) in ATOMS else thawed(item, memo)
        for key, item in pairs
    }
    if value[0] is dict:
        return made
    return defaultdict(value[2].held, made) if value[0] is defaultdict else value[0](made)


def _array(value: Frozen, memo: Memo) -> Any:
    cls, dtype, shape = value[0]
    if not dtype.hasobject and len(value) > 2:
        whole, offset, strides = value[2:]
        return cls(shape, dtype, thawed(whole, memo), offset, strides)
    if not dtype.hasobject:
        return cls(shape, dtype, bytearray(value[1]))
    made = cls(shape, dtype)
    for place, item in enumerate(_each(value[1:], memo)):
        made.flat[place] = item
    return made


def _instance(value: Frozen, memo: Memo) -> Any:
    cls, names, base = value[0]
    made = memo[id(value)] = _maker(cls)(cls)
    enclosing = memo.setdefault(OUTER, [])
    enclosing.append(made)
    held = list(zip(names, value[1:], strict=False))
    for extra in value[1 + len(names) :]:
        held += extra.held if type(extra) is Aside else ()
    for name, part in held:
        if name:
            object.__setattr__(made, name, part if type(part) in ATOMS else thawed(part, memo))
        elif base is defaultdict:
            base.__init__(made, part[2].held, thawed(part, memo))
        elif base is deque:
            base.__init__(made, thawed(part, memo), part[1])
        else:
            base.__init__(made, thawed(part, memo))
    enclosing.pop()
    return made


@lru_cache(maxsize=256)
def _maker(cls: type) -> Any:
    """The `__new__` that runs none of the author's code."""
    return next(each.__new__ for each in cls.__mro__ if isinstance(each.__new__, BuiltinFunctionType))


def _outer(value: Frozen, memo: Memo) -> Any:
    """None for a part of a state that is thawed by itself, only to be printed."""
    enclosing = memo.get(OUTER, ())
    return enclosing[-value[1]] if value[1] <= len(enclosing) else None


_THAWERS: Final[dict[Any, Callable[[Frozen, Memo], Any]]] = {
    list: lambda value, memo: _each(value[1:], memo),
    deque: lambda value, memo: deque(_each(value[2:], memo), value[1]),
    array: lambda value, _memo: array(value[1], value[2:]),
    bytearray: lambda value, _memo: bytearray(value[1]),
    **dict.fromkeys((set, frozenset), _members),
    **dict.fromkeys((*MAPPINGS, OrderedDict), _mapping),
    ArrayLayout: _array,
    Layout: _instance,
    KEPT: lambda value, _memo: value[2].held,
    SHARING: lambda value, memo: thawed(value[1], memo),
    OUTER: _outer,
    CONSTANT: lambda value, _memo: value[1].held,
}


def frozen_parts(value: object, path: tuple[object, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Frozen]]:
    """Each `Frozen` in a value, with the places and keys that lead to it."""
    if type(value) is Frozen:
        yield path, value
        if value[0] in MAPPINGS:
            for key, item in value[1].order:
                yield from frozen_parts(key, (*path, key, None))
                yield from frozen_parts(item, (*path, key))
            return
    if type(value) is Unordered:
        for member in value.order:
            yield from frozen_parts(member, (*path, member))
    elif type(value) is Aside and type(value.held) is tuple:
        yield from frozen_parts(value.held, path)
    elif isinstance(value, tuple) and not ATOMS.issuperset(map(type, value)):
        for place, part in enumerate(value):
            yield from frozen_parts(part, (*path, place))


def sharing(value: object, kind: type = object) -> frozenset[Hashable]:
    """The groups of places that hold one and the same object, of those whose form is of a kind."""
    places: defaultdict[int, list[Hashable]] = defaultdict(list)
    for path, part in frozen_parts(value):
        if isinstance(part[0], kind):
            places[id(part)].append(path)
    return frozenset(frozenset(paths) for paths in places.values() if len(paths) > 1)
