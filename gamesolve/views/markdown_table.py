"""A table in GitHub's Markdown, a piece at a time."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from gamesolve.views.tables import ROWS_AT_A_TIME, TextTable, batches, lines_of
from gamesolve.views.terminal import column_widths, padded

_WIDEST_PADDED = 40
# Besides Markdown's own marks: what some readers take for a formula, an emoji, a link, a dash or an ellipsis.
_MARKS = re.compile(r"[\\`*_\[\]<>|&~$^@#{}]|:(?=\S)|(?<=www)\.|(?<=-)-|(?<=\.)\.")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=.)])")


def table_markdown(table: TextTable) -> Iterator[str]:
    """The first rows set the widths of the columns, which matter only to a reader of the source."""
    rows = ([_cell(cell) for cell in row] for row in table.rows)
    header, *first = list(islice(rows, ROWS_AT_A_TIME)) or [[]]
    if table.caption:
        yield markdown_text(table.caption) + "\n\n"
    if header:
        widths = [min(max(3, width), _WIDEST_PADDED) for width in column_widths([header, *first])]
        for batch in batches(chain([header, ["-" * width for width in widths]], first, rows)):
            yield "".join(f"| {' | '.join(padded(row, widths))} |\n" for row in batch)
    yield from (f"\n{markdown_text(note)}\n" for note in table.notes)


def _cell(text: str) -> str:
    lines = lines_of(text)
    return _escaped(lines[0]) if len(lines) == 1 else "<br>".join(map(_line_of_a_board, lines))


def _line_of_a_board(line: str) -> str:
    line = line.replace(" ", "\N{NO-BREAK SPACE}")
    # Readers disagree on how to get these into a code span in a table.
    return f"<code>{_escaped(line)}</code>" if re.search("[`|]|^$", line) else f"`{line}`"


def _escaped(line: str) -> str:
    return re.sub(r"^ |(?<= ) | $", "&nbsp;", _MARKS.sub(r"\\\g<0>", line))


def markdown_text(text: str, *, starts_line: bool = True) -> str:
    """Markdown that shows some text as it stands."""
    if not starts_line:
        return _escaped(text)
    return "\n".join(_STARTS_A_BLOCK.sub(r"\1\\\2", _escaped(line)) for line in lines_of(text))
