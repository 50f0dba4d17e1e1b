"""Every mistake gets a sentence that names it, and the right exit code."""

import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, strategies

from gamesolve.rules.numbers import read_number

GAME = """\
from itertools import product
from gamesolve import *

class Broken(Game):
    def start(self): return 0
    def moves(self, n): return [1, 2]
    def play(self, n, move): return n + 1
    def outcome(self, n): return TIE if n == LAST else None
    {}
"""


@pytest.mark.parametrize("depth", [3, 5000])
@pytest.mark.parametrize(
    ("rules", "messages"),
    [
        ("def play(self, n, move): return [iter([])] if n == LAST - 1 else n + 1", ["`[0]`", "`key(state)`"]),
        ("def outcome(self, n): return 1 if n == LAST else None", ["LAST_MOVER_WINS", "tuple"]),
        ("def outcome(self, n): return False if n == LAST else None", ["False", "LAST_MOVER_WINS"]),
        ("def outcome(self, n): return (1, 2, 3) if n == LAST else None", ["2 seats"]),
        ("def outcome(self, n): return (float('nan'), 0) if n == LAST else None", ["finite"]),
        (
            "def play(self, n, move): return n + 1 + 0 // (LAST - 1 - n)",
            ["ZeroDivision", "game.py, line 9", "moves 1, 1"],
        ),
        ("def moves(self, n): return None if n == LAST - 1 else [1]", ["`moves` returned None"]),
        ("def turn(self, n): return 2 if n == LAST - 1 else 0", ["`turn` returned 2"]),
        ("def tier(self, n): return 0 if n == LAST else n", ["`tier` falls"]),
        (
            "turn = lambda self, n: CHANCE; probability = lambda self, n, m: 0.4 if n == LAST - 1 else 0.5",
            ["probabilities", "4/5"],
        ),
        (
            "turn = lambda self, n: SIMULTANEOUS; "
            "moves = lambda self, n: list(product('ab', 'ab'))[n == LAST - 1 :]",
            ["gap", "('a', 'a')"],
        ),
        ("turn = lambda self, n: CHANCE; reward = lambda self, n, m: int(n == LAST - 1)", ["bare number"]),
        ("turn = lambda self, n: CHANCE; moves = lambda self, n: [1] * (n < LAST - 1)", ["no moves"]),
    ],
)
def test_broken_rules_early_or_late_in_a_game(cli, rules, messages, depth):
    Path("game.py").write_text(GAME.format(rules).replace("LAST ", f"{depth} "))
    error = cli.error("solve game.py")
    assert all(message in error for message in messages), error
    assert "Traceback" not in error and "the state" in error


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve ad-up", "Did you mean add-up?"),
        ("solve add-up --target ten", "--target"),
        ("solve add-up --targt 3", "--target"),
        ("solve add-up --set taget=3", "Did you mean target?"),
        ("solve add-up --solver indction", "Did you mean induction?"),
        ("solve add-up --solver markov", "markov solver cannot take"),
        ("solve add-up --after 3,4", "'4' is not a legal move after the move 3"),
        ("solve add-up --exact --float", "contradict"),
        ("solve add-up --tolerance 0", "tolerance"),
        ("solve add-up --memory lots", "2GB"),
        ("solve connect-four --width 0", "width is 0"),
        ("solve connect-four --scratch nowhere", "nowhere"),
        ("solve missing.py", "no file missing.py"),
        ("add-up", "gamesolve solve add-up"),
        ("draw add-up -o nowhere/21.svg", "no folder nowhere"),
    ],
)
def test_bad_commands(cli, line, message):
    assert message in cli.error(line)


def test_an_infinite_game_stops_with_advice(cli):
    Path("game.py").write_text(GAME.format("").replace("LAST ", "-1 "))
    assert "make `outcome` end it" in cli.error("solve game.py --max-states 10^4", code=3)


def test_max_states_is_exact(cli):
    assert cli.json("solve add-up --max-states 22")["states"] == 22
    assert "more than 21 states" in cli.error("solve add-up --max-states 21", code=3)


def test_ctrl_c_exits_130(cli):
    Path("game.py").write_text(GAME.format("def start(self): raise KeyboardInterrupt"))
    assert "Interrupted" in cli.error("solve game.py", code=130)


def test_kill_leaves_no_scratch_folder(tmp_path):
    command = [
        sys.executable,
        "-m",
        "gamesolve",
        "solve",
        "connect-four",
        "--height=6",
        f"--scratch={tmp_path}",
    ]
    with subprocess.Popen(command) as process:
        while not list(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)
        process.terminate()
    assert (process.returncode, list(tmp_path.iterdir())) == (-15, [])


def test_a_label_cannot_drive_the_terminal(cli):
    Path("game.py").write_text(
        GAME.format("label = lambda self, n, move: f'\\x1b[2J{move}'").replace("LAST ", "2 ")
    )
    assert "\x1b" not in cli.text("solve game.py")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (0.1, Fraction(1, 10)),
        (1 / 6, Fraction(1, 6)),
        (1 - 0.7, Fraction(3, 10)),
        (1e-30, Fraction(1, 10**30)),
    ],
)
def test_floats_are_read_as_people_meant_them(written, read):
    assert read_number(written) == (read, True)


@given(strategies.floats(allow_nan=False, allow_infinity=False))
def test_a_float_is_never_read_as_something_far_off(written):
    number, exact = read_number(written)
    assert float(number) == pytest.approx(written, rel=1e-14, abs=0)
    assert exact or number == Fraction(written)


@pytest.mark.parametrize(
    "game", ["add-up", "penney", "matching-pennies", "connect-four --width 3 --height 3"]
)
def test_small_games_import_nothing_heavy(game):
    command = [sys.executable, "-X", "importtime", "-m", "gamesolve", "solve", *game.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "llvmlite", "scipy", "rich", "matplotlib"}
