"""Snakes and ladders."""

from fractions import Fraction

import pytest

from gamesolve import solve
from gamesolve.games.snakes_and_ladders import SnakesAndLadders

CHUTES_AND_LADDERS = (
    "1:38,4:14,9:31,21:42,28:84,36:44,51:67,71:91,80:100,"
    "16:6,47:26,49:11,56:53,62:19,64:60,87:24,93:73,95:75,98:78"
)


def test_the_classic_board_takes_39_rolls_on_average_and_7_at_least(cli):
    found = cli.json(f"solve snakes-and-ladders --jumps {CHUTES_AND_LADDERS} --lengths")
    assert (found["solver"], found["exact"], found["winner"]) == ("markov", True, 0)
    assert round(float(Fraction(found["expected_moves"])), 3) == 39.225
    assert min(map(int, found["lengths"]["probabilities"])) == 7


@pytest.mark.parametrize(("overshoot", "rolls"), [("stay", 6), ("bounce", 6), ("win", Fraction(7, 6) ** 5)])
def test_the_ways_to_overshoot(overshoot, rolls):
    assert solve(SnakesAndLadders(6, overshoot=overshoot)).expected_moves == rolls


def test_a_wall_of_snakes_is_endless_unless_a_ladder_is_caught():
    solution = solve(SnakesAndLadders(8, {1: 7, 4: 2, 5: 2}, sides=2))
    assert (solution.win_probability, solution.endless_probability) == ((Fraction(1, 2),), Fraction(1, 2))
    assert solution.expected_moves is None


def test_one_roll_makes_one_jump():
    solution = solve(SnakesAndLadders(20, "2:9, 9:2"))
    assert solution.after(2).state == 9 and "one roll makes one jump" in solution.notes[0]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--jumps 4-14", "not a jump"),
        ("--jumps 4:140", "off the board"),
        ("--jumps 100:1", "off the board"),
        ("--jumps 4:4", "goes nowhere"),
        ("--jumps 4:14,4:15", "Two jumps start on square 4"),
        ("--squares 0", "at least 1"),
        ("--overshoot lose", "not one of"),
    ],
)
def test_bad_boards(cli, options, complaint):
    assert complaint in cli.error(f"solve snakes-and-ladders {options}")
