from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gamesolve import CHANCE, Game


class S(NamedTuple):
    phase: str
    me: tuple = (0, False)
    dealer: tuple = (0, False)
    cards: int = 0
    bet: int = 1


def add(h, c):
    return h[0] + c, h[1] or c == 1


def total(h):
    return h[0] + 10 if h[1] and h[0] <= 11 else h[0]


@dataclass(frozen=True)
class Blackjack(Game):
    """Infinite deck, dealer stands on soft 17, no hole card, no splits; naturals pay 3:2."""

    double: bool = True
    players = 1

    def start(self):
        return S("up")

    def turn(self, s):
        return 0 if s.phase == "choose" else CHANCE

    def moves(self, s):
        if s.phase == "choose":
            return ["stand", "hit"] + ["double"] * (self.double and s.cards == 2)
        return range(1, 11)

    def probability(self, s, c):
        return Fraction(4 if c == 10 else 1, 13)

    def play(self, s, m):
        match s.phase, m:
            case "up", _:
                return s._replace(phase="draw", dealer=add(s.dealer, m))
            case "choose", "stand":
                return s._replace(phase="hole")
            case "choose", "hit":
                return s._replace(phase="draw")
            case "choose", "double":
                return s._replace(phase="draw", bet=2)
            case "draw", _:
                n = min(s.cards + 1, 3)
                return s._replace(
                    me=add(s.me, m), cards=n, phase="draw" if n < 2 else "hole" if s.bet == 2 else "choose"
                )
        d = add(s.dealer, m)
        return s._replace(dealer=d, phase="natural" if s.phase == "hole" and total(d) == 21 else "dealer")

    def outcome(self, s):
        me, d = total(s.me), total(s.dealer)
        natural = me == 21 and s.cards == 2
        if me > 21:
            return (-s.bet,)
        if s.phase == "natural":
            return (0 if natural else -s.bet,)
        if s.phase == "dealer" and d >= 17:
            return (1.5 if natural else s.bet if d > 21 or me > d else -s.bet if me < d else 0,)
