"""The first terms of a value's Laurent series, as the interest charged on later payoffs tends to 0.

Strategies are compared by these in turn, which is Veinott's sensitive discount optimality. The literature
calls them the gain, the bias and the second bias; where the gain is 0, the bias is the total that play pays.
"""

from typing import Final

GAIN: Final = 0
"""What each move pays in the long run. It is 0 wherever the total is finite."""

TOTAL: Final = 1
"""The bias: what play pays in all, over and above the gain on each move."""

SECOND_BIAS: Final = 2
"""Minus the sum of the totals still due along the way: higher when a win comes sooner, or a loss later.

It shows up a strategy that keeps a win in hand for ever.
"""
