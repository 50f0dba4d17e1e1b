"""The search as machine code, with its table in one array."""

from contextlib import suppress
from typing import Any

import numpy as np

from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.compiler.library import registers as r
from gamesolve.compiler.workspace import Workspace
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search import primitives
from gamesolve.solvers.search.referee import Referee

_STACK_ROWS = 4 * ab.MOST_DEPTH
_MOST_REPLAYED = 100


class CompiledSearch:
    """The expander's keys must hold the seat, where seats rotate."""

    def __init__(self, referee: Referee, expander: Expander, memory: int) -> None:
        self.referee, self.expander = referee, expander
        width = expander.form.width
        self.work, self.path = (
            np.zeros(_STACK_ROWS * ab.FIELDS, np.int64),
            np.zeros(ab.MOST_DEPTH + 1, np.int64),
        )
        self.run, self._history = np.zeros(ab.RUN_FIELDS, np.int64), np.zeros(ab.HISTORY, np.int64)
        movers, entries, first_edge, signatures = np.zeros((4, _STACK_ROWS + 1), np.int64)
        self._nodes = primitives.Nodes(
            keys=np.zeros((_STACK_ROWS, width), np.int64),
            movers=movers,
            entries=entries,
            first_edge=first_edge,
            rewards=np.zeros(_STACK_ROWS * bool(expander.rules.reward), np.int64),
            signatures=signatures,
            ending_points=np.empty((0, 2), np.int64),
            reward_points=np.empty((0, 2), np.int64),
            registers=expander.workspace.registers,
            seam=np.array([expander.code.address, 0, 0, 0], np.int64),
            table=np.zeros((min(max(16, memory // (8 * (width + 3))), 2**32), width + 3), np.int64),
        )

    def place_root(self, position: Position) -> None:
        self._nodes.keys[0], self._nodes.seam[primitives.FILLED_IN] = self.expander.form.key(position), 0

    def position(self, node: int) -> Position:
        return self.expander.position(self._nodes.keys[node].tolist())

    def advance(self, until: int) -> int:
        """Anything unusual stops the kernel. Python then expands the node at which it stopped."""
        expander, began = self.expander, int(self.run[ab.VISITS])
        try:
            while True:
                self._prepare(expander.workspace)
                verdict = primitives.advance.compiled(
                    self._nodes, self.work, self.path, self._history, self.run, until
                )
                expander.note_rows(int(self.run[ab.VISITS]) - began)
                began = int(self.run[ab.VISITS])
                if verdict != ab.NEEDS_PYTHON:
                    break
                if not self._fill_in(self.path[self.run[ab.DEPTH]], self._nodes.seam[primitives.FIRST_CHILD]):
                    return ab.TOO_DEEP
        except Suspect as suspect:
            expander.check_constants()
            raise expander.diagnose(suspect.args[0]) from None
        return int(verdict)

    def replay_last_line(self) -> None:
        """Hold the rules to Python along the line that settled the search, which is still on the stack."""
        with suppress(Suspect):
            self.expander.replay(self._nodes.keys[np.unique(self.path)[:_MOST_REPLAYED]])

    def _prepare(self, workspace: Workspace) -> None:
        nodes, expander = self._nodes, self.expander
        self._nodes = nodes = nodes._replace(
            ending_points=_grown(nodes.ending_points, len(expander.endings)),
            reward_points=_grown(nodes.reward_points, len(expander.rewards)),
            registers=workspace.registers,
        )
        arrays = (
            nodes.keys,
            nodes.movers,
            nodes.entries,
            nodes.first_edge,
            nodes.keys,
            nodes.rewards,
            nodes.signatures,
        )
        workspace.registers[r.KEYS : r.TIERS + 1] = [each.ctypes.data for each in arrays]
        workspace.registers[r.EDGE_ROOM], nodes.seam[primitives.REGISTERS] = _STACK_ROWS, workspace.address
        workspace.reset()

    def _fill_in(self, node: int, first: int) -> bool:
        """False if the stack has no room for the children."""
        nodes, expander = self._nodes, self.expander
        batch = expander.expand(nodes.keys[node : node + 1])
        if (end := first + len(batch.children)) > _STACK_ROWS:
            return False
        judged = expander.expand(batch.children, shallow=True)
        nodes.keys[first:end], nodes.first_edge[node + 1] = batch.children, end
        nodes.signatures[first:end] = range(end - first)
        if len(nodes.rewards):
            nodes.rewards[first:end] = batch.rewards
        self._prepare(expander.workspace)
        for rows, found in ((slice(node, node + 1), batch), (slice(first, end), judged)):
            nodes.movers[rows], nodes.entries[rows] = found.movers, found.entries
            for mover, entry in zip(found.movers.tolist(), found.entries.tolist(), strict=True):
                if mover == FINISHED_NODE:
                    self._nodes.ending_points[entry] = self.referee.points(expander.endings[entry])
                else:
                    self.referee.seat(mover)
        for entry in set(batch.rewards.tolist()):
            self._nodes.reward_points[entry] = self.referee.points(expander.rewards[entry])
        nodes.seam[primitives.FILLED_IN] = 1
        return True


def _grown(points: Any, count: int) -> Any:
    return (
        points
        if count <= len(points)
        else np.concatenate([points, np.full((2 * count, 2), primitives.UNREAD)])
    )
