import csv
import io
import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from gamesolve import GameSolveWarning, InputError, sweep
from gamesolve.games.add_up import AddUp
from gamesolve.views.tables import TextTable, readable, table_csv, table_text

PICK = """
from attrs import frozen

@frozen
class Pick:
    name: str = "a"
    value: float = 1
    players = 1

    def start(self): return None
    def moves(self, state): return [self.name]
    def play(self, state, move): return move
    def outcome(self, state): return state and (self.value,)
"""


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_the_three_forms_agree(cli):
    line, winners = "sweep add-up --steps 1-3 --vary target=1..50", [int(n % 4 == 0) for n in range(1, 51)]
    assert [(row["target"], row["winner"]) for row in cli.json(line)] == list(enumerate(winners, 1))
    assert [int(row["winner"]) for row in read_csv(cli.text(line, "--csv"))] == winners
    assert [int(row.split()[2]) - 1 for row in cli.text(line).splitlines()[1:]] == winners


def test_two_fields():
    found = sweep("add-up", {"target": range(1, 13), "steps": "1-2..5"}, misere=True)
    assert list(map(str, found.axes["steps"])) == ["1-2", "1-3", "1-4", "1-5"]
    expected = [int(target % (largest + 1) == 1) for target in range(1, 13) for largest in range(2, 6)]
    assert [point.winner for point in found.points] == expected


@pytest.mark.parametrize("game", [AddUp(steps="1-4"), lambda target: AddUp(target, "1-4")])
def test_a_game_or_a_function_keeps_its_other_fields(game):
    assert [point.winner for point in sweep(game, {"target": [4, 5]}).points] == [0, 1]


def test_options_of_solve_apply_to_each_point(cli):
    assert [row["winner"] for row in cli.json("sweep add-up --vary target=3,21 --fix 0=greedy")] == [0, 1]


@pytest.mark.parametrize(
    ("field", "typed", "values"),
    [
        ("target", "1..3", [1, 2, 3]),
        ("target", " 1 - 3 ", [1, 2, 3]),
        ("target", "1–3, 7", [1, 2, 3, 7]),
        ("target", "10..30:10", [10, 20, 30]),
        ("target", "999..1,001", [999, 1000, 1001]),
        ("target", "100,200", [100, 200]),
        ("target", "10^18..10^18+1", [10**18, 10**18 + 1]),
        ("start-at", "0,1,", [0, 1]),
        ("supply", "none,1..2", [None, 1, 2]),
        ("supply", "1-2", [1, 2]),
        ("misere", "false,true", [False, True]),
        ("overshoot", "wins, loses", ["wins", "loses"]),
        ("steps", "1-2,1-3,squares", ["1-2", "1-3", "squares"]),
        ("steps", "1,3,4;2,5", ["1,3,4", "2,5"]),
        ("steps", "1-2..1-3", ["1-2", "1-3"]),
        ("steps", "1,4,9..10;", ["1,4,9", "1,4,10"]),
    ],
)
def test_values_as_typed(cli, field, typed, values):
    rows = cli.json("sweep add-up --vary", f"{field}={typed}")
    assert [row["parameters"][field.replace("-", "_")] for row in rows] == values


@pytest.mark.parametrize(
    ("typed", "values"),
    [("-1..1", "-1 0 1"), ("0..0.3:0.1", "0 0.1 0.2 0.3"), ("-3..-2", "-3 -2"), ("1e-1..0.2:0.1", "0.1 0.2")],
)
def test_fractional_and_negative_runs(cli, typed, values):
    Path("pick.py").write_text(PICK)
    rows = cli.json("sweep pick.py --vary", f"value={typed}")
    assert [Fraction(row["value"][0]) for row in rows] == list(map(Fraction, values.split()))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "Nothing varies"),
        ("--vary target", "no values"),
        ("--vary target=", "no values"),
        ("--vary taget=1..3", "Did you mean target?"),
        ("--vary target=5..1", "does not run upward"),
        ("--vary target=1..5:0", "does not run upward"),
        ("--vary target=1..2.5", "Give the step"),
        ("--vary target=a..b", "not a number"),
        ("--vary target=1 --vary target=2", "twice"),
        ("--vary target=1..3 --target 5", "both set and varied"),
        ("--vary target=1..3 --start-at 9", "No point could be solved"),
        ("--vary target=1..3 --csv --json", "Choose one"),
        ("--vary target=1..3 -o out.png", "cannot be written as .png"),
        ("--vary target=1..3 -o nowhere/out.csv", "no folder"),
    ],
)
def test_bad_input(cli, options, reason):
    assert reason in cli.error(f"sweep add-up {options}")


def test_too_many_points(cli):
    assert "limit" in cli.error("sweep add-up --vary target=1..10^18", code=3)
    assert "limit" in cli.error("sweep add-up --vary target=1..2000 --vary supply=1..2000", code=3)


@pytest.mark.parametrize(("options", "code"), [("--start-at 6", 2), ("--max-states 10", 3)])
def test_a_failed_point_loses_no_other(cli, options, code):
    result = cli(f"sweep add-up --vary target=5,9,30 {options} --json")
    assert result.exit_code == code
    assert "1 of 3 points failed" in result.stderr
    assert sorted(row["failure"] is None for row in json.loads(result.stdout)) == [False, True, True]


def test_a_failed_point_warns_in_python():
    with pytest.warns(GameSolveWarning, match="target=1"):
        failed, solved = sweep(AddUp(start_at=2), {"target": [1, 3]}).points
    assert (type(failed.failure), solved.winner) == (InputError, 0)


def test_results_survive_pickling():
    found = sweep(AddUp(), {"steps": "1-2..3"})
    assert pickle.loads(pickle.dumps(found)) == found


def test_files_take_their_form_from_their_names(cli):
    Path("pick.py").write_text(PICK)
    for name in ("out.csv", "out.json", "out.txt"):
        assert not cli.text("sweep pick.py --vary name==1+1,é --value -2 -o", name)
    rows = read_csv(Path("out.csv").read_text("utf-8-sig"))
    assert [(row["name"], row["best_moves"], row["value_0"]) for row in rows] == [
        ("'=1+1", "'=1+1", "-2"),
        ("é", "é", "-2"),
    ]
    assert json.loads(Path("out.json").read_text())[0]["name"] == "=1+1"
    assert "=1+1" in Path("out.txt").read_text("utf-8")


@pytest.mark.parametrize("label", ["=A1", "+1", "-x", "@sum", " =1", "\t=1", "\n=1"])
def test_no_text_is_a_formula(label):
    (row,) = csv.reader(io.StringIO(table_csv([[label, Fraction(-1, 2), 'a,"b"', None]])))
    assert row == ["'" + label, "-0.5", 'a,"b"', ""]


def test_text_cannot_command_the_terminal():
    assert (
        table_text(TextTable(readable([["\x1b[2J", "a\nb"], [Fraction(1, 3), (1, 2)]])))
        == "\\x1b[2J  a / b\n1/3      1, 2"
    )


def test_one_loser_among_three_is_no_tie(cli):
    table = cli.text("sweep add-up --misere --vary players=2,3")
    assert "21/64, 43/128 (0.335938), 43/128 (0.335938)" in table
    assert "tie" not in table
