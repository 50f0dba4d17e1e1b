"""A solve that is told to end takes its scratch files with it."""

import os
import signal
import subprocess
import sys

import pytest

SIGNALLED = """
import os, signal, sys
from gamesolve.termination import finally_or_on_terminate

def clean():
    for number in more:
        signal.raise_signal(number)
    os.rmdir("scratch")

first, *more = map(int, sys.argv[2:])
if sys.argv[1] == "nohup":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
os.mkdir("scratch")
with finally_or_on_terminate(clean):
    if (child := os.fork()) == 0:
        signal.raise_signal(signal.SIGTERM)
    assert os.waitpid(child, 0)[1] == signal.SIGTERM and os.path.exists("scratch")
    signal.raise_signal(first)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")
@pytest.mark.parametrize(
    ("manner", "names", "ends"),
    [
        ("plain", "TERM TERM", True),  # as `timeout` sends them
        ("plain", "HUP HUP TERM", True),
        ("nohup", "HUP", False),
    ],
)
def test_it_cleans_up_and_then_ends_by_the_signal(tmp_path, manner, names, ends):
    numbers = [int(getattr(signal, f"SIG{name}")) for name in names.split()]
    # The tests themselves may be running under nohup.
    script = f"import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL){SIGNALLED}"
    done = subprocess.run([sys.executable, "-c", script, manner, *map(str, numbers)], cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (-numbers[0] * ends, [])


def test_layers_that_spilled_are_removed_by_a_signal_that_comes_after_the_solve(tmp_path):
    script = """
import os, signal, gamesolve
options = dict(width=3, height=3, compiled=True, scratch=".")
held = gamesolve.solve("connect-four", **options)
assert not os.listdir() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
spilled = gamesolve.solve("connect-four", memory=1, **options)
assert os.listdir() and spilled.after(0, 1).moves == held.after(0, 1).moves
signal.raise_signal(signal.SIGTERM)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path)
    assert (done.returncode, os.listdir(tmp_path)) == (-signal.SIGTERM, [])
