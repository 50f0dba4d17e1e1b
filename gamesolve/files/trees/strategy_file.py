"""The CSV file of a tree's strategies, which people edit in a spreadsheet and give back to `--fix`."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import date_fault, label_in
from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.results.positions import tree_node
from gamesolve.results.solution import Solution
from gamesolve.results.tree_policies import StrategyTable
from gamesolve.rules.numbers import parse_number
from gamesolve.views.output import write_file
from gamesolve.views.spreadsheets import LAST_YEAR, looks_like_a_date
from gamesolve.views.tables import for_excel, table_csv

_COLUMNS = ("information_set", "move", "probability")
_ROUNDING = Fraction(1, 10**8)
# Excel saves nine places, which are enough to tell apart all the fractions that look like dates.
_HALF_THE_LAST_PLACE = Fraction(1, 2 * 10**9)


def write_strategy(solution: Solution, path: str) -> None:
    """A header, then a row for each move at each information set."""
    write_file(path, for_excel(table_csv(_strategy_rows(solution))))


def read_strategy(path: str, seat: int) -> StrategyTable:
    """Rows for other seats are passed over, and so are columns that are not needed."""
    rows, header = _rows(decoded(read_bytes(path, path), path, None, "CSV in UTF-8"), path)
    mixes: dict[str, dict[str, Fraction]] = {}
    lines: dict[str, dict[str, int]] = {}
    for line, row in rows:
        cells = dict(zip(header, row, strict=False))
        name, move, written = (label_in(cells.get(key, "")) for key in _COLUMNS)
        name = name.replace("\N{NO-BREAK SPACE}", " ")
        try:
            if "seat" in cells and _number(cells["seat"], "seat") != seat:
                continue
            if any(row[len(header) :]):
                raise InputError("there are more cells than headings. Put quotes around text with commas.")
            if move in mixes.setdefault(name, {}):
                raise InputError(f"{move!r} is given twice for {name!r}.")
            mixes[name][move] = _probability(written)
            lines.setdefault(name, {})[move] = line
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    if not mixes:
        raise InputError(f"{path} has no row for seat {seat}. Seats are counted from 0.")
    table = StrategyTable(path, mixes, lines=lines)
    for name, mix in mixes.items():
        total = sum(mix.values(), Fraction(0))
        if abs(total - 1) > _ROUNDING:
            raise table.error(f"The probabilities for {name!r} total {float(total):.9g}, not 1.", name)
        mix.update({move: chance / total for move, chance in mix.items()})
    return table


def _strategy_rows(solution: Solution) -> Iterator[Sequence[object]]:
    yield "seat", "number", *_COLUMNS
    node = tree_node(solution)
    for seat, sets in enumerate(node.solved.names if node else ()):
        for local, name in zip((solution.behaviour or ())[seat], sets, strict=True):
            for label, chance in zip(local.moves, local.probabilities, strict=True):
                yield seat, local.number, name, label, chance


def _probability(written: str) -> Fraction:
    chance = _number(written, "probability")
    if not 0 <= chance <= 1 + _ROUNDING:
        raise InputError(f"the probability {written} is not from 0 to 1. Write it like 0.7 or 70%.")
    simple = chance.limit_denominator(LAST_YEAR)
    is_rounded = "/" not in written and abs(simple - chance) <= _HALF_THE_LAST_PLACE
    return simple if is_rounded and looks_like_a_date(simple) else chance


def _number(written: str, column: str) -> Fraction:
    if not written:
        raise InputError(f"the {column} is empty. Give one in every row.")
    if fault := date_fault(written):
        raise InputError(fault)
    # Neither a seat nor a probability runs to thousands.
    return parse_number(re.sub(r"(?<=\d),(?=\d)", ".", written))


def _rows(text: str, path: str) -> tuple[list[tuple[int, list[str]]], list[str]]:
    """The rows below the header with their lines, and the header."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
        for place, (_, row) in enumerate(rows):
            header = [cell.lower().replace(" ", "_") for cell in row]
            if set(header) >= set(_COLUMNS):
                if twice := [key for key in _COLUMNS if header.count(key) > 1]:
                    raise InputError(
                        f"{path}, line {rows[place][0]}: there are two columns headed {twice[0]}. Keep one."
                    )
                return [(line, row) for line, row in rows[place + 1 :] if any(row)], header
    raise InputError(f"{path} needs the columns {', '.join(_COLUMNS)}, as --write-strategy writes them.")
