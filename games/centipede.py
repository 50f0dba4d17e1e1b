"""The centipede game, in which backward induction ends play at once."""

from typing import NamedTuple

from attrs import field, frozen

from gamesolve import Game, InputError, Outcome


class Pot(NamedTuple):
    passes: int = 0
    taken: bool = False


@frozen
class Centipede(Game[Pot, str]):
    """Two piles hold 4 and 1. In turn, a player takes the larger and leaves the smaller, or passes.

    A pass doubles both piles. After the last pass, the player whose turn it would be gets the larger.
    """

    legs: int = field(default=6, metadata={"help": "How many turns there are at most."})

    def __attrs_post_init__(self) -> None:
        if self.legs < 1:
            raise InputError(f"--legs is {self.legs}, but there must be at least 1.")

    def start(self) -> Pot:
        return Pot()

    def moves(self, pot: Pot) -> tuple[str, str]:
        return "take", "pass"

    def play(self, pot: Pot, move: str) -> Pot:
        return Pot(pot.passes, taken=True) if move == "take" else Pot(pot.passes + 1)

    def outcome(self, pot: Pot) -> Outcome:
        if not pot.taken and pot.passes < self.legs:
            return None
        larger, smaller = 4 << pot.passes, 1 << pot.passes
        return (smaller, larger) if pot.passes % 2 else (larger, smaller)

    def show(self, pot: Pot) -> str:
        return f"piles {4 << pot.passes} and {1 << pot.passes}" + ", taken" * pot.taken
