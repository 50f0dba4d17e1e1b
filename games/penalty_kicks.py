"""Penalty kicks."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from gamesolve import CHANCE, SIMULTANEOUS, Game, InputError, JointMoves, Outcome, Turn
from gamesolve.toolkit import parse_number

Kick = tuple[str, ...]
"""The kicker's side and the keeper's, once they are chosen; or how the kick ended."""

_SIDES = ("left", "right")


def _read_percent(text: str) -> float:
    number = parse_number(text.strip().removesuffix("%"))
    if 0 < number < 1 and "%" not in text:
        raise InputError(
            f"{text} could be a share or a percentage. Write {float(100 * number):g}% or {float(number):g}%."
        )
    return float(number)


def _rate(percent: float, kick: str, dive: str) -> Any:
    def is_percent(_game: object, _field: object, rate: float) -> None:
        if not 0 <= rate <= 100:
            raise ValueError(f"--{kick}-{dive} is a percentage, so it must be from 0 to 100.")

    return field(
        default=percent,
        validator=is_percent,
        metadata={
            "parse": _read_percent,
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
        """Neither side is chosen."""
        return ()

    def turn(self, kick: Kick) -> Turn:
        """Both choose at once, and then chance decides."""
        return CHANCE if kick else SIMULTANEOUS

    def moves(self, kick: Kick) -> Sequence[Any]:
        """Every pair of sides; then a goal or a miss."""
        return ("goal", "miss") if kick else JointMoves(_SIDES, _SIDES)

    def probability(self, kick: Kick, result: str) -> Fraction:
        """The rate of goals, or of misses, for the two sides."""
        scored = Fraction(str(getattr(self, "_".join(kick)))) / 100
        return scored if result == "goal" else 1 - scored

    def play(self, kick: Kick, move: Any) -> Kick:
        """The chosen sides, or how the kick ended."""
        return (move,) if kick else tuple(move)

    def outcome(self, kick: Kick) -> Outcome:
        """A goal pays the kicker 1, and a miss the keeper."""
        return (1, 0) if kick == ("goal",) else (0, 1) if kick == ("miss",) else None

    def notes(self, solution: object) -> list[str]:
        """A warning for each rate that looks like a share, and not a percentage."""
        rates = {f"{kick}_{dive}": getattr(self, f"{kick}_{dive}") for kick in _SIDES for dive in _SIDES}
        return [
            f"Rates are percentages, so {name} is {rate}%, less than one goal in a hundred."
            for name, rate in rates.items()
            if 0 < rate < 1
        ]

    def seat_name(self, seat: int) -> str:
        """The kicker or the keeper."""
        return ("the kicker", "the keeper")[seat]

    def show(self, kick: Kick) -> str:
        """The kick so far, in words."""
        return "kick {}, dive {}".format(*kick) if len(kick) == 2 else "".join(kick) or "run-up"
