"""Every member of a game that the engine looks for, and the one way to find those that are optional."""

from collections.abc import Callable
from typing import Any, Final, Literal, TypeAlias, get_args

from gamesolve.rules.inheritance import Members, changed_rules
from gamesolve.rules.protocol import Game

Rule: TypeAlias = Literal[
    "start",
    "moves",
    "moves_for",
    "play",
    "outcome",
    "turn",
    "probability",
    "reward",
    "observe",
    "discount",
    "key",
]
"""What the game is, with the `SETTINGS`."""

Claim: TypeAlias = Literal[
    "canonical",
    "negative",
    "parts",
    "shortcuts",
    "size_at_least",
    "moves_at_least",
    "explain",
    "details",
    "notes",
    "plots",
]
"""What an author knows about one set of rules. It need not hold for a subclass that changes them."""

Aid: TypeAlias = Literal[
    "show",
    "label",
    "describe",
    "seat_name",
    "read_move",
    "squares_to_click",
    "policies",
    "tier",
    "_opening_notes",
]
"""What can make no answer wrong. A `tier` is held to its promise on every move."""

SETTINGS: Final = ("players", "misere")
CLAIMS: Final[tuple[Claim, ...]] = get_args(Claim)

_RULES: Final = frozenset((*get_args(Rule), *SETTINGS))
MEMBERS: Final = frozenset((*_RULES, *CLAIMS, *get_args(Aid), "compiled"))


def hook(game: object, name: Rule | Claim | Aid) -> Callable[..., Any] | None:
    """An optional method, if the game has its own. A field that happens to share the name is not one."""
    method = _method(game, name)
    return None if method and name in CLAIMS and changed_since(game, name) else method


def changed_since(game: object, member: str) -> frozenset[str]:
    """The rules, and their helpers, that have been overridden since the class that wrote a member."""
    # Merging symmetric states leaves the game as it is, but not its size.
    rules = _RULES | {"canonical"} if member == "size_at_least" else _RULES
    return changed_rules(game, member, Members(rules, MEMBERS - rules))


def claims_left_behind(game: object) -> list[Claim]:
    """Those that the game would inherit, had it not changed the rules."""
    return [name for name in CLAIMS if _method(game, name) and not hook(game, name)]


def _method(game: object, name: str) -> Callable[..., Any] | None:
    method = getattr(game, name, None)
    is_default = getattr(method, "__func__", None) is getattr(Game, name, hook)
    return method if callable(method) and not is_default else None
