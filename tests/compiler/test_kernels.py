"""A kernel means the same as machine code and in Python, or says at once that it cannot be compiled."""

import math
import os
import subprocess
import sys
from array import array
from typing import NamedTuple

import numpy as np
import pytest

from gamesolve import GameSolveWarning
from gamesolve.compiler import machine_code
from gamesolve.toolkit import Kernel, filled


class Pair(NamedTuple):
    items: object
    scale: float


def halved(number):
    return number / 2


@Kernel
def summary(pair, marks, grid, start=0):
    total, largest = 0, -math.inf
    for item in pair.items[start:-1]:
        total += pair.scale * item
        largest = max(largest, abs(halved(item)))
    for row in range(grid.shape[0]):
        marks[row] = grid[row, -1] > grid[row][0]
        grid[-1 - row, 1] = row + pair.items[-1]
    return total, largest, marks[-1], math.isnan(largest * 0), None


@pytest.mark.parametrize("typecode", "bBhHiIqd")
@pytest.mark.parametrize("start", [0, 2, -3, 9])
def test_every_kind_of_array_and_result(typecode, start):
    results = []
    for run in (summary.interpreted, summary.compiled):
        marks, grid = np.zeros(3, bool), np.array([[1.5, 0, 2], [3, 0, 1], [0, 0, 7]])
        found = run(Pair(array(typecode, [5, 120, 7, 0, 9]), -0.25), marks, grid, start=start)
        results.append((found, list(map(type, found[:2])), marks.tolist(), grid.tolist()))
    assert results[0] == results[1]


def test_an_array_that_is_only_read_need_not_be_writable():
    assert Kernel(lambda items: items[1] - items[0]).compiled(bytes([200, 3])) == -197


def makes_an_array(items):
    return int(np.cumsum(items)[-1])


def makes_a_list(items):
    return sum([item for item in items])  # noqa: C416


def indexes_by_a_float(items):
    return items[len(items) / 2] if items[0] else 6


@pytest.mark.parametrize(
    ("function", "argument", "cause"),
    [
        (makes_an_array, array("i", [0, 2, 4]), "`numpy.cumsum` is not compiled"),
        (makes_a_list, array("i", [0, 2, 4]), "makes a list"),
        (indexes_by_a_float, array("i", [0, 2, 4]), "not compiled for values of these types"),
        (lambda items: items[2], [0, 1, 6], "is given <class 'list'>"),
        (lambda items: items[2], np.arange(9)[::3], "not a number or a contiguous array"),
    ],
)
def test_what_cannot_be_compiled_is_known_before_it_runs(function, argument, cause):
    with pytest.warns(GameSolveWarning, match=cause):
        assert Kernel(function).compiled(argument) == 6


def test_a_system_that_forbids_machine_code_runs_kernels_in_python(monkeypatch):
    monkeypatch.setattr(machine_code, "system_allows_machine_code", lambda: False)
    with pytest.warns(GameSolveWarning, match="does not let a program run code"):
        assert Kernel(lambda items: len(items)).compiled(filled("i", 4)) == 4


def test_kept_code_follows_helpers_and_constants_in_other_files(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "from gamesolve.toolkit import Kernel\nfrom helpers import STEP, more\n"
        "print(Kernel(lambda n: more(n) + STEP).compiled(1))"
    )

    def printed(step, factor):
        (tmp_path / "helpers.py").write_text(f"STEP = {step}\ndef more(n): return n * {factor}")
        env = os.environ | {"GAMESOLVE_CACHE": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        return int(subprocess.check_output([sys.executable, script], env=env))

    assert [printed(1, 10), printed(2, 10), printed(2, 20), printed(1, 10)] == [11, 12, 22, 11]
    assert len(list((tmp_path / "code").iterdir())) == 3
