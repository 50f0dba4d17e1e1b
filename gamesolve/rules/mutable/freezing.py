"""Freezing: from the author's objects to values that can be hashed, and are equal when their contents are."""

from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from functools import cached_property, lru_cache
from operator import is_
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, Final

from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.mutable.frozen import (
    ATOMS,
    CONSTANT,
    OUTER,
    SHARING,
    ArrayLayout,
    Aside,
    Frozen,
    Itself,
    Layout,
    Memo,
    Unordered,
    Witness,
    are_flat,
    frozen_mapping,
    sharing,
    thawed,
)
from gamesolve.rules.mutable.reach import ANY_ATTRIBUTE, assigned_names, attributes, reached, slots_of
from gamesolve.rules.source import code_in, getter, is_authors
from gamesolve.rules.state_size import compared_names

WHOLES: Final = (Enum, type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)
"""Each of these is one thing, whatever it holds."""

_BASES = (list, set, deque, bytearray, Counter, defaultdict, OrderedDict, dict)
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_MET_TWICE, _ARRAYS = "met twice", "arrays"
_USE_KEY = (
    "Its contents cannot be compared. Leave it out, or give the game a method `key(state)`, which returns a "
    "hashable value, equal for states with the same future."
)
TOO_DEEP: Final = "a container that holds itself, or is nested too deeply"


class Unreadable(Fault):
    """A value holds something that cannot be compared. `path` leads to it from the outside."""

    def __init__(self, what: str, cure: str = _USE_KEY) -> None:
        self.what, self.cure, self.path = what, cure, ""

    def __str__(self) -> str:
        where = f"`{self.path.removeprefix('.')}` in a state or move" if self.path else "A state or move"
        return f"{where} is {self.what}. {self.cure}"


class Freezer:
    """It gives back the very value that it was given, if nothing in that can change."""

    def __init__(self, game: object) -> None:
        self._game = game
        self._freezers: dict[type, Callable[[Any, Memo], Any]] = {
            list: self._list,
            dict: self._mapping,
            Counter: self._mapping,
            defaultdict: self._mapping,
            OrderedDict: lambda value, memo: Frozen((OrderedDict, *self._pairs(value, memo))),
            set: self._set,
            deque: lambda value, memo: Frozen((deque, value.maxlen, *self._each(value, memo))),
            array: lambda value, _memo: Frozen((array, value.typecode, *value)),
            bytearray: lambda value, _memo: Frozen((bytearray, bytes(value))),
            frozenset: self._frozenset,
            Frozen: _as_it_is,
        }

    @cached_property
    def constants(self) -> Memo:
        """By id: the game, and the instances that its code can name and that are equal only to themselves.

        A rule may ask whether a state holds one of these, so a copy would not do.
        """
        assigned = assigned_names(everything := list(reached(self._game)))
        found = (each for each in everything if goes_by_identity(type(each)))
        unchanged = (each for each in found if assigned.isdisjoint(attributes(each)))
        return {id(each): each for each in (self._game, *unchanged)}

    def frozen(self, value: object, memo: Memo | None = None) -> Any:
        """`memo` has the frozen form of some objects already, by their id."""
        memo = {} if memo is None else memo
        try:
            whole = self.part(value, memo)
        except RecursionError:
            raise Unreadable(TOO_DEEP) from None
        # Which of two like instances another attribute refers to may be all that says whose turn it is.
        if _MET_TWICE in memo and (shared := sharing(whole, Layout)):
            return Frozen((SHARING, whole, shared))
        return whole

    def part(self, value: Any, memo: Memo) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if kind is tuple:
            return self._tuple(value, memo)
        if id(value) in memo:
            return self._again(value, memo)
        freeze = self._freezers.get(kind) or self._freezers.setdefault(kind, self._freezer_for(kind))
        if (made := freeze(value, memo)) is not value:
            # The value is kept, so that its id is not given to another.
            memo[id(value)] = made, value
        return made

    def _again(self, value: object, memo: Memo) -> Any:
        if (made := memo[id(value)][0]) is None:
            enclosing = memo[OUTER]
            return Frozen((OUTER, len(enclosing) - enclosing.index(id(value))))
        if type(made[0]) is Layout:
            memo[_MET_TWICE] = True
        return made

    def _each(self, parts: Iterable[object], memo: Memo, names: Iterable[Any] | None = None) -> list[Any]:
        """`names` are the keys or attributes that hold the parts, for a message."""
        made: list[Any] = []
        try:
            for each in parts:
                made.append(each if type(each) in ATOMS else self.part(each, memo))
        except Unreadable as fault:
            name = len(made) if names is None else list(names)[len(made)]
            is_attribute = type(names) is tuple
            fault.path = (f".{name}" * bool(name) if is_attribute else f"[{brief(name, 40)}]") + fault.path
            raise
        return made

    def _tuple(self, value: tuple[object, ...], memo: Memo) -> Any:
        if ATOMS.issuperset(map(type, value)):
            return value
        parts = self._each(value, memo, getattr(value, "_fields", None))
        return value if all(map(is_, parts, value)) else tuple.__new__(type(value), parts)

    def _list(self, value: list[Any], memo: Memo) -> Frozen:
        return Frozen((list, *(value if are_flat(value) else self._each(value, memo))))

    def _set(self, value: Any, memo: Memo) -> Frozen:
        is_flat = are_flat(value)
        return Frozen(
            (set, Unordered.of(tuple(value if is_flat else self._each(value, memo)), None, is_flat))
        )

    def _frozenset(self, value: frozenset[Any], memo: Memo) -> Any:
        members = () if are_flat(value) else tuple(self._each(value, memo))
        return value if all(map(is_, members, value)) else Frozen((frozenset, Unordered.of(members)))

    def _pairs(self, value: Any, memo: Memo) -> tuple[tuple[Any, Any], ...]:
        keys, items = value.keys(), value.values()
        if not are_flat(keys):
            keys = self._each(keys, memo)
        if not are_flat(items):
            items = self._each(items, memo, value.keys())
        return tuple(zip(keys, items, strict=True))

    def _mapping(self, value: object, memo: Memo) -> Frozen:
        if type(value) is dict and are_flat(value) and are_flat(value.values()):
            return Frozen((dict, Unordered.of(tuple(value.items()), None, True)))
        factory = value.default_factory if type(value) is defaultdict else None
        return frozen_mapping(type(value), factory, pairs=self._pairs(value, memo))

    def _array(self, value: Any, memo: Memo) -> Frozen:
        layout = _array_layout(value.__class__, value.dtype, value.shape)
        view = _as_view(value, memo)
        if value.dtype.hasobject:
            return Frozen((layout, *self._each(value.flat, memo)))
        # Adding 0 turns -0.0 into 0.0, which it equals.
        return Frozen((layout, (value + 0 if value.dtype.kind in "fc" else value).tobytes(), *view))

    def _freezer_for(self, kind: Any) -> Callable[[Any, Memo], Any]:
        if kind.__name__ == "ndarray" and kind.__module__ == "numpy":
            return self._array
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._tuple
        if issubclass(kind, WHOLES) or kind is object:
            return _as_it_is
        is_library_value = kind.__hash__ and not goes_by_identity(kind) and not is_authors(kind)
        if is_library_value or not _is_readable(kind):
            return self._opaque
        is_settled = self._is_settled(kind)
        return lambda value, memo: self._instance(value, memo, is_settled)

    def _is_settled(self, kind: Any) -> bool:
        """Whether instances can be hashed by their contents, and no rule sets their attributes."""
        if not kind.__hash__ or goes_by_identity(kind) or issubclass(kind, _BASES):
            return False
        if is_frozen_class(kind):
            return True
        own = assigned_names(reached(kind)) | {name for name, _ in slots_of(kind)} | set(compared_names(kind))
        constructor = code_in([kind.__init__])
        own.update(name for code in constructor for name in code.co_names)
        return not assigned_names(reached((self._game, kind))) & {*own, ANY_ATTRIBUTE}

    def _opaque(self, value: object, _memo: Memo) -> Any:
        kind: Any = type(value)
        if kind.__hash__ and kind.__eq__ is not object.__eq__:
            return value
        if id(value) in self.constants and not _is_used_up(value):
            return _constant(value)
        raise Unreadable(f"a {kind.__name__}")

    def _instance(self, value: object, memo: Memo, is_settled: bool) -> Any:
        kind: Any = type(value)
        if value is self._game or (kind.__eq__ is object.__eq__ and id(value) in self.constants):
            return _constant(value)
        held = attributes(value)
        layout, others, has_own_equality = _plan(kind, tuple(held))
        if layout.base:
            held[""] = _contents(value, layout.base)
        memo[id(value)] = None, value
        memo.setdefault(OUTER, []).append(id(value))
        try:
            given = [held[name] for name in (*layout.names, *others)]
            parts = self._each(given, memo, (*layout.names, *others))
        except Unreadable:
            if not is_settled:
                raise
            return value
        finally:
            del memo[id(value)], memo[OUTER][-1]
        if is_settled and all(
            part is each or each is self._game for part, each in zip(parts, given, strict=True)
        ):
            return value
        if others:
            count = len(layout.names)
            parts[count:] = [Aside(tuple(zip(others, parts[count:], strict=True)))]
        made = Frozen((layout, *parts))
        return Frozen((*made, Witness(thawed(made)))) if has_own_equality else made


def _as_it_is(value: object, _memo: Memo) -> Any:
    return value


def _as_view(part: Any, memo: Memo) -> tuple[Any, ...]:
    """Where an array lies in one that is frozen already, since a change to either must show in both."""
    whole = part.base
    if (
        id(whole) in memo
        and type(whole) is type(part)
        and whole.flags.c_contiguous
        and not part.dtype.hasobject
    ):
        return memo[id(whole)][0], part.ctypes.data - whole.ctypes.data, part.strides
    if others := memo.setdefault(_ARRAYS, []):
        from numpy import shares_memory

        if any(shares_memory(part, other) for other in others):
            raise Unreadable("an array that shares its memory with another", "Make it a `.copy()`.")
    others.append(part)
    return ()


def _constant(value: object) -> Any:
    return value if isinstance(value, Hashable) else Frozen((CONSTANT, Itself(value)))


def is_frozen_class(kind: type) -> bool:
    is_frozen_dataclass = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    return is_frozen_dataclass or kind.__setattr__.__name__ == "_frozen_setattrs"


def goes_by_identity(kind: Any) -> bool:
    return kind.__eq__ is object.__eq__ and not issubclass(kind, WHOLES)


def _is_used_up(value: object) -> bool:
    """Whether it changes by being read, as an iterator and a generator of random numbers do."""
    return hasattr(value, "__next__") or hasattr(value, "random")


def _is_readable(kind: type) -> bool:
    """Whether an instance is no more than its attributes, and perhaps the container that it is a kind of."""
    return all(
        base in (object, SimpleNamespace, *_BASES) or _is_written_in_python(base) for base in kind.__mro__
    )


def _is_written_in_python(kind: type) -> bool:
    is_made_at_run_time = kind.__flags__ & _HEAP_TYPE and not kind.__flags__ & _IMMUTABLE_TYPE
    words = len(slots_of(kind)) + (kind.__dictoffset__ > 0) + (kind.__weakrefoffset__ > 0)
    room = max(base.__basicsize__ for base in kind.__mro__ if base in (object, SimpleNamespace, *_BASES))
    is_native = isinstance(vars(kind).get("__new__"), BuiltinFunctionType)
    return bool(
        is_made_at_run_time and not is_native and kind.__basicsize__ <= room + words * tuple.__itemsize__
    )


def _contents(value: Any, base: Any) -> Any:
    if base is defaultdict:
        return defaultdict(value.default_factory, dict.items(value))
    if base is deque:
        return deque(deque.__iter__(value), value.maxlen)
    return base(dict(base.items(value)) if issubclass(base, dict) else base.__iter__(value))


_array_layout = lru_cache(maxsize=256)(ArrayLayout)


@lru_cache(maxsize=1024)
def _plan(kind: Any, held: tuple[str, ...]) -> tuple[Layout, tuple[str, ...], bool]:
    """For an instance with these attributes: those compared, the others, and whether `__eq__` has a say."""
    # What a cached property or attrs has stored is worked out again.
    names = [name for name in held if not getter(kind, name) and name != "_attrs_cached_hash"]
    base = next((each for each in kind.__mro__ if each in _BASES), None)
    has_own_equality = False
    if fields := compared_names(kind):
        compared = [name for name in fields if name in names]
        has_own_equality = any(each.eq_key for each in getattr(kind, "__attrs_attrs__", ()))
    elif isinstance(kind.__eq__, FunctionType):
        # With no `__hash__`, the attributes that `__eq__` is seen to read stand in for one.
        read = set() if kind.__hash__ else _names_read(kind)
        compared, has_own_equality = [name for name in names if name in read], True
        compared = compared if compared or kind.__hash__ else names
    else:
        compared = _usual_order(kind, frozenset(names)).setdefault("names", names)
    others = tuple(name for name in names if name not in compared)
    return Layout(kind, (*compared, *[""] * bool(base)), base), others, has_own_equality


@lru_cache(maxsize=1024)
def _usual_order(_kind: type, _names: frozenset[str]) -> dict[str, list[str]]:
    """A place for the order in which such attributes were first met. Another order makes no other state."""
    return {}


def _names_read(kind: type) -> set[str]:
    """By `__eq__`, and by the methods that it names."""
    names, waiting = set[str](), ["__eq__"]
    for name in waiting:
        for code in code_in([getter(kind, name) or getattr(kind, name, None)]):
            waiting += set(code.co_names) - names
            names.update(code.co_names)
    return names
