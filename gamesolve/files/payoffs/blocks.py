"""A table for each player: one under the other, side by side, or in files or on sheets of their own."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from gamesolve.files.payoffs.cells import counts, is_marked_pair, is_word, tidied
from gamesolve.files.payoffs.grid import (
    Arrangement,
    CellSpot,
    Grid,
    ReadingOptions,
    Row,
    column_of,
    seat_named,
    trimmed,
    words_of,
)
from gamesolve.files.payoffs.one_table import read_table
from gamesolve.files.payoffs.questions import Misfit
from gamesolve.files.payoffs.spelling import MANY_PLAYERS_ADVICE
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import numbered

_PLAYER = re.compile(r"\b(players?|p|u|rows?|col(umn)?s?|payoffs?|utility)\b")
_TITLE = re.compile(r"#.*|.*[:=]|.*\b(players?|payoffs?|matrix|table|game)\b.*", re.IGNORECASE)


def read_blocks(grid: Grid, options: ReadingOptions) -> Iterator[Arrangement]:
    """Titles that name the players declare this layout. Two blocks of one size only hint at it."""
    parts = _stacked(grid.rows)
    parts = parts if len(parts) > 1 else _side_by_side(grid.rows)
    return blocks_of(grid, parts, options) if len(parts) > 1 else iter(())


def blocks_of(grid: Grid, parts: list[list[Row]], options: ReadingOptions) -> Iterator[Arrangement]:
    """The readings of a grid that has been cut into these parts."""
    seats = list(map(_seat_of, parts))
    is_declared = options.layout == "blocks" or seats in ([0, 1], [1, 0])
    spot = grid.spot(parts[1][0])
    try:
        grids = [grid._replace(rows=_without_titles(part, grid)) for part in parts]
        tables = [list(read_table(each, options, 2)) for each in grids[:: -1 if seats == [1, 0] else 1]]
        # Numbers at the edge could be labels only if both tables have the same.
        alike = [(a, b) for a, b in product(tables[0][:-1], tables[1][:-1]) if a.labels == b.labels]
        found = [_joined(*two) for two in (*alike, (tables[0][-1], tables[1][-1]))]
    except Misfit as error:
        error.declared = is_declared
        raise
    first, second = tables[0][-1].labels, tables[1][-1].labels
    is_continued = tables[1][-1].labelled in ("rows", "both") and set(second[0]).isdisjoint(
        [*first[0], *first[1]]
    )
    if is_continued and not is_declared:
        return  # further moves of one table
    if is_marked_pair(tidied(found[0].cells[0][0])):
        raise spot.misfit("a second table of pairs begins here. Keep one game in a file.", declared=True)
    if len(parts) == 2:
        hint = f"{spot}: a second block of the same size begins here"
        yield from (each._replace(hint=hint, declared=is_declared) for each in found)
    elif is_declared or len({each[-1].shape for each in tables}) == 1:
        raise spot.misfit(f"this is the second of {len(parts)} blocks. {MANY_PLAYERS_ADVICE}", declared=True)


def _joined(first: Arrangement, second: Arrangement) -> Arrangement:
    """Two tables as one game."""
    picks, notes = matched(first, second)

    def spot(seat: int, cell: int) -> CellSpot:
        return second.spot(0, picks[cell]) if seat else first.spot(0, cell)

    cells = first.cells[0], [second.cells[0][pick] for pick in picks]
    return Arrangement(first.labels, cells, spot, "blocks", first.labelled, notes)


def matched(first: Arrangement, second: Arrangement) -> tuple[list[int], tuple[str, ...]]:
    """Where the second table has each cell of the first, by its labels if it has any; and the notes."""
    for whose, step in (("row", 1), ("column", -1)):
        rows, columns = map(_places, second.labels[::step], first.labels)
        if rows is not None and columns is not None:
            down, across = (second.shape[1], 1)[::step]
            note = (
                f"The table at {first.spot(0, 0)} was read as the row player's payoffs, and the one at "
                f"{second.spot(0, 0)} as the column player's, with the {whose} player's moves as its rows."
            )
            picks = [row * down + column * across for row in rows for column in columns]
            return picks, (note, *first.notes, *second.notes)
    this, that = (" by ".join(brief(", ".join(own)) for own in each.labels) for each in (second, first))
    raise second.spot(0, 0).misfit(
        f"this table is {this}, but the first is {that}. Give both players' tables the same moves."
    )


def _places(given: Sequence[str], wanted: Sequence[str]) -> Sequence[int] | None:
    """Where each wanted label is among those given. Moves that have no labels are matched in order."""
    places = {label: place for place, label in enumerate(given)}
    if len(places) == len(given) == len(wanted) and places.keys() == set(wanted):
        return [places[label] for label in wanted]
    sides = tuple(given), tuple(wanted)
    is_in_order = len(given) == len(wanted) and (sides[0] == sides[1] or numbered(len(given)) in sides)
    return range(len(wanted)) if is_in_order else None


def _stacked(rows: list[Row]) -> list[list[Row]]:
    """The rows, cut wherever a gap, a title or the header again comes between payoffs."""
    # A row with one payoff may be a title. But if it is as long as the last, its other cells are broken.
    width = next((len(row.cells) for row in reversed(rows) if row.has_payoffs(2)), 0)
    data = [
        place
        for place, row in enumerate(rows)
        if row.has_payoffs(1 if width == 0 or len(row.cells) == width > 2 else 2) and not _is_title(row)
    ]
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
    cornered = first.indent > last.indent or len(first.cells) < len(last.cells)
    return cornered or (first.cells[0] == "0" and counts(first.cells))


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """The rows, cut at an empty column between payoffs, or where the rows' labels come again."""
    data = [row for row in rows if row.has_payoffs(4)]
    last, start = (data[-1].cells, data[-1].indent) if len(data) > 1 else ([], 0)
    for column in range(start + 2, len(last) - 1):
        is_edge = not last[column].strip() or (last[column] == last[start] and is_word(last[column]))
        if is_edge and column_of(data, column) in ([""] * len(data), column_of(data, start)):
            # Empty cells keep the columns of the second half where the user sees them.
            beside = rows[: max(place for place, row in enumerate(rows) if row.has_payoffs()) + 1]
            right = trimmed(Row(row.number, [""] * column + row.cells[column:]) for row in beside)
            return [trimmed(Row(row.number, row.cells[:column]) for row in rows), right]
    return [rows]


def _seat_of(part: list[Row]) -> int | None:
    """The seat that a block's title, or the corner of its header, gives it to."""
    seats: set[int | None] = set()
    for row in part:
        if row.has_payoffs(2):
            break
        words = " ".join(words_of(whole := " ".join(row.filled)))
        is_title = len(row.filled) == 1 or (_TITLE.fullmatch(whole) and row.indent <= part[-1].indent)
        if words in ("a", "b"):
            seats.add("ab".index(words))
        elif is_title and _PLAYER.search(words):
            seats.add(seat_named(words))
    return seats.pop() if len(seats) == 1 else None


def _is_title(row: Row) -> bool:
    return not row.has_payoffs(2) and bool(_TITLE.fullmatch(" ".join(row.cells)))


def _without_titles(part: list[Row], grid: Grid) -> list[Row]:
    """Where spaces part the cells, a title such as "Player 1" would pass for labels or payoffs."""
    return [
        row for row in part if not ((grid.delimiter == " " or row.cells[0][:1] == "#") and _is_title(row))
    ]
