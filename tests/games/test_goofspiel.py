from fractions import Fraction

import pytest

from gamesolve import solve
from gamesolve.games.goofspiel import Goofspiel
from gamesolve.solvers.stochastic import engine


def test_the_bids_for_a_first_prize_of_1():
    solution = solve(Goofspiel(5), after=[1])
    assert (solution.exact, solution.value) == (True, (0, 0))
    for mix in solution.strategies:
        assert mix == pytest.approx({"1": 0.0470, "2": 0.8327, "3": 0.1203}, abs=5e-5)


def test_the_exact_values_lie_inside_the_bound():
    exact, floats = solve(Goofspiel(4)), solve(Goofspiel(4), exact=False)
    assert 0 < floats.error <= 1e-9
    for prize in range(1, 5):
        for ours, truth in zip(floats.after(prize).moves, exact.after(prize).moves, strict=True):
            assert abs(Fraction(ours.value[0]) - truth.value[0]) <= floats.error * max(1, abs(truth.value[0]))


@pytest.mark.parametrize("exact", [True, False])
def test_matching_the_prize_is_the_best_reply_to_random_bids(exact):
    """Bidding k wins prize k against k - 1 cards and loses it against n - k: (n^2 - 1) / 6 in all."""
    solution = solve(Goofspiel(4), fix={1: "random"}, exact=exact)
    assert solution.value[0] == pytest.approx(15 / 6)
    assert solution.after(3).strategies[0] == {"3": 1}


def test_points_already_scored_are_added(cli):
    answer = cli.json("solve goofspiel --cards 2 --move 2 --move 2,1")
    assert (answer["value"], answer["winner"], answer["plies"]) == (["1", "-1"], 0, 2)


def test_fractions_that_grow_too_long_give_way_to_floats(monkeypatch):
    monkeypatch.setattr(engine, "MOST_EXACT_GAME_WORK", 100)
    assert "Floats were used" in solve(Goofspiel(3)).notes[0]


def test_bad_options(cli):
    assert "from 1 to 13" in cli.error("solve goofspiel --cards 0")
