"""A 95% interval holds the truth at least 95% of the time, however few the plays."""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import pytest
from attrs import frozen

from gamesolve import CHANCE, Game, playtest, simulate, solve
from gamesolve.analysis.intervals import Span, estimate, share


def test_a_share_has_clopper_and_pearson_s_interval():
    found = share(3, 20)
    at_least = sum(comb(20, k) * found.low**k * (1 - found.low) ** (20 - k) for k in range(3, 21))
    at_most = sum(comb(20, k) * found.high**k * (1 - found.high) ** (20 - k) for k in range(4))
    assert (at_least, at_most) == pytest.approx((0.025, 0.025))
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 1 - 0.025 ** (1 / 20)))


@pytest.mark.parametrize("values", [(-1, 0, 1), (-1, 0, 1000), (0, 99, 100)])
@pytest.mark.parametrize("plays", [1, 5, 20])
def test_coverage_summed_over_every_sample(values, plays):
    samples = [Counter(each) for each in combinations_with_replacement(values, plays)]
    intervals = [estimate(sample, Span(values, is_whole=True)) for sample in samples]
    ways = [factorial(plays) // prod(map(factorial, sample.values())) for sample in samples]
    for first in (0.001, 0.01, 0.1, 0.3, 0.6, 0.9, 0.99):
        for split in (0.001, 0.05, 0.5, 0.95, 0.999):
            chance = dict(zip(values, (first, (1 - first) * split, (1 - first) * (1 - split)), strict=True))
            truth = sum(value * each for value, each in chance.items())
            held = sum(
                count * prod(chance[value] ** n for value, n in sample.items())
                for sample, interval, count in zip(samples, intervals, ways, strict=True)
                if interval.low <= truth <= interval.high
            )
            assert held >= 0.95, chance


@frozen
class Lottery(Game):
    """Six heads in a row win 1,000, as the outcome or as a reward. Any tail loses 1."""

    by_reward: bool = False
    players = 1

    def start(self):
        return 0

    def turn(self, heads):
        return CHANCE

    def moves(self, heads):
        return "HT"

    def play(self, heads, toss):
        return heads + 1 if toss == "H" and not (self.by_reward and heads == 5) else -1

    def reward(self, heads, toss):
        return (1000 * (self.by_reward and (heads, toss) == (5, "H")),)

    def outcome(self, heads):
        return {-1: (-1,), 6: (1000,)}.get(heads)


@pytest.mark.parametrize("by_playtest", [False, True])
@pytest.mark.parametrize(
    ("game", "fields"), [(Lottery, {}), (Lottery, {"by_reward": True}), ("penney", {"patterns": "HHHH,THHH"})]
)
def test_twenty_plays_hold_the_solved_figures(game, fields, by_playtest):
    solution, missed = solve(game, **fields), Counter()
    for seed in range(100):
        found = (
            playtest(solution.rules, 20, seed=seed).simulation
            if by_playtest
            else simulate(solution, 20, seed)
        )
        missed["value"] += not found.value[0].low <= solution.value[0] <= found.value[0].high
        missed["moves"] += (
            not found.expected_moves.low <= solution.expected_moves <= found.expected_moves.high
        )
    assert max(missed.values()) <= 5


def test_an_interval_has_no_width_only_where_nothing_else_can_happen():
    certain = simulate(solve("add-up"), 3)
    assert (certain.value[0].low, certain.value[0].high, certain.expected_moves.high) == (1, 1, 11)
    assert playtest("connect-four", 1, width=7, height=6).simulation.expected_moves.low is None


def test_with_many_plays_it_is_hardly_wider_than_the_normal_interval():
    found = estimate(dict.fromkeys(range(1, 7), 2000), Span((1, 6), is_whole=True))
    assert found.high - found.low == pytest.approx(2 * 1.96 * (F(35, 12) / 12_000) ** 0.5, rel=0.02)
