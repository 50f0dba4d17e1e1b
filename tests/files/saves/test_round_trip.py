import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings, strategies
from seeded_games import ExtraTurns, PaidBySeat, Tiered, Untiered, answers, every_position, seeded_games

import gamesolve
from gamesolve import UnsupportedError, load, solve
from gamesolve.files.saves.values import decoded, encoded, identity
from gamesolve.testing import random_games


@pytest.fixture
def no_solving(monkeypatch):
    return lambda: monkeypatch.setattr(
        "gamesolve.results.solving.run_solver", lambda _: pytest.fail("solved again")
    )


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("add-up --steps 1,3-4 --misere --overshoot loses", "3,1"),
        ("add-up --players 3 --misere --tie-break first", "2"),
        ("tic-tac-toe --symmetry", "9,8"),
        ("penney --patterns HTH,HHT --bias 0.7", "H,T"),
        ("penney --bias p", "H"),
        ("pig --goal 8 --float", "roll,4"),
        ("goofspiel --cards 3", "2"),
        ("matrix --payoffs '3 0; 0 2' --column-payoffs '2 0; 0 3'", "1,2"),
        ("snakes-and-ladders --squares 20 --jumps 4:14,16:6", "4"),
        ("connect-four --width 4 --height 3 --compiled", "2,2,1"),
    ],
)
def test_a_query_says_what_the_solve_said(cli, no_solving, game, moves):
    saved = cli.json(f"solve {game} --save kept")
    later = cli.json(f"solve {game} --after {moves}")
    no_solving()
    assert cli.json("query kept") == saved
    found = cli.json(f"query kept --after {moves}")
    for key in ("value", "best_moves", "plies", "winner", "to_move"):
        assert found[key] == later[key] or (not saved["exact"] and key == "value")
    assert found["states"] == saved["states"]


@settings(max_examples=60)
@given(strategies.data())
def test_any_random_game_comes_back_whole(tmp_path_factory, data):
    switches = {
        name: data.draw(strategies.booleans()) for name in ("chance", "simultaneous", "cycles", "rewards")
    }
    game = data.draw(
        random_games(**switches, discount=Fraction(1, 2) if switches["rewards"] else 1, max_states=6)
    )
    folder = tmp_path_factory.mktemp("save")
    try:
        solved = every_position(solve(game, save=folder))
    except UnsupportedError:
        assert not list(folder.glob("data-*"))
        return
    loaded = every_position(load(folder, game))
    assert {at: each.to_dict() for at, each in loaded.items()} == {
        at: each.to_dict() for at, each in solved.items()
    }


@settings(max_examples=settings().max_examples // 3)
@given(seeded_games(Untiered, Tiered, PaidBySeat, ExtraTurns))
def test_compiled_games_come_back_whole(tmp_path_factory, game):
    folder = tmp_path_factory.mktemp("save")
    solve(game, save=folder, compiled=True)
    assert list(folder.glob("data-*/*.keys"))
    assert answers(load(folder, game)) == answers(solve(game, compiled=False))


def test_moves_go_on_from_the_saved_position(cli):
    cli.text("solve add-up --after 3 --save kept")
    assert gamesolve.load("kept", after=[2]).history == ("3", "2")


def test_a_shortcut_is_saved_too(cli):
    saved = cli.json("solve add-up --target 10^18+1 --save kept")
    assert cli.json("query kept") == saved
    assert cli.json("query kept --after 1,3")["best_moves"] == ["1"]


class Nested:
    def start(self):
        return 0, None

    def moves(self, state):
        return [1] if state[0] < 1200 else []

    def play(self, state, _):
        return state[0] + 1, state


def test_states_that_nest_beyond_pythons_recursion_limit(tmp_path):
    solve(Nested(), save=tmp_path)
    assert load(tmp_path, Nested(), after=[1] * 1150).plies == 50
    state = None
    for _ in range(5000):
        state = (frozenset([Fraction(1, 2)]), state)
    assert identity(state) == "({1/2}," * 5000 + "N" + ")" * 5000


WORDS = """
class Words:
    players = 3
    def start(self): return frozenset(["ant", "bee", "cat", "dog", "eel"])
    def moves(self, words): return list(words)
    def play(self, words, word): return word
    def outcome(self, word): return (int(word == "cat"), 0, 0) if isinstance(word, str) else None
"""


def test_moves_that_come_in_another_order_in_each_run(tmp_path):
    (tmp_path / "words.py").write_text(WORDS)
    for seed, line in enumerate(["solve words.py --save kept", *["query kept --game words.py"] * 2]):
        command, env = (
            [sys.executable, "-m", "gamesolve", *line.split()],
            os.environ | {"PYTHONHASHSEED": str(seed)},
        )
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True)
        assert "play cat" in done.stdout


VERSION_1 = ZipFile(Path(__file__).with_name("version_1.zip"))


@pytest.mark.parametrize("name", sorted({name.partition("/")[0] for name in VERSION_1.namelist()}))
def test_saves_of_format_version_1_open(no_solving, tmp_path, name):
    """Never make these again: they stand for what users have saved."""
    VERSION_1.extractall(tmp_path, [each for each in VERSION_1.namelist() if each.startswith(f"{name}/")])
    folder = tmp_path / name
    keys, saved = ("value", "plies", "best_moves", "win_probability"), load(folder)
    expected = answers(solve(saved.rules, after=saved.history, compiled=False), keys)
    no_solving()
    assert answers(saved, keys) == expected


LEAVES = strategies.one_of(
    strategies.none(), strategies.integers(), strategies.fractions(), strategies.text("a,:(1", max_size=3),
    strategies.floats(allow_nan=False),
)  # fmt: skip
VALUES = strategies.recursive(
    LEAVES,
    lambda inner: strategies.frozensets(inner, max_size=3) | strategies.lists(inner, max_size=3).map(tuple),
)


@given(VALUES, VALUES)
def test_values_read_back_and_only_equal_ones_share_an_identity(one, other):
    assert decoded(encoded(one)) == one
    assert identity(decoded(encoded(one))) == identity(one)
    assert (identity(one) == identity(other)) == (one == other)
