import os
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from gamesolve import load_game, solve

# Taking 2 leaves a multiple of 4. The hider's mix goes as 1, 1/2, 1/3.
VALUES = {"turns": 1, "simultaneous": 1 / (1 + Fraction(1, 2) + Fraction(1, 3))}


def take_or_roll(left):
    return (
        -1
        if left <= 0
        else max(-take_or_roll(left - 1), -sum(take_or_roll(left - n) for n in range(1, 5)) / 4)
    )


@pytest.mark.parametrize("kind", ["turns", "chance", "simultaneous"])
def test_a_package_registers_solves_and_passes_its_own_tests(cli, site, monkeypatch, kind):
    monkeypatch.setattr("gamesolve.testing.other_runs.RUNS", 1)
    assert "pip install -e ./my-game" in cli.text(f"new my-game --package --kind {kind}")
    site.add_project(Path("my-game").resolve())
    assert solve("my-game").value[0] == VALUES.get(kind, take_or_roll(7))
    tests = runpy.run_path("my-game/tests/test_my_game.py")
    tests["test_the_rules_are_sound"]()
    tests["test_a_case_small_enough_to_work_out_on_paper"]()


@pytest.mark.parametrize("kind", ["turns", "chance", "simultaneous"])
def test_the_commands_that_a_new_file_suggests(cli, monkeypatch, kind):
    monkeypatch.setattr("gamesolve.testing.other_runs.RUNS", 1)
    cli.text(f"new my-game --kind {kind}")
    assert os.listdir() == ["my_game.py"]
    suggested = [
        line for line in Path("my_game.py").read_text().splitlines() if line.startswith("gamesolve ")
    ]
    assert len(suggested) == 4
    for line in suggested:
        result = cli(line.removeprefix("gamesolve "), input="")
        assert (result.exit_code, "Warning" in result.stderr) == (0, False), result.output


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("My Game", "my_game.py", "MyGame"),
        ("MyGame", "my_game.py", "MyGame"),
        ("my_game.py", "my_game.py", "MyGame"),
        ("21", "game_21.py", "Game21"),
        ("game", "game.py", "GameRules"),
        ("none", "none.py", "NoneRules"),
        ("Penney's", "penneys.py", "Penneys"),
        ("mühle", "mühle.py", "Mühle"),
    ],
)
def test_names(cli, name, file, title):
    cli.text("new", name)
    assert type(load_game(file)).__name__ == title


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("''", "cannot name a game"),
        ("a+b", "cannot name a game"),
        ("random", "Try random-game"),
        ("class", "Try class-game"),
        ("missing/race", "no folder missing"),
        ("pig --package", "already installed"),
        ("mühle --package", "ASCII"),
    ],
)
def test_refusals_write_nothing(cli, arguments, message):
    assert message in cli.error(f"new {arguments}")
    assert not os.listdir()


def test_nothing_is_overwritten(cli):
    Path("race.py").write_text("mine")
    Path("race").mkdir()
    Path("link.py").symlink_to("nowhere.py")
    for arguments in ("race", "race --package", "link"):
        assert "already exists" in cli.error(f"new {arguments}")
    assert Path("race.py").read_text() == "mine"
    assert sorted(map(str, Path().rglob("*"))) == ["link.py", "race", "race.py"]
