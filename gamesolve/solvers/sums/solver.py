"""The solver for partizan games."""

from collections.abc import Sequence

from gamesolve.solvers.answers import Answers
from gamesolve.solvers.protocol import Problem, Scope, StateWithLine


class Sums:
    """Conway's values, for partizan games in which play must end and whoever cannot move loses."""

    name = "sums"
    scope = Scope(eagerness=60)

    def refusal(self, problem: Problem) -> str | None:
        """Why the theory plainly does not apply; else None."""
        if problem.rules.partizan is None:
            return "it is not a subclass of Partizan"
        from gamesolve.solvers.sums.answering import plainly_unsuited

        return plainly_unsuited(problem.rules)

    def solve(self, problem: Problem) -> Answers:
        """The answers to a problem that was accepted."""
        from gamesolve.solvers.sums.answering import valued_answers

        return valued_answers(problem)

    def amend_answers(self, problem: Problem, answers: Answers, reason: str | None) -> Answers:
        """A partizan game that another solver answered says that it has no value, and why."""
        if problem.rules.partizan is None or answers.game_value:
            return answers
        from gamesolve.solvers.sums.answering import without_values

        return without_values(answers, reason)

    def check_hooks(self, problem: Problem, states: Sequence[StateWithLine]) -> None:
        """Hold `parts`, `canonical` and `negative` against the moves."""
        if self.refusal(problem) is None:
            from gamesolve.solvers.sums.answering import check_values

            check_values(problem.rules, states)
