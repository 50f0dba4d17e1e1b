"""The data that rules read is part of the rules, however and whenever it is read."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gamesolve import InputError, load, load_game, solve
from gamesolve.files.saves import audit

# The forbidden total lies far beyond the few plays that a save samples.
GAME = """
import argparse, functools, os, sqlite3
from pathlib import Path

def read(name="bad.txt"): return int(Path(name).read_text())
{top}

class Say:
    def start(self): return 0
    def moves(self, total): return [k for k in (1, 2, 3) if total + k <= 201 and total + k != {bad}]
    def play(self, total, k): return total + k
    {member}
"""
WAYS = {
    "in play": ("", "read()", ""),
    "late in play": ("", "(total > 185 and read())", ""),
    "beside the game": ("", "read(Path(__file__).with_name('bad.txt'))", ""),
    "at import": ("BAD = read()", "BAD", ""),
    "into a library's object": ("OPTIONS = argparse.Namespace(bad=read())", "OPTIONS.bad", ""),
    "in __init__": ("", "self.bad", "def __init__(self): self.bad = read()"),
    "cached": ("cached = functools.cache(read)", "cached()", ""),
    "cached at import": ("cached = functools.cache(read); cached()", "cached()", ""),
    "cached property": ("", "self.bad", "bad = functools.cached_property(lambda self: read())"),
    "cached in __init__": (
        "",
        "self.bad",
        "bad = functools.cached_property(lambda self: read())\n    def __init__(self): self.bad",
    ),
    "held open": ("FILE = open('bad.txt')", "FILE.seek(0) + int(FILE.read())", ""),
    "memo": ("MEMO = {}", "(MEMO.get(0) or MEMO.setdefault(0, read()))", ""),
}


def write_game(way):
    top, bad, member = WAYS[way]
    Path("say.py").write_text(GAME.format(top=top, bad=bad, member=member))
    Path("bad.txt").write_text("197")


@pytest.mark.parametrize("way", WAYS)
def test_a_changed_file_is_named(cli, monkeypatch, way):
    monkeypatch.setattr(audit, "solve_from", lambda *_: pytest.fail("solved again"))
    write_game(way)
    saved = cli.json("solve say.py --save kept")
    Path("bad.txt").write_text("198")
    assert "rules of Say have changed since kept was saved: they read" in cli.error(
        "query kept --game say.py"
    )
    assert "--replace" in cli.error("solve say.py --save kept")
    Path("bad.txt").write_text("197")
    assert cli.json("query kept --game say.py") == saved == cli.json("solve say.py --save kept")


@pytest.mark.parametrize("way", WAYS)
def test_so_is_one_that_was_read_before_the_solve(cli, way):
    write_game(way)
    game = load_game("say.py")
    plies = solve(game).plies
    solve(game, save="kept")
    assert load("kept", load_game("say.py")).plies == plies
    Path("bad.txt").write_text("198")
    with pytest.raises(InputError, match="have changed"):
        load("kept", load_game("say.py"))


def test_a_copy_of_the_folder_answers_to_its_own_file(cli):
    Path("first").mkdir()
    write_game("beside the game")
    for name in ("say.py", "bad.txt"):
        shutil.move(name, "first")
    saved = cli.json("solve first/say.py --save kept")
    shutil.copytree("first", "second")
    Path("first/bad.txt").write_text("198")
    assert cli.json("query kept --game second/say.py") == saved
    assert "not as it was" in cli.error("query kept --game first/say.py")


def test_a_file_that_was_missing_counts(cli):
    top = "def bad(total):\n try: return total > 185 and read()\n except OSError: return 0"
    Path("say.py").write_text(GAME.format(top=top, bad="bad(total)", member=""))
    assert cli.json("solve say.py --save kept") == cli.json("query kept --game say.py")
    Path("bad.txt").write_text("197")
    assert "not as it was" in cli.error("query kept --game say.py")


def test_code_and_the_rules_own_scratch_do_not(cli):
    Path("helper.py").write_text("BAD = 197")
    top = "import helper; Path('log').write_text('1'); read('log')"
    Path("say.py").write_text(GAME.format(top=top, bad="helper.BAD", member=""))
    saved = cli.json("solve say.py --save kept")
    Path("helper.py").write_text("BAD = 197  # a comment")
    Path("say.py").write_text(Path("say.py").read_text().replace("'1'", "'2'"))
    assert cli.json("query kept --game say.py") == saved


def test_one_changed_cell_of_a_payoff_file_is_noticed(cli):
    rows = [[str((row * column) % 7) for column in range(25)] for row in range(25)]
    Path("table.csv").write_text("\n".join(map(",".join, rows)))
    value = cli.json("solve table.csv --save kept")["value"]
    Path("table.csv").write_text("\r\n".join(map(";".join, rows)))
    assert cli.json("query kept --game table.csv")["value"] == value
    rows[7][9] = "-500"
    Path("table.csv").write_text("\n".join(map(",".join, rows)))
    assert "have changed" in cli.error("query kept --game table.csv")


def test_so_is_an_entry_that_a_memo_begins_with(cli):
    source = GAME.format(top="MEMO = {}\nMEMO[196] = 197", bad="MEMO.setdefault(total, 0)", member="")
    Path("say.py").write_text(source)
    assert cli.json("solve say.py --save kept") == cli.json("query kept --game say.py")
    Path("say.py").write_text(source.replace("[196] = 197", "[198] = 201"))
    assert "have changed" in cli.error("query kept --game say.py")


@pytest.mark.parametrize("bad", ["int(os.environ['BAD'])", "DATA.execute('select * from bad').fetchone()[0]"])
def test_so_is_the_environment_and_a_database(cli, monkeypatch, bad):
    def forbid(total):
        monkeypatch.setenv("BAD", str(total))
        with closing(sqlite3.connect("bad.db")) as data:
            data.executescript(f"drop table if exists bad; create table bad as select {total}")

    Path("say.py").write_text(GAME.format(top="DATA = sqlite3.connect('bad.db')", bad=bad, member=""))
    forbid(197)
    assert solve(load_game("say.py"), save="kept").plies == load("kept", load_game("say.py")).plies
    forbid(198)
    with pytest.raises(InputError, match="have changed"):
        load("kept", load_game("say.py"))


UNSEEN_WAYS = {
    "made if missing": "try: return read('made.txt')\n except OSError: Path('made.txt').write_text('0')",
    "opened to append": "with open('made.txt', 'a+') as file: file.seek(0); return int(file.read() or 0)",
    "in a thread": "with ThreadPoolExecutor() as pool: return int(pool.submit(BAD.read_text).result())",
    "imported by name": "return importlib.import_module('level').BAD",
    "listed": "return 197 * len(list(Path().glob('*.flag')))",
    "looked for": "return 197 * os.path.exists('hard.flag')",
}


@pytest.mark.parametrize("way", UNSEEN_WAYS)
def test_so_is_whatever_else_the_rules_consult(cli, monkeypatch, tmp_path, way):
    def write(text):
        for name in ("made.txt", "bad.txt"):
            Path(name).write_text(text)
        Path("level.py").write_text(f"BAD = {text}")
        sys.modules.pop("level", None)

    monkeypatch.setenv("GAMESOLVE_CACHE", str(tmp_path / "cache"))
    top = "import importlib\nfrom concurrent.futures import ThreadPoolExecutor\nBAD = Path('bad.txt')\n"
    top += f"def bad():\n {UNSEEN_WAYS[way]}"
    Path("say.py").write_text(GAME.format(top=top, bad="(total > 190 and bad())", member=""))
    write("0")
    Path("made.txt").unlink()
    saved = cli.json("solve say.py --save kept")
    # A change that does no harm must not excuse the next.
    write("00")
    assert cli.json("query kept --game say.py") == saved
    write("197")
    Path("hard.flag").touch()
    assert "rules of Say have changed" in cli.error("query kept --game say.py")


def test_the_authors_own_names_raise_no_doubt(cli, monkeypatch):
    monkeypatch.setattr(audit, "solve_from", lambda *_: pytest.fail("solved again"))
    Path("say.py").write_text(GAME.format(top="def walk(): return 197", bad="walk()", member=""))
    assert cli.json("solve say.py --save kept") == cli.json("query kept --game say.py")
