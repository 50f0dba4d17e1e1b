"""The solver for any mixture of choices, chance and simultaneous moves."""

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem


class Stochastic:
    """Strongly connected components in reverse order: exact while affordable, else floats with a bound."""

    name = "stochastic"

    def refusal(self, problem: Problem) -> str | None:
        from gamesolve.solvers.stochastic.scope import refusal

        return refusal(problem.graph)

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.stochastic.engine import solve_in_stages

        return solve_in_stages(problem)
