"""With `canonical`, the moves that are played at a mirror image must earn the value that it is given."""

from fractions import Fraction

import pytest

from gamesolve import Game, load, solve


class Mirrored(Game):
    """A state is a step and a side. One side lists the moves backward."""

    players = 1

    def start(self):
        return 0, True

    def canonical(self, state):
        return state[0], False

    def moves(self, state):
        return ["wait", "go"][:: 1 if state[1] else -1]


class Toll(Mirrored):
    """Waiting is free, and after the toll it leads back to the start."""

    def play(self, state, move):
        return (0, True) if move == "wait" else (state[0] + 1, state[1])

    def reward(self, state, move):
        return -2 if move == "go" and not state[0] else 0

    def outcome(self, state):
        return (-2,) if state[0] == 2 else None

    canonical = Mirrored.canonical


class Delay(Mirrored):
    players = 2

    def play(self, state, move):
        return state[0] + 1, True

    def discount(self, state, move):
        return Fraction(1, 2) if move == "wait" else 1

    def outcome(self, state):
        return (4, 2) if state[0] == 2 else None

    canonical = Mirrored.canonical


@pytest.mark.parametrize(("game", "value"), [(Toll(), (-4,)), (Delay(), (4, 2))])
def test_the_line_earns_the_value(game, value, tmp_path):
    for solution in solve(game, save=tmp_path / "save"), load(tmp_path / "save", game):
        assert (solution.value, solution.line, solution.plies) == (value, ("go", "go"), 2)
        assert next(solution.positions()).plies == 2
