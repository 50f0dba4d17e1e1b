import codecs
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from gamesolve import InputError, LimitError, load_game
from gamesolve.files.payoffs import decoding
from gamesolve.rules import payoff_table

CLEAN = [["3/2", "-2", "0"], ["-1/4", "1200", "3"]]
NUMBERED = (("1", "2"), ("1", "2", "3"))
NAMED = (("Up", "Down"), ("L", "M", "R"))


@pytest.fixture
def read(tmp_path):
    def table_in(content, **options):
        path = tmp_path / "game.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_game(path, **options).table

    return table_in


def cells(table, seat=0):
    return [
        [str(Fraction(each, table.denominator)) for each in row] for row in table.rows(0, table.wholes[seat])
    ]


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2,0\n-0.25,1200,3",
        "1,5;-2;0\r\n-0,25;1200;3\r\n",
        "1,5;-2;0\r-0,25;1.200;3\r",
        "1,5;-2;0\r\r\n-0,25;1\u00a0200,00;3\r\r\n",
        '"1,5",-2,0\n"-0,25",1200,3',
        '1.5,-2,0\n-0.25,"1,200",3',
        "1.5\t-2\t0\t\n-0.25\t1,200\t3\t\n",
        "  1.5   -2  0\n-.25 1.2e3  3\n",
        "1,5 -2 0\n-0,25 1200 3",
        "+1.5, \u22122, 0\n\u20130.25, +1200, 3.\n",
        "150%,-200 %,0%\n-25%,120000%,300%",
        "$1.50,-$2,$0\n($0.25),1200 €,3",
        "1½,-2,0\n-1/4,1'200,6/2",
        "1 1/2,-2,0\n-¼,1200,3",
        "\n\n,1.5,-2,0,,\n,,,,,\n\n,-0.25,1200,3,,\n\n",
        "sep=;\n1.5;-2;0\n-0.25;1200;3",
        "Season 2024\n1.5,-2,0\n-0.25,1200,3",
        "Kicks, percent scored\n\n1.5,-2,0\n-0.25,1200,3\n\nSource: my notes",
        "# made by hand, twice\n1.5,-2,0\n# a remark\n-0.25,1200,3",
    ],
)
def test_bare_tables_as_people_save_them(read, text):
    table = read(text)
    assert (cells(table), table.labels, table.total, table.exact) == (CLEAN, NUMBERED, 0, True)


@pytest.mark.parametrize(
    "text",
    [
        ",L,M,R\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        "Kicker,L,M,R\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        "L,M,R\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        "My game; first try,,,\n,,,\n,L,M,R\n\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        "Year,2024\n\nMove,L,M,R\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        "2024\n,L,M,R\nUp,1.5,-2,0\nDown,-0.25,1200,3",
        ",,Player 2,,\n,,L,M,R\nPlayer 1,Up,1.5,-2,0\n,Down,-0.25,1200,3",
        "Spiel, Runde 2\n;L;M;R\nUp;1,5;-2;0\nDown;-0,25;1200;3",
        "|  | L | M | R |\n|---|---|---|---|\n| Up | 1.5 | -2 | 0 |\n| Down | -0.25 | 1200 | 3 |",
        "Round 2\n      L   M  R\nUp   1.5 -2  0\nDown -0.25 1200 3",
    ],
)
def test_labelled_tables_as_people_save_them(read, text):
    table = read(text)
    assert (cells(table), table.labels) == (CLEAN, NAMED)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_encodings(read, mark, encoding):
    table = read(mark + "Café\t\u20131\t2\nThé €\t3\t4".encode(encoding))
    assert (table.labels[0], cells(table)) == (("Café", "Thé €"), [["-1", "2"], ["3", "4"]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["£7\t£9\r\n£9\t-£8\r\n", "7 €;9 €\n9 €;\u20138 €", "¥7,9\n9,-8"])
def test_symbols_among_numbers_are_not_taken_for_another_encoding(read, text, encoding):
    assert cells(read(text.encode(encoding))) == [["7", "9"], ["9", "-8"]]


def test_another_encoding_can_be_named(read):
    with pytest.raises(InputError, match="--encoding"):
        read("é,1\nb,2".encode("utf-32-le"))
    assert read("é,1\nb,2".encode("utf-32-le"), encoding="utf-32-le").labels[0] == ("é", "b")
    assert read("Орёл,1\nРешка,2".encode("cp1251"), encoding="cp1251").labels[0] == ("Орёл", "Решка")


@pytest.mark.parametrize(
    "text",
    [
        '"(3, 0)","(0, -5)"\n"(1.5, 1)","(2, 2)"',
        "(3, 0),(0, -5)\n(1.5, 1),(2, 2)",
        "(3,0) (0,-5)\n(1.5,1) (2,2)",
        "(3; 0);(0; -5)\n(1,5; 1);(2; 2)",
        "(3, 0);(0, -5)\n(1,5, 1);(2, 2)",
        "3,0;0,-5\n1.5,1;2,2",
        '"3, 0","0, -5"\n"1.5, 1","2, 2"',
        "[3, 0]\t[0, \u22125]\n[3/2, 1]\t[2, 2]",
        ",10,5\n7,(3, 0),(0, -5)\n3,(1.5, 1),(2, 2)",
    ],
)
def test_pairs(read, text):
    table = read(text)
    assert (cells(table), cells(table, 1)) == ([["3", "0"], ["3/2", "2"]], [["0", "-5"], ["1", "2"]])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (",1,2\n1,5,6\n2,7,8", (("1", "2"), ("1", "2"))),
        (",0,1\n0,5,6\n1,7,8", (("0", "1"), ("0", "1"))),
        (",10,20\n10,5,6\n20,7,8", (("10", "20"), ("10", "20"))),
        (",9,4\na,5,6\nb,7,8", (("a", "b"), ("9", "4"))),
        (",a,b\n9,5,6\n4,7,8", (("9", "4"), ("a", "b"))),
        ("me \\ you,9,4\n3,5,6\n1,7,8", (("3", "1"), ("9", "4"))),
        ("Title\nMove,1,2\n1,5,6\n2,7,8", (("1", "2"), ("1", "2"))),
        ("Strategy,a,b\n10,5,6\n20,7,8", (("10", "20"), ("a", "b"))),
        ("a,b\n5,6\n7,8", (("1", "2"), ("a", "b"))),
        ("\\alpha,5,6\nb,7,8", (("\\alpha", "b"), ("1", "2"))),
        ("x,a,b\nc\\d,5,6\ne,7,8", (("c\\d", "e"), ("a", "b"))),
        ("x,$a$,_b<i>\n$\\frac{1$,5,6\n日本,7,8", (("$\\frac{1$", "日本"), ("$a$", "_b<i>"))),
        ("a,5,6\nb,7,8", (("a", "b"), ("1", "2"))),
        ("Round 2\nBid 1\t5\t6\nBid 2\t7\t8", (("Bid 1", "Bid 2"), ("1", "2"))),
        ("Bid 1, 5, 6\nBid 2, 7, 8", (("Bid 1", "Bid 2"), ("1", "2"))),
        (",a,a\nx,5,6\nx,7,8", (("x", "x (2)"), ("a", "a (2)"))),
        (',,b\n"x,\ny",5,6\n,7,8', (("x,\ny", "2"), ("1", "b"))),
        (",0,2+\n0,5,6\n2+,7,8", (("0", "2+"), ("0", "2+"))),
    ],
)
def test_labels(read, text, labels):
    table = read(text)
    assert (table.labels, cells(table)) == (labels, [["5", "6"], ["7", "8"]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", [["7"]]),
        ("1,2,3", [["1", "2", "3"]]),
        ("1\n2", [["1"], ["2"]]),
        (",a\nb,7", [["7"]]),
        ("a\n7", [["7"]]),
    ],
)
def test_thin_tables(read, text, expected):
    assert cells(read(text)) == expected


def test_a_pair_with_three_decimal_places_is_not_ambiguous(read):
    assert cells(read('"(1.125, 0)","(2,1.125)"'), 1) == [["0", "9/8"]]


def test_a_move_that_looks_like_a_margin_can_be_kept(read):
    assert read(",a\nMin,1\nMid,2\nMax,2", labels="both").shape == (3, 1)


def test_what_is_ambiguous_names_the_option_that_settles_it(read):
    with pytest.raises(InputError, match=r"row 1, column 1.*ambiguous.*--comma pair.*--comma decimal"):
        read("3,0;0,5\n5,0;1,1")
    assert cells(read("3,0;0,5\n5,0;1,1", comma="pair"), 1) == [["0", "5"], ["0", "1"]]
    assert cells(read("3,0;0,5\n5,0;1,1", comma="decimal")) == [["3", "1/2"], ["5", "11/10"]]
    for text, as_decimal, as_thousands in [("1,500;2", "3/2", "1500"), ("1.500;2", "1500", "3/2")]:
        with pytest.raises(InputError, match="--comma decimal"):
            read(text)
        assert cells(read(text, comma="decimal"))[0][0] == as_decimal
        assert cells(read(text, comma="thousands"))[0][0] == as_thousands
    with pytest.raises(InputError, match="--labels both"):
        read("Guess,a,b\n1,5,6\n2,7,8\n3,9,9")
    assert read("Guess,a,b\n1,5,6\n2,7,8\n3,9,9", labels="both").shape == (3, 2)
    assert read("Guess,a,b\n1,5,6\n2,7,8\n3,9,9", labels="columns").shape == (3, 3)
    assert read("9,4\n5,6", labels="columns").labels == (("1",), ("9", "4"))


@pytest.mark.parametrize("text", ["a,b\n1,5\n2,6", "1,2\n\nby my aunt"])
def test_a_doubtful_reading_is_noted(read, text):
    assert read(text).notes[1:]


@pytest.mark.parametrize(
    ("text", "row", "column", "complaint"),
    [
        ("1,2,3\n4,5\n6,7,8", 2, 3, "shorter"),
        ("1,2\n3,4,5\n6,7", 2, 3, "longer"),
        ("5\n1,2\n3,4", 1, 2, "shorter"),
        (",a,b,c\nx,1,2\ny,3,4", 2, 4, "empty"),
        (",a,b\nx,1,2,3\ny,3,4,5", 2, 4, "longer"),
        (",a,b\nx,1,2\ny,,", 3, 2, "empty"),
        (",a,b\nx,,\ny,1,2", 2, 2, "empty"),
        (",a,b\nx,one,two\ny,1,2", 2, 2, "'one'"),
        (",a,b\nx,?,two\ny,1,2\nz,3,4", 2, 2, "not a payoff"),
        ("1,2\nx,4", 2, 1, "'x' is not a payoff"),
        ("x,2\n3,4", 1, 1, "'x' is not a payoff"),
        ("1,x\n3,4", 1, 2, "'x' is not a payoff"),
        ("1,2\nx,y\n3,4", 2, 1, "'x' is not a payoff"),
        ("1,2\n3,4\nx,y", 3, 1, "'x' is not a payoff"),
        ("1 2\n3 x", 2, 2, "'x' is not a payoff"),
        ("nan,nan\n3,4", 1, 1, "'nan'"),
        ("NaN,1\ninf,4", 1, 1, "'NaN'"),
        ("\n\n1,2\n\n3,#DIV/0!", 5, 2, "#DIV/0!"),
        (",2\n3,4", 1, 1, "empty"),
        (",2,3\n4,5,6\n7,8,9", 1, 1, "empty"),
        ("1,2\n,4", 2, 1, "empty"),
        ("1,,2\n3,,4", 1, 2, "empty"),
        ("1\t\t2\n3\t5\t4", 1, 2, "empty"),
        ("1,2\n3,1/0", 2, 2, "not a payoff"),
        ("1,2\n3,10²", 2, 2, "not a payoff"),
        ("1,2\n3,02-Jan", 2, 2, "date"),
        ("1,2\n3,1e999999999", 2, 2, "digits"),
        ("(1, 2),(3, 4)\n(5, 6),7", 2, 2, "one number"),
        ("(1,2);(3,4)\n(5,6);7", 2, 2, "one number"),
        ("(1, 2),(3, 4)\n(5, 6),(7, 8, 9)", 2, 2, "not a payoff"),
        ("1.5;2\n3;4,5", 2, 2, "commas and points"),
        (",a,b\nx,1,2\ny,3,4\nSum,4,6", 4, 2, "sum up"),
        (",a,b,Row min\nx,1,2,1\ny,4,3,3", 2, 4, "sum up"),
    ],
)
def test_a_bad_cell_is_an_error_with_its_place(read, text, row, column, complaint):
    with pytest.raises(InputError) as caught:
        read(text)
    assert f"row {row}, column {column}:" in str(caught.value) and complaint in str(caught.value)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "is empty"),
        (b"a,b\nc,d", "not a payoff"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as .xlsx"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'EFG 2 R "tree"', "expected { before the players"),
        (b'1,"2\n' + b"3,4\n" * 40_000, "never closed"),
    ],
    ids=range(7),
)
def test_what_is_no_table(read, content, complaint):
    with pytest.raises(InputError, match=complaint):
        read(content)


def test_limits(read, monkeypatch):
    monkeypatch.setattr(payoff_table, "MOST_PAYOFFS", 200)
    assert read(("1," * 10 + "\n") * 10).shape == (10, 10)
    for height in (11, 1000):
        with pytest.raises(LimitError, match="limit"):
            read(("1," * 10 + "\n") * height)
    monkeypatch.setattr(decoding, "MOST_BYTES", 5)
    with pytest.raises(LimitError, match="MB"):
        read("1,2\n3,4")


def test_workbooks(tmp_path):
    rows = [["Title"], [], [None, "L", "M", "R"], ["Up", 1.5, "-2", 0], ["Down", -0.25, 1200, 3]]
    table = load_game(workbook(tmp_path / "a.xlsx", [["Read me"]], rows)).table
    assert (cells(table), table.labels, table.exact) == (CLEAN, NAMED, True)
    assert cells(load_game(workbook(tmp_path / "a.xlsx", [[1 / 3, 0.1 + 0.2]])).table) == [["1/3", "3/10"]]
    assert not load_game(workbook(tmp_path / "a.xlsx", [[2**0.5, 1]])).table.exact
    with pytest.raises(InputError, match="--sheet"):
        load_game(workbook(tmp_path / "a.xlsx", [[1]], [[2]]))
    assert cells(load_game(tmp_path / "a.xlsx", sheet="Sheet1").table) == [["2"]]
    with pytest.raises(InputError, match="row 1, column 2: a formula"):
        load_game(workbook(tmp_path / "a.xlsx", [[1, "=A1"], [2, "=A2"]]))


def test_the_command_reads_files_and_the_standard_input(cli):
    Path("morra.tsv").write_text("-2\t3\n3\t-4\n")
    assert (
        cli.json("solve morra.tsv")["value"]
        == cli.json("solve -", input="-2,3\n3,-4")["value"]
        == ["1/12", "-1/12"]
    )
    assert cli.json("solve - --comma pair", input="3,3;0,5\n5,0;1,1")["value"] == ["1", "1"]
    assert "Did you mean morra.tsv?" in cli.error("solve mora.tsv")
    assert "standard input, row 2, column 2" in cli.error("solve -", input="1,2\n3,x")
    assert "\x1b" not in cli.text("solve -", input="\x1b[31mred,1,2\nb,3,4")


def test_a_file_is_solved_as_a_matrix(cli):
    assert cli.json("solve -", input="1,-1\n-1,1\n")["game"] == "matrix"


@pytest.mark.parametrize("content", ["0,0\n(1,2),(3,4)\n", "0,(1,2)\n0,(3,4)\n"])
def test_numbers_beside_pairs_are_not_silently_taken_for_labels(read, content):
    assert "read as labels" in read(content).notes[1]
