"""What each seat gets from some strategies, and what it would gain by its best reply, in whole numbers."""

from fractions import Fraction

from gamesolve.rules.payoff_table import PayoffTable, Sparse

Profile = tuple[Sparse, ...]
"""A mixed strategy for each seat."""


def payoff_and_regret(table: PayoffTable, mixes: Profile, seat: int) -> tuple[Fraction, Fraction]:
    """A seat's mean payoff, and how much more its best move would get."""
    earned, denominator = table.earnings(seat, mixes)
    total, weight = sum(earned[move] * own for move, own in mixes[seat].items()), sum(mixes[seat].values())
    return Fraction(total, denominator * weight), Fraction(max(earned) * weight - total, denominator * weight)


def regrets(table: PayoffTable, mixes: Profile) -> list[Fraction]:
    """Each seat's regret. All are 0 just at a Nash equilibrium."""
    return [payoff_and_regret(table, mixes, seat)[1] for seat in range(len(mixes))]
