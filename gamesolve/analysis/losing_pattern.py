"""Where the mover loses, in a game whose states are whole numbers."""

from typing import Final, NamedTuple

from gamesolve.results.listing import Listing
from gamesolve.results.verdict import Result

_SPARSEST: Final = 10
_LEAST_ROUNDS: Final = 3
_LONGEST_PERIOD: Final = 2000


class Period(NamedTuple):
    """Every state from `first` to `last` is listed, and is lost just if the one `length` away is."""

    length: int
    first: int
    last: int


class LosingPattern(NamedTuple):
    losing: list[int]
    period: Period | None
    """Seen, never proved: the rules are a black box, and may do anything at a number that was not met."""


def losing_pattern(listing: Listing) -> LosingPattern | None:
    """None unless the states are whole numbers, and two players stand alike at them."""
    graph = listing.solved.graph
    if not graph.merged or graph.players != 2:
        return None
    lost: dict[int, bool] = {}
    for node in listing.nodes():
        if type(state := graph.states[node]) is not int:
            return None
        if abs(state) > _SPARSEST * len(graph) and str(state) not in listing.shown(node).replace(",", ""):
            return None  # the number is only a code, such as a bitboard
        lost[state] = listing.result(node) is Result.LOSS
    losing = sorted(state for state, is_lost in lost.items() if is_lost)
    return LosingPattern(losing, _period(lost)) if losing else None


def _period(lost: dict[int, bool]) -> Period | None:
    """The shortest that goes through the middle, and covers three rounds and three quarters of the states."""
    low, high = min(lost), max(lost)
    if high - low > 2 * len(lost):
        return None
    marks = bytes(lost.get(state, 2) for state in range(low, high + 1))
    quarter = len(marks) // 4
    core = marks[quarter : len(marks) - quarter]
    for length in range(1, min(len(core) // 2, _LONGEST_PERIOD) + 1) if set(core) == {0, 1} else ():
        if not core.startswith(memoryview(core)[length:]):
            continue
        first, stop = quarter, len(marks) - quarter
        while first and marks[first - 1] == marks[first - 1 + length]:
            first -= 1
        while stop < len(marks) and marks[stop] == marks[stop - length]:
            stop += 1
        if stop - first >= max(_LEAST_ROUNDS * length, 3 * quarter):
            return Period(length, low + first, low + stop - 1)
    return None
