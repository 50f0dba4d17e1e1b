from dataclasses import dataclass
from itertools import product

from gamesolve import CHANCE, Game


@dataclass(frozen=True)
class CantStop(Game):
    """Solitaire Can't Stop (Glenn, Fang & Kruskal): fewest turns to top three columns."""

    sides: int = 2
    shortest: int = 1
    players = 1

    def height(self, c):
        return self.shortest + 2 * min(c - 2, 2 * self.sides - c)

    def start(self):
        return (0,) * (2 * self.sides + 1), (), "roll"

    def turn(self, s):
        return CHANCE if s[2] == "roll" else 0

    def _advance(self, s, cols):
        runners = dict(s[1])
        for c in cols:
            at = runners.get(c, s[0][c])
            if at < self.height(c) and (c in runners or len(runners) < 3):
                runners[c] = at + 1
        return tuple(sorted(runners.items()))

    def moves(self, s):
        if s[2] == "roll":
            return product(range(1, self.sides + 1), repeat=4)
        if s[2] == "decide":
            return ["stop", "go"]
        a, b, c, d = s[2]
        pairs = [(a + b, c + d), (a + c, b + d), (a + d, b + c)]
        return sorted({self._advance(s, p[::k]) for p in pairs for k in (1, -1)} - {s[1]}) or ["bust"]

    def play(self, s, m):
        if s[2] == "roll":
            return s[0], s[1], tuple(sorted(m))
        if m == "stop":
            return tuple(dict(s[1]).get(c, h) for c, h in enumerate(s[0])), (), "roll"
        if m == "bust":
            return s[0], (), "roll"
        return (s[0], s[1], "roll") if m == "go" else (s[0], m, "decide")

    def reward(self, s, m):
        return -1 if m in ("stop", "bust") else 0

    def outcome(self, s):
        if sum(s[0][c] >= self.height(c) for c in range(2, len(s[0]))) >= 3:
            return (0,)
