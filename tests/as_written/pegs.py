from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Pegs(Game):
    """Triangular peg solitaire."""

    side: int = 5
    players = 1

    def start(self):
        return frozenset((r, c) for r in range(self.side) for c in range(r + 1)) - {(0, 0)}

    def moves(self, s):
        return [
            ((r, c), (r + 2 * a, c + 2 * b))
            for r, c in sorted(s)
            for a, b in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1))
            if (r + a, c + b) in s
            and 0 <= c + 2 * b <= r + 2 * a < self.side
            and (r + 2 * a, c + 2 * b) not in s
        ]

    def play(self, s, m):
        (r, c), (y, x) = m
        return s - {(r, c), ((r + y) // 2, (c + x) // 2)} | {(y, x)}

    def outcome(self, s):
        return (1,) if len(s) == 1 else None
