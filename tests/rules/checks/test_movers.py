"""No solve believes a `canonical` that hands the turn to another seat."""

import pytest

from gamesolve import Game, RulesError, solve
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook


class Coins(Game):
    """Take 1 or 2 coins in turn, and score them. The mover is forgotten with `forgets` coins left."""

    def __init__(self, coins, forgets):
        self.coins, self.forgets = coins, forgets

    def start(self):
        return self.coins, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2) if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, 1 - state[1]

    def reward(self, state, take):
        return take

    def canonical(self, state):
        return (state[0], 0) if state[0] in self.forgets else state


@pytest.mark.parametrize("game", [Coins(6, range(7)), Coins(100, range(10))], ids=["at once", "deep"])
def test_it_is_caught_before_any_solver_starts(game):
    with pytest.raises(RulesError, match=r"`canonical` gives .* seat 1 to move, and there .* seat 0 to move"):
        quick_check(game, Line.from_start(Rulebook(game)))


def test_it_is_caught_at_a_single_state_that_no_sample_reaches():
    with pytest.raises(RulesError, match=r"`canonical` gives \(7, 0\).* changes the mover"):
        solve(Coins(900, [7]), compiled=False)


def test_nobody_is_to_move_at_a_finished_state():
    assert solve(Coins(6, [0])).value == (4, 2)
