"""The game in a payoff file."""

import os
import re
from collections.abc import Sequence
from typing import Literal, get_args

from attrs import evolve, field, frozen, validators

from gamesolve.errors import InputError
from gamesolve.files.payoffs.arrays import array_grid
from gamesolve.files.payoffs.blocks import matched
from gamesolve.files.payoffs.cells import COMMAS, counts, is_payoff
from gamesolve.files.payoffs.decoding import decoded, read_bytes
from gamesolve.files.payoffs.fitting import is_own, the_fit
from gamesolve.files.payoffs.grid import (
    OWN_CORNER,
    Arrangement,
    Grid,
    Labelled,
    LayoutName,
    ReadingOptions,
    seat_named,
)
from gamesolve.files.payoffs.nfg import read_nfg
from gamesolve.files.payoffs.splitting import Cutting, every_cutting, grids_in
from gamesolve.files.payoffs.strategic_game import (
    SYMMETRIC_HELP,
    StrategicGame,
    for_both,
    size_of,
    with_column_payoffs,
)
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import PayoffTable

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_NFG = "which gamesolve does not read. Open it in Gambit, and export it as .nfg or .efg."
# The endings of each format that is not read, how its text begins, and what to say of it.
_OTHER_FORMATS = [
    ((), r"EFG\s+\d", "a game tree, not a table. Save it as a .efg file, and name that."),
    ((".gbt",), r"(<\?.*\s*)?<gambit:", f"a Gambit workbook (.gbt), {_AS_NFG}"),
    ((".agg", ".bagg"), r"#B?AGG\b", f"an action graph game (.agg), {_AS_NFG}"),
    (
        (".gam",),
        r"2 *[\r\n]+\d+ \d+ *(\r?\n){2}",
        "in GameTracer's format (.gam), which gamesolve does not read. Have the program that made it write "
        ".nfg, as GAMUT does with -output GambitOutput.",
    ),
    (
        (),
        r"(<\?.*\s*)?<gte\b",
        "Game Theory Explorer's XML, which gamesolve does not read. Export the game from there for Gambit, "
        "as .nfg or .efg; or copy each player's payoffs to a file, and name both files.",
    ),
]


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
            "help": "table: all one table. sized: one table after its size. blocks: a table for each player. "
            "lines: a line for each cell. columns, rows: two of those for each move."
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
    symmetric: bool = field(default=False, metadata={"help": SYMMETRIC_HELP})
    column_file: str | None = field(
        default=None, metadata={"help": "A second file, with the column player's payoffs."}
    )

    def _opening_notes(self) -> Sequence[str]:
        """What `views/text.py` prints before the answer, since a misread file makes that worthless."""
        return self.table.notes

    def read_table(self) -> PayoffTable:
        """The table in the file, or in the two, whatever the format and the layout."""
        paths = [self.path] if self.column_file is None else [self.path, self.column_file]
        parts: list[list[Grid]] = []
        for path in paths:
            if not isinstance(content := self._content(path), PayoffTable):
                parts += content
            elif self.column_file is None:
                return for_both(content, symmetric=self.symmetric)
            else:
                raise InputError(f"{path} has every player's payoffs, so it cannot be one of two files.")
        options = self._options()
        if len(parts) > 1 and options.layout == "blocks":
            options = options._replace(layout=None)
        (found, table), *others = (the_fit(grids, options) for grids in parts)
        for second, payoffs in others:
            picks, notes = matched(found, second) if len(found.shape) == len(second.shape) == 2 else ([], ())
            in_order = evolve(payoffs, wholes=tuple([own[pick] for pick in picks] for own in payoffs.wholes))
            table = evolve(with_column_payoffs(table, in_order), notes=notes)
        if is_own(parts[0][0]) and len(table.wholes) > 1 and not table.notes and not self.symmetric:
            return table
        whole = for_both(table, symmetric=self.symmetric)
        names = ["The standard input" if path == "-" else os.path.basename(path) for path in paths]
        opening = f"{' and '.join(names)} {'were' if names[1:] else 'was'} read as a {size_of(table)}"
        return evolve(whole, notes=(f"{opening} {self._kind(table, found)}", *table.notes))

    def _options(self) -> ReadingOptions:
        blank, names_columns = (
            None if self.blank is None else str(self.blank),
            self.move_columns or self.payoff_columns,
        )
        if blank is not None and not is_payoff(blank):
            raise InputError(f"--blank is {brief(blank)}, which is not a payoff. Give one such as 0 or 1/2.")
        if names_columns and self.layout not in (None, "lines"):
            raise InputError("--move-columns and --payoff-columns are for --layout lines. Leave one out.")
        layout = "lines" if names_columns else self.layout
        return ReadingOptions(
            layout, self.labels, self.comma, self.percent, blank, self.move_columns, self.payoff_columns
        )

    def _content(self, path: str) -> PayoffTable | list[list[Grid]]:
        """The table in an .nfg file. Else the ways to cut a file into cells, or each of its chosen sheets."""
        source = "The standard input" if path == "-" else path
        data, suffix = read_bytes(path, source), os.path.splitext(path)[1].lower()
        if data.startswith(_OLD_EXCEL):
            raise InputError(f"{source} is an old or a password-protected workbook. Save it as .xlsx or CSV.")
        if data.startswith(_ZIP):
            from gamesolve.files.payoffs.workbook import read_sheets

            most = 2 if self.layout == "blocks" and self.column_file is None else 1
            sheets = read_sheets(data, source, self.sheet, most=most, trust_formulas=self.trust_formulas)
            is_reversed = [seat_named(title) for title in sheets] == [1, 0] or list(sheets) == ["B", "A"]
            return [[grid] for grid in sheets.values()][:: -1 if is_reversed else 1]
        if self.sheet is not None:
            raise InputError(f"{source} is not a workbook, so it has no sheets. Leave out --sheet.")
        for endings, _, what in _OTHER_FORMATS:
            if suffix in endings:
                raise InputError(f"{source} is {what}")
        text = decoded(
            data,
            source,
            self.encoding,
            "CSV in UTF-8, or as .xlsx or .nfg; or give its --encoding, such as cp1251",
        )
        for _, start, what in _OTHER_FORMATS:
            if re.match(rf"\s*{start}", text):
                raise InputError(f"{source} is {what}")
        if suffix == ".nfg" or re.match(r"\s*NFG\s+\d", text):
            return read_nfg(text, source)
        array = not text.startswith(OWN_CORNER) and array_grid(text, source, self.layout)
        return [[array] if array else list(grids_in(text, source, self.comma))]

    def _kind(self, given: PayoffTable, found: Arrangement) -> str:
        """What kind of game the payoffs were taken for, and any other that the file does not rule out."""
        if len(given.wholes) > 1:
            return "game, with a payoff for each player."
        if self.symmetric:
            return (
                "symmetric game: each number is the row player's payoff, and the transpose has the other's."
            )
        kind, (rows, columns) = "zero-sum game: each number is the row player's payoff.", given.labels
        is_square = found.labelled == "both" and set(rows) == set(columns)
        if is_square and for_both(given, symmetric=True).total != 0:
            kind += " If the game is symmetric instead, add --symmetric."
        if not self.layout and not found.hint and len(columns) % 2 == 0 and counts(columns, 4):
            kind += " If each move has two columns, one for each player, add --layout columns."
        return kind


def cells_by_any_delimiter(path: str, sheet: str | None, encoding: str | None) -> list[Cutting]:
    """Every way to cut a file into cells, with no regard to its layout."""
    if not (data := read_bytes(path, path)).startswith(_ZIP):
        return every_cutting(decoded(data, path, encoding, "CSV"), path)
    from gamesolve.files.payoffs.workbook import read_sheets

    sheets = read_sheets(data, path, sheet, most=2, trust_formulas=True).values()
    return [[row.cells for grid in sheets for row in grid.rows]]


# Results and captions call an unregistered game after its class.
PayoffFile.__name__ = "matrix"
