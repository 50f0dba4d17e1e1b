"""From the arguments of a public function to its game: a name, a class or a table, and keywords."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import cache, partial, wraps
from io import IOBase
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

from attrs import fields_dict

from gamesolve.errors import InputError, did_you_mean
from gamesolve.files.discovery import find_game, read_fields
from gamesolve.opened_files import watching
from gamesolve.results.solution import Solution
from gamesolve.rules.mutable.seam import freezing_if_need_be
from gamesolve.rules.parameters import Factory, build, parameters_of
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.signatures import signature_of
from gamesolve.solvers.protocol import Settings

FileName: TypeAlias = str | os.PathLike[str]
GivenGame: TypeAlias = AnyGame | Factory | FileName | Iterable[Iterable[object]]
"""A game, its class, its name as on the command line, or a table of payoffs."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_KEYWORDS_OF_SOLVE = {*fields_dict(Settings), "after", "fix", "save", "replace"}


def takes_a_game(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Find the game, and refuse a keyword that is both the function's own and one of the game's fields."""

    @wraps(function)
    def with_game_found(game: GivenGame, *arguments: Any, **keywords: Any) -> _Result:
        keywords = {name: repeatable(value) for name, value in keywords.items()}
        writes = keywords.get("save", keywords.get("output")) is not None or function.__name__.startswith(
            "write_"
        )
        with watching() if writes else nullcontext():
            factory = factory_of(game)
            for name in parameters_of(factory) if factory else ():
                if name in keywords and name in _keywords(function):
                    raise InputError(
                        f"{name} is both an option and a field of this game. Make the game first, as in "
                        f"load_game(GAME, {name}=...), which is what --set does on the command line."
                    )
            return cast(Callable[..., _Result], freezing_if_need_be(function))(
                factory or game, *arguments, **keywords
            )

    return cast(Callable[_Arguments, _Result], with_game_found)


def repeatable(argument: _Result) -> _Result | tuple[object, ...]:
    """An iterator would serve only the first point of a sweep, and not work that has to begin again."""
    return (
        tuple(argument) if isinstance(argument, Iterator) and not isinstance(argument, IOBase) else argument
    )


def factory_of(given: Any) -> Factory | None:
    """What makes the game; None if it is made already."""
    if isinstance(given, str | os.PathLike):
        return find_game(os.fspath(given))
    if (isinstance(given, list | tuple) or hasattr(given, "__array__")) and not hasattr(given, "moves"):
        from gamesolve.files.payoffs.matrices import MatrixGame

        return partial(MatrixGame, given)
    is_factory = isinstance(given, type | partial) or (callable(given) and not hasattr(given, "moves"))
    return given if is_factory else None


def made_game(given: Any, fields: Mapping[str, object], function: Callable[..., object]) -> Any:
    """The game, or the solution, that `function` was called with."""
    if factory := factory_of(given):
        return build(factory, field_values(factory, fields, function))
    if fields and (isinstance(given, Solution) or hasattr(given, "moves")):
        name, is_solved = next(iter(fields)), isinstance(given, Solution)
        _refuse_unknown(type(given.rules if is_solved else given), fields, function)
        raise InputError(
            f"The game is {'solved' if is_solved else 'made'} already, so its {name} cannot be set. "
            "Give its name or its class."
        )
    return given


def field_values(
    factory: Factory,
    fields: Mapping[str, object],
    function: Callable[..., object],
    varied: Iterable[str] = (),
) -> dict[str, object]:
    """The fields among a call's keywords, read."""
    _refuse_unknown(factory, fields, function)
    values = read_fields(factory, fields)
    for name in varied:
        if name.lstrip("-").replace("-", "_") in values:
            raise InputError(f"{name} is given twice: as a keyword, and in `vary`. Keep one.")
    return values


def _refuse_unknown(factory: Factory, fields: Mapping[str, object], function: Callable[..., object]) -> None:
    known = parameters_of(factory)
    for name in fields:
        if name.replace("-", "_") not in known:
            has = f"Its fields are {', '.join(known)}." if known else "It has no fields."
            hint = did_you_mean(name, [*known, *_keywords(function)])
            raise InputError(f"{name!r} is neither an option here nor a field of the game.{hint} {has}")


def take_fields(settings: dict[str, Any]) -> dict[str, Any]:
    """Remove, and return, the keywords that `solve` does not have itself."""
    return {name: settings.pop(name) for name in list(settings) if name not in _KEYWORDS_OF_SOLVE}


@cache
def _keywords(function: Callable[..., object]) -> set[str]:
    """A public function's own keywords. One that has `settings` takes those of `solve` too."""
    own = set(signature_of(function).parameters)
    return own - {"game", "fields", "settings"} | (_KEYWORDS_OF_SOLVE if "settings" in own else set())
