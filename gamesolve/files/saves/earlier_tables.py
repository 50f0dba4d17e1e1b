"""The table in a save of an earlier release, whose payoff file may be read in another way today.

Such a save holds every cell, so the table is taken from it. But it has no digest of the file. The file counts
as edited if it has lost a label or a payoff or gained a row of numbers, whatever its layout, or if today's
reader finds the saved table in it rearranged.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, product, takewhile
from math import prod
from typing import Any, NamedTuple

from attrs import evolve, frozen

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import COMMAS, Comma, label_in, read_cell
from gamesolve.files.payoffs.payoff_file import PayoffFile, cells_by_any_delimiter
from gamesolve.files.payoffs.questions import Question
from gamesolve.files.payoffs.splitting import Cutting, every_cutting
from gamesolve.files.payoffs.strategic_game import Labels, StrategicGame, size_of
from gamesolve.files.saves.values import decoded
from gamesolve.rules.parameters import values_of
from gamesolve.rules.payoff_table import PayoffTable, numbered

# A label for each player is sought in so many rows, and so many cells of each.
_CORNER_ROWS, _CORNER_CELLS = 25, 4
# What a reader added to a label: a number for a repeat, and in release 1.1 a NUL for a doubled heading.
_ADDED = re.compile(r"\0?( \(\d+\))?$")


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
    """The cells of a saved table. Each is filed under a digest of its moves, so those must be known."""

    size: int
    record_of: Callable[[Labels], dict[str, Any]]

    def has_just(self, labels: Sequence[Sequence[str]]) -> bool:
        """Whether these are all the table's moves."""
        return prod(map(len, labels)) == self.size and all(map(self.record_of, product(*labels)))

    def table_of(self, labels: Sequence[Sequence[str]]) -> PayoffTable:
        cells = [decoded(self.record_of(moves)["value"]) for moves in product(*labels)]
        exact = float not in set(map(type, chain.from_iterable(cells)))
        return PayoffTable.of(labels, list(zip(*cells, strict=True)), exact=exact)

    def labels(self, lines: Cutting) -> list[list[str]]:
        """A game with one solution lists its moves in the certificate. Others are sought among some cells."""
        details = dict(decoded(self.record_of(()).get("remarks", []))).get("details") or {}
        if certificate := details.get("certificate"):
            return list(map(list, certificate))
        corner = _as_labels([cell for line in lines for cell in line[:_CORNER_CELLS]][: _CORNER_ROWS**2])
        if not (found := next(filter(self.record_of, product(["1", *corner], repeat=2)), None)):
            return [[], []]
        across = _as_labels(list(chain(*lines)))
        down = _as_labels([cell for line in lines for cell in line[:1]]) + across
        return [
            self._moves(down, lambda row: self.record_of((row, found[1]))),
            self._moves(across, lambda column: self.record_of((found[0], column))),
        ]

    def _moves(self, texts: Sequence[str], is_move: Callable[[str], object]) -> list[str]:
        """In the order of the texts. A move with no label has its number, and a repeat one in brackets."""
        moves = []
        for text in filter(is_move, dict.fromkeys([*texts, *numbered(self.size)])):
            moves += [text, *takewhile(is_move, (f"{text} ({copy})" for copy in count(2)))]
        numbers = numbered(len(set(moves)))
        return list(numbers if set(moves) == set(numbers) else dict.fromkeys(moves))


def game_as_saved(given: object, parameters: dict[str, Any], cells: SavedCells) -> object:
    """The game to open a save with. It is the one given, unless only the reading of its file has changed."""
    options = {name: decoded(form) for name, form in parameters.items()}
    if type(given) is PayoffFile and (options | {"path": given.path}).items() <= values_of(given).items():
        options = values_of(given)
    elif isinstance(given, str | os.PathLike):
        options["path"] = os.fspath(given)
    else:
        return given
    with suppress(InputError):
        # With the same moves, the file is either read as it was, or has other payoffs.
        if cells.has_just((today := PayoffFile(**options)).table.labels):
            return today
    if not (table := _saved_table(options, cells)):
        return given
    note = (
        f"This is the {size_of(table)} game that an earlier release took {os.path.basename(options['path'])} "
        "for. The file has been edited, or is no longer read so: solve it again to see the difference."
    )
    return SavedTable(evolve(table, notes=(note,)))


def _saved_table(options: dict[str, Any], cells: SavedCells) -> PayoffTable | None:
    """None if the file has been edited."""
    readings = list(_readings(options))
    for reading in readings:
        # A solve from after the moves saved no table, and is left to the fingerprint.
        if not cells.size:
            return reading
        if cells.has_just(reading.labels) and _payoffs(cells.table_of(reading.labels)) == _payoffs(reading):
            return reading
    cuttings = _cuttings(options)
    tops = [line for lines in cuttings for line in lines[:_CORNER_ROWS]]
    if not cells.size or not cells.has_just(labels := cells.labels([*tops, *chain(*cuttings)])):
        return None
    table = cells.table_of(labels)
    if (readings and all(_rearranges(each, table) for each in readings)) or not _has_labels(cuttings, table):
        return None
    is_relabelled = any(_payoffs(each) == _payoffs(table) for each in readings)
    ways = product(cuttings, COMMAS)
    return table if is_relabelled or any(_has_just_payoffs(*way, table, options) for way in ways) else None


def _readings(options: dict[str, Any]) -> Iterator[PayoffTable]:
    """The file's table; or if it now needs an option, the table by each value that could be meant."""
    try:
        yield PayoffFile(**options).table
    except InputError as error:
        # Earlier releases fell back on Latin-1, which decodes any bytes.
        for name, value in error.answers if isinstance(error, Question) else [("encoding", "latin-1")]:
            # `--comma cells` may leave a question about the commas inside them.
            if options.get(name) in {None, "cells"} - {value} and name != "blank":
                yield from _readings(options | {name: value})


def _cuttings(options: dict[str, Any]) -> list[Cutting]:
    for encoding in (options.get("encoding"), "latin-1"):
        with suppress(InputError):
            return cells_by_any_delimiter(options["path"], options.get("sheet"), encoding)
    return []


def _as_labels(cells: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(label_in(cell) + ending for cell in cells for ending in ("", "\0")))


def _payoffs(table: PayoffTable) -> list[list[Fraction]]:
    """Those that a file has to hold, by seat: in a zero-sum game, only the first player's."""
    wholes = table.wholes[:1] if table.total == 0 else table.wholes
    return [[Fraction(whole, table.denominator) for whole in own] for own in wholes]


def _rearranges(reading: PayoffTable, saved: PayoffTable) -> bool:
    """Whether a reading is the saved table with further moves, or with moves, payoffs or players swapped."""
    new, old = _payoffs(reading), _payoffs(saved)
    sides = list(zip(reading.labels, saved.labels, strict=False))
    if all(set(own) >= set(before) for own, before in sides):
        return reading.labels != saved.labels or new != old
    if any(set(own) == set(before) and own != before for own, before in sides):
        return True
    if (reading.shape, len(new)) == (saved.shape, len(old)):
        return new != old and sorted(chain(*new)) == sorted(chain(*old))
    return len(new) > 1 and [Counter(new[0]) <= Counter(own) for own in old] == [False, True]


def _has_labels(cuttings: Sequence[Cutting], table: PayoffTable) -> bool:
    text = "\n".join(chain.from_iterable(chain(*cuttings)))
    return all(
        label == str(number) or _ADDED.sub("", label) in text
        for own in table.labels
        for number, label in enumerate(own, 1)
    )


def _has_just_payoffs(lines: Cutting, comma: Comma, table: PayoffTable, options: dict[str, Any]) -> bool:
    """Whether the lines have every payoff, and no other numbers but labels, titles and the table's size."""

    def numbers(cells: Sequence[str]) -> list[Fraction]:
        ratios = [(Fraction(*ratio), "%" in cell) for cell in cells for ratio in read_cell(cell, comma) or ()]
        return [
            each / 100 if options.get("percent") == "all" and not marked else each for each, marked in ratios
        ]

    blanks, rows = numbers([str(options.get("blank"))]), list(filter(None, map(numbers, lines)))
    payoffs = [payoff for payoff in chain(*_payoffs(table)) if payoff not in blanks]
    wanted, unread = Counter(payoffs), chain(*rows)
    # Only one player's payoffs are sure to come in order.
    if not wanted <= Counter(chain(*rows)) or (
        table.total == 0 and not all(each in unread for each in payoffs)
    ):
        return False
    labels = every_cutting("\n".join(chain(*table.labels)), "")
    # A title or a footnote may have one number, and so may the corner.
    body = [number for row in rows if len(row) >= min(2, table.shape[-1]) for number in row][1:]
    known = {*blanks, *table.shape, *numbers(list(chain.from_iterable(chain(*labels))))}
    return set(Counter(body) - wanted) <= known
