from fractions import Fraction
from functools import cache

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import CHANCE, Game, GameSolveError, InputError, LimitError, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.matching_pennies import MatchingPennies
from gamesolve.games.nim import Nim
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.results import solving
from gamesolve.testing import random_games


def expectimax(game, policies):
    """The first seat's value in a zero-sum game with no cycle."""

    @cache
    def value(state, next_seat):
        row = game.rows[state]
        mover = next_seat if game.turn is None else row.turn
        if isinstance(row.outcome, tuple):
            return row.outcome[0]
        if not row.moves:
            return (1 if row.outcome is None else row.outcome.value) * (1 if mover == 1 else -1)
        after = {move: value(following, 1 - next_seat) for move, following in row.moves.items()}
        if mover is CHANCE or mover in policies:
            mix = row.probabilities if mover is CHANCE else policies[mover](state)
            return sum(chance * after[move] for move, chance in mix.items())
        return (min if mover else max)(after.values())

    return value(0, 0)


def weighted(game, weights):
    def policy(state):
        moves = list(game.rows[state].moves)
        shares = [weights[(state + place) % len(weights)] for place in range(len(moves))]
        shares[0] += not any(shares)
        return {move: Fraction(share, sum(shares)) for move, share in zip(moves, shares, strict=True)}

    return policy


weights = st.lists(st.integers(0, 3), min_size=1, max_size=4)


@given(random_games(chance=True) | random_games(), st.dictionaries(st.integers(0, 1), weights, min_size=1))
def test_value_and_cost_agree_with_expectimax(game, weights_by_seat):
    policies = {seat: weighted(game, each) for seat, each in weights_by_seat.items()}
    solution, held, free = solve(game, fix=policies), expectimax(game, policies), expectimax(game, {})
    assert solution.value == (held, -held)
    assert {each.seat: each.cost for each in solution.fixed} == {
        seat: (held - free if seat else free - held) for seat in policies
    }


@given(random_games(chance=True) | random_games(), st.integers(0, 1))
def test_random_is_uniform(game, seat):
    assert solve(game, fix={seat: "random"}).value[0] == expectimax(game, {seat: weighted(game, [1])})


@given(random_games(cycles=True) | random_games(chance=True, simultaneous=True), st.integers(0, 1))
def test_best_costs_nothing(game, seat):
    free = solve(game).value
    assert solve(game, fix={seat: "best"}).value == free
    assert solve(game, fix={0: "best", 1: "best"}).value == free


def test_always_adding_three_loses(cli):
    found = cli.json("solve add-up --fix 0=greedy")
    assert (found["winner"], found["plies"]) == (1, 8)
    assert found["fixed"] == [{"seat": 0, "policy": "greedy", "free_value": ["1", "-1"], "cost": "2"}]
    assert "Play goes 3, 5, 8, 9, 12, 13, 16, 17, 20, 21." in cli.text(
        "solve add-up --fix 0=greedy --fix 1=best"
    )


def test_random_play_keeps_the_ladder_six_times_by_luck():
    assert solve(AddUp(), fix={0: "random"}).win_probability[0] == Fraction(1, 3**6)


@pytest.mark.parametrize("symmetry", [False, True])
def test_tic_tac_toe_against_random_play(symmetry):
    assert solve(TicTacToe(symmetry), fix={1: "random"}).value[0] == Fraction(191, 192)


def test_a_lopsided_policy_switches_symmetry_off():
    def first_free(board):
        return board.index(".") + 1

    merged, whole = (solve(TicTacToe(symmetry), fix={1: first_free}) for symmetry in (True, False))
    assert merged.moves == whole.moves


@pytest.mark.parametrize(
    "mix",
    [
        "H:0.7,T:0.3",
        "h: 70%, t: 30%",
        "T:3/10,H:7/10",
        {"H": 0.7, "T": 1 - 0.7},
        lambda _: {"H": 0.7, "T": 0.3},
    ],
)
def test_a_mix_is_exploited(mix):
    solution = solve(MatchingPennies(), fix={1: mix})
    assert solution.exact
    assert solution.strategies == ({"H": 1}, {"H": Fraction(7, 10), "T": Fraction(3, 10)})
    assert solution.fixed[0].cost == Fraction(2, 5)


@pytest.mark.parametrize("policy", [1, "1", {1: 1, 99: 0}, "1:1", lambda _: 1, lambda _: "1"])
def test_one_move_throughout(policy):
    solution = solve(AddUp(8), fix={0: policy})
    assert (solution.winner, solution.strategies[0]) == (1, {"1": 1})


def test_a_label_with_a_colon_is_a_move():
    assert solve(Nim((2, 1)), fix={0: "1:2"}).winner == 1
    assert solve(Nim((2,)), fix={0: "1:1:0.25,1:2:0.75"}).value[0] == Fraction(1, 2)


@frozen
class Swapped(Game):
    """Each move has the other's label."""

    def start(self):
        return None

    def moves(self, state):
        return ["a", "b"]

    def play(self, state, move):
        return move

    def outcome(self, state):
        return state and ((1, -1) if state == "a" else (-1, 1))

    def label(self, state, move):
        return "b" if move == "a" else "a"

    def policies(self):
        return {"even": {"a": 0.5, "b": 0.5}}


def test_python_speaks_of_moves_and_text_of_labels():
    def best(_state):
        return "a"

    values = [solve(Swapped(), fix={0: policy}).value[0] for policy in (best, "best", "a", "a:1", "even")]
    assert values == [1, 1, -1, -1, 0]


def test_play_may_leave_the_policy():
    solution = solve(AddUp(), fix={0: "greedy"}).after(1, 1)
    assert solution.strategies[0] == {"3": 1}
    assert solution.value == solve(AddUp(), fix={0: "greedy"}, after=[1, 1]).value


@pytest.mark.parametrize(
    ("fix", "reason"),
    [
        ("2=random", "no seat 2"),
        ("0=gready", "Did you mean greedy?"),
        ("0=3", "plays '3', but the legal moves are"),
        ("0=1:0.5,2:0.4", "total 9/10"),
        ("0=1:1.5,2:-0.5", "negative"),
        ("0=1:0.5,1:0.5", "twice"),
        ("0=1:0.5,2", "no probability"),
        ("0=1:half", "not a number"),
        ("0=7:1", "plays '7'"),
        ("random", "SEAT=POLICY"),
    ],
)
def test_bad_policies(cli, fix, reason):
    assert reason in cli.error("solve add-up --fix", fix)


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (lambda total: 1 // total, "ZeroDivisionError.*test_fixed_strategies.py.*state 0"),
        (lambda _: None, "plays None"),
        (lambda _: [0.5, 0.5], "legal moves are 1, 2, 3"),
        (lambda _: {}, "total 0"),
        ({1: "half", 2: "half"}, "not a distribution"),
        ({1: 0.5, "1": 0.5}, "twice"),
    ],
)
def test_broken_policies(policy, reason):
    with pytest.raises(GameSolveError, match=reason):
        solve(AddUp(), fix={0: policy})


def test_best_needs_one_equilibrium():
    from gamesolve.games.matrix import Matrix

    with pytest.raises(InputError, match="no single equilibrium"):
        solve(Matrix([[2, 0], [0, 1]], [[1, 0], [0, 2]]), fix={0: "best"})


def test_a_fixed_seat_has_no_shortcut():
    with pytest.raises(LimitError, match="--fix"):
        solve(AddUp(10**18), fix={0: "greedy"})


def test_an_unknown_policy_is_refused_though_its_seat_never_moves():
    with pytest.raises(InputError, match="Did you mean greedy"):
        solve(AddUp(1), fix={1: "gredy"})
    assert solve(AddUp(1), fix={1: "1"}).winner == 0


@pytest.mark.parametrize(
    "line",
    [
        "draw add-up --fix 1=greedy -o game.dot",
        "draw add-up --fix 1=greedy -o game.html",
        "play add-up --fix 1=greedy --rounds 2",
    ],
)
def test_the_free_game_is_not_solved_where_no_cost_is_shown(cli, monkeypatch, line):
    solved, run_solver = [], solving.run_solver
    monkeypatch.setattr(solving, "run_solver", lambda problem: solved.append(problem) or run_solver(problem))
    cli.text(line, input="")
    assert [problem.fixed_seats for problem in solved] == [{1}]
