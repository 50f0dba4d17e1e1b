"""The plain layout: a row for each move of one player, and a column for each move of the other."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, pairwise

from gamesolve.files.payoffs.cells import (
    NO_NUMBER,
    counts,
    is_marked_pair,
    is_payoff,
    is_word,
    label_in,
    loose_pair,
    numbers_moves,
    rises,
    tidied,
    values,
)
from gamesolve.files.payoffs.grid import (
    OWN_CORNER,
    Arrangement,
    Grid,
    Labelled,
    ReadingOptions,
    Row,
    column_of,
)
from gamesolve.files.payoffs.surroundings import Sections, table_sections
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size, numbered

_YES, _NO, _EITHER = (True,), (False,), (True, False)
_LABELLED: list[list[Labelled]] = [["none", "rows"], ["columns", "both"]]
_SPLIT_CORNER = re.compile(r"[\w ]*\w *\\ *\w[\w ]*|(?i:vs\.?)")
_CORNER = re.compile(
    r".* vs?\.? .*|vs\.?|(row|move|strategy|strategie|action|choice|payoff|label|name)s?"
    r"|(row )?player( ?\w)?|index|id|unnamed: 0",
    re.IGNORECASE,
)
_NO_MATCH = re.compile(r"(?!.*∞)[\W_]*|x|nan|n/?a|none|null", re.IGNORECASE)
"""What people put on a diagonal where nobody plays themselves."""


def read_table(grid: Grid, options: ReadingOptions, shortest_run: int = 3) -> Iterator[Arrangement]:
    """One reading; or where the first row or column could hold either labels or payoffs, each of them.

    Bare numbers could be labels if at least `shortest_run` of them run in order.
    """
    if grid.rows[1:] and grid.rows[0].cells[0] == OWN_CORNER and options.labels in (None, "both"):
        yield _arranged(grid, Sections([], grid.rows[1:], []), grid.rows[0], 0, True, options)
        return
    above, body, notes = table_sections(grid)
    edge = (cell for row in grid.rows if row.cells[1:] for cell in row.cells[:2])
    if grid.delimiter == "[" and not options.labels and not any(map(is_word, edge)):
        options = options._replace(labels="none")  # an array's numbers are never labels
    left = min(row.indent for row in body)
    # Textbooks write the row player's name once, to the left of the labels.
    beside = list(filter(None, column_of(body, left)))
    if len(beside) == 1 < len(body) and all(map(is_word, [*beside, *column_of(body, left + 1)])):
        left += 1
    for header, rows in _headers(above, body, left, options, shortest_run):
        given = options.labels and (options.labels in ("rows", "both"),)
        for has_labels in given or _could_label_rows(header, rows, left, shortest_run):
            yield _arranged(grid, Sections(above, rows, notes), header, left, has_labels, options)


def _headers(
    above: list[Row], body: list[Row], left: int, options: ReadingOptions, shortest_run: int
) -> list[tuple[Row | None, list[Row]]]:
    """Each row that could be the header, or None, with the rows of moves that it leaves."""
    width = max(len(row.cells) for row in body) - left
    if options.labels in ("none", "rows"):
        return [(None, [row for row in above[-1:] if len(row.filled) >= width > 1] + body)]
    if above and not _is_title(above[-1], body, left, width):
        return [(above[-1], body)]
    if len(body) == 1:
        return [(None, body)]
    choices = _YES if options.labels else _could_head(body, left, options.blank, shortest_run)
    return [(body[0], body[1:]) if is_header else (None, body) for is_header in choices]


def _is_title(row: Row, body: list[Row], left: int, width: int) -> bool:
    """For the last row of text above the payoffs. A header of the wrong length is no title."""
    down, length = column_of(body, left), len(row.cells) - left
    if row.cells[1:] and _SPLIT_CORNER.fullmatch(row.filled[0]):
        return False
    if row.has_payoffs() or (length < width and (len(row.filled) == 1 or _SPLIT_CORNER.fullmatch(down[0]))):
        return True
    has_labels = width > 1 and (all(map(is_word, down)) or counts(down))
    is_apart = body[0].number > row.number + 1 or " " in tidied(row.cells[0])
    return is_apart and length not in (width, width - has_labels)


def _could_head(rows: list[Row], left: int, blank: str | None, shortest_run: int) -> Sequence[bool]:
    """Whether a first row with numbers in it holds labels."""
    corner, *down = column_of(rows, left)
    top = [tidied(cell) for cell in rows[0].cells[left:]]
    across = top[1:]
    if _is_beside_pairs(top, rows, left) or _SPLIT_CORNER.fullmatch(corner):
        return _YES
    if corner == "0" and counts(top) and len(rows[1].cells) == len(rows[0].cells) + 1:
        return _YES  # as pandas prints columns that have no names
    if is_payoff(corner) or NO_NUMBER.fullmatch(corner):
        inner = (row.cells[left:] for row in rows[1:])
        return _EITHER if _stands_apart(top, [corner, *down], inner, shortest_run) else _NO
    if is_corner(corner, down):
        return _YES if rises(across) else _EITHER
    if any(map(is_word, down)):
        return _YES if not corner else _EITHER if numbers_moves(across, 3) else _NO
    if not corner and blank is not None and across == down and not counts(down):
        return _EITHER  # the empty cell may begin a diagonal of them
    is_worded = not corner and any(map(is_word, across))
    return (is_worded or (across == down and rises(down)) or (counts(across) and counts(down)),)


def _could_label_rows(header: Row | None, rows: list[Row], left: int, shortest_run: int) -> Sequence[bool]:
    """Whether the first column holds labels."""
    down, width = column_of(rows, left), max(len(row.cells) for row in rows) - left
    if width == 1 or all(map(is_marked_pair, down)):
        return _NO
    if any(down) and all(is_word(label) or not label for label in down):
        return _YES
    if _is_beside_pairs(down, rows, left):
        return _YES
    if not header:
        top, inner = rows[0].cells[left:], zip(*(row.cells[left + 1 :] for row in rows), strict=False)
        return _EITHER if _stands_apart(down, top, inner, shortest_run) else _NO
    (corner,) = column_of([header], left)
    if is_payoff(corner):
        is_short = len(header.cells) < len(rows[0].cells)
        return _YES if is_short else _EITHER if numbers_moves([corner, *down], 3) else _NO
    if not corner or is_payoff(header.cells[-1]) or _SPLIT_CORNER.fullmatch(corner):
        return _YES
    if len(header.cells) == len(rows[0].cells) - 1:
        return (counts(down),)
    if is_corner(corner, header.filled[1:]):
        return _YES if rises(down) or any(map(is_word, down)) else _EITHER
    return (
        _EITHER if numbers_moves(down, shortest_run) or (rises(down) and len(down) == width - 1 > 2) else _NO
    )


def is_corner(cell: str, beside: Sequence[str]) -> bool:
    """Whether a word such as Move heads the labels, and is not one of them as in Player 1, Player 2."""
    return bool(_CORNER.fullmatch(cell)) and not any(map(_CORNER.fullmatch, beside))


def _stands_apart(
    edge: Sequence[str], other_edge: Sequence[str], inner: Iterable[Sequence[str]], shortest_run: int
) -> bool:
    """Whether bare numbers at one edge run in order, as the `inner` lines beside them do not."""
    if not numbers_moves(edge, 2):
        return False
    lines = [list(map(tidied, line)) for line in inner]
    # In a table of 1 to 9 the next line runs alike. In one of products or distances, both edges do.
    first, second = values(edge[:2])
    steps = {b - a for a, b in pairwise(values(lines[0] if lines else ()))}
    both_run = counts([cell.lstrip("-") for cell in other_edge], 2)
    if (steps == {second - first} and len(edge) > 2) or (both_run and (first or steps <= {1, -1})):
        return False
    # Two numbers are often in order by chance, so they need a further sign.
    cells = list(chain.from_iterable(lines))
    are_the_whole_ones = len(cells) > 3 and not any(cell.lstrip("-").isdigit() for cell in cells)
    is_from_pandas = edge[0] == "0" and len(other_edge) > 2 and not both_run
    return len(edge) >= shortest_run or is_from_pandas or (are_the_whole_ones and edge[0].isdigit())


def _is_beside_pairs(edge: Sequence[str], rows: list[Row], left: int) -> bool:
    """Whether the first row or column has no pairs, though the table has."""
    last = [tidied(cell) for cell in rows[-1].cells[left + 1 :]]
    # One cell such as `3 0` is more likely to have lost a delimiter.
    is_a_slip = len(last) == 1 and len(rows) < 3 and "|" not in last[0] and loose_pair(last[0])
    could_be = all(is_marked_pair(cell) or loose_pair(cell) for cell in last)
    has_pairs = could_be and any(map(is_marked_pair, last)) and not is_a_slip
    return has_pairs and not any(
        is_marked_pair(cell) or (is_payoff(cell) and loose_pair(cell)) or NO_NUMBER.fullmatch(cell)
        for cell in edge
    )


def _arranged(
    grid: Grid, sections: Sections, header: Row | None, left: int, has_labels: bool, options: ReadingOptions
) -> Arrangement:
    rows, start, blank = sections.body, left + has_labels, options.blank
    labels = [label_in(row.cells[left]) for row in rows] if has_labels else numbered(len(rows))
    cells = [row.cells[start:] for row in rows]
    width = Counter(map(len, cells)).most_common(1)[0][0]
    if header and header.filled == labels and grid.delimiter == " " and {*map(len, cells)} == {len(rows) - 1}:
        # An empty diagonal has left no trace, and the first label would pass for a corner.
        cells, width = [[*own[:place], "", *own[place:]] for place, own in enumerate(cells)], width + 1
    if header:
        # Some programs leave the corner out, so that the header begins one cell early.
        is_early = has_labels and len(header.cells) == left + width and header.indent == left
        corner, *across = header.filled
        if _SPLIT_CORNER.fullmatch(corner) or (is_corner(corner, across) and not options.labels):
            is_early = False
        columns: Sequence[str] = list(map(label_in, header.cells[start - is_early :]))
    else:
        columns = numbered(width if blank is None else max(map(len, cells)))
    width = len(columns)
    check_table_size((len(rows), width), grid.source)
    model = header or next(row for row, own in zip(rows, cells, strict=True) if len(own) == width)
    for row, own in zip(rows, cells, strict=True):
        if len(own) > width:
            extra = start + width + Row(0, own[width:]).indent
            advice = " Labels belong in the first column." * all(map(is_word, column_of(rows, extra)))
            raise grid.spot(row, extra).misfit(
                f"{brief(row.cells[extra])} makes this row longer than row {model.number}. Give every row "
                f"the same number of cells.{advice}"
            )
        if not width or (len(own) < width and (blank is None or grid.delimiter == " ")):
            raise grid.spot(row, start + len(own)).misfit(
                f"the cell is empty, so this row is shorter than row {model.number}. Give every row a payoff "
                "in every column."
            )
        own += [""] * (width - len(own))
    is_bare = not header and not any(map(is_word, labels))
    is_spaced = "|" not in cells[0][0] and loose_pair(cells[0][0]) and is_marked_pair(cells[0][0])
    if is_bare and is_spaced and 1 in (width, len(rows)):
        # In "1 -1, -1 1", the comma more likely parts two rows than two pairs.
        raise grid.spot(rows[0], start).misfit(
            f"{brief(cells[0][0])} is not a payoff. Put a pair in brackets."
        )
    found = Arrangement(
        (labels, columns),
        (list(chain.from_iterable(cells)),),
        lambda _, cell: grid.spot(rows[cell // width], start + cell % width),
        labelled=_LABELLED[bool(header)][has_labels],
    )
    found = found._replace(notes=(*sections.notes, *_doubts(found)))
    return found if blank is None else _filled_in(found, blank)


def _doubts(found: Arrangement) -> Iterator[str]:
    """A note wherever numbers at the edge could be mistaken, but too few of them to ask about."""
    (cells,), width = found.cells, found.shape[1]
    for axis, (kind, edge) in enumerate([("column", cells[::width]), ("row", cells[:width])]):
        if found.labelled in ("both", ("rows", "columns")[axis]):
            if all(map(is_payoff, found.labels[axis])) and is_marked_pair(tidied(cells[0])):
                yield f"The first {kind} holds no pairs, and was read as labels."
        elif counts(edge) and (found.labelled != "none" or (len(edge) > 2 and edge[0] == "0")):
            yield f"The first {kind} counts up, and was read as payoffs. If it holds labels, give --labels."


def _filled_in(found: Arrangement, blank: str) -> Arrangement:
    cells, (height, width) = list(found.cells[0]), found.shape
    dashes = {cell for cell in set(cells) if not tidied(cell).strip("-_")}
    diagonal = range(0, len(cells), width + 1) if height == width else ()
    places = {place for place in diagonal if _NO_MATCH.fullmatch(tidied(cells[place]))}
    places.update(compress(count(), map(dashes.__contains__, cells)))
    empty = [divmod(place, width) for place in sorted(places)]
    gaps = [Counter(cell[axis] for cell in empty) for axis in (0, 1)]
    for row, column in empty:
        if gaps[0][row] == width > 2 or gaps[1][column] == height > 2:
            kind = "row" if gaps[0][row] == width else "column"
            raise found.spot(0, row * width + column).misfit(
                f"this {kind} has no payoff at all, so it may be no move. Delete it, or give it one."
            )
        cells[row * width + column] = blank
    note = f"Empty cells, {len(empty):,} in all, were given the payoff {blank}."
    return found._replace(cells=(cells,), notes=(*found.notes, note))
