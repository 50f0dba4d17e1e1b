from dataclasses import dataclass

from gamesolve import LAST_MOVER_WINS, Game

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
NEXT = {
    i: sorted({l[k + d] for l in LINES for k in range(3) for d in (-1, 1) if l[k] == i and 0 <= k + d < 3})  # noqa: E741
    for i in range(9)
}


@dataclass(frozen=True)
class Achi(Game):
    """Three men's morris (3 men) or Achi (4 men)."""

    men: int = 3
    centre_ban: bool = False

    def start(self):
        return (None,) * 9, 0

    def moves(self, s):
        b, p = s
        if b.count(p) < self.men:
            return [
                i
                for i in range(9)
                if b[i] is None and not (self.centre_ban and i == 4 and b.count(None) == 9)
            ]
        return [(i, j) for i in range(9) if b[i] == p for j in NEXT[i] if b[j] is None]

    def play(self, s, m):
        b, p = list(s[0]), s[1]
        if isinstance(m, tuple):
            b[m[0]], m = None, m[1]
        b[m] = p
        return tuple(b), 1 - p

    def outcome(self, s):
        b = s[0]
        if any(b[i] is not None and b[i] == b[j] == b[k] for i, j, k in LINES):
            return LAST_MOVER_WINS
