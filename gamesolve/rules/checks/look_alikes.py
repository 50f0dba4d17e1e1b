"""Finding, among the states that a listing merges, those that differ inside from the first."""

from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Final

from gamesolve.rules.checks.census import Census
from gamesolve.rules.mutable.anatomy import anatomy, is_same_inside
from gamesolve.rules.mutable.frozen import sharing
from gamesolve.rules.plays import Visit
from gamesolve.rules.protocol import AnyMove, AnyState
from gamesolve.rules.rulebook import Rulebook

_MOVES_IN_A_BATCH: Final = 2000
_MOST_LOOK_ALIKES: Final = 8
"""Of one position. A state that keeps its history has as many as there are lines of play to it."""


class LookAlikes:
    """The visits whose states are equal to an earlier one, and yet unlike any earlier one inside."""

    def __init__(self, rules: Rulebook, root: AnyState) -> None:
        self._rules, self._census, self._waiting = rules, Census(), deque[Visit]()
        self._census.add([root])
        self._batch: list[tuple[Visit, Sequence[AnyMove], list[AnyState], Mapping[AnyState, AnyState]]] = []
        self._children: list[AnyState] = []
        self._forms: dict[AnyState, dict[Hashable, AnyState]] = {}
        """For a state that has look-alikes: it and them, by what is inside."""

    @property
    def are_all_taken(self) -> bool:
        """False if some state has had too many."""
        return all(len(forms) < _MOST_LOOK_ALIKES for forms in self._forms.values())

    def add(
        self,
        parent: Visit,
        moves: Sequence[AnyMove],
        children: list[AnyState],
        firsts: Mapping[AnyState, AnyState],
    ) -> None:
        """Look among the states that some moves lead to. `firsts` has the first that was equal to each."""
        self._batch.append((parent, moves, children, firsts))
        self._children += children
        if len(self._children) > _MOVES_IN_A_BATCH:
            self._sift()

    def take(self) -> Visit | None:
        self._sift()
        return self._waiting.popleft() if self._waiting else None

    def _sift(self) -> None:
        for parent, moves, children, firsts in () if self._census.add(self._children) else self._batch:
            with suppress(Exception):
                for move, child in zip(moves, children, strict=False):
                    if self._is_new(firsts[child], child):
                        self._waiting.append(parent.after(move))
        self._batch, self._children = [], []

    def _is_new(self, first: AnyState, state: AnyState) -> bool:
        forms = self._forms.get(first)
        if forms and len(forms) >= _MOST_LOOK_ALIKES:
            return False
        for form in forms.values() if forms else (first,):
            if is_same_inside(form, state) and (not self._rules.seam or sharing(form) == sharing(state)):
                return False
        forms = forms or self._forms.setdefault(first, {self._but_for_order(first): first})
        return forms.setdefault(self._but_for_order(state), state) is state

    def _but_for_order(self, state: AnyState) -> Hashable:
        """The orders of a set or a dict are too many to follow each, and `Merges` tries another anyway."""
        return anatomy(state, self._rules.game, sets_in_order=False)
