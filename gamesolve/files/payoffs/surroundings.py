"""What may stand above and below the payoffs: titles, a header, units, comments and footnotes."""

import re
from itertools import pairwise
from typing import NamedTuple

from gamesolve.files.payoffs.cells import NO_NUMBER, entries_in, is_payoff, is_word, tidied
from gamesolve.files.payoffs.grid import Grid, Row
from gamesolve.files.payoffs.questions import Misfit
from gamesolve.rules.blame import brief

_MOST_TITLE_ROWS = 20
_UNIT = re.compile(
    r"[(\[]\D*[)\]]|(in )?[km]?([$€£¥₹%]|eur(os?)?|usd|gbp|chf|jpy|dollars|pounds|points|pts|utils|units?)",
    re.IGNORECASE,
)


class Sections(NamedTuple):
    """The rows of a grid, without its comments and footnotes."""

    above: list[Row]
    """Titles, and perhaps a header."""
    body: list[Row]
    notes: list[str]


def sections_of(grid: Grid) -> Sections:
    """The body runs from the first row with a payoff to the last, and on to any row that is no footnote."""
    rows, notes = grid.rows, []
    if not rows:
        raise Misfit(f"{grid.source} is empty. It should hold a table of payoffs.")
    numeric = [place for place, row in enumerate(rows) if row.has_payoffs() or entries_in(row.cells[-1])]
    if not numeric:
        raise grid.spot(rows[-1], len(rows[-1].cells) - 1).misfit(
            f"{brief(rows[-1].cells[-1])} is not a payoff, nor is any other cell. Write numbers such as 3, "
            "-0.5 or 1/3, or pairs like (3, 0)."
        )
    first, end = numeric[0], numeric[-1] + 1
    width = max(len(rows[place].cells) for place in numeric[len(numeric) // 2 :])
    if (past := _past_titles(rows, first, width)) > first:
        notes.append(f"Row {rows[first].number} was taken for a title.")
        first = past
    below = [row for row in rows[end:] if not row.cells[0].startswith("# ")]
    if below and below[0].number > rows[end - 1].number + 1 and all(map(_is_footnote, below)):
        notes.append(f"Row {below[0].number} and those below were taken for footnotes.")
        below = []
    body = [row for row in rows[first:end] if not row.cells[0].startswith("# ") or row.has_payoffs()]
    # numpy writes a header as a comment, just above the numbers.
    header = rows[first - 1] if first and rows[first - 1].cells[1:] else None
    above = [row for row in rows[:first] if row is header or not row.cells[0].startswith("# ")]
    for row in above:
        if len(words := " ".join(row.filled).split()) > 1 and all(map(is_payoff, words)):
            raise grid.spot(row).misfit("this row has only numbers, but is not parted as the others are.")
    return Sections(above, body + below, notes)


def table_sections(grid: Grid) -> Sections:
    """For one table. A row of units is dropped, and a row whose payoffs are all broken joins the body."""
    above, body, notes = sections_of(grid)
    left = min(row.indent for row in body)
    width = max(len(row.cells) for row in body) - left
    inner = [Row(row.number, row.cells[min(left, row.indent) :]) for row in above]
    if len(above) > 1 and _could_head(inner[-2], width) and _holds_units(inner[-1], width):
        if len(set(inner.pop().filled[1 - width :])) > 1:
            raise grid.spot(above[-1]).misfit("the columns have different units. Use just one.")
        notes.append(f"Row {above.pop().number} was taken for units.")
    for place, row in enumerate(inner):
        is_broken = len(row.cells) == width and all(map(NO_NUMBER.fullmatch, row.filled[-2:]))
        if is_broken or (place and not row.indent and _heads(inner[place - 1], row, width)):
            return Sections(above[:place], above[place:] + body, notes)
    return Sections(above, body, notes)


def _past_titles(rows: list[Row], first: int, width: int) -> int:
    """A title may hold a number, as in "Year, 2024". Then it is not as wide as the table below it."""
    for place, (row, below) in enumerate(pairwise(rows[first : first + _MOST_TITLE_ROWS]), first):
        is_header = place > first and not row.has_payoffs() and len(row.filled) > 1 and below.has_payoffs()
        is_apart = row.number > rows[place - 1].number + 1 and below.number == row.number + 1
        is_header = is_header and len(row.cells) >= width - 1
        if is_header and (len(row.filled) < width or is_apart or len(rows[place - 1].cells) < width - 1):
            return place + 1
        if place > first == 0 and is_apart and row.has_payoffs() and is_word(rows[0].filled[0]):
            return place
        if (
            len(row.cells) == width
            or row.has_payoffs(2)
            or not (is_word(row.filled[0]) or len(row.filled) == 1)
        ):
            break
    return first


def _could_head(row: Row, width: int) -> bool:
    return len(row.cells) in (width, width - 1) and len(row.filled) >= max(2 - bool(row.indent), width - 1)


def _heads(row: Row, below: Row, width: int) -> bool:
    """Whether a row is the header, and no title, although the row below it has no payoffs."""
    if len(row.cells) != width or not _could_head(row, width):
        return False
    return not tidied(row.cells[0]) or (below.number == row.number + 1 and " " not in row.cells[0].strip())


def _holds_units(row: Row, width: int) -> bool:
    """Units are known by name, or by standing alike in every column with no move's label before them."""
    units = row.filled[1 - width :]
    alike = len(units) > 1 and len(set(units)) == 1 and is_word(units[0]) and units == row.filled
    return len(row.cells) in (width, width - 1) and (alike or all(map(_UNIT.fullmatch, units)))


def _is_footnote(row: Row) -> bool:
    """Several words, as one alone is more likely the label of a row whose payoffs are missing."""
    return is_word(row.filled[0]) and len(" ".join(row.filled).split()) > 1
