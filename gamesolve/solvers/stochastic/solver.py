"""The solver for any mixture of choices, chance and simultaneous moves."""

from gamesolve.graph.exploration import Layering
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Declined, Problem, Scope


class Stochastic:
    """Strongly connected components in reverse order: exact while affordable, else floats with a bound."""

    name = "stochastic"
    scope = Scope(eagerness=10)

    def refusal(self, problem: Problem) -> str | None:
        """Why this solver does not take the problem, or None."""
        from gamesolve.solvers.stochastic.scope import refusal

        return None if problem.layering is Layering.TURNS else refusal(problem.graph, problem.settings.exact)

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.stochastic.engine import answers_in_layers, solve_in_stages

        if problem.layering is Layering.TURNS:
            if answers := answers_in_layers(problem):
                return answers
            problem.exploration.rule_out_layers()
            if reason := self.refusal(problem):
                raise Declined(reason)
            if not problem.graph.deciders:
                from gamesolve.solvers.markov.answering import chain_answers

                return chain_answers(problem)
        return solve_in_stages(problem)
