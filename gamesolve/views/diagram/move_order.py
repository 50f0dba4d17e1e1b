"""The order in which to draw moves: the author's, unless that is the order of a set.

A set of text is in another order on each run, and a picture should not be.
"""

import ast
import gc
from collections.abc import Iterable, Iterator, Sequence, Set
from copy import deepcopy
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from gamesolve.rules.mutable.frozen import MAPPINGS, Frozen
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import definition_of, plain_function

_MOST_INSPECTED = 2_000
_Item = TypeVar("_Item")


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
    method = game.moves if rules.partizan is None else game.moves_for
    if _may_use_own_set(getattr(method, "__func__", method), game.__class__):
        moves = rules.stage(*at).moves
        if not _hashes_steadily(tuple(moves)):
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


def _unsteady_sets(root: object) -> Iterator[Set[Any]]:
    parts = [root]
    for part in parts:
        if type(part) is Frozen and part[0] in MAPPINGS:
            parts += part[1].order
        elif _is_unsteady_set(part):
            yield part  # type: ignore[misc]
        elif len(parts) < _MOST_INSPECTED and not isinstance(part, type | ModuleType | FunctionType):
            parts += gc.get_referents(part)[:_MOST_INSPECTED]


@lru_cache(maxsize=16)
def _may_use_own_set(method: object, owner: type) -> bool:
    """Whether a method builds a set, or names one that is neither in the state nor in the game's fields."""
    if (function := plain_function(method)) is None:
        return False
    if (definition := definition_of(function)) is None:
        return True
    return any(_is_set(node, function, owner) for node in _ordered_parts(definition))


def _ordered_parts(node: ast.AST) -> Iterator[ast.AST]:
    """All but annotations and what is only compared or searched, as the set in `card in {"J", "Q"}` is."""
    yield node
    for part in ast.iter_child_nodes(node):
        if not isinstance(part, ast.Compare | ast.arguments) and part is not getattr(node, "returns", None):
            yield from _ordered_parts(part)


def _is_set(node: ast.AST, function: FunctionType, owner: type) -> bool:
    match node:
        case ast.Set() | ast.SetComp() | ast.Name("set" | "frozenset"):
            return True
        case ast.Name(name) | ast.Attribute(_, name):
            return _is_unsteady_set(getattr(owner, name, function.__globals__.get(name)))
    return False


class _SortedSet(frozenset[Any]):
    def __iter__(self) -> Iterator[Any]:
        return iter(_in_natural_order(super().__iter__()))

    def __and__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__and__(other))

    def __or__(self, other: Set[Any]) -> "_SortedSet":
        return _SortedSet(super().__or__(other))

    def __sub__(self, other: Set[object]) -> "_SortedSet":
        return _SortedSet(super().__sub__(other))

    def difference(self, *others: Iterable[object]) -> "_SortedSet":
        return _SortedSet(super().difference(*others))
