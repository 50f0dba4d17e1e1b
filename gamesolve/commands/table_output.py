"""The options of every command that prints a table: `--csv`, `--json` and `-o`."""

import os
from collections.abc import Iterable, Iterator
from functools import wraps
from tempfile import SpooledTemporaryFile
from typing import Any, Final, Literal

import click
from attrs import frozen

from gamesolve.commands.output_files import OutputOption
from gamesolve.commands.printing import print_text
from gamesolve.commands.solving_options import Callback, with_options
from gamesolve.errors import InputError
from gamesolve.views.json_form import json_text, plain
from gamesolve.views.output import write_file
from gamesolve.views.tables import Rows, TextTable, readable, table_csv, text_pieces

Form = Literal["text", "csv", "json", "markdown", "latex"]

_FORMS: Final[dict[str, Form]] = {".csv": "csv", ".json": "json", ".md": "markdown", ".tex": "latex"}
_FILES: Final = "a .csv, .json, .md, .tex or .txt file"
_MOST_IN_MEMORY = 2**24
_OPTIONS = (
    click.option("--csv", "as_csv", is_flag=True, help="Write CSV."),
    click.option("--json", "as_json", is_flag=True, help="Write JSON."),
    click.option("-o", "--output", "path", cls=OutputOption, metavar="FILE", help=f"Write to {_FILES}."),
)


@frozen
class TableOutput:
    """The form that was asked for, and where it goes."""

    form: Form
    path: str | os.PathLike[str] | None

    @property
    def is_for_people(self) -> bool:
        """Whether the form is text, Markdown or LaTeX."""
        return self.form not in ("csv", "json")

    def write(self, rows: Rows, data: object, *, caption: str = "") -> None:
        """Write `rows` as CSV, or for people under the caption; or else `data` as JSON."""
        if self.form == "text":
            self.stream([f"{caption}\n\n" * bool(caption), *text_pieces(TextTable(readable(rows)))])
        elif self.is_for_people:
            self.typeset(TextTable(readable(rows), caption))
        else:
            self.stream([table_csv(rows) if self.form == "csv" else f"{json_text(plain(data))}\n"])

    def typeset(self, table: TextTable) -> None:
        """Write a table in a form that is for people."""
        from gamesolve.views.latex_table import table_latex
        from gamesolve.views.markdown_table import table_markdown

        pieces = table_markdown if self.form == "markdown" else text_pieces
        self.stream([table_latex(table)] if self.form == "latex" else pieces(table))

    def stream(self, pieces: Iterable[str]) -> None:
        """Write text as it comes."""
        if self.path is None:
            for piece in pieces:
                print_text(piece, newline=False)
        else:
            write_file(self.path, _marked_for_excel(pieces) if self.form == "csv" else pieces)


def _marked_for_excel(pieces: Iterable[str]) -> Iterator[str]:
    """Any piece may call for a byte order mark at the start, so they wait in a temporary file."""
    with SpooledTemporaryFile(
        _MOST_IN_MEMORY, "w+", encoding="utf-8", errors="backslashreplace", newline=""
    ) as kept:
        is_ascii = True
        for piece in pieces:
            kept.write(piece)
            is_ascii &= piece.isascii()
        kept.seek(0)
        yield "" if is_ascii else "\ufeff"
        yield from kept


def table_options(callback: Callback) -> Callback:
    """Add the options. The callback gets `output`, a `TableOutput` whose path is known to be writable."""

    @wraps(callback)
    def with_output(*, as_csv: bool, as_json: bool, path: str | None, **given: Any) -> Any:
        return callback(output=table_output(as_csv, as_json, None if path == "-" else path), **given)

    return with_options(with_output, _OPTIONS)


def table_output(as_csv: bool, as_json: bool, path: str | None) -> TableOutput:
    suffix = os.path.splitext(path or "")[1].lower()
    if not (as_csv or as_json) and suffix not in ("", ".txt", *_FORMS):
        raise InputError(f"A table cannot be written as {suffix}. Name {_FILES}.")
    as_csv, as_json = as_csv or suffix == ".csv", as_json or suffix == ".json"
    if as_csv and as_json:
        raise InputError("Both CSV and JSON were asked for, by an option or by the file's name. Choose one.")
    return TableOutput("csv" if as_csv else "json" if as_json else _FORMS.get(suffix, "text"), path)
