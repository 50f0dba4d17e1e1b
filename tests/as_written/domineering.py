from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Domineering(Game):
    """Vertical moves first."""

    rows: int = 4
    cols: int = 4

    def start(self):
        return frozenset((r, c) for r in range(self.rows) for c in range(self.cols)), "V"

    def moves(self, s):
        free, who = s
        dr, dc = (1, 0) if who == "V" else (0, 1)
        return [((r, c), (r + dr, c + dc)) for r, c in sorted(free) if (r + dr, c + dc) in free]

    def play(self, s, m):
        return s[0] - set(m), "H" if s[1] == "V" else "V"
