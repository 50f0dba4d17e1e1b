"""What views and analyses may know of a solved position, beyond the public members of its `Solution`."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from gamesolve.results.best_line import BestLine
from gamesolve.results.records import MoveValue
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.numbers import Exact, Number, Payoffs
from gamesolve.rules.protocol import AnyMove, AnyState, Ending, Position
from gamesolve.rules.rulebook import Rulebook, Stage

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_ADDRESS = re.compile(r"(?<=object) at 0x[0-9a-fA-F]+(?=>)")


def rules_of(solution: Solution) -> Rulebook:
    """The rules as they were solved: with the fixed seats, and with symmetry only where it holds."""
    return solution._table.problem.rules


def tree_node(solution: Solution) -> "TreeNode | None":
    """What the position has only in a solved tree."""
    return solution._choices.tree_node


def stage_of(solution: Solution) -> Stage:
    return solution._choices.stage


def labels_at(solution: Solution) -> tuple[str, ...]:
    """Those of the moves of `stage_of`, however many they are."""
    return solution._choices.labels


def table_of(solution: Solution) -> Table:
    """The run of the solver that the position was read from."""
    return solution._table


def was_searched(solution: Solution) -> bool:
    """Whether the solver followed only the lines that it needed, so that a value may be unsettled."""
    return solution._table.scope.one_position


def own_explanation(solution: Solution) -> tuple[str, ...]:
    """What the game's `explain` says, without what the solver adds."""
    return tuple(solution._commentary.from_game("explain", solution))


def knows_only_winner(solution: Solution) -> bool:
    """Whether no more was proved than who wins, and one move that achieves it."""
    return solution._table.problem.settings.winner_only


def state_of(solution: Solution) -> AnyState:
    """As the engine holds it, so that it can be hashed. `Solution.state` gives the author's own objects."""
    state: AnyState = solution._line.position.state
    return state


def move_of(solution: Solution, move: MoveValue) -> Any:
    """As the engine holds it. `MoveValue.move` is the author's own object."""
    return solution._choices.held(move)


def line_to(solution: Solution) -> Line:
    return solution._line


def free_options(solution: Solution, seat: int) -> tuple[str, ...]:
    """The labels of a seat's own moves at a simultaneous state, with those that its policy leaves out."""
    choices = solution._choices
    stage = choices.ask(choices.table.free_rules.stage, *choices.line.position)
    return choices.labels_of(stage.options[seat])


def scored_by(solution: Solution) -> tuple[Payoffs, Exact]:
    """The points scored on the way to a position, and the discount on what follows."""
    return solution._line.scored, solution._line.weight


def ending_payoffs(solution: Solution) -> Payoffs | None:
    """From the rules alone, with what was scored on the way. None if play goes on."""
    last, (scored, weight) = stage_of(solution).payoffs, scored_by(solution)
    return last and tuple(so_far + weight * each for so_far, each in zip(scored, last, strict=True))


def followed(solution: Solution, moves: str | Iterable[AnyMove]) -> Solution:
    """Like `Solution.after`, but a string is a list of labels, as it is for `solve`."""
    return solution_at(solution._table, follow(solution._table.free_rules, solution._line, moves))


def afresh(solution: Solution) -> Solution:
    """The same position, however it was reached: only what is still to come counts."""
    return solution_at(solution._table, Line(solution._line.position, None, rules_of(solution).nothing))


def best_line_of(solution: Solution) -> BestLine:
    return solution._best_line


def dead_end_note_of(solution: Solution) -> str | None:
    """The note that best play may fail to finish, or end at a dead end."""
    return solution._commentary.dead_end_note


def why_no_regret(solution: Solution) -> str | None:
    """Where every seat is fixed, and some seat's best reply could not be found."""
    found = solution._gains_by_leaving
    return str(found) if isinstance(found, Exception) else None


def finish_chance(solution: Solution) -> Number:
    """In a game of costs, the greatest chance of finishing. In any other game, 1."""
    chance = solution._choices.evaluation.finish_probability
    return 1 if chance is None else chance


def shown(solution: Solution) -> str:
    return state_text(solution, state_of(solution))


def state_text(solution: Solution, state: AnyState) -> str:
    with blaming(state, lambda: solution.history if state is state_of(solution) else None):
        rules = rules_of(solution)
        text = rules.show(state)
        if text in ("", "()", "None") and state == rules.start().state:
            return "start"
    # An address differs from run to run, and tells the reader nothing.
    return _ADDRESS.sub("", text)


def has_written_payoffs(solution: Solution) -> bool:
    """Whether the game is over, and its rules give the payoffs there in numbers and not by name."""
    outcome = rules_of(solution).outcome
    with blaming(solution.state, lambda: solution.history):
        return bool(solution.finished and outcome and not isinstance(outcome(solution.state), Ending | None))


def reward_of(solution: Solution, move: MoveValue) -> Payoffs:
    with blaming(solution.state, lambda: solution.history):
        return rules_of(solution).scored_by(
            state_of(solution), move_of(solution, move), stage_of(solution).mover
        )


def representative(solution: Solution) -> Position:
    """The same for all positions that are symmetric to this one."""
    with blaming(solution.state, lambda: solution.history):
        return rules_of(solution).representative(solution._line.position)
