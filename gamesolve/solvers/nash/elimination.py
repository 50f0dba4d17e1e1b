"""Iterated elimination of strictly dominated moves, round by round, for any number of players.

In each round every seat strikes out all its moves that are strictly dominated in what was left after the
round before. No equilibrium uses a move that is struck out, and the order would not change what survives.
"""

from collections.abc import Iterator

from gamesolve.rules.payoff_table import PayoffTable
from gamesolve.solvers.nash.dominance import MOST_MOVES_COMPARED, Domination, dominated_moves

Round = list[list[Domination]]
"""For each seat, the moves that it strikes out."""


def dominations(table: PayoffTable) -> Round:
    """Each seat's dominated moves, weakly or strictly. A seat with too many moves to compare has none."""
    return [
        list(dominated_moves(table.rows(seat))) if 1 < count <= MOST_MOVES_COMPARED else []
        for seat, count in enumerate(table.shape)
    ]


def elimination_rounds(table: PayoffTable, first: Round) -> Iterator[tuple[PayoffTable, Round, PayoffTable]]:
    """Each round, between the tables before and after it. `first` is the table's `dominations`."""
    while any(struck := [[each for each in own if each.strictly] for own in first]):
        gone = [{each.move for each in own} for own in struck]
        left = table.restricted(
            [
                [label for move, label in enumerate(own) if move not in out]
                for own, out in zip(table.labels, gone, strict=True)
            ]
        )
        yield table, struck, left
        table, first = left, dominations(left)
