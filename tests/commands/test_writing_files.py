"""What is written is whole, is read as it was meant, and costs the user no other file."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from threading import Barrier
from types import SimpleNamespace

import pytest

from gamesolve import InputError, load_game, write_payoffs
from gamesolve.commands.main import main
from gamesolve.toolkit import TableOutput
from gamesolve.views.output import write_file
from gamesolve.views.spreadsheets import guarded, unguarded
from gamesolve.views.tables import table_csv


@pytest.mark.parametrize("names", ["abcd", "aaaa"])
def test_writes_that_overlap_do_not_mix(tmp_path, names):
    all_under_way = Barrier(len(names), timeout=60)

    def write(name, text):
        def pieces():
            yield text * 10_000
            all_under_way.wait()
            yield text * 10_000

        write_file(tmp_path / name, pieces())

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(write, names, "1234"))
    assert sorted(os.listdir(tmp_path)) == sorted(set(names))
    for name in set(names):
        whole = [text * 20_000 for each, text in zip(names, "1234", strict=True) if each == name]
        assert (tmp_path / name).read_text() in whole


def test_a_private_file_stays_private_and_a_long_name_is_taken(tmp_path):
    path = tmp_path / ("n" * 250)
    path.touch(0o600)
    write_file(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


@pytest.mark.parametrize(
    "text",
    [
        *("=1+1", " @x", "-", "1/2", "1 1/2", "1-3", "3 - 1", "2:1", "1.2.3", "2-Jan", "March 1", "SEPT2"),
        *("5pm", "011", "0.70", ".7", "1e2", "(3)", "1234567890123456", "'1/2", "''=1"),
        *("TRUE", "false", "50%", "2.5 %", "$5", "5 €", "($1,000.50)", "1,000", "1.", "#N/A", "#DIV/0!"),
        *("1:30 pm", "2020-01-02 3:04", "March 1, 2020"),
    ],
)
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert guarded(text) == f"'{text}" and unguarded(guarded(text)) == text


@pytest.mark.parametrize(
    "text", ["", "21", "0", "0.5", "May", "a1-b2", "(1, 2)", "2 6 10", "'tis", "HTH", "1,2", "#1", "$"]
)
def test_other_text_is_left_alone(text):
    assert guarded(text) == text == unguarded(text)


def test_numbers_survive_a_spreadsheet():
    numbers = [Fraction(1, 2), Fraction(-2, 3), Fraction(2020, 3), Fraction(123, 4567), -7, 10**18 + 1, 0.25]
    assert (
        table_csv([numbers])
        == "0.5,-0.666666666666667,673.333333333333,123/4567,-7,'1000000000000000001,0.25\n"
    )


READS_LIMIT = """
from pathlib import Path
from attrs import frozen

@frozen
class Take:
    heap: int = 5
    def start(self): return self.heap
    def moves(self, heap): return range(1, min(heap, int(Path("limit.txt").read_text())) + 1)
    def play(self, heap, take): return heap - take
"""


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "solve in.csv --write-payoffs in.csv",
        "solve in.csv --write-payoffs=./kept/../in.csv",
        "solve in.csv --write-payoffs link.nfg",
        "solve link.csv --write-payoffs hard.csv",
        "solve in.efg --write-tree in.efg",
        "solve kuhn-poker --fix 1=mine.csv --write-strategy mine.csv",
        "query kept --game in.csv --write-payoffs in.csv",
        "positions kept --game in.csv -o kept/gamesolve.json",
        "positions in.csv -oin.csv",
        "sweep in.csv --vary blank=1..2 --output in.csv",
        "sweep take.py --vary heap=1..2 -o limit.txt",
        "draw take.py -o take.dot",
        "draw in.csv -o link.html",
        "plot in.csv -o link.svg",
    ],
)
def test_no_command_writes_over_what_it_reads(cli, line):
    Path("in.csv").write_text(",L,R\nU,3,0\nD,0,1\n")
    Path("take.py").write_text(READS_LIMIT)
    Path("limit.txt").write_text("2")
    cli.text("solve kuhn-poker --write-strategy mine.csv --write-tree in.efg")
    cli.text("solve in.csv --save kept")
    os.link("in.csv", "hard.csv")
    os.symlink("take.py", "take.dot")
    for ending in ("csv", "nfg", "html", "svg"):
        os.symlink("in.csv", f"link.{ending}")
    before = contents()
    assert "it is also an input" in cli.error(line)
    assert contents() == before


def test_nor_over_what_is_piped_in_and_nor_does_python(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text("3,0\n0,1\n")
    with path.open() as piped:
        command = [sys.executable, "-m", "gamesolve", "solve", "-", "--write-payoffs", path]
        assert b"also an input" in subprocess.run(command, stdin=piped, capture_output=True).stderr
    with pytest.raises(InputError, match="also an input"):
        write_payoffs(path, path)
    assert path.read_text() == "3,0\n0,1\n"


def test_an_output_replaces_an_earlier_one_but_not_another_of_the_same_command(cli):
    for _ in range(2):
        cli.text("solve kuhn-poker --write-payoffs out.csv")
    assert "both name" in cli.error("solve kuhn-poker --write-payoffs out.csv --write-strategy ./out.csv")


def test_a_star_is_no_pattern_on_windows(cli, monkeypatch, capsys):
    Path("2048").mkdir()
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["gamesolve", "value", "2*"])
    main(prog_name="gamesolve", standalone_mode=False)
    assert capsys.readouterr().out == cli.text("value '2 + *'")


@pytest.mark.parametrize(("last", "mark"), [("e\n", ""), ("é\n", "\ufeff")])
def test_a_late_accent_still_gets_the_mark_by_which_excel_knows_utf_8(tmp_path, last, mark):
    TableOutput("csv", tmp_path / "rows.csv").stream(iter(["a\n", last]))
    assert (tmp_path / "rows.csv").read_bytes() == f"{mark}a\n{last}".encode()


def test_guarded_labels_of_a_payoff_file_read_back(cli):
    Path("given.csv").write_text(""",'TRUE,'50%,'$5\n"'1,000",1,2,3\n'1.,4,0,6\n'#N/A,2,7,1\n""")
    write_payoffs(load_game("given.csv"), "written.csv")
    assert Path("written.csv").read_text().count("'") == 6
    assert load_game("written.csv").table.labels == (("1,000", "1.", "#N/A"), ("TRUE", "50%", "$5"))
