from dataclasses import dataclass

import numpy as np

from gamesolve import CHANCE, Game


def slide(row):
    t, out = [v for v in row if v], []
    while t:
        v = t.pop(0)
        out.append(v + t.pop(0) if t and t[0] == v else v)
    return out + [0] * (len(row) - len(out))


@dataclass(frozen=True)
class G2048(Game):
    rows: int = 2
    cols: int = 2
    goal: int = 32
    players = 1

    def start(self):
        return (0,) * (self.rows * self.cols), 2  # board, tiles to spawn

    def turn(self, s):
        return CHANCE if s[1] else 0

    def _shift(self, b, k):
        a = np.rot90(np.array(b).reshape(self.rows, self.cols), k)
        return tuple(np.rot90(np.array([slide(r) for r in a]), -k).flat)

    def moves(self, s):
        b, spawn = s
        if spawn:
            return [(i, v) for i in range(len(b)) if not b[i] for v in (2, 4)]
        return [d for k, d in enumerate("LURD") if self._shift(b, k) != b]

    def probability(self, s, m):
        return (0.9 if m[1] == 2 else 0.1) / s[0].count(0)

    def play(self, s, m):
        b, spawn = s
        if spawn:
            return b[: m[0]] + (m[1],) + b[m[0] + 1 :], spawn - 1  # noqa: RUF005
        return self._shift(b, "LURD".index(m)), 1

    def outcome(self, s):
        return (1,) if max(s[0]) >= self.goal else None
