"""For the tests of games and of solvers. Only `random_games` needs Hypothesis."""

from gamesolve.testing.strategies import random_games
from gamesolve.testing.table_game import TableGame, TableRow

__all__ = ["TableGame", "TableRow", "random_games"]
