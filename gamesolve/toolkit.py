"""What the author of a solver, or of a game's optional hooks, builds on."""

from gamesolve.graph.graph import Graph
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.answers import Answers, Remarks
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem

__all__ = [
    "CHANCE_NODE",
    "FINISHED_NODE",
    "SIMULTANEOUS_NODE",
    "Answers",
    "Evaluation",
    "Graph",
    "Position",
    "Problem",
    "Remarks",
]
