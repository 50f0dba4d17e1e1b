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


def columns(rows: Iterable[Sequence[str]]) -> str:
    """Rows of cells, indented. Importing rich for this would take longer than solving a small game."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = column_widths(cells)
    return "\n".join(f"  {lined_up(row, widths)}".rstrip() for row in cells)


def column_widths(rows: Iterable[Sequence[str]]) -> list[int]:
    return [max(map(display_width, column)) for column in zip(*rows, strict=True)]


def lined_up(cells: Sequence[str], widths: Sequence[int]) -> str:
    return "  ".join(padded(cells, widths)).rstrip()


def padded(cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [cell + " " * (width - display_width(cell)) for cell, width in zip(cells, widths, strict=True)]
