"""Which rules a game has overridden since one of its base classes.

Names are read from code objects, so a helper may be taken for part of the rules when it is not. That errs on
the safe side: the game is then solved without what its base class knew.
"""

import dis
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, Final, NamedTuple

from gamesolve.rules.protocol import Game
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import code_in, getter, plain_function

_CONSTRUCTORS: Final = ("__init__", "__post_init__", "__attrs_post_init__")
_BOOKKEEPING: Final = ("_abc_impl", "_is_protocol")
"""What `Protocol` adds to every subclass."""
_WAYS_TO_SET_BY_NAME: Final = frozenset({"setattr", "__setattr__", "__dict__"})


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
    return frozenset(overridden - harmless)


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


def _names_set(methods: Iterable[Any]) -> set[str]:
    """The attributes that some methods assign."""
    return {name for code in code_in(methods) for name in _names_set_by(code)}


def _written_methods(kind: type) -> list[Any]:
    """Without those of attrs or dataclasses, whose `__init__` sets inherited fields just as the base did."""
    has_fields = vars(kind).keys() & {"__attrs_attrs__", "__dataclass_fields__"}
    constructors = set(_CONSTRUCTORS) - ({"__init__"} if has_fields else set())
    return [each for name, each in vars(kind).items() if name in constructors or not name.startswith("__")]


def _names_set_by(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "STORE_ATTR")
    if _WAYS_TO_SET_BY_NAME.intersection(code.co_names):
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
