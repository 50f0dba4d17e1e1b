from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest, chisquare

from gamesolve import goodness_of_fit, solve
from gamesolve.analysis import multinomial_test as module
from gamesolve.analysis.multinomial_test import multinomial_test
from gamesolve.games.matrix import Matrix

CHANCES = [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)]


@settings(max_examples=30)
@given(st.integers(1, 200), st.integers(0, 200))
def test_two_moves_give_the_binomial_test(ones, twos):
    fit = goodness_of_fit(solve("morra"), {1: ones, 2: twos})
    assert fit.p_value == pytest.approx(binomtest(ones, ones + twos, 7 / 12).pvalue, rel=1e-6)
    assert fit.fits == (fit.p_value >= 0.05)


def test_the_exact_test_agrees_with_listing_every_sequence():
    chance_of = {}
    for moves in product(range(3), repeat=6):
        counts = tuple(map(moves.count, range(3)))
        chance_of[counts] = chance_of.get(counts, 0) + prod(CHANCES[move] for move in moves)
    for counts, chance in chance_of.items():
        expected = sum(each for each in chance_of.values() if each <= chance)
        assert multinomial_test(counts, CHANCES) == (pytest.approx(float(expected)), "exact")


def test_large_counts_give_the_chi_square_test():
    expected = chisquare([3050, 1990, 960], [3000, 2000, 1000]).pvalue
    assert multinomial_test([3050, 1990, 960], CHANCES) == (pytest.approx(expected), "chi-square")


def test_simulation_comes_near_the_exact_test(monkeypatch):
    exact = multinomial_test([3, 5, 4], CHANCES).p_value
    monkeypatch.setattr(module, "_MOST_OUTCOMES", 0)
    assert multinomial_test([3, 5, 4], CHANCES) == (pytest.approx(exact, abs=0.005), "simulation")


def test_a_move_that_is_never_played_cannot_fit():
    fit = goodness_of_fit(solve(Matrix("1 -1; -1 1; -5 -5")), {1: 50, 2: 50, 3: 1})
    assert (fit.p_value, fit.fits) == (0, False)


def test_there_is_no_verdict_against_one_of_many_optimal_strategies():
    assert goodness_of_fit(solve(Matrix("1 -1; -1 1; 0 0")), {1: 30, 2: 30, 3: 30}).fits is None


def test_each_listed_equilibrium_is_tried():
    solution = solve(Matrix("2 0; 0 1", "1 0; 0 2"))
    assert goodness_of_fit(solution, {1: 20, 2: 10}).expected == {"1": 20, "2": 10}
    assert goodness_of_fit(solution, {2: 30}).fits is True
    assert goodness_of_fit(solution, {1: 20, 2: 10}, seat=1).fits is False


def test_the_command(cli):
    first, second = cli.json("solve matching-pennies --observed H:52,T:48 --observed 1=h:1,070,t:930")[
        "observed"
    ]
    assert (first["seat"], first["fits"], first["expected"]) == (0, True, {"H": "50", "T": "50"})
    assert (second["seat"], second["fits"], second["counts"]) == (1, False, {"H": 1070, "T": 930})
    assert "100 moves do not fit" in cli.text("solve matching-pennies --observed H:70,T:30")


@pytest.mark.parametrize(
    ("line", "seat", "counts"),
    [
        ("matching-pennies --observed second=H:6,T:4", 1, {"H": 6, "T": 4}),
        ("morra --observed Even=1:6,2:4", 1, {"1": 6, "2": 4}),
        ("matrix --payoffs '1 0; 0 1' --rows x=1,x=2 --observed x=1:6,x=2:4", 0, {"x=1": 6, "x=2": 4}),
        ("matrix --payoffs '1 0; 0 1' --rows x=1,x=2 --observed 0=x=1:6", 0, {"x=1": 6, "x=2": 0}),
    ],
)
def test_a_seat_is_named_as_for_fix(cli, line, seat, counts):
    (fit,) = cli.json(f"solve {line}")["observed"]
    assert (fit["seat"], fit["counts"]) == (seat, counts)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("matching-pennies --observed 70,30", "SEAT=MOVE:COUNT"),
        ("matching-pennies --observed H:7,T", "SEAT=MOVE:COUNT"),
        ("matching-pennies --observed H:0.7,T:0.3", "not a whole number"),
        ("matching-pennies --observed H:-1", "how many times"),
        ("matching-pennies --observed H:1,H:2", "twice"),
        ("matching-pennies --observed X:1", "The moves are H, T"),
        ("matching-pennies --observed H:0", "all 0"),
        ("matching-pennies --observed 2=H:1", "no seat 2"),
        ("add-up --observed 1:5", "move at once"),
    ],
)
def test_bad_counts(cli, line, complaint):
    assert complaint in cli.error(f"solve {line}")


def test_a_move_that_a_fixed_seat_never_plays_does_not_fit(cli):
    (fit,) = cli.json("solve matching-pennies --fix 1=H --observed 1=H:9,T:1")["observed"]
    assert (fit["counts"], fit["fits"]) == ({"H": 9, "T": 1}, False)
