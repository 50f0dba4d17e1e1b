"""Each backup against its definition, on every short list of children."""

from itertools import product

import pytest

from gamesolve.backups.grundy import mex
from gamesolve.backups.minimax import minimax


@pytest.mark.parametrize("quickest_tie", [False, True])
def test_a_winner_hurries_and_a_loser_stalls(quickest_tie):
    for moves in product(product((-(2**62), -1, 0, 1, 2**62), (0, 1, 2)), repeat=3):
        best = max(gain for gain, _ in moves)
        lengths = [plies for gain, plies in moves if gain == best]
        length = max(lengths) if best < 0 else min(lengths) if best > 0 or quickest_tie else lengths[0]
        assert minimax(moves, quickest_tie) == (best, length + 1)


def test_the_mex_of_one_node_is_not_disturbed_by_those_before_it():
    seen_by = [-1] * 5
    for node, values in enumerate(each for count in range(5) for each in product(range(4), repeat=count)):
        assert mex(values, node, seen_by) == min(set(range(5)) - set(values))
