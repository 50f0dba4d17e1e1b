"""What the command says on stderr while, and after, it works for a long time."""

import os
import subprocess
import sys

import pytest

GAME = """
class Climb:
    def start(self): return {start}
    def moves(self, state): return [1, 2] if state[0] < 12_000 else []
    def play(self, state, step): return (state[0] + step, state[1])
"""
IMPATIENT = """
import gamesolve.commands.progress_bar as bar
from gamesolve.commands.main import main
bar._PATIENCE_SECONDS = 0
main(["solve", "climb.py", "--json"])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_only_on_a_terminal_and_never_among_the_results(tmp_path):
    (tmp_path / "climb.py").write_text(GAME.format(start="(0, 0)"))
    command, env = [sys.executable, "-c", IMPATIENT], os.environ | {"TERM": "xterm"}
    piped = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True)
    screen, terminal = os.openpty()
    shown = subprocess.run(
        command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=terminal, check=True
    )
    written = os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b"Exploring states" in written and b"Exploring" not in piped.stderr
    assert shown.stdout == piped.stdout
