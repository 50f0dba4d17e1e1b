"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gamesolve.errors import InputError
from gamesolve.files.cells import is_payoff
from gamesolve.files.layout import Line
from gamesolve.rules.payoff_table import check_table_size

# Where two explain the cells equally well, the earlier is the less likely to be part of a cell.
_DELIMITERS = "\t;|, "
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SPACED_CELL = re.compile(r'"([^"]*)"|([(\[][^()\[\]]*[)\]](?!\S)|\S+)')
_TABLE_RULE = re.compile(r"[-|:+ ]*---[-|:+ ]*")
_SAMPLED_LINES = 30
_SAMPLED_CHARACTERS = 2000
_ROOM_FOR_TITLES = 50


def split_lines(text: str, source: str) -> list[Line]:
    lines = _LINE.findall(text.rstrip("\x1a"))
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        delimiter, lines[0] = declared[1], "\n"
    else:
        delimiter = _likeliest_delimiter(lines)
    _refuse_a_huge_table(lines, delimiter, source)
    return list(_split(lines, delimiter, source))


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
        if cells[start].lstrip().startswith(("(", "[")) and not cells[start].rstrip().endswith((")", "]")):
            closing = (
                p + 1 for p in range(end, min(len(cells), end + 3)) if re.search(r"[)\]]\s*$", cells[p])
            )
            end = next(closing, end)
        joined.append(delimiter.join(cells[start:end]))
        start = end
    return joined


def _split(lines: Iterable[str], delimiter: str, source: str) -> Iterator[Line]:
    if delimiter == " ":
        yield from (Line(number, split_on_spaces(line)) for number, line in enumerate(lines, 1))
        return
    if delimiter == "|":
        lines = ("\n" if _TABLE_RULE.fullmatch(line.strip()) else line for line in lines)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            yield Line(
                number, rejoin_pairs(cells, delimiter) if re.search(r"[(\[]", "".join(cells)) else cells
            )
    except csv.Error:
        raise InputError(
            f"{source}, row {number + 1}: a cell is far too long. Look for a quote that is never closed."
        ) from None


def _likeliest_delimiter(lines: Sequence[str]) -> str:
    """The one that puts the most digits in cells that are payoffs, in rows that it does divide."""
    filled = [line for line in lines if line.strip()]
    sample = [line[:_SAMPLED_CHARACTERS] for line in filled[:_SAMPLED_LINES]]
    if len(filled) > _SAMPLED_LINES:
        sample += [
            line[:_SAMPLED_CHARACTERS] for line in filled[-3:] if '"' not in line[_SAMPLED_CHARACTERS:]
        ]

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [
            [cell for cell in line.cells if cell.strip()] for line in _split(sample, delimiter, "The file")
        ]
        divided = [row for row in rows if len(row) > 1]
        payoffs = [cell for row in divided for cell in row if is_payoff(cell)]
        return sum(map(str.isdigit, "".join(payoffs))), bool(payoffs)

    best = max(_DELIMITERS, key=merit)
    return best if merit(best)[1] else next((each for each in "\t;" if each in "".join(sample[-1:])), ",")


def _refuse_a_huge_table(lines: Sequence[str], delimiter: str, source: str) -> None:
    """A count from below, which is quick. The exact one follows once the labels are known."""
    filled = [line for line in lines if line.strip(" \t\r\n,;|")]
    for line in islice(_split(filled[len(filled) // 2 :], delimiter, source), 1):
        width = sum(map(bool, line.cells))
        check_table_size((max(1, len(filled) - _ROOM_FOR_TITLES), width - 2), source)
