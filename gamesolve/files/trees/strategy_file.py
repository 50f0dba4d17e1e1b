"""A strategy as `--write-strategy` writes it, read back so that a seat can be held to it."""

import csv
import io
import re
from fractions import Fraction

from gamesolve.errors import InputError
from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.results.tree_policies import StrategyTable
from gamesolve.rules.numbers import parse_number

_COLUMNS = ("information_set", "move", "probability")
_ROUNDING = Fraction(1, 10**8)


def read_strategy(path: str, seat: int) -> StrategyTable:
    """Rows for other seats are passed over, and so are columns that are not needed."""
    text = decoded(read_bytes(path, path), path, None)
    rows, header, delimiter = _rows(text, path)
    mixes: dict[str, dict[str, Fraction]] = {}
    for line, row in rows:
        cells = dict(zip(header, row, strict=False))
        # An apostrophe was put before whatever a spreadsheet would take for a formula.
        name, move, written = (re.sub(r"^'(?=\s*[-+=@＝＋－＠])", "", cells.get(key, "")) for key in _COLUMNS)
        try:
            if "seat" in cells and _number(cells["seat"], delimiter) != seat:
                continue
            if any(row[len(header) :]):
                raise InputError("there are more cells than headings. Put quotes around text with commas.")
            if move in mixes.setdefault(name, {}):
                raise InputError(f"{move!r} is given twice for {name!r}.")
            mixes[name][move] = _number(written, delimiter)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
    if not mixes:
        raise InputError(f"{path} has no row for seat {seat}. Seats are counted from 0.")
    for name, mix in mixes.items():
        total = sum(mix.values(), Fraction(0))
        if abs(total - 1) > _ROUNDING:
            raise InputError(f"In {path}, the probabilities for {name!r} total {float(total):.9g}, not 1.")
        mix.update({move: chance / total for move, chance in mix.items()})
    return StrategyTable(path, mixes)


def _number(written: str, delimiter: str) -> Fraction:
    return parse_number(written if delimiter == "," else written.replace(",", "."))


def _rows(text: str, path: str) -> tuple[list[tuple[int, list[str]]], list[str], str]:
    """The rows below the header with their lines, the header, and the delimiter that shows it."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
        for place, (_, row) in enumerate(rows):
            header = [cell.lower().replace(" ", "_") for cell in row]
            if set(header) >= set(_COLUMNS):
                return [(line, row) for line, row in rows[place + 1 :] if any(row)], header, delimiter
    raise InputError(f"{path} needs the columns {', '.join(_COLUMNS)}, as --write-strategy writes them.")
