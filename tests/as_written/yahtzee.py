from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from gamesolve import CHANCE, Game


@dataclass(frozen=True)
class S:
    open: frozenset
    dice: tuple = ()
    rolls: int = 3


def score(box, d):
    n = sorted(Counter(d).values())
    run = lambda k: any(set(range(a, a + k)) <= set(d) for a in range(1, 8 - k))  # noqa: E731
    if box.isdigit():
        return d.count(int(box)) * int(box)
    return {
        "yahtzee": 50 * (n == [5]),
        "chance": sum(d),
        "house": 25 * (n == [2, 3]),
        "small": 30 * run(4),
        "large": 40 * run(5),
        "three": sum(d) * (n[-1] >= 3),
        "four": sum(d) * (n[-1] >= 4),
    }[box]


@dataclass(frozen=True)
class Yahtzee(Game):
    """Solitaire Yahtzee on some boxes, with no bonuses."""

    boxes: tuple[str, ...] = ("1", "2", "3", "4", "5", "6")
    players = 1

    def start(self):
        return S(frozenset(self.boxes))

    def turn(self, s):
        return CHANCE if len(s.dice) < 5 else 0

    def moves(self, s):
        if len(s.dice) < 5:
            return combinations_with_replacement(range(1, 7), 5 - len(s.dice))
        keeps = sorted({c for k in range(5) for c in combinations(s.dice, k)}) if s.rolls else []
        return sorted(s.open) + keeps

    def probability(self, s, m):
        return Fraction(factorial(len(m)) // prod(map(factorial, Counter(m).values())), 6 ** len(m))

    def play(self, s, m):
        if len(s.dice) < 5:
            return S(s.open, tuple(sorted(s.dice + m)), s.rolls - 1)
        return S(s.open - {m}) if isinstance(m, str) else S(s.open, m, s.rolls)

    def reward(self, s, m):
        return score(m, s.dice) if isinstance(m, str) else 0

    def outcome(self, s):
        return None if s.open else (0,)
