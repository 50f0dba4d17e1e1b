"""Loading one of OpenSpiel's games, unless no set of rules here could be the same game."""

import re
from importlib import import_module
from typing import Any

from gamesolve import InputError, UnsupportedError
from gamesolve.toolkit import did_you_mean

_NAME = re.compile(r"^\s*([^(),=\s]*)|=(\w+)\(")
"""The game, and those that it wraps, as in misere(game=nim())."""
_PLACE_IN_SOURCE = re.compile(r"^\S*/(\w+\.(?:cc|h)):\d+ ")


def load(name: str) -> Any:
    """A `pyspiel.Game`."""
    try:
        import pyspiel
    except ImportError as error:
        raise InputError(
            f'This game needs the "open-spiel" extra ({error}). In a copy of gamesolve, run: '
            'pip install ".[open-spiel]" (which installs gamesolve[open-spiel]).'
        ) from None
    for short_name in map("".join, _NAME.findall(name)):
        if short_name not in pyspiel.registered_names():
            # Those that are written in Python are registered by importing them, which is slow.
            import_module("open_spiel.python.games")
        if short_name not in (known := pyspiel.registered_names()):
            raise InputError(
                f"OpenSpiel has no game named {short_name!r}.{did_you_mean(short_name, known)} "
                "In Python, pyspiel.registered_names() lists them."
            )
    try:
        game = pyspiel.load_game(name.strip())
        reason = _refusal(game.get_type())
        if not reason:
            game.new_initial_state()
    except (RuntimeError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"OpenSpiel cannot load {name!r}: {_complaint(error)}.") from None
    if reason:
        raise UnsupportedError(f"OpenSpiel's {name} cannot be solved: {reason}.")
    return game


def _complaint(error: Exception) -> str:
    """What OpenSpiel says, on one line and without the path on the machine that built it."""
    text = _PLACE_IN_SOURCE.sub(r"a check in \1 failed: ", str(error).strip())
    return "; ".join(text.splitlines()).rstrip(".: ")


def hides_something(kind: Any) -> bool:
    """For a `pyspiel.GameType`."""
    return bool(kind.information == kind.Information.IMPERFECT_INFORMATION)


def _refusal(kind: Any) -> str | None:
    if kind.dynamics == kind.Dynamics.MEAN_FIELD:
        return "it is a mean field game, whose payoffs depend on a whole population"
    if kind.chance_mode == kind.ChanceMode.SAMPLED_STOCHASTIC:
        return "it has sampled chance, and does not list what can happen"
    if hides_something(kind) and not kind.provides_information_state_string:
        return "it has hidden information, but no information states to say what each player knows"
    if kind.short_name == "python_hangman":
        return "its information states show the player the hidden word"
    return None
