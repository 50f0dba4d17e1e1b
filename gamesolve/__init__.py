"""Write a game's rules in a few lines of Python; get who wins, how and why, with a picture."""

from gamesolve.errors import (
    GameSolveError,
    GameSolveWarning,
    InputError,
    LimitError,
    RulesError,
    UnsupportedError,
)
from gamesolve.results.solution import Solution
from gamesolve.rules.discovery import load_game
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.protocol import (
    CHANCE,
    LAST_MOVER_LOSES,
    LAST_MOVER_WINS,
    SIMULTANEOUS,
    TIE,
    Game,
    Outcome,
    Turn,
)
from gamesolve.solvers.protocol import Solver
from gamesolve.solving import solve

__all__ = [
    "CHANCE",
    "LAST_MOVER_LOSES",
    "LAST_MOVER_WINS",
    "SIMULTANEOUS",
    "TIE",
    "Game",
    "GameSolveError",
    "GameSolveWarning",
    "InputError",
    "JointMoves",
    "LimitError",
    "Outcome",
    "RulesError",
    "Solution",
    "Solver",
    "Turn",
    "UnsupportedError",
    "load_game",
    "solve",
]
