"""A solve that is told to end takes its scratch files with it."""

import os
import signal
import subprocess
import sys

import pytest

SIGNALLED = """
import os, signal, sys, tempfile
from gamesolve.termination import unwinding_on_terminate

first, *more = map(int, sys.argv[2:])
if sys.argv[1] == "nohup":
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
with unwinding_on_terminate(), tempfile.TemporaryDirectory(dir="."):
    try:
        signal.raise_signal(first)
    finally:
        for number in more:
            signal.raise_signal(number)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs SIGHUP")
@pytest.mark.parametrize(
    ("manner", "names", "ends"),
    [
        ("plain", "TERM", True),
        ("plain", "HUP", True),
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
