"""Members that were meant to be part of the protocol, and that the engine would pass over in silence."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any

from gamesolve.errors import RulesError
from gamesolve.rules.blame import brief
from gamesolve.rules.checks.open_secrets import refuse_open_secrets
from gamesolve.rules.hooks import MEMBERS, hook
from gamesolve.rules.protocol import Game, named_parts
from gamesolve.rules.rolls import dice
from gamesolve.rules.signatures import signature_of
from gamesolve.rules.source import code_in, own_names_used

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
    "squares_to_click": "",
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
_MARKS_OF_FIELDS = {"__attrs_attrs__", "__dataclass_fields__", "__init__"}
_SHORT_WORD = 5
_IF_MEANT = "If that is what you mean, make the list outside `moves`."


def check_spelling(game: object, *, rules_only: bool = False) -> None:
    """A member is suspect only if the one it resembles is missing, and the game never uses it itself."""
    classes = [kind for kind in type(game).__mro__ if kind not in Game.__mro__]
    names = [name for owner in (*classes, game) for name in getattr(owner, "__dict__", ())]
    for name in dict.fromkeys(names):
        if name.startswith("_") or name in MEMBERS:
            continue
        if (meant := _meant(game, name, rules_only)) and name not in own_names_used(game, but_in=name):
            raise RulesError(
                f"{type(game).__name__} has `{name}`, which nothing uses. Did you mean `{meant}`?"
                f"{_what_outcome_returns(name, meant)} If it is a helper, call it `_{name}`."
            )
    _check_no_field_is_hidden(game, classes)
    refuse_open_secrets(game)
    if not hook(game, "turn") and (complaint := next(_signs_of_forgotten_turn(game), None)):
        raise RulesError(f"{type(game).__name__} {complaint}")


def _check_no_field_is_hidden(game: object, classes: list[type]) -> None:
    """A base class's `__init__` sets each field to its own default, whatever a plain subclass says."""
    for kind in takewhile(lambda each: not vars(each).keys() & _MARKS_OF_FIELDS, classes):
        for name, actual in named_parts(game):
            meant = vars(kind).get(name, actual)
            if not hasattr(meant, "__get__") and meant is not actual and meant != actual:
                raise RulesError(
                    f"{kind.__name__} sets `{name}`, but that is a field of its base class, and so is still "
                    f"{brief(actual)}. Decorate {kind.__name__} as that class is, with attrs.frozen or "
                    f"dataclass, and write `{name}: {type(meant).__name__} = {brief(meant)}`."
                )


def _signs_of_forgotten_turn(game: object) -> Iterator[str]:
    if hook(game, "probability") and "probability" not in own_names_used(game, but_in="probability"):
        yield (
            "has `probability` but no `turn`, so the players would choose every move. "
            "For chance to move, add a `turn` that returns CHANCE. Otherwise remove `probability`."
        )
    moves = hook(game, "moves")
    named = {name for code in code_in([moves]) for name in code.co_names}
    # A state's field may be called `dice` too.
    if "dice" in named and getattr(moves, "__globals__", {}).get("dice") is dice:
        yield (
            "offers `dice` but has no `turn`, so the players would choose what they roll. For chance to "
            f"move, add a `turn` that returns CHANCE. {_IF_MEANT}"
        )
    if "JointMoves" in named:
        yield (
            "offers `JointMoves` but has no `turn`, so one player would choose for all. For them to move "
            f"at once, add a `turn` that returns SIMULTANEOUS. {_IF_MEANT}"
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


def _is_lacking(game: object, method: Any, name: str) -> bool:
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
        return bool(signature_of(member).parameters) or not hasattr(Game, method)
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
