"""Members that were meant to be part of the protocol, and that the engine would pass over in silence."""

import inspect
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from gamesolve.errors import GameSolveWarning, RulesError
from gamesolve.rules.checks.open_secrets import warn_of_open_secrets
from gamesolve.rules.protocol import Game
from gamesolve.rules.rulebook import hook
from gamesolve.rules.source import nested_code

# The methods that change the answer, each with what other frameworks and textbooks call it.
_RULES = {
    "outcome": "isterminal terminal terminaltest isover gameover isgameover isfinished finished isdone "
    "isend isended winner whowon payoff payoffs utility returns result",
    "turn": "tomove currentplayer player playertomove whoseturn mover nextplayer activeplayer",
    "probability": "prob probs probabilities chance chanceoutcomes",
    "reward": "",
}
_EXTRAS = {
    "canonical": "canonicalize canonicalise canonicalform canon",
    "tier": "",
    "label": "",
    "show": "",
    "describe": "",
    "seat_name": "",
    "read_move": "",
    "explain": "",
    "details": "",
    "policies": "",
    "shortcuts": "",
    "size_at_least": "",
    "moves_at_least": "",
}
_SETTINGS = {
    "players": (2, "player numplayers nplayers numberofplayers playercount"),
    "discount": (1, "discountfactor"),
}
_OTHER_MEMBERS = ("start", "moves", "play", "compiled", "notes", "parts", "plots")
_SHORT_WORD = 5


def check_spelling(game: object, *, rules_only: bool = False) -> None:
    """A member is suspect only if the one it resembles is missing, and the game never uses it itself."""
    classes = [kind for kind in type(game).__mro__ if kind not in Game.__mro__]
    names = [name for owner in (*classes, game) for name in getattr(owner, "__dict__", ())]
    for name in dict.fromkeys(names):
        if name.startswith("_") or name in (*_RULES, *_EXTRAS, *_SETTINGS, *_OTHER_MEMBERS):
            continue
        if (meant := _meant(game, name, rules_only)) and name not in _names_used(classes, but_in=name):
            raise RulesError(
                f"{type(game).__name__} has `{name}`, which nothing uses. Did you mean `{meant}`?"
                f"{_what_outcome_returns(name, meant)} If it is a helper, call it `_{name}`."
            )
    warn_of_open_secrets(game)
    if not hook(game, "turn"):
        for complaint in _signs_of_forgotten_turn(game, classes):
            warnings.warn(f"{type(game).__name__} {complaint}", GameSolveWarning, stacklevel=2)


def _signs_of_forgotten_turn(game: object, classes: list[type]) -> Iterator[str]:
    if hook(game, "probability") and "probability" not in _names_used(classes, but_in="probability"):
        yield (
            "has `probability` but no `turn`, so the players choose every move. "
            "For chance to move, add a `turn` that returns CHANCE."
        )
    if any("JointMoves" in code.co_names for code in _code_in([hook(game, "moves")])):
        yield (
            "offers `JointMoves` but has no `turn`, so one player chooses for all. "
            "For them to move at once, add a `turn` that returns SIMULTANEOUS."
        )


def _meant(game: object, name: str, rules_only: bool) -> str | None:
    for member in _resembled(name):
        if member in _SETTINGS:
            default, value = _SETTINGS[member][0], _member(game, name)
            is_unset = getattr(game, member, default) == default
            if is_unset and hasattr(value, "as_integer_ratio") and value not in (0, default):
                return member
        elif rules_only and member not in _RULES:
            continue
        elif _is_lacking(game, member, name) and _takes_arguments(_member(game, name), member):
            return member
    return None


@lru_cache(maxsize=1024)
def _resembled(name: str) -> tuple[str, ...]:
    word = _plain(name)
    members = _RULES | _EXTRAS | {setting: aliases for setting, (_, aliases) in _SETTINGS.items()}
    return tuple(
        member
        for member, aliases in members.items()
        if word in aliases.split() or _is_slip(word, member.replace("_", ""))
    )


def _plain(name: str) -> str:
    return name.lower().removeprefix("get").replace("_", "")


def _is_lacking(game: object, method: str, name: str) -> bool:
    """Whether the game has no such method, or only the inherited one that a slip failed to override."""
    if not hook(game, method):
        return True
    nearest = next(filter(None, (vars(kind).keys() & {name, method} for kind in type(game).__mro__)), None)
    return nearest == {name} and _is_slip(_plain(name), _plain(method))


def _member(game: object, name: str) -> Any:
    try:
        return getattr(game, name)
    except Exception:
        return None


def _takes_arguments(member: Any, method: str) -> bool:
    """Whether a member could stand in for a method: one of a state takes at least the state."""
    try:
        return bool(inspect.signature(member).parameters) or not hasattr(Game, method)
    except (TypeError, ValueError):
        return False


def _is_slip(word: str, right: str) -> bool:
    """A plural, two letters swapped, or in a long word one letter wrong. Short words have real neighbours."""
    if word in (right, right + "s"):
        return True
    if abs(len(word) - len(right)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(word, right, strict=False)) if a != b), len(right) - 1)
    rest, wanted = word[same:], right[same:]
    if rest[1::-1] + rest[2:] == wanted:
        return True
    return len(right) >= _SHORT_WORD and (rest[1:] in (wanted, wanted[1:]) or rest == wanted[1:])


def _what_outcome_returns(name: str, meant: str) -> str:
    if meant != "outcome" or name.lower().startswith("out"):
        return ""
    return " It returns None while play goes on, then LAST_MOVER_WINS, LAST_MOVER_LOSES, TIE or the payoffs."


def _names_used(classes: list[type], but_in: str) -> set[str]:
    """The attributes that the game's methods mention, and the other code in its modules but other games."""
    members = [member for kind in classes for name, member in vars(kind).items() if name != but_in]
    for module in {kind.__module__ for kind in classes}:
        for member in getattr(sys.modules.get(module), "__dict__", {}).values():
            if not callable(member) or getattr(member, "__module__", None) != module:
                continue
            if not isinstance(member, type):
                members.append(member)
            elif not hasattr(member, "moves"):
                members.extend(vars(member).values())
    return {name for code in _code_in(members) if not _is_generated(code) for name in code.co_names}


def _is_generated(code: CodeType) -> bool:
    """Whether attrs or dataclasses wrote it. Such code mentions every field."""
    return code.co_filename.startswith("<") and code.co_name.startswith("__")


def _code_in(members: Iterable[Any]) -> Iterator[CodeType]:
    for member in members:
        if isinstance(member, CodeType):
            yield from nested_code(member)
        elif callable(member) or hasattr(type(member), "__get__"):
            wrapped = (getattr(member, name, None) for name in ("__code__", "__wrapped__", "fget", "func"))
            yield from _code_in(each for each in wrapped if _is_code(each) and each is not member)


def _is_code(value: object) -> bool:
    return isinstance(value, CodeType) or isinstance(getattr(value, "__code__", None), CodeType)
