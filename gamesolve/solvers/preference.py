"""How a mover orders moves of equal value."""

from collections.abc import Sequence
from math import inf

from gamesolve.rules.numbers import Number
from gamesolve.solvers.settings import TieBreak

_TIE_BREAKS = {
    "uniform": "picks among their best moves at random",
    "first": "takes the first of their best moves",
    "last": "takes the last of their best moves",
}


def preference(value: Sequence[Number], mover: int, plies: int | None, endless: bool) -> tuple[int, float]:
    """A sort key: faster wins and slower losses first, and a tie before endless play."""
    best_rival = max((each for seat, each in enumerate(value) if seat != mover), default=0)
    length = inf if plies is None else plies
    if value[mover] > best_rival:
        return 0, length
    if value[mover] < best_rival:
        return 2, -length
    return 1, endless


def after_tie_break(best: list[int], tie_break: TieBreak) -> list[int]:
    """Those of an indifferent mover's best moves that are played, with equal chances."""
    return best if tie_break == "uniform" else best[:1] if tie_break == "first" else best[-1:]


def tie_break_note(tie_break: TieBreak) -> str:
    return (
        "A tie-break mattered: somewhere a player is indifferent between moves that pay the others "
        f"differently. Here such a player {_TIE_BREAKS[tie_break]}; see --tie-break."
    )
