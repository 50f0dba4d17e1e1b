from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Hanoi(Game):
    discs: int = 8
    pegs: int = 4
    players = 1

    def start(self):
        return (tuple(range(self.discs, 0, -1)),) + ((),) * (self.pegs - 1)

    def moves(self, s):
        return [
            (a, b)
            for a in range(self.pegs)
            for b in range(self.pegs)
            if s[a] and a != b and (not s[b] or s[b][-1] > s[a][-1])
        ]

    def play(self, s, m):
        a, b = m
        s = list(s)
        s[a], s[b] = s[a][:-1], s[b] + s[a][-1:]
        return tuple(s)

    def outcome(self, s):
        return (1,) if len(s[-1]) == self.discs else None
