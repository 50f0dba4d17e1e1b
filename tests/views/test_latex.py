import string
import subprocess

import pytest
from typesetting import page_size, typeset

from gamesolve.views.latex import document, escaped
from gamesolve.views.latex_symbols import SYMBOLS


def set_lines(tmp_path, lines):
    path = tmp_path / "lines.tex"
    rows = " \\\\\n".join(map(escaped, lines))
    path.write_text(document(f"\\begin{{tabular}}{{l}}\n{rows}\n\\end{{tabular}}"), "ascii")
    return [line.strip() for line in typeset(path).splitlines() if line.strip()]


def test_text_reads_back_as_it_was_written(tmp_path):
    lines = [
        string.punctuation.replace("'", ""),
        "[1cm] is no length",
        "*star",
        r"\input{secret} \end{document} ^^5cbye $x_1$ 50% & #1",
        "a--b---c ?` !` `` ,, << >>",
        "café naïve Ångström Dvořák garçon Straße œ ø ¿",
        "αβγπ Σ − ≈ → ↑ ↓ × ∗ ± · ♠ ♣ • ≤ ∞ – —",
    ]
    assert [line.replace(" ", "") for line in set_lines(tmp_path, lines)] == [
        line.replace(" ", "") for line in lines
    ]


def test_what_the_fonts_lack_is_set_as_its_code_point(tmp_path):
    assert set_lines(tmp_path, ["中", "a\x00\x1b\x7f", "🎲", "\udc80"]) == [
        "[U+4E2D]",
        "a[U+0000][U+001B][U+007F]",
        "[U+1F3B2]",
        "[U+DC80]",
    ]


def test_every_character_that_has_a_form_compiles_in_outline_fonts(tmp_path):
    known = [each for each in map(chr, range(0x10000)) if "U+" not in escaped(each)]
    assert {*SYMBOLS, *"½…♥♦²₁ά"} <= set(known)
    lines = [escaped("".join(known[at : at + 30])) for at in range(0, len(known), 30)]
    body = "\n\n".join(rf"{{{font} {line}}}" for font in ("", r"\bfseries", r"\ttfamily") for line in lines)
    path = tmp_path / "all.tex"
    path.write_text(document(body, paged=True), "ascii")
    typeset(path)
    fonts = subprocess.check_output(["pdffonts", path.with_suffix(".pdf")], text=True)
    assert "Type 1" in fonts and "Type 3" not in fonts


def test_spaces_are_kept():
    assert escaped("  a   b c ") == "~~a ~~b c~"


def test_the_page_is_cut_to_the_body(tmp_path):
    path = tmp_path / "box.tex"
    picture = r"\begin{tikzpicture}\path (0,0) rectangle (900bp,50bp) node[midway] {in};\end{tikzpicture}"
    path.write_text(document(picture, packages=["tikz"]), "ascii")
    assert typeset(path).split() == ["in"]
    assert page_size(path.with_suffix(".pdf")) == pytest.approx([916, 66], abs=1)
