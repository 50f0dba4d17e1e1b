"""The parts that every TikZ picture has: lengths, colours, text, and a heading with its legend."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from gamesolve.errors import LimitError
from gamesolve.views.latex import document, escaped

Point: TypeAlias = tuple[float, float]
"""In points, with y upwards."""

POINTS_TO_AN_INCH: Final = 72
POINTS_TO_A_CM: Final = POINTS_TO_AN_INCH / 2.54
TEX_SCALE: Final = 0.75
"""From a length that was measured for Graphviz's fonts to one that suits TeX's smaller ones."""

_A4_ROOM, _LEAST_SCALE = (480, 620), 0.55
"""In points, under a heading and within margins of 2 cm."""
_LONGEST_SIDE = 500
"""In centimetres. TeX has no length above 575."""
_NARROWEST_HEADING, _WIDEST_HEADING, _LONGEST_TEXT = 12, 17, 1_000


class Sample(NamedTuple):
    """A mark in a legend, as the markup of a Graphviz label and as LaTeX."""

    markup: str
    latex: str


Entry: TypeAlias = tuple[Sample, str]
"""A mark, and what it means."""


class Heading(NamedTuple):
    title: str
    subtitle: str
    entries: Sequence[Sequence[Entry]]
    remarks: Sequence[str]


def coordinates(point: Point) -> str:
    return "({},{})".format(*map(centimetres, point))


def centimetres(points: float) -> str:
    return f"{round(points / POINTS_TO_A_CM, 2) + 0.0:g}"


def colour(code: str) -> str:
    """A colour such as #0072b2, in a form that needs no definition."""
    red, green, blue = bytes.fromhex(code[1:])
    if red == green == blue:
        return {0: "black", 255: "white"}.get(red) or f"black!{round(100 - red / 2.55)}"
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def lines(text: str, *, bold: bool = False) -> str:
    """Text for a node that has `align`, in which an empty line is an error."""
    codes = (escaped(line) or "~" for line in text.split("\n"))
    return r"\\".join(rf"\textbf{{{code}}}" if bold else code for code in codes)


def fitted_document(
    styles: Mapping[str, str],
    commands: Iterable[str],
    heading: Heading,
    size: Point,
    libraries: Sequence[str] = (),
) -> str:
    """The same as `tikz_document`, shrunk to fit on A4 as far as its text stays legible."""
    scale = max(
        _LEAST_SCALE, min(1, *(room / max(1, each) for room, each in zip(_A4_ROOM, size, strict=True)))
    )
    scope = [
        rf"\begin{{scope}}[scale={scale:.2f}, transform shape]",
        *map("  {}".format, commands),
        r"\end{scope}",
    ]
    return tikz_document(styles, scope, heading, (scale * size[0], scale * size[1]), libraries)


def tikz_document(
    styles: Mapping[str, str],
    commands: Iterable[str],
    heading: Heading,
    size: Point,
    libraries: Sequence[str] = (),
) -> str:
    """A document with one picture, whose styles stand at its top and whose heading is its last node."""
    width, height = (each / POINTS_TO_A_CM for each in size)
    if max(width, height) > _LONGEST_SIDE:
        raise LimitError(
            f"The picture would be {max(width, height) / 100:.0f} metres long, which is more than TeX can "
            "measure. Lower --max-nodes or --depth, or write a .pdf file."
        )
    text_width = min(max(width, _NARROWEST_HEADING), _WIDEST_HEADING)
    body = [
        r"\begin{tikzpicture}[",
        r"  font=\small,",
        *(f"  {name}/.style={{{style}}}," for name, style in styles.items()),
        "]",
        *(f"  {command}" for command in commands),
        "  % The heading and the legend. The picture stands without them.",
        rf"  \node[above=4mm, align=flush center, text width={text_width:.0f}cm]",
        "    at (current bounding box.north) {%",
        heading_latex(heading),
        "  };",
        r"\end{tikzpicture}",
    ]
    preamble = rf"\usetikzlibrary{{{', '.join(libraries)}}}" if libraries else ""
    return document("\n".join(body), packages=["tikz"], preamble=preamble)


def heading_latex(heading: Heading) -> str:
    """Paragraphs for a box of some width."""
    return "\n".join(f"    {paragraph}\\par\\smallskip" for paragraph in _paragraphs(heading))


def _paragraphs(heading: Heading) -> Iterable[str]:
    if heading.title:
        yield rf"{{\large\bfseries {_prose(heading.title)}\par}}"
    yield from filter(None, map(_prose, heading.subtitle.split("\n")))
    entries = [
        rf"\mbox{{{sample.latex} {_prose(meaning)}}}"
        for group in heading.entries
        for sample, meaning in group
    ]
    if entries:
        yield r"{\footnotesize " + "\\quad\n      ".join(entries) + r"\par}"
    if heading.remarks:
        yield rf"{{\footnotesize {_prose(' '.join(heading.remarks))}\par}}"


def _prose(text: str) -> str:
    return escaped(" ".join(text[:_LONGEST_TEXT].split()) + "…" * (len(text) > _LONGEST_TEXT))
