"""Which rules a game has overridden since one of its base classes.

Names are read from code objects, so a helper may be taken for part of the rules when it is not. That errs on
the safe side: the game is then solved without what its base class knew.
"""

import dis
import inspect
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, Final, NamedTuple

from gamesolve.rules.protocol import Game
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import code_in, getter, plain_function

_CONSTRUCTORS: Final = ("__init__", "__post_init__", "__attrs_post_init__")
_BOOKKEEPING: Final = ("_abc_impl", "_is_protocol", "__subclasshook__", "__annotate_func__")
"""What Python and `Protocol` add to a subclass."""
_NO_RULES: Final = (*_CONSTRUCTORS, "__repr__", "__str__", "__getstate__", "__setstate__", "__replace__")
_FOR_FIELDS: Final = frozenset(
    f"__{name}__"
    for name in ("eq", "ne", "lt", "le", "gt", "ge", "hash", "getattr", "setattr", "delattr", "attrs_init")
)
"""The special methods that attrs and dataclasses write."""
_READS: Final = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")
_SETTERS: Final = ("setattr", "__setattr__")


class Members(NamedTuple):
    """The names that the engine looks for in a game."""

    rules: frozenset[str]
    others: frozenset[str]


def changed_rules(game: object, since: str, members: Members) -> frozenset[str]:
    """The rules, and whatever they use, that differ from those for which the member `since` was written."""
    kind: type = type(game)
    held = frozenset(getattr(game, "__dict__", ()))
    # A cached property is kept on the instance too, but was written in a class.
    if since in held and not getter(kind, since):
        return frozenset()
    return _changed_rules(kind, held, since, members)


@lru_cache(maxsize=256)
def _changed_rules(kind: type, held: frozenset[str], since: str, members: Members) -> frozenset[str]:
    if not any(since in vars(each) for each in kind.__mro__):
        # It comes through `__getattr__`, from a game that this one wraps.
        return members.rules.intersection(name for each in _own_classes(kind) for name in vars(each))
    base = _first_game_with(kind, since)
    later = [each for each in kind.__mro__ if each not in base.__mro__]
    shadowing = {name for name in held if name in members.rules or _is_fixed_in(base, name)}
    if not later and not shadowing:
        return frozenset()
    set_by_base = _names_set(member for each in _own_classes(base) for member in vars(each).values())
    set_later = _names_set(method for each in later for method in _written_methods(each))
    written = Counter(name for each in later for name in vars(each))
    overridden = {
        name
        for name in {*written, *set_later, *(shadowing - set_by_base)} - members.others
        if not name.startswith("__")
        and name not in _BOOKKEEPING
        # To fill a gap that the base class left is no change, but to fill it a second time is.
        and (name in members.rules or name in set_by_base or _defines(base, name) or written[name] > 1)
        and not _is_field(base, name)
    }
    used_by_rules = _names_reached(base, (*members.rules, *_CONSTRUCTORS))
    # A member that nothing is seen to use may be reached in a way that names do not show. A title is not.
    texts = {name for name in overridden if isinstance(inspect.getattr_static(base, name, None), str)}
    harmless = (_names_reached(base, members.others) | texts) - used_by_rules
    special = {name for each in later for name in _special_rules(each, base, set_by_base)}
    return frozenset((overridden - harmless) | special)


def _special_rules(kind: type, base: type, set_by_base: set[str]) -> Iterator[str]:
    """Code does not name the special methods that it uses, so each is a rule unless known to be harmless."""
    harmless = {*_BOOKKEEPING, *_NO_RULES, *(_FOR_FIELDS if _has_fields(kind) else ())}
    yield from (
        name
        for name, each in vars(kind).items()
        if name.startswith("__") and callable(each) and name not in harmless
    )
    members = {*set_by_base, *dir(base), *vars(kind)} - {*_CONSTRUCTORS, *_SETTERS}
    # Whatever a constructor can read of the game, it can also change in place.
    members = {name for name in members if not _is_field(base, name)}
    for name, constructor in _written_constructors(kind).items():
        codes = list(code_in([constructor]))
        if not all(_only_assigns(code, codes[0].co_varnames[0], members) for code in codes):
            yield name


def _only_assigns(code: CodeType, game: str, members: set[str]) -> bool:
    """Whether a constructor reads none of these members, and passes the game only to a base's or a setter."""
    steps = [each for each in dis.get_instructions(code) if each.opname not in ("EXTENDED_ARG", "PUSH_NULL")]
    for before, step, after in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname in _READS and step.argval in members:
            return False
        # From Python 3.13, one instruction may load two variables.
        loaded = step.argval if type(step.argval) is tuple else (step.argval,)
        if re.search("LOAD_(FAST|DEREF)", step.opname) and game in loaded:
            is_owner = loaded[-1] == game and after.opname in (*_READS, "STORE_ATTR")
            if not is_owner and before.argval not in (*_CONSTRUCTORS, *_SETTERS):
                return False
    return True


def _first_game_with(kind: type, member: str) -> type:
    """The class that wrote a member. If that is a mixin, or abstract, the first to make a game of it."""
    owner = next(each for each in kind.__mro__ if member in vars(each))
    games = (
        each
        for each in reversed(kind.__mro__)
        if owner in each.__mro__
        and _defines(each, "start")
        and _defines(each, "play")
        and (_defines(each, "moves") or _defines(each, "moves_for"))
    )
    return next(games, kind)


def _defines(kind: type, name: str) -> bool:
    """Whether a class has a member that is more than a placeholder for its subclasses to replace."""
    member = inspect.getattr_static(kind, name, NotImplemented)
    only_raises = isinstance(member, FunctionType) and member.__code__.co_names == ("NotImplementedError",)
    return not (member is NotImplemented or only_raises or getattr(member, "__isabstractmethod__", False))


def _is_fixed_in(kind: type, name: str) -> bool:
    """Whether a name is that of a method or a constant, and so not meant to be set on an instance."""
    member = inspect.getattr_static(kind, name, NotImplemented)
    return inspect.isfunction(member) or not (member is NotImplemented or hasattr(member, "__get__"))


def _is_field(kind: type, name: str) -> bool:
    """What a class claims must hold whatever its fields are, so a subclass may set them."""
    try:
        return name in signature_of(kind).parameters and not inspect.isfunction(getattr(kind, name, None))
    except ValueError:
        return False


def _names_set(methods: Iterable[object]) -> set[str]:
    """The attributes that some methods assign."""
    return {name for code in code_in(methods) for name in _names_set_by(code)}


def _written_methods(kind: type) -> list[Any]:
    ordinary = [each for name, each in vars(kind).items() if not name.startswith("__")]
    return [*_written_constructors(kind).values(), *ordinary]


def _written_constructors(kind: type) -> dict[str, Any]:
    """Without the `__init__` of attrs or dataclasses, which sets inherited fields just as the base did."""
    found = {name: vars(kind)[name] for name in _CONSTRUCTORS if name in vars(kind)}
    if _has_fields(kind) and all(
        code.co_filename.startswith("<") for code in code_in([found.get("__init__")])
    ):
        found.pop("__init__", None)
    return found


def _has_fields(kind: type) -> bool:
    return bool(vars(kind).keys() & {"__attrs_attrs__", "__dataclass_fields__"})


def _names_set_by(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "STORE_ATTR")
    if {*_SETTERS, "__dict__"}.intersection(code.co_names):
        yield from (each for each in code.co_consts if isinstance(each, str) and each.isidentifier())


def _names_reached(kind: type, members: Iterable[str]) -> set[str]:
    """Some members, and every name in their code and in that of the methods and functions that it names."""
    reached = set(members)
    waiting = [version for name in reached for version in _versions(kind, name)]
    followed: set[FunctionType] = set()
    while waiting:
        member = waiting.pop()
        names = {name for code in code_in([member]) for name in code.co_names}
        waiting += [version for name in names - reached for version in _versions(kind, name)]
        functions = {plain_function(getattr(member, "__globals__", {}).get(name)) for name in names}
        waiting += (new := set(filter(None, functions - followed)))
        followed |= new
        reached |= names
    return reached


def _versions(kind: type, name: str) -> list[Any]:
    """Any class's version of a member can be reached, through `super()`."""
    return [getter(each, name) or vars(each)[name] for each in _own_classes(kind) if name in vars(each)]


def _own_classes(kind: type) -> list[type]:
    return [each for each in kind.__mro__ if each not in Game.__mro__]
