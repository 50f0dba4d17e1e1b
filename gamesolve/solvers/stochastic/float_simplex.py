"""The simplex method for a small matrix game in floats, in loops that a kernel can call.

The matrix is flat, row after row. A mix holds the chance of each row, and then of each column.
"""

from math import inf, nan

from gamesolve.solvers.linear.spans import Array

ROUNDING = 4e-16

# Shares of a matrix's range: what is not worth a pivot, what is too small to pivot on, and how far apart the
# two mixes' guarantees may be.
_NEGLIGIBLE, _SMALL_PIVOT, _WIDEST_GAP = 1e-14, 1e-10, 1e-12
_PIVOTS_PER_MOVE = 20


def simplex(cells: Array, height: int, width: int, tableau: Array, labels: Array, mix: Array) -> float:
    """The value, with `mix` filled in; not a number if rounding defeated the method."""
    least, most, span = inf, -inf, width + 1
    for place in range(height * width):
        least = cells[place] if cells[place] < least else least
        most = cells[place] if cells[place] > most else most
    # With every entry from 1 to 2, the column player's weights can start at 0.
    for row in range(height + 1):
        for column in range(width):
            entry = (
                1 + (cells[row * width + column] - least) / (most - least or 1.0) if row < height else -1.0
            )
            tableau[row * span + column] = entry
        tableau[row * span + width] = 1.0 if row < height else 0.0
    for place in range(height + width):
        labels[place], mix[place] = place, 0.0
    for _ in range(_PIVOTS_PER_MOVE * (height + width)):
        if not _pivot(tableau, height, width, labels):
            break
    rows = columns = 0.0
    for place in range(height + width):
        weight = tableau[place * span + width if place < height else height * span + place - height]
        if (place < height) != (labels[place] < height) and weight > _NEGLIGIBLE:
            mix[labels[place]] = weight
            rows, columns = (rows, columns + weight) if place < height else (rows + weight, columns)
    if not rows * columns > 0:
        return nan
    for place in range(height + width):
        mix[place] /= rows if place < height else columns
    low, high = _guarantees(cells, height, width, mix)
    close = high - low <= _WIDEST_GAP * (most - least) + ROUNDING * width * (abs(most) + abs(least))
    return (low + high) / 2 if close else nan


def _pivot(tableau: Array, height: int, width: int, labels: Array) -> bool:
    """One step by Dantzig's rule, if there is one to take."""
    span, column, row, ratio = width + 1, 0, -1, inf
    for each in range(width):
        if tableau[height * span + each] < tableau[height * span + column]:
            column = each
    for each in range(height):
        entry, room = tableau[each * span + column], tableau[each * span + width]
        if entry > _SMALL_PIVOT and room < ratio * entry:
            row, ratio = each, room / entry
    if row < 0 or not tableau[height * span + column] < -_NEGLIGIBLE:
        return False
    pivot, tableau[row * span + column] = tableau[row * span + column], 1.0
    for across in range(span):
        tableau[row * span + across] /= pivot
    for each in range(height + 1):
        if each != row:
            factor, tableau[each * span + column] = tableau[each * span + column], 0.0
            for across in range(span):
                tableau[each * span + across] -= factor * tableau[row * span + across]
    labels[row], labels[height + column] = labels[height + column], labels[row]
    return True


def _guarantees(cells: Array, height: int, width: int, mix: Array) -> tuple[float, float]:
    """The least that the rows' mix gets, and the most that the columns' mix gives away."""
    low, high = inf, -inf
    for column in range(width):
        mean = 0.0
        for row in range(height):
            mean += mix[row] * cells[row * width + column]
        low = mean if mean < low else low
    for row in range(height):
        mean = 0.0
        for column in range(width):
            mean += mix[height + column] * cells[row * width + column]
        high = mean if mean > high else high
    return low, high
