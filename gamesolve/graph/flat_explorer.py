"""The explorer for compiled rules: the same graph as the interpreted one makes, node for node."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from gamesolve.compiler.expander import Batch, Expander, Suspect
from gamesolve.compiler.keys import KeyForm
from gamesolve.cores import thread_count, thread_pool
from gamesolve.graph.graph import Graph
from gamesolve.graph.limits import check_memory, check_size
from gamesolve.graph.numbering import Numbering
from gamesolve.graph.shortest_line import labels_along
from gamesolve.kernels import Ints, filled
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FINISHED_NODE

_BATCH = 16_384
_REPLAYED_PER_BATCH = 4
_REPLAYED_AT_FIRST = 1000
_MANY_BATCHES, _WORTH_A_BATCH = 1000, 100
_BYTES_PER_STATE = 200


def explore_compiled(
    expander: Expander, line: Line, max_states: int | None, threads: int | None
) -> Graph | None:
    """None if the game is so narrow that plain Python is quicker."""
    explorer = _FlatExplorer(expander, line, max_states)
    try:
        return explorer.run(thread_count(threads))
    except Suspect as suspect:
        blamed = explorer.blamed(suspect.args[0])
        raise blamed from blamed.__cause__


class NumberedStates(Sequence[Any]):
    """The states of a compiled graph, read from their keys when asked for."""

    def __init__(self, form: KeyForm, numbering: Numbering) -> None:
        self.form, self.numbering = form, numbering

    def __len__(self) -> int:
        return self.numbering.count

    def __getitem__(self, node: Any) -> Any:
        if isinstance(node, slice):
            return list(map(self.form.state, self.numbering.keys(node).tolist()))
        return self.form.state(self.numbering.key(node))


class _Nodes(Mapping[Any, int]):
    def __init__(self, states: NumberedStates) -> None:
        self._states, self._form = states, states.form

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[Any]:
        for node, state in enumerate(self._states):
            yield Position(state, self._states.numbering.key(node)[-1]) if self._form.by_seat else state

    def __getitem__(self, wanted: Any) -> int:
        key = self._form.key(Position(*wanted) if self._form.by_seat else Position(wanted, None))
        node = None if key is None else self._states.numbering.find(key)
        if node is None:
            raise KeyError(wanted)
        return node


class _FlatExplorer:
    def __init__(self, expander: Expander, line: Line, max_states: int | None) -> None:
        self.expander, self.line, self.max_states = expander, line, max_states
        self.numbering = Numbering(expander.form.width)
        self.numbering.number(expander.keys([line.position]))
        states, rules = NumberedStates(expander.form, self.numbering), expander.rules
        self.graph = Graph(
            players=rules.players,
            discount=rules.discount,
            root_seat=line.position.seat,
            merged=expander.merged,
            states=states,
            nodes=_Nodes(states),
            compiled=True,
        )
        self.entries: dict[Payoffs, int] = {}

    def run(self, threads: int) -> Graph | None:
        """Other threads apply the rules to the next batches, while this one numbers the children."""
        numbering, given, batches = self.numbering, 0, 0
        ahead: deque[Future[Batch]] = deque()
        with thread_pool(max(1, threads - 1)) as pool:
            while ahead or given < numbering.count:
                while len(ahead) < 2 * threads - 1 and numbering.count - given >= (_BATCH if ahead else 1):
                    keys = numbering.keys(slice(given, given + _BATCH))
                    sample = max(_REPLAYED_PER_BATCH, _REPLAYED_AT_FIRST // (8 + batches))
                    ahead.append(pool.submit(self.expander.expand, keys, sample))
                    given, batches = given + len(keys), batches + 1
                self._record(ahead.popleft().result())
                self._check_limits()
                if batches > _MANY_BATCHES and given < _WORTH_A_BATCH * batches:
                    return None
        return self._finished()

    def blamed(self, key: list[int]) -> Exception:
        expander, graph = self.expander, self.graph
        # Nodes are numbered as they are met, so the edge that finds one is the first to reach so high.
        highest, first_edge = np.maximum.accumulate(np.asarray(graph.targets)), np.asarray(graph.first_edge)
        node, path = self.numbering.find(key), []
        while node:
            path.append(graph.states[node])
            node = int(first_edge.searchsorted(highest.searchsorted(node), "right")) - 1
        line = labels_along(expander.rules, self.line, path[::-1])
        return blame(expander.diagnose(key), expander.form.state(key), line)

    def _record(self, batch: Batch) -> None:
        graph = self.graph
        entries = np.zeros(max(batch.endings, default=0) + 1, np.int32)
        for entry, payoffs in batch.endings.items():
            entries[entry] = self.entries.setdefault(payoffs, len(self.entries))
        _extend(graph.first_edge, batch.first_edge[1:] + len(graph.targets))
        _extend(graph.targets, self.numbering.number(batch.children))
        _extend(graph.movers, np.where(batch.codes < 0, FINISHED_NODE, batch.codes))
        _extend(graph.entries, entries.take(batch.entries))

    def _check_limits(self) -> None:
        count, form = self.numbering.count, self.expander.form
        distinct = -(-count // self.graph.players) if form.by_seat else count
        check_size(distinct, self.max_states, _BYTES_PER_STATE + 32 * form.width)
        if count > _BATCH:
            check_memory(count)
            report_progress("Exploring states", count)

    def _finished(self) -> Graph:
        graph, form = self.graph, self.expander.form
        graph.payoff_table.extend(self.entries)
        # These two would otherwise be found by a Python loop over every node.
        movers = np.asarray(graph.movers)
        vars(graph)["kinds"] = frozenset(
            each for each in (FINISHED_NODE, *range(graph.players)) if each in movers
        )
        if form.by_seat:
            keys, graph.seats = self.numbering.keys(), filled("h", 0)
            _extend(graph.seats, keys[:, -1])
            states = Numbering(form.length)
            states.number(np.ascontiguousarray(keys[:, :-1]))
            vars(graph)["state_count"] = states.count
            check_size(states.count, self.max_states, _BYTES_PER_STATE)
        return graph


def _extend(array: Any, values: Ints) -> None:
    array.frombytes(np.ascontiguousarray(values, array.typecode).view(np.uint8))
