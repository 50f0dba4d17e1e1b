from functools import cache
from itertools import count

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import Game, solve


@frozen
class Subtraction(Game):
    heap: int
    steps: tuple[int, ...]

    def start(self):
        return self.heap

    def moves(self, heap):
        return [step for step in self.steps if step <= heap]

    def play(self, heap, step):
        return heap - step

    def parts(self, heap):
        return [heap]


@frozen
class Splitting(Game):
    """Grundy's game."""

    heap: int

    def start(self):
        return (self.heap,)

    def moves(self, heaps):
        return [(place, piece) for place, size in enumerate(heaps) for piece in range(1, (size + 1) // 2)]

    def play(self, heaps, move):
        place, piece = move
        return tuple(sorted((*heaps[:place], piece, heaps[place] - piece, *heaps[place + 1 :])))

    def parts(self, heaps):
        return [(size,) for size in heaps]


@settings(max_examples=settings().max_examples // 3)
@given(st.integers(1, 30), st.sets(st.integers(1, 7), min_size=1), st.sampled_from([None, "sprague-grundy"]))
def test_the_sequence_agrees_with_the_definition(heap, steps, solver):
    @cache
    def mex(size):
        return next(n for n in count() if n not in {mex(size - step) for step in steps if step <= size})

    solution = solve(Subtraction(heap, tuple(steps)), solver=solver)
    assert solution.details["sequence"] == list(map(mex, range(heap + 1)))
    assert "sequence" not in solution.at(heap).details


@pytest.mark.parametrize(("heap", "solver"), [(13, None), (24, "sprague-grundy")])
def test_grundy_s_game(heap, solver):
    solution = solve(Splitting(heap), solver=solver)
    assert len(solution.details["sequence"]) == heap + 1
    assert "Heaps from 0 have the Grundy values 0 0 0 1 0 2 1 0 2 1 0 2 1 3" in str(solution)
