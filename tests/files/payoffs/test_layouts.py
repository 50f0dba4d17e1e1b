"""Each layout, written for random games and as people type it, reads as the game that it was written from."""

import json
import re
import zipfile
from fractions import Fraction
from itertools import product

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import InputError, load_game, solve, write_payoffs
from gamesolve.games.matrix import Matrix

FIRST, SECOND = [[4, 0, -1], [1, 3, 7]], [[0, 5, 2], [2, 1, 6]]
GAME = [(4, 0), (0, 5), (-1, 2), (1, 2), (3, 1), (7, 6)]
ZERO_SUM = [(first, -first) for first, _ in GAME]
DILEMMA = [(3, 3), (0, 5), (5, 0), (1, 1)]
NAMED = (("U", "D"), ("L", "M", "R"))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("layouts") / "game.txt"

    def table_in(text, **options):
        path.write_text(text, encoding="utf-8")
        return load_game(path, **options).table

    return table_in


def payoffs(table):
    return [table.payoffs(cell) for cell in range(table.cells)]


def text_of(rows, delimiter):
    return "\n".join(delimiter.join(map(str, row)) for row in rows) + "\n"


DELIMITERS = st.sampled_from([",", ", ", ";", "\t", " ", " | "])
NUMBERS = st.integers(-20, 120) | st.sampled_from([0.5, -2.25])


@st.composite
def bimatrices(draw):
    rows, columns = draw(st.integers(2, 4)), draw(st.integers(2, 4))
    matrix = st.lists(st.lists(NUMBERS, min_size=columns, max_size=columns), min_size=rows, max_size=rows)
    first, second = draw(matrix), draw(matrix)
    return (
        first,
        second,
        [pair for rows in zip(first, second, strict=True) for pair in zip(*rows, strict=True)],
    )


def settled(read, text, **options):
    """The table, either at once or after answering each question with the option that it names."""
    given = {}
    while True:
        try:
            return read(text, **given)
        except InputError as error:
            asked = [
                name for name in options if f"--{name} {options[name]}" in str(error) and name not in given
            ]
            assert asked, f"{error}\n{text}"
            given[asked[0]] = options[asked[0]]


@settings(max_examples=max(30, settings().max_examples // 4))
@given(bimatrices(), DELIMITERS, st.sampled_from(["", "\n"]), st.sampled_from(["", "\n"]))
def test_a_size_line_and_two_blocks(read, game, delimiter, gap, between):
    first, second, expected = game
    size = text_of([[len(first), len(first[0])]], delimiter)
    text = size + gap + text_of(first, delimiter) + between + text_of(second, delimiter)
    assert payoffs(settled(read, text, layout="blocks", comma="thousands")) == expected


@settings(max_examples=max(30, settings().max_examples // 4))
@given(bimatrices(), DELIMITERS)
def test_two_blocks_are_asked_about(read, game, delimiter):
    first, second, expected = game
    text = text_of(first, delimiter) + "\n" + text_of(second, delimiter)
    with pytest.raises(InputError, match="--layout table"):
        read(text)
    known = {"labels": "none", "comma": "thousands"}
    assert payoffs(read(text, layout="blocks", **known)) == expected
    assert read(text, layout="table", **known).shape == (2 * len(first), len(first[0]))


@settings(max_examples=max(30, settings().max_examples // 4))
@given(bimatrices(), st.sampled_from([",", ", ", ";", "\t", " | "]), st.booleans())
def test_pairs_parted_by_spaces(read, game, delimiter, labelled):
    first, second, expected = game
    rows = [[f"{a} {b}" for a, b in zip(*own, strict=True)] for own in zip(first, second, strict=True)]
    if labelled:
        rows = [
            ["", *"wxyz"[: len(rows[0])]],
            *([name, *row] for name, row in zip("abcd", rows, strict=False)),
        ]
    text = text_of(rows, delimiter)
    assert (
        payoffs(
            settled(read, text, comma="cells" if "cells" in refusal(read, text) else "pair", layout="table")
        )
        == expected
    )


def refusal(read, text, **options):
    try:
        read(text, **options)
    except InputError as error:
        return str(error)
    return ""


@settings(max_examples=max(30, settings().max_examples // 4))
@given(st.data(), DELIMITERS, st.lists(st.integers(2, 3), min_size=2, max_size=3))
def test_a_line_for_each_cell(read, data, delimiter, shape):
    names = data.draw(
        st.sampled_from([("low", "mid", "high"), ("1", "2", "3"), ("0", "1", "2"), ("10", "25", "40")])
    )
    seats = range(1, len(shape) + 1)
    cells = {
        cell: tuple(data.draw(NUMBERS) for _ in shape)
        for cell in product(*(names[:count] for count in shape))
    }
    columns = {f"move{seat}": [cell[seat - 1] for cell in cells] for seat in seats}
    columns |= {f"payoff{seat}": [own[seat - 1] for own in cells.values()] for seat in seats}
    further = {
        "game": ["one"] * len(cells),
        "total": list(map(sum, cells.values())),
        "seconds": range(len(cells)),
    }
    columns |= {name: further[name] for name in data.draw(st.sets(st.sampled_from(sorted(further))))}
    order = data.draw(st.permutations(sorted(columns)))
    lines = data.draw(st.permutations(list(zip(*map(columns.get, order), strict=True))))
    table = settled(read, text_of([order, *lines], delimiter), comma="thousands")
    assert dict(zip(product(*table.labels), payoffs(table), strict=True)) == cells


@pytest.mark.parametrize(
    "text",
    [
        "Player 1\n,L,M,R\nU,4,0,-1\nD,1,3,7\n\nPlayer 2\n,L,M,R\nU,0,5,2\nD,2,1,6",
        "Column player\n,L,M,R\nU,0,5,2\nD,2,1,6\nRow player\n,L,M,R\nU,4,0,-1\nD,1,3,7",
        "Player 1,L,M,R\nU,4,0,-1\nD,1,3,7\nPlayer 2,R,M,L\nD,6,1,2\nU,2,5,0",
        "Player 1\n,L,M,R\nU,4,0,-1\nD,1,3,7\n\nPlayer 2\n,U,D\nL,0,2\nM,5,1\nR,2,6",
        "Player 1,,,,,Player 2\n,L,M,R,,,L,M,R\nU,4,0,-1,,U,0,5,2\nD,1,3,7,,D,2,1,6",
        ",L,L,M,M,R,R\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        ",L,,M,,R,\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        ",L,,M,,R,\n,Ann,Bo,Ann,Bo,Ann,Bo\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        ",L,L,M,M,R,R\n,P2,P1,P2,P1,P2,P1\nU,0,4,5,0,2,-1\nD,2,1,1,3,6,7",
        ",L,L.1,M,M.1,R,R.1\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        "move,L_row,L_col,M_row,M_col,R_row,R_col\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        ",L (P1),L (P2),M (P1),M (P2),R (P1),R (P2)\nU,4,0,0,5,-1,2\nD,1,2,3,1,7,6",
        ",L,M,R\nU,4,0,-1\nU,0,5,2\nD,1,3,7\nD,2,1,6",
        ",L,M,R\nU,4,0,-1\n,0,5,2\nD,1,3,7\n,2,1,6",
        ",L,M,R\nU,4 0,0 5,-1 2\nD,1 2,3 1,7 6",
        ",L,M,R\nU,4|0,0|5,-1|2\nD,1|2,3|1,7|6",
        ',L,M,R\nU,"4\n0","0\n5","-1\n2"\nD,"1\n2","3\n1","7\n6"',
        "  L M R\nU (4 0) (0 5) (-1 2)\nD (1 2) (3 1) (7 6)",
        "U,L,4,0\nU,M,0,5\nU,R,-1,2\nD,L,1,2\nD,M,3,1\nD,R,7,6",
        "Ann;Bo;Bo gets;Ann gets\nU;L;0,0;4,0\nU;M;5;0\nU;R;2;-1\nD;L;2;1\nD;M;1;3\nD;R;6;7",
        ",column,row,u1,u2,note\n0,L,U,4,0,\n1,M,U,0,5,best\n2,R,U,-1,2\n3,L,D,1,2\n4,M,D,3,1\n5,R,D,7,6",
        "Mine\n\na,b,payoffs\nU,L,(4, 0)\nU,M,(0,5)\nU,R,(-1,2)\nD,L,(1,2)\nD,M,(3,1)\nD,R,(7,6)\n\nBy me",
        json.dumps({"rows": ["U", "D"], "columns": ["L", "M", "R"], "A": FIRST, "B": SECOND}),
        json.dumps(
            [
                {"row": row, "col": column, "u1": first, "u2": second}
                for (row, column), (first, second) in zip(product(*NAMED), GAME, strict=True)
            ],
            indent=2,
        ),
    ],
)
def test_labelled_games_as_people_lay_them_out(read, text):
    table = read(text)
    assert (table.labels, payoffs(table)) == (NAMED, GAME)


@pytest.mark.parametrize(
    "text",
    [
        "# from lrsnash's manual\n2 3\n\n4 0 -1\n1 3 7\n\n0 5 2\n2 1 6\n\nThis game has no name.",
        "Player 1\n4 0 -1\n1 3 7\nPlayer 2\n0 5 2\n2 1 6",
        "# row player\n4,0,-1\n1,3,7\n# column player\n0,5,2\n2,1,6",
        f"A = {FIRST}\nB = {SECOND}",
        f"A = np.array({FIRST})\nB = np.array({SECOND})",
        f"Row player:\n{np.array(FIRST)}\n\nColumn player:\n{np.array(SECOND)}",
        str(np.array([FIRST, SECOND])),
        str([GAME[:3], GAME[3:]]),
        "row,col,Ann,Bo\n"
        + text_of([(*cell, *pair) for cell, pair in zip(product((1, 2), (1, 2, 3)), GAME, strict=True)], ","),
    ],
)
def test_bare_games_as_people_lay_them_out(read, text):
    assert payoffs(read(text)) == GAME


@pytest.mark.parametrize(
    "text",
    [
        str(np.array(FIRST)),
        str(np.array(FIRST, dtype=float)),
        repr(np.array(FIRST, dtype=np.float32)),
        str([[np.float64(each) for each in row] for row in FIRST]),
        str([list(map(Fraction, row)) for row in FIRST]),
        json.dumps(FIRST),
        json.dumps(FIRST, indent=1),
        json.dumps({"payoffs": FIRST}),
        json.dumps([["", "L", "M", "R"], ["U", *FIRST[0]], ["D", *FIRST[1]]]),
        "[4 0 -1; 1 3 7]",
        "[4, 0, -1]\n[1, 3, 7]",
        "2 3\n4 0 -1\n1 3 7",
        "   0  1  2\n0  4  0 -1\n1  1  3  7",
        "     [,1] [,2] [,3]\n[1,]    4    0   -1\n[2,]    1    3    7",
        "row,column,payoff\nU,L,4\nU,M,0\nU,R,-1\nD,L,1\nD,M,3\nD,R,7",
    ],
)
def test_zero_sum_games_as_programs_print_them(read, text):
    assert payoffs(read(text)) == ZERO_SUM


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        (",C,D\nC,3,0\nD,5,1\n,C,D\nC,3,5\nD,0,1", "layout", "blocks"),
        (",0,1\n0,3,0\n1,5,1\n,0,1\n0,3,5\n1,0,1", "layout", "blocks"),
        (",C,D\nC,3,0\nD,5,1\nC,3,5\nD,0,1", "layout", "blocks"),
        (",C,D,C,D\nC,3,0,3,5\nD,5,1,0,1", "layout", "blocks"),
        ("3,0,,3,5\n5,1,,0,1", "layout", "blocks"),
        ("C,3,0,C,3,5\nD,5,1,D,0,1", "layout", "blocks"),
        ("2 2\n3 0\n5 1\n3 5\n0 1", "layout", "blocks"),
        ("3 0\n\n5 1\n\n\n3 5\n\n0 1", "layout", "blocks"),
        ("[[3 0]\n [5 1]]\n[[3 5]\n [0 1]]", "layout", "blocks"),
        ("(array([[3, 0],\n [5, 1]]), array([[3, 5],\n [0, 1]]))", "layout", "blocks"),
        ("[[[3, 0], [5, 1]], [[3, 5], [0, 1]]]", "layout", "blocks"),
        ("[[[3, 3], [0, 5]], [[5, 0], [1, 1]]]", "layout", "table"),
        ("2 2\n3 3 0 5\n5 0 1 1", "layout", "columns"),
        ("3 3   0 5\n5 0   1 1", "layout", "columns"),
        (",Ann,Bo,Ann,Bo\nC,3,3,0,5\nD,5,0,1,1", "layout", "columns"),
        ("  L R\nA 3 3 0 5\nB 5 0 1 1", "layout", "columns"),
        ("1,1,3,3\n1,2,0,5\n2,1,5,0\n2,2,1,1", "layout", "lines"),
        ("a,b,c,d\n1,0,5,0\n0,0,3,3\n1,1,1,1\n0,1,0,5", "layout", "lines"),
        ("3 3,0 5\n5 0,1 1", "comma", "cells"),
        ("3/3,0/5\n5/0,1/1", "comma", "pair"),
        ("3 0 | 3 5\n5 1 | 0 1", "layout", "blocks"),
        (",P1,P1,P2,P2\n,C,D,C,D\nC,3,0,3,5\nD,5,1,0,1", "layout", "blocks"),
        (",Ann,,Bo,\n,C,D,C,D\nC,3,0,3,5\nD,5,1,0,1", "layout", "blocks"),
        (" | Ann |  | Bo | \n | C | D | C | D\nC | 3 | 0 | 3 | 5\nD | 5 | 1 | 0 | 1", "layout", "blocks"),
        (",P2,P2,P1,P1\n,C,D,C,D\nC,3,5,3,0\nD,0,1,5,1", "layout", "blocks"),
        (",C Ann,C Bo,D Ann,D Bo\nC,3,3,0,5\nD,5,0,1,1", "layout", "columns"),
        (",L1,L2,R1,R2\nU,3,3,0,5\nD,5,0,1,1", "layout", "columns"),
        (",Ann L,Bo L,Ann R,Bo R\nU,3,3,0,5\nD,5,0,1,1", "layout", "columns"),
        (",L1,R1,L2,R2\nU,3,0,3,5\nD,5,1,0,1", "layout", "blocks"),
        (",L,R\nU a,3,0\nU b,3,5\nD a,5,1\nD b,0,1", "layout", "rows"),
        (",L (row),L (col),R (row),R (col)\nU,3,3,0,5\nD,5,0,1,1", None, None),
        ("row \\ column,C,C,D,D\nC,3,3,0,5\nD,5,0,1,1", None, None),
        ("CC,3,3\nCD,0,5\nDC,5,0\nDD,1,1", "layout", "lines"),
        ("3,3,1,1\n0,5,1,2\n5,0,2,1\n1,1,2,2", "layout", "lines"),
        ("101,1,1,3,3\n102,1,2,0,5\n103,2,1,5,0\n104,2,2,1,1", "layout", "lines"),
        ('profile,u1,u2\n"(C,C)",3,3\n"(C,D)",0,5\n"(D,C)",5,0\n"(D,D)",1,1', None, None),
        (",1,1,2,2\n1,3,3,0,5\n2,5,0,1,1", None, None),
        ('0,1\n"(3, 3)","(0, 5)"\n"(5, 0)","(1, 1)"', None, None),
        ("a,b,x,y,z\nC,C,9,3,3\nC,D,9,0,5\nD,C,8,5,0\nD,D,7,1,1", "payoff-columns", "y,5"),
        ("a,b,who,x,y\nC,D,me,0,5\nC,C,you,3,3\nD,C,me,5,0\nD,D,you,1,1", None, None),
    ],
)
def test_a_question_names_the_option_that_settles_it(read, text, option, value):
    if option:
        assert f"--{option} {value if option != 'payoff-columns' else ''}" in refusal(read, text)
    table = read(text, **{option: value} if option else {})
    cells = dict(zip(product(*table.labels), payoffs(table), strict=True))
    # The first of each player's two moves is C, 0 or 1, and so sorts first; U does not.
    assert [cells[cell] for cell in sorted(cells, key=lambda cell: (cell[0] != "U", cell))] == DILEMMA


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("3,3,0,5\n5,0,1,1", "columns"),
        ("C,3,3,0,5\nD,5,0,1,1", "columns"),
        (",0,1,2,3\n0,3,3,0,5\n1,5,0,1,1", "columns"),
        ("[[3, 3, 0, 5], [5, 0, 1, 1]]", "columns"),
        ("3,0,3,5\n5,1,0,1", "blocks"),
        ("3,0\n5,1\n3,5\n0,1", "blocks"),
        ("3,0\n3,5\n5,1\n0,1", "rows"),
    ],
)
def test_bare_numbers_are_one_table_whatever_game_they_would_make_in_twos(read, text, layout):
    assert sorted(read(text).shape) == [2, 4]
    assert payoffs(read(text, layout=layout)) == DILEMMA


def test_the_answer_begins_with_how_the_file_was_read(cli):
    first, _, headline, *rest = cli.text("solve -", input="4,0,0,5\n1,2,3,1").splitlines()
    assert re.fullmatch("The standard input was read as a 2 by 4 zero-sum game.*--layout columns.", first)
    assert headline.startswith("The game is worth 8/5 ")
    assert first not in "".join(rest)
    assert cli.json("solve -", input="4,0,0,5\n1,2,3,1")["notes"].count(first) == 1
    lines = cli.text("solve - --layout columns", input="4,0,0,5\n1,2,3,1").splitlines()
    assert "2 by 2 game" in lines[0] and lines[1].startswith("The first of each two columns")


def test_the_index_that_pandas_writes(read):
    text = "0,5,-3\n1,-4,6\n2,7,9\n3,8,1"
    assert re.search("--labels rows.*--labels none", refusal(read, text))
    assert (read(text, labels="rows").shape, read(text, labels="none").shape) == ((4, 2), (4, 3))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("2 3\n\n4 0 1\n1 3 0\n\n0 5 1", "size, 2 by 3"),
        ("3 3\n\n4 0\n1 3\n\n0 5\n2 1", "size, 3 by 3"),
        ("1 2\n3 4\n\n5 6\n7 8\n\n9 1\n2 3", "3 blocks"),
        ("Player 1\n,L,R\nU,1,2\nD,3,4\nPlayer 2\n,L,X\nU,1,2\nD,3,4", "same moves"),
        ("Player 1\n,L,M,R\nU,4,0,-1\n\nPlayer 2\n,U,D\nL,0,2\nM,5,1\nR,2,6", "row 5"),
        ("(1, 2) (3, 4)\n(5, 6) (7, 8)\n\n(2, 1) (4, 3)\n(6, 5) (8, 7)", "second table"),
        ("1 2 3\n4,5\n6,7", "row 1, column 1"),
        ("A\n,L,R\nU,3,nan\nD,5,1\nB\n,L,R\nU,3,5\nD,0,1", "row 3, column 3: 'nan'"),
        ("3;18\n1;2 0", "row 2, column 2"),
        ("2 2\n\n4 0\n1 3\n\n0 5\n2 x", "broken cell"),
        ("row,col,u1,u2\n1,1,3,3\n1,2,0,5\n2,1,5,0", "none for the moves '2, 2'"),
        ("C,C,3,3\nC,D,0,5\nD,C,5,0\nD,D,1,1\nC,D,0,4", "row 5, column 1: the moves 'C, D' are in row 2"),
        ("row,col,u1,u2\nC,C,3,3\nC,D,0,n/a\nD,C,5,0\nD,D,1,1", "row 3, column 4"),
        ("row,col,u1,u2\nC,C,3,3\nC,D,0,5\nD,C,5,0\nD,D,,", "row 5, column 3: the cell is empty"),
        ("row,col,u1,u2\n1,1,3,\n1,2,0,\n2,1,5,\n2,2,1,", "row 2, column 4: the cell is empty"),
        ("row,col,u1,u2\nC,C,3,3\n,D,0,5\nD,C,5,0\n,D,1,1", "row 3, column 1: the cell is empty"),
        ("row,col,payoff,count\nC,C,3,9\nC,D,0,8\nD,C,5,9\nD,D,1,7", "--payoff-columns"),
        ("move,who,C,D\nC,Ann,3,0\nC,Bo,3,5\nD,Ann,5,1\nD,Bo,0,1", "name players"),
        ("U,P1,3,0\nU,P2,3,5\nD,P1,5,1\nD,P2,0,1", "name players"),
        (
            text_of([(a, b, 7 * a, 9 * b) for a, b in product((1, 2, 3), repeat=2)][:-1], ","),
            "none for the moves '3, 3'",
        ),
        ("(1, 2, 3),(4, 5, 6)\n(1, 2, 3),(4, 5, 6)", "line for each cell"),
        ("100 100,250 150\n150 250,120 120", "--comma"),
        (",C,C,C,D,D,D\nC,1,2,3,4,5,6\nD,1,2,3,4,5,6", "more than two players"),
        ("row,1,1,2,2\ncol,1,2,1,2\nu1,3,0,5,1\nu2,3,5,0,1", "Transpose"),
        ("4 0 1     0 5 1\n1 3 1     2 1 1", "--layout blocks"),
        (str(np.zeros((40, 40))), "left numbers out"),
        ("[[1, 2], [3, 4]", "never closed"),
        (str(np.zeros((2, 2, 2, 3))), "more than two players"),
        ('{"L": {"U": 1, "D": 2}}', "no list of rows"),
        ('{"A": [[1, 2]', "not JSON"),
    ],
)
def test_a_fault_in_another_layout_is_named(read, text, complaint):
    assert complaint in refusal(read, text)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("0,1\n1,0", (2, 2)),
        ("0,1,2\n1,0,1\n2,1,0", (3, 3)),
        ("0,1,2\n-1,0,1\n-2,-1,0", (3, 3)),
        ("1,2\n3,4\n5,6", (3, 2)),
        ("1,2\n\n3,4", (2, 2)),
        ("1,2\n\n3,4\n\n5,6\n\n7,8", (4, 2)),
        ("1,2\n3,4\n\n5,6", (3, 2)),
        (",L,R\na,1,2\nb,3,4\n\nc,5,6\nd,7,8", (4, 2)),
        ("a,1,2\nb,3,4\n\nc,5,6\nd,7,8", (4, 2)),
        (",2024\n,,L,M,R\n,Up,1,2,0\n,Down,3,4,5", (2, 3)),
        ("Round 2\n\n1 2 3\n4 5 6", (2, 3)),
        ("1,1,1,1\n1,-1,1,-1\n-1,1,1,-1\n-1,-1,1,1", (4, 4)),
        ("4,0,0,5\n1,2,3,1", (2, 4)),
        ("1,1,-1,-1\n-1,1,-1,1", (2, 4)),
        ("1,-1,1,-1\n-1,1,-1,1\n1,-1,1,-1\n-1,1,-1,1", (4, 4)),
        (",a,b,c,d\nU,3,3,0,5\nD,5,0,1,1", (2, 4)),
        (",Bid 10,Bid 15,Bid 20,Bid 25\nU,1,2,3,4\nD,5,6,7,8", (2, 4)),
        (",CC,CD,DC,DD\nCC,1,1,3,4\nCD,1,2,5,6\nDC,2,1,7,8\nDD,2,2,9,0", (4, 4)),
        (",P1,P2,P3,P4\nU,1,2,3,4\nD,5,6,7,8", (2, 4)),
        (",col 1,col 2,col 3,col 4\nrow 1,1,2,3,4\nrow 2,5,6,7,8\nrow 3,5,6,7,8\nrow 4,1,1,1,1", (4, 4)),
        (" 1 -1  2 -2\n 3 -3  1 -4", (2, 4)),
        ("1 200;3 400\n12 000;5 500", (2, 2)),
        ("1 1/2,2 1/4\n3 1/2,1 1/3", (2, 2)),
        ("Go far left,1,2\nGo far right,3,4\nStay put now,5,6", (3, 2)),
        (",CC,CD,DC,DD\nC,1,2,3,4\nD,5,6,7,8", (2, 4)),
        (",L,R\nLL,1,2\nLR,3,4\nRL,5,6\nRR,7,8", (4, 2)),
        ("1/1,1/2\n1/2,1/3", (2, 2)),
        ("[[2, 2], [5, -3], [-4, 6], [1, 1], [2, 3]]", (5, 2)),
        ("50%,20%\n0,100%", (2, 2)),
        ("1,2,3\n4,5,6\n7,8,9", (3, 3)),
        ("1,2,3\n2,4,6\n3,6,9", (3, 3)),
        ("Player 1,3,0\nPlayer 2,1,2", (2, 2)),
    ],
)
def test_an_ordinary_table_is_still_one(read, text, shape):
    table = read(text)
    assert (table.shape, table.total) == (shape, 0)


@pytest.mark.parametrize(
    "text", ["0,1\n5,-3\n-4,6", "0,1,2\n5,-3,9\n-4,6,9", "0\t1\n5.0\t-3.0\n-4.0\t6.0\n-9.0\t-9.0"]
)
def test_the_header_that_pandas_writes(read, text):
    assert re.search("row 1.*--labels columns.*--labels none", refusal(read, text))
    assert payoffs(read(text, labels="columns"))[0] == (5, -5)
    assert payoffs(read(text, labels="none"))[0] == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,,6,3\nb,4,,7\nc,7,3,",
        ",a,b,c\na,-,6,3\nb,4,-,7\nc,7,3,-",
        ",a,b,c\na,X,6,3\nb,4,X,7\nc,7,3,X",
        ",0,1,2\n0,,6,3\n1,4,,7\n2,7,3,",
        "  a b c\na   6 3\nb 4   7\nc 7 3",
        ",6,3\n4,,7\n7,3,",
        "nan 6 3\n4 nan 7\n7 3 nan",
        "[[null, 6, 3], [4, null, 7], [7, 3, null]]",
        "a,b,6\na,c,3\nb,a,4\nb,c,7\nc,a,7\nc,b,3",
    ],
)
def test_a_blank_diagonal(read, text):
    assert "--blank" in refusal(read, text)
    table = read(text, blank=5)
    cells = dict(zip(product(*table.labels), payoffs(table), strict=True))
    assert [cells[cell][0] for cell in sorted(cells)] == [5, 6, 3, 4, 5, 7, 7, 3, 5]


def test_a_row_of_blanks_is_not_filled(read):
    assert "row has no payoff" in refusal(read, ",a,b,c\n,-,-,-\na,,6,3\nb,4,,7\nc,7,3,", blank="5")


def test_a_blank_corner_is_not_guessed(read):
    assert "--labels none" in refusal(read, ",4,7\n4,,5\n7,5,", blank="0")
    assert read(",4,7\n4,,5\n7,5,", blank="0", labels="none").shape == (3, 3)


def test_percentages_among_plain_numbers(read):
    text = "50%,20\n0,80%"
    assert re.search("row 1, column 2.*--percent all.*--percent marked", refusal(read, text))
    assert payoffs(read(text, percent="all"))[:2] == [(0.5, -0.5), (Fraction(1, 5), Fraction(-1, 5))]
    assert payoffs(read(text, percent="marked"))[:2] == [(0.5, -0.5), (20, -20)]
    assert payoffs(read("(50%, 20),(25%, 30)")) == [(0.5, 20), (0.25, 30)]
    assert "--percent" in refusal(read, "(50%, 20),(25, 30)")
    assert "--percent" in refusal(read, "50%,0.2\n0,1")
    with pytest.raises(InputError, match="percent sign"):
        Matrix("50% 20; 0 80%")


def test_pairs_parted_by_spaces_in_a_line_of_text():
    assert payoffs(Matrix("3 3, 0 5; 5 0, 1 1").table) == DILEMMA
    with pytest.raises(InputError, match="not a payoff"):
        Matrix("1 -1, -1 1")


def test_two_matrices_in_one_list_get_a_note():
    assert "column_payoffs" in solve([[[3, 0], [5, 1]], [[3, 5], [0, 1]]]).notes[-1]
    assert not Matrix([DILEMMA[:2], DILEMMA[2:]]).table.notes


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def with_results(path, results, *, calculated):
    """Store a result for each formula, as a spreadsheet does, or a program that writes workbooks."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            text = re.sub(r"</f><v ?(/>|></v>)", lambda _: f"</f><v>{results.pop(0)}</v>", text)
            archive.writestr(name, text.replace(' fullCalcOnLoad="1"', "") if calculated else text)
    assert not results
    return path


def test_formulas_that_were_never_calculated(tmp_path):
    def table(results, calculated, **options):
        workbook(tmp_path / "a.xlsx", one=[[3, "=A1-3"], ["=B2-4", 4]])
        return load_game(with_results(tmp_path / "a.xlsx", results, calculated=calculated), **options).table

    with pytest.raises(InputError, match="row 1, column 2: a formula was never calculated"):
        table([0, 0], calculated=False)
    assert payoffs(table([0, 0], calculated=True))[1] == (0, 0)
    assert payoffs(table([-3, -2], calculated=False))[1] == (-3, 3)
    with pytest.raises(InputError, match=r"row 2, column 1: .*--trust-formulas"):
        table([-3, 0], calculated=False)
    assert payoffs(table([-3, 0], calculated=False, trust_formulas=True))[1:3] == [(-3, 3), (0, 0)]


def test_results_that_may_be_out_of_date(tmp_path):
    book = workbook(path := tmp_path / "a.xlsx", one=[[3, "=A1+1"], [1, 4]])
    book.calculation.calcMode, book.calculation.calcOnSave = "manual", False
    book.save(path)
    with pytest.raises(InputError, match=r"row 1, column 2: .* this 7 may be out of date"):
        load_game(with_results(path, [7], calculated=True))


def test_a_sheet_for_each_player(tmp_path):
    workbook(tmp_path / "a.xlsx", **{"Player 2": SECOND, "Player 1": FIRST})
    with pytest.raises(InputError, match="--layout blocks"):
        load_game(tmp_path / "a.xlsx")
    assert payoffs(load_game(tmp_path / "a.xlsx", layout="blocks").table) == GAME


def test_percentages_in_a_workbook(tmp_path):
    book = workbook(path := tmp_path / "a.xlsx", one=[[0.5, 20], [1 / 3, 80]])
    book["one"]["A1"].number_format = book["one"]["A2"].number_format = "0%"
    book.save(path)
    with pytest.raises(InputError, match="--percent all"):
        load_game(path)
    assert [str(first) for first, _ in payoffs(load_game(path, percent="all").table)] == [
        "1/2",
        "1/5",
        "1/3",
        "4/5",
    ]


def test_full_width_signs_are_guarded_and_read_back(tmp_path):
    labels = tuple(f"{sign}A1" for sign in "\uff1d\uff0b\uff0d\uff20")
    write_payoffs(Matrix([[1], [2], [3], [4]], rows=labels), tmp_path / "a.csv")
    assert all(line.startswith("'") for line in (tmp_path / "a.csv").read_text("utf-8").splitlines()[1:])
    assert load_game(tmp_path / "a.csv").table.labels[0] == labels


@pytest.mark.parametrize("units", [",,-,-", ",,EUR,EUR", "name,name,EUR,EUR"])
def test_a_row_of_units_does_not_hide_whose_payoff_is_whose(read, units):
    table = read(f"row,column,column_payoff,row_payoff\n{units}\na,x,1,2\na,y,3,4\nb,x,5,6\nb,y,7,8\n")
    assert payoffs(table) == [(2, 1), (4, 3), (6, 5), (8, 7)]


def test_labels_on_the_right_are_named_as_the_fault(read):
    with pytest.raises(InputError, match="Labels belong in the first column"):
        read("R,L,\n1,2,U\n4,3,D\n")


def sorted_records(**payoffs):
    cells = zip(product(*NAMED), GAME, strict=True)
    records = [
        {"row": row, "column": column} | {key: pair[part] for key, part in payoffs.items()}
        for (row, column), pair in cells
    ]
    return json.dumps(records, sort_keys=True)


def test_sorted_keys_do_not_swap_the_players(read):
    assert payoffs(read(sorted_records(payoff=0))) == ZERO_SUM
    both = sorted_records(row_payoff=0, column_payoff=1)
    assert payoffs(read(both, payoff_columns="row_payoff,column_payoff")) == payoffs(read(both)) == GAME
    pairs = sorted_records(payoffs=slice(2))
    assert "not clear whose payoff comes first" in refusal(read, pairs)
    assert payoffs(read(pairs, move_columns="row,column")) == GAME


@pytest.mark.parametrize("missing", ["", "n/a"])
@pytest.mark.parametrize("moves", ["abc", "123"])
def test_first_lines_without_payoffs_are_not_the_header(read, moves, missing):
    cells = zip(product(moves, moves[:2]), [missing, missing, 1, 2, 3, 0], strict=True)
    text = text_of([["row", "column", "payoff"], *([*cell, payoff] for cell, payoff in cells)], ",")
    assert "row 2, column 3" in refusal(read, text)
    assert [first for first, _ in payoffs(read(text.replace("n/a", ""), blank="9"))] == [9, 9, 1, 2, 3, 0]


@pytest.mark.parametrize("around", ["```json\n{}\n```\n", "// Exported\r\n{}", "{}\x1a"])
def test_what_may_surround_json(read, around):
    assert payoffs(read(around.format(json.dumps({"A": FIRST, "B": SECOND})))) == GAME


def test_json_that_contradicts_itself(read):
    assert "the key 'A' comes twice" in refusal(read, f'{{"A": {FIRST}, "A": {SECOND}}}')
    assert "3 labels for 2 rows" in refusal(read, json.dumps({"A": FIRST, "rows": NAMED[1]}))


def test_gambit_files_as_editors_leave_them(read):
    text = 'NFG 1 R "" { "1" "2" }\r{ 1 1 }\r{ { "" 3 0.5 } }\r1\r\x1a'
    assert payoffs(read(text)) == [(3, Fraction(1, 2))]
    assert re.search("line 3: .* decimals with a point", refusal(read, text.replace("0.5", "0,5")))
    assert "straight quotes" in refusal(read, text.replace('"2"', "“2”"))
