"""One reading that fits is taken, several are a question, and whatever a message suggests then works."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from files.payoffs import test_layouts, test_tables
from files.payoffs.test_layouts import (
    DILEMMA,
    FIRST,
    GAME,
    NAMED,
    SECOND,
    ZERO_SUM,
    payoffs,
    refusal,
    text_of,
)

from gamesolve import InputError, load_game, write_payoffs
from gamesolve.games.matrix import Matrix

read = test_layouts.read

HAWK_DOVE = ",Hawk,Dove\nHawk,-2,6\nDove,0,3\n"
SUGGESTION = re.compile(r"--(layout|labels|comma|percent|blank|move-columns|payoff-columns) (\w[\w,]*\b)")


def samples():
    """Every text that a test of payoff files is given, whole and with a fault in its last cell."""
    tests = [each for module in (test_layouts, test_tables) for each in vars(module).values()]
    marks = [mark for test in tests for mark in getattr(test, "pytestmark", ()) if "text" in mark.args[0]]
    texts = [each if isinstance(each, str) else each[0] for mark in marks for each in mark.args[1]]
    texts.append("2 4\n3 3 1 1\n0 0 2 2")
    return [*texts, *(re.sub(r"\d+(\D*)$", r"\1", text) for text in texts)]


def dead_ends(said, text, **given):
    """The suggestions that lead to neither a table nor a further one that does."""
    for name, value in SUGGESTION.findall(" ".join(said(text, **given))):
        more = given | {name: "0" if name == "blank" else value}
        assert more != given, f"{name} is suggested though it was given: {text!r}"
        if (message := said(text, **more)[0]) and not SUGGESTION.search(message):
            yield text, more
        yield from dead_ends(said, text, **more) if message else ()


def test_every_option_that_a_message_suggests_then_works(read):
    @cache
    def said(text, **options):
        """The refusal, or else the notes."""
        try:
            return "", *read(text, **options).notes
        except InputError as error:
            return (str(error),)

    texts = samples()
    assert sum(bool(SUGGESTION.search(said(text)[0])) for text in texts) > 100
    assert [each for text in texts for each in dead_ends(said, text)] == []


@pytest.mark.parametrize("delimiter", " ,;\t")
def test_a_first_line_that_could_be_the_size_or_payoffs(read, delimiter):
    text = text_of([[2, 2], [5, -1], [-3, 1]], delimiter)
    assert re.search("row 1.*--layout sized.*--layout table", refusal(read, text))
    assert [first for first, _ in payoffs(read(text, layout="sized"))] == [5, -1, -3, 1]
    assert read(text, layout="table").shape == (3, 2)
    assert read(text.replace("\n", "\n\n", 1)).shape == (2, 2)


@pytest.mark.parametrize("layout", [None, "table", "sized"])
def test_a_size_that_cannot_be_payoffs(read, layout):
    assert read("2 4\n3 3 1 1\n0 0 2 2", layout=layout).shape == (2, 4)


@pytest.mark.parametrize(
    "head",
    [
        "plan,L,M,R\n,EUR,EUR,EUR",
        ",L,M,R\n,(€),(€),(€)",
        "plan,L,M,R\nunit,$,$,$",
        "My plans\n\nplan,L,M,R\n,tonnes,tonnes,tonnes",
        "plan,L,M,R\n[name],[kg],[kg],[kg]",
    ],
)
@pytest.mark.parametrize("delimiter", ",; ")
def test_a_row_of_units(read, head, delimiter):
    table = read(f"{head}\nU,4,0,-1\nD,1,3,7".replace(",", delimiter))
    assert (table.labels, payoffs(table)) == (NAMED, ZERO_SUM)
    assert "units" in table.notes[1]


def test_columns_in_different_units(read):
    assert "different units" in refusal(read, "plan,L,R\n,EUR,kEUR\nU,4,0\nD,1,3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\begin{pmatrix} 4 & 0 & -1 \\ 1 & 3 & 7 \end{pmatrix}", ZERO_SUM),
        (
            "$$A = \\begin{bmatrix}\n4&0&-\\frac{2}{2} \\\\[2pt] % top\n1&\\frac62&7\\\\\n\\end{bmatrix}.$$",
            ZERO_SUM,
        ),
        (r"\[ \left( \begin{array}{rrr} 4 & 0 & -1 \\ 1 & 3 & 7 \end{array} \right) \]", ZERO_SUM),
        (
            r"A = \begin{matrix} 4&0&-1 \\ 1&3&7 \end{matrix}, "
            r"\quad B = \begin{matrix} 0&5&2 \\ 2&1&6 \end{matrix}",
            GAME,
        ),
        (
            r"\begin{array}{c|cc} & \text{C} & \text{D} \\ "
            r"\hline C & (3,3) & (0,5) \\ D & (5,0) & (1,1) \end{array}",
            DILEMMA,
        ),
        (
            r"\begin{tabular}{cc|c|c|} & & \multicolumn{2}{c}{Bo} \\ & & $C$ & $D$ \\ \cline{3-4}"
            r"\multirow{2}{*}{Ann} & $C$ & $3, 3$ & $0, 5$ \\ "
            r"& $D$ & $5, 0$ & $\mathbf{1}, \underline{1}$ \end{tabular}",
            DILEMMA,
        ),
    ],
)
def test_latex(read, text, expected):
    assert payoffs(read(text)) == expected


def test_latex_numbers():
    text = r"\begin{pmatrix} 1\frac{1}{2} & \tfrac{-1}{4} & 0.5 & 5e-1 & 1\,000 & {2} \end{pmatrix}"
    assert [str(first) for first, _ in payoffs(Matrix(text).table)] == [
        "3/2",
        "-1/4",
        "1/2",
        "1/2",
        "1000",
        "2",
    ]


@pytest.mark.parametrize(
    "around", ["2M", "-M", r"\frac{1}{2} M", r"A = \frac12 M", r"\alpha M", "M^T", "M / 2", "M + M"]
)
def test_arithmetic_on_a_latex_matrix_is_refused(read, around):
    assert "Write out" in refusal(read, around.replace("M", r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"))


@pytest.mark.parametrize("cell", ["2^{3}", r"2\sqrt{2}", r"\frac{\pi}{2}", "2x"])
def test_a_formula_in_a_latex_cell_is_refused(read, cell):
    assert "row 2, column 2" in refusal(read, rf"\begin{{pmatrix}} 1 & 2 \\ 3 & {cell} \end{{pmatrix}}")


@pytest.mark.parametrize("comma", [" , ", ", ", " ,"])
@pytest.mark.parametrize("text", ["L R\nU 3,3 0,5\nD 5,0 1,1", "3,3   0,5\n5,0   1,1", "3,3\t0,5\n5,0\t1,1"])
def test_pairs_with_spaces_round_the_comma(read, text, comma):
    assert payoffs(read(text.replace(",", comma))) == DILEMMA


@pytest.mark.parametrize("mark", ["_", "__", "\\_", "—", "·", "?"])
def test_marks_on_the_diagonal(read, mark):
    text = f"| vs | a | b |\n|---|---|---|\n| a | {mark} | 6 |\n| b | 4 | {mark} |"
    assert "--blank" in refusal(read, text)
    assert [first for first, _ in payoffs(read(text, blank=5))] == [5, 6, 4, 5]


@pytest.mark.parametrize(
    "text", [";L;R\nU;;1,5\nD;2;3,5", "Round 2\n\n,L\nGo high,1\nGo low,?", "Bid 1\t\t6\nBid 2\t7\t"]
)
def test_a_broken_file_is_not_read_by_another_delimiter(read, text):
    assert re.search("empty|not a payoff", refusal(read, text))


@pytest.mark.parametrize(
    ("label", "margin"),
    [
        ("Average", (1.2, 3.9)),
        ("Mean", (1.5, 3.5)),
        ("Max", (2, 4)),
        ("row min", (7, 9)),
        ("Total (EUR)", (7, 9)),
    ],
)
def test_a_margin_is_no_move(read, label, margin):
    rows = [["", "a", "b", label], ["x", 1, 2, margin[0]], ["y", 3, 4, margin[1]]]
    for text in (text_of(rows, ","), text_of(zip(*rows, strict=True), ",")):
        assert "--labels both" in refusal(read, text)
        assert read(text, labels="both").cells == 6


@pytest.mark.parametrize("label", ["Max", "Mean", "Average", "Sum", "Total war"])
def test_a_move_may_be_named_like_a_margin(read, label):
    assert read(f",a,b,{label}\nx,1,2,2\ny,3,4,0").labels[1][-1] == label


@pytest.mark.parametrize(
    ("text", "option", "value", "shape"),
    [
        ("0,5\n1,6\n2,4", "labels", "rows", (3, 1)),
        ("1,2,3\n9,-4,6\n0,7,5", "labels", "columns", (2, 3)),
        ("10,81,-24\n20,41,-27\n30,46,4", "labels", "rows", (3, 2)),
        ("0,1,2\n1,5,8\n2,7,3", "labels", "both", (2, 2)),
        ("1,33%,53%\n2,25%,98%", "labels", "rows", (2, 2)),
        ("1,3.3,5.3\n2,2.5,9.8", "labels", "rows", (2, 2)),
        ("Move,a,b\n7,3,4\n2,5,1", "labels", "both", (2, 2)),
        ("A\n1,-1,3\n2,3,2\nB\n1,6,1\n2,2,5", "labels", "rows", (2, 2)),
        (",L,R\nU,6,-2\nU,6,1", "layout", "rows", (1, 2)),
        (",L_row,L_col\nU,6,-2\nD,6,1", "layout", "columns", (2, 1)),
        ("4\n-2\n6\n\n6\n-3\n1", "layout", "blocks", (3, 1)),
        ("-28 15  49 61\n6 146  24 7", "layout", "blocks", (2, 2)),
        ("1 2\n\n5 0\n3 7", "layout", "blocks", (1, 2)),
        ("C,1,6\nC,2,8\nC,3,7", "layout", "table", (3, 2)),
        ("C a -3,3\nC b 2,2\nD a 11,7\n b 13,3", "comma", "cells", (4, 1)),
    ],
)
def test_a_sign_of_another_reading_is_a_question(read, text, option, value, shape):
    assert f"--{option} {value}" in refusal(read, text)
    assert read(text, **{option: value}).shape == shape


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("vs,a,b\n1,2,-2", (1, 2)),
        ("Move,1,,2,\nU,1,105,-46,27\nD,45,0,103,-32", (2, 2)),
        ("s1,s2,payoff\nU,1,5\nU,2,-1\nU,3,0", (1, 3)),
        ("1\t6|-2\n2\t-3|-2", (2, 1)),
        ("My game\n\nBid 1\tBid 2\n101/7\t55/7", (1, 2)),
    ],
)
def test_small_games_whose_layout_is_plain(read, text, shape):
    assert read(text).shape == shape


def test_a_wide_table_is_offered_only_the_cures_that_work(read):
    rows = [[(7 * row + 3 * column) % 11 + 2 for column in range(110)] for row in range(40)]
    rows[35][0] = "x"
    assert SUGGESTION.findall(refusal(read, text_of(rows, ","))) == [("labels", "rows"), ("labels", "both")]
    rows[35][9] = "x"
    assert not SUGGESTION.findall(refusal(read, text_of(rows, ",")))


def test_a_symmetric_game(cli):
    Path("birds.csv").write_text(HAWK_DOVE)
    assert "--symmetric" in cli.text("solve birds.csv").splitlines()[0]
    found = cli.json("solve birds.csv --symmetric")["equilibria"]
    assert sorted(each["value"] for each in found) == [["0", "6"], ["6", "0"], ["6/5", "6/5"]]


@pytest.mark.parametrize("text", [HAWK_DOVE, ",Dove,Hawk\nHawk,6,-2\nDove,3,0", "Hawk,-2,6\nDove,0,3"])
def test_a_symmetric_table_is_matched_by_its_labels(read, text):
    table = read(text, symmetric=True)
    assert table.labels == (("Hawk", "Dove"),) * 2
    assert payoffs(table) == payoffs(Matrix("-2 6; 0 3", symmetric=True).table)
    assert payoffs(table) == [(-2, -2), (6, 0), (0, 6), (3, 3)]


def test_what_is_not_symmetric(read):
    assert "--symmetric" not in read(",a,b\na,0,1\nb,-1,0").notes[0] + read(",c,d\na,0,1\nb,5,0").notes[0]
    assert "square" in refusal(read, text_of(FIRST, ","), symmetric=True)
    assert "one player's" in refusal(read, "(1, 2)", symmetric=True)


@pytest.mark.parametrize(
    "second",
    [text_of(SECOND, " "), ";R;M;L\nD;6;1;2,00\nU;2;5;0", ",U,D\nL,0,2\nM,5,1\nR,2,6", str(SECOND)],
)
def test_a_file_for_each_player(cli, second):
    Path("a.csv").write_text(",L,M,R\nU,4.0,0,-1\nD,1,3,7")
    Path("b.txt").write_text(second)
    table = load_game("a.csv", column_file=Path("b.txt")).table
    assert (table.labels, payoffs(table)) == (NAMED, GAME)


def test_two_files_in_commands_and_saves(cli):
    Path("a.csv").write_text("2,0\n3,1")
    Path("b.csv").write_text("2,3\n0,1")
    assert cli.text("solve a.csv b.csv --save kept").startswith("a.csv and b.csv were read as a 2 by 2 game")
    assert cli.json("query kept --game a.csv")["value"] == ["1", "1"]
    Path("b.csv").write_text("2,3,4\n0,1,2")
    assert "same moves" in cli.error("solve a.csv b.csv")
    Path("b.csv").write_text("(2, 2),(3, 3)\n(0, 0),(1, 1)")
    assert "either pairs or two" in cli.error("solve a.csv b.csv")


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("a.gam", "3\n2 2 2\n\n1 2", "GameTracer"),
        ("a.txt", "2\n2 2 \n\n4 7 0 1\n5 0 6 2", "GameTracer"),
        ("a.agg", "2\n", "action graph"),
        ("a.txt", "#AGG\n2\n", "action graph"),
        ("a.gbt", "\x1f\0", "Gambit workbook"),
        ("a.xml", '<?xml version="1.0"?>\n<gambit:document>', "Gambit workbook"),
        ("a.xml", '<?xml version="1.0"?>\n<gte version="0.1">', "Game Theory Explorer"),
    ],
)
def test_formats_that_are_not_read_are_named(tmp_path, name, text, named):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=rf"{named}.*\.nfg"):
        load_game(tmp_path / name)


def test_written_payoffs_survive_a_spreadsheet(tmp_path):
    game = Matrix([[Fraction(1, 3), Fraction(-2, 3)], [10**17 + 1, -1]], rows=("1-2", "007"))
    write_payoffs(game, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().split()[-2:] == ["'1-2,'1/3,'-2/3", f"'007,'{10**17 + 1},-1"]
    again = load_game(tmp_path / "a.csv")
    assert (again.table.labels, payoffs(again.table)) == (game.table.labels, payoffs(game.table))
