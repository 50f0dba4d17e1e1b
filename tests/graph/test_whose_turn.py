"""A Grundy value is for impartial games, and a state that says whose turn it is may hide a partizan one."""

from typing import NamedTuple

import pytest
from attrs import frozen

from gamesolve import Game, load, solve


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


@frozen
class Unequal(Game):
    def start(self):
        return 9, 0

    def moves(self, pile):
        return [step for step in (1 + pile[1], 3) if step <= pile[0]]

    def play(self, pile, step):
        return pile[0] - step, 1 - pile[1]


@pytest.mark.parametrize("memory", [None, 10**6])
def test_nor_has_it_one_in_layers_or_in_a_save(memory, tmp_path):
    found = solve(Unequal(), compiled=True, memory=memory, save=tmp_path / "kept")
    assert found.compiled and (found._table.answers.graph is None) == bool(memory)
    for each in (found, load(tmp_path / "kept", Unequal())):
        assert (each.grundy, each.moves) == (None, solve(Unequal()).moves)


@pytest.mark.parametrize(("heaps", "grundy"), [((1,), 1), ((1, 1), 0), ((1, 1, 1), 1)])
def test_a_heap_that_only_empties_is_no_turn(heaps, grundy):
    assert solve("nim", heaps=heaps).grundy == grundy
