"""The parts that every TikZ picture has: lengths, colours, text, and a heading with its legend."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from gamesolve.errors import LimitError
from gamesolve.views.diagram.paper import TEXT_HEIGHT, TEXT_WIDTH
from gamesolve.views.latex import document, escaped

Point: TypeAlias = tuple[float, float]
"""In points, with y upwards."""

POINTS_TO_AN_INCH: Final = 72
POINTS_TO_A_CM: Final = POINTS_TO_AN_INCH / 2.54
TEX_SCALE: Final = 0.75
"""From a length that was measured for Graphviz's fonts to one that suits TeX's smaller ones."""

_LONGEST_SIDE = 500
"""In centimetres. TeX has no length above 575."""
_LONGEST_TEXT, _HEADING_HEIGHT = 1_000, 105
HEADING_WIDTH: Final = "11.8cm"


class LegendKey(NamedTuple):
    """A mark in a legend, as the markup of a Graphviz label and as LaTeX."""

    markup: str
    latex: str


Entry: TypeAlias = tuple[LegendKey, str]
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


def tikz_document(
    styles: Mapping[str, str],
    commands: Iterable[str],
    heading: Heading,
    size: Point,
    libraries: Sequence[str] = (),
    colours: Mapping[str, str] | None = None,
) -> str:
    """A document with one picture, whose styles stand at its top and whose heading is its last node.

    The picture, of about this `size`, is shrunk to the page. Its heading keeps its type.
    """
    if (longest := max(size) / POINTS_TO_A_CM) > _LONGEST_SIDE:
        raise LimitError(
            f"The picture would be {longest / 100:.0f} metres long, which is more than TeX can "
            "measure. Lower --max-nodes or --depth, or write a .pdf file."
        )
    scale = min(1, TEXT_WIDTH / max(1, size[0]), (TEXT_HEIGHT - _HEADING_HEIGHT) / max(1, size[1]))
    body = [
        r"\begin{tikzpicture}[",
        r"  font=\small,",
        *(f"  {name}/.style={{{style}}}," for name, style in styles.items()),
        "]",
        *(
            rf"  \definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}"
            for name, code in (colours or {}).items()
        ),
        rf"  \begin{{scope}}[scale={scale:.3f}, transform shape]",
        *(f"    {command}" for command in commands),
        r"  \end{scope}",
        "  % The heading and the legend. The picture stands without them.",
        rf"  \node[above=2mm, inner sep=0pt, align=flush center, text width={HEADING_WIDTH}]",
        "    at (current bounding box.north) {%",
        heading_latex(heading),
        "  };",
        r"\end{tikzpicture}",
    ]
    preamble = rf"\usetikzlibrary{{{', '.join(libraries)}}}" if libraries else ""
    return document(within_the_page("\n".join(body)), packages=["tikz"], preamble=preamble)


def within_the_page(box: str) -> str:
    """Only TeX knows how large its text is, so it has the last word. It needs the package graphicx."""
    tallest = r"\dimexpr\textheight-\baselineskip\relax"
    lines = [
        r"\noindent\begin{lrbox}{8}%",
        f"{box}%",
        r"\end{lrbox}% Shrink it, if it is too wide or too tall for the page.",
        r"\ifdim\wd8>\linewidth \sbox8{\resizebox{\linewidth}{!}{\usebox8}}\fi",
        rf"\ifdim\dimexpr\ht8+\dp8>{tallest}\sbox8{{\resizebox*{{!}}{{{tallest}}}{{\usebox8}}}}\fi",
        r"\usebox{8}",
    ]
    return "\n".join(lines)


def heading_latex(heading: Heading) -> str:
    """Paragraphs for a box of some width."""
    return "\n".join(f"    {paragraph}\\par\\smallskip" for paragraph in _paragraphs(heading))


def _paragraphs(heading: Heading) -> Iterable[str]:
    if heading.title:
        yield rf"{{\large\bfseries {_prose(heading.title)}\par}}"
    yield from (rf"{{\small {text}\par}}" for text in map(_prose, heading.subtitle.split("\n")) if text)
    entries = [
        rf"\mbox{{{sample.latex} {_prose(meaning)}}}"
        for group in heading.entries
        for sample, meaning in group
    ]
    if entries:
        yield r"{\scriptsize " + "\\quad\n      ".join(entries) + r"\par}"
    if heading.remarks:
        yield rf"{{\scriptsize {_prose(' '.join(heading.remarks))}\par}}"


def _prose(text: str) -> str:
    return escaped(" ".join(text[:_LONGEST_TEXT].split()) + "…" * (len(text) > _LONGEST_TEXT))
