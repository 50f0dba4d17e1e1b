"""A game's fields, as parameters that can be given in text."""

import dataclasses
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from enum import Enum
from fractions import Fraction
from functools import partial
from types import NoneType, UnionType
from typing import Any, Final, ForwardRef, Literal, Union, get_args, get_origin

import attrs

from gamesolve.errors import GameSolveError, InputError, RulesError, did_you_mean
from gamesolve.rules.blame import plugin_exception
from gamesolve.rules.number_lists import without_thousands
from gamesolve.rules.numbers import parse_integer, parse_number
from gamesolve.rules.signatures import signature_of

Factory = Callable[..., Any]
"""A game's class, or a function that returns a game."""

REQUIRED: Final = inspect.Parameter.empty

TRUTH: Final = {
    **dict.fromkeys(("true", "yes", "on", "t", "y", "1"), True),
    **dict.fromkeys(("false", "no", "off", "f", "n", "0"), False),
}
"""The words for on and off, in lower case."""

_CONTAINERS = {
    tuple: tuple,
    list: list,
    set: set,
    frozenset: frozenset,
    Sequence: tuple,
    AbstractSet: frozenset,
}


@attrs.frozen
class Parameter:
    """One argument of a game's constructor."""

    name: str
    kind: Any
    default: Any
    help: str = ""
    parser: Callable[[str], Any] | None = None

    @property
    def flag(self) -> str:
        """The option that sets it on the command line."""
        return "--" + self.name.strip("_").replace("_", "-")

    def parse(self, text: str) -> Any:
        """The value that some text stands for."""
        if self.kind is Any and self.default is None and not self.parser and text.strip().lower() == "none":
            return None
        try:
            return self.parser(text) if self.parser else _parse(text, self.kind)
        except (ValueError, TypeError, ArithmeticError, LookupError) as error:
            raise InputError(f"Bad value for {self.flag}: {error}") from error


def parameters_of(factory: Factory) -> dict[str, Parameter]:
    """The parameters of a class or function. Arguments that `functools.partial` has fixed are left out."""
    fixed: Mapping[str, Any] = {}
    if isinstance(factory, partial):
        fixed = signature_of(factory.func).bind_partial(*factory.args, **factory.keywords).arguments
        factory = factory.func
    fields = _fields(factory)
    found = {}
    for name, argument in signature_of(factory).parameters.items():
        if name in fixed or argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            continue
        field = fields.get(name)
        metadata = field.metadata if field else {}
        kind = _resolve(argument.annotation, factory)
        parser = metadata.get("parse")
        converter = getattr(field, "converter", None)
        if converter is bool:
            kind = bool
        elif not parser and converter and _takes_text(kind):
            parser = str
        if kind is REQUIRED or kind is Any:
            kind = _kind_of(argument.default)
        found[name] = Parameter(name, kind, argument.default, metadata.get("help", ""), parser)
    return found


def find_parameter(parameters: Mapping[str, Parameter], name: str) -> Parameter:
    """A parameter by its name, with dashes or underscores."""
    key = name.strip().lstrip("-").replace("-", "_")
    if key not in parameters:
        known = f"Its fields are {', '.join(parameters)}." if parameters else "It has no fields."
        raise InputError(f"The game has no field {name!r}.{did_you_mean(key, parameters)} {known}")
    return parameters[key]


def values_of(game: object) -> dict[str, Any]:
    """The values that a game was made with, by parameter."""
    if fields := _fields(type(game)):
        return {name: getattr(game, field.name) for name, field in fields.items() if field.init}
    try:
        names = signature_of(type(game)).parameters
    except ValueError:
        return {}
    return {name: getattr(game, name) for name in names if hasattr(game, name)}


def values_to_remake(game: object) -> dict[str, Any]:
    """As `values_of`, but an error unless the game has kept them all."""
    values = values_of(game)
    if lost := [name for name in parameters_of(type(game)) if name not in values]:
        raise InputError(
            f"{type(game).__name__} does not keep its {lost[0]} under that name, so it cannot be made again. "
            "Give the class, and the values that stay the same as keywords."
        )
    return values


def upgraded(factory: Factory, saved: Mapping[str, Any]) -> dict[str, Any]:
    """Saved values as they are written today. A field whose text has changed its meaning has an `upgrade`."""
    upgrades = {name: field.metadata.get("upgrade") for name, field in _fields(factory).items()}
    return {
        name: upgrade(value) if (upgrade := upgrades.get(name)) else value for name, value in saved.items()
    }


def build(factory: Factory, values: Mapping[str, Any]) -> Any:
    """Make a game. What its constructor refuses is bad input; anything else that it raises is a fault."""
    if inspect.isabstract(factory):
        missing = " or ".join(sorted(getattr(factory, "__abstractmethods__", ())))
        raise RulesError(
            f"{factory.__name__} has no method {missing}. "
            "A game needs start(), moves(state) and play(state, move)."
        )
    for parameter in parameters_of(factory).values():
        if parameter.default is REQUIRED and parameter.name not in values:
            raise InputError(f"This game needs {parameter.flag}.")
    try:
        return factory(**values)
    except GameSolveError:
        raise
    except ValueError as error:
        raise InputError(str(error.args[0]) if error.args else plugin_exception(error)) from error
    except Exception as error:
        raise RulesError(f"The game could not be made: {plugin_exception(error)}.") from error


def _fields(factory: object) -> dict[str, Any]:
    if isinstance(factory, type) and attrs.has(factory):
        return {field.alias: field for field in attrs.fields(factory)}
    if dataclasses.is_dataclass(factory):
        return {field.name: field for field in dataclasses.fields(factory)}
    return {}


def _resolve(annotation: object, factory: Factory) -> Any:
    """Evaluate one postponed annotation, so that a name that is missing spoils no other."""
    if isinstance(annotation, ForwardRef):
        return REQUIRED
    if not isinstance(annotation, str):
        return annotation
    owners = getattr(factory, "__mro__", [factory])
    for owner in owners:
        try:
            return eval(annotation, dict(vars(sys.modules[owner.__module__])))
        except Exception:
            continue
    return REQUIRED


def _takes_text(kind: object) -> bool:
    """Whether a converter with this annotation reads text itself."""
    return kind in (REQUIRED, Any, object, str) or (
        get_origin(kind) in (Union, UnionType) and str in get_args(kind)
    )


def _kind_of(default: Any) -> Any:
    if default is None or default is REQUIRED or default is attrs.NOTHING:
        return Any
    if type(default) in _CONTAINERS and default:
        member = _kind_of(next(iter(default)))
        return tuple[member, ...] if type(default) is tuple else type(default)[member]  # type: ignore[valid-type]
    return type(default)


def _parse(text: str, kind: Any) -> Any:
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return _parse_union(text, arguments)
    if origin is Literal:
        return _choose(text, {str(choice): choice for choice in arguments})
    if origin in _CONTAINERS:
        return _CONTAINERS[origin](
            _parse_members(text, arguments if origin is tuple else (*arguments[:1], ...))
        )
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _choose(text, {str(each.value): each for each in kind} | {each.name: each for each in kind})
    if kind is bool:
        return _truth(text)
    if kind is int:
        return parse_integer(text)
    if kind in (float, Fraction):
        return kind(parse_number(text))
    return kind(text) if isinstance(kind, type) and kind not in (Any, object) else _guess(text)


def _parse_union(text: str, kinds: tuple[Any, ...]) -> Any:
    none_is_a_choice = any("none" in get_args(kind) for kind in kinds if get_origin(kind) is Literal)
    if NoneType in kinds and text.strip().lower() == "none" and not none_is_a_choice:
        return None
    # The most exact reading comes first, and plain text last.
    *others, last = sorted(
        (kind for kind in kinds if kind is not NoneType), key=lambda k: (k is str, k is float)
    )
    for kind in others:
        try:
            return _parse(text, kind)
        except ValueError:
            continue
    return _parse(text, last)


def _parse_members(text: str, kinds: tuple[Any, ...]) -> list[Any]:
    member = kinds[0] if kinds and kinds[0] is not ... else Any
    nested = (get_origin(member) or member) in _CONTAINERS
    body = text.strip()
    if body[:1] + body[-1:] in ("()", "[]", "{}") and not nested:
        body = body[1:-1]
    if member in (int, float, Fraction):
        body = without_thousands(body)
    separator = ";" if nested else "," if "," in body or member is str else None
    pieces = [piece.strip() for piece in body.removesuffix(",").split(separator)] if body else []
    if not kinds or kinds[-1] is ...:
        return [_parse(piece, member) for piece in pieces]
    if len(pieces) != len(kinds):
        raise InputError(f"{text!r} should be {len(kinds)} values with commas between them.")
    return [_parse(piece, kind) for piece, kind in zip(pieces, kinds, strict=True)]


def _choose(text: str, choices: Mapping[str, Any]) -> Any:
    for name, choice in choices.items():
        if text == name or (text not in choices and text.strip().lower() == name.lower()):
            return choice
    raise InputError(f"{text!r} is not one of {', '.join(choices)}.{did_you_mean(text, choices)}")


def _truth(text: str) -> bool:
    if (word := text.strip().lower()) not in TRUTH:
        raise InputError(
            f"{text!r} is not one of true, yes, on, 1, false, no, off, 0.{did_you_mean(text, TRUTH)}"
        )
    return TRUTH[word]


def _guess(text: str) -> Any:
    """For a field of no known type. Left as text, "false" would count as true."""
    if text.strip().lower() in ("true", "false"):
        return _truth(text)
    try:
        number = parse_number(text)
    except InputError:
        return text
    return number.numerator if number.denominator == 1 else number
