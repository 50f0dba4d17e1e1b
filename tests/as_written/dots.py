from dataclasses import dataclass
from functools import cache

from gamesolve import Game


@dataclass(frozen=True)
class Dots(Game):
    """Dots and boxes; a box scores 1 for the mover, who moves again."""

    rows: int = 2
    cols: int = 2

    @cache  # noqa: B019
    def boxes(self):
        return [
            {("h", r, c), ("h", r + 1, c), ("v", r, c), ("v", r, c + 1)}
            for r in range(self.rows)
            for c in range(self.cols)
        ]

    def start(self):
        return frozenset().union(*self.boxes()), 0

    def turn(self, s):
        return s[1]

    def moves(self, s):
        return sorted(s[0])

    def reward(self, s, edge):
        return sum(box & s[0] == {edge} for box in self.boxes())

    def play(self, s, edge):
        return s[0] - {edge}, s[1] if self.reward(s, edge) else 1 - s[1]

    def label(self, s, edge):
        return "%s%d%d" % edge  # noqa: UP031
