"""Conway's leading numbers, for any coin or die.

Before each toss a new gambler stakes 1 at fair odds that pattern B starts there, and lets it ride. When the
tosses end in A, the gamblers hold `takings(A, B)` between them. The bets are fair, so on average that equals
the number of tosses, whichever pattern they back. This gives one equation for each pattern.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from .coin import Coin


def overlaps(ended: str, backed: str) -> list[int]:
    """The lengths at which the end of one pattern is the start of another."""
    return [size for size in range(1, min(len(ended), len(backed)) + 1) if ended.endswith(backed[:size])]


class Conway:
    """For patterns of up to `longest` letters. The coin must be able to show any that is backed."""

    def __init__(self, coin: Coin, longest: int) -> None:
        self.coin = coin
        numerators = [] if coin.symbolic else [each.numerator for each in coin.chances.values() if each]
        # Counted in parts this small, every prize is a whole number, and those are quick.
        self._parts = lcm(*numerators) ** longest
        self._symbolic = coin.symbolic
        self._prizes: dict[str, list[Any]] = {}
        self._own: dict[str, Any] = {}

    def takings(self, ended: str, backed: str) -> Any:
        """What those who back one pattern hold when the tosses end in another."""
        return _ratio(self._takings(ended, backed), self._parts)

    def leading_number(self, ended: str, backed: str) -> Any:
        """For a fair coin Conway counted in twos, so that the overlaps are the number's binary digits."""
        return self.takings(ended, backed) / (2 if self.coin.fair else 1)

    def odds(self, first: str, second: str) -> tuple[Any, Any]:
        """In what proportion two patterns of one length come before each other. 0 to 0 if neither can."""
        possible = self.coin.can_show(first), self.coin.can_show(second)
        if not all(possible):
            return int(possible[0]), int(possible[1])
        return (
            self._own_takings(second) - self._takings(second, first),
            self._own_takings(first) - self._takings(first, second),
        )

    def chance(self, first: str, second: str) -> Any:
        """The chance that one pattern comes before another of the same length."""
        wins, losses = self.odds(first, second)
        return _ratio(wins, wins + losses or 1)

    def race(self, patterns: Sequence[str], run: str = "") -> tuple[list[Fraction], Fraction]:
        """The chance that the tosses end in each pattern, and their mean number, once `run` has come.

        No pattern may hold another before its own last letter. Of two that end together, the longer counts.
        """
        held = [self._takings(run, backed) for backed in patterns]
        takings = [[self._takings(ended, backed) for ended in patterns] for backed in patterns]
        # Each gambler's equation less the first one's is free of the number of tosses.
        rows = [[mine - theirs for mine, theirs in zip(row, takings[0], strict=True)] for row in takings[1:]]
        chances = _solve([[1] * len(patterns), *rows], [1, *(each - held[0] for each in held[1:])])
        paid = sum(chance * each for chance, each in zip(chances, takings[0], strict=True))
        return chances, Fraction(paid - held[0], self._parts)

    def _own_takings(self, pattern: str) -> Any:
        if pattern not in self._own:
            self._own[pattern] = self._takings(pattern, pattern)
        return self._own[pattern]

    def _takings(self, ended: str, backed: str) -> Any:
        prizes = self._prizes.get(backed)
        if prizes is None:
            prizes = self._prizes[backed] = [self._parts]
            for chance in map(self.coin.chances.__getitem__, backed):
                last = prizes[-1]
                prizes.append(
                    last / chance if self._symbolic else last // chance.numerator * chance.denominator
                )
        return sum(map(prizes.__getitem__, overlaps(ended, backed)))


def _ratio(top: Any, bottom: Any) -> Any:
    return Fraction(top, bottom) if isinstance(top, int) and isinstance(bottom, int) else top / bottom


def _solve(rows: list[list[int]], sides: list[int]) -> list[Fraction]:
    if len(rows) == 1:
        return [Fraction(sides[0], rows[0][0])]
    if len(rows) == 2:
        (a, b), (c, d), (e, f) = *rows, sides
        return [Fraction(e * d - b * f, a * d - b * c), Fraction(a * f - e * c, a * d - b * c)]
    from flint import fmpz_mat

    solved = fmpz_mat(rows).solve(fmpz_mat(len(sides), 1, sides))
    return [Fraction(int(each.p), int(each.q)) for each in solved.entries()]
