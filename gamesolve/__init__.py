"""Write a game's rules in a few lines of Python; get who wins, how and why, with a picture."""

from typing import TYPE_CHECKING

from gamesolve.api import solve
from gamesolve.errors import (
    GameSolveError,
    GameSolveWarning,
    InputError,
    LimitError,
    RulesError,
    UnsupportedError,
)
from gamesolve.files.discovery import load_game
from gamesolve.lazy import export_lazily
from gamesolve.results.solution import Solution
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.probabilities import parse_probability, symbol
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

if TYPE_CHECKING:
    from gamesolve.analysis.counting import count
    from gamesolve.analysis.goodness_of_fit import goodness_of_fit
    from gamesolve.analysis.learning import Learner
    from gamesolve.analysis.lengths import length_distribution
    from gamesolve.analysis.simulation import simulate
    from gamesolve.analysis.sweeps import sweep
    from gamesolve.files.payoffs.matrices import MatrixGame
    from gamesolve.files.payoffs.writing import write_payoffs
    from gamesolve.files.saves.loading import load
    from gamesolve.views.diagram.drawing import draw
    from gamesolve.views.plots.plotting import plot

export_lazily(
    globals(),
    {
        "analysis.counting": "count",
        "analysis.goodness_of_fit": "goodness_of_fit",
        "analysis.learning": "Learner",
        "analysis.lengths": "length_distribution",
        "analysis.simulation": "simulate",
        "analysis.sweeps": "sweep",
        "files.payoffs.matrices": "MatrixGame",
        "files.payoffs.writing": "write_payoffs",
        "files.saves.loading": "load",
        "views.diagram.drawing": "draw",
        "views.plots.plotting": "plot",
    },
)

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
    "Learner",
    "LimitError",
    "MatrixGame",
    "Outcome",
    "RulesError",
    "Solution",
    "Solver",
    "Turn",
    "UnsupportedError",
    "count",
    "draw",
    "goodness_of_fit",
    "length_distribution",
    "load",
    "load_game",
    "parse_probability",
    "plot",
    "simulate",
    "solve",
    "sweep",
    "symbol",
    "write_payoffs",
]
