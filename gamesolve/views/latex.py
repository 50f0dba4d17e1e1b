"""Text and whole documents for pdflatex, which need no more than a small TeX system has."""

import re
import unicodedata
from collections.abc import Sequence

from gamesolve.views.latex_symbols import ACCENTS, ACCENTS_ABOVE, SYMBOLS

# A soft hyphen, and the marks that choose between a symbol's plain and coloured forms.
_INVISIBLE = re.compile("[\u00ad\ufe0e\ufe0f]")
# Between two of these, TeX would make a dash or a quotation mark.
_LIGATURE = re.compile(r"(?<=([-',]))(?=\1)")

# The `standalone` class does this, but small TeX systems lack it.
_CROPPED = r"""\newsavebox{\contents}
\newenvironment{cropped}{\begin{lrbox}{\contents}}{\end{lrbox}%
  \ifdefined\pagewidth \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi
  \pdfpagewidth=\dimexpr\wd\contents+16pt\relax
  \pdfpageheight=\dimexpr\ht\contents+\dp\contents+16pt\relax
  \hoffset=\dimexpr8pt-1in\relax \voffset=\hoffset
  \shipout\hbox{\usebox{\contents}}}"""


def escaped(text: str) -> str:
    """LaTeX, in ASCII, that sets one line of text as it stands. It may need the package amssymb.

    A character that the fonts lack is set as its code point, such as [U+4E2D].
    """
    letters = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    pieces = _LIGATURE.split(letters)[::2]
    code = "{}".join("".join(map(_character, piece)) for piece in pieces)
    # TeX drops a space at either end or after another, and `\\` would take a star for its own.
    code = re.sub(r"^ |(?<= ) | $", "~", code)
    return re.sub(r"^\*", "{*}", code)


def document(body: str, *, packages: Sequence[str] = (), preamble: str = "", paged: bool = False) -> str:
    """A whole document, with the body marked off so that it can be pasted into another.

    The page is cut to the body, which is set as one box: a picture or a `tabular`, with no paragraphs.
    If `paged`, the body flows over A4 pages instead.
    """
    needed = dict.fromkeys(["amssymb", *packages])
    marked = [
        f"% To use this in another document, copy from here. It needs: {', '.join(needed)}"
        + (", and the lines that follow them above." if preamble else "."),
        body.strip("\n"),
        "% Copy to here.",
    ]
    lines = [
        r"\documentclass[a4paper]{article}",
        r"\usepackage[a4paper,margin=2cm]{geometry}" if paged else _CROPPED,
        *(rf"\usepackage{{{package}}}" for package in needed),
        *([preamble.strip("\n")] if preamble else []),
        r"\begin{document}",
        *(marked if paged else [r"\begin{cropped}", *marked, r"\end{cropped}"]),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _character(character: str) -> str:
    if character in SYMBOLS:
        return SYMBOLS[character]
    if " " <= character <= "~":
        return character
    if character in "\t\n\r" or unicodedata.category(character) == "Zs":
        return " "
    return _composed(character) or rf"\texttt{{[U+{ord(character):04X}]}}"


def _composed(character: str) -> str | None:
    """An accented letter, a fraction, or a raised or lowered character, built from its parts."""
    base, *marks = list(unicodedata.normalize("NFD", character))
    if len(marks) == 1 and marks[0] in ACCENTS:
        accent = ACCENTS[marks[0]]
        if base.isascii():
            dotless = base in "ij" and marks[0] in ACCENTS_ABOVE
            return "\\" + accent + (rf"{{\{base}}}" if dotless else f"{{{base}}}")
        if accent == "'" and base in SYMBOLS:
            return rf"\ensuremath{{\acute{{{SYMBOLS[base]}}}}}"
    kind, _, _ = unicodedata.decomposition(character).partition(" ")
    parts = unicodedata.normalize("NFKC", character)
    if kind == "<fraction>":
        above, below = parts.split("\N{FRACTION SLASH}")
        return rf"\ensuremath{{{{}}^{{{above}}}\!/\!_{{{below}}}}}"
    if kind in ("<super>", "<sub>") and all(part.isascii() or part in SYMBOLS for part in parts):
        return rf"\text{kind[1:-1]}script{{{escaped(parts)}}}"
    if kind in ("<compat>", "<wide>") and parts.isascii():
        return f"{{{escaped(parts)}}}"
    return None
