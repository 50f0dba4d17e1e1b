"""The table in a save of release 1.1, whose payoff file may be read in another way today.

Such a save has no digest of the file. But it holds every cell, so the file can be searched for them.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, product, takewhile
from math import prod
from typing import Any, NamedTuple, get_args

from attrs import evolve, frozen

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import COMMAS, Comma, is_word, label_in, read_cell
from gamesolve.files.payoffs.grid import Labelled, LayoutName, Row
from gamesolve.files.payoffs.payoff_file import PayoffFile, rows_by_any_delimiter
from gamesolve.files.payoffs.strategic_game import Labels, StrategicGame, size_of
from gamesolve.files.saves.values import decoded
from gamesolve.rules.parameters import values_of
from gamesolve.rules.payoff_table import PayoffTable, distinct_labels, numbered

_MOST_SAVED_CELLS = 10_000
_MOST_TITLES = 25
_MOST_HEADERS = 3


@frozen(eq=False, slots=False)
class SavedTable(StrategicGame):
    """The game that a payoff file was taken for when it was solved."""

    saved: PayoffTable

    def read_table(self) -> PayoffTable:
        """The saved one."""
        return self.saved

    def _opening_notes(self) -> Sequence[str]:
        return self.table.notes


SavedTable.__name__ = PayoffFile.__name__


class SavedCells(NamedTuple):
    """The cells of a saved table. Each is filed under a digest of its moves, so those must be guessed."""

    size: int
    record_of: Callable[[Labels], dict[str, Any]]

    def table_of(self, labels: Sequence[Sequence[str]]) -> PayoffTable | None:
        """The table, if these are all its moves."""
        if prod(map(len, labels)) != self.size or not all(map(self.record_of, product(*labels))):
            return None
        cells = [decoded(self.record_of(moves)["value"]) for moves in product(*labels)]
        exact = float not in set(map(type, chain.from_iterable(cells)))
        return PayoffTable.of(labels, list(zip(*cells, strict=True)), exact=exact)

    def are_those_of(self, table: PayoffTable) -> bool:
        saved = self.table_of(table.labels)
        return saved is not None and _payoffs(saved) == _payoffs(table)


def game_as_saved(given: object, parameters: dict[str, Any], cells: SavedCells) -> object:
    """The game to open a save with. It is the one given, unless only the reading of its file has changed."""
    options = {name: decoded(form) for name, form in parameters.items()}
    if type(given) is PayoffFile and (options | {"path": given.path}).items() <= values_of(given).items():
        options = values_of(given)
    elif isinstance(given, str | os.PathLike):
        options["path"] = os.fspath(given)
    else:
        return given
    if cells.size > _MOST_SAVED_CELLS:
        return given
    # With the same moves, the file is either read as it was, or has other payoffs.
    if (today := _reading(options)) and cells.table_of(today.labels):
        return given
    table = next(_tables_in_file(options, cells, today), None)
    if not table or (today and _has_gained_labels(table, today)):
        return given
    note = (
        f"This is the {size_of(table)} game that an earlier release took {os.path.basename(options['path'])} "
        "for. The file is no longer read so: solve it again to see the difference."
    )
    return SavedTable(evolve(table, notes=(note,)))


def _tables_in_file(
    options: dict[str, Any], cells: SavedCells, today: PayoffTable | None
) -> Iterator[PayoffTable]:
    """The saved table, wherever the file still has its labels and payoffs, and no further payoffs."""
    for layout, labels in product((options["layout"], *get_args(LayoutName)), (None, *get_args(Labelled))):
        other = _reading(options | {"layout": layout, "labels": labels or options["labels"]})
        if other and cells.are_those_of(other):
            yield other
    # That release fell back on Latin-1, which decodes any bytes.
    for encoding in (options["encoding"], "latin-1"):
        with suppress(InputError):
            for rows in rows_by_any_delimiter(options["path"], options["sheet"], encoding):
                for table in _labelled_from(rows, cells):
                    is_relabelled = (
                        today and today.shape == table.shape and _payoffs(today) == _payoffs(table)
                    )
                    if is_relabelled or any(_has_payoffs(rows, table, comma) for comma in COMMAS):
                        yield table


def _reading(options: dict[str, Any]) -> PayoffTable | None:
    with suppress(InputError):
        return PayoffFile(**options).table
    return None


def _payoffs(table: PayoffTable) -> list[Sequence[Any]]:
    return list(map(table.payoffs, range(table.cells)))


def _has_gained_labels(table: PayoffTable, today: PayoffTable) -> bool:
    """Whether moves that had only numbers now have names, which no release would have passed over."""
    sides = zip(table.labels, today.labels, strict=False)
    return any(len(new) > 1 and old == numbered(len(new)) and any(map(is_word, new)) for old, new in sides)


def _labelled_from(rows: list[Row], cells: SavedCells) -> Iterator[PayoffTable]:
    """The saved table, if its labels are numbers, or the first cells of rows and the cells of one row."""
    numbers = numbered(cells.size)
    texts = [[label_in(cell) for cell in row.cells if cell.strip()] for row in rows]
    firsts = [own[0] for row, own in zip(rows, texts, strict=True) if row.has_payoffs()]
    # A repeated label gains a number, and what repeats depends on where the labels were taken to begin.
    downs = [numbers, *(distinct_labels(firsts[start:]) for start in range(_MOST_HEADERS))]
    acrosses = [numbers, *(distinct_labels(own[start:]) for own in texts[:_MOST_TITLES] for start in (0, 1))]
    for down, across in product(filter(None, downs), filter(None, acrosses)):
        row_labels = [moves[0] for moves in takewhile(cells.record_of, product(down, across[:1]))]
        column_labels = [moves[1] for moves in takewhile(cells.record_of, product(down[:1], across))]
        if table := cells.table_of((row_labels, column_labels)):
            yield table


def _has_payoffs(rows: list[Row], table: PayoffTable, comma: Comma) -> bool:
    """Whether the last rows with numbers are the table's, and none above them could be another move."""

    def numbers(cells: Sequence[str]) -> list[Fraction]:
        return [Fraction(*ratio) for cell in cells for ratio in read_cell(cell, comma) or ()]

    (down, across), payoffs = table.labels, _payoffs(table)
    rows = [row for row in rows if numbers(row.cells)]
    above = [numbers(row.cells) for row in rows[: -len(down)] if row.has_payoffs(len(across))]
    body = [numbers(row.cells) for row in rows[-len(down) :]]
    header = [] if across == numbered(len(across)) else numbers(across)
    for seats in (1, 2) if table.total == 0 else (2,):
        flat, width = [each for cell in payoffs for each in cell[:seats]], seats * len(across)
        wanted = [flat[start : start + width] for start in range(0, len(flat), width)]
        has_rows = len(body) == len(down) and all(
            line in (own, numbers([label]) + own) for line, own, label in zip(body, wanted, down, strict=True)
        )
        if has_rows and all(len(line) < width or line == header for line in above):
            return True
    return False
