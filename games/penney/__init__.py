"""Penney's game: whose pattern of coin tosses comes first?"""

from gamesolve.games.penney.pick import PenneyPick
from gamesolve.games.penney.race import Penney

__all__ = ["Penney", "PenneyPick"]
