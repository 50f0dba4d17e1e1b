"""The game in a payoff file."""

import os
import re
from collections.abc import Sequence, Set
from typing import Literal, get_args

from attrs import evolve, field, frozen, validators

from gamesolve.errors import InputError
from gamesolve.files.payoffs.arranging import arranged, table_of
from gamesolve.files.payoffs.arrays import array_rows
from gamesolve.files.payoffs.blocks import joined_blocks
from gamesolve.files.payoffs.body import Spelling
from gamesolve.files.payoffs.cells import COMMAS
from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.files.payoffs.delimited import split_rows
from gamesolve.files.payoffs.grid import (
    OWN_CORNER,
    Arrangement,
    Hints,
    Labelled,
    LayoutName,
    Row,
    counts,
    is_own,
    trimmed,
)
from gamesolve.files.payoffs.margins import refuse_margins
from gamesolve.files.payoffs.nfg import read_nfg
from gamesolve.files.payoffs.spaced_pairs import with_bracketed_pairs
from gamesolve.files.payoffs.strategic_game import StrategicGame
from gamesolve.rules.payoff_table import PayoffTable

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@frozen(eq=False, slots=False)
class PayoffFile(StrategicGame):
    """A table of payoffs in a .csv, .tsv, .txt, .json, .xlsx or .nfg file.

    A cell is the row player's payoff in a zero-sum game, or a pair such as (3, 0). Labels are optional.
    """

    path: str
    comma: Literal["pair", "decimal", "thousands", "cells"] | None = field(
        default=None,
        validator=validators.in_((*COMMAS, "cells", None)),
        metadata={"help": "What a comma between digits marks: pair, decimal, thousands or cells."},
    )
    labels: Labelled | None = field(
        default=None,
        validator=validators.in_(("none", "rows", "columns", "both", None)),
        metadata={"help": "Whose moves have labels: none, rows, columns or both."},
    )
    sheet: str | None = field(default=None, metadata={"help": "The sheet of a workbook to read."})
    encoding: str | None = field(
        default=None, metadata={"help": "For text that is not UTF-8, UTF-16 or Windows-1252."}
    )
    layout: LayoutName | None = field(
        default=None,
        validator=validators.in_((*get_args(LayoutName), None)),
        metadata={
            "help": "table: all one table. blocks: a table for each player. lines: a line for each cell. "
            "columns, rows: two of those for each move."
        },
    )
    move_columns: tuple[str, ...] = field(
        default=(), metadata={"help": "With a line for each cell, the column of each player's move."}
    )
    payoff_columns: tuple[str, ...] = field(
        default=(), metadata={"help": "With a line for each cell, the column of each player's payoff."}
    )
    blank: str | None = field(default=None, metadata={"help": "The payoff in every empty cell."})
    percent: Literal["all", "marked"] | None = field(
        default=None,
        validator=validators.in_(("all", "marked", None)),
        metadata={"help": "Which numbers are percentages: all, or only those marked with the sign."},
    )
    trust_formulas: bool = field(
        default=False, metadata={"help": "Use a workbook's stored results, though it was not recalculated."}
    )

    def _opening_notes(self) -> Sequence[str]:
        """What `views/text.py` prints before the answer, since a misread file makes that worthless."""
        return self.table.notes

    def read_table(self) -> PayoffTable:
        """The table in the file, whatever its format and its layout."""
        source = "The standard input" if self.path == "-" else self.path
        blank = None if self.blank is None else str(self.blank)
        hints = Hints(source, self.layout, self.labels, blank, self.move_columns, self.payoff_columns)
        hints = hints._replace(trust_formulas=self.trust_formulas)
        data, suffix = read_bytes(self.path, source), os.path.splitext(self.path)[1].lower()
        if data.startswith(_OLD_EXCEL):
            raise InputError(f"{source} is an old or a password-protected workbook. Save it as .xlsx or CSV.")
        if data.startswith(_ZIP):
            return self._workbook_table(data, hints)
        if self.sheet is not None:
            raise InputError(f"{source} is not a workbook, so it has no sheets. Leave out --sheet.")
        text = decoded(data, source, self.encoding, "CSV in UTF-8, or as .xlsx or .nfg")
        if re.match(r"\s*EFG\s+\d", text):
            raise InputError(f"{source} is a game tree, not a table. Save it as a .efg file, and name that.")
        if suffix == ".nfg" or re.match(r"\s*NFG\s+\d", text):
            return read_nfg(text, source)
        if not text.startswith(OWN_CORNER) and (arrays := array_rows(text, hints)):
            return self._table_of(arranged(*arrays), arrays[0])
        rows, delimiter = split_rows(text, hints, self.comma)
        hints = hints._replace(spaced=delimiter == " ")
        # Where semicolons part the cells, 1.500 is as likely to mean fifteen hundred as not.
        return self._table_of(
            arranged(self._paired(rows, hints), hints), rows, points_may_group=delimiter == ";"
        )

    def _workbook_table(self, data: bytes, hints: Hints) -> PayoffTable:
        from gamesolve.files.payoffs.workbook import read_sheets

        sheets = read_sheets(data, hints, self.sheet)
        if len(sheets) == 1:
            arrangement = arranged(self._paired(sheets[0].rows, hints), hints)
        else:
            arrangement = joined_blocks(
                [
                    (
                        [Row(0, [f"# {each.title}"]), *trimmed(each.rows)],
                        hints._replace(source=f"{hints.source}, {each.title}"),
                    )
                    for each in sheets
                ]
            )
        return self._table_of(
            arrangement, sheets[0].rows, inexact=set().union(*(each.inexact for each in sheets))
        )

    def _paired(self, rows: list[Row], hints: Hints) -> list[Row]:
        rows = trimmed(rows)
        return rows if is_own(rows) else with_bracketed_pairs(rows, hints, self.comma)

    def _table_of(
        self,
        arrangement: Arrangement,
        rows: list[Row],
        *,
        inexact: Set[str] = frozenset(),
        points_may_group: bool = False,
    ) -> PayoffTable:
        spelling = Spelling(None if self.comma == "cells" else self.comma, self.percent, points_may_group)
        table, one_payoff = table_of(arrangement, spelling, inexact)
        if not self.labels and not is_own(rows) and len(table.shape) == 2:
            refuse_margins(table, arrangement.body, by_seat=arrangement.by_seat)
        if is_own(rows) and not one_payoff and not table.notes:
            return table
        return evolve(table, notes=(self._reading(table, one_payoff=one_payoff), *table.notes))

    def _reading(self, table: PayoffTable, *, one_payoff: bool) -> str:
        """What game the file was taken for. Nothing in a bare table tells four moves from two doubled."""
        source = "The standard input" if self.path == "-" else os.path.basename(self.path)
        size = " by ".join(f"{count:,}" for count in table.shape)
        if not one_payoff:
            return f"{source} was read as a {size} game, with a payoff for each player."
        reading = f"{source} was read as a {size} zero-sum game: each number is the row player's payoff."
        columns = table.labels[1]
        if not self.layout and len(columns) % 2 == 0 and counts(columns, 4):
            reading += " If each move has two columns, one for each player, add --layout columns."
        return reading


# Results and captions call an unregistered game after its class.
PayoffFile.__name__ = "matrix"
