"""Pig, the dice game of pressing your luck."""

from collections.abc import Callable, Sequence
from math import comb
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
        """No points, and the first player to roll."""
        return 0, 0, 0, 0, False

    def turn(self, state: State) -> Turn:
        """Chance while the die is cast, and else the seat in turn."""
        return CHANCE if state[4] else state[0]

    def moves(self, state: State) -> Sequence[Move]:
        """The faces of the die; or roll, and hold if there are points to bank."""
        if state[4]:
            return range(1, self.sides + 1)
        return ("roll", "hold") if state[3] else ("roll",)

    def play(self, state: State, move: Move) -> State:
        """The state after a choice or a throw."""
        seat, mine, theirs, points, rolling = state
        if not rolling:
            if move == "roll":
                return seat, mine, theirs, points, True
            return 1 - seat, theirs, mine + points, 0, False
        if move == 1:
            return 1 - seat, theirs, mine, 0, False
        return seat, mine, theirs, points + move, False

    def outcome(self, state: State) -> Outcome:
        """The seat in turn wins on reaching the goal."""
        if state[1] + state[3] < self.goal:
            return None
        return (-1, 1) if state[0] else (1, -1)

    def size_at_least(self, state: State, fixed: frozenset[int]) -> tuple[int, int]:
        """A free seat can bank any total that its rolls make, and then go on to any points of the turn."""
        seat, mine, theirs, points, _ = state
        to_go = {seat: self.goal - mine - points, 1 - seat: self.goal - theirs}
        if self.sides == 1 or to_go[seat] <= 0:
            return 1, 0
        # Rolls of 2 and 3 make every total from 2 on; a die with no 3 makes only the even ones.
        totals = {each: max(left - 2, 0) // (1 if self.sides > 2 else 2) for each, left in to_go.items()}
        rolls = sum(
            comb(max(totals[each] - 1, 0), 2) * (1 if fixed else totals[1 - each]) for each in {0, 1} - fixed
        )
        # Whatever the policies, a run of 2s takes one seat to the goal.
        rolls = max(rolls, min(to_go.values()) // 2)
        return max(2 * rolls - 1, 1), rolls * self.sides

    def show(self, state: State) -> str:
        """Each player's score, and the points of this turn. A win banks them."""
        seat, mine, theirs, points, rolling = state
        won = mine + points >= self.goal
        scores = (theirs, mine + points * won) if seat else (mine + points * won, theirs)
        lines = [f"player {number}: {score}" for number, score in enumerate(scores, 1)]
        return "\n".join(lines if won else [*lines, f"{'rolling on' if rolling else 'this turn'}: {points}"])

    def describe(self, state: State, move: Move) -> str:
        """A choice or a throw in words."""
        if isinstance(move, int):
            return f"throw a {move}"
        return "roll" if move == "roll" else f"hold and bank {state[3]}"

    def policies(self) -> dict[str, Callable[[State], Move]]:
        """`hold-at-20` rolls until the turn has 20 points."""
        return {"hold-at-20": lambda state: "hold" if state[3] >= 20 else "roll"}
