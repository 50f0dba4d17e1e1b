"""Timing, and the rows that benchmarks report."""

import json
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

GAMESOLVE = str(Path(sys.executable).with_name("gamesolve"))


class Run(NamedTuple):
    seconds: float
    result: Any
    peak_bytes: int = 0

    def json(self):
        return json.loads(self.result)


class Row(NamedTuple):
    """One comparison: `ours / theirs` against `at_most`, or `theirs / ours` against `at_least`."""

    work: str
    ours: float
    baseline: str = ""
    theirs: float | None = None
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "s"


def timed(function, repeats=3):
    """The quickest of several calls in this process."""
    runs = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = function()
        runs.append(Run(time.perf_counter() - began, result))
    return min(runs, key=lambda run: run.seconds)


def timed_process(*command, repeats=1, env=None):
    """The quickest of several whole processes, with its standard output and its peak memory."""
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as output:
            began = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=output, env=os.environ | (env or {}))
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            assert process.returncode == 0, command
            output.seek(0)
            runs.append(Run(seconds, output.read(), usage.ru_maxrss * 1024))
    return min(runs, key=lambda run: run.seconds)


def installed(peer):
    if find_spec(peer) is None:
        print(f"Skipped: {peer} is not installed.", file=sys.stderr)
    return find_spec(peer) is not None
