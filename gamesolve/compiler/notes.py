"""What one run learnt about a game, kept so that the next need not learn it again.

Nothing here can make an answer wrong: a shape is guarded, and a found tier is checked on every move.
"""

import json
import linecache
from typing import Any, NamedTuple

from gamesolve.compiler.cache import cache_name, keep, read_kept
from gamesolve.rules.blame import brief
from gamesolve.rules.parameters import values_of
from gamesolve.rules.protocol import Position, plain_text
from gamesolve.rules.rulebook import Rulebook

_VERSION = 1


class Notes(NamedTuple):
    shape: Any
    """As JSON."""
    found_tier: list[list[int]] | None
    hashed_lines: list[int]
    seats_differ: bool
    states: int
    """How many positions were listed or searched, as far as is known."""


def notes_name(rules: Rulebook, root: Position) -> str:
    game = rules.game
    code = getattr(game.play, "__code__", None)
    source = linecache.getlines(code.co_filename) if code else None
    options = {name: brief(value, 2000) for name, value in values_of(game).items()}
    held = sorted((seat, fixed_policy.__name__) for seat, fixed_policy in rules.fixed_policies.items())
    return cache_name(
        _VERSION,
        type(game).__qualname__,
        source,
        options,
        plain_text(root.state),
        held,
        bool(rules.canonical),
    )


def read_notes(name: str) -> Notes | None:
    kept = read_kept(name)
    return None if kept is None else Notes(*json.loads(kept))


def write_notes(name: str, notes: Notes) -> None:
    if notes != read_notes(name):
        keep(name, json.dumps(notes).encode())
