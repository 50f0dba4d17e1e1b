"""Penalty kicks."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from gamesolve import CHANCE, SIMULTANEOUS, Game, JointMoves, Outcome, Turn

Kick = tuple[str, ...]
"""The kicker's side and the keeper's, once they are chosen; or how the kick ended."""

_SIDES = ("left", "right")


def _rate(percent: float, kick: str, dive: str) -> Any:
    def is_percent(_game: object, _field: object, rate: float) -> None:
        if not 0 <= rate <= 100:
            raise ValueError(f"--{kick}-{dive} is a percentage, so it must be from 0 to 100.")

    return field(
        default=percent,
        validator=is_percent,
        metadata={
            "parse": lambda text: float(text.strip().removesuffix("%")),
            "help": f"Percent scored when the kick goes {kick} and the keeper {dive}.",
        },
    )


@frozen
class PenaltyKicks(Game[Kick, Any]):
    """The kicker picks a side as the keeper dives; then chance decides.

    The value is the chance of a goal. The default rates are those attributed to Palacios-Huerta (2003).
    """

    left_left: float = _rate(58.30, "left", "left")
    left_right: float = _rate(94.97, "left", "right")
    right_left: float = _rate(92.91, "right", "left")
    right_right: float = _rate(69.92, "right", "right")

    def start(self) -> Kick:
        return ()

    def turn(self, kick: Kick) -> Turn:
        return CHANCE if kick else SIMULTANEOUS

    def moves(self, kick: Kick) -> Sequence[Any]:
        return ("goal", "miss") if kick else JointMoves(_SIDES, _SIDES)

    def probability(self, kick: Kick, result: str) -> Fraction:
        scored = Fraction(str(getattr(self, "_".join(kick)))) / 100
        return scored if result == "goal" else 1 - scored

    def play(self, kick: Kick, move: Any) -> Kick:
        return (move,) if kick else tuple(move)

    def outcome(self, kick: Kick) -> Outcome:
        return (1, 0) if kick == ("goal",) else (0, 1) if kick == ("miss",) else None

    def seat_name(self, seat: int) -> str:
        return ("the kicker", "the keeper")[seat]

    def show(self, kick: Kick) -> str:
        return "kick {}, dive {}".format(*kick) if len(kick) == 2 else "".join(kick) or "run-up"
