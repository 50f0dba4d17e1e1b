import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gamesolve import Game, RulesError
from gamesolve.testing import check_game, other_runs

GAME = """
from attrs import frozen

{top}

@frozen
class Words:
    seed: int = 0
    def start(self): return 0
    def moves(self, count): return [] if count == 3 else {moves}
    def play(self, count, word): return count + 1
"""


def write(moves, top=""):
    Path("words.py").write_text(GAME.format(moves=moves, top=top))


class TwoWords(Game):
    def start(self):
        return 0

    def moves(self, count):
        return ["left", "right"] if count < 2 else []

    def play(self, count, word):
        return count + 1


def test_a_set_of_just_two_words(cli):
    write("['go'] if count < 2 else {'left', 'right'}")
    with pytest.raises(RulesError, match=r"order of the moves varies between runs.*after the moves go, go"):
        check_game("words.py")


def test_a_local_class(one_run):
    class Hashing(TwoWords):
        def label(self, count, word):
            return str(hash((word, os.getpid())))

    with pytest.raises(RulesError, match="labels vary between runs"):
        check_game(Hashing())


def test_an_order_that_is_fixed_on_import(cli, monkeypatch):
    monkeypatch.setattr("gamesolve.testing.other_runs.RUNS", 2)
    write("WORDS", top="WORDS = list(set('abcdefghijkl'))")
    assert "order of the moves varies" in cli.error("check words.py")


def test_a_sound_file_that_prints_and_has_a_field_named_like_an_option(cli, one_run):
    write("sorted({'left', 'right'})", top="print('loading')")
    result = cli("check words.py")
    assert result.exit_code == 0
    assert result.stdout.endswith("No faults found in words.py. Every state was examined: 4 states.\n")
    assert "Warning: The field seed is named like the option --seed of check" in result.stderr
    assert "--set seed=VALUE" in result.stderr


def test_a_game_that_cannot_be_sent_says_so():
    game = TwoWords()
    game.lock = threading.Lock()
    assert "runs were not compared" in check_game(game).notes[0]


def test_a_script_needs_neither_a_guard_nor_hypothesis(cli):
    write("['a', 'b']", top="import sys; sys.modules['hypothesis'] = None; print('ran')")
    with open("words.py", "a") as script:
        script.write(
            "from gamesolve.testing import other_runs; other_runs.RUNS = 1\n"
            "from gamesolve.testing import check_game; print(check_game(Words()).notes)\n"
        )
    assert subprocess.check_output([sys.executable, "words.py"], text=True) == "ran\n()\n"


def test_other_runs_are_not_sent_down_a_long_line_of_wide_states(monkeypatch):
    class Wide(Game):
        def start(self):
            return 0

        def moves(self, depth):
            return range(10**9)

        def play(self, depth, move):
            return depth + 1

    routes = []
    monkeypatch.setattr(other_runs, "_run", lambda _request, route, hash_seed: routes.append(route) or [])
    assert check_game(Wide()).states > 2 * max(map(len, routes))
