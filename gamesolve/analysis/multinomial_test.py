"""Whether counts could have come from given probabilities."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, exp, fsum, lgamma, log
from typing import Literal, NamedTuple

Method = Literal["exact", "chi-square", "simulation"]

_MOST_OUTCOMES = 300_000
_LEAST_EXPECTED = 5
_SIMULATIONS = 100_000
_SIMULATED_AT_ONCE = 1000


class Significance(NamedTuple):
    p_value: float
    method: Method


def multinomial_test(counts: Sequence[int], chances: Sequence[Fraction]) -> Significance:
    """How often chance alone gives counts at least as unlikely as these."""
    if any(count and not chance for count, chance in zip(counts, chances, strict=True)):
        return Significance(0.0, "exact")
    counts = [count for count, chance in zip(counts, chances, strict=True) if chance]
    chances, total = list(filter(None, chances)), sum(counts)
    if len(counts) == 1:
        return Significance(1.0, "exact")
    # A probability may be too small for a float, though its logarithm is not.
    logs = [log(chance.numerator) - log(chance.denominator) for chance in chances]
    surprise = _log_chance(counts, logs)
    # Counts that are just as likely must not be told apart by rounding.
    threshold = surprise + 1e-9 + 1e-14 * lgamma(total + 1)
    if len(counts) <= 20 and comb(total + len(counts) - 1, total) <= _MOST_OUTCOMES:
        every = _every_log_chance(total, logs, lgamma(total + 1))
        return Significance(min(1.0, fsum(exp(each) for each in every if each <= threshold)), "exact")
    if total * min(chances) >= _LEAST_EXPECTED:
        from scipy.special import chdtrc

        statistic = sum(
            (count - total * p) ** 2 / (total * p) for count, p in zip(counts, chances, strict=True)
        )
        return Significance(float(chdtrc(len(counts) - 1, float(statistic))), "chi-square")
    return Significance(_simulated(total, logs, threshold), "simulation")


def _log_chance(counts: Sequence[int], logs: Sequence[float]) -> float:
    terms = (count * each - lgamma(count + 1) for count, each in zip(counts, logs, strict=True))
    return lgamma(sum(counts) + 1) + fsum(terms)


def _every_log_chance(left: int, logs: Sequence[float], so_far: float) -> Iterator[float]:
    if len(logs) == 1 or not left:
        yield so_far + left * logs[0] - lgamma(left + 1)
        return
    for count in range(left + 1):
        yield from _every_log_chance(left - count, logs[1:], so_far + count * logs[0] - lgamma(count + 1))


def _simulated(total: int, logs: Sequence[float], threshold: float) -> float:
    import numpy as np
    from scipy.special import gammaln

    random, chances, as_unlikely = np.random.default_rng(0), np.exp(logs), 0
    for _ in range(_SIMULATIONS // _SIMULATED_AT_ONCE):
        counts = random.multinomial(total, chances / chances.sum(), _SIMULATED_AT_ONCE)
        log_chances = lgamma(total + 1) + (counts * np.array(logs) - gammaln(counts + 1)).sum(axis=1)
        as_unlikely += int((log_chances <= threshold).sum())
    return (as_unlikely + 1) / (_SIMULATIONS + 1)
