from dataclasses import dataclass

from gamesolve import LAST_MOVER_LOSES, Game


@dataclass(frozen=True)
class Chomp(Game):
    rows: int = 4
    cols: int = 7

    def start(self):
        return (self.cols,) * self.rows

    def moves(self, s):
        return [(r, c) for r, n in enumerate(s) for c in range(n)]

    def play(self, s, m):
        r, c = m
        return tuple(n if i < r else min(n, c) for i, n in enumerate(s))

    def outcome(self, s):
        return LAST_MOVER_LOSES if s[0] == 0 else None
