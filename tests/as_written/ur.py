from dataclasses import dataclass
from math import comb

from gamesolve import CHANCE, Game

ROSETTES = {4, 8, 14}


@dataclass(frozen=True)
class Ur(Game):
    """The Royal Game of Ur, Finkel's rules. A piece is on 0 (waiting) to 15 (home)."""

    pieces: int = 2

    def start(self):
        return ((0,) * self.pieces,) * 2, 0, None

    def turn(self, s):
        return CHANCE if s[2] is None else s[1]

    def moves(self, s):
        men, p, roll = s
        if roll is None:
            return range(5)
        mine, theirs = men[p], men[1 - p]
        return [
            x
            for x in sorted(set(mine))
            if roll
            and x + roll <= 15
            and (x + roll == 15 or x + roll not in mine)
            and not (x + roll == 8 and 8 in theirs)
        ] or ["pass"]

    def probability(self, s, roll):
        return comb(4, roll) / 16

    def play(self, s, m):
        men, p, roll = s
        if roll is None:
            return men, p, m
        if m == "pass":
            return men, 1 - p, None
        to, mine = m + roll, list(men[p])
        mine[mine.index(m)] = to
        theirs = [0 if x == to and 5 <= to <= 12 else x for x in men[1 - p]]
        both = tuple(sorted(mine)), tuple(sorted(theirs))
        return both[::-1] if p else both, p if to in ROSETTES else 1 - p, None

    def outcome(self, s):
        return (1, -1) if min(s[0][0]) == 15 else (-1, 1) if min(s[0][1]) == 15 else None
