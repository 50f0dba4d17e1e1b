"""What a call means, for each kind of thing that can be called."""

import builtins
import dataclasses
import functools
import inspect
import operator
from collections.abc import Callable, Hashable, Iterable
from enum import EnumType
from functools import partial
from itertools import islice
from types import FunctionType, MethodType, ModuleType

import attrs

from gamesolve.compiler.language.cached_calls import apply_cached
from gamesolve.compiler.language.classes import any_class, authors_method, by_class, is_mixed
from gamesolve.compiler.language.construction import construct, replaced
from gamesolve.compiler.language.emitter import Arguments, Emitter, Inline
from gamesolve.compiler.language.folding import fold
from gamesolve.compiler.language.frames import Frame
from gamesolve.compiler.language.functions import Routine, call_routine, routine_of
from gamesolve.compiler.language.instances import dict_of, instantiate
from gamesolve.compiler.language.natives import NATIVES
from gamesolve.compiler.language.scopes import LexicalScope
from gamesolve.compiler.language.types import Atom, Known, Method, Static, Value, known, parts_of
from gamesolve.compiler.library import accessors, everything
from gamesolve.compiler.library.primitives import Primitive
from gamesolve.compiler.library.purity import (
    CHANGES_ITS_OBJECT,
    LISTED_IN_ADVANCE,
    SELECTS,
    has_effect,
    is_pure,
)
from gamesolve.compiler.modelled import CACHED_FUNCTION
from gamesolve.compiler.records import record_fields
from gamesolve.rules.source import is_authors

_MOST_LISTED = 100_000
_PLACEHOLDER = getattr(functools, "Placeholder", object())
_OWN_MODULES = ("gamesolve.compiler.", "gamesolve.rules.protocol", "gamesolve.rules.rolls")
_CURE = "Use plain tuples, strings, lists, sets and dicts; or, for a constant, work it out in a field."


def apply(out: Emitter, callee: Value, arguments: Arguments) -> Value:
    kind = callee.type
    if isinstance(kind, Known) and isinstance(kind.value, Primitive):
        return _apply_native(out, kind.value, arguments)
    if is_mixed(out, callee):
        return by_class(out, callee, lambda each: apply(out, each, arguments))
    if isinstance(kind, Atom):
        return out.each_atom(callee, lambda each: apply(out, each, arguments))
    if isinstance(kind, Static) and isinstance(kind.thing, Routine):
        return call_routine(out, kind.thing, arguments)
    cls = any_class(out, callee)
    if cls is Method:
        function, receiver = parts_of(callee)
        return apply(out, function, arguments.after(receiver))
    if method := authors_method(cls, "__call__"):
        return apply(out, known(method), arguments.after(callee))
    if not isinstance(kind, Known) or not callable(kind.value):
        out.mistyped("a call")
    return _apply_constant(out, kind.value, arguments)


def _apply_constant(out: Emitter, function: Callable[..., object], arguments: Arguments) -> Value:
    """The first that serves: a native, a result found in advance, a model, or the function's source."""
    if isinstance(function, Inline):
        with out.inside(Frame(LexicalScope(-1, frozenset(), None, function.emit), out.frame, None)):
            return function.emit(out, *arguments.positional)
    if has_effect(function):
        out.side_effect(f"`{_name(function)}` reads or changes something outside the rules")
    if any(each.is_known and each.constant is _PLACEHOLDER for each in arguments.positional):
        out.hand_back("`functools.Placeholder` is not compiled", "Use a lambda.")
    if unwrapped := _unwrapped(function, arguments):
        return _apply_constant(out, *unwrapped)
    if not isinstance(function, Hashable):
        out.hand_back(f"`{_name(function)}` is not compiled", _CURE)
    if function in NATIVES:
        return _apply_native(out, function, arguments)
    if is_pure(function) and (folded := _folded(out, function, arguments)):
        return folded
    if function in (dataclasses.replace, attrs.evolve) or _is_named_tuples(function, "_replace"):
        return replaced(out, arguments.positional[0], arguments.keywords)
    if _is_named_tuples(function, "_make"):
        return construct(
            out, arguments.positional[0].constant, Arguments((), {}, out.call(tuple, arguments.positional[1]))
        )
    if function in (dict, dict.update) and arguments.keywords and not arguments.rest:
        return _with_keywords(out, function, arguments)
    if (model := everything.MODELS.get(function, function)) is not function:
        return _apply_constant(out, model, arguments)
    if isinstance(function, FunctionType) and (
        out.in_kernel or is_authors(function) or function.__module__.startswith(_OWN_MODULES)
    ):
        if getattr(function, "by_class", False) and (split := _split(out, function, arguments)):
            return split
        return call_routine(out, routine_of(out, function), arguments)
    if type(function) is CACHED_FUNCTION:
        return apply_cached(out, function, arguments)
    if type(function) is EnumType and len(arguments.positional) == 1 and not arguments.keywords:
        return out.call(accessors.enum_member, known(function), *arguments.positional)
    if isinstance(function, type) and record_fields(function) is not None:
        return construct(out, function, arguments)
    if isinstance(function, type) and out.facts.box_names(function):
        return instantiate(out, function, arguments)
    if (
        getattr(function, "__name__", "") in CHANGES_ITS_OBJECT
        and arguments.positional
        and arguments.positional[0].is_known
    ):
        out.side_effect("an object that outlives the call is changed")
    if isinstance(function, type) and is_authors(function):
        cure = "Make it a named tuple, or a frozen dataclass that compares all its fields."
        out.hand_back(f"making a {function.__name__} is not compiled", cure)
    return out.hand_back(f"`{_name(function)}` is not compiled", _CURE)


def _with_keywords(out: Emitter, function: Callable[..., object], arguments: Arguments) -> Value:
    """`dict` and `update` take keywords as further entries."""
    entries = dict_of(out, arguments.keywords)
    if not arguments.positional:
        return entries
    with out.within("positional"):
        result = out.call(function, *arguments.positional)
    with out.within("keywords"):
        out.call(dict.update, result if function is dict else arguments.positional[0], entries)
    return result


def _unwrapped(
    function: Callable[..., object], arguments: Arguments
) -> tuple[Callable[..., object], Arguments] | None:
    """The function that a bound method, a partial or a getter comes down to."""
    if isinstance(function, MethodType):
        return function.__func__, arguments.after(known(function.__self__))
    if type(function) is partial:
        keywords = {name: known(value) for name, value in function.keywords.items()} | dict(
            arguments.keywords
        )
        return function.func, arguments.after(*map(known, function.args))._replace(keywords=keywords)
    if isinstance(function, operator.itemgetter | operator.attrgetter):
        getter = (
            accessors.get_items if isinstance(function, operator.itemgetter) else accessors.get_attributes
        )
        return getter, arguments.after(known(function.__reduce__()[1]))
    if isinstance(function, staticmethod):
        return function.__func__, arguments
    owner = function.__self__ if inspect.isbuiltin(function) or inspect.ismethodwrapper(function) else None
    if (
        owner is not None
        and not isinstance(owner, ModuleType | type)
        and hasattr(type(owner), function.__name__)
    ):
        return getattr(type(owner), function.__name__), arguments.after(known(owner))
    return None


def _is_named_tuples(function: object, name: str) -> bool:
    return (
        isinstance(function, FunctionType) and function.__code__.co_qualname == f"namedtuple.<locals>.{name}"
    )


def _apply_native(out: Emitter, function: Callable[..., object], arguments: Arguments) -> Value:
    emit = NATIVES[function]
    if arguments.keywords or arguments.rest or not _takes(emit, len(arguments.positional) + 1):
        out.hand_back(f"`{_name(function)}` is not compiled with these arguments")
    return emit(out, *arguments.positional) or known(None)


def _takes(function: Callable[..., object], count: int) -> bool:
    code = function.__code__
    fewest = code.co_argcount - len(function.__defaults__ or ())
    return fewest <= count and (count <= code.co_argcount or bool(code.co_flags & inspect.CO_VARARGS))


def _folded(out: Emitter, function: Callable[..., object], arguments: Arguments) -> Value | None:
    values = [*arguments.positional, *arguments.keywords.values()]
    if function not in LISTED_IN_ADVANCE:
        return fold(out, function, arguments, selects=function in SELECTS)
    if not all(each.is_known for each in values):
        return None
    items = fold(out, _listed, arguments.after(known(function)))
    return out.call(iter, items) if items and items.constant is not None else None


def _listed(
    function: Callable[..., Iterable[object]], *arguments: object, **keywords: object
) -> tuple[object, ...] | None:
    items = tuple(islice(function(*arguments, **keywords), _MOST_LISTED + 1))
    return items if len(items) <= _MOST_LISTED else None


def _split(out: Emitter, function: Callable[..., object], arguments: Arguments) -> Value | None:
    """Call a function of the library once for each class that an argument may have."""
    given = arguments.positional
    if (place := next((place for place, each in enumerate(given) if is_mixed(out, each)), None)) is None:
        return None

    def call_with(value: Value) -> Value:
        return _apply_constant(
            out, function, arguments._replace(positional=[*given[:place], value, *given[place + 1 :]])
        )

    return by_class(out, given[place], call_with)


def _name(function: object) -> str:
    name = getattr(function, "__qualname__", type(function).__name__)
    module = getattr(function, "__module__", None) or "builtins"
    return (
        str(name)
        if module == builtins.__name__ or "." in name
        else f"{module.partition('.')[0].lstrip('_')}.{name}"
    )
