"""The Monty Hall problem."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, TypeAlias

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Solution, Turn

Doors: TypeAlias = tuple[int, ...]
"""As far as they are known: the car's, the first pick, the one that the host opens, and the last pick."""


@frozen
class MontyHall(Game[Doors, int]):
    """A car is behind one door. You pick a door, the host opens another that has no car, and you pick again.

    You win if the car is behind your last pick. Where the host has a choice of doors, he opens one at random.
    """

    players: ClassVar[int] = 1  # type: ignore[misc]

    doors: int = field(default=3, metadata={"help": "How many doors there are. The host opens one."})

    def __attrs_post_init__(self) -> None:
        if self.doors < 3:
            raise InputError(f"--doors is {self.doors}, but the host needs at least 3.")

    def start(self) -> Doors:
        return ()

    def turn(self, doors: Doors) -> Turn:
        return CHANCE if len(doors) in (0, 2) else 0

    def moves(self, doors: Doors) -> Sequence[int]:
        barred = doors if len(doors) == 2 else doors[2:]
        return [door for door in range(1, self.doors + 1) if door not in barred]

    def play(self, doors: Doors, door: int) -> Doors:
        return (*doors, door)

    def observe(self, doors: Doors, seat: int) -> str:
        return f"picked {doors[1]}, shown {doors[2]}" if doors[1:] else "at the start"

    def outcome(self, doors: Doors) -> Outcome:
        return (int(doors[0] == doors[3]),) if len(doors) == 4 else None

    def show(self, doors: Doors) -> str:
        return ", ".join(map("{} {}".format, ("car", "picked", "shown", "took"), doors))

    def describe(self, doors: Doors, door: int) -> str:
        if len(doors) == 3:
            return f"stay with door {door}" if door == doors[1] else f"switch to door {door}"
        return ("the car is behind", "pick", "the host opens")[len(doors)] + f" door {door}"

    def explain(self, solution: Solution) -> str:
        count = self.doors
        return (
            f"Switch: your first pick is right only 1 time in {count}, and the host can open an empty door "
            f"whether it is or not, so staying wins {Fraction(1, count)} of the time and switching wins "
            f"{Fraction(count - 1, count * (count - 2))}."
        )

    def policies(self) -> Mapping[str, Any]:
        def switch(doors: Doors) -> int:
            return next(door for door in self.moves(doors) if door not in doors[1:])

        return {"stay": lambda doors: doors[1] if doors[1:] else 1, "switch": switch}
