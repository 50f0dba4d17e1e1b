"""Any game of one simultaneous move, from its payoffs."""

from gamesolve import MatrixGame


class Matrix(MatrixGame):
    """One player picks a row while the other picks a column.

    A cell is the row player's payoff in a zero-sum game, or a pair such as (3, 0).
    From Python, the payoffs may also be lists or numpy arrays.
    """
