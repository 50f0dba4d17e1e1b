"""The order in which to draw moves: the author's, unless that is the order of a set.

A set of text is in another order on each run, and a picture should not be. So a set that `moves` returns is
sorted. Where the state or the game holds one, the rules are asked again with a copy in which it is sorted.
Any other set is out of sight here, and `check` reports the order that it gives.
"""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any, TypeGuard, TypeVar

from gamesolve.results.choices import MOST_LISTED_MOVES
from gamesolve.results.positions import labels_at, line_to, rules_of, stage_of
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

_MOST_INSPECTED = 2_000
_Item = TypeVar("_Item")


def moves_in_order(here: Solution) -> list[MoveValue]:
    if not (listed := here.moves):
        return []
    places = drawing_order(rules_of(here), line_to(here).position, stage_of(here).moves, labels_at(here))
    return [listed[place] for place in places]


def drawing_order(
    rules: Rulebook, at: Position, moves: Sequence[object], labels: Sequence[str], seat: int | None = None
) -> list[int]:
    """The places of a position's moves. Where all move at once, `seat` says that they are one seat's own."""
    game: Any = rules.game
    state, places = rules.own_copy(at.state), range(len(moves))
    sorted_sets = {id(each): _SortedSet(each) for each in _unsteady_sets((state, game))}
    # The rules cope with their own states, so if they raise, it is the copy that they cannot take.
    with suppress(Exception):
        if sorted_sets:
            game, state = deepcopy((game, state), sorted_sets)
        offered = game.moves(state) if rules.partizan is None else game.moves_for(state, at.seat)
        if not _is_unsteady_set(offered):
            if not sorted_sets:
                return list(places)
            own = (move if seat is None else move[seat] for move in islice(offered, MOST_LISTED_MOVES))
            ranks = {move: rank for rank, move in enumerate(dict.fromkeys(map(rules.held_move, own)))}
            return sorted(places, key=lambda place: ranks[moves[place]])
    return _in_natural_order(places, labels.__getitem__)


def _in_natural_order(items: Iterable[_Item], text: Callable[[_Item], str] = str) -> list[_Item]:
    """2 before 10."""
    from natsort import natsorted

    # Sorted as text first, since natural order ties 1 with 01.
    return natsorted(sorted(items, key=text), key=text)


def _hashes_steadily(value: object) -> bool:
    if isinstance(value, tuple | Set):
        return all(map(_hashes_steadily, value))
    return isinstance(value, int | float)


def _is_unsteady_set(value: object) -> TypeGuard[Set[object]]:
    return isinstance(value, set | frozenset) and not _hashes_steadily(value)


def _unsteady_sets(root: object) -> Iterator[Set[object]]:
    parts = [root]
    for part in parts:
        if _is_unsteady_set(part):
            yield part
        elif len(parts) < _MOST_INSPECTED and not isinstance(part, type | ModuleType | FunctionType):
            parts += gc.get_referents(part)[:_MOST_INSPECTED]


class _SortedSet(frozenset[object]):
    def __iter__(self) -> Iterator[object]:
        return iter(_in_natural_order(super().__iter__()))

    def copy(self) -> "_SortedSet":
        return self

    def __and__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__and__(other))

    def __or__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__or__(other))

    def __sub__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__sub__(other))

    def difference(self, *others: Iterable[object]) -> "_SortedSet":
        return _SortedSet(super().difference(*others))
