"""Beer and quiche, the signalling game of Cho and Kreps."""

from fractions import Fraction
from typing import TypeAlias

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Turn

History: TypeAlias = tuple[str, ...]


@frozen
class BeerQuiche(Game[History, str]):
    """A sender, strong or weak, orders breakfast. A receiver sees only the breakfast, and may start a duel.

    The strong like beer and the weak quiche, which is worth 1, and avoiding a duel is worth 2 to both.
    The receiver gets 1 for duelling with the weak, or for leaving the strong alone.
    """

    strong: Fraction = field(default=Fraction(9, 10), metadata={"help": "The chance of a strong sender."})

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.strong <= 1:
            raise InputError(f"--strong is {self.strong}, but a probability is from 0 to 1.")

    def start(self) -> History:
        return ()

    def turn(self, history: History) -> Turn:
        return len(history) - 1 if history else CHANCE

    def moves(self, history: History) -> tuple[str, str]:
        return (("strong", "weak"), ("beer", "quiche"), ("duel", "leave"))[len(history)]

    def probability(self, history: History, kind: str) -> Fraction:
        return self.strong if kind == "strong" else 1 - self.strong

    def play(self, history: History, move: str) -> History:
        return (*history, move)

    def observe(self, history: History, seat: int) -> str:
        return f"seeing {history[1]}" if seat else f"being {history[0]}"

    def outcome(self, history: History) -> Outcome:
        if len(history) < 3:
            return None
        strong, beer, duel = history[0] == "strong", history[1] == "beer", history[2] == "duel"
        return (strong == beer) + 2 * (not duel), int(strong != duel)

    def show(self, history: History) -> str:
        return ", ".join(history)

    def seat_name(self, seat: int) -> str:
        return ("the sender", "the receiver")[seat]
