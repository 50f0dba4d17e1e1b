import csv
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matrix_oracles import WIDE, matrices

from gamesolve import InputError, LimitError, load_game, solve, write_payoffs
from gamesolve.games.matrix import Matrix

NUMBERS = WIDE | st.fractions(-9, 9, max_denominator=20)
LABELS = st.text(" \"\\,;\t\n'=+-#(|1a/é", max_size=4) | st.sampled_from(["nan", "0", "2", "(1, 2)", "Row"])
HEAD = 'NFG 1 R "t" { "A" "B" } '


@pytest.fixture
def read(tmp_path):
    def game_in(text):
        (tmp_path / "game.nfg").write_text(text, encoding="utf-8")
        return load_game(tmp_path / "game.nfg")

    return game_in


def payoffs(game):
    return [game.outcome(move) for move in game.moves(())]


@pytest.mark.parametrize("moves", ["{ 2 3 }", '{ { "" "" } { "1" "2" "3" } } "a\ncomment"'])
@pytest.mark.parametrize(
    "body",
    [
        "1/3 .80  -.5 1e2\n0 0  36893488147419103232 0.1  0 0  1/3 .80",
        '{ { "" 1/3, .80 } { "x \\"y\\" }" -.5 1e2 } {"" 36893488147419103232,0.1} } 1 2 0 3 0 1',
    ],
)
def test_the_first_players_move_changes_fastest(read, moves, body):
    game, third = read(f'NFG 1 D "two\nlines" {{"A" "B"}} {moves} {body}'), (Fraction(1, 3), Fraction(4, 5))
    assert game.table.labels == (("1", "2"), ("1", "2", "3"))
    assert payoffs(game) == [third, (0, 0), (0, 0), (Fraction(-1, 2), 100), (2**65, Fraction(1, 10)), third]


def test_three_players_are_read_and_written(read, tmp_path):
    body = " ".join(f"{a} {b} {c}" for c in range(4) for b in range(3) for a in range(2))
    game = read(f'NFG 1 R "" {{ "Ann" "2" "" }} {{ 2 3 4 }} {body}')
    assert payoffs(game) == [(a, b, c) for a in range(2) for b in range(3) for c in range(4)]
    assert [each.value for each in solve(game).equilibria] == [(1, 2, 3)]
    assert [game.seat_name(seat) for seat in range(3)] == ["Ann", "player 2", "player 3"]
    write_payoffs(game, tmp_path / "out.nfg")
    assert (tmp_path / "out.nfg").read_text().split('""')[-1].split() == body.split()
    with pytest.raises(InputError, match=r"Write \.nfg"):
        write_payoffs(game, tmp_path / "out.csv")


def test_repeated_labels_are_made_distinct(read):
    game = read(HEAD + '{ { "a" "a" "a (2)" "" "4" } { "say \\"hi\\"" } }' + " 0" * 10)
    assert game.table.labels == (("a", "a (3)", "a (2)", "4 (2)", "4"), ('say "hi"',))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1,2\n3,4", "header NFG 1 R"),
        ('NFG 1 R "never closed { 1 }', "quotation mark is never closed"),
        (HEAD + "{ 1 }", "each of the 2 players"),
        (HEAD + "{ 0 1 }", "each of the 2 players"),
        (HEAD + '{ { } { "a" } }', "at least one strategy"),
        (HEAD + "{ 1 2 } 1 2 3", "4 payoffs, but there are 3"),
        (HEAD + "{ 1 1 } 1,5 2", "2 payoffs, but there are 3"),
        (HEAD + "{ 1 2 }\n1 2\n3 nan", "line 3: expected a payoff, but found 'nan'"),
        (HEAD + "{ 1 1 } 1 1/0", "expected a payoff"),
        (HEAD + '{ 1 1 } { { "" 1 } } 1', "a payoff for each player"),
        (HEAD + '{ 1 1 } { { "" 1 2 } } 2', "from 0 to 1"),
    ],
)
def test_broken_files(read, text, complaint):
    with pytest.raises(InputError, match=complaint):
        read(text)


def test_a_huge_game_is_refused_by_its_header(read):
    with pytest.raises(LimitError):
        read(HEAD + "{ 1000000000 1000000000 } 1 2")


@settings(max_examples=60)
@given(matrices(NUMBERS) | matrices(st.tuples(NUMBERS, NUMBERS)), st.data())
def test_what_is_written_reads_back(tmp_path, matrix, data):
    rows, columns = (
        data.draw(st.lists(LABELS, min_size=n, max_size=n)) for n in (len(matrix), len(matrix[0]))
    )
    game = Matrix(matrix, rows=rows, columns=columns)
    for name in ("a.csv", "a.tsv", "a.nfg"):
        write_payoffs(game, tmp_path / name)
        again = load_game(tmp_path / name)
        assert payoffs(again) == payoffs(game)
        assert again.table.labels == game.table.labels or name == "a.nfg"


def test_labels_stay_text(tmp_path):
    game = Matrix("1 -1; -1 0.5", rows=("=1+1", "@é  x\\"), columns=("-1", '+"a"'))
    write_payoffs(game, tmp_path / "a.csv")
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["row \\ column", "'-1", '\'+"a"'],
            ["'=1+1", "1", "-1"],
            ["'@é  x\\", "-1", "0.5"],
        ]
    write_payoffs(game, tmp_path / "a.nfg")
    assert load_game(tmp_path / "a.nfg").table.labels == (("=1+1", "@e x/"), ("-1", '+"a"'))


def test_the_command_writes_any_one_shot_game(cli):
    for name in ("kicks.csv", "kicks.nfg"):
        written = cli.json("solve penalty-kicks --write-payoffs", name)
        assert written["payoffs_file"] == name
        assert cli.json("solve", name)["strategies"] == written["strategies"]
    assert "(0.583, 0.417)" in Path("kicks.csv").read_text()
    assert ".csv, .tsv or .nfg" in cli.error("solve morra --write-payoffs morra.doc")
    assert "no folder" in cli.error("solve morra --write-payoffs missing/morra.csv")
    assert "reduced table" in cli.error("solve add-up --target 14 --write-payoffs add.csv", code=3)
