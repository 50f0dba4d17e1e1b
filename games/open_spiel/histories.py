"""OpenSpiel's states, found by the actions that lead to them."""

from collections import Counter
from fractions import Fraction
from math import ulp
from typing import Any, Final, TypeAlias

from cachetools import LRUCache

from gamesolve import InputError

Action: TypeAlias = int | tuple[int, ...]
"""OpenSpiel's number for a move, or one for each seat where all move at once."""
History: TypeAlias = tuple[Action, ...]

CHANCE_PLAYER: Final = -1
NO_ACTION: Final = -1
"""For a seat that has nothing to do while the others move."""

_STATES_KEPT = 2048
_LARGEST_DENOMINATOR = 10**6


class States:
    """Each state is OpenSpiel's own, and must not be changed."""

    def __init__(self, game: Any) -> None:
        self._game = game
        self._recent: LRUCache[History, Any] = LRUCache(_STATES_KEPT)

    def __getitem__(self, history: History) -> Any:
        if (state := self._recent.get(history)) is None:
            if (parent := self._recent.get(history[:-1])) is None:
                parent = self._game.new_initial_state()
                for action in history[:-1]:
                    _apply(parent, action)
                self._recent[history[:-1]] = parent
            state = self._recent[history] = child(parent, history[-1]) if history else parent
        return state


def child(state: Any, action: Action) -> Any:
    following = state.clone()
    _apply(following, action)
    return following


def _apply(state: Any, action: Action) -> None:
    if isinstance(action, tuple):
        state.apply_actions(list(action))
    else:
        state.apply_action(action)


def actions_of(state: Any, player: int) -> list[int]:
    """Of a seat, or of chance."""
    if player == CHANCE_PLAYER:
        actions = [action for action, _ in state.chance_outcomes()]
    else:
        actions = state.legal_actions(player)
    if not actions and not state.is_simultaneous_node():
        raise InputError(
            f"In OpenSpiel's {state.get_game()}, play is not over after the history {state.history()}, but "
            "there is no legal action. Check the game's parameters."
        )
    return actions or [NO_ACTION]


def action_names(state: Any, player: int) -> dict[int, str]:
    """OpenSpiel's names, each on one line, with the action's number where a name alone would not do."""
    names = {
        action: "pass" if action == NO_ACTION else " ".join(state.action_to_string(player, action).split())
        for action in actions_of(state, player)
    }
    uses = Counter(names.values())
    return {
        action: name if name and uses[name] == 1 else f"{name}#{action}" for action, name in names.items()
    }


def gains(before: Any, after: Any) -> tuple[int | Fraction | float, ...]:
    """What a move scored. Not `rewards()`, which in many games repeats itself after a move of chance."""
    return tuple(map(_gain, before.returns(), after.returns()))


def _gain(before: float, after: float) -> int | Fraction | float:
    """OpenSpiel adds up in floats, so a reward of 0.01 comes back with the rounding of the total."""
    gain = after - before
    if gain.is_integer():
        return int(gain)
    near = Fraction(gain).limit_denominator(_LARGEST_DENOMINATOR)
    return near if abs(near - Fraction(gain)) <= 2 * ulp(max(abs(before), abs(after))) else gain
