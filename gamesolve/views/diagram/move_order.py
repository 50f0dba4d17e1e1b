"""The order in which to draw moves: the author's, unless that is the order of a set.

A set of text is in another order on each run, and a picture should not be.
"""

import dis
import gc
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import deepcopy
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook

_MOST_INSPECTED = 2_000


def drawing_order(rules: Rulebook, at: Position, labels: Sequence[str], seat: int | None = None) -> list[int]:
    """The places of a position's moves. Where all move at once, `seat` says that they are one seat's own."""
    try:
        steady = _steady_labels(rules, at, seat) or labels
    except Exception:
        # The rules cope with their own states, so it was the copy that they could not take.
        steady = ()
    if set(steady) != set(labels):
        steady = sorted(labels, key=_natural_order)
    place_of = {label: place for place, label in enumerate(labels)}
    return [place_of[label] for label in steady]


def _steady_labels(rules: Rulebook, at: Position, seat: int | None) -> Sequence[str] | None:
    """The labels in the order that they have if every set is sorted. None if no set comes into it."""
    game: Any = rules.game
    method = game.moves if rules.partizan is None else game.moves_for
    if _uses_own_set(getattr(method, "__func__", method), game.__class__):
        moves = rules.stage(*at).moves
        if not _hashes_steadily(tuple(moves)):
            return sorted(_labels(rules, at, seat), key=_natural_order)
    sorted_sets = {id(each): _SortedSet(each) for each in _unsteady_sets((at.state, game))}
    if not sorted_sets:
        return None
    game, state = deepcopy((game, at.state), sorted_sets)
    return _labels(Rulebook(game, holdings=rules.holdings), Position(state, at.seat), seat)


def _labels(rules: Rulebook, at: Position, seat: int | None) -> Sequence[str]:
    stage = rules.stage(*at)
    return (
        rules.stage_labels(at.state, stage) if seat is None else rules.labels(at.state, stage.options[seat])
    )


def _natural_order(label: str) -> tuple[list[tuple[int, str]], str]:
    """2 before 10."""
    parts = re.split("([0-9]+)", label)
    return [(len(part) * (place % 2), part) for place, part in enumerate(parts)], label


def _hashes_steadily(value: object) -> bool:
    if isinstance(value, tuple | Set):
        return all(map(_hashes_steadily, value))
    return isinstance(value, int | float)


def _is_unsteady_set(value: object) -> bool:
    return isinstance(value, set | frozenset) and not _hashes_steadily(value)


def _unsteady_sets(root: object) -> Iterator[Set[Any]]:
    parts = [root]
    for part in parts:
        if _is_unsteady_set(part):
            yield part  # type: ignore[misc]
        elif len(parts) < _MOST_INSPECTED and not isinstance(part, type | ModuleType | FunctionType):
            parts += gc.get_referents(part)[:_MOST_INSPECTED]


@lru_cache(maxsize=16)
def _uses_own_set(function: Any, owner: Any) -> bool:
    """Whether a method builds a set, or names one that is neither in the state nor in the game's fields."""
    codes = [function.__code__] if hasattr(function, "__code__") else []
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        steps = list(dis.get_instructions(code))
        for step, following in zip(steps, [*steps[1:], steps[-1]], strict=True):
            name = step.argval if step.opname in ("LOAD_GLOBAL", "LOAD_ATTR") else ""
            value = getattr(owner, name, function.__globals__.get(name)) if name else step.argval
            is_set = step.opname == "BUILD_SET" or name in ("set", "frozenset") or _is_unsteady_set(value)
            if is_set and following.opname != "CONTAINS_OP":
                return True
    return False


class _SortedSet(frozenset[Any]):
    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda each: _natural_order(str(each))))

    def __and__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__and__(other))

    def __or__(self, other: Set[Any]) -> "_SortedSet":
        return _SortedSet(super().__or__(other))

    def __sub__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__sub__(other))

    def difference(self, *others: Iterable[object]) -> "_SortedSet":
        return _SortedSet(super().difference(*others))
