"""The part of a `Rulebook` that reads the payoffs, rewards and probabilities which the rules return."""

from typing import Any

from gamesolve.errors import InputError
from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.numbers import Exact, Payoffs, read_number
from gamesolve.rules.probabilities import Distribution, read_distribution
from gamesolve.rules.protocol import TIE, Ending

_OUTCOME_FORMS = "None, LAST_MOVER_WINS, LAST_MOVER_LOSES, TIE, or a tuple with a payoff for each seat"


class NumberReader:
    """Makes each number exact, and raises `Fault` for what is none."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.nothing: Payoffs = (0,) * players
        self.exact = True
        """False once any number had to be taken at its binary value, or rescaled."""

    def payoffs(self, outcome: object, seat: int | None) -> Payoffs:
        """What a finished state pays each seat, `seat` being next in rotation."""
        if outcome is TIE:
            return self.nothing
        if isinstance(outcome, Ending):
            if seat is None:
                raise Fault(
                    f"{outcome.name} needs rotating seats, but this game has `turn`. "
                    "Return TIE, or a tuple with a payoff for each seat."
                )
            return self._singling_out((seat - 1) % self.players, outcome.value)
        if not _is_vector(outcome):
            raise Fault(
                f"`outcome` returned {brief(outcome)}, which does not say who gets what. "
                f"Return {_OUTCOME_FORMS}."
            )
        return self._vector(outcome, "outcome")

    def distribution(self, written: list[object]) -> Distribution:
        try:
            probabilities, exact = read_distribution(written)
        except InputError as error:
            raise Fault(f"The probabilities of the moves are wrong: {error}") from None
        self.exact &= exact
        return probabilities

    def _points(self, written: object, mover: int) -> Payoffs:
        if _is_vector(written):
            return self._vector(written, "reward")
        points = self._number(written, "reward")
        if points and mover < 0:
            raise Fault(
                f"`reward` returned the bare number {points} where no single seat moves. "
                "Return a tuple with the points of each seat, such as (x, -x)."
            )
        return tuple([points if seat == mover else 0 for seat in range(self.players)])

    def _singling_out(self, seat: int, payoff: int) -> Payoffs:
        return tuple([payoff if each == seat else -payoff for each in range(self.players)])

    def _vector(self, written: Any, method: str) -> Payoffs:
        if len(written) != self.players:
            raise Fault(
                f"`{method}` returned {brief(written)}, but the game has {self.players} "
                f"seat{'s' * (self.players > 1)}. Return one number for each seat, or correct `players`."
            )
        return tuple([each if type(each) is int else self._number(each, method) for each in written])

    def _number(self, written: object, method: str) -> Exact:
        try:
            number, exact = read_number(written)
        except InputError:
            raise Fault(f"`{method}` gave {brief(written)}, which is not a finite number.") from None
        self.exact &= exact
        return number


def _is_vector(value: object) -> bool:
    return isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
