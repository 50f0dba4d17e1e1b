"""Cutting lines into cells at a delimiter that is known."""

import csv
import re
from collections.abc import Iterable, Iterator

from gamesolve.errors import InputError
from gamesolve.files.payoffs.grid import Row

_SPACED_CELL = re.compile(r'"([^"]*)"|([(\[][^()\[\]]*[)\]](?!\S)|\S+)')
_TABLE_RULE = re.compile(r"[-|:+ ]*---[-|:+ ]*")


def split_on_spaces(line: str) -> list[str]:
    """Cells between spaces. Brackets or quotes keep one together."""
    if not re.search(r'["(\[]', line):
        return line.split()
    return [quoted or plain for quoted, plain in _SPACED_CELL.findall(line)]


def rejoin_pairs(cells: list[str], delimiter: str) -> list[str]:
    """Undo the split of an unquoted pair such as (3, 0)."""
    joined, start = [], 0
    while start < len(cells):
        end = start + 1
        if re.fullmatch(r"\s*[(\[][^()\[\]]*", cells[start]):
            ends = (p + 1 for p in range(end, min(len(cells), end + 3)) if re.search(r"[][()]", cells[p]))
            if re.fullmatch(r"[^()\[\]]*[)\]]\s*", cells[(closing := next(ends, end)) - 1]):
                end = closing
        joined.append((f"{delimiter} " if end == start + 2 else delimiter).join(cells[start:end]))
        start = end
    return joined


def split_at(lines: Iterable[str], delimiter: str, source: str) -> Iterator[Row]:
    """The row of each line."""
    if delimiter == " ":
        yield from (Row(number, split_on_spaces(line)) for number, line in enumerate(lines, 1))
        return
    if delimiter == "|":
        lines = ("\n" if _TABLE_RULE.fullmatch(line.strip()) else line for line in lines)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            yield Row(
                number, rejoin_pairs(cells, delimiter) if re.search(r"[(\[]", "".join(cells)) else cells
            )
    except csv.Error:
        raise InputError(
            f"{source}, row {number + 1}: a cell is far too long. Look for a quote that is never closed."
        ) from None
