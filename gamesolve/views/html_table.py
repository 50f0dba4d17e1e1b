"""Tables and text as HTML for a notebook. They set no colour, and so follow its theme."""

import html
from collections.abc import Iterable
from itertools import groupby
from typing import Final

from gamesolve.views.tables import TextTable, lines_of
from gamesolve.views.terminal import printable

MOST_SHOWN: Final = 25
"""The rows of a long table that a notebook shows."""

_SCROLLING = "max-width: 100%; overflow-x: auto"
_CELL = "text-align: left; vertical-align: top; white-space: pre-wrap; max-width: none"
_ALIGNED = "display: block; font-family: monospace; white-space: pre; line-height: 1.25"


def output_html(parts: Iterable[str]) -> str:
    """What one cell shows. The classes keep MathJax from reading a formula between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def tables_html(*tables: TextTable) -> str:
    return output_html(map(table_html, tables))


def table_html(table: TextTable) -> str:
    header, *rows = list(table.rows) or [[]]
    grid = (
        f'<div style="{_SCROLLING}"><table style="margin: 0 0 0.5em; width: auto; table-layout: auto">'
        f"<thead>{_row(header, 'th')}</thead><tbody>{''.join(_row(row, 'td') for row in rows)}</tbody>"
        "</table></div>"
    )
    return text_html(table.caption) + grid * bool(rows) + "".join(map(text_html, table.notes))


def text_html(text: str) -> str:
    """Sentences as paragraphs. Lines with runs of spaces are boards or columns, and keep their alignment."""
    parts = []
    for is_aligned, group in groupby(printable(text).splitlines(), lambda line: "  " in line):
        lines = list(map(html.escape, group))
        if is_aligned:
            parts.append(f'<pre style="{_SCROLLING}; {_ALIGNED}; margin: 0 0 0.6em">')
            parts.append("\n".join(lines) + "</pre>")
        else:
            parts += [f'<p style="margin: 0.5em 0">{line}</p>' for line in lines if line]
    return "".join(parts)


def _row(cells: Iterable[str], tag: str) -> str:
    return "<tr>" + "".join(f'<{tag} style="{_CELL}">{_cell(cell)}</{tag}>' for cell in cells) + "</tr>"


def _cell(text: str) -> str:
    lines = lines_of(text)
    content = html.escape("\n".join(lines))
    return content if len(lines) == 1 else f'<span style="{_ALIGNED}">{content}</span>'
