"""Rows of results as CSV, and tables for people: as text here, and as Markdown, LaTeX and HTML next door."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Final, NamedTuple, TypeVar

from gamesolve.views.json_form import plain
from gamesolve.views.spreadsheets import guarded, number_cell
from gamesolve.views.terminal import column_widths, lined_up, one_line, printable
from gamesolve.views.words import figure_text, joined

Rows = Iterable[Sequence[object]]
"""The header first. A cell is text, a number, a bool, None, or a tuple of those."""

ROWS_AT_A_TIME: Final = 2000

_Row = TypeVar("_Row")


class TextTable(NamedTuple):
    """A table for people. The header is the first row, and a cell of several lines is a board.

    The rows are read once, and the notes only after them, so both may be made as they are needed.
    """

    rows: Iterable[Sequence[str]]
    caption: str = ""
    notes: Iterable[str] = ()
    key_columns: int = 1
    """How many columns, from the left, say what a row is about."""


def readable(rows: Rows) -> Iterator[list[str]]:
    return ([_readable(cell) for cell in row] for row in rows)


def lines_of(cell: str) -> list[str]:
    """At least one line, with control characters spelt out."""
    return [cell] if cell.isprintable() else printable(cell).expandtabs().splitlines() or [""]


def batches(rows: Iterable[_Row]) -> Iterator[list[_Row]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, ROWS_AT_A_TIME)), [])


def text_pieces(table: TextTable) -> Iterator[str]:
    """Whole lines. The first rows set the widths of the columns, and a board takes one line."""
    indent, widths = "  " * bool(table.caption), list[int]()
    if table.caption:
        yield f"{one_line(table.caption)}\n"
    for batch in batches([one_line(" / ".join(cell.splitlines())) for cell in row] for row in table.rows):
        widths = widths or column_widths(batch)
        yield "".join(f"{indent}{lined_up(row, widths)}\n" for row in batch)
    if notes := "".join(f"{note}\n" for note in table.notes):
        yield "\n" * bool(widths and not indent) + notes


def table_text(table: TextTable) -> str:
    return "".join(text_pieces(table)).removesuffix("\n")


def table_csv(rows: Rows) -> str:
    """A spreadsheet takes no cell for a formula or a date, and drops no digit of a whole number."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([_csv_cell(cell) for cell in row] for row in rows)
    return output.getvalue()


def for_excel(text: str) -> str:
    """Excel takes a file for UTF-8 only if it begins with a byte order mark."""
    return text if text.isascii() else "\ufeff" + text


def _readable(cell: object) -> str:
    if isinstance(cell, tuple | list):
        return joined(map(_readable, cell), ",").replace(" , ", ", ")
    return figure_text(cell) if isinstance(cell, Fraction | float) else _in_full(cell)


def _csv_cell(cell: object) -> str:
    if isinstance(cell, tuple | list) and len(cell) == 1:
        return _csv_cell(cell[0])
    if isinstance(cell, bool):
        return _in_full(cell)
    if isinstance(cell, int | float | Fraction):
        return number_cell(cell)
    return guarded(printable(_in_full(cell)))


def _in_full(cell: object) -> str:
    if type(cell) is str:
        return cell
    if isinstance(cell, tuple | list):
        texts = list(map(_in_full, cell))
        return (";" if any("," in text or " " in text for text in texts) else " ").join(texts)
    if isinstance(cell, bool):
        return str(cell).lower()
    return "" if cell is None else str(plain(cell))
