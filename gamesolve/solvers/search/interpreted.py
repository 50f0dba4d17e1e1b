"""The search over plain Python states, with a cachetools table."""

from collections import defaultdict

from cachetools import LRUCache

from gamesolve.rules.protocol import Position
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search.engine import Engine
from gamesolve.solvers.search.random_play import play_at_random
from gamesolve.solvers.search.referee import Referee

_BYTES_PER_ENTRY = 600
_UNKNOWN = (-ab.INFINITY, ab.INFINITY, ab.NO_TOTAL)


class InterpretedEngine(Engine):
    def __init__(self, referee: Referee, memory: int) -> None:
        super().__init__(referee)
        self.stack = self._new_stack({}, defaultdict(int), defaultdict(int))
        self._table: LRUCache[Position, tuple[int, int, int]] = LRUCache(max(16, memory // _BYTES_PER_ENTRY))
        self._advance = ab.with_primitives(
            ab.advance,
            branch=self._branch,
            recall=lambda nodes, node: self._table.get(nodes[node], _UNKNOWN),
            remember=self._remember,
            same=lambda nodes, one, other: nodes[one] == nodes[other],
            is_marked=lambda _nodes, _node: False,
        )

    def position(self, node: int) -> Position:
        found: Position = self.stack.nodes[node]
        return found

    def _stacks(self) -> list[ab.Stack]:
        return [self.stack]

    def _place_root(self) -> None:
        self.stack.nodes[0] = self._root

    def _search(self, visits: int) -> int:
        before = self.stack.run[ab.VISITS]
        verdict = self._advance(self.stack, self._question, before + visits)
        self.visits += self.stack.run[ab.VISITS] - before
        return verdict

    def _play_at_random(self, moves: int) -> None:
        play = ab.with_primitives(play_at_random, branch=self._branch)
        play(self.stack, self._tally, self.stack.run[ab.VISITS] + moves)

    def _branch(
        self, nodes: dict[int, Position], work: dict[int, int], node: int, first: int, only: int
    ) -> int:
        referee, parent, above = self.referee, nodes[node], node * ab.FIELDS
        stage = referee.stage(parent)
        if stage.payoffs:
            work[above + ab.LEAD], work[above + ab.TOTAL] = referee.points(stage.payoffs)
        moves = stage.moves[:only][-1:] if only else stage.moves
        for row, move in enumerate(moves, first):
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
            reply = work[above + ab.CHANGE], change
            for field, part in ((ab.NAME, move), (ab.CHANGE, change), (ab.REPLY, reply)):
                work[at + field] = hash((field, part)) & (ab.SIGNATURES - 2) | stage.mover
        return first + len(moves)

    def _remember(
        self, nodes: dict[int, Position], node: int, lower: int, upper: int, total: int, _effort: int
    ) -> None:
        known = self._table.get(nodes[node], _UNKNOWN)
        self._table[nodes[node]] = max(lower, known[0]), min(upper, known[1]), total
