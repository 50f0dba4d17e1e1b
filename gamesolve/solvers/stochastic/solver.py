"""The solver for any mixture of choices, chance and simultaneous moves."""

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem, Scope


class Stochastic:
    """Strongly connected components in reverse order: exact while affordable, else floats with a bound."""

    name = "stochastic"
    scope = Scope(eagerness=10)

    def refusal(self, problem: Problem) -> str | None:
        """Why this solver does not take the problem, or None."""
        from gamesolve.solvers.stochastic.scope import refusal

        return refusal(problem.graph, problem.settings.exact)

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.stochastic.engine import solve_in_stages

        return solve_in_stages(problem)
