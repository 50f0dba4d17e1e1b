"""Write a game's rules in a few lines of Python; get who wins, how and why, with a picture."""

from typing import TYPE_CHECKING

from gamesolve import views as _views  # noqa: F401  (it registers what results are shown by)
from gamesolve.api import count, draw, playtest, plot, solve, sweep, write_payoffs, write_tree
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
from gamesolve.rules.partizan import Partizan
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
from gamesolve.rules.rolls import dice
from gamesolve.solvers.protocol import Solver

if TYPE_CHECKING:
    from gamesolve.analysis.goodness_of_fit import goodness_of_fit
    from gamesolve.analysis.learning import Learner
    from gamesolve.analysis.lengths import length_distribution
    from gamesolve.analysis.scores import score_distribution
    from gamesolve.analysis.simulation import simulate
    from gamesolve.analysis.visiting import visits
    from gamesolve.files.payoffs.matrices import MatrixGame
    from gamesolve.files.saves.loading import load
    from gamesolve.rules.game_tree import GameTree
    from gamesolve.solvers.conway.game_value import GameValue
    from gamesolve.version import __version__ as __version__

export_lazily(
    globals(),
    {
        "analysis.goodness_of_fit": "goodness_of_fit",
        "analysis.learning": "Learner",
        "analysis.lengths": "length_distribution",
        "analysis.scores": "score_distribution",
        "analysis.simulation": "simulate",
        "analysis.visiting": "visits",
        "files.payoffs.matrices": "MatrixGame",
        "files.saves.loading": "load",
        "rules.game_tree": "GameTree",
        "solvers.conway.game_value": "GameValue",
        "version": "__version__",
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
    "GameTree",
    "GameValue",
    "InputError",
    "JointMoves",
    "Learner",
    "LimitError",
    "MatrixGame",
    "Outcome",
    "Partizan",
    "RulesError",
    "Solution",
    "Solver",
    "Turn",
    "UnsupportedError",
    "count",
    "dice",
    "draw",
    "goodness_of_fit",
    "length_distribution",
    "load",
    "load_game",
    "parse_probability",
    "playtest",
    "plot",
    "score_distribution",
    "simulate",
    "solve",
    "sweep",
    "symbol",
    "visits",
    "write_payoffs",
    "write_tree",
]
