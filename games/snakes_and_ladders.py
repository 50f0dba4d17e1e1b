"""Snakes and ladders."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from attrs import field, frozen

from gamesolve import CHANCE, Game, InputError, Outcome, Turn
from gamesolve.toolkit import parse_integer

Jumps = tuple[tuple[int, int], ...]


def _read_jumps(written: Any) -> Jumps:
    if not isinstance(written, str):
        pairs = written.items() if isinstance(written, Mapping) else written
        return tuple((parse_integer(str(foot)), parse_integer(str(end))) for foot, end in pairs)
    jumps = []
    for piece in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*:\s*", ":", written))):
        if not (jump := re.fullmatch(r"(\d+):(\d+)", piece)):
            raise InputError(f"{piece!r} is not a jump. Write --jumps as FROM:TO, like 4:14,16:6.")
        jumps.append((int(jump[1]), int(jump[2])))
    return tuple(jumps)


@frozen
class SnakesAndLadders(Game[int, int]):
    """Snakes and ladders, for one player: how many rolls does it take?

    Play starts off the board, on square 0. A roll that ends at the start of a jump goes on to its end, and
    rests there.
    """

    squares: int = field(default=100, metadata={"help": "The last square."})
    jumps: Jumps = field(
        default=(), converter=_read_jumps, metadata={"help": "The ladders and snakes, such as 4:14,16:6."}
    )
    sides: int = field(default=6, metadata={"help": "The sides of the die."})
    overshoot: Literal["stay", "win", "bounce"] = field(
        default="stay", metadata={"help": "What a roll past the last square does: stay, win or bounce."}
    )

    players = 1

    def __attrs_post_init__(self) -> None:
        for name, count in (("squares", self.squares), ("sides", self.sides)):
            if count < 1:
                raise InputError(f"--{name} is {count}, but it must be at least 1.")
        if self.overshoot not in ("stay", "win", "bounce"):
            raise InputError(f"--overshoot is {self.overshoot!r}, but it must be stay, win or bounce.")
        seen = set()
        for start, end in self.jumps:
            if not (0 < start < self.squares and 0 <= end <= self.squares):
                raise InputError(
                    f"The jump {start}:{end} is off the board. It must start on 1 to {self.squares - 1} and "
                    f"end on 0 to {self.squares}; or raise --squares."
                )
            if start == end:
                raise InputError(f"The jump {start}:{end} goes nowhere. Correct it or leave it out.")
            if start in seen:
                raise InputError(f"Two jumps start on square {start}. Keep one.")
            seen.add(start)

    @cached_property
    def _ends(self) -> dict[int, int]:
        return dict(self.jumps)

    def start(self) -> int:
        """Square 0, off the board."""
        return 0

    def turn(self, square: int) -> Turn:
        """The die makes every move."""
        return CHANCE

    def moves(self, square: int) -> range:
        """The faces of the die."""
        return range(1, self.sides + 1)

    def play(self, square: int, roll: int) -> int:
        """The square that a roll rests on, after any jump."""
        reached = square + roll
        if reached > self.squares:
            if self.overshoot == "stay":
                return square
            reached = self.squares if self.overshoot == "win" else max(0, 2 * self.squares - reached)
        return self._ends.get(reached, reached)

    def outcome(self, square: int) -> Outcome:
        """The player wins on the last square."""
        return (1,) if square == self.squares else None

    def size_at_least(self, square: int, fixed: frozenset[int]) -> tuple[int, int]:
        """The jumps cut the board into stretches. Rolls of 1 reach all of a stretch past any square of it."""
        bounds = [*sorted(self._ends), self.squares]
        lowest: dict[int, int] = {}  # by stretch, the lowest square that play is known to rest on
        pending = [square]
        while pending:
            if (reached := pending.pop()) >= self.squares:
                continue
            stretch = bisect_right(bounds, reached)
            if stretch not in lowest:
                farthest = bounds[stretch] - 1 + self.sides
                for start in bounds[stretch : bisect_right(bounds, farthest, hi=len(bounds) - 1)]:
                    pending.append(self._ends[start])
                    if start < farthest and start + 1 not in self._ends:
                        pending.append(start + 1)
            lowest[stretch] = min(reached, lowest.get(stretch, reached))
        states = sum(bounds[stretch] - first for stretch, first in lowest.items())
        return states, states * self.sides

    def describe(self, square: int, roll: int) -> str:
        """A roll in words."""
        return f"roll {roll}"

    def notes(self, solution: object) -> list[str]:
        """A warning for each jump that ends where another starts."""
        return [
            f"The jump {start}:{end} ends where another starts. Play rests there: one roll makes one jump."
            for start, end in self.jumps
            if end in self._ends
        ]
