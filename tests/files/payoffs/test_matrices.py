from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from gamesolve import InputError, LimitError, solve
from gamesolve.games.matrix import Matrix


def payoffs(game):
    return [game.table.payoffs(cell) for cell in range(game.table.cells)]


@pytest.mark.parametrize(
    "given",
    [
        "1 -0.1 2; -3 0 4",
        " 1  \u22121/10 +2;-3 0 4; ",
        "1,-0.1,2;-3,0,4",
        "1, -0.1, 2\n-3, 0, 4",
        "1 -0,1 2; -3 0 4",
        "[1 -0.1 2; -3 0 4]",
        "[[1, -0.1, 2], [-3, 0, 4]]",
        "[[1,-0.1,2],[-3,0,4]]",
        "[[ 1 -0.1 2]\n [-3 0 4]]",
        [[1, -0.1, 2], [-3, 0, 4]],
        ((True, Decimal("-0.1"), "2"), [Fraction(-3), np.int8(0), np.float64(4)]),
        np.array([[1, -0.1, 2], [-3, 0, 4]]),
        np.array([[1, -0.1, 2], [-3, 0, 4]], dtype=np.float32),
        [np.array([1, -0.1, 2]), (each for each in (-3, 0, 4))],
    ],
)
def test_one_matrix_in_many_forms(given):
    game = Matrix(given)
    assert game.table.labels == (("1", "2"), ("1", "2", "3")) and game.table.exact
    assert payoffs(game) == [(each, -each) for each in (1, Fraction(-1, 10), 2, -3, 0, 4)]


@pytest.mark.parametrize(
    "given",
    [
        ("(3, 0.5) (0, 5)",),
        ("(3,0.5),(0,5)",),
        ("(3; 0.5), (0; 5)",),
        ("3,0.5 0,5",),
        ("[[[3, 0.5], [0, 5]]]",),
        ("3 0", "1/2 5"),
        ([[(3, 0.5), (0, 5)]],),
        (np.array([[[3, 0.5], [0, 5]]]),),
        (np.array([[3, 0]], dtype=np.uint8), [[0.5, 5]]),
    ],
)
def test_pairs_in_many_forms(given):
    assert payoffs(Matrix(*given)) == [(3, Fraction(1, 2)), (0, 5)]


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (("1 2; 3",), "row 2, column 2: this row is shorter"),
        (("1 2; 3 x",), "row 2, column 2: 'x'"),
        (("1,,2",), "row 1, column 2: the cell is empty"),
        (("3,0 0,5; 5,0 1,1",), r"ambiguous.*\(3, 0\)"),
        (("",), "empty"),
        (([[]],), "empty"),
        (([1, 2],), "list of rows"),
        ((np.zeros(3),), "list of rows"),
        (([[1, float("nan")]],), "row 1, column 2: nan"),
        (([[1, None]],), "row 1, column 2: None"),
        (([[1, [2]]],), "row 1, column 2"),
        (([[(1, 2), 3]],), "row 1, column 2: 3 is not a pair"),
        ((np.ma.masked_equal([[1, 2]], 2),), "row 1, column 2"),
        (("1 2", "1; 2"), "1 by 2, but the column payoffs are 2 by 1"),
        (("(1, 2)", "3"), "either pairs or two matrices"),
        (("(1, -1)", "3"), "either pairs or two matrices"),
        (("1 2", None, ("a", "b")), "row labels number 2"),
    ],
)
def test_bad_matrices(given, complaint):
    with pytest.raises(InputError, match=complaint):
        Matrix(*given)


def test_a_huge_array_is_refused_before_it_is_read():
    with pytest.raises(LimitError, match="5,000 by 5,000"):
        Matrix(np.broadcast_to(0, (10**5, 10**5)))


def test_many_random_floats_keep_their_binary_values():
    array = np.random.default_rng(0).random((101, 101))
    game = Matrix(array)
    assert not game.table.exact
    assert [first for first, _ in payoffs(game)] == array.ravel().tolist()


def test_solve_takes_a_bare_matrix():
    assert (
        solve([[-2, 3], [3, -4]]).value == solve(np.array([[-2, 3], [3, -4]])).value == solve("morra").value
    )


def test_the_command(cli):
    assert cli.json('solve matrix --payoffs "-2 3; 3 -4" --rows one,two')["strategies"][0]["one"] == "7/12"
    assert len(cli.json('solve matrix --payoffs "2 0; 0 1" --column-payoffs "1 0; 0 2"')["equilibria"]) == 3
    assert "needs --payoffs" in cli.error('solve matrix --column-payoffs "1 0; 0 2"')


def test_two_data_frames_must_list_the_moves_alike():
    def frame(index, columns):
        return SimpleNamespace(index=index, columns=columns, to_numpy=lambda: np.array([[1, 2], [3, 4]]))

    first = frame(["U", "D"], ["L", "R"])
    assert Matrix(first, first).table.labels == (("U", "D"), ("L", "R"))
    assert Matrix(first, frame([0, 1], [0, 1]), rows="a,b").table.labels == (("a", "b"), ("L", "R"))
    for second in (frame(["D", "U"], ["L", "R"]), frame(["L", "R"], ["U", "D"])):
        with pytest.raises(InputError, match="another order"):
            Matrix(first, second)
