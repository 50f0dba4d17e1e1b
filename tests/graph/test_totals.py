"""What two players have still to share differs from node to node, and must follow each node about."""

from fractions import Fraction

import pytest
from attrs import frozen
from seeded_games import every_position

from gamesolve import CHANCE, Game, solve


@frozen
class Coins(Game):
    """The mover takes one coin or two, and a toss says who moves next. A state is (coins, seat, tossing)."""

    worth: Fraction

    def start(self):
        return 7, 0, False

    def turn(self, state):
        return CHANCE if state[2] else state[1]

    def moves(self, state):
        return [0, 1] if state[2] else [1, 2][: state[0]]

    def play(self, state, move):
        return (state[0], move, False) if state[2] else (state[0] - move, state[1], True)

    def reward(self, state, move):
        return (0, 0) if state[2] else move * self.worth

    def outcome(self, state):
        return None if state[0] else (0, 0)


@pytest.mark.parametrize("worth", [1, Fraction(1, 3), 10**19])
def test_values_in_floats_add_up_to_the_coins_and_are_the_exact_ones(worth):
    exact, in_floats = solve(Coins(worth), exact=True), solve(Coins(worth), exact=False)
    assert exact.value == (Fraction(9, 2) * worth, Fraction(5, 2) * worth)
    for each in every_position(exact).values():
        assert in_floats.after(*each.history).value == pytest.approx(each.value, abs=1e-9 * worth)
