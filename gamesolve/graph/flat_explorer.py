"""The explorer for compiled rules: the same graph as the interpreted one makes, node for node."""

from array import array
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

import numpy as np

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.expander import Batch, Expander, Suspect
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.refusal import Cause, NotCompilable
from gamesolve.cores import thread_count, thread_pool
from gamesolve.crossovers import BATCHES_BEFORE_JUDGING, STATES_WORTH_A_BATCH
from gamesolve.graph.completion import completed
from gamesolve.graph.graph import Graph
from gamesolve.graph.limits import LEAST_BYTES_PER_STATE, check_memory, check_size
from gamesolve.graph.numbering import NumberedKeys, Numbering
from gamesolve.graph.shortest_line import labels_along
from gamesolve.progress import report_progress
from gamesolve.rules.blame import blame
from gamesolve.rules.lines import Line
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE

Entry = TypeVar("Entry")

_MOST_ROWS, _MOST_EDGES, _FEWEST_ROWS = 32_768, 250_000, 512


class BetterInLayers(Exception):
    """The graph has grown large, and the game is of a kind that layers may take."""


Outgrows = Callable[[Expander, Graph], bool]


def explore_compiled(
    expander: Expander,
    line: Line,
    max_states: int | None,
    threads: int | None,
    outgrows: Outgrows | None = None,
) -> Graph:
    explorer = _FlatExplorer(expander, line, max_states, outgrows)
    try:
        return completed(explorer.run(thread_count(threads)), expander.rules, line)
    except Suspect as suspect:
        expander.check_constants()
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

    def get(self, wanted: Any, /) -> int | None:
        """As `Graph.nodes`."""
        key = self.form.key(Position(*wanted) if self.form.by_seat else Position(wanted, None))
        return None if key is None else self.numbering.find(key)


class _UsedEntries(Generic[Entry]):
    """An expander's table, in the order in which the graph first uses its entries."""

    def __init__(self, source: Sequence[Entry], table: list[Entry]) -> None:
        self._source, self._table, self._places = source, table, np.empty(0, np.int32)

    def __call__(self, entries: Ints) -> Ints:
        if len(self._places) < len(self._source):
            self._places = np.append(self._places, np.full(2 * len(self._source), -1, np.int32))
        places = self._places.take(entries)
        if places.min(initial=0) >= 0:
            return places
        for entry in dict.fromkeys(entries[places < 0].tolist()):
            self._places[entry] = len(self._table)
            self._table.append(self._source[entry])
        return self._places.take(entries)


class _FlatExplorer:
    def __init__(
        self, expander: Expander, line: Line, max_states: int | None, outgrows: Outgrows | None
    ) -> None:
        self.expander, self.line, self.max_states, self.outgrows = expander, line, max_states, outgrows
        self.numbering = Numbering(expander.form.width)
        self.numbering.number(expander.keys([line.position]))
        states, rules = NumberedStates(expander.form, self.numbering), expander.rules
        self.graph = graph = Graph(
            players=rules.players,
            discount=rules.discount,
            root_seat=line.position.seat,
            merged=expander.merged,
            states=states,
            reward_entries=filled("i", 0) if rules.reward else None,
            nodes=states,
            compiled=True,
        )
        self._entries = {
            FINISHED_NODE: _UsedEntries(expander.endings, graph.payoff_table),
            CHANCE_NODE: _UsedEntries(expander.distributions, graph.distribution_table),
        }
        self._rewards = _UsedEntries(expander.rewards, graph.reward_table)
        self._checked = 0

    def run(self, threads: int) -> Graph:
        """Other threads apply the rules and look the children up. This one numbers those that are new."""
        numbering, graph, given, batches = self.numbering, self.graph, 0, 0
        ahead: deque[Future[tuple[Batch, Ints]]] = deque()
        with thread_pool(threads) as pool:
            while ahead or given < numbering.count:
                most = max(
                    _FEWEST_ROWS // 8,
                    min(_MOST_ROWS, _MOST_EDGES * (len(graph) + 1) // (len(graph.targets) + 64)),
                )
                rows = min(most, max(_FEWEST_ROWS, (numbering.count - given) // threads + 1))
                while len(ahead) < 2 * threads - 1 and numbering.count - given >= (rows // 2 if ahead else 1):
                    keys = numbering.keys(slice(given, given + rows))
                    given, batches = given + len(keys), batches + 1
                    if ahead or len(keys) >= min(most, _FEWEST_ROWS):
                        ahead.append(pool.submit(self._expand, keys, numbering.known))
                    else:
                        self._record(self.expander.expand(keys), None)
                        break
                if ahead:
                    self._record(*ahead.popleft().result())
                self._check_limits()
                if batches > BATCHES_BEFORE_JUDGING and given < STATES_WORTH_A_BATCH * batches:
                    raise NotCompilable(
                        Cause("the game is so long and narrow that machine code would not be quicker")
                    )
        return self._finished()

    def _expand(self, keys: Ints, known: NumberedKeys) -> tuple[Batch, Ints]:
        batch = self.expander.expand(keys)
        return batch, known.numbers(batch.children)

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

    def _record(self, batch: Batch, numbers: Ints) -> None:
        graph, movers, entries = self.graph, batch.movers, batch.entries
        for kind, renumbered in self._entries.items():
            if len(rows := np.flatnonzero(movers == kind)):
                entries[rows] = renumbered(entries.take(rows))
        for row in np.flatnonzero(movers == SIMULTANEOUS_NODE).tolist() if self.expander.joints else ():
            graph.shapes[len(graph) + row], held = self.expander.joints[entries[row]]
            entries[row] = 0
            if held:
                graph.held[len(graph) + row] = dict(held)
        if graph.reward_entries is not None:
            _extend(graph.reward_entries, self._rewards(batch.rewards))
        _extend(graph.first_edge, batch.first_edge[1:] + len(graph.targets))
        _extend(graph.targets, self.numbering.number(batch.children, numbers))
        _extend(graph.movers, movers)
        _extend(graph.entries, entries)

    def _check_limits(self) -> None:
        count, form, graph = self.numbering.count, self.expander.form, self.graph
        distinct = -(-count // graph.players) if form.by_seat else count
        if self.outgrows and not graph.shapes and self.outgrows(self.expander, graph):
            raise BetterInLayers
        check_size(distinct, self.max_states, LEAST_BYTES_PER_STATE + 24 * form.width)
        if len(graph.targets) > self._checked + _MOST_EDGES:
            self._checked = len(graph.targets)
            check_memory(count)
            report_progress("Exploring states", count)

    def _finished(self) -> Graph:
        graph, form = self.graph, self.expander.form
        if form.by_seat:
            keys, graph.seats = self.numbering.keys(), filled("h", 0)
            _extend(graph.seats, keys[:, -1])
            states = Numbering(form.length)
            states.number(np.ascontiguousarray(keys[:, :-1]))
            vars(graph)["state_count"] = states.count
            check_size(states.count, self.max_states, LEAST_BYTES_PER_STATE)
        return graph


def _extend(items: "array[int]", values: Ints) -> None:
    items.frombytes(np.ascontiguousarray(values, items.typecode).view(np.uint8).data)
