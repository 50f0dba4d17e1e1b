"""The order in which to draw moves: the author's, unless that is the order of a set.

A set of text is in another order on each run, and a picture should not be. So a set that `moves` returns is
sorted. Where the state or the game holds one, the rules are asked again with a copy in which it is sorted.
Any other set is out of sight here, and `check` reports the order that it gives.
"""

import gc
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import deepcopy
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from gamesolve.results.positions import line_to, rules_of
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution
from gamesolve.rules.mutable.frozen import MAPPINGS, Frozen
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

_MOST_INSPECTED = 2_000
_Item = TypeVar("_Item")


def moves_in_order(here: Solution) -> list[MoveValue]:
    moves = here.moves or ()
    places = drawing_order(rules_of(here), line_to(here).position, [move.label for move in moves])
    return [moves[place] for place in places]


def drawing_order(rules: Rulebook, at: Position, labels: Sequence[str], seat: int | None = None) -> list[int]:
    """The places of a position's moves. Where all move at once, `seat` says that they are one seat's own."""
    try:
        steady = _steady_labels(rules, at, seat) or labels
    except Exception:
        # The rules cope with their own states, so it was the copy that they could not take.
        steady = ()
    if set(steady) != set(labels):
        steady = _in_natural_order(labels)
    place_of = {label: place for place, label in enumerate(labels)}
    return [place_of[label] for label in steady]


def _steady_labels(rules: Rulebook, at: Position, seat: int | None) -> Sequence[str] | None:
    """The labels in the order that they have if every set is sorted. None if no set comes into it."""
    game: Any = rules.game
    own_state, is_partizan = rules.own_copy(at.state), rules.partizan is not None
    if _is_unsteady_set(game.moves_for(own_state, at.seat) if is_partizan else game.moves(own_state)):
        return _in_natural_order(_labels(rules, at, seat))
    sorted_sets = {id(each): _SortedSet(each) for each in _unsteady_sets((at.state, game))}
    if not sorted_sets:
        return None
    game, state = deepcopy((game, at.state), sorted_sets)
    return _labels(Rulebook(game, fixed_policies=rules.fixed_policies), Position(state, at.seat), seat)


def _labels(rules: Rulebook, at: Position, seat: int | None) -> Sequence[str]:
    stage = rules.stage(*at)
    return (
        rules.stage_labels(at.state, stage) if seat is None else rules.labels(at.state, stage.options[seat])
    )


def _in_natural_order(items: Iterable[_Item]) -> list[_Item]:
    """2 before 10."""
    from natsort import natsorted

    # Sorted as text first, since natural order ties 1 with 01.
    return natsorted(sorted(items, key=str), key=str)


def _hashes_steadily(value: object) -> bool:
    if isinstance(value, tuple | Set):
        return all(map(_hashes_steadily, value))
    return isinstance(value, int | float)


def _is_unsteady_set(value: object) -> bool:
    return isinstance(value, set | frozenset) and not _hashes_steadily(value)


def _unsteady_sets(root: object) -> Iterator[Set[object]]:
    parts = [root]
    for part in parts:
        if type(part) is Frozen and part[0] in MAPPINGS:
            parts += part[1].order
        elif _is_unsteady_set(part):
            yield part  # type: ignore[misc]
        elif len(parts) < _MOST_INSPECTED and not isinstance(part, type | ModuleType | FunctionType):
            parts += gc.get_referents(part)[:_MOST_INSPECTED]


class _SortedSet(frozenset[object]):
    def __iter__(self) -> Iterator[object]:
        return iter(_in_natural_order(super().__iter__()))

    def __and__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__and__(other))

    def __or__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__or__(other))

    def __sub__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__sub__(other))

    def difference(self, *others: Iterable[object]) -> "_SortedSet":
        return _SortedSet(super().difference(*others))
