"""The search as machine code, which calls the compiled rules by their address."""

from array import array
from typing import NamedTuple

import numpy as np

from gamesolve.analysis.mcts import uct
from gamesolve.analysis.mcts.interpreted import check_mover, row_of
from gamesolve.analysis.mcts.uct import Floats
from gamesolve.analysis.playouts import running_totals
from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Batch, Expander
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library import registers as r
from gamesolve.compiler.library.primitives import call_address
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import SIMULTANEOUS_NODE

_advance = Kernel(uct.advance)


class _Walk(NamedTuple):
    """A `Walk` whose position is the one row of a batch. The tables go by the expander's entries."""

    function: int
    address: int
    registers: Ints
    root: Ints
    key: Ints
    batch: Batch
    discount: float
    endings: Floats
    rewards: Floats
    thresholds: Floats
    first_threshold: Ints
    filled_in: Ints
    """Whether Python has just expanded the row, in its one word."""

    def look(self) -> tuple[int, int]:
        batch, is_filled_in = self.batch, self.filled_in[0]
        self.registers[r.ROW], self.filled_in[0] = 0, 0
        if not is_filled_in and call_address(self.function, self.address):
            return uct.NEEDS_PYTHON, 0
        return (
            uct.NEEDS_PYTHON if batch.movers[0] == SIMULTANEOUS_NODE else batch.movers[0]
        ), batch.first_edge[1]

    def chance_place(self, drawn: float) -> int:
        entry = self.batch.entries[0]
        first, place = self.first_threshold[entry], 0
        while first + place < self.first_threshold[entry + 1] and self.thresholds[first + place] <= drawn:
            place += 1
        return place

    def step(self, place: int, totals: Floats, weight: float) -> float:
        for word in range(len(self.key)):
            self.key[word] = self.batch.children[place, word]
        for column in range(len(totals) if len(self.batch.rewards) else 0):
            totals[column] += weight * self.rewards[self.batch.rewards[place] * len(totals) + column]
        return self.discount

    def add_ending(self, totals: Floats, weight: float) -> None:
        for column in range(len(totals)):
            totals[column] += weight * self.endings[self.batch.entries[0] * len(totals) + column]

    def restart(self) -> None:
        for word in range(len(self.key)):
            self.key[word] = self.root[word]


class CompiledSearch:
    """Searches with one expander, whose keys must hold the seat where seats rotate."""

    def __init__(self, expander: Expander) -> None:
        self.expander, self._room = expander, 0
        self._endings, self._rewards, self._thresholds = array("d"), array("d"), array("d")
        self._first_threshold, self._filled_in = array("q", [0]), array("q", [0])
        self._make_room(16)

    def begin(self, root: Position) -> None:
        self._root = self.expander.keys([root])[0]
        self._key, self._filled_in[0] = self._root.copy(), 0

    def advance(self, tree: uct.SearchTree, until: int) -> None:
        """Whatever is unusual stops the kernel, and Python expands that row. Raises as `expand` does."""
        expander = self.expander
        while not _advance.compiled(self._walk(), tree, until):
            found = expander.expand(self._key[None])
            check_mover(found.movers[0])
            if len(found.children) > self._room:
                self._make_room(2 * len(found.children))
            for own, column in zip(self._batch, found, strict=True):
                own[: len(column)] = column
            self._filled_in[0] = 1

    def _make_room(self, edges: int) -> None:
        expander, self._room = self.expander, edges
        extras = [
            np.zeros(edges * bool(each), np.int64) for each in (expander.rules.reward, expander.has_tiers)
        ]
        by_row = [np.zeros(length, np.int64) for length in (1, 1, 2)]
        self._batch = Batch._make([*by_row, np.zeros((edges, expander.form.width), np.int64), *extras])

    def _walk(self) -> _Walk:
        """Only Python adds an entry, so the tables stay whole while the kernel runs."""
        expander, workspace = self.expander, self.expander.workspace
        for table, entries in ((self._endings, expander.endings), (self._rewards, expander.rewards)):
            for points in entries[len(table) // (expander.rules.players + 1) :]:
                table.extend(row_of(points))
        for chances in expander.distributions[len(self._first_threshold) - 1 :]:
            self._thresholds.extend(running_totals(chances))
            self._first_threshold.append(len(self._thresholds))
        registers = workspace.registers
        registers[r.KEYS : r.TIERS + 1] = [each.ctypes.data for each in (self._key, *self._batch)]
        registers[[r.STOP, r.MODE, r.EDGE_ROOM]] = 1, r.WHOLE, self._room
        workspace.reset()
        return _Walk(
            *(expander.code.address, workspace.address, registers, self._root, self._key, self._batch),
            float(expander.rules.discount or 1),
            *(self._endings, self._rewards, self._thresholds, self._first_threshold, self._filled_in),
        )
