"""The words for a table's equilibria and dominated moves."""

from itertools import product

from gamesolve import SIMULTANEOUS, Game, solve
from gamesolve.games.matrix import Matrix


class Jordan(Game):
    players = 3

    def start(self):
        return None

    def turn(self, shown):
        return SIMULTANEOUS

    def moves(self, shown):
        return list(product("HT", repeat=3))

    def play(self, shown, move):
        return move

    def outcome(self, shown):
        return shown and (int(shown[0] == shown[1]), int(shown[1] == shown[2]), int(shown[2] != shown[0]))


def test_a_mixed_equilibrium_of_three_is_not_called_pure():
    assert str(solve(Jordan())).startswith("The game has 1 known equilibrium")


def test_dominance_is_told_round_by_round():
    game = Matrix("(1, 0) (1, 2) (0, 1); (0, 3) (0, 1) (2, 0)", rows=["U", "D"], columns=["L", "M", "R"])
    text = str(solve(game))
    assert "In round 2 of striking out dominated moves, for the row player, D is strictly" in text
    assert "What survives: U for the row player; M for the column player." in text
