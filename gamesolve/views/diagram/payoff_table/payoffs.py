"""What goes in the cells: a one-shot game's payoffs, the values of a longer one, or a tree's reduced form."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from math import prod
from typing import Final

from attrs import frozen

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.trees.growth import grow_tree
from gamesolve.graph.trees.names import set_names
from gamesolve.graph.trees.tree import Tree
from gamesolve.results.one_shot_table import one_shot_table
from gamesolve.results.positions import ending_payoffs, line_to, rules_of
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.rules.hooks import hook
from gamesolve.rules.numbers import Number
from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.rules.protocol import SIMULTANEOUS
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.solvers.evaluation import worth
from gamesolve.solvers.trees.tables import reduced_shape, reduced_table, shape_text
from gamesolve.views.words import seat_name

MOST_MOVES: Final = 20
MOST_CELLS: Final = 400
MOST_NODES: Final = 20_000
"""In the tree that a table is reduced from, or among the chance moves that follow a one-shot game."""


class CellKind(Enum):
    ONE_SHOT = auto()
    VALUES = auto()
    """Play goes on after the move, so a cell is itself an answer."""
    TREE = auto()


@frozen
class TableContents:
    kind: CellKind
    labels: Sequence[Sequence[str]]
    cells: Sequence[Sequence[Number] | None]
    """In `itertools.product` order, with the points already scored. None for a value on a worksheet."""
    remarks: Sequence[str] = ()


def payoffs_of(solution: Solution, *, answers: bool) -> TableContents:
    if solution.players not in (2, 3):
        raise UnsupportedError(
            f"A table is drawn for two players or three, and this game has {solution.players}. "
            "Try --view tree."
        )
    if solution.finished:
        raise UnsupportedError("The game is over here, so there is no table of moves. Play fewer of them.")
    if solution.to_move != SIMULTANEOUS or hook(solution.rules, "observe"):
        return _reduced(solution)
    # A one-shot game's table keeps the moves that a fixed seat never plays.
    free_rules, line = rules_of(solution).variant(), line_to(solution)
    with blaming(solution.state, lambda: solution.history):
        stage = free_rules.stage(*line.position)
        _check_shape("table", list(map(len, stage.options)))
        following = (free_rules.stage(*free_rules.play(line.position, move)) for move in stage.moves)
        goes_on = any(each.mover != CHANCE_NODE and len(each.moves) > 1 for each in following)
    with suppress(LimitError):
        if not goes_on and (table := one_shot_table(free_rules, line, MOST_NODES)):
            return _from_table(solution, CellKind.ONE_SHOT, table)
    return _values(solution, answers)


def _check_shape(noun: str, shape: Sequence[int]) -> None:
    if max(shape) > MOST_MOVES or prod(shape) > MOST_CELLS:
        raise LimitError(
            f"The {noun} is {shape_text(shape)}, and one that is drawn may have {MOST_MOVES} moves a player "
            f"and {MOST_CELLS} cells. Try --view tree, or solve with --write-payoffs for a file."
        )


def _from_table(solution: Solution, kind: CellKind, table: PayoffTable, *remarks: str) -> TableContents:
    line = line_to(solution)
    cells = [worth(line.scored, line.weight, table.payoffs(cell)) for cell in range(table.cells)]
    return TableContents(kind, table.labels, cells, [*remarks, *_on_points(solution)])


def _values(solution: Solution, answers: bool) -> TableContents:
    cells: list[Sequence[Number] | None] = []
    for move in solution.moves or ():
        if payoffs := ending_payoffs(solution.after(move)):
            cells.append(payoffs)
        elif answers and move.value is None:
            raise UnsupportedError(
                f"The game has no single value after the move {move.label}, so that cell cannot be filled. "
                "Try --view tree."
            )
        else:
            cells.append(move.value if answers else None)
    remark = "Where play goes on, a cell is for what each player gets with best play from there."
    return TableContents(CellKind.VALUES, solution.options or (), cells, [remark, *_on_points(solution)])


def _on_points(solution: Solution) -> Iterator[str]:
    if any(line_to(solution).scored):
        yield "The points already scored are included."


def _reduced(solution: Solution) -> TableContents:
    if solution.fixed_policies:
        raise UnsupportedError(
            "A tree's table sets all the strategies of each player against the others'. Leave out --fix, or "
            "try --view tree."
        )
    if solution.history != () and hook(solution.rules, "observe"):
        raise UnsupportedError(
            "A part of a game with information sets is not a game, and has no table. Leave out --after, or "
            "try --view tree."
        )
    try:
        tree = grow_tree(rules_of(solution).variant(symmetry=False), MOST_NODES, line_to(solution).position)
    except (LimitError, UnsupportedError) as error:
        raise type(error)(
            "The players do not move at once here, so the table would be made from the whole tree, which "
            f"must have no cycle and at most {MOST_NODES:,} nodes. Try --view graph, or go to a later "
            "position with --after."
        ) from None
    _check_shape("reduced table of this tree", reduced_shape(tree))
    table = reduced_table(tree)
    return _from_table(solution, CellKind.TREE, table, *_on_strategies(solution, tree, table))


def _on_strategies(solution: Solution, tree: Tree, table: PayoffTable) -> Iterator[str]:
    """How to read a strategy's name."""
    for seat, sets in enumerate(tree.sets):
        names = [name for own, name in zip(sets, set_names(tree, seat), strict=True) if len(own.labels) > 1]
        if len(names) > 1:
            yield f"A strategy of {seat_name(solution, seat)} gives a move for each of: {' / '.join(names)}."
        elif not names:
            yield f"There is no choice for {seat_name(solution, seat)}."
    if any("*" in label.split(" / ") for own in table.labels for label in own if " / " in label):
        yield "A * stands where the strategy's own earlier moves never lead."
    if any(fork.chances for fork in tree.forks):
        yield "Payoffs are means over the moves of chance."
