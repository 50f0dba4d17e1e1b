"""One run of a solver, shared by the solutions of all the positions that it covers."""

from collections.abc import Callable, Mapping

from attrs import Factory, frozen

from gamesolve.errors import GameSolveError
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem, Scope


@frozen(eq=False, kw_only=True)
class Table:
    problem: Problem
    solver: str
    scope: Scope = Factory(Scope)
    """What that solver declares."""
    answers: Answers
    free_rules: Rulebook
    """The rules with no seat fixed."""
    numbers_exact: bool
    """False if a number in the rules could not be read exactly."""
    policies: Mapping[int, str]
    solve_from: Callable[[Line], "Table"]
    unfixed: Callable[[], "Table"]
    """The same game, solved with no seat fixed."""

    @property
    def is_tree(self) -> bool:
        """Whether positions are known by the line of play to them, as they must be where much is hidden."""
        return self.answers.tree is not None

    def look_up(self, line: Line) -> tuple["Table", Evaluation]:
        """A position's evaluation and the table that holds it: this one, or a new one."""
        if (evaluation := self.answers.evaluate(line.position)) is not None:
            return self, evaluation
        table = self if line is self.problem.line else self.solve_from(line)
        if (evaluation := table.answers.evaluate(line.position)) is None:
            raise GameSolveError(
                f"The {table.solver} solver gave no answer for the position that it was asked."
            )
        return table, evaluation
