"""One of OpenSpiel's games, as rules. A state is its history."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from attrs import define, field

from gamesolve import CHANCE, SIMULTANEOUS, JointMoves, Outcome, Solution, Turn, UnsupportedError

from ..fields import switch
from .histories import CHANCE_PLAYER, Action, History, States, action_names, actions_of, gains
from .loading import hides_something, load
from .merging import Merged, Mergers


class Choice(NamedTuple):
    """One seat's part of a joint move. An action's name may depend on who takes it."""

    seat: int
    action: int


State: TypeAlias = History | Merged
Move: TypeAlias = int | tuple[Choice, ...]


@define(slots=False)
class OpenSpiel:
    """Any game of OpenSpiel, by the name that pyspiel.load_game takes."""

    name: str = field(
        default="kuhn_poker", metadata={"help": 'The game and its parameters, as in "nim(pile_sizes=1;2;3)".'}
    )
    merge: bool = field(
        default=False,
        converter=switch,
        metadata={"help": "Take histories that print alike for one state, which makes a game far smaller."},
    )

    compiled = False

    def __attrs_post_init__(self) -> None:
        game = load(self.name)
        kind, self._states = game.get_type(), States(game)
        self.players: int = game.num_players()
        self._is_hidden = hides_something(kind)
        self._scores_on_the_way = kind.reward_model == kind.RewardModel.REWARDS
        self._mergers = None
        if self.merge and not self._is_hidden:
            self._mergers = Mergers(self._states, self.name, scores_on_the_way=self._scores_on_the_way)
        self._last_choices: dict[tuple[int, str], tuple[tuple[str, int] | None, History]] = {}
        # The engine asks about one move at a time, and OpenSpiel answers for all.
        self._names = lru_cache(16)(lambda history, player: action_names(self._states[history], player))
        self._chances = lru_cache(16)(lambda history: dict(self._states[history].chance_outcomes()))

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the game for itself."""
        return type(self), (self.name, self.merge)

    def start(self) -> State:
        return self._mergers.merged((), 0) if self._mergers else ()

    def turn(self, state: State) -> Turn:
        node = self._states[_history(state)]
        if node.is_simultaneous_node():
            return SIMULTANEOUS
        return CHANCE if node.is_chance_node() else int(node.current_player())

    def moves(self, state: State) -> Sequence[Move]:
        node = self._states[_history(state)]
        if not node.is_simultaneous_node():
            return actions_of(node, node.current_player())
        return JointMoves(
            *([Choice(seat, action) for action in actions_of(node, seat)] for seat in range(self.players))
        )

    def probability(self, state: State, action: int) -> Any:
        return self._chances(_history(state))[action]

    def play(self, state: State, move: Move) -> State:
        history = (*_history(state), _action(move))
        if self._mergers and isinstance(state, Merged):
            return self._mergers.merged(history, state.choices_made + (state.mover != CHANCE_PLAYER))
        return history

    def outcome(self, state: State) -> Outcome:
        node = self._states[_history(state)]
        if not node.is_terminal():
            return None
        # The rewards add up to the returns, but for any that there were at the start.
        return tuple((self._states[()] if self._scores_on_the_way else node).returns())

    @property
    def reward(self) -> Callable[[State, Move], Sequence[Any]] | None:
        """None in a game that pays only at its end, which can then be said to have a winner."""
        return self._reward if self._scores_on_the_way else None

    def _reward(self, state: State, move: Move) -> Sequence[Any]:
        history = _history(state)
        return gains(self._states[history], self._states[(*history, _action(move))])

    @property
    def observe(self) -> Callable[[History, int], str] | None:
        """None in a game that hides nothing, which then needs no tree."""
        return self._observe if self._is_hidden else None

    def _observe(self, history: History, seat: int) -> str:
        """A seat here remembers all that it saw and did. If OpenSpiel's forgets, that is another game."""
        seen: str = self._states[history].information_state_string(seat)
        last = self._last_choice(history, seat)
        first_last, first = self._last_choices.setdefault((seat, seen), (last, history))
        if last != first_last:
            raise UnsupportedError(
                f"OpenSpiel's {self.name} cannot be solved: it has imperfect recall. Player {seat} has one "
                f"information state after the histories {list(first)} and {list(history)}, and so has "
                "forgotten something that they saw or did."
            )
        return seen

    def _last_choice(self, history: History, seat: int) -> tuple[str, int] | None:
        """What a seat knew when it last moved, and what it did."""
        for length in reversed(range(len(history))):
            node, action = self._states[history[:length]], history[length]
            if isinstance(action, tuple):
                return node.information_state_string(seat), action[seat]
            if node.current_player() == seat:
                return node.information_state_string(seat), action
        return None

    def show(self, state: State) -> str:
        return str(self._states[_history(state)]).rstrip()

    def label(self, state: State, move: int | Choice) -> str:
        history = _history(state)
        player, action = move if isinstance(move, Choice) else (self._states[history].current_player(), move)
        return self._names(history, player)[action]

    def notes(self, solution: Solution) -> list[str]:
        if not self.merge:
            return []
        if self._is_hidden:
            return ["No histories were merged, since a game with hidden information is solved on its tree."]
        return ["Histories that print alike were merged. Each merger was tested, which is not a proof."]


def _history(state: State) -> History:
    return state.history if isinstance(state, Merged) else state


def _action(move: Move) -> Action:
    return tuple(choice.action for choice in move) if isinstance(move, tuple) else move
