"""The solver for games of chance alone."""

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem


class Markov:
    """An absorbing Markov chain, in fractions, floats or formulas. For games of chance alone."""

    name = "markov"

    def refusal(self, problem: Problem) -> str | None:
        return "players have choices to make" if problem.merged_graph.deciders else None

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.chains.answering import chain_answers

        return chain_answers(problem)
