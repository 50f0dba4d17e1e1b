"""The ultimatum game."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import field, frozen

from gamesolve import Game, InputError, Outcome


class Bargain(NamedTuple):
    offer: int | None = None
    answer: str = ""


@frozen
class Ultimatum(Game[Bargain, int | str]):
    """The proposer offers part of a pie. The responder accepts it, or rejects it and both get nothing."""

    pie: int = field(default=4, metadata={"help": "How many slices the pie has."})

    def __attrs_post_init__(self) -> None:
        if self.pie < 1:
            raise InputError(f"--pie is {self.pie}, but it needs at least 1 slice.")

    def start(self) -> Bargain:
        return Bargain()

    def moves(self, bargain: Bargain) -> Sequence[int | str]:
        return range(self.pie + 1) if bargain.offer is None else ("accept", "reject")

    def play(self, bargain: Bargain, move: int | str) -> Bargain:
        return Bargain(move) if isinstance(move, int) else Bargain(bargain.offer, move)

    def outcome(self, bargain: Bargain) -> Outcome:
        if bargain.offer is None or not bargain.answer:
            return None
        return (self.pie - bargain.offer, bargain.offer) if bargain.answer == "accept" else (0, 0)

    def show(self, bargain: Bargain) -> str:
        return "" if bargain.offer is None else f"offer {bargain.offer}, {bargain.answer}".rstrip(", ")

    def seat_name(self, seat: int) -> str:
        return ("the proposer", "the responder")[seat]
