"""A Grundy value is for impartial games, and a state that says whose turn it is may hide a partizan one."""

from typing import NamedTuple

import pytest

from gamesolve import Game, solve


class Pile(NamedTuple):
    left: int
    mover: str


class Takes(Game):
    def __init__(self, kind, first, second):
        self.kind, self.steps = kind, {first: (1, 3), second: (2, 3)}

    def start(self):
        return self.kind((9, next(iter(self.steps))))

    def moves(self, pile):
        return [step for step in self.steps[pile[1]] if step <= pile[0]]

    def play(self, pile, step):
        return self.kind((pile[0] - step, next(each for each in self.steps if each != pile[1])))


@pytest.mark.parametrize("game", [Takes(tuple, 0, 1), Takes(tuple, True, False), Takes(Pile._make, "L", "R")])
def test_a_state_with_the_turn_in_it_has_no_grundy_value(game):
    assert solve(game).to_dict()["details"]["grundy"] is None


@pytest.mark.parametrize(("heaps", "grundy"), [((1,), 1), ((1, 1), 0), ((1, 1, 1), 1)])
def test_a_heap_that_only_empties_is_no_turn(heaps, grundy):
    assert solve("nim", heaps=heaps).grundy == grundy
