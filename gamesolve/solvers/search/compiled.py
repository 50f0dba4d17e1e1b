"""The search as machine code, on every core."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

import numpy as np

from gamesolve.compiler.expander import Expander, Suspect
from gamesolve.compiler.library import registers as r
from gamesolve.crossovers import VISITS_WORTH_THREADS
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.search import alpha_beta as ab
from gamesolve.solvers.search import primitives
from gamesolve.solvers.search.engine import Engine
from gamesolve.solvers.search.referee import Referee
from gamesolve.solvers.search.table import TranspositionTable, grown, new_table

_STACK_ROWS, _HELPER_ROWS = 4 * ab.MOST_DEPTH, 100_000
_MOST_REPLAYED = 100


class CompiledEngine(Engine):
    """The expander's keys must hold the seat, where seats rotate. `question` is like all that will come."""

    def __init__(self, referee: Referee, expander: Expander, memory: int, question: ab.Question) -> None:
        super().__init__(referee)
        self.expander = expander
        self._table = new_table(memory, expander.form.length, expander.form.by_seat, question)
        self._advance = primitives.advance_for(question[1:], self._table[2:])
        self._marks = np.zeros(primitives.MARKS + 1, np.int64)
        self._lanes = [self._new_lane(_STACK_ROWS)]
        self._busy, self._began = self._lanes[:], 0
        self._pool: Executor | None = None
        self._threads = 1

    def work_with(self, pool: Executor, threads: int) -> None:
        """This thread is one of those counted. The pool gives the others."""
        self._pool, self._threads = pool, threads

    def position(self, node: int) -> Position:
        return self.expander.position(self.stack.nodes.keys[node].tolist())

    def replay_last_line(self) -> None:
        """Hold the rules to Python along the line that settled the search, which is still on the stack."""
        with suppress(Suspect):
            self.expander.replay(self.stack.nodes.keys[np.unique(self.stack.path[:_MOST_REPLAYED])])

    def _new_lane(self, rows: int) -> "_Lane":
        movers, entries, first_edge, signatures = np.zeros((4, rows + 1), np.int64)
        nodes = primitives.Nodes(
            keys=np.zeros((rows, self.expander.form.width), np.int64),
            movers=movers,
            entries=entries,
            first_edge=first_edge,
            rewards=np.zeros(rows * bool(self.expander.rules.reward), np.int64),
            signatures=signatures,
            ending_points=np.empty((0, 2), np.int64),
            reward_points=np.empty((0, 2), np.int64),
            registers=None,
            call=np.array([self.expander.code.address, *[0] * 16], np.int64),
            table=self._table,
            marks=self._marks,
        )
        work, path = np.zeros(rows * ab.FIELDS, np.int64), np.zeros(min(rows, ab.MOST_DEPTH) + 1, np.int64)
        return _Lane(self.referee, self.expander, self._new_stack(nodes, work, path))

    def _stacks(self) -> list[ab.Stack]:
        return [lane.stack for lane in self._lanes]

    def _place_root(self) -> None:
        for stack in self._stacks():
            stack.nodes.keys[0], stack.nodes.call[primitives.FILLED_IN] = (
                self.expander.form.key(self._root),
                0,
            )
        self._marks[:], self._busy, self._began = 0, self._lanes[:1], self.visits
        self.stack = self._lanes[0].stack

    def _play_at_random(self, moves: int) -> None:
        lane = self._lanes[0]
        until = lane.stack.run[ab.VISITS] + moves
        # Random play looks nothing up, so it should fetch no bucket.
        lane.use(self._table._replace(buckets=0))
        lane.run(lambda stack: primitives.play_at_random.compiled(stack, self._tally, until))

    def _search(self, visits: int) -> int:
        """One round, which ends for all as soon as it does for one."""
        self._table = grown(self._table, self.visits)
        if self._began <= self.visits - VISITS_WORTH_THREADS:
            self._call_helpers()
        first, *helpers = lanes = self._busy
        self._marks[primitives.MARKS], before = 0, sum(lane.stack.run[ab.VISITS] for lane in lanes)
        futures = [self._pool.submit(self._round, lane, visits) for lane in helpers] if self._pool else []
        verdicts = [self._round(first, visits), *(future.result() for future in futures)]
        self.visits += sum(lane.stack.run[ab.VISITS] for lane in lanes) - before
        for lane, verdict in zip(lanes, verdicts, strict=True):
            if verdict == ab.TOO_DEEP and lane is not first:
                self._busy = [each for each in self._busy if each is not lane]
            elif verdict != ab.PAUSED:
                self.stack = lane.stack
                if isinstance(verdict, Exception):
                    raise verdict
                return verdict
        return ab.PAUSED

    def _call_helpers(self) -> None:
        """Once for a question. A helper has a short stack, and leaves if it runs out."""
        if missing := self._threads - len(self._lanes):
            self._lanes += [self._new_lane(_HELPER_ROWS) for _ in range(missing)]
            self._rewind()
        self._busy, self._began = self._lanes[:], ab.INFINITY

    def _round(self, lane: "_Lane", visits: int) -> int | Exception:
        """An error is given back, to be raised once every thread has stopped."""
        until, has_company = lane.stack.run[ab.VISITS] + visits // len(self._busy) + 1, len(self._busy) > 1
        lane.use(self._table)
        try:
            return lane.run(
                lambda stack: self._advance.compiled(stack, self._question.threshold, until, has_company)
            )
        except Exception as error:
            return error
        finally:
            self._marks[primitives.MARKS] = 1


class _Lane:
    """One stack, and what Python does for it. Any thread may run it, one at a time."""

    def __init__(self, referee: Referee, expander: Expander, stack: ab.Stack) -> None:
        self._referee, self._expander, self.stack = referee, expander, stack

    def use(self, table: TranspositionTable) -> None:
        self.stack = self.stack._replace(nodes=self.stack.nodes._replace(table=table))

    def run(self, kernel: Callable[[ab.Stack], int]) -> int:
        """Anything unusual stops a kernel. Python then expands the node at which it stopped."""
        expander, run = self._expander, self.stack.run
        try:
            while True:
                self._prepare()
                verdict = kernel(self.stack)
                if verdict != ab.NEEDS_PYTHON:
                    return verdict
                if not self._fill_in(self.stack.path[run[ab.DEPTH]]):
                    return ab.TOO_DEEP
        except Suspect as suspect:
            expander.check_constants()
            raise expander.diagnose(suspect.args[0]) from None

    def _prepare(self) -> None:
        nodes, expander, workspace = self.stack.nodes, self._expander, self._expander.workspace
        nodes = nodes._replace(
            ending_points=_grown(nodes.ending_points, len(expander.endings)),
            reward_points=_grown(nodes.reward_points, len(expander.rewards)),
            registers=workspace.registers,
        )
        self.stack = self.stack._replace(nodes=nodes)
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
        workspace.registers[r.EDGE_ROOM], nodes.call[primitives.REGISTERS] = (
            len(nodes.keys),
            workspace.address,
        )
        workspace.reset()

    def _fill_in(self, node: int) -> bool:
        """False if the stack has no room for the children."""
        nodes, expander = self.stack.nodes, self._expander
        first, batch = nodes.call[primitives.FIRST_CHILD], expander.expand(nodes.keys[node : node + 1])
        if (end := first + len(batch.children)) > len(nodes.keys):
            return False
        judged = expander.expand(batch.children, shallow=True)
        nodes.keys[first:end], nodes.first_edge[node + 1] = batch.children, end
        nodes.signatures[first:end] = 0
        if len(nodes.rewards):
            nodes.rewards[first:end] = batch.rewards
        self._prepare()
        for rows, found in ((slice(node, node + 1), batch), (slice(first, end), judged)):
            nodes.movers[rows], nodes.entries[rows] = found.movers, found.entries
            for mover, entry in zip(found.movers.tolist(), found.entries.tolist(), strict=True):
                if mover == FINISHED_NODE:
                    self.stack.nodes.ending_points[entry] = self._referee.points(expander.endings[entry])
                else:
                    self._referee.seat(mover)
        for entry in set(batch.rewards.tolist()):
            self.stack.nodes.reward_points[entry] = self._referee.points(expander.rewards[entry])
        nodes.call[primitives.FILLED_IN] = 1
        return True


def _grown(points: Any, count: int) -> Any:
    return (
        points
        if count <= len(points)
        else np.concatenate([points, np.full((2 * count, 2), primitives.UNREAD)])
    )
