from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Eight(Game):
    tiles: str = "867254301"
    players = 1

    def start(self):
        return tuple(map(int, self.tiles))

    def moves(self, s):
        r, c = divmod(s.index(0), 3)
        return [
            s[3 * y + x]
            for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if 0 <= y < 3 and 0 <= x < 3
        ]

    def play(self, s, tile):
        b = list(s)
        b[s.index(0)], b[s.index(tile)] = tile, 0
        return tuple(b)

    def outcome(self, s):
        return (1,) if s == (1, 2, 3, 4, 5, 6, 7, 8, 0) else None
