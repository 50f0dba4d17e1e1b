from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from attrs import frozen
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matrix_oracles import SMALL, dense, is_best_reply, matrices, naive_extreme_equilibria, parsed

from gamesolve import SIMULTANEOUS, GameSolveError, LimitError, solve
from gamesolve.games.matrix import Matrix
from gamesolve.solvers.linear.matrix_games.tableau import Effort, made_positive, transposed
from gamesolve.solvers.nash import equilibria
from gamesolve.solvers.nash.lemke_howson import lemke_howson

BIMATRICES = matrices(st.tuples(SMALL, SMALL))


@frozen
class AllAtOnce:
    payoffs: dict
    players: int = 3

    def start(self):
        return ()

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return list(self.payoffs)

    def play(self, state, move):
        return move

    def outcome(self, state):
        return self.payoffs.get(state)


def split(pairs):
    return [[[cell[seat] for cell in row] for row in pairs] for seat in (0, 1)]


def listed(solution):
    return [dense(solution, each.strategies) for each in solution.equilibria]


def test_a_degenerate_game_has_two_extreme_equilibria():
    solution = solve(Matrix("-3 3; -3 5", "2 7; 4 2"))
    assert listed(solution) == [((0, 1), (1, 0)), ((Fraction(2, 7), Fraction(5, 7)), (1, 0))]
    assert solution.equilibria_complete
    assert solution.value is None and solution.strategies is None
    assert "degenerate" in solution.notes[0]


def test_a_game_with_eight_extreme_equilibria():
    first, second = parsed("0 0 6 0 0; 0 0 3 2 1; 4 3 0 0 1"), parsed("3 0 2 1 0; 0 2 0 0 4; 4 0 2 4 4")
    assert len(solve(Matrix(-np.array(first), -np.array(second))).equilibria) == 8


def test_coordination_has_an_equilibrium_for_every_set_of_moves():
    assert len(set(listed(solve(Matrix(np.eye(7), np.eye(7)))))) == 2**7 - 1


def test_a_lone_equilibrium_gives_the_value():
    solution = solve(Matrix("(3, 3) (0, 5); (5, 0) (1, 1)", rows=("C", "D"), columns=("C", "D")))
    assert solution.value == (1, 1)
    assert solution.strategies == ({"D": 1}, {"D": 1}) == solution.equilibria[0].strategies
    assert solution.tie_probability == 1


@settings(max_examples=80)
@given(BIMATRICES)
def test_extreme_equilibria_agree_with_a_naive_search(pairs):
    assume(len({sum(cell) for row in pairs for cell in row}) > 1)
    solution = solve(Matrix(pairs))
    assert solution.equilibria_complete
    assert sorted(listed(solution)) == sorted(naive_extreme_equilibria(*split(pairs)))


@given(matrices(st.tuples(SMALL, SMALL), most=6))
def test_lemke_howson_ends_at_an_equilibrium(pairs):
    first, second = split(pairs)
    second = transposed(second)
    found = lemke_howson(made_positive(first), made_positive(second), Effort(10**6))
    row, column = (
        [Fraction(mix.get(move, 0), sum(mix.values())) for move in range(len(own))]
        for mix, own in zip(found, (first, second), strict=True)
    )
    assert is_best_reply(first, row, column) and is_best_reply(second, column, row)


def test_a_search_that_is_cut_off_says_so_and_still_gives_an_equilibrium(monkeypatch):
    monkeypatch.setattr(equilibria, "_MOST_MOVES_IN_EARNEST", 0)
    monkeypatch.setattr(equilibria, "_BRIEF_EFFORT", 0)
    solution = solve(Matrix("2 0; 0 1", "0 1; 1 0"))
    assert listed(solution) == [((Fraction(1, 2),) * 2, (Fraction(1, 3), Fraction(2, 3)))]
    assert solution.equilibria_complete is False and solution.value is None
    assert "may be missing" in " ".join(solution.notes)
    monkeypatch.setattr(equilibria, "_EFFORT", 0)
    with pytest.raises(LimitError, match="no pure equilibrium"):
        solve(Matrix("2 0; 0 1", "0 1; 1 0"))


def test_a_list_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(equilibria, "MOST_EQUILIBRIA", 4)
    solution = solve(Matrix(np.eye(3), np.eye(3)))
    assert len(solution.equilibria) == 4 and not solution.equilibria_complete
    assert "only so many" in " ".join(solution.notes)


def test_a_false_equilibrium_is_never_reported(monkeypatch):
    monkeypatch.setattr(equilibria, "extreme_equilibria", lambda *_: iter([({0: 1}, {1: 1})]))
    with pytest.raises(GameSolveError, match="failed its check"):
        solve(Matrix(np.eye(2), np.eye(2)))


def test_strict_dominance_settles_a_large_game():
    effort = np.arange(60)
    own = 2 * effort[None, :] - effort[:, None]
    assert solve(Matrix(own, own.T)).strategies == ({"1": 1}, {"1": 1})


@given(st.lists(st.integers(1, 3), min_size=3, max_size=4), st.randoms(use_true_random=False))
@settings(max_examples=40)
def test_pure_equilibria_agree_with_trying_every_deviation(shape, random):
    assume(max(shape) > 1)
    payoffs = {cell: tuple(random.randint(0, 2) for _ in shape) for cell in product(*map(range, shape))}
    stable = [
        cell
        for cell, paid in payoffs.items()
        if all(
            payoffs[*cell[:seat], move, *cell[seat + 1 :]][seat] <= paid[seat]
            for seat, count in enumerate(shape)
            for move in range(count)
        )
    ]
    solution = solve(AllAtOnce(payoffs, len(shape)))
    assert [(each.strategies, each.value) for each in solution.equilibria] == [
        (tuple({str(move): 1} for move in cell), payoffs[cell]) for cell in stable
    ]
    assert solution.equilibria_complete is False and solution.value is None
    assert "mixed ones were not sought" in " ".join(solution.notes)


def test_three_players_with_no_pure_equilibrium_and_one_of_them_fixed():
    game = AllAtOnce({(a, b, c): (a == b, b == c, c != a) for a, b, c in product((0, 1), repeat=3)})
    solution = solve(game)
    assert solution.to_dict()["equilibria"] == []
    assert "this one has a mixed one" in str(solution)
    fixed = solve(game, fix={2: "0:0.25,1:0.75"})
    assert fixed.strategies == ({"1": 1}, {"1": 1}, {"0": Fraction(1, 4), "1": Fraction(3, 4)})
    assert fixed.value == (1, Fraction(3, 4), Fraction(1, 4))
