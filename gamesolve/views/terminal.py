"""Text that is safe to print, and columns that line up."""

import re
from collections.abc import Iterable, Sequence

# Control characters but the newline and tab, the overrides of text direction, and unpaired surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text with whatever would command a terminal spelt out."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)  # which is -1 for a control character


def columns(rows: Iterable[Sequence[str]], indent: str = "  ") -> str:
    """Rows of cells, lined up. Importing rich for this would take longer than solving a small game."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join((indent + "  ".join(padded(row, widths))).rstrip() for row in cells)


def padded(cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [cell + " " * (width - display_width(cell)) for cell, width in zip(cells, widths, strict=True)]
