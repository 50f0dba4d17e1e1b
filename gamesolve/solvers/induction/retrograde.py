"""Minimax over a whole graph, for one player or two opposed, on whole numbers that stand for the payoffs.

Without cycles this is backward induction: one sweep, each node after its successors. With them it is
retrograde analysis. Endings are taken from the largest lead down, and each lead's results spread backwards
breadth first. A node is settled by its first good move or its last bad one, so a winner hurries and a loser
stalls. Nodes that are never settled are those from which best play goes on for ever.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from gamesolve.arrays import Ints, filled, scattered
from gamesolve.backups.minimax import minimax
from gamesolve.compiler.kernels import Kernel
from gamesolve.crossovers import RETROGRADE_EDGES_WORTH_THREADS, RETROGRADE_NODES_WORTH_SHARING
from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import predecessors
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import Levels, Points

ENDLESS: Final = -1

_MOST_THREADS = 8


class Results(NamedTuple):
    """For each node, seat 0's lead as a level, and the plies to the end."""

    levels: Ints
    plies: Ints


class Retrograde:
    """`scale` is `Points` in a game with rewards, which must have no cycle."""

    def __init__(self, graph: Graph, scale: Levels | Points, threads: int | None = None) -> None:
        self.graph, self.scale = graph, scale
        self.levels = scattered("q" if isinstance(scale, Points) else "i", len(graph))
        self.plies = scattered("i", len(graph), ENDLESS)
        self._results = Results(self.levels, self.plies)
        # In a merged graph a level is the mover's, so it changes sign with each move.
        self._flip = -1 if graph.merged and graph.players == 2 else 1
        endings = array("q", map(scale.level, graph.payoff_table))
        self._steps = 3 * len(graph.targets)
        if graph.order is not None:
            scored = isinstance(scale, Points)
            rewards = (
                (graph.reward_entries, array("q", map(scale.level, graph.reward_table)))
                if scored
                else (filled("i", 0), filled("q", 0))
            )
            edges = graph.first_edge, graph.targets, *rewards, *self._results
            _sweep.sized(self._steps)(graph.order, graph.movers, graph.entries, endings, self._flip, *edges)
        else:
            self._work_backwards(endings, threads)

    def evaluate(self, node: int) -> Evaluation:
        graph = self.graph
        if self.plies[node] == ENDLESS:
            return Evaluation.endless(graph.endless_payoffs(node))
        if isinstance(self.scale, Points):
            return self.scale.evaluation(
                int(self.levels[node]), int(self.plies[node]), graph.totals[node] if graph.totals else None
            )
        return self.scale.evaluation(int(self.levels[node]), int(self.plies[node]))

    def _work_backwards(self, endings: Ints, threads: int | None) -> None:
        graph = self.graph
        open_moves, queue = scattered("i", len(graph)), scattered("i", len(graph))
        first_ending, next_ending = (
            filled("i", max(map(abs, endings), default=0) + 1, -1),
            scattered("i", len(graph)),
        )
        _list_endings.sized(self._steps)(
            graph.first_edge,
            graph.movers,
            graph.entries,
            endings,
            open_moves,
            first_ending,
            next_ending,
            *self._results,
        )
        if len(graph.targets) < RETROGRADE_EDGES_WORTH_THREADS:
            reverse, spread = predecessors(graph.first_edge, graph.targets), _spread.sized(self._steps)
            for node in reversed(first_ending):
                count = _queue_endings.sized(self._steps)(node, next_ending, queue)
                spread(
                    queue,
                    0,
                    count,
                    True,
                    *reverse,
                    graph.movers,
                    self._flip,
                    open_moves,
                    queue,
                    *self._results,
                )
        else:
            self._in_parallel(first_ending, next_ending, open_moves, queue, threads)

    def _in_parallel(
        self, first_ending: Ints, next_ending: Ints, open_moves: Ints, queue: Ints, threads: int | None
    ) -> None:
        """Each thread owns a range of nodes, turns their edges round, and alone writes their results.

        They go through the nodes that were settled in one ply together, and so settle those of the next.
        """
        import numpy as np

        from gamesolve.cores import thread_count, thread_pool

        graph, count = self.graph, min(thread_count(threads), _MOST_THREADS)
        cuts = [bisect_left(graph.first_edge, len(graph.targets) * part // count) for part in range(count)]
        shares = [range(*ends) for ends in pairwise([*cuts, len(graph)])]
        settled = [np.empty(len(share), np.int32) for share in shares]

        def spread(part: int, nodes: Ints) -> Ints:
            shared = graph.movers, self._flip, open_moves, settled[part], *self._results
            first_source, sources = reverses[part]
            return settled[part][
                : _spread.compiled(nodes, 0, len(nodes), False, first_source, sources, *shared)
            ]

        with thread_pool(count) as pool:
            reverses = list(
                pool.map(lambda share: predecessors(graph.first_edge, graph.targets, share), shares)
            )
            for node in reversed(first_ending):
                nodes = np.asarray(queue)[: _queue_endings.compiled(node, next_ending, queue)]
                while len(nodes):
                    each = pool.map if len(nodes) > RETROGRADE_NODES_WORTH_SHARING else map
                    nodes = np.concatenate(list(each(spread, range(count), [nodes] * count)))


@Kernel
def _sweep(
    order: Ints,
    movers: Ints,
    entries: Ints,
    ending_levels: Ints,
    flip: int,
    first_edge: Ints,
    targets: Ints,
    reward_entries: Ints,
    reward_levels: Ints,
    levels: Ints,
    plies: Ints,
) -> None:
    has_rewards = len(reward_levels) > 0

    def moves(node: int, side: int) -> Iterator[tuple[int, int]]:
        sign = side * flip
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            gain = sign * levels[target]
            if has_rewards:
                gain += side * reward_levels[reward_entries[edge]]
            yield gain, plies[target]

    for node in order:
        if movers[node] == FINISHED_NODE:
            levels[node], plies[node] = ending_levels[entries[node]], 0
        else:
            side = 1 if movers[node] == 0 else -1
            gain, plies[node] = minimax(moves(node, side))
            levels[node] = side * gain


@Kernel
def _list_endings(
    first_edge: Ints,
    movers: Ints,
    entries: Ints,
    ending_levels: Ints,
    open_moves: Ints,
    first_ending: Ints,
    next_ending: Ints,
    levels: Ints,
    plies: Ints,
) -> None:
    """Count each node's moves, and link the finished nodes in a list for each size of lead."""
    for node in range(len(movers)):
        open_moves[node] = first_edge[node + 1] - first_edge[node]
        if movers[node] == FINISHED_NODE:
            levels[node], plies[node] = ending_levels[entries[node]], 0
            size = abs(levels[node])
            next_ending[node], first_ending[size] = first_ending[size], node


@Kernel
def _queue_endings(node: int, next_ending: Ints, queue: Ints) -> int:
    count = 0
    while node >= 0:
        queue[count], node = node, next_ending[node]
        count += 1
    return count


@Kernel
def _spread(
    nodes: Ints,
    head: int,
    stop: int,
    to_the_end: bool,
    first_source: Ints,
    sources: Ints,
    movers: Ints,
    flip: int,
    open_moves: Ints,
    settled: Ints,
    levels: Ints,
    plies: Ints,
) -> int:
    """Tell the predecessors of some settled nodes, and list in `settled` those that this settles.

    With `to_the_end`, the two arrays are one queue, which is followed until it is empty. Gives its length.
    """
    tail = stop if to_the_end else 0
    while head < (tail if to_the_end else stop):
        node = nodes[head]
        head += 1
        level = flip * levels[node]
        for place in range(first_source[node], first_source[node + 1]):
            source = sources[place]
            if not open_moves[source]:
                continue
            open_moves[source] -= 1
            if open_moves[source] and (level if flip < 0 or movers[source] == 0 else -level) < 0:
                continue
            open_moves[source], levels[source], plies[source] = 0, level, plies[node] + 1
            settled[tail] = source
            tail += 1
    return tail
