"""Signs that a game's author meant to hide something from the players, and has not."""

import inspect
import re

from gamesolve.errors import RulesError
from gamesolve.rules.hooks import hook
from gamesolve.rules.signatures import signature_of

_SURE = re.compile(
    r"(get|player|private|make)?(info(rmation)?(set|state)s?|observ(e|es|ed|er|ation|ations|able)|obs"
    r"|obeserve|obsreve|obverse|oberve|obseve|observ|obsrve|obserev|infostr(ing)?)"
    r"(state|key|id|str|string|tensor|of|for)*"
)
_LIKELY = re.compile(
    r"(get|player|private|seat)?(view|views|see|sees|seen|visible|info|information|knows|known|knowledge"
    r"|percepts?|perspective)(state|of|for|to|by|from)*"
)
_SEATS = ("seat", "player", "agent", "who", "viewer", "observer", "player_id", "p")


def refuse_open_secrets(game: object) -> None:
    """Refuse a method that other frameworks would ask for a player's view, in a game with no `observe`."""
    if hook(game, "observe"):
        return
    for name in dict.fromkeys(name for kind in type(game).__mro__ for name in vars(kind)):
        word = name.lower().replace("_", "")
        if (
            name.startswith("_")
            or name == "observe"
            or not (_SURE.fullmatch(word) or _LIKELY.fullmatch(word))
        ):
            continue
        arguments = _arguments(game, name)
        if arguments and (_SURE.fullmatch(word) or set(arguments[1:]) & set(_SEATS)):
            raise RulesError(
                f"{type(game).__name__} has `{name}` but no `observe`, so all would see the whole state. "
                "To hide something, write `observe(state, seat)`, which returns what that seat can see. "
                f"If nothing is hidden, call the method `_{name}`."
            )


def _arguments(game: object, name: str) -> list[str]:
    if not inspect.isroutine(inspect.getattr_static(game, name, None)):
        return []
    try:
        return list(signature_of(getattr(game, name)).parameters)
    except (TypeError, ValueError):
        return []
