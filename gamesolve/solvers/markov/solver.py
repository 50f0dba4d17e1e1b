"""The solver for games of chance alone."""

from gamesolve.graph.exploration import Layering
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.one_stage import is_one_shot
from gamesolve.solvers.protocol import Problem, Scope


class Markov:
    """An absorbing Markov chain, in fractions, floats or formulas. For games of chance alone."""

    name = "markov"
    scope = Scope(eagerness=30)

    def refusal(self, problem: Problem) -> str | None:
        """Why this solver does not take the problem, or None."""
        if problem.settings.solver is None and problem.layering is Layering.TURNS:
            return "it is too large for one graph"
        if problem.merged_graph.deciders:
            return "players have choices to make"
        if (
            problem.settings.solver is None
            and problem.merged_graph.has_simultaneous
            and is_one_shot(problem.graph)
        ):
            return "it is a table of payoffs, of which minimax has more to say"
        return None

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.markov.answering import chain_answers

        return chain_answers(problem)
