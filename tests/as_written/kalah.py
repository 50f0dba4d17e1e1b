from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Kalah(Game):
    """Kalah(pits, seeds); the payoff is the difference of the stores."""

    pits: int = 4
    seeds: int = 3
    empty_capture: bool = True  # capture even if the opposite pit is empty (Irving et al.)

    def start(self):
        row = (self.seeds,) * self.pits
        return row, row, 0

    def turn(self, s):
        return s[2]

    def moves(self, s):
        return [i for i, n in enumerate(s[s[2]]) if n]

    def _sow(self, s, i):
        p, m = s[2], self.pits
        b = list(s[p]) + [0] + list(s[1 - p])  # noqa: RUF005
        n, b[i] = b[i], 0
        while n:
            i = (i + 1) % len(b)
            b[i] += 1
            n -= 1
        if i < m and b[i] == 1 and (self.empty_capture or b[2 * m - i]):
            b[m] += 1 + b[2 * m - i]
            b[i] = b[2 * m - i] = 0
        mine, gain, theirs = b[:m], b[m], b[m + 1 :]
        if not any(mine) or not any(theirs):
            gain += sum(mine) - sum(theirs)
            mine = theirs = [0] * m
        rows = (tuple(mine), tuple(theirs)) if p == 0 else (tuple(theirs), tuple(mine))
        return rows + (p if i == m else 1 - p,), gain  # noqa: RUF005

    def play(self, s, i):
        return self._sow(s, i)[0]

    def reward(self, s, i):
        g = self._sow(s, i)[1]
        return (g, -g) if s[2] == 0 else (-g, g)

    def outcome(self, s):
        return None if any(s[0]) else (0, 0)
