"""A full disk is a limit: the exit code is 3, and no part of a file is left."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")

# No file may grow, which to the writer is as a full disk.
WITH_NO_ROOM = """
import resource
from gamesolve.commands.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
main()
"""


@pytest.mark.parametrize("line", ["solve add-up", "--help", "play add-up"])
def test_standard_output(line):
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "gamesolve", *line.split()]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (3, "Error: No space left on device: the output.\n")


@pytest.mark.parametrize(
    "line",
    [
        "draw add-up -o game.dot",
        "sweep add-up --vary target=1..3 -o old.csv",
        "solve morra --write-payoffs game.nfg",
        "new my-game",
        "new my-game --package",
    ],
)
def test_files(tmp_path, line):
    (tmp_path / "old.csv").write_text("kept")
    command = [sys.executable, "-B", "-c", WITH_NO_ROOM, *line.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 3 and "Cannot write" in done.stderr, done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.csv": "kept"}
