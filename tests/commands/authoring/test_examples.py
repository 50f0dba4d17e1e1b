"""The plugins in docs/examples, each against a figure or an oracle that owes nothing to the solvers."""

from collections import Counter
from fractions import Fraction
from math import isqrt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import load_game, solve
from gamesolve.testing import check_game, random_games

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
WYTHOFF = EXAMPLES / "wythoff"


@pytest.mark.parametrize(
    "file", ["chopsticks.py", "coin_row.py", "reroll.py", "wythoff/gamesolve_wythoff/game.py"]
)
def test_the_rules_are_sound(file, monkeypatch):
    monkeypatch.setattr("gamesolve.testing.other_runs.RUNS", 1)
    assert check_game(EXAMPLES / file).complete


def test_chopsticks_is_endless():
    solution = solve(EXAMPLES / "chopsticks.py")
    game = solution.rules
    states = [game.start()]
    for state in states:
        following = [] if game.outcome(state) else [game.play(state, move) for move in game.moves(state)]
        states += [each for each in dict.fromkeys(following) if each not in states]
    winners = Counter(solution.at(state, seat=0).winner for state in states)
    assert solution.endless_probability == 1
    assert (solution.states, winners) == (153, {0: 58, 1: 26, None: 69})


def most_for_the_mover(row):
    return row and sum(row) - min(most_for_the_mover(row[1:]) or 0, most_for_the_mover(row[:-1]) or 0)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 20), min_size=1, max_size=8).map(tuple))
def test_a_row_of_coins(row):
    most = most_for_the_mover(row)
    assert solve(load_game(EXAMPLES / "coin_row.py", coins=row)).value == (most, sum(row) - most)


def test_reroll():
    worth = Fraction(7, 2)
    for rolls in range(1, 6):
        assert solve(load_game(EXAMPLES / "reroll.py", rolls=rolls)).value == (worth,)
        worth = sum(max(Fraction(face), worth) for face in range(1, 7)) / 6
    solution = solve(EXAMPLES / "reroll.py")
    assert solution.value == (Fraction(14, 3),)
    assert [solution.after(face).best_moves for face in (4, 5)] == [("again",), ("stop",)]


def test_the_package_adds_a_game_and_a_solver(cli, site):
    site.add_project(WYTHOFF)
    assert {"wythoff", "negamax"} <= set(cli.text("list").split())
    answer = cli.json("solve wythoff --solver negamax")
    assert (answer["game"], answer["solver"], answer["winner"]) == ("wythoff", "negamax", 0)
    assert "it has cycles" in cli.error("solve --solver negamax", EXAMPLES / "chopsticks.py")

    # The mover loses at the multiples of the golden ratio and of its square, rounded down.
    lower = [(n + isqrt(5 * n * n)) // 2 for n in range(6)]
    solution = solve(load_game("wythoff", heaps=(13, 13)), solver="negamax")
    lost = [(a, b) for a in range(14) for b in range(a, 14) if solution.at((a, b), seat=0).winner == 1]
    assert lost == [(a, a + n) for n, a in enumerate(lower)]


@given(random_games())
def test_the_example_solver_agrees_with_induction(site, game):
    if not list(site.folder.iterdir()):
        site.add_project(WYTHOFF)
    theirs, ours = solve(game, solver="negamax"), solve(game, solver="induction")
    assert (theirs.value, theirs.winner) == (ours.value, ours.winner)
    assert theirs.plies == ours.plies or ours.winner is None
