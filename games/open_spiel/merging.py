"""Taking histories that print alike for one state, and testing that they are."""

from collections.abc import Hashable
from itertools import product
from math import isclose
from random import Random
from typing import Any, Final

from attrs import field, frozen

from gamesolve import UnsupportedError

from .histories import Action, History, States, actions_of, child, gains

_MOVES_TESTED_IN_FULL: Final = 20_000
"""Until so many are spent, a merger is tested on every line that follows it. After that, on one."""


@frozen
class Merged:
    """A history, which equals any other with the same text, mover and legal actions after as many choices.

    Most of OpenSpiel's games end at a limit on their moves, which their text leaves out.
    """

    text: str
    mover: int = field(repr=False)
    actions: tuple[tuple[int, ...], ...] = field(repr=False)
    choices_made: int = field(repr=False)
    history: History = field(eq=False)


class Mergers:
    """The first history that was met of each merged state. Every other is held against it."""

    def __init__(self, states: States, name: str, *, scores_on_the_way: bool) -> None:
        self._states, self._name, self._scores_on_the_way = states, name, scores_on_the_way
        self._first: dict[Merged, History] = {}
        self._random, self._allowance = Random(0), _MOVES_TESTED_IN_FULL
        self._refusal: str | None = None

    def merged(self, history: History, choices_made: int) -> Merged:
        state = self._states[history]
        merged = Merged(str(state), state.current_player(), _options(state), choices_made, history)
        first = self._first.setdefault(merged, history)
        if first == history:
            return merged
        if not self._refusal and (line := self._parting(first, history)) is not None:
            when = f"after the further actions {list(line)}" if line else "at once"
            self._refusal = (
                f"--merge would change {self._name}, whose text leaves something out. The histories "
                f"{list(first)} and {list(history)} print alike, but differ {when}. Leave out --merge."
            )
        # Kept, since whoever meets it first may be only looking ahead, and a second test may pass.
        if self._refusal:
            raise UnsupportedError(self._refusal)
        return merged

    def _parting(self, first: History, second: History) -> History | None:
        """Actions after which two histories differ, if any are found."""
        waiting: list[tuple[Any, Any, History]] = [(self._states[first], self._states[second], ())]
        while waiting:
            one, other, line = waiting.pop()
            if self._offer(one) != self._offer(other):
                return line
            for action in self._actions_to_try(one):
                after_one, after_other = child(one, action), child(other, action)
                if self._scores_on_the_way and not all(
                    map(isclose, gains(one, after_one), gains(other, after_other))
                ):
                    return (*line, action)
                waiting.append((after_one, after_other, (*line, action)))
        return None

    def _offer(self, state: Any) -> Hashable:
        if state.is_terminal():
            return None if self._scores_on_the_way else tuple(state.returns())
        chances = tuple(state.chance_outcomes()) if state.is_chance_node() else ()
        return state.current_player(), chances or _options(state)

    def _actions_to_try(self, state: Any) -> list[Action]:
        if not (options := _options(state)):
            return []
        if self._allowance > 0:
            chosen = list(product(*options))
            self._allowance -= len(chosen)
        else:
            chosen = [tuple(map(self._random.choice, options))]
        return list(chosen) if state.is_simultaneous_node() else [action for (action,) in chosen]


def _options(state: Any) -> tuple[tuple[int, ...], ...]:
    """The actions of each who is to move."""
    if state.is_terminal():
        return ()
    movers = range(state.num_players()) if state.is_simultaneous_node() else [state.current_player()]
    return tuple(tuple(actions_of(state, mover)) for mover in movers)
