"""Rows of positions for people, as CSV or as JSON, a piece at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, islice
from operator import attrgetter
from typing import Final

from gamesolve.analysis.losing_pattern import losing_pattern
from gamesolve.errors import InputError, did_you_mean
from gamesolve.results.listing import MOST_EXAMINED, Listing, PreviewCutShort
from gamesolve.results.records import Figure, Figures, PositionRow
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.seats import name_of_seat
from gamesolve.results.verdict import Result
from gamesolve.rules.blame import blaming
from gamesolve.views.html_table import MOST_SHOWN, tables_html
from gamesolve.views.json_form import plain
from gamesolve.views.tables import ROWS_AT_A_TIME, Rows, TextTable, batches, table_csv
from gamesolve.views.terminal import one_line
from gamesolve.views.words import beside_decimal, counted, separator_for

COLUMNS: Final = {
    "state": "state",
    "to_move": "to move",
    "result": "result",
    "value": "value",
    "plies": "moves",
    "best_moves": "best moves",
    "grundy": "Grundy value",
}
"""Those that can be chosen: each one's key in CSV and JSON, and its title for people."""

_KEYS: Final = ("state", "to_move", "value", "plies", "best_moves")
_MOST_NAMED: Final = 40


def read_columns(text: str) -> tuple[str, ...]:
    """The keys in a list with commas. A column may also go by its title."""
    keys = {name.lower(): key for key, title in COLUMNS.items() for name in (title.replace(" ", "_"), key)}
    names = [re.sub(r"[\s-]+", "_", name.strip().lower()) for name in text.split(",")]
    for name in names:
        if name not in keys:
            raise InputError(
                f"There is no column {name!r}.{did_you_mean(name, COLUMNS)} "
                f"The columns are {', '.join(COLUMNS)}."
            )
    return tuple(dict.fromkeys(map(keys.__getitem__, names)))


def positions_json(listing: Listing, rows: Iterable[PositionRow], keys: Sequence[str] = ()) -> Iterator[str]:
    """One list, with a line for each row."""
    opening, cells = "[\n", _data_cells(listing, keys, lru_cache(10_000)(plain))
    for batch in batches(rows):
        yield opening + ",\n".join(
            "  " + json.dumps({key: of(row) for key, of in cells.items()}) for row in batch
        )
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def positions_csv(listing: Listing, rows: Iterable[PositionRow], keys: Sequence[str] = ()) -> Iterator[str]:
    cells = _data_cells(listing, keys, _alone)
    table: Rows = chain([list(cells)], ([of(row) for of in cells.values()] for row in rows))
    return map(table_csv, batches(table))


def _data_cells(
    listing: Listing, keys: Sequence[str], value_of: Callable[[Figures | None], object]
) -> dict[str, Callable[[PositionRow], object]]:
    worked_out: dict[str, Callable[[PositionRow], object]] = {
        "result": lambda row: row._result and row._result.label,
        "value": lambda row: value_of(row.value),
        "grundy": listing.grundy,
    }
    return {key: worked_out.get(key) or attrgetter(key) for key in keys or _KEYS}


def positions_table(listing: Listing, rows: Iterable[PositionRow], keys: Sequence[str] = ()) -> TextTable:
    """Its rows are made as they are read. Unless `keys` choose the columns, a short list drops empty ones."""
    count = 0

    def cells() -> Iterator[list[str]]:
        nonlocal count
        columns = _Columns(listing, keys)
        for batch in batches(map(columns.cells, rows)):
            if not count:
                is_whole = len(batch) < ROWS_AT_A_TIME and not keys
                first, *others = columns.titles
                titles = [
                    first,
                    *(each for each in others if not is_whole or any(row[each] for row in batch)),
                ]
                yield titles
            count += len(batch)
            yield from ([row[title] for title in titles] for row in batch)

    def notes() -> Iterator[str]:
        classes = ", counting as one any that `canonical` merges" * bool(listing.solved.rules.canonical)
        yield f"{counted(count, 'position')}{classes}." if count else "No position is of that kind."
        yield from _pattern(listing)

    return TextTable(cells(), notes=notes())


def positions_html(listing: Listing, preview: Iterator[PositionRow]) -> str:
    rows: list[PositionRow] = []
    note = None
    try:
        for row in islice(preview, MOST_SHOWN + 1):
            rows.append(row)
    except PreviewCutShort:
        note = f"Only the nearest {MOST_EXAMINED:,} positions were looked at. list() looks at them all."
    if len(rows) > MOST_SHOWN:
        note = f"These are the first {MOST_SHOWN} positions. list() gives them all."
    table = positions_table(listing, rows[:MOST_SHOWN])
    # The pattern of the losing positions, which follows the count, takes a pass over the whole game.
    is_small = len(listing.solved.graph) <= MOST_EXAMINED
    return tables_html(table._replace(notes=[note] if note else islice(table.notes, None if is_small else 1)))


class _Columns:
    def __init__(self, listing: Listing, keys: Sequence[str]) -> None:
        self._grundy = listing.grundy if "grundy" in keys else lambda _: None
        self._name = cache(partial(_seat_name, listing))
        graph, has_winners = listing.solved.graph, listing.words.has_winners
        is_plain = listing.kind in (PayoffKind.WIN_OR_LOSE, PayoffKind.PUZZLE)
        is_sure = not (graph.has_chance or graph.has_simultaneous) and graph.players <= 2
        self._for_mover = graph.merged and graph.players == 2 and has_winners
        self._value_title = "value to the mover" if self._for_mover else "value"
        self._value = lru_cache(10_000)(lambda value: ", ".join(map(beside_decimal, value)))
        self.titles = [
            "state",
            *["to move"] * (not self._for_mover and (graph.players > 1 or graph.has_chance)),
            *["result"] * has_winners,
            *[self._value_title] * (not (is_plain and is_sure and graph.discount == 1)),
            *("moves", "best moves"),
            *["as good in value"] * (not listing.words.is_puzzle),
        ]
        if keys:
            self.titles = [self._value_title if key == "value" else COLUMNS[key] for key in keys]

    def cells(self, row: PositionRow) -> dict[str, str]:
        mover, result, value = row.to_move, row._result, row.value or ()
        best = () if result is Result.UNSOLVED else row.best_moves or ()
        if self._for_mover and isinstance(mover, int):
            value = value[mover : mover + 1]
        return {
            "state": row.state,
            "to move": self._name(mover) if isinstance(mover, int) else mover,
            "result": result.label if result else "",
            self._value_title: self._value(value) if self._value_title in self.titles else "",
            "Grundy value": "" if (grundy := self._grundy(row)) is None else str(grundy),
            "moves": "" if row.plies is None else str(row.plies),
            "best moves": _labels(best[: row._top_ranked]),
            "as good in value": "" if result is Result.LOSS else _labels(best[row._top_ranked :]),
        }


def _seat_name(listing: Listing, seat: int) -> str:
    rules = listing.solved.rules
    with blaming(listing.solved.position(0).state):
        return one_line(name_of_seat(rules.game, rules.players, seat))


def _pattern(listing: Listing) -> Iterator[str]:
    if (pattern := losing_pattern(listing)) is None:
        return
    losing, period = pattern
    named = list(map(str, losing[:_MOST_NAMED]))
    more = f" and {len(losing) - _MOST_NAMED:,} more, up to {losing[-1]}" * (len(losing) > _MOST_NAMED)
    yield f"The mover {Result.LOSS.verb} at {', '.join(named)}{more}."
    if period:
        yield (
            f"From {period.first} to {period.last} that repeats every {period.length}. "
            "That is only what this list shows: it may not go on."
        )


def _labels(labels: tuple[str, ...]) -> str:
    return one_line(separator_for(labels).join(labels))


def _alone(value: Figures | None) -> Figures | Figure | None:
    """A lone player's value is a number to a spreadsheet."""
    return value[0] if value and len(value) == 1 else value
