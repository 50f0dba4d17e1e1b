"""Write a game's rules in a few lines of Python; get who wins, how and why, with a picture."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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
from gamesolve.solving import solve

# These load when first used, so that a small solve does not pay for them.
_LATER = {
    "Learner": "analysis.learning",
    "count": "analysis.counting",
    "goodness_of_fit": "analysis.goodness_of_fit",
    "write_payoffs": "files.writing",
    "draw": "views.diagram.drawing",
    "length_distribution": "analysis.lengths",
    "load": "saving.loading",
    "plot": "views.plots.plotting",
    "simulate": "analysis.simulation",
    "sweep": "analysis.sweeps",
}

if TYPE_CHECKING:
    from gamesolve.analysis.counting import count
    from gamesolve.analysis.goodness_of_fit import goodness_of_fit
    from gamesolve.analysis.learning import Learner
    from gamesolve.analysis.lengths import length_distribution
    from gamesolve.analysis.simulation import simulate
    from gamesolve.analysis.sweeps import sweep
    from gamesolve.files.writing import write_payoffs
    from gamesolve.saving.loading import load
    from gamesolve.views.diagram.drawing import draw
    from gamesolve.views.plots.plotting import plot
else:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'gamesolve' has no attribute {name!r}")
        return getattr(import_module(f"gamesolve.{_LATER[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})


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
