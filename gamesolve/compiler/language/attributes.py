"""Reading attributes, and taking the game's fields and globals for constants."""

import inspect
from collections import deque
from collections.abc import Callable, Hashable
from functools import cached_property, partial
from types import MemberDescriptorType, MethodType, ModuleType

from gamesolve.compiler.language.classes import (
    any_class,
    authors_method,
    by_class,
    class_member,
    is_mixed,
    python_class,
)
from gamesolve.compiler.language.conversions import lay_out
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.instances import boxes_of
from gamesolve.compiler.language.types import (
    FLOAT,
    Atom,
    Known,
    Method,
    Parent,
    Record,
    Value,
    constant_key,
    known,
    parts_of,
    record,
)
from gamesolve.compiler.library import boxes, caching
from gamesolve.compiler.library.models import MODELS
from gamesolve.compiler.library.registers import LENGTH
from gamesolve.compiler.records import record_fields
from gamesolve.rules.source import getter, is_authors

_MISSING = object()


def constant(out: Emitter, key: Hashable, read: Callable[[], object]) -> Value:
    """A global or an attribute, which is assumed to stay as it is."""
    if key in out.constants:
        return out.constants[key]

    def first_reading() -> tuple[object, object, object]:
        """`read` is kept, since it holds the object whose `id` is in the key."""
        return (value := read()), _contents(value), read

    value, contents, _ = out.facts.once(("constant", key), first_reading)
    if not isinstance(value, MethodType | ModuleType | type):
        out.assumptions[key] = lambda: _same(read(), value) and _contents(value) == contents
    if isinstance(value, MethodType):
        return record(Method, [known(value.__func__), known(value.__self__)])
    if out.in_kernel and type(value) is float and value != value:
        return Value(FLOAT, lay_out(out, value, FLOAT))
    out.constants[key] = known(value)
    return out.constants[key]


def _same(one: object, other: object) -> bool:
    return constant_key(one) == constant_key(other) or (type(one) is type(other) and (one == other) is True)


def _contents(value: object, depth: int = 0) -> object:
    """A picture of all that could be changed in place."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | deque) and depth < 6:
        return [each if type(each) is int else _contents(each, depth + 1) for each in value]
    return value.tobytes() if hasattr(value, "tobytes") else constant_key(value)


def attribute(out: Emitter, value: Value, name: str) -> Value:
    if value.is_known and (read_before := out.constants.get((id(value.constant), name))):
        return read_before
    if is_mixed(out, value):
        return by_class(out, value, lambda each: attribute(out, each, name))
    kind, cls = value.type, any_class(out, value)
    if cls is None:
        out.hand_back(f"`.{name}` of a function or an iterator is not compiled")
    if cls is Parent:
        owner, instance = parts_of(value)
        return _inherited(out, owner, instance, name)
    member = class_member(cls, name)
    if type(member) is property and is_authors(member.fget) and not authors_method(cls, "__getattribute__"):
        return out.call(member.fget, value)
    is_builtin_method = (
        inspect.isroutine(member)
        and not is_authors(cls)
        and not isinstance(member, classmethod | staticmethod | cached_property)
    )
    # CPython reads a constant's attribute itself, so that is right whatever the class is like.
    if (isinstance(kind, Known | Atom) and not is_builtin_method) or issubclass(cls, type | ModuleType):
        return _of_constants(out, value, cls, name)
    python_class(out, value)
    names = [field.name for field in record_fields(cls) or ()]
    if (
        not issubclass(cls, dict)
        and (box := (boxes_of(out, value) or {}).get(name))
        and not getter(cls, name)
    ):
        if member is None or type(member) is MemberDescriptorType or name in names:
            return out.call(boxes.contents, box)
        is_set = out.compare("ne", out.load(box.word, LENGTH), 0)
        return out.branch(
            is_set, lambda: out.call(boxes.contents, box), lambda: _from_class(out, value, cls, member, name)
        )
    if isinstance(kind, Record) and name in names:
        return parts_of(value)[names.index(name)]
    if cached := getter(cls, name) if is_authors(cls) else None:
        return _cached(out, cached, value)
    return _from_class(out, value, cls, member, name)


def _cached(out: Emitter, function: Callable[..., object], instance: Value) -> Value:
    """A cached property is worked out each time, which only a change to it, or to its object, could show."""
    if out.facts.may_change(instance.type):
        out.hand_back(
            "a cached property is read from an object that holds a changing list", "Use `property`."
        )
    return out.call(caching.sealed_copy, out.call(function, instance))


def _of_constants(out: Emitter, value: Value, cls: type, name: str) -> Value:
    if isinstance(value.type, Known):
        owner = value.constant
        try:
            return constant(out, (id(owner), name), lambda: getattr(owner, name))
        except AttributeError:
            out.throw(AttributeError)
        except Exception:
            out.hand_back(f"`.{name}` raises an exception", kind="check")
    assert isinstance(value.type, Atom)
    members = out.facts.members(value.type)
    if not any(name in getattr(each, "__dict__", ()) for each in members) and authors_method(cls, name):
        return record(Method, [known(class_member(python_class(out, value), name)), value])
    for each in members:
        # Only so that a change is noticed. Under its own key, or a plain read would be given `_MISSING`.
        constant(out, ("watched", id(each), name), partial(getattr, each, name, _MISSING))
    folded = fold(out, getattr, Arguments([value, known(name)]), selects=True)
    return folded or out.each_atom(value, lambda each: attribute(out, each, name))


def _from_class(out: Emitter, value: Value, cls: type, member: object, name: str) -> Value:
    if not any(name in vars(base) for base in cls.__mro__):
        if class_member(cls, "__getattr__"):
            out.hand_back("`__getattr__` is not compiled")
        out.throw(AttributeError)
    if isinstance(member, staticmethod | classmethod) or not hasattr(member, "__get__"):
        return constant(out, (id(cls), name), lambda: getattr(cls, name))
    if inspect.isroutine(member) and callable(member):
        return record(Method, [known(member), value])
    if member in MODELS:
        return out.call(MODELS[member], value)
    return out.hand_back(f"`.{name}` is not compiled for {cls.__name__}")


def _inherited(out: Emitter, owner: Value, instance: Value, name: str) -> Value:
    cls = any_class(out, instance)
    if not cls or owner.constant not in cls.__mro__:
        out.hand_back("this use of `super` is not compiled")
    bases = cls.__mro__[cls.__mro__.index(owner.constant) + 1 :]
    base = next((each for each in bases if name in vars(each)), None) or out.throw(AttributeError)
    member = vars(base)[name]
    if type(member) in (property, cached_property):
        function = getter(base, name)
        return (
            out.call(function, instance) if isinstance(member, property) else _cached(out, function, instance)
        )
    if isinstance(member, classmethod):
        return record(Method, [known(member.__func__), known(cls)])
    return _from_class(out, instance, base, member, name)
