"""Tables that have every move twice, once for each player's payoff: in two columns, or in two rows."""

import re
from collections import Counter
from collections.abc import Sequence

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import MANY_PLAYERS_ADVICE, Body
from gamesolve.files.payoffs.cells import is_payoff, tidied
from gamesolve.files.payoffs.doubling_signs import ask_if_doubled, shared_moves
from gamesolve.files.payoffs.grid import (
    Arrangement,
    Hints,
    LayoutName,
    Row,
    column_of,
    filled,
    has_payoffs,
    indent,
    is_pair,
    question,
    seat_named,
)
from gamesolve.files.payoffs.layout import Layout
from gamesolve.rules.payoff_table import numbered

_PLAYER = r"row|col(?:umn)?|me|you|(?:player|payoff|p|u)[ _]?[12]"
_PLAYER_IN_LABEL = re.compile(
    rf"[\W_]*(?<![^\W_])(?:{_PLAYER})(?:[ _](?:player|payoff))?(?![^\W_])[\W_]*", re.IGNORECASE
)
_MOST_ROWS_ABOVE = 25
_MARK = "\0"
"""Parts a move from the heading under it, in a label made of two header rows. No text file holds it."""


def with_one_header(rows: list[Row], hints: Hints) -> list[Row]:
    """The rows, with a header that names each move once for two columns made to name every column."""
    last = next((row for row in reversed(rows) if has_payoffs(row, 4)), None)
    if last is None:
        return rows
    width = len(last.cells)
    start = indent(last.cells) + (width - indent(last.cells)) % 2
    for place, row in enumerate(rows[:_MOST_ROWS_ABOVE]):
        if row is last:
            break
        if moves := _moves_over_two_columns(rows, place, start, width, hints):
            below = rows[place + 1].cells[-(width - start) :]
            has_sides = (
                len(set(below)) == 2 and below == below[:2] * len(moves) and not has_payoffs(rows[place + 1])
            )
            sides = below[:2] if has_sides else ["", ""]
            if (
                len(moves) == 2
                and not hints.layout
                and _may_be_players(moves, sides, column_of(rows, max(start - 1, 0)))
            ):
                sign = "these two headings could be moves, or players"
                raise question(hints.place(row, start), sign, "columns", "blocks")
            labels = [f"{move}{_MARK}{side}" for move in moves for side in sides]
            return [Row(row.number, [""] * start + labels), *rows[place + 1 + has_sides :]]
        if has_payoffs(row, 4):
            break
    return rows


def _may_be_players(upper: Sequence[str], lower: Sequence[str], row_labels: Sequence[str]) -> bool:
    """Whether two headings, each over two columns, could name the players' tables and not two moves."""
    if all(map(_PLAYER_IN_LABEL.fullmatch, upper)):
        return True
    return (
        any(lower) and not all(map(_PLAYER_IN_LABEL.fullmatch, lower)) and not set(upper) <= set(row_labels)
    )


def _moves_over_two_columns(rows: list[Row], place: int, start: int, width: int, hints: Hints) -> list[str]:
    row, below = rows[place], rows[place + 1]
    cells = [tidied(cell) for cell in [*row.cells, ""][start:width]]
    if len(row.cells) in (width - 1, width):
        # A merged cell keeps its text in its first column.
        merged = all(cells[::2]) and not any(cells[1::2]) and len(filled(below)) >= width - start
        cornered = indent(row.cells) > indent(rows[-1].cells)
        repeated = all(cells) and cells[::2] == cells[1::2] and len(set(cells)) > 1
        if (merged and (cornered or not has_payoffs(row))) or (
            repeated and (cornered or not has_payoffs(below))
        ):
            return cells[::2]
    names = filled(row)
    if 2 * len(names) != width - start or has_payoffs(row) or not has_payoffs(below, 4):
        return []
    if hints.layout == "columns" or (start and names == column_of(rows[place + 1 :], start - 1)):
        return names
    if below.number == row.number + 1 and " " not in names[0]:
        raise question(
            hints.place(row, indent(row.cells)), "there is one label for every two columns", "columns"
        )
    return []


def read_doubled(layout: Layout, hints: Hints) -> Arrangement | None:
    """None if neither the labels nor the numbers show a sign of coming twice."""
    wanted, place = hints.layout, layout.body.place(0, 0)
    if wanted in ("columns", "rows"):
        return _regrouped(layout, across=wanted == "columns", halves=False)
    if wanted == "blocks":
        return _regrouped(layout, across=_halves_are_side_by_side(layout), halves=True)
    if is_pair(tidied(layout.body.rows[0][0])):
        return None
    axes: dict[LayoutName, tuple[str, ...]] = {"columns": layout.columns, "rows": layout.rows}
    for kind, labels in axes.items():
        if len(labels) < 4:
            continue
        moves, even = list(map(_move_in, labels)), len(labels) % 2 == 0
        if even and _come_in_twos(moves) and len(set(moves[::2])) == len(moves) // 2:
            return _regrouped(layout, across=kind == "columns", halves=False)
        alternate = len(set(labels)) == 2 and labels == labels[:2] * (len(labels) // 2)
        if _repeats(labels) or (_repeats(moves) and all(moves)):
            raise question(place, f"the labels of the {kind} come twice", "blocks", *[kind] * alternate)
        if alternate:
            raise question(place, f"the labels of the {kind} come in twos", kind)
        times = Counter(labels)
        if all(times) and 1 < len(times) < len(labels) and len(set(times.values())) == 1:
            raise InputError(
                f"{place}: every label of the {kind} is repeated. Add --layout table if they are all moves. "
                f"{MANY_PLAYERS_ADVICE}"
            )
    for kind in axes:
        ask_if_doubled(layout, kind)
    return None


def _halves_are_side_by_side(layout: Layout) -> bool:
    """For two blocks with nothing between them. Where neither labels nor sizes tell, they are stacked."""
    if _repeats(layout.columns) or _repeats(layout.rows):
        return _repeats(layout.columns)
    return len(layout.rows) % 2 == 1 or len(layout.columns) == 2 * len(layout.rows)


def _move_in(label: str) -> str:
    """A label without the player whose payoffs it heads, or the .1 that pandas adds to a repeat."""
    if _MARK in label:
        return label.partition(_MARK)[0]
    if is_payoff(label):
        return label
    return re.sub(r"\.1$|^Unnamed: \d+$", "", _PLAYER_IN_LABEL.sub(" ", label).strip())


def _side_in(label: str) -> int | None:
    found = _PLAYER_IN_LABEL.search(label)
    return seat_named(label.partition(_MARK)[2] if _MARK in label else found[0] if found else "")


def _come_in_twos(moves: Sequence[str]) -> bool:
    return all(moves[::2]) and (moves[::2] == moves[1::2] or not any(moves[1::2]))


def _repeats(labels: Sequence[str]) -> bool:
    half = len(labels) // 2
    return half > 1 and labels[:half] == labels[half:] and len(set(labels)) > 1


def _regrouped(layout: Layout, *, across: bool, halves: bool) -> Arrangement:
    """Each seat takes every other column or row, or else one half of them."""
    labels, kind = (layout.columns, "columns") if across else (layout.rows, "rows")
    count = len(labels) // 2
    if len(labels) % 2:
        raise InputError(
            f"{layout.body.place(0, 0)}: there are {len(labels)} {kind} of payoffs, which two players cannot "
            "share equally. Check --layout, and give --labels if some of them are labels."
        )
    own = (
        [range(count), range(count, 2 * count)] if halves else [range(seat, 2 * count, 2) for seat in (0, 1)]
    )
    sides = [[_side_in(labels[place]) for place in places] for places in own]
    if sides == [[1] * count, [0] * count]:
        own.reverse()
    elif 1 in sides[0] or 0 in sides[1]:
        raise InputError(
            f"{layout.body.place(0, 0)}: the {kind} name the players in changing order. Keep to one."
        )
    moves = [_move_in(labels[place]) for place in min(own, key=min)]
    firsts, seconds = ([labels[place] for place in places] for places in sorted(own, key=min))
    if moves == firsts:
        moves = shared_moves(firsts, seconds) or moves
    if labels == numbered(len(labels)) or len(set(moves)) == 1:
        moves = list(numbered(count))
    spots = [
        [(row, column) for row in range(len(layout.rows)) for column in places]
        if across
        else [(row, column) for row in places for column in range(len(layout.columns))]
        for places in own
    ]
    body = Body(
        [[layout.body.rows[row][column] for row, column in each] for each in spots],
        lambda seat, cell: layout.body.place(*spots[seat][cell]),
    )
    which = "second" if own[0][0] else "first"
    how = f"The {which} half of the {kind}" if halves else f"The {which} of each two {kind}"
    note = f"{how} was read as the row player's payoffs, and the other as the column player's."
    return Arrangement(
        (layout.rows, moves) if across else (moves, layout.columns), body, (note, *layout.notes), True
    )
