from dataclasses import dataclass
from fractions import Fraction  # noqa: F401
from itertools import combinations

from gamesolve import CHANCE, Game


@dataclass(frozen=True)
class ShutBox(Game):
    one_die: bool = False  # one die once the open tiles total 6 or less
    players = 1

    def start(self):
        return frozenset(range(1, 10)), None

    def turn(self, s):
        return CHANCE if s[1] is None else 0

    def _one(self, s):
        return self.one_die and sum(s[0]) <= 6

    def moves(self, s):
        tiles, roll = s
        if roll is None:
            return range(1, 7) if self._one(s) else range(2, 13)
        return [c for k in range(1, 5) for c in combinations(sorted(tiles), k) if sum(c) == roll]

    def probability(self, s, roll):
        return 1 / 6 if self._one(s) else (6 - abs(roll - 7)) / 36

    def play(self, s, m):
        return (s[0], m) if s[1] is None else (s[0] - set(m), None)

    def outcome(self, s):
        return None if s[0] else (1,)
