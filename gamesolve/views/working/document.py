"""Headings, sentences, equations and tables, set as text, Markdown or LaTeX."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from gamesolve.views.latex import document, escaped
from gamesolve.views.latex_table import packages_for, tabulars
from gamesolve.views.markdown_table import markdown_text, table_markdown
from gamesolve.views.tables import TextTable
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.working.maths import Term

Piece: TypeAlias = str | Term

_LONGEST_WORD = 40


class Title(NamedTuple):
    text: str
    level: int = 3
    """1 for the title, and 2 for the answer or the working."""


class Passage(NamedTuple):
    """A paragraph; or, if it is indented, one step or one equation."""

    pieces: Sequence[Piece]
    indented: bool = False


class Tabular(NamedTuple):
    rows: Sequence[Sequence[str]]
    has_header: bool = True


class Board(NamedTuple):
    """Lines whose characters must line up."""

    lines: Sequence[str]


Block: TypeAlias = Title | Passage | Tabular | Board


def paragraph(*pieces: Piece) -> Passage:
    return Passage(pieces)


def step(*pieces: Piece) -> Passage:
    return Passage(pieces, indented=True)


def listed(items: Iterable[Sequence[Piece]], last: str = " and ", between: str = ", ") -> list[Piece]:
    """The pieces of a list in a sentence."""
    pieces, all_items = list[Piece](), list(items)
    for place, item in enumerate(all_items):
        pieces += [last if place == len(all_items) - 1 else between] * bool(place) + list(item)
    return pieces


def as_text(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Title(text, level):
                parts.append(f"\n\n{one_line(text)}" + f"\n{'=' * len(text)}" * (level < 3))
            case Passage([Term() as equation], True):
                parts.append(f"\n    {equation.text}")
            case Passage(pieces, indented):
                words = "".join(one_line(each) if isinstance(each, str) else each.text for each in pieces)
                parts.append(f"\n  {words}" if indented else f"\n\n{words}")
            case Tabular(rows):
                parts.append(f"\n{columns(rows)}")
            case Board(lines):
                parts += (f"\n  {line}" for line in lines)
    return "".join(parts).strip("\n")


def as_markdown(blocks: Iterable[Block]) -> str:
    """Mathematics stands between dollar signs, as GitHub, Jupyter and pandoc read it."""
    parts = []
    for block in blocks:
        match block:
            case Title(text, level):
                parts.append(f"{'#' * level} {markdown_text(one_line(text))}")
            case Passage([Term() as equation], True):
                parts.append(f"$$\n{_displayed(equation)}\n$$")
            case Passage(pieces, indented):
                parts.append("- " * indented + _sentence(pieces, _markdown_words, lambda latex: f"${latex}$"))
            case Tabular(rows, has_header):
                header = [] if has_header else [[""] * len(rows[0])]
                parts.append("".join(table_markdown(TextTable([*header, *rows]))).strip())
            case Board(lines):
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", " ".join(lines)))])
                parts.append("\n".join([f"{fence}text", *lines, fence]))
    return "\n\n".join(parts) + "\n"


def as_latex(blocks: Iterable[Block]) -> str:
    """An equation is set in a paragraph of its own, so that TeX can break it if it is long."""
    parts = [r"\begingroup\raggedright\frenchspacing\parskip=5pt \lineskip=4pt \lineskiplimit=2pt"]
    for block in blocks:
        match block:
            case Title(text, level):
                parts.append(rf"\{'sub' * (level - 1)}section*{{{_latex_words(one_line(text), True)}}}")
            case Passage([Term() as equation], True):
                code = rf"$\displaystyle {_breakable(_displayed(equation))}$"
                parts.append(rf"{{\leftskip=3em \hangindent=2em {code}\par}}")
            case Passage(pieces, indented):
                words = _sentence(pieces, _latex_words, lambda latex: f"${_breakable(latex)}$")
                parts.append(rf"{{\leftskip=1.5em \hangindent=1em {words}\par}}" if indented else words)
            case Tabular(rows, has_header):
                parts += tabulars(TextTable(rows), has_header=has_header)
            case Board(lines):
                parts += tabulars(TextTable([["\n".join(lines)]]), has_header=False)
    body = "\n\n".join([*parts, r"\endgroup"])
    return document(body, packages=["amsmath", *packages_for(body)], paged=True)


def _sentence(pieces: Sequence[Piece], words: Callable[[str, bool], str], maths: Callable[[str], str]) -> str:
    """Text is escaped a whole run at a time, so that no two harmless pieces join into a mark."""
    parts, run = list[str](), ""
    for piece in (*pieces, None):
        if isinstance(piece, str):
            run += piece
            continue
        before, text, after = re.split(r"(\S.*\S|\S|$)", one_line(run), maxsplit=1)
        parts += [" " * bool(before and parts), words(text, not parts), " " * bool(after)]
        parts, run = [*parts, maths(piece.latex) if piece else ""], ""
    return "".join(parts)


def _markdown_words(text: str, starts_line: bool) -> str:
    return markdown_text(text, starts_line=starts_line)


def _latex_words(text: str, _starts_line: bool) -> str:
    parts = re.split(rf"(?<=\S{{{_LONGEST_WORD}}})(?=\S)", text)
    return r"\allowbreak{}".join(map(escaped, parts))


def _displayed(equation: Term) -> str:
    """Fractions are taller on a line of their own, and so must their brackets be."""
    return re.sub(r"\\big(?=[lr][()])", r"\\Big", equation.latex)


def _breakable(latex: str) -> str:
    """Between the items of a long list."""
    return latex.replace(", ", r",\allowbreak ") if latex.count(",") > 3 else latex
