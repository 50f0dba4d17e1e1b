"""An annotation may name what is imported only for a type checker."""

import sys
from pathlib import Path

GAME = """
class Take:
    def __init__(self, steps: Sequence[int] = (1, 2), heap: int = 10):
        self.steps, self.heap = steps, heap
    def start(self) -> Heap: return self.heap
    def moves(self, heap: Heap) -> Sequence[int]: return [take for take in self.steps if take <= heap]
    def play(self, heap: Heap, take: int) -> Heap: return heap - take
    def show(self, heap: Heap) -> str: return "|" * heap
    def squares_to_click(self, heap: Heap, take: int) -> Squares: return [(0, take - 1)]
"""


def test_its_field_is_read_as_its_default_suggests(cli):
    # Before Python 3.14, annotations are lazy only on request.
    Path("take.py").write_text("from __future__ import annotations" * (sys.version_info < (3, 14)) + GAME)
    solved = cli.json("solve take.py --steps 1,3 --heap 8 --save kept")
    assert (solved["parameters"], solved["winner"]) == ({"steps": [1, 3], "heap": 8}, 1)
    assert cli.json("query kept --game take.py") == solved
    cli.text("draw take.py -o take.html")
