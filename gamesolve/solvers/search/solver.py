"""The solver for one position of a game that is too large to list."""

from contextlib import suppress

from gamesolve.rules.lower_bound import bound_hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem


class Search:
    """Alpha-beta search with a table of bounded size. For one position; used only when asked for."""

    name = "search"

    def refusal(self, problem: Problem) -> str | None:
        rules = problem.rules
        if rules.players > 2:
            return f"it has {rules.players} players"
        if rules.reward and problem.settings.within is not None:
            return "it has rewards, and --within looks only for an ending that is won"
        return "it has a discount" if rules.discount != 1 else None

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.search.deepening import Deepening
        from gamesolve.solvers.search.referee import Unending, refused
        from gamesolve.solvers.search.searcher import Searcher

        if problem.settings.within is None and not bound_hook(problem.rules):
            with suppress(Unending):
                return Searcher(problem).answers()
        if problem.rules.reward:
            raise refused("it has cycles and rewards")
        return Deepening(problem).answers()
