"""The ways to cut text into cells: at tabs, semicolons, commas, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import TypeAlias

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import is_payoff, loose_pair
from gamesolve.files.payoffs.grid import OWN_CORNER, Grid, LayoutName, Row, trimmed
from gamesolve.rules.payoff_table import check_table_size

Cutting: TypeAlias = list[list[str]]
"""The cells of each line."""

# The earlier, the less likely it is to be a part of a cell.
_DELIMITERS = "\t;,| "
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SPACED_CELL = re.compile(r'"([^"]*)"|([(\[][^()\[\]]*[)\]](?!\S)|(?:\s*,\s*(?=\S)|\S)+)')
_TABLE_RULE = re.compile(r"[-|:+ ]*---[-|:+ ]*")
# Cut at its comma, `Up;1,5` has a label that has swallowed a number. These are the signs of such a label.
_SWALLOWED = {
    ",": re.compile(r"[\t;|]\W*\d|\d +\S*\d|  \S*\d| -\d"),
    "|": re.compile(r",\W*\d"),
    " ": re.compile(r"[;|,]\W*\d|\d[;|,](?!\])|^\|$"),
}
_NUMBER = re.compile(r"[\d¼-¾⅐-⅞]+")
_SAMPLED_LINES = 50
_SAMPLED_CHARACTERS = 1000


def grids_in(text: str, source: str, comma: str | None) -> list[Grid]:
    """The text, cut at the first delimiter that fits. `comma` is the option of that name.

    If that is the comma and others fit as well, as in `3 3,1 4`, there is a grid for each of them too.
    """
    lines = _LINE.findall(text)
    numeric = [line for line in lines[-_SAMPLED_LINES:] if _NUMBER.search(line)]
    # A line with one number may well be a title.
    sample = [line for line in numeric if _NUMBER.findall(line[:100])[1:]] or numeric or lines[-1:]
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        delimiters, lines[0] = [declared[1]], "\n"
    elif text.startswith((f"{OWN_CORNER},", f"{OWN_CORNER}\t")):
        delimiters = [text[len(OWN_CORNER)]]
    else:
        delimiters = [","] if comma == "cells" else _best_delimiters(sample, source)
        delimiters = delimiters or [next((each for each in "\t;" if each in text), ",")]
    # A count from below, which is quick. The exact one follows once the labels are known.
    for row in _split_at(sample[len(sample) // 2 :][:1], delimiters[0], source):
        height = sum(bool(line.strip(" \t\r\n,;|")) for line in lines) - _SAMPLED_LINES
        check_table_size((max(1, height), len(row.filled) - 2), source)
    grids = []
    for each in delimiters if delimiters[0] == "," else delimiters[:1]:
        groupings = _groupings(lines, sample) if each in " |" else {}
        grids.append(Grid(source, trimmed(_split_at(lines, each, source)), each, groupings))
    return grids


def every_cutting(text: str, source: str) -> list[Cutting]:
    """The text cut at each delimiter, fit or not, and at all at once. Comments are cut as any line is."""
    lines = [f" {line}" for line in _LINE.findall(text)]
    at_all = [re.findall(r'[^][()\s,;|"]+', line) for line in lines]
    return [*([row.cells for row in _split_at(lines, each, source)] for each in _DELIMITERS), at_all]


def has_swallowed(labels: Iterable[str], delimiter: str) -> bool:
    """Whether a label seems to hold a payoff, which another delimiter would have set apart."""
    return delimiter in _SWALLOWED and any(map(_SWALLOWED[delimiter].search, labels))


def split_on_spaces(line: str) -> list[str]:
    """Cells between spaces. Brackets, quotes or a comma keep one together, as in `3 , 0`."""
    if not re.search(r'["(\[]|,\s|\s,', line):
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


def _best_delimiters(sample: Sequence[str], source: str) -> list[str]:
    """Those that cut many lines into labels and then payoffs. If none does, the first that cuts any."""
    fitting, cutting = Counter[str](), []
    for line, delimiter in product(sample, _DELIMITERS):
        for row in _split_at([line[:_SAMPLED_CHARACTERS]], delimiter, source):
            cells = row.filled[: -2 if len(line) > _SAMPLED_CHARACTERS else None]
            fitting[delimiter] += _fits(cells, delimiter)
            cutting += [delimiter] * (len(row.cells) > 1)
    if most := max(fitting.values(), default=0):
        return [each for each in _DELIMITERS if 2 * fitting[each] + (each == "\t") > most]
    return sorted(cutting, key=_DELIMITERS.index)[:1]


def _fits(cells: Sequence[str], delimiter: str) -> bool:
    payoffs = list(takewhile(is_payoff, reversed(cells)))[::-1]
    labels = cells[: len(cells) - len(payoffs)]
    if has_swallowed(labels, delimiter):
        return False
    # Cut at its commas, `1,5 2,5 3,5` would end in two pairs and a single number.
    are_alike = delimiter != "," or len({bool(loose_pair(cell)) for cell in payoffs[1:]}) < 2
    return len(cells) > 1 and bool(payoffs) and are_alike


def _split_at(lines: Iterable[str], delimiter: str, source: str) -> Iterator[Row]:
    if delimiter == " ":
        for number, line in enumerate(lines, 1):
            yield Row(number, [line.strip()] if line.startswith("# ") else split_on_spaces(line))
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


def _groupings(lines: Sequence[str], sample: Sequence[str]) -> dict[LayoutName, list[Row]]:
    """Bars or wide gaps may part each row into twos, as in `3 3  0 5`, or into halves, as in `3 0 | 3 5`."""
    rows = [line.strip("\r\n") for line in sample if len(re.findall(r"\d+", line[:100])) > 3]
    if len(rows) < 2 or any("\t" in row for row in rows) or ("|" not in rows[0] and _is_lined_up(rows)):
        return {}
    found: dict[LayoutName, list[Row]] = {}
    in_twos = (re.split(" {2,}", row.strip()) for row in rows)
    if all(loose_pair(group) for first, *others in in_twos for group in others or [""]):
        found["columns"] = trimmed(_split_at(lines, " ", ""))
    if all("" in _halves(row) and all(map(is_payoff, filter(None, _halves(row)))) for row in rows):
        found["blocks"] = trimmed(Row(number, _halves(line)) for number, line in enumerate(lines, 1))
    return found


def _halves(line: str) -> list[str]:
    """The cells of a line, with an empty one in the middle if a bar or the widest gap is there."""
    widest = max(re.findall(" {2,}", line.strip()), default="|")
    halves = list(map(split_on_spaces, line.split("|" if "|" in line else widest)))
    is_halved = len(halves) == 2 and len(halves[0]) == len(halves[1]) > 1
    return [*halves[0], "", *halves[1]] if is_halved else line.split()


def _is_lined_up(rows: Sequence[str]) -> bool:
    """Whether the numbers begin, or end, at equal distances, which accounts for any wide gaps."""
    spans = [[found.span() for found in re.finditer(r"\S*\d\S*", row)] for row in rows]
    return any(
        all(len({b[edge] - a[edge] for a, b in pairwise(row)}) == 1 for row in spans) for edge in (0, 1)
    )
