import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matrix_oracles import SMALL, WIDE, assert_optimal, matrices, parsed, solve_square

from gamesolve.progress import watch_progress
from gamesolve.solvers import matrix_game
from gamesolve.solvers.linear.matrix_games import mehrotra, shapley_snow
from gamesolve.solvers.linear.matrix_games.mehrotra import interior_supports
from gamesolve.solvers.linear.matrix_games.self_dual_simplex import precise_kernel
from gamesolve.solvers.linear.matrix_games.shapley_snow import highs_kernel, well_scaled
from gamesolve.solvers.matrix_game import certified_value, solve_matrix_game


def naive_value(matrix):
    """The best guarantee among the row mixes that equalise some square submatrix."""
    guarantees = []
    for size in range(1, min(len(matrix), len(matrix[0])) + 1):
        for rows in combinations(matrix, size):
            columns = list(zip(*rows, strict=True))
            for chosen in combinations(columns, size):
                found = solve_square([[*column, -1, 0] for column in chosen] + [[1] * size + [0, 1]])
                if found and min(mix := found[:-1]) >= 0:
                    guarantees.append(min(sum(p * a for p, a in zip(mix, c, strict=True)) for c in columns))
    return max(guarantees)


def random_matrix(height, width, entry, seed=1):
    random = Random(seed)
    return [[entry(random) for _ in range(width)] for _ in range(height)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 -1; -1 1", "0"),
        ("-2 3; 3 -4", "1/12"),
        ("4 2 1 0; 1 3 0 -1; -2 2 2 -2; -1 0 3 1; 0 1 2 4", "14/9"),
        ("-7", "-7"),
        ("-1 -3; -4 -2", "-5/2"),
        ("0 0; 0 0", "0"),
        ("1e30 0; 0 1e-30", Fraction(10**30, 10**60 + 1)),
    ],
)
def test_known_values(text, value):
    found = solve_matrix_game(parsed(text))
    assert found.value == Fraction(value)
    assert_optimal(parsed(text), *found)


def test_a_tournament_that_defeats_support_enumeration_in_floats():
    text = "0 -1 -1 -1 1 -1; 1 0 1 -1 -1 -1; 1 -1 0 -1 -1 1; 1 1 1 0 -1 -1; -1 1 1 1 0 -1; 1 1 -1 1 1 0"
    found, third = solve_matrix_game(parsed(text)), Fraction(1, 3)
    assert found.row == found.column == (0, 0, third, 0, third, third)


@given(matrices(SMALL | WIDE))
def test_the_value_agrees_with_a_naive_search(matrix):
    found = solve_matrix_game(matrix)
    assert found.value == naive_value(matrix)
    assert_optimal(matrix, *found)


@given(matrices(st.integers(0, 1), most=9))
def test_pivoting_ends_on_degenerate_matrices(matrix):
    assert certified_value(matrix, *matrix_game._by_simplex(matrix)) is not None


@given(matrices(st.integers(-2, 2) | st.integers(-(10**40), 10**40), most=6))
def test_precise_floats_find_an_optimal_kernel_from_any_start(matrix):
    rows, columns = precise_kernel(matrix, [0], [len(matrix[0]) - 1], 4000)
    part = [[matrix[row][column] for column in columns] for row in rows]
    assert solve_matrix_game(part).value == solve_matrix_game(matrix).value


@pytest.mark.parametrize(
    "entry",
    [
        lambda random: random.randint(-100, 100),
        lambda random: random.randint(0, 1),
        lambda random: random.choice((-1, 1)) * Fraction(10) ** random.randint(-30, 30),
        lambda random: 10**30 + random.randint(0, 9),
        lambda random: random.randint(0, 1) * 10**400 + random.randint(0, 9),
        lambda random: random.random(),
    ],
    ids=["integers", "ties", "badly scaled", "far from 0", "beyond floats", "floats"],
)
def test_large_matrices_need_no_exact_pivoting(entry, monkeypatch):
    monkeypatch.delattr(matrix_game, "_by_simplex")
    monkeypatch.setattr(matrix_game, "MOST_PIVOTING_WORK", 0)
    matrix = random_matrix(16, 21, entry)
    assert_optimal(matrix, *solve_matrix_game(matrix))


def test_wrong_kernels_are_caught_and_pivoting_takes_over(monkeypatch):
    wrong = [([0], [0]), ([0, 1], [0]), ([], []), ([0, 0], [1, 2]), ([0, 1, 2], [3, 4, 5])]
    monkeypatch.setattr(shapley_snow, "_likely_kernels", lambda _matrix: iter(wrong))
    matrix = random_matrix(33, 33, lambda random: random.randint(-9, 9))
    assert_optimal(matrix, *solve_matrix_game(matrix))


@pytest.mark.parametrize("shape", [(60, 45), (45, 60), (1500, 12)])
def test_interior_points_and_the_simplex_pick_the_same_moves(shape):
    payoffs = well_scaled(random_matrix(*shape, lambda random: random.randint(-1000, 1000)))
    assert interior_supports(payoffs) == highs_kernel(payoffs)


def test_interior_points_do_not_stop_at_the_start_when_every_chance_is_small(monkeypatch):
    monkeypatch.setattr(mehrotra, "_CLEAR_RATIO", 100)
    payoffs = np.zeros((101, 101))
    payoffs[0], payoffs[:, 0], payoffs[0, 0] = 1, -1, 0
    assert interior_supports(payoffs) == ([0], [0])


def test_an_interrupt_gets_through_highs():
    def interrupt(*_progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watch_progress(interrupt):
        highs_kernel(np.random.default_rng(0).random((1000, 1000)))


def test_the_certificate_refuses_what_is_not_optimal():
    pennies = [[1, -1], [-1, 1]]
    assert certified_value(pennies, [1, 1], [3, 3]) == 0
    for row, column in [([2, 1], [1, 1]), ([1, 1], [1, 2]), ([0, 0], [1, 1]), ([-1, -1], [1, 1])]:
        assert certified_value(pennies, row, column) is None


def test_a_small_game_imports_nothing_heavy():
    script = (
        "import sys, gamesolve; str(gamesolve.solve('matching-pennies')); str(gamesolve.solve('matrix'));"
        "print(sorted({'numpy', 'scipy', 'flint', 'highspy', 'llvmlite'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
