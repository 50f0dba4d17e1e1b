"""Rows of positions as text, CSV or JSON, a piece at a time."""

import json
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any, Final

from gamesolve.analysis.losing_pattern import losing_pattern
from gamesolve.results.listing import Listing
from gamesolve.results.records import Figures, PositionRow
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result
from gamesolve.views.json_form import plain
from gamesolve.views.tables import table_csv
from gamesolve.views.terminal import display_width, one_line
from gamesolve.views.words import beside_decimal, counted, seat_name

_KEYS: Final = ("state", "to_move", "value", "plies", "best_moves")
_ROWS_AT_A_TIME: Final = 2000
_MOST_NAMED: Final = 40


def positions_json(rows: Iterable[PositionRow]) -> Iterator[str]:
    """One list, with a line for each row."""
    opening, value_of = "[\n", lru_cache(10_000)(plain)
    for batch in _batches(rows):
        cells = ((row.state, row.to_move, value_of(row.value), row.plies, row.best_moves) for row in batch)
        yield opening + ",\n".join("  " + json.dumps(dict(zip(_KEYS, each, strict=True))) for each in cells)
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def positions_csv(rows: Iterable[PositionRow]) -> Iterator[str]:
    header = [_KEYS]
    for batch in _batches(rows):
        cells = ((row.state, row.to_move, _alone(row.value), row.plies, row.best_moves) for row in batch)
        yield table_csv(chain(header, cells))
        header = []
    yield table_csv(header)


def positions_text(solution: Solution, listing: Listing, rows: Iterable[PositionRow]) -> Iterator[str]:
    """The first rows set the widths of the columns."""
    columns, widths, count = _Columns(solution, listing), list[int](), 0
    for batch in _batches(rows):
        cells = list(map(columns.cells, batch))
        if not count:
            is_whole = len(batch) < _ROWS_AT_A_TIME
            titles = [each for each in columns.titles if not is_whole or any(row[each] for row in cells)]
            cells.insert(0, {title: title for title in titles})
            widths = [max(display_width(row[title]) for row in cells) for title in titles]
        count += len(batch)
        yield "".join(_padded([row[title] for title in titles], widths) for row in cells)
    classes = ", one of each set that `canonical` merges" * bool(listing.solved.rules.canonical)
    yield f"\n{counted(count, 'position')}{classes}.\n" if count else "No position is of that kind.\n"
    yield from (f"{sentence}\n" for sentence in _pattern(listing))


class _Columns:
    def __init__(self, solution: Solution, listing: Listing) -> None:
        self._name = cache(lambda seat: one_line(seat_name(solution, seat)))
        graph, has_winners = listing.solved.graph, listing.kind is not PayoffKind.UTILITIES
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
            *["as good in value"] * (listing.kind is not PayoffKind.PUZZLE),
        ]

    def cells(self, row: PositionRow) -> dict[str, str]:
        mover, result, value = row.to_move, row._result, row.value or ()
        best = () if result is Result.UNSOLVED else row.best_moves or ()
        if self._for_mover and isinstance(mover, int):
            value = value[mover : mover + 1]
        return {
            "state": one_line(" / ".join(row.state.splitlines())),
            "to move": self._name(mover) if isinstance(mover, int) else mover,
            "result": result.label if result else "",
            self._value_title: self._value(value) if self._value_title in self.titles else "",
            "moves": "" if row.plies is None else str(row.plies),
            "best moves": _labels(best[: row._top_ranked]),
            "as good in value": "" if result is Result.LOSS else _labels(best[row._top_ranked :]),
        }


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
    return one_line(("; " if any("," in label for label in labels) else ", ").join(labels))


def _alone(value: Figures | None) -> Any:
    """A lone player's value is a number to a spreadsheet."""
    return value[0] if value and len(value) == 1 else value


def _padded(cells: list[str], widths: list[int]) -> str:
    padded = (cell + " " * (width - display_width(cell)) for cell, width in zip(cells, widths, strict=True))
    return "  ".join(padded).rstrip() + "\n"


def _batches(rows: Iterable[PositionRow]) -> Iterator[list[PositionRow]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, _ROWS_AT_A_TIME)), [])
