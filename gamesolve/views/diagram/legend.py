"""The title above a diagram, and the key below it."""

from collections.abc import Iterable, Sequence

from gamesolve.views.diagram.markup import FAINT_INK, INK, bold, cell, escaped, font, table, wrapped

_SIZE, _LINE = 10, 100


def heading(title: str, subtitle: str) -> str:
    rows = [[cell(font(bold(escaped(wrapped(title, 64))), size=18))]] if title else []
    rows.append([cell(font(escaped(wrapped(subtitle, 90, 90)), size=12))])
    return table(rows, cellpadding=2)


def swatch(fill: str = "#ffffff", *, style: str | None = None, double: bool = False) -> str:
    """A small box, to stand for a node."""
    inside = cell(width=18, height=10, fixedsize="TRUE", border=int(double))
    return table(
        [[inside]], border=1, bgcolor=fill, color=FAINT_INK, style=style, cellspacing=2 if double else 1
    )


def stroke(colour: str, width: int, *, dashed: bool = False) -> str:
    """A short line, to stand for an edge."""
    dash, gap = (cell(width=6, height=width, fixedsize="TRUE", bgcolor=each) for each in (colour, None))
    whole = cell(width=26, height=width, fixedsize="TRUE", bgcolor=colour)
    return table(
        [[dash, gap, dash, gap, dash] if dashed else [whole]], fixedsize="TRUE", width=30, height=width
    )


def glyph(character: str) -> str:
    return font(character, size=16, colour=INK)


def legend(entries: Sequence[Sequence[tuple[str, str]]], remarks: Iterable[str]) -> str:
    """Groups of samples with their meanings, then remarks. A group starts a new row unless it fits."""
    rows: list[list[tuple[str, str]]] = [[]]
    for group in entries:
        if _length(rows[-1]) + _length(group) > _LINE:
            rows.append([])
        for entry in group:
            if _length([*rows[-1], entry]) > _LINE:
                rows.append([])
            rows[-1].append(entry)
    lines = [table([map(_entry, row)], cellpadding=2) for row in rows if row]
    if text := " ".join(remarks):
        lines.append(font(escaped(wrapped(text, _LINE, _LINE)), size=_SIZE, colour=FAINT_INK))
    return table([[cell(height=10)], *([cell(line)] for line in lines)], cellpadding=1)


def _entry(entry: tuple[str, str]) -> str:
    sample, meaning = entry
    return cell(
        table([[cell(sample), cell(width=4), cell(font(escaped(meaning), size=_SIZE)), cell(width=10)]])
    )


def _length(entries: Iterable[tuple[str, str]]) -> int:
    return sum(len(meaning) + 9 for _, meaning in entries)
