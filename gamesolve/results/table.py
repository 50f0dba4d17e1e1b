"""One run of a solver, shared by the solutions of all the positions that it covers."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NoReturn

from attrs import Factory, frozen

from gamesolve.errors import GameSolveError, InputError, UnsupportedError
from gamesolve.results.records import Figure, Figures
from gamesolve.rules.blame import blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import FINISHED_NODE, Rulebook, check_seat
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem, Scope


def _not_solved_again(_seat: int | None, _line: Line) -> NoReturn:
    raise UnsupportedError("That takes a fresh solve. Give the game, and not a save of it.")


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
    freeing: Callable[[int | None, Line], "Table"] = _not_solved_again
    """The same game, solved whole from a position, with this seat, or none, released from its policy."""

    @property
    def is_tree(self) -> bool:
        """Whether positions are known by the line of play to them, as they must be where much is hidden."""
        return self.answers.tree is not None

    @property
    def is_exact(self) -> bool:
        return self.answers.error is None and self.numbers_exact

    def figure(self, number: Number) -> Figure:
        """A number as results give it."""
        return Fraction(number) if self.is_exact else float(number)

    def figures(self, numbers: Iterable[Number] | None) -> Figures | None:
        return None if numbers is None else tuple(map(self.figure, numbers))

    def figure_if_any(self, number: object) -> Figure | None:
        """A symbolic probability is no figure; its formulas are in `details`."""
        return self.figure(number) if isinstance(number, int | float | Fraction) else None

    def look_up(self, line: Line) -> tuple["Table", Evaluation]:
        """A position's evaluation and the table that holds it: this one, or a new one."""
        if (evaluation := self._evaluate(line)) is not None:
            return self, evaluation
        table = self if line is self.problem.line else self.solve_from(line)
        if (evaluation := table._evaluate(line)) is None:
            raise GameSolveError(
                f"The {table.solver} solver gave no answer for the position that it was asked."
            )
        return table, evaluation

    def _evaluate(self, line: Line) -> Evaluation | None:
        by_line = self.answers.evaluate_line
        return by_line(line) if by_line else self.answers.evaluate(line.position)

    def position_of(self, state: AnyState, seat: int | None) -> Position:
        """A state that a caller gave, checked. The seat may be left out where only one can be meant."""
        rules = self.problem.rules
        with blaming(state):
            rules.check_hashable(state := rules.held_state(state), "state")
            if seat is not None:
                check_seat(seat, rules.players)
            if rules.rotates:
                return Position(state, self._only_seat_at(state) if seat is None else seat)
            if seat is not None and rules.stage(state, None).mover not in (seat, FINISHED_NODE):
                raise InputError(f"Seat {seat} is not the one to move at the state {brief(state)}.")
            return rules.position_of(state)

    def _only_seat_at(self, state: AnyState) -> int:
        if self.problem.rules.players == 1:
            return 0
        root, find = self.problem.root, self.answers.seats
        seats = find(state) if find else [root.seat or 0] if state == root.state else []
        if len(seats) == 1:
            return seats[0]
        why = (
            f"occurs with seat {' or '.join(map(str, seats))} to move"
            if seats
            else "is not known to occur with just one seat to move"
        )
        raise InputError(f"The state {brief(state)} {why}. Say which: at(state, seat={[*seats, 0][0]}).")
