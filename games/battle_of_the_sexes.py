"""The battle of the sexes, a game of coordination."""

from fractions import Fraction
from typing import TypeAlias

from attrs import field, frozen

from gamesolve import SIMULTANEOUS, Game, JointMoves, Outcome, Turn

Choices: TypeAlias = tuple[str, ...]


@frozen
class BattleOfTheSexes(Game[Choices, Choices]):
    """Two people each go to the opera or the football, and get nothing unless they meet.

    The first prefers the opera, and the second the football.
    """

    favourite: Fraction = field(default=Fraction(2), metadata={"help": "For meeting at one's own choice."})
    other: Fraction = field(default=Fraction(1), metadata={"help": "For meeting at the other's."})

    def start(self) -> Choices:
        return ()

    def turn(self, chosen: Choices) -> Turn:
        return SIMULTANEOUS

    def moves(self, chosen: Choices) -> JointMoves:
        return JointMoves(("opera", "football"), ("opera", "football"))

    def play(self, chosen: Choices, moves: Choices) -> Choices:
        return moves

    def outcome(self, chosen: Choices) -> Outcome:
        if not chosen:
            return None
        if chosen[0] != chosen[1]:
            return 0, 0
        return (self.favourite, self.other) if chosen[0] == "opera" else (self.other, self.favourite)

    def show(self, chosen: Choices) -> str:
        return ", ".join(chosen) or "both choose"
