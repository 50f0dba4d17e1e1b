"""Numbers as text that fits a table's cells and margins."""

from collections.abc import Sequence
from typing import Final

from gamesolve.rules.numbers import Number
from gamesolve.views.words import short_figure, written_payoff

LONGEST_VALUE: Final = 7

_LONGEST_FIGURE = 10


def payoff_figure(payoff: Number) -> str:
    return _with_minus(written_payoff(payoff, _LONGEST_FIGURE))


def value_figure(value: Number) -> str:
    return _with_minus(short_figure(value, LONGEST_VALUE))


def chance_figures(chances: Sequence[Number]) -> list[str]:
    """If one of a mix's fractions is too long then all are decimals, so that they can be compared."""
    figures = [short_figure(chance, _LONGEST_FIGURE) for chance in chances]
    is_rounded = any(figure.startswith("≈") for figure in figures)
    return [short_figure(chance, 0) for chance in chances] if is_rounded else figures


def _with_minus(text: str) -> str:
    return text.replace("-", "\N{MINUS SIGN}")
