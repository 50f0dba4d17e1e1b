from dataclasses import dataclass
from typing import NamedTuple

from gamesolve import TIE, Game


class Pos(NamedTuple):
    wk: tuple
    wr: tuple | None
    bk: tuple
    white: bool


def sq(name):
    return ord(name[0]) - 97, int(name[1]) - 1


def near(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) <= 1


@dataclass(frozen=True)
class KRK(Game):
    size: int = 8
    position: str = "a1 b2 c3"  # white king, rook, black king; white to move

    def start(self):
        return Pos(*map(sq, self.position.split()), True)

    def _king(self, k):
        return [
            (x, y)
            for x in range(k[0] - 1, k[0] + 2)
            for y in range(k[1] - 1, k[1] + 2)
            if (x, y) != k and 0 <= x < self.size and 0 <= y < self.size
        ]

    def _rook(self, r, block):
        for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
            x, y = r[0] + dx, r[1] + dy
            while 0 <= x < self.size and 0 <= y < self.size and (x, y) not in block:
                yield x, y
                x, y = x + dx, y + dy

    def moves(self, s):
        if s.white:
            return [("K", t) for t in self._king(s.wk) if t != s.wr and not near(t, s.bk)] + [
                ("R", t) for t in self._rook(s.wr, (s.wk, s.bk))
            ]
        hit = set(self._rook(s.wr, (s.wk,)))
        return [("k", t) for t in self._king(s.bk) if t not in hit and not near(t, s.wk)]

    def play(self, s, m):
        piece, t = m
        if piece == "K":
            return s._replace(wk=t, white=False)
        if piece == "R":
            return s._replace(wr=t, white=False)
        return s._replace(bk=t, wr=None if t == s.wr else s.wr, white=True)

    def outcome(self, s):
        if s.wr is None:
            return TIE
        if not s.white and not self.moves(s):
            return (1, -1) if s.bk in self._rook(s.wr, (s.wk,)) else TIE

    def label(self, s, m):
        return f"{m[0].upper()}{chr(97 + m[1][0])}{m[1][1] + 1}"
