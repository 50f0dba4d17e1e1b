"""A table for each player: one under the other or side by side, perhaps after a line with their size."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import MANY_PLAYERS_ADVICE, Body
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.grid import (
    Arrangement,
    Hints,
    Labelled,
    Row,
    column_of,
    counts,
    filled,
    has_payoffs,
    indent,
    is_word,
    question,
    seat_named,
    trimmed,
    words_of,
)
from gamesolve.files.payoffs.layout import Layout, find_layout
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import numbered

_PLAYER = re.compile(r"\b(players?|p|u|rows?|col(umn)?s?|payoffs?|utility)\b")
_TITLE = re.compile(r"#.*|.*[:=]|.*\b(players?|payoffs?|matrix|table|game)\b.*", re.IGNORECASE)


def without_size_line(rows: list[Row], hints: Hints) -> tuple[list[Row], tuple[int, int] | None]:
    """The rows, less a first line such as lrsnash's `2 3`; and the size, if there was one."""
    data = [row for row in rows if has_payoffs(row, 2)]
    size = filled(data[0]) if len(data) > 1 and len(data[0].cells) < 10 else []
    if len(size) != 2 or not all(re.fullmatch(r"[1-9][0-9]{0,8}", each) for each in size):
        return rows, None
    (first, *rest), height, width = data, int(size[0]), int(size[1])
    if indent(first.cells) > min(indent(row.cells) for row in rest):
        return rows, None  # labels, after an empty corner
    below, place = rows[rows.index(first) + 1 :], hints.place(first, indent(first.cells))
    found, parts = sum(map(is_payoff, rest[-1].cells)), _stacked(below)
    apart = rest[0].number - first.number > min(b.number - a.number for a, b in pairwise(data))
    sign = f"{height} and {width} could be the size of what follows, or payoffs"
    if found == width and len(rest) == 2 * height:
        if width != 2 or hints.layout or (height > 1 and (apart or len(parts) == 2)):
            return below, (height, width)
        if height > 1:
            raise question(place, sign, "blocks")
    elif len(rest) == height and found == width != 2:
        return below, (height, width)
    elif len(rest) == height and found == 2 * width > 2:
        if not hints.layout:
            raise question(
                place, f"each row has twice the {width} payoffs that this line gives", "columns", "blocks"
            )
        return below, None
    elif len(rest) == height > 1 and found == width and apart:
        raise InputError(f"{place}: {sign}. Delete the line if it is the size, or add --layout table.")
    elif apart and (found != 2 or len(parts) == 2):
        raise InputError(
            f"{place}: this line seems to give the size, {height} by {width}, but {len(rest)} rows of "
            f"{found} payoffs follow. Two players need {2 * height} rows of {width}. Look for a missing or a "
            "broken cell."
        )
    return rows, None


def read_blocks(rows: list[Row], hints: Hints, size: tuple[int, int] | None) -> Arrangement | None:
    """None if the rows do not fall into blocks of one size."""
    parts = _stacked(rows)
    data = [row for row in rows if has_payoffs(row, 2)]
    if size and len(data) == size[0]:
        return None
    if size and len(parts) != 2:
        parts = [rows[: rows.index(data[size[0]])], rows[rows.index(data[size[0]]) :]]
    if len(parts) == 1:
        parts = _side_by_side(rows, data)
    if len(parts) == 1:
        return None
    if size or hints.layout:
        if len(parts) > 2:
            raise InputError(f"{hints.source} has {len(parts)} blocks, and not one for each of two players.")
        return joined_blocks(
            [(part, hints._replace(labels=hints.labels or _bare(part, size))) for part in parts]
        )
    if not _are_alike(parts, hints):
        return None
    if len(parts) == 2 and {_seat_of(part) for part in parts} == {0, 1}:
        return joined_blocks([(part, hints) for part in parts])
    place = hints.place(parts[1][0], indent(parts[1][0].cells))
    if len(parts) == 2:
        raise question(place, "a second block of the same size begins here", "blocks")
    raise InputError(
        f"{place}: this is the second of {len(parts)} blocks of one size. Add --layout table if they are all "
        f"one table. {MANY_PLAYERS_ADVICE}"
    )


def joined_blocks(parts: Sequence[tuple[list[Row], Hints]]) -> Arrangement:
    """Two tables as one game. The second is matched to the first by its labels, if it has any."""
    if [_seat_of(part) for part, _ in parts] == [1, 0]:
        parts = parts[::-1]
    first, second = (find_layout(_without_titles(*each), each[1]) for each in parts)
    turned, row_places, column_places = _alignment(first, second)
    width = len(first.columns)

    def source(seat: int, cell: int) -> tuple[Body, int, int]:
        row, column = divmod(cell, width)
        if seat == 0:
            return first.body, row, column
        row, column = row_places[row], column_places[column]
        return (second.body, column, row) if turned else (second.body, row, column)

    def place(seat: int, cell: int) -> str:
        body, row, column = source(seat, cell)
        return body.place(row, column)

    cells = range(len(first.rows) * width)
    texts = [
        [body.rows[row][column] for body, row, column in (source(seat, cell) for cell in cells)]
        for seat in (0, 1)
    ]
    whose = "the column player's moves as its rows" if turned else "the row player's moves as its rows too"
    note = (
        f"The table at {first.body.place(0, 0)} was read as the row player's payoffs, and the one at "
        f"{second.body.place(0, 0)} as the column player's, with {whose}."
    )
    return Arrangement(
        (first.rows, first.columns), Body(texts, place), (note, *first.notes, *second.notes), True
    )


def _bare(part: list[Row], size: tuple[int, int] | None) -> Labelled | None:
    """With the size known, a block of just so many numbers has no labels."""
    return "none" if size and len(part) == size[0] and len(filled(part[0])) == size[1] else None


def _alignment(first: Layout, second: Layout) -> tuple[bool, Sequence[int], Sequence[int]]:
    """Whether the second table is transposed, and where it has each row and each column of the first."""
    for turned, (down, across) in enumerate([(second.rows, second.columns), (second.columns, second.rows)]):
        rows, columns = _places(first.rows, down), _places(first.columns, across)
        if rows is not None and columns is not None:
            return bool(turned), rows, columns
    raise InputError(
        f"{second.body.place(0, 0)}: this table is {len(second.rows)} by {len(second.columns)}, with the "
        f"moves {brief(', '.join(second.rows))} and {brief(', '.join(second.columns))}, but the first is "
        f"{len(first.rows)} by {len(first.columns)}, with {brief(', '.join(first.rows))} and "
        f"{brief(', '.join(first.columns))}. Give both players' tables the same moves."
    )


def _places(wanted: Sequence[str], given: Sequence[str]) -> Sequence[int] | None:
    if len(wanted) != len(given):
        return None
    places = {label: place for place, label in enumerate(given)}
    if len(places) == len(given) and places.keys() == set(wanted):
        return [places[label] for label in wanted]
    return range(len(wanted)) if given == wanted or numbered(len(wanted)) in (given, wanted) else None


def _stacked(rows: list[Row]) -> list[list[Row]]:
    """The rows, cut wherever a gap, a title or the header again comes between payoffs."""
    data = [place for place, row in enumerate(rows) if has_payoffs(row, 2)]
    steps = [(a, b, rows[b].number - rows[a].number) for a, b in pairwise(data)]
    # Some files have a blank line after every row.
    usual = min((step for a, b, step in steps if b == a + 1), default=1)
    header = rows[data[0]].cells if data and _could_be_a_header(rows[data[0]], rows[data[-1]]) else []
    cuts, held = [0], 1
    for a, b, step in steps:
        # One row by itself is no block: it is a header of numbers, or part of the next.
        if held > 1 and (b > a + 1 or step > usual or rows[b].cells == header):
            cuts.append(a + 1)
            held = 0
        held += 1
    return [rows[start:end] for start, end in pairwise([*cuts, len(rows)])]


def _could_be_a_header(first: Row, last: Row) -> bool:
    """For a first row of numbers: it has a corner that is empty or left out, or counts as pandas does."""
    cornered = indent(first.cells) > indent(last.cells) or len(first.cells) < len(last.cells)
    return cornered or (first.cells[0] == "0" and counts(first.cells))


def _side_by_side(rows: list[Row], data: list[Row]) -> list[list[Row]]:
    """The rows, cut at an empty column between payoffs, or where the rows' labels come again."""
    if len(data) < 2:
        return [rows]
    last = data[-1].cells
    start = indent(last)
    for column in range(start + 2, len(last) - 1):
        if last[column].strip() and not (last[column] == last[start] and is_word(last[column])):
            continue
        down = column_of(data, column)
        if any(down) and down != column_of(data, start):
            continue
        # Empty cells keep the columns of the second half where the user sees them.
        left = trimmed(Row(row.number, row.cells[:column]) for row in rows)
        right = trimmed(Row(row.number, [""] * column + row.cells[column:]) for row in rows)
        if all(any(has_payoffs(row, 2) for row in half) for half in (left, right)):
            return [left, right]
    return [rows]


def _are_alike(parts: list[list[Row]], hints: Hints) -> bool:
    """Whether the blocks have one size, or one size turned over, and labels that do not tell them apart."""
    try:
        layouts = [find_layout(_without_titles(part, hints), hints) for part in parts]
    except InputError:
        return len({sum(has_payoffs(row, 2) for row in part) for part in parts}) == 1
    if len({tuple(sorted((len(each.rows), len(each.columns)))) for each in layouts}) > 1:
        return False
    first, second = layouts[:2]
    named = numbered(len(first.rows)) not in (first.rows, second.rows)
    return not (named and set(first.rows).isdisjoint(second.rows) and set(first.columns) != set(second.rows))


def _seat_of(part: list[Row]) -> int | None:
    """The seat that a block's title, or the corner of its header, gives it to."""
    seats: set[int | None] = set()
    for row in part:
        if has_payoffs(row, 2):
            break
        whole = " ".join(filled(row))
        title = (
            whole if _TITLE.fullmatch(whole) and not indent(row.cells) - indent(part[-1].cells) > 0 else ""
        )
        words = " ".join(words_of(title or whole))
        if words in ("a", "b"):
            seats.add("ab".index(words))
        elif _PLAYER.search(words) and (title or len(filled(row)) == 1):
            seats.add(seat_named(words))
    return seats.pop() if len(seats) == 1 else None


def _without_titles(part: list[Row], hints: Hints) -> list[Row]:
    """Where spaces part the cells, a title such as "Player 1" would pass for labels or payoffs."""
    return [
        Row(row.number, list(row.cells))
        for row in part
        if has_payoffs(row, 2)
        or not ((hints.spaced or row.cells[0].startswith("#")) and _TITLE.fullmatch(" ".join(filled(row))))
    ]
