import numpy as np
import pytest

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.search import table as tables
from gamesolve.solvers.search.alpha_beta import INFINITY, STEP, Question

SIGNS, WITH_TOTALS = Question(0, STEP, 0, 0, 0), Question(0, INFINITY, 0, 0, 1)


@Kernel
def store_as_wins(table, keys):
    for node in range(len(keys)):
        tables.store(table, keys, node, STEP, INFINITY, 0, 1)


@Kernel
def count_wins(table, keys):
    found = 0
    for node in range(len(keys)):
        found += tables.look_up(table, keys, node)[0] == STEP
    return found


@pytest.mark.parametrize(("question", "words"), [(SIGNS, 1), (SIGNS, 2), (WITH_TOTALS, 3)])
def test_growing_loses_nothing_and_no_bit_of_a_key_is_ignored(question, words):
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, (500, words + 1))
    keys[:, -1] &= 1
    keys[0] = 0
    first = tables.new_table(37_000_000, words, True, question)
    assert count_wins.compiled(first, keys) == 0
    store_as_wins.compiled(first, keys)
    table = tables.grown(first, 10**9)
    assert table.buckets > first.buckets
    assert 34_000_000 < table.words.nbytes < 37_000_100
    assert count_wins.compiled(table, keys) == len(keys)
    for bit in range(64 * words + 1):
        others = keys.copy()
        others.view(np.uint64)[:, bit // 64] ^= np.uint64(1 << bit % 64)
        assert count_wins.compiled(table, others) == 0
