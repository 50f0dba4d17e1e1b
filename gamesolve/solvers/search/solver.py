"""The solver for one position of a game that is too large to list."""

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem


class Search:
    """Alpha-beta search with a table of bounded size. For one position; used only when asked for."""

    name = "search"

    def refusal(self, problem: Problem) -> str | None:
        rules = problem.rules
        if rules.players > 2:
            return f"it has {rules.players} players"
        return "it has a discount" if rules.discount != 1 else None

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.search.searcher import Searcher

        return Searcher(problem).answers()
