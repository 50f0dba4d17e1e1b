"""Pig, the dice game of pressing your luck."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Turn

State: TypeAlias = tuple[int, int, int, int, bool]
"""The seat in turn, their score, the other's score, the turn's points, and whether the die is cast."""

Move: TypeAlias = Any
"""A choice, "roll" or "hold", or the face of the die."""


@frozen
class Pig(Game[State, Move]):
    """Roll a die for points as often as you dare: a 1 wipes the turn's points, and holding banks them.

    The first to reach the goal, counting the turn's points, wins.
    """

    goal: int = field(default=100, metadata={"help": "The score that wins."})
    sides: int = field(default=6, metadata={"help": "How many sides the die has."})

    def __attrs_post_init__(self) -> None:
        for name in ("goal", "sides"):
            if getattr(self, name) < 1:
                raise InputError(f"--{name} is {getattr(self, name)}, but it must be at least 1.")

    def start(self) -> State:
        return 0, 0, 0, 0, False

    def turn(self, state: State) -> Turn:
        return CHANCE if state[4] else state[0]

    def moves(self, state: State) -> Sequence[Move]:
        if state[4]:
            return range(1, self.sides + 1)
        return ("roll", "hold") if state[3] else ("roll",)

    def play(self, state: State, move: Move) -> State:
        seat, mine, theirs, points, rolling = state
        if not rolling:
            if move == "roll":
                return seat, mine, theirs, points, True
            return 1 - seat, theirs, mine + points, 0, False
        if move == 1:
            return 1 - seat, theirs, mine, 0, False
        return seat, mine, theirs, points + move, False

    def outcome(self, state: State) -> Outcome:
        if state[1] + state[3] < self.goal:
            return None
        return (-1, 1) if state[0] else (1, -1)

    def show(self, state: State) -> str:
        seat, mine, theirs, points, rolling = state
        first, second = (theirs, mine) if seat else (mine, theirs)
        return f"score {first} to {second}\n{'rolling on' if rolling else 'this turn'} {points}"

    def describe(self, state: State, move: Move) -> str:
        if isinstance(move, int):
            return f"throw a {move}"
        return "roll" if move == "roll" else f"hold and bank {state[3]}"

    def policies(self) -> dict[str, Callable[[State], Move]]:
        return {"hold-at-20": lambda state: "hold" if state[3] >= 20 else "roll"}
