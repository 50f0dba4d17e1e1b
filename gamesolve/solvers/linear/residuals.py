"""The residuals of a Markov chain's equations in double-double arithmetic, with a bound on their rounding.

A number is a pair of floats, high and low, whose exact sum it is. Knuth's two-sum and Dekker's product give
the rounding error of a sum and a product exactly, so a residual is good to about 30 digits on any machine.

A row's residual is written in differences, `gain + sum(weight * (total[target] - total[row])) - stopping *
total[row]`. That is the same thing, as the true weights and `stopping` total exactly 1, and it keeps the
rounding small where totals are large but close.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.float_range import EPSILON, UNDERFLOW
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array

_SPLITTER: Final = 2.0**27 + 1


class Pairs(NamedTuple):
    """Double-double numbers."""

    high: Array
    low: Array


class WeightErrors(NamedTuple):
    """How the true weights differ from the floats in some `Rows`."""

    entries: Array
    """Each row's distribution."""
    first_low: Array
    lows: Array
    """What each distribution's weights lack, from its `first_low` on."""
    doubts: Array
    """For each distribution, the relative error that remains even so."""


class Bonuses(NamedTuple):
    """What each edge adds to the total of its target. With no entries, nothing."""

    entries: Array
    high: Array
    low: Array


NO_BONUSES: Final = Bonuses(np.empty(0, np.int32), np.empty(0), np.empty(0))


def in_pairs(numbers: Iterable[Exact]) -> Pairs:
    """Exact numbers, each as a float and the float nearest to what that leaves."""
    highs, lows = [], []
    for number in numbers:
        top, bottom = number.numerator, number.denominator
        high = top / bottom
        if top and abs(high) < 1e-200:
            raise OverflowError("too small to keep its relative accuracy")
        high_top, high_bottom = high.as_integer_ratio()
        highs.append(high)
        lows.append((top * high_bottom - high_top * bottom) / (bottom * high_bottom))
    return Pairs(np.array(highs, float), np.array(lows, float))


def taken_as_exact(rows: Rows) -> WeightErrors:
    """For rows whose floats are the weights themselves."""
    lows = np.zeros(int(np.diff(rows.first_edge).max()))
    return WeightErrors(np.zeros(len(rows.sides), np.int32), np.zeros(1, np.int64), lows, np.zeros(1))


def take_off(
    rows: Rows, errors: WeightErrors, step: Array, residuals: Pairs, bonuses: Bonuses = NO_BONUSES
) -> tuple[float, float]:
    """Change the residuals to what they are once `step` is added to the totals, and the bonuses to the gains.

    Returns the largest of them in size, and a bound on the rounding that this pass has added to any.
    """
    largest, rounding = run_kernel(_take_off, len(rows.targets), rows, errors, step, residuals, bonuses)
    return float(largest), float(rounding)


@Kernel
def _take_off(
    rows: Rows, errors: WeightErrors, step: Array, residuals: Pairs, bonuses: Bonuses
) -> tuple[float, float]:
    _, first_edge, targets, weights, _, stopping = rows
    entries, first_low, lows, doubts = errors
    residual_highs, residual_lows = residuals
    bonus_entries, bonus_highs, bonus_lows = bonuses

    def two_sum(one: float, other: float) -> tuple[float, float]:
        total = one + other
        part = total - one
        return total, (one - (total - part)) + (other - part)

    def halves(number: float) -> tuple[float, float]:
        scaled = _SPLITTER * number
        top = scaled - (scaled - number)
        return top, number - top

    def times(one: float, one_low: float, other: float, other_low: float) -> tuple[float, float]:
        (a, b), (c, d), product = halves(one), halves(other), one * other
        error = (((a * c - product) + a * d) + b * c) + b * d
        return product, error + (one * other_low + one_low * other)

    largest = rounding = unsound = 0.0
    for row in range(len(step)):
        high, low, own = residual_highs[row], residual_lows[row], step[row]
        count, flows = first_edge[row + 1] - first_edge[row], 0.0
        size, place = abs(high), first_low[entries[row]]
        if stopping or not count:
            lost, lost_low = times(stopping, 0.0, own, 0.0) if count else (own, 0.0)
            high, error = two_sum(high, -lost)
            low, size = low + (error - lost_low), size + abs(lost)
        for edge in range(first_edge[row], first_edge[row + 1]):
            rise, rise_low = two_sum(step[targets[edge]], -own)
            flows += weights[edge] * abs(rise)
            if len(bonus_entries):
                bonus = bonus_entries[edge]
                rise, error = two_sum(rise, bonus_highs[bonus])
                rise_low += error + bonus_lows[bonus]
                flows += weights[edge] * abs(bonus_highs[bonus])
            flow, flow_low = times(weights[edge], lows[place], rise, rise_low)
            high, error = two_sum(high, flow)
            low += error + flow_low
            place += 1
        high, low = two_sum(high, low)
        residual_highs[row], residual_lows[row] = high, low
        # The low parts are a few times `count` terms, each a rounding of `size`, and summed in plain floats.
        slack = (count + 6.0) * EPSILON
        own_rounding = slack * slack * (size + flows) + doubts[entries[row]] * flows
        largest, rounding = max(largest, abs(high)), max(rounding, own_rounding)
        # `max` may pass over what is not a number, but this sum does not.
        unsound += 0.0 * (high + own_rounding)
    return largest * (1 + 2 * EPSILON) + unsound, rounding + UNDERFLOW
