"""Arrays in memory and in files."""

import platform

import numpy as np
import psutil
import pytest

from gamesolve.solvers.layers import store
from gamesolve.solvers.layers.store import BlockRows, ScratchFiles, Store


def test_pieces_are_joined_from_memory_and_from_files(tmp_path):
    arrays = Store(ScratchFiles(str(tmp_path)), 100)
    narrow, wide = np.arange(80, dtype=np.int8).reshape(-1, 2), 1000 + np.arange(8).reshape(-1, 2)
    spilled, held = arrays.put("narrow", narrow), arrays.put("wide", wide)
    assert [path.name for path in tmp_path.iterdir()] == ["narrow"]
    pieces = [BlockRows(spilled, 3, 7), BlockRows(held, 2, 2), BlockRows(held, 1, 4)]
    assert arrays.joined(pieces).tolist() == narrow[3:7].tolist() + wide[1:].tolist()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc's heap is trimmed.")
def test_a_full_store_gives_back_the_holes_in_the_heap(tmp_path):
    arrays, megabyte = Store(ScratchFiles(str(tmp_path)), 100_000_000), np.ones(1_000_000, np.int8)
    # Too small for mappings of their own, so freeing every other one leaves 60 MB of holes.
    neighbours = [np.ones(100_000, np.int8) for _ in range(1200)]
    del neighbours[::2]
    before = psutil.Process().memory_info().rss
    for number in range(90):
        arrays.put(str(number), megabyte)
    assert psutil.Process().memory_info().rss < before - 30_000_000


@pytest.mark.parametrize(("machine", "budget"), [(4, 2), (16, 5), (256, 64)])
def test_the_default_budget_follows_the_machine(monkeypatch, machine, budget):
    monkeypatch.setattr(store, "machine_memory", lambda: machine * 10**9)
    assert store.default_budget() == budget * 10**9
