"""Saves from release 014fb2c, which had no hook `squares_to_click`, still open.

They are of files in games/ that have changed since, of users' subclasses of those games, and of games with
a member of that name. Never make the archive again: it stands for what users have saved.
"""

from pathlib import Path
from zipfile import ZipFile

import pytest
from seeded_games import answers

from gamesolve import InputError, load, solve
from gamesolve.files.saves import audit

GAMES = Path(__file__).parents[3] / "games"
BUNDLED = ["tic_tac_toe", "connect_four", "pig", "goofspiel"]


@pytest.fixture
def folder(tmp_path):
    with ZipFile(Path(__file__).with_name("before_squares.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", [*BUNDLED, "Late", "LateByName", "Small", "Field", "Helper", "ByName"])
def test_it_opens(folder, monkeypatch, name):
    # That release's fingerprint did not follow `getattr` to a rule, so only the answers can vouch for it.
    if name != "ByName":
        monkeypatch.setattr(audit, "solve_from", lambda *_: pytest.fail("solved again"))
    saved = load(folder / name, f"{GAMES / name}.py" if name in BUNDLED else f"{folder}/mine.py:{name}")
    keys = ("value", "best_moves")
    assert answers(saved, keys) == answers(solve(saved.rules, after=saved.history), keys)


@pytest.mark.parametrize("name", ["Helper", "ByName"])
def test_an_edit_to_a_rule_of_that_name_is_noticed(folder, name):
    file = folder / "mine.py"
    file.write_text(file.read_text().replace("return n - m", "return n - m - (n == 3)"))
    with pytest.raises(InputError, match="have changed"):
        load(folder / name, f"{file}:{name}")
