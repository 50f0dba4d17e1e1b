from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product

from gamesolve import CHANCE, Game


@cache
def odds(a, d):
    c = Counter()
    for roll in product(range(6), repeat=a + d):
        pairs = list(zip(sorted(roll[:a], reverse=True), sorted(roll[a:], reverse=True)))
        lost = sum(x <= y for x, y in pairs)
        c[lost, len(pairs) - lost] += 1
    return {k: v / 6 ** (a + d) for k, v in c.items()}


@dataclass(frozen=True)
class Risk(Game):
    attackers: int = 10
    defenders: int = 10

    def start(self):
        return self.attackers, self.defenders

    def turn(self, s):
        return CHANCE

    def moves(self, s):
        return odds(min(s[0], 3), min(s[1], 2))

    def probability(self, s, m):
        return self.moves(s)[m]

    def play(self, s, m):
        return s[0] - m[0], s[1] - m[1]

    def outcome(self, s):
        return (1, -1) if s[1] == 0 else (-1, 1) if s[0] == 0 else None
