"""Text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.layout import OWN_CORNER, Line
from gamesolve.rules.payoff_table import check_table_size

# Where two explain the cells equally well, the earlier is the less likely to be part of a cell.
_DELIMITERS = "\t;|,"
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SPACED_CELL = re.compile(r'"([^"]*)"|([(\[][^()\[\]]*[)\]](?!\S)|\S+)')
_TABLE_RULE = re.compile(r"[-|:+ ]*---[-|:+ ]*")
_CODE_FENCE = re.compile(r"```\w*\s*")
_SAMPLED_LINES = 30
_SAMPLED_CHARACTERS = 2000
_ROOM_FOR_TITLES = 50


def split_lines(text: str, source: str) -> tuple[list[Line], str]:
    """The rows, and the delimiter that parts their cells."""
    lines = ["\n" if _CODE_FENCE.fullmatch(line) else line for line in _LINE.findall(text.rstrip("\x1a"))]
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        delimiter, lines[0] = declared[1], "\n"
    elif text.startswith((f"{OWN_CORNER},", f"{OWN_CORNER}\t")):
        delimiter = text[len(OWN_CORNER)]
    else:
        delimiter = _likeliest_delimiter(lines)
    _refuse_a_huge_table(lines, delimiter, source)
    return list(_split(lines, delimiter, source)), delimiter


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
    """The one that turns the most lines into rows of payoffs."""
    filled = [line for line in lines if line.strip()]
    sample = filled[:_SAMPLED_LINES] + filled[_SAMPLED_LINES:][-3:]

    def sound_rows(delimiter: str) -> int:
        rows = ([cell for cell in line.cells if cell.strip()] for line in _split_start(sample, delimiter))
        return sum(map(_is_sound, rows))

    merits = {delimiter: sound_rows(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    # Spaces also part the words of titles and labels, as in "Bid 2", so they must do far better.
    if sound_rows(" ") > 2 * merits[best]:
        return " "
    if merits[best]:
        return best
    last = re.sub(r'"[^"]*"|\([^()]*\)', "x", "".join(sample[-1:]).strip())
    return next((each for each in _DELIMITERS + " " * (len(sample) > 1) if each in last), ",")


def _split_start(lines: Iterable[str], delimiter: str) -> Iterator[Line]:
    """The first cells of each line, which are enough to judge by."""
    for line in lines:
        for number, cells in _split([line[:_SAMPLED_CHARACTERS]], delimiter, "The file"):
            yield Line(number, cells[:-2] if len(line) > _SAMPLED_CHARACTERS and len(cells) > 3 else cells)


def _is_sound(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or not all(map(is_payoff, cells[1:])):
        return False
    return is_payoff(cells[0]) or not re.fullmatch(r"[-+\d.,;/\s]+", cells[0])


def _refuse_a_huge_table(lines: Sequence[str], delimiter: str, source: str) -> None:
    """A count from below, which is quick. The exact one follows once the labels are known."""
    filled = [line for line in lines if line.strip(" \t\r\n,;|")]
    for line in islice(_split(filled[len(filled) // 2 :], delimiter, source), 1):
        width = sum(map(bool, line.cells))
        check_table_size((max(1, len(filled) - _ROOM_FOR_TITLES), width - 2), source)
