"""A dice game for one: choices and chance together."""

from typing import NamedTuple

from attrs import frozen

from gamesolve import CHANCE, Game, Outcome, Turn


class State(NamedTuple):
    rolls_left: int
    face: int | None = None
    """None while the die is in the air."""


@frozen
class Reroll(Game[State, int | str]):
    """Roll a die up to three times. You are paid the face that you stop on."""

    rolls: int = 3
    sides: int = 6

    players = 1

    def start(self) -> State:
        return State(self.rolls)

    def turn(self, state: State) -> Turn:
        return CHANCE if state.face is None else 0

    def moves(self, state: State) -> list[int | str]:
        return list(range(1, self.sides + 1)) if state.face is None else ["stop", "again"]

    def play(self, state: State, move: int | str) -> State:
        if isinstance(move, int):
            return State(state.rolls_left - 1, move)
        return State(0, state.face) if move == "stop" else State(state.rolls_left)

    def outcome(self, state: State) -> Outcome:
        return (state.face,) if state.face and not state.rolls_left else None

    def show(self, state: State) -> str:
        return f"{state.face or 'rolling'}, with {state.rolls_left} to go"
