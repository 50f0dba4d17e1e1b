"""Switches with a value after them, and seats by name."""

from pathlib import Path

import pytest

GAME = """
from attrs import frozen

@frozen
class Switches:
    off: bool = False
    on: bool = True
    no_ties: bool = True
    word: str = ""
    def start(self): return 0
    def moves(self, state): return []
    def play(self, state, move): return state
"""
DEFAULTS = {"off": False, "on": True, "no_ties": True, "word": ""}


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        ("g.py --off false", {}),
        ("g.py --off TRUE --on no", {"off": True, "on": False}),
        ("--on false g.py", {"on": False}),
        ("--exact true --off g.py", {"off": True}),
        ("g.py --on=0 --off=yes", {"off": True, "on": False}),
        ("g.py --no-on false", {}),
        ("g.py --no-ties false", {"no_ties": False}),
        ("g.py --word --off=false", {"word": "--off=false"}),
        ("g.py --off --word false", {"off": True, "word": "false"}),
    ],
)
def test_a_switch_takes_true_or_false(cli, line, changed):
    Path("g.py").write_text(GAME)
    assert cli.json(f"solve {line}")["parameters"] == DEFAULTS | changed


def test_the_command_s_own_switches_take_them_too(cli):
    assert cli.text("solve add-up --json false --count no --compiled false") == cli.text("solve add-up")
    assert "neither true nor false" in cli.error("solve add-up --misere=perhaps")


def test_a_file_that_is_named_like_a_truth_value_is_still_the_game(cli):
    Path("1").write_text("3 0\n0 1\n")
    assert cli.json("solve --exact 1")["value"][0] == "3/4"


def test_fix_takes_a_seat_s_name(cli):
    assert cli.text("solve penalty-kicks --fix Kicker=random") == cli.text(
        "solve penalty-kicks --fix 0=random"
    )
    assert "Seat 0 is yours" in cli.error("play penalty-kicks --fix kicker=random")
    assert "The seats are 0 (the kicker)" in cli.error("solve penalty-kicks --fix referee=random")


CLASHING = """
from attrs import frozen

@frozen
class Heap:
    depth: int = 4
    line: int = 0
    seed: int = 0
    answers: bool = True
    def start(self): return self.depth + self.line + self.seed
    def moves(self, heap): return [take for take in (1, 2, 3) if take <= heap]
    def play(self, heap, take): return heap - take
"""


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("draw g.py -o g.dot --depth 5", "depth"),
        ("draw --depth=5 g.py -o g.dot --set line=1", "depth"),
        ("draw g.py -o g.dot --no-answers", "answers"),
        ("solve g.py --line 3", "line"),
        ("solve g.py --line", "line"),
        ("solve g.py --seed 1 --simulate 5", "seed"),
        ("playtest g.py --seed 1", "seed"),
        ("check g.py --seed 1", "seed"),
    ],
)
def test_a_flag_that_could_be_an_option_or_a_field_is_refused(cli, line, field):
    Path("g.py").write_text(CLASHING)
    assert f"--set {field}=VALUE" in cli.error(line)


def test_set_gives_the_field_and_leaves_the_flag_to_the_option(cli):
    Path("g.py").write_text(CLASHING)
    assert (cli.json("solve g.py")["winner"], cli.json("solve g.py --depth 5")["winner"]) == (1, 0)
    assert cli.json("solve g.py --set line=1 --line")["line"][0] == "1"
    cli.text("draw g.py --set depth=5 --depth 1 -o near.dot")
    cli.text("draw g.py --set depth=5 -o all.dot")
    near, whole = Path("near.dot").read_text(), Path("all.dot").read_text()
    assert "first player wins" in near and near.count("->") < whole.count("->")
