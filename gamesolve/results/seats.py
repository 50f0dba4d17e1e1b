"""The names of seats, and the seat that a name means."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from gamesolve.errors import InputError, did_you_mean
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import listed
from gamesolve.rules.rulebook import Rulebook

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

Value = TypeVar("Value")


def name_of_seat(game: object, players: int, seat: int) -> str:
    """The game's own name for a seat, else one such as "the first player". People count from 1."""
    if named := hook(game, "seat_name"):
        return str(named(seat))
    if players == 1:
        return "the player"
    return f"the {_ORDINALS[seat]} player" if players <= len(_ORDINALS) else f"player {seat + 1}"


def by_seat_number(rules: Rulebook, given: Mapping[Any, Value]) -> dict[int, Value]:
    """The same mapping, with each seat's name replaced by its number."""
    numbered: dict[int, Value] = {}
    for key, value in given.items():
        seat = _seat_named(rules, key) if isinstance(key, str) else key
        if seat in numbered:
            raise InputError(f"--fix names seat {seat} twice.")
        numbered[seat] = value
    return numbered


def _seat_named(rules: Rulebook, text: str) -> int:
    if text.strip().isdecimal():
        return int(text)
    seats, wanted = range(rules.players), _loose(text)
    with blaming(rules.start().state):
        names = [name_of_seat(rules.game, rules.players, seat) for seat in seats]
    # A name in full comes before part of one, and the game's own names before those that any seat has.
    for spellings in (
        [[name] for name in names],
        [[re.sub(r"(?i)\s+player$", "", name), *re.split(r"[()]", name)] for name in names],
        [[f"player {seat + 1}", f"P{seat + 1}", *_by_order(seat)] for seat in seats],
    ):
        found = [seat for seat in seats if wanted and wanted in map(_loose, spellings[seat])]
        if len(found) > 1:
            raise InputError(f"{text!r} names seats {' and '.join(map(str, found))}. Give the number.")
        if found:
            return found[0]
    known = listed([f"{seat} ({name})" for seat, name in enumerate(names)])
    raise InputError(f"There is no seat named {text!r}.{did_you_mean(text, names)} The seats are {known}.")


def _by_order(seat: int) -> list[str]:
    return [_ORDINALS[seat], f"{_ORDINALS[seat]} player"] if seat < len(_ORDINALS) else []


def _loose(name: str) -> str:
    return "".join(re.sub(r"[-_]", " ", name.casefold()).strip().removeprefix("the ").split())
