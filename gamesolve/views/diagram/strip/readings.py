"""The ways to read a state as one whole number or as two."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple

from attrs import frozen

from gamesolve.results.positions import rules_of, shown, state_of, state_text
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import AnyState, named_parts

_MOST_PARTS, _LONGEST_WORD = 4, 8
_NUMBER = re.compile(r"(?<!\w)-?[0-9]+(?:[.,][0-9]+)*(?!\w)")
_WHOLE = re.compile(r"0|-?[1-9](?:[0-9]{0,99}|[0-9]{0,2}(?:,[0-9]{3}){1,30})")
_DECIMAL = re.compile(r"[$£€]?[0-9]+\.[0-9]+")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Spot(NamedTuple):
    """Where a state belongs."""

    place: tuple[int, ...]
    """Its number; or on a grid, its column and its row."""
    rest: str = ""
    """Whatever else the state holds, as text."""


class Axis(NamedTuple):
    name: str = ""
    label: Callable[[int], str] = str


@frozen
class Reading:
    spot: Callable[[AnyState], Spot | None]
    """None for a state that cannot be read in this way."""
    axes: tuple[Axis, ...] = (Axis(),)
    as_shown: bool = False
    """The number is the one that the game shows, whatever the state itself is."""
    partial: bool = False
    """The number is only one part of the state, and nothing says that it is the main one."""
    downwards: bool = False
    """A grid's first row is at the top."""


def readings_of(solution: Solution) -> Iterator[Reading]:
    """The readings that the first state allows, the best first. A later state may rule any of them out."""
    state = state_of(solution)
    parts = _parts(state)
    wholes = [place for place, part in enumerate(parts) if _is_whole(part)]
    if type(state) is date:
        yield _as_date(state.year)
    elif len(parts) == len(wholes) == 1:
        if _shown_spot(shown(solution)):
            yield Reading(lambda each: _shown_spot(state_text(solution, each)), as_shown=True)
        elif type(state) is int and _DECIMAL.fullmatch(shown(solution)):
            # The state counts some small unit, as pence do for a sum in pounds.
            axis = Axis(label=partial(state_text, solution))
            yield Reading(partial(_wholes_spot, count=1), (axis,), as_shown=True)
        yield Reading(lambda each: _wholes_spot(each, 1))
    elif wholes and len(parts) <= _MOST_PARTS:
        names = [name.strip("_").replace("_", " ") for name, _ in named_parts(state)]
        if len(parts) == len(wholes) == 2:
            axes = tuple(map(Axis, names or _names_of_pair(solution)))
            yield Reading(lambda each: _wholes_spot(each, 2), axes)
        yield Reading(lambda each: _partial_spot(each, len(parts), wholes[0], names), partial=True)


def _is_whole(part: object) -> bool:
    return isinstance(part, Integral) and not isinstance(part, bool)


def _parts(state: AnyState) -> tuple[Any, ...]:
    return state if isinstance(state, tuple) else tuple(part for _, part in named_parts(state)) or (state,)


def _wholes_spot(state: AnyState, count: int) -> Spot | None:
    parts = _parts(state)
    return Spot(tuple(map(int, parts))) if len(parts) == count and all(map(_is_whole, parts)) else None


def _shown_spot(text: str) -> Spot | None:
    """A line that holds one number, as "7 stones" does; or a bare number with more lines under it."""
    first, *others = text.strip().split("\n")
    numbers = [first.strip()] if others else _NUMBER.findall(first)
    if len(numbers) != 1 or not _WHOLE.fullmatch(numbers[0]):
        return None
    return Spot((int(numbers[0].replace(",", "")),), ", ".join(others))


def _partial_spot(state: AnyState, count: int, main: int, names: list[str]) -> Spot | None:
    parts = _parts(state)
    if len(parts) != count or not _is_whole(parts[main]):
        return None
    words = ["n" if place == main else str(part) for place, part in enumerate(parts)]
    if max(map(len, words)) > _LONGEST_WORD:
        return None
    named = [f"{name} {word}" for name, word in zip(names, words, strict=False)]
    return Spot((int(parts[main]),), ", ".join(named) or f"({', '.join(words)})")


def _names_of_pair(solution: Solution) -> list[str]:
    """A game that starts from its field `heaps` has a heap 1 and a heap 2."""
    start = rules_of(solution).start().state
    for name, value in solution.parameters.items():
        if type(value) is tuple and value == start and re.fullmatch("[a-z]+[^hsx]s", name):
            return [f"{name[:-1]} 1", f"{name[:-1]} 2"]
    return ["first number", "second number"]


def _as_date(first_year: int) -> Reading:
    def spot(state: AnyState) -> Spot | None:
        return Spot((state.day, 12 * state.year + state.month - 1)) if type(state) is date else None

    def month(number: int) -> str:
        year, place = divmod(number, 12)
        return _MONTHS[place] if year == first_year else f"{_MONTHS[place]} {year}"

    return Reading(spot, (Axis("day"), Axis("month", month)), downwards=True)
