"""A save that is damaged, outdated or interrupted is never taken for a good one."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from gamesolve.files.saves.documents import read_document, write_document
from gamesolve.solvers.layers import tasks

FOUR = "connect-four --width 4 --height 3 --compiled"
GAME = """
from attrs import frozen

MOST = 3

def steps():
    return range(1, MOST + 1)

@frozen
class Say:
    target: int = 21

    def start(self): return 0
    def moves(self, total): return [step for step in steps() if total + step <= self.target]
    def play(self, total, step): return total + step
    def show(self, total): return f"total {total}"
"""


@pytest.mark.parametrize(
    ("game", "pattern"),
    [("add-up", "*/records"), ("add-up", "*/index"), (FOUR, "*/1-0.keys"), (FOUR, "*/1-0.scores")],
)
def test_damaged_data_is_named(cli, game, pattern):
    cli.text(f"solve {game} --save kept")
    (path,) = Path("kept").glob(pattern)
    whole = path.read_bytes()
    path.write_bytes(whole[:-1])
    assert f"{path} is truncated" in cli.error("query kept")
    path.write_bytes(bytes([whole[0] ^ 1]) + whole[1:])
    assert f"{path} was altered" in cli.error("query kept")
    path.unlink()
    assert f"{path} is missing" in cli.error("query kept")
    cli.text(f"solve {game} --save kept")
    assert cli.json("query kept")["exact"]


def test_a_damaged_manifest_is_named_and_a_resaved_one_is_read(cli):
    expected = cli.json("solve add-up --save kept")
    manifest = Path("kept/gamesolve.json")
    text = manifest.read_text()
    for damaged, message in [
        (text[:-20], "truncated"),
        (text.replace('"states": 22', '"states": 23'), "altered"),
        (text.replace('"version": 2', '"version": 3'), "Upgrade"),
        ("[1]", "not written by gamesolve"),
    ]:
        manifest.write_text(damaged)
        assert message in cli.error("query kept")
    manifest.write_text(json.dumps(json.loads(text), indent=1), encoding="utf-16", newline="\r\n")
    assert cli.json("query kept") == expected


def test_a_save_never_makes_us_import_what_it_names(cli):
    cli.text("solve add-up --save kept")
    Path("trap.py").write_text("open('sprung', 'w')")
    saved = read_document("kept/gamesolve.json")
    for name in ("trap.py", "trap:Game"):
        write_document("kept/gamesolve.json", saved | {"game": saved["game"] | {"name": name}})
        assert "--game" in cli.error("query kept")
    assert not Path("sprung").exists()
    write_document("kept/gamesolve.json", saved | {"folder": "../.."})
    assert "does not follow the format" in cli.error("query kept")


@pytest.mark.parametrize(
    ("old", "new", "is_change"),
    [
        ("MOST = 3", "MOST = 4", True),
        ("range(1,", "range(2,", True),
        ("return total + step", "return total + step if total != 10**6 else 0", True),
        ("def steps():", 'def steps() -> range:\n    """The steps."""  # a comment\n', False),
        ("total {total}", "sum {total}", False),
        ("target: int = 21", "target: int = 5", False),
    ],
)
def test_changed_rules_are_named_but_a_changed_layout_is_not(cli, old, new, is_change):
    Path("say.py").write_text(GAME)
    cli.text("solve say.py --target 22 --save kept")
    assert "--game" in cli.error("query kept")
    Path("say.py").write_text(GAME.replace(old, new))
    if is_change:
        assert "rules of Say have changed" in cli.error("query kept --game say.py")
    else:
        assert cli.json("query kept --game say.py")["best_moves"] == ["2"]


def test_refusals_and_the_users_own_files(cli):
    Path("notes.txt").write_text("mine")
    assert "it is a file" in cli.error("solve add-up --save notes.txt")
    assert "no saved solution" in cli.error("query .")
    assert "fixed seats" in cli.error("solve add-up --fix 0=greedy --save .")
    assert "nothing to save" in cli.error("solve add-up --solver search --save .")
    cli.text("solve add-up --save .")
    assert "not of nim" in cli.error("query . --game nim")
    with FileLock(".gamesolve.lock"):
        assert "Another solve" in cli.error("solve add-up --save .")
    assert Path("notes.txt").read_text() == "mine"


@pytest.fixture
def task_counts(monkeypatch):
    counts = {"gather": 0, "request": 0}

    def counted(name, task):
        def run(*arguments):
            counts[name] += 1
            return task(*arguments)

        return run

    for name in counts:
        monkeypatch.setattr(tasks, name, counted(name, getattr(tasks, name)))
    return counts


@pytest.mark.parametrize("writes", [0, 9, 30, 45])
def test_a_full_disk_spares_the_earlier_save_and_resumes(cli, monkeypatch, task_counts, writes):
    expected = cli.json(f"solve {FOUR} --threads 1 --save whole")
    in_full = sum(task_counts.values())
    earlier = cli.json("solve add-up --save kept")
    room = iter(range(writes))

    def fsync(descriptor):
        if not os.path.isdir(descriptor) and next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert "No space left" in cli.error(f"solve {FOUR} --threads 1 --save kept --replace", code=3)
    assert cli.json("query kept") == earlier
    task_counts.update(gather=0, request=0)
    assert cli.json(f"solve {FOUR} --threads 1 --save kept --replace") == expected == cli.json("query kept")
    assert sum(task_counts.values()) <= in_full - writes // 3
    assert len(list(Path("kept").glob("data-*"))) == 1


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_a_full_disk_leaves_nothing_behind(cli, monkeypatch, writes):
    room = iter(range(writes))

    def fsync(descriptor):
        if not os.path.isdir(descriptor) and next(room, None) is None:
            raise OSError(errno.EDQUOT, "Disk quota exceeded")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "quota exceeded" in cli.error("solve add-up --save kept", code=3)
    assert os.listdir() == []


def test_a_failure_just_after_the_manifest_is_replaced_loses_no_data(cli, monkeypatch):
    def sync_folder(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("gamesolve.files.saves.documents.sync_folder", sync_folder)
    cli.error("solve add-up --save kept", code=3)
    assert cli.json("query kept")["plies"] == 11


@pytest.mark.parametrize("number", [errno.EINVAL, errno.ENOTSUP])
def test_a_file_system_that_cannot_sync_still_takes_a_save(cli, monkeypatch, number):
    def fsync(_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fsync)
    assert cli.json("solve add-up --save kept") == cli.json("query kept")


KILLED = """
import os, signal, sys, gamesolve
replace = os.replace
def replace_or_die(source, target):
    if os.fspath(target).endswith(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)
    replace(source, target)
os.replace = replace_or_die
gamesolve.solve(gamesolve.load_game("connect-four", width=4, height=3), save="kept", compiled=True)
"""


@pytest.mark.parametrize(
    ("moment", "listed", "scored"),
    [("9-0.keys", True, True), ("3-0.scores", False, True), ("gamesolve.json", False, False)],
)
def test_kill_9_leaves_nothing_that_looks_complete(cli, task_counts, moment, listed, scored):
    # The longest run has no code kept, whichever tests ran before, so the cache's own files are written too.
    cache = {} if scored else {"GAMESOLVE_CACHE": os.path.abspath("cache")}
    assert subprocess.run([sys.executable, "-c", KILLED, moment], env=os.environ | cache).returncode == -9
    assert "not complete" in cli.error("query kept")
    resumed = cli.json(f"solve {FOUR} --save kept")
    assert (task_counts["gather"] > 0, task_counts["request"] > 0) == (listed, scored)
    assert resumed == cli.json("query kept") == cli.json(f"solve {FOUR}")
