"""Graphviz's HTML-like labels, in which a user's text stays text."""

import html
import re
import textwrap
from collections.abc import Iterable
from typing import Final

from gamesolve.views.terminal import display_width, printable

SANS: Final = "Arial,Liberation Sans,Helvetica,sans-serif"
MONO: Final = "DejaVu Sans Mono,Menlo,Consolas,monospace"
INK: Final = "#1a1a1a"
FAINT_INK: Final = "#555555"

_LONGEST_LINE, _WRAPPED_LINE, _MOST_PIECES = 72, 48, 8
_LONGEST_ROW, _MOST_LINES = 160, 40


def escaped(text: str) -> str:
    """Text that shows as it is in a label. A newline breaks the line."""
    safe = re.sub("[\ufffe\uffff]", "\ufffd", printable(text)).expandtabs()
    # Graphviz expands \N and the like even here, and older versions stumble on a lone bracket.
    safe = html.escape(safe).replace("&#x27;", "'").replace("\\", "\\\\").replace("]", "&#93;")
    # SVG viewers drop leading and repeated spaces, and Graphviz refuses an empty line.
    return "<BR/>".join(re.sub("^ | (?= )|(?<= ) |^$", "&#160;", line) for line in safe.split("\n"))


def wrapped(text: str, width: int = _WRAPPED_LINE, longest: int = _LONGEST_LINE) -> str:
    """Text with each line of over `longest` characters broken, and cut short if it is vast."""
    lines: list[str] = []
    for line in text.split("\n")[: _MOST_LINES + 1]:
        lines += _broken(line[: width * 2 * _MOST_PIECES], width) if len(line) > longest else [line]
    return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"])


def _broken(line: str, width: int) -> list[str]:
    """The fewest pieces that fit, as even in length as they can be."""
    pieces = textwrap.wrap(line, width, max_lines=_MOST_PIECES, placeholder=" …")
    for narrower in range(max(map(len, line.split()), default=width), width):
        if len(even := textwrap.wrap(line, narrower)) == len(pieces):
            return even
    return pieces


def font(
    markup: str, *, size: float | None = None, colour: str | None = None, face: str | None = None
) -> str:
    return f"<FONT{_attributes({'point-size': size, 'color': colour, 'face': face})}>{markup}</FONT>"


def bold(markup: str) -> str:
    return f"<B>{markup}</B>"


def cell(markup: str = "", /, **attributes: object) -> str:
    return f"<TD{_attributes(attributes)}>{markup}</TD>"


def table(rows: Iterable[Iterable[str]], **attributes: object) -> str:
    """A table of cells, with no lines or padding unless they are asked for."""
    settings = {"border": 0, "cellborder": 0, "cellspacing": 0, "cellpadding": 0} | attributes
    return f"<TABLE{_attributes(settings)}>{''.join(f'<TR>{row}</TR>' for row in map(''.join, rows))}</TABLE>"


def board(text: str) -> str:
    """A cell whose lines keep their alignment."""
    lines = printable(text).expandtabs().strip("\n").split("\n")
    lines = [line if len(line) <= _LONGEST_ROW else line[:_LONGEST_ROW] + "…" for line in lines]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["…"]
    if any(display_width(line) > len(line) for line in lines):
        rows = table(map(_grid_row, lines))
    else:
        rows = _monospaced("\n".join(lines)) + "<BR/>"
    return cell(table([[cell(rows, balign="LEFT", bgcolor="white", cellpadding=3)]], cellspacing=2))


def _monospaced(text: str) -> str:
    return font(escaped(text), face=MONO, size=12, colour=INK)


def _grid_row(line: str) -> list[str]:
    """A cell for each character, as a wide one comes from another font and is not quite two columns wide."""
    characters: list[str] = []
    for each in line or " ":
        if characters and not display_width(each):
            characters[-1] += each
        else:
            characters.append(each)
    widths = [max(1, display_width(each)) for each in characters]
    return [
        cell(_monospaced(each), colspan=width, width=8 * width)
        for each, width in zip(characters, widths, strict=True)
    ]


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {name.upper()}="{value}"' for name, value in attributes.items() if value is not None)
