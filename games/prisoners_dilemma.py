"""The prisoner's dilemma."""

from fractions import Fraction
from typing import TypeAlias

from attrs import field, frozen

from gamesolve import SIMULTANEOUS, Game, JointMoves, Outcome, Turn

Choices: TypeAlias = tuple[str, ...]


@frozen
class PrisonersDilemma(Game[Choices, Choices]):
    """Two prisoners choose at once, and each in secret, whether to cooperate with the other or defect."""

    temptation: Fraction = field(default=Fraction(5), metadata={"help": "For defecting alone."})
    cooperation: Fraction = field(default=Fraction(3), metadata={"help": "For each, if both cooperate."})
    punishment: Fraction = field(default=Fraction(1), metadata={"help": "For each, if both defect."})
    sucker: Fraction = field(default=Fraction(0), metadata={"help": "For cooperating alone."})

    def start(self) -> Choices:
        return ()

    def turn(self, chosen: Choices) -> Turn:
        return SIMULTANEOUS

    def moves(self, chosen: Choices) -> JointMoves:
        return JointMoves(("cooperate", "defect"), ("cooperate", "defect"))

    def play(self, chosen: Choices, moves: Choices) -> Choices:
        return moves

    def outcome(self, chosen: Choices) -> Outcome:
        if not chosen:
            return None
        payoffs = (self.cooperation, self.sucker), (self.temptation, self.punishment)
        first, second = (move == "defect" for move in chosen)
        return payoffs[first][second], payoffs[second][first]

    def show(self, chosen: Choices) -> str:
        return ", ".join(chosen) or "both choose"
