from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import UnsupportedError, solve
from gamesolve.games.nim import Nim


@cache
def winning_moves(heaps, misere):
    """None where the mover has won without moving."""
    if not any(heaps):
        return None if misere else set()
    return {
        (heap + 1, taken)
        for heap, size in enumerate(heaps)
        for taken in range(1, size + 1)
        if winning_moves((*heaps[:heap], size - taken, *heaps[heap + 1 :]), misere) == set()
    }


@given(st.lists(st.integers(0, 4), min_size=1, max_size=4).map(tuple), st.booleans())
def test_every_solver_agrees_with_a_recursion(heaps, misere):
    game, winning = Nim(heaps, misere), winning_moves(heaps, misere)
    solutions = [solve(game, solver=name) for name in ["induction", "bouton", "sprague-grundy"][: 3 - misere]]
    for solution in solutions:
        assert solution.winner == (winning == set())
        assert set(solution.best_moves) == (winning or set(game.moves(heaps)))
        assert solution.grundy == solutions[0].grundy
        assert (solution.grundy is None) == misere
        assert [move.value for move in solution.moves] == [move.value for move in solutions[0].moves]


def test_small_heaps_are_explored(cli):
    found = cli.json("solve nim --heaps 3,4,5")
    assert (found["solver"], found["states"], found["best_moves"]) == ("induction", 120, ["1:2"])
    assert found["details"]["grundy"] == 2
    assert "3 xor 4 xor 5 = 2" in cli.text("solve nim")


def test_huge_heaps(cli):
    found = cli.json("solve nim --heaps 10^18,10^18,5")
    assert (found["winner"], found["best_moves"], found["details"]["grundy"]) == (0, ["3:5"], 5)
    lost = cli.json("solve nim --heaps 10^18,10^18")
    assert lost["winner"] == 1
    assert any("only some of the best" in note for note in lost["notes"])


def test_many_moves_are_numbered_as_they_are_listed():
    game = Nim((7000, 0, 6000))
    moves = game.moves(game.start())
    listed = list(moves)
    assert [moves[place] for place in range(len(moves))] == listed
    assert (moves[-1], moves[6999:7001]) == ((3, 6000), [(1, 7000), (3, 1)])


def test_misere_is_no_sum():
    with pytest.raises(UnsupportedError, match="LAST_MOVER_WINS"):
        solve(Nim(misere=True), solver="sprague-grundy")


@pytest.mark.parametrize("typed", ["3,4,5", "3 4 5", " 3, 4, 5,", "(3, 4, 5)", "[3,4,5]", "3;4;5"])
def test_heaps_as_typed(cli, typed):
    assert cli.json("solve nim --heaps", typed)["parameters"]["heaps"] == [3, 4, 5]


@pytest.mark.parametrize(
    ("typed", "heaps"),
    [("1,000,000", (10**6,)), ("100,200,300", (100, 200, 300)), ("1,000, 2,500", (1000, 2, 500))],
)
def test_thousands(typed, heaps):
    assert Nim(typed).heaps == heaps


@pytest.mark.parametrize(
    ("typed", "reason"), [("3,-1", "0 or more"), ("", "no heaps"), ("2.5", "whole"), ("x", "'x'")]
)
def test_bad_heaps(cli, typed, reason):
    assert reason in cli.error("solve nim --heaps", typed)


def test_too_many_moves_to_number(cli):
    assert "limit" in cli.error("solve nim --heaps 10^30,1", code=3)


@given(
    st.lists(st.integers(0, 9), min_size=1, max_size=3).map(tuple),
    st.sets(st.integers(1, 6), min_size=1, max_size=3) | st.sampled_from(["squares", range(1, 4)]),
    st.booleans(),
)
def test_any_steps_agree_with_a_recursion(heaps, steps, misere):
    takes = [1, 4, 9] if steps == "squares" else sorted(steps)

    def options(heaps):
        return {
            (heap + 1, taken): (*heaps[:heap], size - taken, *heaps[heap + 1 :])
            for heap, size in enumerate(heaps)
            for taken in takes
            if taken <= size
        }

    @cache
    def wins(heaps):
        return not all(map(wins, following.values())) if (following := options(heaps)) else misere

    game = Nim(heaps, misere, steps=steps)
    winning = {move for move, following in options(heaps).items() if not wins(following)}
    general = solve(game)
    assert game.size_at_least(heaps, frozenset())[0] <= general.states
    assert general.solver == "induction"
    for solution in [
        general,
        *(solve(game, solver=name) for name in ["subtraction", "sprague-grundy"] if not misere),
    ]:
        assert (solution.winner == 0) == wins(heaps)
        assert set(solution.best_moves) == (winning or set(options(heaps)))
        assert solution.grundy == general.grundy
        assert str(solution)


def test_steps_on_huge_heaps(cli):
    # With steps 1, 3 and 4 the values are 0 1 0 1 2 3 2, and repeat. 10^18 is 1 mod 7.
    found = cli.json("solve nim --steps 1,3,4 --heaps 10^18,5")
    assert (found["solver"], found["details"]["grundy"]) == ("subtraction", 1 ^ 3)
    assert "at least" in cli.error("solve nim --steps 1,3,4 --heaps 10^18,5 --misere", code=3)
    assert "limit" in cli.error("solve nim --steps squares --heaps 10^7,5", code=3)
    assert "multiply" in cli.error("solve nim --steps 1,x2")


def test_the_binary_table(cli):
    assert (
        "  0 1 1  = 3  heap 1\n  1 0 0  = 4  heap 2\n  1 0 1  = 5  heap 3\n  0 1 0  = 2  nim-sum"
        in cli.text("solve nim")
    )
