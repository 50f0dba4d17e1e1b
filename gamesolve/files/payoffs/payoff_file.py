"""The game in a payoff file."""

import os
import re
from itertools import chain

from attrs import field, frozen, validators

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import for_both, read_payoffs
from gamesolve.files.payoffs.cells import COMMAS, Comma
from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.files.payoffs.delimited import split_lines
from gamesolve.files.payoffs.layout import Labelled, Line, find_layout
from gamesolve.files.payoffs.margins import refuse_margins
from gamesolve.files.payoffs.nfg import read_nfg
from gamesolve.files.payoffs.strategic_game import StrategicGame
from gamesolve.rules.payoff_table import PayoffTable

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@frozen(eq=False, slots=False)
class PayoffFile(StrategicGame):
    """A table of payoffs in a .csv, .tsv, .xlsx or .nfg file.

    A cell is the row player's payoff in a zero-sum game, or a pair such as (3, 0). Labels are optional.
    """

    path: str
    comma: Comma | None = field(
        default=None,
        validator=validators.in_((*COMMAS, None)),
        metadata={"help": "What a comma inside a cell marks: pair, decimal or thousands."},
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

    def read_table(self) -> PayoffTable:
        source = "The standard input" if self.path == "-" else self.path
        data, suffix = read_bytes(self.path, source), os.path.splitext(self.path)[1].lower()
        if data.startswith(_OLD_EXCEL):
            raise InputError(f"{source} is an old or a password-protected workbook. Save it as .xlsx or CSV.")
        if data.startswith(_ZIP):
            from gamesolve.files.payoffs.workbook import sheet_lines

            return self._table_in(*sheet_lines(data, source, self.sheet), source=source)
        if self.sheet is not None:
            raise InputError(f"{source} is not a workbook, so it has no sheets. Leave out --sheet.")
        text = decoded(data, source, self.encoding)
        if re.match(r"\s*EFG\s+\d", text):
            raise InputError(f"{source} is a game tree, not a table. Have Gambit export it as .nfg.")
        if suffix == ".nfg" or re.match(r"\s*NFG\s+\d", text):
            return read_nfg(text, source)
        lines, delimiter = split_lines(text, source)
        # Where semicolons part the cells, 1.500 is as likely to mean fifteen hundred as not.
        return self._table_in(lines, set(), source=source, points_may_group=delimiter == ";")

    def _table_in(
        self, lines: list[Line], inexact: set[str], *, source: str, points_may_group: bool = False
    ) -> PayoffTable:
        layout = find_layout(lines, source, self.labels)
        wholes, denominator = read_payoffs(layout.body, self.comma, points_may_group=points_may_group)
        exact = not inexact or inexact.isdisjoint(chain.from_iterable(layout.body.rows))
        table = PayoffTable(layout.labels, for_both(wholes), denominator, exact=exact, notes=layout.notes)
        if not layout.labels_are_certain:
            refuse_margins(table, layout)
        return table


# Results and captions call an unregistered game after its class.
PayoffFile.__name__ = "matrix"
