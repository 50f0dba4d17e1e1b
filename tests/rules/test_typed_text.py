"""Moves and fields, as people type them."""

from typing import Literal, NamedTuple

import attrs
import pytest

from gamesolve import InputError, solve
from gamesolve.rules.lines import find_move
from gamesolve.rules.parameters import parameters_of


class Square(NamedTuple):
    row: int
    column: int


class Claim:
    """Take turns claiming one of some things."""

    def __init__(self, *things):
        self.things = things

    def start(self):
        return frozenset(self.things)

    def moves(self, left):
        return [each for each in self.things if each in left]

    def play(self, left, thing):
        return left - {thing}


GRID = Claim((0, 0), (0, 1), (1, 0), (1, 1))


@pytest.mark.parametrize(
    "after", ["1,1,0,1", "1, 1, 0, 1", "1 1,0 1", "[1,1],[0,1]", "(1,1),0,1", ["1,1", [0, 1]]]
)
def test_a_tuple_needs_no_brackets(after):
    assert solve(GRID, after=after).history == ("(1, 1)", "(0, 1)")


def test_other_tuples():
    assert solve(GRID).after("1,1").history == ("(1, 1)",)
    game = Claim(("a", 1), Square(1, 2), ((0, 0), (3, 4)), (-1, 2))
    assert solve(game, after="A,1,1,2,0,0,3,4").state == {(-1, 2)}


def test_a_policy_needs_no_brackets():
    class Once(Claim):
        def play(self, left, thing):
            return frozenset()

    held = solve(Once((0, 0), (1, 1)), fix={0: "1,1:3/4,0,0:1/4"})
    assert [str(move.probability) for move in held.moves] == ["1/4", "3/4"]


def test_what_could_be_two_moves_is_neither():
    with pytest.raises(InputError, match="could begin with"):
        solve(Claim((1,), (2,), (1, 2)), after="1,2")
    assert find_move("0,0", [(0, 0), (1, 1)], ["r1c1", "r2c2"]) is None
    assert find_move("1,1", [(0, 0), (1, 1)], ["1,1", "2,2"]) == 0
    assert find_move("1,1", [(0, 0), (1, 1)], ["a1", "b2"]) == 1
    assert find_move("11", [(1, 1)], ["(1, 1)"]) is None


@attrs.frozen
class Fields:
    plain: bool = True
    optional: bool | None = None


def untyped(flag=None, sizes=(1, 2)):
    return flag, sizes


@attrs.frozen
class Converted:
    flag = attrs.field(default=True, converter=bool)


@pytest.mark.parametrize(
    ("factory", "name"), [(Fields, "plain"), (Fields, "optional"), (Converted, "flag"), (untyped, "flag")]
)
def test_false_is_false(factory, name):
    parameter = parameters_of(factory)[name]
    assert parameter.parse("False") is False and parameter.parse(" true") is True


def test_none_may_be_one_of_the_choices():
    def labelled(labels: Literal["none", "both"] | None = None):
        return labels

    assert parameters_of(labelled)["labels"].parse("none") == "none"


def test_untyped_fields():
    assert parameters_of(untyped)["flag"].parse("none") is None
    assert parameters_of(untyped)["sizes"].parse("1,000,5") == (1000, 5)
