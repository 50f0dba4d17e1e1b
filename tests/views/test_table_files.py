"""Tables as Markdown, read back by markdown-it, and as LaTeX, read back from the PDF."""

import re
import subprocess
from itertools import count, islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from typesetting import typeset

from gamesolve import LimitError
from gamesolve.analysis import sweeps
from gamesolve.views.latex_table import table_latex
from gamesolve.views.markdown_table import table_markdown
from gamesolve.views.tables import TextTable

AWKWARD = [
    *("a|b", "a\\|b\\", "`x` ``", "<b>x</b> &amp;", "$x$ $$", "*a* _b_ ~~c~~", "[a](b) ![c](d)", "  a  b "),
    *("# 1. a", "a--b...", "<!-- x -->", "|X|O|\n| |`|\n\\|$<i>", " /\\\n\n*  *\\"),
]


def rendered(markdown):
    reader = MarkdownIt("commonmark", {"typographer": True}).enable(
        ["table", "strikethrough", "replacements"]
    )
    page = reader.render(markdown).replace("<br>", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return ElementTree.fromstring(f"<div>{page}</div>")


def cells_of(page):
    return [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]


def set_within_the_margins(path):
    text = typeset(path)
    assert "Overfull" not in path.with_suffix(".log").read_text("utf-8", "replace")
    return text


def set_table(tmp_path, table):
    path = tmp_path / "table.tex"
    path.write_text(table_latex(table), "ascii")
    return set_within_the_margins(path)


@pytest.mark.parametrize("caption", ["1. first", "- item", "# title", "> <b>$x$</b>", "==="])
def test_text_stays_text_in_markdown(caption):
    rows = [["a|b", ""], *([text, text] for text in AWKWARD)]
    page = rendered("".join(table_markdown(TextTable(rows, caption, [caption]))))
    assert cells_of(page) == rows
    assert [each.text for each in page.iter("p")] == [caption] * 2
    assert {each.tag for each in page.iter()} == {
        "div",
        "p",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "code",
    }


def test_markdown_is_written_as_the_rows_come():
    endless = ([str(number)] for number in count())
    assert "| 5000 |" in "".join(islice(table_markdown(TextTable(endless)), 3))


def test_a_sweep_as_markdown(cli):
    cli.text("sweep add-up --vary target=19..20 -o sweep.md")
    assert cells_of(rendered(Path("sweep.md").read_text("utf-8"))) == [
        ["target", "result", "moves", "best moves"],
        ["19", "player 1 wins", "9", "3"],
        ["20", "player 2 wins", "10", ""],
    ]


def test_positions_as_markdown_keep_their_boards(cli):
    cli.text("positions tic-tac-toe --limit 2 -o boards.md")
    page = rendered(Path("boards.md").read_text("utf-8"))
    assert cells_of(page)[2] == ["X . .\n. . .\n. . .", "tie", "8", "5"]
    assert page.find("p").text.startswith("2 positions")


@pytest.mark.parametrize("name", ["none.md", "none.tex"])
def test_no_positions(cli, name):
    cli.text("positions add-up --result tie -o", name)
    text = typeset(Path(name).absolute()) if name.endswith(".tex") else Path(name).read_text("utf-8")
    assert text.strip().startswith("No position is of that kind.")


def test_a_long_table_repeats_its_header_on_every_page(cli):
    cli.text("positions add-up --target 150 -o long.tex")
    pages = [page for page in set_within_the_margins(Path("long.tex").absolute()).split("\f") if page.strip()]
    assert len(pages) > 2 and all(page.split()[:2] == ["state", "result"] for page in pages)
    assert re.findall(r"(\d+) +(win|loss) ", "".join(pages)) == [
        (str(total), "win" if (150 - total) % 4 else "loss") for total in range(150)
    ]


def test_a_wide_table_is_set_in_parts_and_loses_nothing(cli):
    cli.text("penney table --length 4 -o wide.tex")
    found = {}
    for line in set_within_the_margins(Path("wide.tex").absolute()).splitlines():
        if row := re.match(r" *([HT]{4}) +(\d.*)", line):
            found.setdefault(row[1], []).extend(row[2].split())
    table = cli.json("penney table --length 4")["table"]
    assert found == {pattern: list(filter(None, row.values())) for pattern, row in table.items()}


def test_each_part_of_a_wide_table_has_every_key(tmp_path):
    text = set_table(
        tmp_path, TextTable([["p", "q", *["heading"] * 20], ["7", "8", *"x" * 20]], key_columns=2)
    )
    assert text.count("x") == 20 and len(re.findall(r"7 +8", text)) == len(re.findall(r"7", text)) > 1


def test_text_stays_text_in_latex(tmp_path):
    text = set_table(tmp_path, TextTable([["state"], *([each] for each in AWKWARD)], "100% & $5"))
    assert "".join(text.split()) == "".join(f"100% & $5 state {' '.join(AWKWARD)} 1".split())


@pytest.mark.parametrize("board", ["|\\{<>} X\n...... X", "●·i X\nMMM X"])
def test_the_columns_of_a_board_line_up(tmp_path, board):
    set_table(tmp_path, TextTable([["state"], [board]]))
    words = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "table.pdf", "-"], text=True)
    upper, lower = map(float, re.findall(r'xMin="([\d.]+)"[^>]*>X<', words))
    assert upper == pytest.approx(lower, abs=0.1)


def test_no_cell_runs_off_the_page(tmp_path):
    random = Random(0)
    alphabets = ("MW@", "il. ", "0123456789/, -", "abcdefghijklmnopqrstuvwxyz ", "中→½…é™ ", '_^~"#{}<>|`$%&')

    def line(length):
        return "".join(random.choices(random.choice(alphabets), k=length))

    rows = [[line(random.choice([1, 5, 12, 40])) for _ in range(9)] for _ in range(40)]
    rows[3][0], rows[4][2] = "\n".join(line(120) for _ in range(3)), "\n".join(line(3) for _ in range(130))
    rows[5][1], rows[6][3] = "Z" * 3000, "Q, " * 2000
    text = set_table(tmp_path, TextTable(rows))
    assert (text.count("Z"), text.count("Q")) == (3000, 2000)


@pytest.mark.parametrize(
    ("row", "limit"), [(["x"], "10,000 rows"), (["x"] * 301, "300 columns"), (["x" * 9000], "characters")]
)
def test_latex_stops_reading_at_its_limits(row, limit):
    with pytest.raises(LimitError, match=limit):
        table_latex(TextTable(row for _ in count()))


def test_a_sweep_too_long_for_latex_is_refused_before_any_solve(cli, monkeypatch):
    monkeypatch.setattr(sweeps, "run_sweep", pytest.fail)
    Path("kept.tex").write_text("mine")
    assert "10,000 rows" in cli.error("sweep add-up --vary target=1..10001 -o kept.tex", code=3)
    assert Path("kept.tex").read_text() == "mine"
