"""The line of best play from a position."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Final, NamedTuple

from attrs import evolve

from gamesolve.errors import LimitError
from gamesolve.results.choices import Choices
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE

LONGEST_LINE: Final = 100_000


class Stop(Enum):
    """Why a line goes no further."""

    END = auto()
    CHANCE = auto()
    SIMULTANEOUS = auto()
    REPEAT = auto()
    MIX = auto()
    """The mover is held to a mix, or must mix to keep something hidden."""
    UNKNOWN = auto()


class Ply(NamedTuple):
    mover: int
    label: str
    position: Position
    """Where the move leads."""


class BestLine(NamedTuple):
    plies: tuple[Ply, ...]
    stop: Stop


_STOPS: Final = {FINISHED_NODE: Stop.END, CHANCE_NODE: Stop.CHANCE, SIMULTANEOUS_NODE: Stop.SIMULTANEOUS}


def best_line(here: Choices, choices_at: Callable[[Table, Line], Choices]) -> BestLine:
    """Follow the strategies. A player who is indifferent takes the first of the moves that they mix."""
    if (here.evaluation.plies or 0) > LONGEST_LINE:
        raise _too_long()
    plies: list[Ply] = []
    met = {here.line.position}
    while len(plies) <= LONGEST_LINE:
        mover, is_tree = here.stage.mover, here.table.is_tree
        if mover in _STOPS:
            return BestLine(tuple(plies), _STOPS[mover])
        played = sorted(_played(here, mover))
        if not played:
            return BestLine(tuple(plies), Stop.UNKNOWN)
        if len(played) > 1 and (is_tree or here.stage.is_random):
            return BestLine(tuple(plies), Stop.MIX)
        move = here.stage.moves[played[0]]
        (label,) = here.labels_of([move])
        line = here.line_after(move, label)
        plies.append(Ply(mover, label, line.position))
        if line.position in met and not is_tree:
            return BestLine(tuple(plies), Stop.REPEAT)
        met.add(line.position)
        # Only a tree needs the history, which would cost time in the square of the length.
        here = choices_at(here.table, line if is_tree else evolve(line, labels=None, weight=1))
    raise _too_long()


def _played(here: Choices, mover: int) -> Iterator[int]:
    if here.table.is_tree or here.evaluation.value is not None or here.evaluation.winner is not None:
        yield from (place for place, chance in (here.mixes[mover] if here.mixes else {}).items() if chance)


def _too_long() -> LimitError:
    return LimitError(
        f"The line of best play is over {LONGEST_LINE:,} moves long, which is the limit. "
        "Start nearer the end, or choose a smaller game."
    )
