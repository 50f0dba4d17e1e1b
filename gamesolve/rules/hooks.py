"""Finding a game's optional methods."""

from collections.abc import Callable
from typing import Any

from gamesolve.rules.protocol import Game


def hook(game: object, name: str) -> Callable[..., Any] | None:
    """An optional method, if the game has its own. A field that happens to share the name is not one."""
    method = getattr(game, name, None)
    inherited = getattr(method, "__func__", None) is getattr(Game, name, hook)
    return method if callable(method) and not inherited else None
