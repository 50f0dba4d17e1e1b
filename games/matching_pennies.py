"""Matching pennies."""

from fractions import Fraction
from itertools import product

from attrs import field, frozen

from gamesolve import SIMULTANEOUS, Game, Outcome, Turn

Coins = tuple[str, ...]


@frozen
class MatchingPennies(Game[Coins, Coins]):
    """Both show a coin at once. The first player wins if they match.

    The second player wins if they differ. The moves are H and T.
    """

    heads: Fraction = field(
        default=Fraction(1), metadata={"help": "What the first player wins on two heads."}
    )
    tails: Fraction = field(
        default=Fraction(1), metadata={"help": "What the first player wins on two tails."}
    )
    mismatch: Fraction = field(
        default=Fraction(1), metadata={"help": "What the second player wins when the coins differ."}
    )

    def start(self) -> Coins:
        """No coin is shown."""
        return ()

    def turn(self, shown: Coins) -> Turn:
        """Both choose at once."""
        return SIMULTANEOUS

    def moves(self, shown: Coins) -> list[Coins]:
        """Every pair of H and T."""
        return list(product("HT", repeat=2))

    def play(self, shown: Coins, coins: Coins) -> Coins:
        """The coins that are shown."""
        return coins

    def outcome(self, shown: Coins) -> Outcome:
        """What each player wins, once the coins are shown."""
        if not shown:
            return None
        won = {"HH": self.heads, "TT": self.tails}.get("".join(shown), -self.mismatch)
        return won, -won

    def show(self, shown: Coins) -> str:
        """Both coins in words."""
        return " and ".join(shown) or "coins hidden"
