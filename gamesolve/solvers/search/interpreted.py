"""The search over plain Python states, with a cachetools table."""

from collections import defaultdict
from types import FunctionType
from typing import Any

from cachetools import LRUCache

from gamesolve.rules.protocol import Position
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.referee import Referee

_BYTES_PER_ENTRY = 600
_UNKNOWN = (-ab.INFINITY, ab.INFINITY, ab.NO_TOTAL)


class InterpretedSearch:
    def __init__(self, referee: Referee, memory: int) -> None:
        self.referee = referee
        self.nodes: dict[int, Position] = {}
        self.work: dict[int, int] = defaultdict(int)
        self.path: dict[int, int] = defaultdict(int)
        self.run = [0] * ab.RUN_FIELDS
        self._table: LRUCache[Position, tuple[int, int, int]] = LRUCache(max(16, memory // _BYTES_PER_ENTRY))
        self._history = [0] * ab.HISTORY
        scope = {
            **vars(ab),
            "branch": self._branch,
            "recall": lambda nodes, node: self._table.get(nodes[node], _UNKNOWN),
            "remember": self._remember,
            "same": lambda nodes, one, other: nodes[one] == nodes[other],
        }
        self._advance = FunctionType(ab.advance.__code__, scope)

    def place_root(self, position: Position) -> None:
        self.nodes[0] = position

    def position(self, node: int) -> Position:
        return self.nodes[node]

    def advance(self, until: int) -> int:
        return int(self._advance(self.nodes, self.work, self.path, self._history, self.run, until))

    def _branch(self, nodes: dict[int, Position], work: dict[int, int], node: int, first: int) -> int:
        referee, parent, above = self.referee, nodes[node], node * ab.FIELDS
        stage = referee.stage(parent)
        if stage.payoffs:
            work[above + ab.LEAD], work[above + ab.TOTAL] = referee.points(stage.payoffs)
        for row, move in enumerate(stage.moves, first):
            nodes[row] = child = referee.child(parent, move)
            at = row * ab.FIELDS
            work[at + ab.MOVER], work[at + ab.LEAD], work[at + ab.TOTAL] = referee.judge(child)
            work[at + ab.BOUND] = 0 if work[at + ab.MOVER] == ab.FINISHED else referee.bound(child)
            if referee.rules.reward:
                lead, total = referee.points(referee.rules.scored_by(parent.state, move, stage.mover))
                work[at + ab.GAINED], work[at + ab.PAID] = (
                    work[above + ab.GAINED] + lead,
                    work[above + ab.PAID] + total,
                )
            change = child.state - parent.state if type(child.state) is type(parent.state) is int else move
            work[at + ab.MOVE] = hash((stage.mover, change)) % ab.HISTORY
        return first + len(stage.moves)

    def _remember(self, nodes: Any, node: int, lower: int, upper: int, total: int, _effort: int) -> None:
        known = self._table.get(nodes[node], _UNKNOWN)
        self._table[nodes[node]] = max(lower, known[0]), min(upper, known[1]), total
