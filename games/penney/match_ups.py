"""Every pattern of one length against every other: the table of chances, and the best replies.

Each match-up is one use of Conway's formula, and edges are compared as exact ratios. With a fair coin, a
theorem of Guibas and Odlyzko leaves two candidates for the best reply; else every pattern is tried.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any, Final

from gamesolve import InputError, LimitError

from .coin import Coin
from .conway import Conway

MOST_PAIRED_PATTERNS: Final = 2**10
MOST_SYMBOLIC_PATTERNS: Final = 2**7


def check_count(coin: Coin, length: int, most: int, task: str) -> None:
    """Refuse a length that has over `most` patterns."""
    if length < 1:
        raise InputError(f"The length is {length}, but a pattern needs at least one letter.")
    if len(coin.letters) < 2:
        raise InputError(f"The alphabet {coin.faces} makes only one pattern. Give at least two letters.")
    longest = 0
    while len(coin.letters) ** (longest + 1) <= most:
        longest += 1
    if length > longest:
        raise LimitError(
            f"{task} is limited to {most:,} patterns, which is length {longest} with {len(coin.letters)} "
            f"letters, but the length is {length}. Try shorter patterns."
        )


def match_up_table(coin: Coin, length: int) -> dict[str, dict[str, Any]]:
    """By row and then column, the chance that the row comes first. None where the two are the same."""
    check_count(coin, length, MOST_SYMBOLIC_PATTERNS if coin.symbolic else MOST_PAIRED_PATTERNS, "The table")
    conway, names = Conway(coin, length), {each: coin.faces.written(each) for each in coin.patterns(length)}
    return {
        names[row]: {names[column]: None if row == column else conway.chance(row, column) for column in names}
        for row in names
    }


class MatchUps:
    """Best picks and replies. A pattern's edge is its chance of winning less its chance of losing."""

    def __init__(self, coin: Coin, length: int) -> None:
        if coin.symbolic:
            raise InputError("Which pattern is best depends on the bias, so give it as a number.")
        self.coin, self.length, self.conway = coin, length, Conway(coin, length)

    @cached_property
    def patterns(self) -> list[str]:
        """Every pattern of this length."""
        return self.coin.patterns(self.length)

    def edge(self, pattern: str, other: str) -> Fraction:
        """One pattern's edge over another."""
        wins, losses = (0, 0) if pattern == other else self.conway.odds(pattern, other)
        return Fraction(wins - losses, wins + losses or 1)

    def best_replies(self, pattern: str) -> tuple[tuple[str, ...], Fraction]:
        """The replies with the greatest edge, and that edge."""
        candidates = self.patterns
        if self.coin.fair and self.length > 2:
            # Guibas and Odlyzko: a best reply is one letter, then all but the last of theirs.
            candidates = [letter + pattern[:-1] for letter in self.coin.letters]
        best: list[str] = []
        most, out_of = -2, 1
        for reply in candidates:
            if reply != pattern:
                wins, losses = self.conway.odds(reply, pattern)
                lead, total = wins - losses, wins + losses or 1
                if (gain := lead * out_of - most * total) > 0:
                    best, most, out_of = [reply], lead, total
                elif gain == 0:
                    best.append(reply)
        return tuple(best), Fraction(most, out_of)
