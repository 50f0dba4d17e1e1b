"""For the tests of games and of solvers. Only `random_games` needs Hypothesis."""

from gamesolve.testing.full import CheckReport, check_game
from gamesolve.testing.strategies import random_games
from gamesolve.testing.table_game import TableGame, TableRow

__all__ = ["CheckReport", "TableGame", "TableRow", "check_game", "random_games"]
