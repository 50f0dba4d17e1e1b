import csv
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import CHANCE, Game, plot, solve, visits
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.solvers.linear import sparse_solvers
from gamesolve.testing import TableGame, TableRow, random_games
from tests.stochastic_oracle import CLOSE, NEARLY_ONE, Oracle

MONOPOLY = Path(__file__).parents[1] / "as_written/monopoly.py"


def discounted_visits(game, solution):
    """By state, from the oracle, for which each visit to one position scores 1."""
    oracle, found = Oracle(game), Counter()
    profile, steps = oracle.profile(solution), oracle.steps
    for wanted, position in enumerate(oracle.positions):
        oracle.steps = [[(target, node == wanted) for target, _ in own] for node, own in enumerate(steps)]
        found[str(position.state)] += oracle.totals(profile, lambda _: 0, int)[0]
    return found


@given(
    random_games(players=1, choices=False, chance=True, cycles=True)
    | random_games(chance=True, cycles=True, max_states=6)
    | random_games(cycles=True, max_states=6)
    | random_games(chance=True, simultaneous=True, max_states=5),
    st.sampled_from([None, False]),
)
def test_visits_agree_with_the_oracle(game, exact):
    solution = solve(game, exact=exact)
    found, expected = visits(solution), discounted_visits(game, solution)
    assert (found.expected is None) == (found.long_run is not None) == bool(solution.endless_probability)
    figures, scale = (found.expected, 1) if found.long_run is None else (found.long_run, 1 - NEARLY_ONE)
    assert figures.keys() <= expected.keys() and list(figures.values()) == sorted(figures.values())[::-1]
    assert found.exact == (exact is None) and (found.error or 0) < 1e-10
    for state, figure in expected.items():
        assert abs(Fraction(figures.get(state, 0)) - scale * figure) <= (found.error or CLOSE) * max(
            1, scale * figure
        )


@pytest.mark.parametrize("exact", [True, False])
def test_periodic_classes_and_an_ending(exact):
    moves = [[1, 3, 3, 6], [2], [1], [4], [5], [3]]
    rows = [TableRow(turn=CHANCE, moves=dict(enumerate(each))) for each in moves]
    found = visits(solve(TableGame((*rows, TableRow(outcome=(1,))), 1), exact=exact))
    assert found.long_run == pytest.approx(dict.fromkeys("345", 1 / 6) | dict.fromkeys("12", 1 / 8))
    assert "The shares total 75%" in str(found)


@frozen
class Queue(Game):
    """It grows twice as often as it shrinks, so the start is by far the rarest state."""

    room: int
    players = 1

    def start(self):
        return 0

    def turn(self, length):
        return CHANCE

    def moves(self, length):
        return "abc"

    def play(self, length, move):
        return max(length - 1, 0) if move == "a" else min(length + 1, self.room)


@pytest.mark.parametrize(("room", "is_iterated"), [(1200, False), (12, True)])
def test_floats_keep_to_their_bound(room, is_iterated, monkeypatch):
    if is_iterated:
        monkeypatch.setattr(sparse_solvers, "MOST_ROWS_ALWAYS_FACTORED", 0)
        monkeypatch.setattr(sparse_solvers, "_width", lambda linked: room)
    found = visits(solve(Queue(room), exact=False))
    assert found.error < 1e-10
    for length in range(room + 1):
        assert abs(found.long_run[str(length)] - 2**length / (2 ** (room + 1) - 1)) <= found.error


def test_visits_total_the_length_of_play():
    for solution in (
        solve(TicTacToe(True), fix={0: "random"}),
        solve("kuhn-poker"),
        solve("add-up").after(2),
    ):
        assert sum(visits(solution).expected.values()) == solution.expected_moves


def test_monopoly(cli):
    """Project Euler 84 has jail at 6.24% of the rolls, and E3 at 3.18%."""
    answer = cli.json("solve --visits --write-visits shares.csv", MONOPOLY)
    rolls = Counter()
    for state, share in answer["long_run"].items():
        rolls[state.split(",")[0]] += Fraction(share) * ("roll" in state)
    assert answer["visits"] is None
    assert [100 * rolls[square] / rolls.total() for square in ("(10", "(24")] == pytest.approx(
        [6.24, 3.18], abs=0.03
    )
    rows = list(csv.DictReader(Path("shares.csv").read_text().splitlines()))
    assert {row["state"]: float(row["long_run"]) for row in rows} == {
        state: float(Fraction(share)) for state, share in answer["long_run"].items()
    }


def test_a_chain_that_never_ends_shows_its_commonest_states():
    solution = solve(Queue(7))
    assert "  7      50.2%   128/255" in str(solution)
    (axes,) = plot(solution).axes
    assert [bar.get_width() for bar in axes.patches] == [2**length / 255 for length in range(7, -1, -1)]


def test_nothing_unless_asked(cli):
    answer = cli.json("solve add-up")
    assert (answer["visits"], answer["long_run"]) == (None, None)
