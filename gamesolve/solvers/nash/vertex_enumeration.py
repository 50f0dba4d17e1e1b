"""Every extreme equilibrium of a game for two, by vertex enumeration.

One player's best-reply polytope is walked whole. Each vertex marks out a face of the other's polytope, and is
in equilibrium with just the vertices of that face. Payoffs here are above 0, with a player's moves as rows.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from gamesolve.rules.payoff_table import Sparse, sparse
from gamesolve.solvers.linear.effort import Effort
from gamesolve.solvers.linear.matrix_games.tableau import IntMatrix, Tableau


def extreme_equilibria(
    first: IntMatrix, second: IntMatrix, effort: Effort
) -> Iterator[tuple[Sparse, Sparse]]:
    """Each extreme equilibrium once."""
    if len(first) > len(second):
        yield from ((own, other) for other, own in extreme_equilibria(second, first, effort))
        return
    width = len(first)
    for vertex in _vertices(Tableau.of_polytope(second, effort)):
        mix = sparse(vertex.point(width))
        replies = sorted(variable - width for variable in _zeros(vertex) if variable >= width)
        if mix:
            for partner in partners(first, list(mix), replies, effort):
                yield mix, partner


def partners(
    matrix: IntMatrix, best_rows: Sequence[int], columns: Sequence[int], effort: Effort
) -> Iterator[Sparse]:
    """The extreme mixes of these columns to which all those rows are best replies."""
    if _needs_a_negative([[matrix[row][column] for column in columns] for row in best_rows], effort):
        return
    part = [[row[column] for column in columns] for row in matrix]
    # The rows earn at most 1 each, so all are best replies just where their total reaches their number.
    objective = [-sum(entries) for entries in zip(*(part[row] for row in best_rows), strict=True)]
    top = Tableau.of_polytope(part, effort).maximised([*objective, 0])
    *costs, total = top.rows[-1]
    if total < len(best_rows) * top.scale:
        return
    free = [place for place, cost in enumerate(costs) if not cost]
    face = top._replace(
        rows=[[row[place] for place in (*free, -1)] for row in top.rows[:-1]],
        nonbasic=[top.nonbasic[place] for place in free],
    )
    for vertex in _vertices(face):
        yield {
            column: weight
            for column, weight in zip(columns, vertex.point(len(columns)), strict=True)
            if weight
        }


def _needs_a_negative(equations: IntMatrix, effort: Effort) -> bool:
    """A quick way to dismiss most faces: only one mix makes these rows earn alike, and it is no mix."""
    if len(equations) < len(equations[0]):
        return False
    tableau, waiting = Tableau.of_polytope(equations, effort), list(range(len(equations)))
    for column in range(len(equations[0])):
        row = next((row for row in waiting if tableau.rows[row][column]), None)
        if row is None:
            return False
        waiting.remove(row)
        tableau = tableau.pivoted(row, column)
    return any(row[-1] < 0 for row in tableau.rows)


def _vertices(start: Tableau) -> Iterator[Tableau]:
    """One tableau for each vertex, breadth first. The lexicographic rule skips most degenerate bases."""
    first_key = sum(1 << variable for variable in start.basic)
    bases, vertices, waiting = {first_key}, set(), deque([(start, first_key)])
    while waiting:
        tableau, key = waiting.popleft()
        if (zeros := sum(1 << variable for variable in _zeros(tableau))) not in vertices:
            vertices.add(zeros)
            yield tableau
        for column, entering in enumerate(tableau.nonbasic):
            row = tableau.leaving_row(column, start.basic)
            neighbour = key ^ (1 << entering) ^ (1 << tableau.basic[row])
            if neighbour not in bases:
                bases.add(neighbour)
                waiting.append((tableau.pivoted(row, column), neighbour))


def _zeros(tableau: Tableau) -> list[int]:
    basic = [variable for variable, row in zip(tableau.basic, tableau.rows, strict=True) if not row[-1]]
    return basic + tableau.nonbasic
