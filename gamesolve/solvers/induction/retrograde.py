"""Minimax over a whole graph, for one player or two opposed, on whole numbers that stand for the payoffs.

Without cycles this is backward induction: one sweep, each node after its successors. With them it is
retrograde analysis. Endings are taken from the largest lead down, and each lead's results spread backwards
breadth first. A node is settled by its first good move or its last bad one, so a winner hurries and a loser
stalls. Nodes that are never settled are those from which best play goes on for ever.
"""

from array import array
from collections.abc import Iterator
from typing import Final

from gamesolve.arrays import Ints, filled, scattered
from gamesolve.backups.minimax import minimax
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import Predecessors, predecessors
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import Levels, Points

ENDLESS: Final = -1


class Retrograde:
    """For each node, seat 0's lead as a level, and the plies to the end.

    `scale` is `Points` in a game with rewards, which must have no cycle.
    """

    def __init__(self, graph: Graph, scale: Levels | Points) -> None:
        self.graph, self.scale = graph, scale
        self.levels = scattered("q" if isinstance(scale, Points) else "i", len(graph))
        self.plies = scattered("i", len(graph), ENDLESS)
        # In a merged graph a level is the mover's, so it changes sign with each move.
        flip = -1 if graph.merged and graph.players == 2 else 1
        endings, steps = array("q", map(scale.level, graph.payoff_table)), 3 * len(graph.targets)
        nodes = graph.movers, graph.entries, endings, flip, graph.first_edge
        if graph.order is not None:
            entries, rewards = filled("i", 0), array("q")
            if isinstance(scale, Points):
                entries, rewards = graph.reward_entries, array("q", map(scale.level, graph.reward_table))
            _sweep.sized(steps)(graph.order, *nodes, graph.targets, entries, rewards, self.levels, self.plies)
        else:
            first_ending = filled("i", max(map(abs, endings), default=0) + 1, -1)
            next_ending, open_moves, queue = (scattered("i", len(graph)) for _ in range(3))
            reverse = predecessors(graph.first_edge, graph.targets)
            _work_backwards.sized(steps)(
                *nodes, reverse, first_ending, next_ending, open_moves, queue, self.levels, self.plies
            )

    def evaluate(self, node: int) -> Evaluation:
        graph, level, plies = self.graph, int(self.levels[node]), int(self.plies[node])
        if plies == ENDLESS:
            return Evaluation.endless(graph.endless_payoffs(node))
        if isinstance(self.scale, Points):
            return self.scale.evaluation(level, plies, graph.totals[node] if graph.totals else None)
        return self.scale.evaluation(level, plies)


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
def _work_backwards(
    movers: Ints,
    entries: Ints,
    ending_levels: Ints,
    flip: int,
    first_edge: Ints,
    reverse: Predecessors,
    first_ending: Ints,
    next_ending: Ints,
    open_moves: Ints,
    queue: Ints,
    levels: Ints,
    plies: Ints,
) -> None:
    """`first_ending` and `next_ending` link the finished nodes, in a list for each size of lead."""
    first_source, sources = reverse
    for node in range(len(movers)):
        open_moves[node] = first_edge[node + 1] - first_edge[node]
        if movers[node] == FINISHED_NODE:
            levels[node], plies[node] = ending_levels[entries[node]], 0
            size = abs(levels[node])
            next_ending[node], first_ending[size] = first_ending[size], node
    head = tail = 0
    for size in range(len(first_ending) - 1, -1, -1):
        node = first_ending[size]
        while node >= 0:
            queue[tail], node = node, next_ending[node]
            tail += 1
        while head < tail:
            node = queue[head]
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
                queue[tail] = source
                tail += 1
