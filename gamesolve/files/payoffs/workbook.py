"""The cells of an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

from gamesolve.errors import GameSolveError, InputError, did_you_mean, missing_extra
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.decoding import check_byte_count
from gamesolve.files.payoffs.layout import Line
from gamesolve.rules.numbers import number_text, read_number
from gamesolve.rules.payoff_table import MOST_PAYOFFS, too_many_payoffs


def sheet_lines(data: bytes, source: str, sheet: str | None) -> tuple[list[Line], set[str]]:
    """The rows of the sheet with the table, and the texts among them of floats that are not exact."""
    try:
        import openpyxl
    except ImportError:
        raise missing_extra("excel", "Reading .xlsx") from None
    inexact: set[str] = set()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_byte_count(sum(member.file_size for member in archive.infolist()), source)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            chosen = _choose(book.worksheets, source, sheet)
            lines = _lines(_rows(chosen), source, inexact)
            if any("" in line.cells for line in lines):
                formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[chosen.title]
                _refuse_blank_formulas(lines, _rows(formulas), source)
    except (GameSolveError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip and XML readers
        raise InputError(
            f"{source} is not an Excel workbook, or is damaged. Save it as .xlsx or CSV."
        ) from error
    return lines, inexact


def _rows(sheet: Any) -> Iterable[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a size that cuts the table short
    rows: Iterable[tuple[Any, ...]] = sheet.iter_rows(values_only=True)
    return rows


def _choose(sheets: list[Any], source: str, wanted: str | None) -> Any:
    by_name = {sheet.title: sheet for sheet in sheets}
    if wanted is not None:
        if wanted not in by_name:
            raise InputError(
                f"{source} has no sheet {wanted!r}.{did_you_mean(wanted, by_name)} "
                f"It has {', '.join(by_name)}."
            )
        return by_name[wanted]
    tables = [
        sheet
        for sheet in sheets
        if sheet.sheet_state == "visible"
        and any(is_payoff(str(cell)) for row in _rows(sheet) for cell in row)
    ]
    if len(tables) > 1:
        names = ", ".join(sheet.title for sheet in tables)
        raise InputError(f"{source} has numbers on several sheets: {names}. Choose one with --sheet NAME.")
    return (tables or sheets)[0]


def _lines(rows: Iterable[tuple[Any, ...]], source: str, inexact: set[str]) -> list[Line]:
    lines, count = [], 0
    for number, row in enumerate(rows, 1):
        lines.append(Line(number, [_text(cell, inexact) for cell in row]))
        if (count := count + max(len(row) - 2, 0)) > 0.51 * MOST_PAYOFFS:
            raise too_many_payoffs(source)
    return lines


def _text(cell: object, inexact: set[str]) -> str:
    if not isinstance(cell, float):
        return "" if cell is None else str(cell)
    if len(text := repr(cell).removesuffix(".0")) <= 12:
        return text
    number, exact = read_number(cell)
    if exact:
        return number_text(number)
    inexact.add(text)
    return text


def _refuse_blank_formulas(lines: list[Line], formulas: Iterable[tuple[Any, ...]], source: str) -> None:
    for line, row in zip(lines, formulas, strict=True):
        for column, (shown, written) in enumerate(zip(line.cells, row, strict=True), 1):
            if not shown and written and '""' not in str(written):
                raise InputError(
                    f"{source}, row {line.number}, column {column}: a formula has no stored result. "
                    "Open the file in a spreadsheet and save it again."
                )
