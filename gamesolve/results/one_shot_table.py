"""The payoffs of a game of one simultaneous move, from its rules alone."""

from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line
from gamesolve.rules.payoff_table import PayoffTable, written_table
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE, Rulebook
from gamesolve.solvers.one_shot.from_graph import explored_table
from gamesolve.solvers.one_stage import is_one_shot
from gamesolve.solvers.protocol import Problem, Settings


def one_shot_table(rules: Rulebook, line: Line, max_states: int | None = None) -> PayoffTable | None:
    """What is still to come at the end of a line. None unless all choose at once, and nobody after that."""
    if (written := written_table(rules.game)) is not None and line.labels == ():
        return written
    with blaming(line.position.state, lambda: line.labels):
        if hook(rules.game, "observe") or rules.stage(*line.position).mover != SIMULTANEOUS_NODE:
            return None
    problem = Problem(rules, line, Settings(max_states=max_states))
    return explored_table(problem) if is_one_shot(problem.graph) else None
