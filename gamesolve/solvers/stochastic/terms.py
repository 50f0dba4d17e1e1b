"""The first terms of a value's Laurent series, as the interest charged on later payoffs tends to 0."""

from typing import Final

GAIN: Final = 0
"""What each move pays in the long run. It is 0 wherever the total is finite."""

TOTAL: Final = 1

SECOND_BIAS: Final = 2
"""Minus the sum of the totals still due along the way: higher when a win comes sooner, or a loss later.

It shows up a strategy that keeps a win in hand for ever.
"""
