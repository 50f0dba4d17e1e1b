from fractions import Fraction

import numpy as np
import pytest
from attrs import frozen
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matrix_oracles import SMALL, assert_optimal, dense, dot, matrices, naive_extreme_equilibria

from gamesolve import InputError, UnsupportedError, load_game, solve
from gamesolve.files.payoffs.strategic_game import StrategicGame
from gamesolve.games.matrix import Matrix
from gamesolve.testing import random_games

HALF = Fraction(1, 2)


@frozen(eq=False, slots=False)
class Explored(Matrix):
    def shortcuts(self):
        return []


def test_matching_pennies(cli):
    answer = cli.json("solve matching-pennies")
    assert (answer["solver"], answer["exact"], answer["value"]) == ("minimax", True, ["0", "0"])
    assert answer["strategies"] == [{"H": "1/2", "T": "1/2"}] * 2
    assert answer["win_probability"] == ["1/2", "1/2"]
    assert answer["equilibria"] is None and answer["best_moves"] is None
    assert "no pure equilibrium" in answer["notes"][0]


def test_raising_the_stake_on_heads_makes_both_play_it_less():
    solution = solve(load_game("matching-pennies", heads="3"))
    assert solution.value == (Fraction(1, 3), Fraction(-1, 3))
    assert solution.strategies[0]["H"] == solution.strategies[1]["H"] == Fraction(1, 3)


def test_the_family():
    assert solve("odds-and-evens").value == solve(load_game("odds-and-evens", fingers=5)).value == (0, 0)
    morra = solve("morra")
    assert morra.value[0] == Fraction(1, 12)
    assert morra.strategies == ({"1": Fraction(7, 12), "2": Fraction(5, 12)},) * 2
    assert set(solve("rock-paper-scissors").strategies[1].values()) == {Fraction(1, 3)}
    assert solve(load_game("rock-paper-scissors", rock=2)).strategies[0]["paper"] == HALF


def test_penalty_kicks(cli):
    solution = solve("penalty-kicks")
    assert [round(float(mix["left"]), 4) for mix in solution.strategies] == [0.3854, 0.4199]
    assert solution.value == solution.win_probability
    assert 100 * solution.value[0] == solve(Matrix("58.30 94.97; 92.91 69.92")).value[0]
    assert solution.after("left,left").value[0] == Fraction("0.583")
    assert cli.json("solve penalty-kicks --left-left 100% --left-right 100")["value"] == ["1", "0"]
    assert "from 0 to 100" in cli.error("solve penalty-kicks --left-left 120")


def test_a_biased_coin_is_exploited(cli):
    answer = cli.json("solve matching-pennies --fix 1=H:0.7,T:0.3")
    assert answer["strategies"] == [{"H": "1"}, {"H": "7/10", "T": "3/10"}]
    assert answer["value"] == ["2/5", "-2/5"] and answer["fixed"][0]["cost"] == "2/5"
    assert answer["details"]["certificate"][0] == {"H": "2/5", "T": "-2/5"}
    assert "best reply is H" in cli.text("solve matching-pennies --fix 1=H:0.7,T:0.3")
    assert cli.json("solve morra --fix 0=best")["fixed"][0]["cost"] == "0"
    assert cli.json("solve morra --fix 0=1 --fix 1=random")["value"] == ["1/2", "-1/2"]


@pytest.mark.parametrize(("tie_break", "value"), [("uniform", 2), ("first", 0), ("last", 4)])
def test_the_tie_break_picks_among_equally_good_replies(tie_break, value):
    solution = solve(Matrix("1; 1", "0; 4"), fix={1: "1"}, tie_break=tie_break)
    assert solution.value == (1, value)
    assert "tie-break" in solution.notes[0]


@given(matrices(SMALL))
def test_every_figure_of_a_zero_sum_game_agrees_with_its_definition(matrix):
    solution = solve(Matrix(matrix))
    row, column = dense(solution, solution.strategies)
    assert_optimal(matrix, solution.value[0], row, column)
    assert solution.win_probability[0] == dot(row, [dot([a > 0 for a in own], column) for own in matrix])
    assert solution.tie_probability == dot(row, [dot([a == 0 for a in own], column) for own in matrix])
    assert solution.details["saddle_points"] == [
        [str(i + 1), str(j + 1)]
        for i, own in enumerate(matrix)
        for j, entry in enumerate(own)
        if entry == min(own) == max(other[j] for other in matrix)
    ]
    extreme = naive_extreme_equilibria(matrix, [[-entry for entry in own] for own in matrix])
    assert solution.details["unique"] == [len({pair[seat] for pair in extreme}) == 1 for seat in (0, 1)]


@given(matrices(st.integers(0, 3), most=5))
def test_dominated_moves_agree_with_comparing_all_pairs(matrix):
    found = {int(each["move"]) - 1: each for each in solve(Matrix(matrix)).details["dominated"][0]}
    for move, own in enumerate(matrix):
        margins = [[a - b for a, b in zip(other, own, strict=True)] for other in matrix]
        if move not in found:
            assert not any(min(each) >= 0 and any(each) for each in margins)
            continue
        mix = [found[move]["by"].get(str(other + 1), 0) for other in range(len(matrix))]
        gains = [dot(column, mix) for column in zip(*margins, strict=True)]
        assert sum(mix) == 1 and min(gains) >= 0 and any(gains)
        assert found[move]["strictly"] == (min(gains) > 0) >= any(min(each) > 0 for each in margins)


def test_the_text_names_saddle_points_and_dominated_moves():
    assert "1/2 of 1 and 1/2 of 2" in str(solve(Matrix("3 0; 0 3; 1 1")))
    text = str(solve(Matrix("3 2; 1 0", rows=("up", "down"))))
    assert "Saddle point: (up, 2)" in text and "down is strictly dominated by up" in text


@settings(max_examples=40)
@given(
    matrices(SMALL) | matrices(st.tuples(SMALL, SMALL)),
    st.sampled_from([{}, {0: "random"}, {1: "1"}, {0: "2"}, {0: "2", 1: "1"}]),
)
def test_the_shortcut_agrees_with_exploring(payoffs, fix):
    assume(len(payoffs) > 1 or fix.get(0) != "2")
    quick, explored = (solve(kind(payoffs), fix=fix).to_dict() for kind in (Matrix, Explored))
    assert quick | {"game": ""} == explored | {"game": ""}


@settings(max_examples=60)
@given(random_games(simultaneous=True, chance=True, choices=False, rewards=True, max_states=5))
def test_minimax_agrees_with_the_stochastic_solver(game):
    solution = solve(game)
    if solution.solver == "minimax":
        assert solution.value == solve(game, solver="stochastic").value


@pytest.mark.parametrize("kind", [Matrix, Explored])
def test_a_fixed_seat_may_leave_moves_out(kind):
    solution = solve(kind("9 0; 1 2; 0 5"), fix={0: {"1": 0, "2": HALF, "3": HALF}})
    assert solution.strategies == ({"2": HALF, "3": HALF}, {"1": 1}) and solution.value[0] == HALF
    # Without the first row the second column would seem dominated, and the second row a best reply.
    assert solution.details["dominated"] is None and solution.details["best_replies"] == [None, ["1"]]


@pytest.mark.parametrize("kind", [Matrix, Explored])
def test_a_table_of_one_cell_has_a_saddle_point(kind):
    solution = solve(kind("3"))
    assert (solution.solver, solution.details["saddle_points"]) == ("minimax", [["1", "1"]])
    assert solve(kind("3"), solver="markov").value == solution.value == (3, -3)


def test_a_large_table_is_not_explored(monkeypatch):
    monkeypatch.setattr(StrategicGame, "play", lambda *_: pytest.fail("a joint move was played"))
    matrix = np.random.default_rng(0).integers(-100, 100, (110, 120))
    solution = solve(Matrix(matrix))
    assert (solution.solver, solution.exact, solution.states) == ("minimax", True, 110 * 120 + 1)
    assert_optimal(matrix.tolist(), solution.value[0], *dense(solution, solution.strategies))
    assert solution.to_dict()["moves"] is None and "no pure equilibrium" in str(solution)


def test_constant_sum_games_have_a_value():
    solution = solve(Matrix("(1, 9) (6, 4); (7, 3) (2, 8)"))
    assert solution.value == (4, 6) and solution.equilibria is None


@pytest.mark.parametrize("kind", [Matrix, Explored])
def test_floats_are_exact_only_where_they_stand_for_something_short(kind):
    assert solve(kind([[0.1, 0], [0, 1 / 3]])).value[0] == Fraction(1, 13)
    solution = solve(kind([[np.pi, 0], [0, np.pi]]))
    assert not solution.exact and solution.value[0] == np.pi / 2 and solution.error < 1e-14


def test_other_positions_of_a_table():
    solution = solve(Matrix("1 2; 3 4"))
    assert solution.after("2,1").value == solve(Matrix("1 2; 3 4"), after="2,1").value == (3, -3)
    with pytest.raises(InputError, match="not a cell"):
        solution.at(("9", "9"))


def test_minimax_refuses_a_game_of_turns():
    with pytest.raises(UnsupportedError, match="no simultaneous moves"):
        solve("add-up", solver="minimax")
