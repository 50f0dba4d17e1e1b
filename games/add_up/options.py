"""The options of add-up, and which of them cannot go together."""

from typing import Any, Literal

from attrs import field, frozen

from gamesolve import Game, InputError
from gamesolve.toolkit import parse_integer

from ..fields import switch
from .amounts import forbidden_totals, optional_amounts, read_amounts, read_total
from .steps import Steps


def _whole(number: int) -> int:
    return number if type(number) is int else parse_integer(str(number))


def _optional_whole(number: int | None) -> int | None:
    return None if number is None else _whole(number)


@frozen
class AddUpOptions(Game[int, Any]):
    """The fields of `AddUp`, as they were given. Totals and steps may be decimals."""

    target: int = field(
        default=21,
        converter=read_total,
        metadata={"help": "The total to reach, such as 10^18.", "parse": read_total},
    )
    steps: Steps = field(
        default=read_amounts("1-3"),
        converter=read_amounts,
        metadata={
            "help": "What may be added: 1-3, 1,3,4, 1-3,7, squares, primes, powers-of-2 or fibonacci. "
            "x2 doubles the total, as in +1,x2. They may be decimals, as in 0.05,0.10,0.25.",
            "parse": read_amounts,
        },
    )
    misere: bool = field(default=False, converter=switch, metadata={"help": "Whoever moves last loses."})
    overshoot: Literal["illegal", "wins", "loses"] = field(
        default="illegal", metadata={"help": "Passing the target is illegal, wins or loses."}
    )
    no_repeat: bool = field(
        default=False, converter=switch, metadata={"help": "The step just played may not be played."}
    )
    supply: int | None = field(
        default=None,
        converter=_optional_whole,
        metadata={"help": "Each step may be played this many times in all, from one shared pool."},
    )
    opening: Steps | None = field(
        default=None,
        converter=optional_amounts,
        metadata={"help": "The steps for the first move only.", "parse": optional_amounts},
    )
    second_steps: Steps | None = field(
        default=None,
        converter=optional_amounts,
        metadata={"help": "The second player's own steps.", "parse": optional_amounts},
    )
    start_at: int = field(
        default=0,
        converter=read_total,
        metadata={"help": "The total before the first move.", "parse": read_total},
    )
    players: int = field(default=2, converter=_whole, metadata={"help": "How many take turns."})
    count_down: bool = field(
        default=False,
        kw_only=True,
        converter=switch,
        metadata={"help": "Take from the target down to 0, as in Thai 21."},
    )
    forbid: Steps | None = field(
        default=None,
        kw_only=True,
        converter=forbidden_totals,
        metadata={"help": "Totals that nobody may say, such as 13 or 10-12,20.", "parse": forbidden_totals},
    )
    no_complement: bool = field(
        default=False,
        kw_only=True,
        converter=switch,
        metadata={
            "help": "Nobody may play the step that, with the one just played, makes the least step plus the "
            "greatest. With --no-repeat and the steps 1-6, this is tipping a die."
        },
    )

    def __attrs_post_init__(self) -> None:
        if self.overshoot not in ("illegal", "wins", "loses"):
            raise InputError(f"--overshoot is {self.overshoot!r}, but it must be illegal, wins or loses.")
        floors = {"target": 0, "start_at": 0, "supply": 1, "players": 1}
        for name, least in floors.items():
            if (number := getattr(self, name)) is not None and number < least:
                raise InputError(f"--{name.replace('_', '-')} is {number}, but it must be {least} or more.")
        if self.start_at > self.target:
            raise InputError(
                f"The start, {self.start_at}, is past the target, {self.target}. "
                "Lower --start-at or raise --target."
            )
        if self.count_down and self.start_at:
            raise InputError("--count-down starts from --target and ends at 0. Leave out --start-at.")
        if self.count_down and any(
            each and each.factors for each in (self.steps, self.second_steps, self.opening)
        ):
            raise InputError("A step that multiplies cannot count down. Leave out one or the other.")
        if not self.start_at and not ((first := self.opening or self.steps).runs or first.names):
            raise InputError(
                "Multiplying never leaves the total of 0. Add --start-at 1, or a step such as +1."
            )
        if self.second_steps and self.players == 1:
            raise InputError("--second-steps needs a second player. Leave it out, or raise --players.")
