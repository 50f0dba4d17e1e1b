"""Rivals who are not two opposed, on cycles and in floats."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import CHANCE, UnsupportedError, load, solve
from gamesolve.solvers.stochastic import engine, float_equilibrium, scope
from gamesolve.testing import TableGame, TableRow
from tests.stochastic_oracle import Oracle


def ring(seed, players, discount=1, scored=False):
    """Each seat in turn picks a die, which passes play to another or ends it."""
    random, rows = Random(seed), []

    def points():
        return tuple(random.randint(-9, 9) for _ in range(players))

    for seat in range(players):
        rewards = {"a": points()} if scored else {}
        rows.append(
            TableRow(turn=seat, moves={"a": players + 2 * seat, "b": players + 2 * seat + 1}, rewards=rewards)
        )
    for die in range(2 * players):
        faces = {"on": (die // 2 + 1) % players, "any": random.randrange(players), "out": 3 * players + die}
        rows.append(TableRow(turn=CHANCE, moves=faces))
    return TableGame((*rows, *(TableRow(outcome=points()) for _ in range(2 * players))), players, discount)


def true_regrets(game, solution):
    oracle = Oracle(game)
    profile, everywhere = oracle.profile(solution), oracle.solutions(solution)
    for seat in range(game.players):
        values, best = oracle.values(profile, seat), oracle.best_reply(profile, seat)
        for here, value, most in zip(everywhere, values, best, strict=True):
            assert abs(here.value[seat] - value) <= (solution.error + 1e-25) * max(1, abs(value))
            yield most - value, here.regret[seat]


@pytest.fixture
def no_fractions(monkeypatch):
    """Every game counts as large."""
    for module in (engine, scope):
        monkeypatch.setattr(module, "MOST_MOVES_SEARCHED", 0)


@settings(max_examples=settings().max_examples // 3)
@given(st.integers(0, 10**6), st.integers(2, 3), st.sampled_from([1, Fraction(3, 4)]), st.booleans())
def test_the_regret_bounds_what_any_strategy_gains(seed, players, discount, scored):
    game = ring(seed, players, discount, scored)
    try:
        solution = solve(game, exact=False)
    except UnsupportedError:
        with pytest.raises(UnsupportedError, match="no equilibrium was found"):
            solve(game)
        return
    assert not solution.exact
    assert all(gain - 1e-25 <= regret <= 1e-7 for gain, regret in true_regrets(game, solution))


def test_poor_strategies_are_caught_and_mended(monkeypatch, no_fractions):
    def first_moves(graph, tie_break):
        played = np.ones(len(graph.targets), np.int8)
        played[np.asarray(graph.first_edge)[:-1][np.asarray(graph.movers) >= 0] + 1] = 0
        return played

    monkeypatch.setattr(float_equilibrium, "swept_strategies", first_moves)
    game = ring(1, 3)
    accepted = list(true_regrets(game, solve(game, tolerance=0.99)))
    assert all(regret == pytest.approx(gain, abs=1e-6) for gain, regret in accepted)
    assert max(accepted)[0] > 0.1
    assert max(true_regrets(game, solve(game)))[0] < 1e-20


def test_where_there_is_none_it_says_so(no_fractions):
    paid = [(1, 0, 3), (3, 1, 0), (0, 3, 1)]
    rows = [TableRow(turn=seat, moves={"stop": 3 + seat, "wait": (seat + 1) % 3}) for seat in range(3)]
    with pytest.raises(UnsupportedError, match="no equilibrium was found"):
        solve(TableGame((*rows, *(TableRow(outcome=each) for each in paid)), 3))


def test_a_large_game_is_not_sought_in_fractions(no_fractions):
    with pytest.raises(UnsupportedError, match="leave out --exact"):
        solve(ring(1, 3), exact=True)


def test_the_regret_is_told_and_saved(tmp_path):
    game = ring(1, 3)
    solution = solve(game, exact=False, save=tmp_path / "save")
    assert "The regret, which is what a best reply would gain, is at most" in str(solution)
    assert load(tmp_path / "save", game).regret == solution.regret
