"""The solver for one position of a game that is too large to list."""

from contextlib import suppress

from gamesolve.errors import UnsupportedError
from gamesolve.rules.lower_bound import bound_hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Declined, Problem, Scope


class Search:
    """Alpha-beta search with a table of bounded size. For one position; used only when asked for."""

    name = "search"
    scope = Scope(eagerness=None, horizon=True, one_position=True, winner_only=True)

    def refusal(self, problem: Problem) -> str | None:
        rules = problem.rules
        if rules.players > 2:
            return f"it has {rules.players} players"
        return "it has a discount" if rules.discount != 1 else None

    def solve(self, problem: Problem) -> Answers:
        from gamesolve.solvers.search.referee import Refused

        try:
            return self._answers(problem)
        except Refused as refusal:
            raise Declined(refusal.reason) from None

    def _answers(self, problem: Problem) -> Answers:
        from gamesolve.solvers.search.deepening import Deepening
        from gamesolve.solvers.search.referee import Unending
        from gamesolve.solvers.search.searcher import Searcher
        from gamesolve.solvers.search.winner import WinnerSearch, winner_by_deepening

        if problem.rules.reward and problem.settings.within is not None:
            raise UnsupportedError(
                "--within takes no game with `reward`, where an ending alone does not say who has won. "
                "Try --solver search without it."
            )
        if problem.settings.within is None and not bound_hook(problem.rules):
            search = WinnerSearch if problem.settings.winner_only else Searcher
            with suppress(Unending):
                was_cost_game, answers = problem.rules.is_cost_game, search(problem).answers()
                # If the search met a gain, a dead end is no failure after all.
                return answers if problem.rules.is_cost_game == was_cost_game else search(problem).answers()
        return winner_by_deepening(problem) if problem.settings.winner_only else Deepening(problem).answers()
