"""The markup of a Graphviz label, as LaTeX."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from gamesolve.views.diagram.markup import INK, MONO
from gamesolve.views.diagram.tikz import colour
from gamesolve.views.latex import escaped

_SIZES = {13: "normalsize", 12: "small"}


class _Look(NamedTuple):
    bold: bool = False
    monospaced: bool = False
    size: float | None = None
    colour: str | None = None


def latex_of(markup: str) -> str:
    """For a TikZ node that has `align`."""
    return r"\\".join(_lines(fromstring(f"<TD>{markup}</TD>")))


def _lines(cell: Element) -> list[str]:
    if (table := cell.find("TABLE")) is not None:
        rows = [list(row) for row in table]
        if any(len(row) > 1 for row in rows):
            return [_tabular(rows)]
        return [line for (each,) in rows for line in _lines(each)]
    lines = "".join(_pieces(cell, _Look())).removesuffix("\n").split("\n")
    lines = [line or "~" for line in lines]
    return [_stacked(lines, "l")] if cell.get("BALIGN") == "LEFT" else lines


def _tabular(rows: list[list[Element]]) -> str:
    """A cell that has a border is a payoff, and is ruled."""
    is_ruled = any(cell.get("BORDER") for row in rows for cell in row)
    columns = max(map(len, rows))
    layout, end = ("c|" * columns, r"\\\hline ") if is_ruled else ("@{}" + "c@{}" * columns, r"\\")
    body = "".join(" & ".join(_stacked(_lines(cell), "c") for cell in row) + end for row in rows)
    return rf"{{\setlength\tabcolsep{{3pt}}\begin{{tabular}}{{{layout}}}{body}\end{{tabular}}}}"


def _stacked(lines: list[str], alignment: str) -> str:
    if len(lines) == 1:
        return lines[0]
    return rf"{{\begin{{tabular}}{{@{{}}{alignment}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}}"


def _pieces(element: Element, look: _Look) -> Iterator[str]:
    """Each run of text carries its own look, since a group of TeX's cannot span the end of a line."""
    if element.tag == "BR":
        yield "\n"
    look = _Look(
        look.bold or element.tag == "B",
        look.monospaced or element.get("FACE") == MONO,
        float(element.get("POINT-SIZE", 0)) or look.size,
        element.get("COLOR", look.colour) if element.tag == "FONT" else look.colour,
    )
    yield _set(element.text, look)
    for child in element:
        yield from _pieces(child, look)
        yield _set(child.tail, look)


def _set(text: str | None, look: _Look) -> str:
    if not text:
        return ""
    code = escaped(text.replace("\\\\", "\\"))
    switches = [r"\bfseries"] * look.bold + [r"\ttfamily"] * look.monospaced
    if look.size:
        switches.append(
            "\\" + next((name for least, name in _SIZES.items() if look.size >= least), "footnotesize")
        )
    if look.colour not in (None, INK):
        switches.append(rf"\color{{{colour(look.colour or INK).strip('{}')}}}")
    return f"{{{''.join(switches)} {code}}}" if switches else code
