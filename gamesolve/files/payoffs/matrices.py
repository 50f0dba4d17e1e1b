"""Payoff tables from a line of text, from lists, or from arrays."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from math import isfinite
from typing import Any

from attrs import evolve, field, frozen

from gamesolve.errors import InputError
from gamesolve.files.payoffs.arrays import cells_of, nested_lists
from gamesolve.files.payoffs.cells import is_marked_pair, loose_pair, read_cell
from gamesolve.files.payoffs.grid import Arrangement, CellSpot, ReadingOptions
from gamesolve.files.payoffs.latex import latex_tables
from gamesolve.files.payoffs.questions import Question
from gamesolve.files.payoffs.spelling import table_of
from gamesolve.files.payoffs.splitting import rejoin_pairs, split_on_spaces
from gamesolve.files.payoffs.strategic_game import (
    SYMMETRIC_HELP,
    Labels,
    StrategicGame,
    for_both,
    size_of,
    with_column_payoffs,
)
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Number, read_number
from gamesolve.rules.payoff_table import PayoffTable, check_table_size, distinct_labels, numbered

_EXAMPLE = "2 -1; -1 1"
_CURE = "Write pairs as (3, 0), decimals with a point, no commas in thousands, and % on every number or none."
_LAY_OUT_ALIKE = "Lay both out alike, with a row for each move of the row player."
_PAIRS_OR_MATRICES = (
    "The innermost lists were read as pairs of payoffs. If they are the rows of two matrices, one for each "
    "player, give the second as column_payoffs."
)
# Past this many different floats, it takes too long to look for the fraction that each might stand for.
_MOST_FLOATS_READ_SINGLY = 10_000


@frozen(eq=False, slots=False)
class MatrixGame(StrategicGame):
    """A game for two, from payoffs as text, lists or arrays."""

    payoffs: Any = field(
        default=_EXAMPLE, metadata={"parse": str, "help": "Cells parted by spaces, and rows by semicolons."}
    )
    column_payoffs: Any = field(
        default=None, metadata={"parse": str, "help": "The column player's own payoffs, laid out alike."}
    )
    rows: tuple[str, ...] = field(default=(), metadata={"help": "Labels for the rows, such as Up,Down."})
    columns: tuple[str, ...] = field(default=(), metadata={"help": "Labels for the columns."})
    symmetric: bool = field(default=False, metadata={"help": SYMMETRIC_HELP})

    def read_table(self) -> PayoffTable:
        """The table that the fields give."""
        if self.payoffs is _EXAMPLE and self.column_payoffs is not None:
            raise InputError("--column-payoffs needs --payoffs too, for the row player.")
        table, own = _read(self.payoffs, "payoffs"), _frame_labels(self.payoffs)
        if self.column_payoffs is not None:
            second = _read(self.column_payoffs, "column payoffs")
            if table.shape != second.shape:
                raise InputError(
                    f"The payoffs are {size_of(table)}, but the column payoffs are {size_of(second)}. "
                    f"{_LAY_OUT_ALIKE}"
                )
            theirs = _frame_labels(self.column_payoffs)
            if theirs != own and set(map(frozenset, theirs)) == set(map(frozenset, own)):
                raise InputError(f"The column payoffs have the moves in another order. {_LAY_OUT_ALIKE}")
            table = with_column_payoffs(table, second)
        labels = tuple(map(_labels, (self.rows, self.columns), own, table.shape, ("row", "column")))
        is_doubtful = len(table.wholes) == table.shape[0] == 2 and _has_pairs_as_lists(self.payoffs)
        table = evolve(table, labels=labels, notes=(_PAIRS_OR_MATRICES,) * is_doubtful)
        return for_both(table, symmetric=self.symmetric)


def _frame_labels(payoffs: object) -> tuple[Labels, Labels]:
    """Those of a data frame's rows and columns. Anything else has none."""
    if hasattr(payoffs, "columns") and hasattr(payoffs, "index"):
        return tuple(map(str, payoffs.index)), tuple(map(str, payoffs.columns))
    return (), ()


def _has_pairs_as_lists(payoffs: object) -> bool:
    """Whether the payoffs are three deep with nothing, such as a tuple, to mark which depth is the pairs."""
    if isinstance(payoffs, str):
        return bool(re.match(r"\s*(\[\s*){3}", payoffs))
    if isinstance(payoffs, list | tuple) and isinstance(payoffs[0], list):
        return isinstance(payoffs[0][0], list)
    return getattr(payoffs, "ndim", 0) == 3 or (
        isinstance(payoffs, list | tuple) and getattr(payoffs[0], "ndim", 0) == 2
    )


def _labels(given: Iterable[object], own: Labels, count: int, kind: str) -> tuple[str, ...]:
    labels = distinct_labels(given.split(",") if isinstance(given, str) else map(str, given))
    labels = labels or distinct_labels(own)
    if labels and len(labels) != count:
        raise InputError(
            f"The {kind} labels number {len(labels)}, but the {kind}s {count}. Give one for each."
        )
    return labels or numbered(count)


def _read(matrix: object, name: str) -> PayoffTable:
    """A table with the row player's payoffs alone, unless the cells are pairs."""

    def place(row: int, column: int) -> CellSpot:
        return CellSpot(f"The {name}", row + 1, column + 1)

    rows = _text_rows(matrix, f"The {name}") if isinstance(matrix, str) else _listed_rows(matrix, name)
    if not any(map(len, rows)):
        raise InputError(f'The {name} are empty. Give rows of numbers, such as "1 -1; -1 1".')
    width = len(rows[0])
    check_table_size((len(rows), width), f"The table of {name}")
    for number, row in enumerate(rows):
        if len(row) != width:
            how = "longer" if len(row) > width else "shorter"
            raise InputError(
                f"{place(number, min(len(row), width))}: this row is {how} than row 1. "
                "Give every row the same number of cells."
            )
    labels = numbered(len(rows)), numbered(width)
    cells = list(chain.from_iterable(rows))
    if isinstance(matrix, str):
        found = Arrangement(labels, (cells,), lambda _, cell: place(*divmod(cell, width)))
        # In "1 -1, -1 1", the comma more likely parts two rows than two pairs.
        if len(rows) == 1 and loose_pair(first := cells[0].strip()) and is_marked_pair(first):
            raise InputError(f"{place(0, 0)}: {brief(first)} is not a payoff. Part the rows with semicolons.")
        try:
            return table_of(found, ReadingOptions())
        except Question as error:  # there are no options to answer it with
            raise InputError(f"{error.doubt} {_CURE}") from None
    paired = _is_list(cells[0])
    try:
        if paired:
            cells = [payoff for cell in cells for payoff in _pair(cell)]
        numbers, exact = _numbers(cells)
    except (InputError, TypeError):
        raise _first_fault(rows, paired, place) from None
    by_seat = (numbers[::2], numbers[1::2]) if paired else (numbers,)
    return PayoffTable.of(labels, by_seat, exact=exact)


def _text_rows(text: str, source: str) -> list[list[str]]:
    is_nested = re.fullmatch(r"\s*(?:[\w.]*array\()?\[\s*\[.*\][\s,]*\]\)?\s*", text, re.DOTALL)
    if tables := nested_lists(text, source) if is_nested else latex_tables(text, source):
        (_, table), *others = tables
        if others:
            raise InputError(f"{source} are several arrays. Give the second as --column-payoffs.")
        return cells_of(table, source)
    lines = re.split(r"[\r\n]|;(?![^()]*\))", re.sub(r"^\s*\[([^][]*)\]\s*$", r"\1", text))
    spaced = [split_on_spaces(line) for line in lines if line.strip()]
    if any(len(row) > 1 for row in spaced) and not re.search(r",\s|\s,|\),", re.sub(r"\([^()]*", "", text)):
        return spaced
    return [
        rejoin_pairs(line.rstrip(" ,").split(","), ",") if "," in line else split_on_spaces(line)
        for line in lines
        if line.strip()
    ]


def _listed_rows(matrix: object, name: str) -> list[Sequence[Any]]:
    if len(shape := getattr(matrix, "shape", ())) > 1:
        check_table_size(shape[:2], f"The table of {name}")
    rows = _as_list(matrix)
    if rows is not None:
        listed = [row for row in map(_as_list, rows) if row is not None]
        if len(listed) == len(rows):
            return listed
    raise InputError(f"The {name} should be a list of rows, such as [[1, -1], [-1, 1]], not {brief(matrix)}.")


def _as_list(value: Any) -> Sequence[Any] | None:
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if getattr(value, "ndim", 0):
        # By way of its text, a narrow float such as float32(0.1) stays the decimal that it prints as.
        narrow = value.dtype.kind == "f" and value.dtype.itemsize < 8
        listed: Sequence[Any] = (value.astype(str).astype(float) if narrow else value).tolist()
        return listed
    return list(value) if _is_list(value) else None


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)


def _pair(cell: object) -> Sequence[Any]:
    if (pair := _as_list(cell)) is None or len(pair) != 2:
        raise InputError(
            f"{brief(cell)} is not a pair, though the first cell is. Give both players' payoffs."
        )
    return pair


def _numbers(cells: list[Any]) -> tuple[list[Number], bool]:
    """The numbers that the cells stand for, and whether all are exact."""
    kinds = set(map(type, cells))
    if kinds == {int}:
        return cells, True
    if kinds <= {int, float} and len(different := set(cells)) > _MOST_FLOATS_READ_SINGLY:
        with suppress(OverflowError):
            if all(map(isfinite, different)) and not all(read_number(each)[1] for each in different):
                return cells, False
    # A float may equal a number of another type, and yet be read as a different one.
    keys = list(zip(map(type, cells), cells, strict=True))
    read = {key: _number(key[1]) for key in set(keys)}
    return [read[key][0] for key in keys], all(exact for _, exact in read.values())


def _number(cell: object) -> tuple[Number, bool]:
    if isinstance(cell, str) and len(ratios := read_cell(cell, "pair") or ()) == 1:
        return Fraction(*ratios[0]), True
    return read_number(cell)


def _first_fault(
    rows: Sequence[Sequence[Any]], paired: bool, place: Callable[[int, int], CellSpot]
) -> InputError:
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            try:
                for payoff in _pair(cell) if paired else [cell]:
                    _number(payoff)
            except InputError as error:
                return InputError(f"{place(row, column)}: {error}")
    return InputError("A payoff is not a number.")
