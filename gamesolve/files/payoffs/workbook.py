"""The cells of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from gamesolve.errors import GameSolveError, InputError, did_you_mean, missing_extra
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.decoding import check_byte_count
from gamesolve.files.payoffs.grid import CellSpot, Grid, Row, trimmed
from gamesolve.rules.numbers import number_text, read_number
from gamesolve.rules.payoff_table import MOST_PAYOFFS, too_many_payoffs

_NOT_CALCULATED = re.compile(rb"""fullCalcOnLoad=["'](1|true)|calcMode=["']manual""")
"""Programs that calculate nothing set these, and store 0 for each formula unless they are given a result."""
_OUT_OF_DATE = re.compile(rb"""calc(Completed|OnSave)=["'](0|false)""")
"""With manual calculation and one of these, any stored result may be older than the cells that it uses."""
_RECALCULATE = "Open the file in a spreadsheet, recalculate it, and save it again."


def read_sheets(
    data: bytes, source: str, wanted: str | None, *, most: int, trust_formulas: bool
) -> dict[str, Grid]:
    """By title, the sheet that is wanted, or else those with numbers, of which there may be `most`."""
    try:
        import openpyxl
    except ImportError:
        raise missing_extra("excel", "Reading .xlsx") from None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_byte_count(sum(member.file_size for member in archive.infolist()), source)
            # openpyxl gives these settings defaults of its own, so they are read from the file.
            settings = b"".join(
                archive.read(name) for name in archive.namelist() if name.endswith("workbook.xml")
            )
        is_doubtful = not trust_formulas and _NOT_CALCULATED.search(settings)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for chosen in (all_chosen := _choose(book.worksheets, source, wanted, most)):
                name = f"{source}, {chosen.title}" if len(all_chosen) > 1 else source
                inexact: set[str] = set()
                rows = _text_rows(chosen, source, inexact)
                if any("" in row.cells for row in rows) or (is_doubtful and _has_formulas(data)):
                    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)[chosen.title]
                    _check_formulas(rows, _rows(formulas), name, settings if is_doubtful else b"")
                rows = trimmed(_with_percent_signs(rows, chosen, inexact))
                sheets[chosen.title] = Grid(name, rows, inexact=frozenset(inexact))
    except (GameSolveError, MemoryError):
        raise
    except Exception as error:  # a damaged file can fail anywhere in the zip and XML readers
        raise InputError(
            f"{source} is not an Excel workbook, or is damaged. Save it as .xlsx or CSV."
        ) from error
    return sheets


def _rows(sheet: Any) -> Iterable[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a size that cuts the table short
    rows: Iterable[tuple[Any, ...]] = sheet.iter_rows(values_only=True)
    return rows


def _choose(sheets: list[Any], source: str, wanted: str | None, most: int) -> list[Any]:
    by_name = {sheet.title: sheet for sheet in sheets}
    if wanted is not None:
        if wanted not in by_name:
            raise InputError(
                f"{source} has no sheet {wanted!r}.{did_you_mean(wanted, by_name)} "
                f"It has {', '.join(by_name)}."
            )
        return [by_name[wanted]]
    tables = [
        sheet
        for sheet in sheets
        if sheet.sheet_state == "visible"
        and any(is_payoff(str(cell)) for row in _rows(sheet) for cell in row)
    ]
    if len(tables) > most:
        names = ", ".join(sheet.title for sheet in tables)
        both = ", or add --layout blocks if each has one player's payoffs" * (len(tables) == 2)
        raise InputError(
            f"{source} has numbers on several sheets: {names}. Choose one with --sheet NAME{both}."
        )
    return tables or sheets[:1]


def _text_rows(sheet: object, source: str, inexact: set[str]) -> list[Row]:
    lines, count = [], 0
    for number, row in enumerate(_rows(sheet), 1):
        lines.append(Row(number, [_text(cell, inexact) for cell in row]))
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


def _with_percent_signs(rows: list[Row], sheet: Any, inexact: set[str]) -> list[Row]:
    """A cell that shows 50% stores 0.5. Beside a plain 20 it needs its sign back, for the mix to be seen."""
    styles = getattr(sheet.parent, "_cell_styles", ())
    if not any(style.numFmtId in (9, 10) or style.numFmtId >= 164 for style in styles):
        return rows
    numbers = [cell for row in sheet.iter_rows() for cell in row if type(cell.value) in (int, float)]
    marked = [cell for cell in numbers if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")]
    if sum(abs(cell.value) > 1 for cell in numbers) > sum(abs(cell.value) > 1 for cell in marked):
        for cell in marked:
            cells = rows[cell.row - 1].cells
            text = cells[cell.column - 1]
            above, slash, below = text.partition("/")
            cells[cell.column - 1] = f"{Decimal(above).scaleb(2):f}{slash}{below}%"
            if text in inexact:
                inexact.add(cells[cell.column - 1])
    return rows


def _has_formulas(data: bytes) -> bool:
    """A quick look, which spares most workbooks a second reading."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(re.search(rb"<(\w+:)?f[ >/]", archive.read(name)) for name in archive.namelist())


def _check_formulas(
    rows: list[Row], written: Iterable[tuple[Any, ...]], source: str, settings: bytes
) -> None:
    """Refuse a formula with no result, or with one that the workbook's settings put in doubt."""
    is_out_of_date = b"manual" in settings and _OUT_OF_DATE.search(settings)
    for row, cells in zip(rows, written, strict=True):
        for column, (shown, cell) in enumerate(zip(row.cells, cells, strict=True)):
            spot = CellSpot(source, row.number, column + 1)
            if not shown and cell and '""' not in str(cell):
                raise InputError(f"{spot}: a formula has no stored result. {_RECALCULATE}")
            # An array formula is an object, which keeps its text in an attribute.
            if not settings or not str(getattr(cell, "text", cell)).startswith("=") or shown == cell:
                continue
            if shown == "0" or is_out_of_date:
                doubt = (
                    "a formula was never calculated, it seems, and the 0 stored for it may be no result"
                    if shown == "0"
                    else f"the workbook is calculated only on request, so this {shown} may be out of date"
                )
                raise InputError(
                    f"{spot}: {doubt}. {_RECALCULATE} Or add --trust-formulas, if the "
                    "stored results are right."
                )
