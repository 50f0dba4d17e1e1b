"""A value as a game of its own, so that it can be plotted, drawn and played like any other."""

from attrs import field, frozen

from gamesolve.rules.partizan import Partizan
from gamesolve.solvers.conway.game_value import GameValue, short_text
from gamesolve.solvers.conway.meaning import LONGEST_IN_A_SENTENCE


@frozen
class CanonicalForm(Partizan[GameValue, int]):
    """The simplest game that has a given value. A move is one of the mover's options."""

    value: GameValue = field(converter=GameValue)

    def start(self) -> GameValue:
        return self.value

    def moves_for(self, value: GameValue, seat: int) -> list[int]:
        """Left's options are numbered from 1, and Right's from -1 downward."""
        count = len(value.right_options if seat else value.left_options)
        return [-place if seat else place for place in range(1, count + 1)]

    def play(self, value: GameValue, move: int) -> GameValue:
        return (value.left_options if move > 0 else value.right_options)[abs(move) - 1]

    def show(self, value: GameValue) -> str:
        return short_text(value, LONGEST_IN_A_SENTENCE)

    def label(self, value: GameValue, move: int) -> str:
        text = self.show(self.play(value, move))
        return f"option {abs(move)}" if "..." in text else text

    def describe(self, value: GameValue, move: int) -> str:
        return f"move to {self.label(value, move)}"
