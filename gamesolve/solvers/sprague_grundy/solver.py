"""The solver for sums of impartial games."""

from collections.abc import Sequence

from gamesolve.rules.hooks import hook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.impartial import is_small
from gamesolve.solvers.protocol import Problem, Scope, StateWithLine


class SpragueGrundy:
    """For impartial games whose `parts(state)` splits a position into a sum. The last mover must win."""

    name = "sprague-grundy"
    scope = Scope(eagerness=50)

    def refusal(self, problem: Problem) -> str | None:
        """Why the theorem plainly does not apply, or is not needed; else None."""
        if (reason := _plainly_unsuited(problem)) or problem.settings.solver is not None:
            return reason
        if not hook(problem.game, "parts"):
            return "it has no parts"
        return "it is small enough to explore whole" if is_small(problem) else None

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.part_values import summed_answers

        return summed_answers(problem)

    def check_hooks(self, problem: Problem, states: Sequence[StateWithLine]) -> None:
        """Hold `parts` against the moves."""
        if hook(problem.game, "parts") and not _plainly_unsuited(problem):
            from gamesolve.solvers.part_values import check_sums

            check_sums(problem, states)


def _plainly_unsuited(problem: Problem) -> str | None:
    rules = problem.rules
    if rules.players != 2 or not rules.rotates or rules.partizan is not None:
        return "it is not for two players who take turns with the same moves"
    if rules.reward or rules.discount != 1 or problem.fixed_seats:
        return "it has rewards, a discount or a fixed seat"
    return None
