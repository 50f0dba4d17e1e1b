"""The line of best play from a position."""

from enum import Enum, auto
from itertools import islice
from typing import Final, NamedTuple

from gamesolve.errors import LimitError
from gamesolve.results.choices import Choices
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


def best_line(here: Choices) -> BestLine:
    """Follow the strategies. A player who is indifferent takes the first of the moves that they mix."""
    if (here.evaluation.plies or 0) > LONGEST_LINE:
        raise _too_long()
    plies: list[Ply] = []
    met = {here.identity(here.line): 0}
    for _ in range(LONGEST_LINE + 1):
        mover = here.stage.mover
        if mover in _STOPS:
            return BestLine(tuple(plies), _STOPS[mover])
        mix = here.mixes[mover] if _is_settled(here) and here.mixes else {}
        played = sorted(place for place, chance in mix.items() if chance)
        if not played:
            return BestLine(tuple(plies), Stop.UNKNOWN)
        # In a tree, a mix may be what keeps something hidden.
        if len(played) > 1 and (here.stage.is_random or here.tree_node):
            return BestLine(tuple(plies), Stop.MIX)
        move = here.stage.moves[played[0]]
        (label,) = here.labels_of([move])
        line = here.line_after(move, label)
        plies.append(Ply(mover, label, line.position))
        here = here.onward(line)
        if (first := met.setdefault(here.identity(line), len(plies))) < len(plies):
            if not _has_another_way(here):
                return BestLine(tuple(plies), Stop.REPEAT)
            del plies[first:]
            met = dict(islice(met.items(), first + 1))
    raise _too_long()


def _is_settled(here: Choices) -> bool:
    """Whether the mixes are known to be best play. A search may have stopped short."""
    known = here.evaluation
    is_proved = known.value is not None or known.winner is not None
    return is_proved or here.table.is_tree or here.table.problem.settings.winner_only


def _has_another_way(here: Choices) -> bool:
    """At a position that has come round again: whether the loop was a detour, to be cut out of the line.

    A search for the winner alone learns of a cycle only when its moves close one. From then on it goes by
    lengths, so where play is sure to end, it now names moves that get there.
    """
    is_sure_to_end = here.evaluation.winner is not None or here.evaluation.certain
    return is_sure_to_end and here.table.problem.settings.winner_only


def _too_long() -> LimitError:
    return LimitError(
        f"The line of best play is over {LONGEST_LINE:,} moves long, which is the limit. "
        "Start nearer the end, or choose a smaller game."
    )
