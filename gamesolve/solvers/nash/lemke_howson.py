"""One equilibrium of a game for two, by the method of Lemke and Howson.

An equilibrium is a pair of vertices of the best-reply polytopes at which every move is unplayed or a best
reply. The origins are such a pair, trivially. Excusing one move from that rule opens a path of pivots, in the
two polytopes by turns, along which all other moves keep to it. The path cannot branch, so it ends at an
equilibrium.
"""

from itertools import count

from gamesolve.rules.payoff_table import Sparse, sparse
from gamesolve.solvers.linear.effort import Effort
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, Tableau


def lemke_howson(first: IntMatrix, second: IntMatrix, effort: Effort) -> tuple[Sparse, Sparse]:
    """Payoffs are above 0, with each player's own moves as rows."""
    sizes = len(first), len(second)
    origins = Tableau.of_polytope(second, effort), Tableau.of_polytope(first, effort)
    # Paths differ greatly in length, so each is tried a short way before any is followed far.
    for doubling in count():
        for side in (0, 1):
            for move in range(sizes[side]):
                if ends := _path(origins, side, move, 2 * min(sizes).bit_length() << doubling):
                    one, other = (end.point(size) for end, size in zip(ends, sizes, strict=True))
                    return sparse(one), sparse(other)
    raise AssertionError


def _path(origins: tuple[Tableau, Tableau], side: int, move: int, steps: int) -> list[Tableau] | None:
    tableaux, entering, dropped = list(origins), move, (side, move)
    for _ in range(steps):
        tableau, width = tableaux[side], len(origins[side].nonbasic)
        column = tableau.nonbasic.index(entering)
        row = tableau.leaving_row(column, origins[side].basic)
        tableaux[side], leaving = tableau.pivoted(row, column), tableau.basic[row]
        # A move no longer played may now do worse, and a move that became a best reply may now be played.
        is_move = leaving < width
        if ((side, leaving) if is_move else (1 - side, leaving - width)) == dropped:
            return tableaux
        side, entering = 1 - side, leaving + len(tableau.basic) if is_move else leaving - width
    return None
