"""Totals and extremes in a table's margin, which would pass for one more move."""

import re
from collections.abc import Sequence
from fractions import Fraction

from gamesolve.files.payoffs.cells import COMMAS, read_cell
from gamesolve.files.payoffs.grid import Arrangement
from gamesolve.rules.blame import brief

_HEADING = re.compile(r"\b(total|sum|average|mean|m(in|ax)(imum|ima|imin|imax)?)s?\b", re.IGNORECASE)
# Max and Mean may name moves, but these do not.
_NO_MOVE = re.compile(r"(grand )?totals?( ?\(.*\))?|(row|col|column|weighted) \w+", re.IGNORECASE)


def refuse_margins(found: Arrangement) -> None:
    """Raise `Misfit` if the last row or column is headed as a summary, and could be one."""
    cells, (height, width) = found.cells[0], found.shape
    for axis, kind in enumerate(("row", "column")):
        label = found.labels[axis][-1]
        if found.shape[axis] > 2 and _HEADING.search(words := label.replace("_", " ")):
            rows = (cells[row * width : (row + 1) * width] for row in range(height))
            lines = rows if axis else (cells[column::width] for column in range(width))
            may_be_weighted = words.casefold().startswith("average")
            if _NO_MOVE.fullmatch(words) or set.intersection(
                *(_summaries(line, may_be_weighted) for line in lines)
            ):
                raise found.spot(0, width - 1 if axis else len(cells) - width).misfit(
                    f"the {kind} {brief(label)} seems to sum up the others. Delete it."
                )


def _summaries(line: Sequence[str], may_be_weighted: bool) -> set[str]:
    """What the last cell of a line could be of the others, to as many places as it shows."""
    readings = ([read_cell(cell, comma) for cell in line] for comma in reversed(COMMAS))
    if not (cells := next(filter(all, readings), None)):
        return set()
    *others, last = (Fraction(*cell[0]) for cell in cells if cell)
    places = len(re.sub(r"^[^.,]*|\D", "", line[-1])) + 2 * ("%" in line[-1])
    tests = {
        "sum": last == sum(others),
        "least": last == min(others),
        "greatest": last == max(others),
        "mean": abs(sum(others) / len(others) - last) * 10**places <= 0.5,
        "weighted mean": may_be_weighted and min(others) <= last <= max(others),
    }
    return {name for name, holds in tests.items() if holds}
