"""Minimax where only the ending matters, on whole numbers that stand for the endings."""

from array import array
from typing import Final

from gamesolve.graph.graph import Graph
from gamesolve.graph.predecessors import predecessors
from gamesolve.graph.waves import Waves
from gamesolve.kernels import Ints, Kernel, scattered
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.levels import Levels

ENDLESS: Final = -1


class Retrograde:
    """The level and plies of every node, in a game for one, or two opposed, with nothing but endings."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.scale = Levels.of(graph.payoff_table, graph.players)
        self.levels, self.plies = scattered("i", len(graph)), scattered("i", len(graph), ENDLESS)
        endings = array("i", map(self.scale.level, graph.payoff_table))
        flip = -1 if graph.merged and graph.players == 2 else 1
        shared = (graph.first_edge, graph.movers, graph.entries, endings, flip, self.levels, self.plies)
        steps = 3 * len(graph.targets)
        if graph.waves:
            _sweep_waves(graph.waves, *shared[1:])
        elif graph.order is not None:
            _sweep.sized(steps)(*shared, graph.targets, graph.order)
        else:
            reverse = predecessors(graph.first_edge, graph.targets)
            work = [scattered("i", len(graph)) for _ in range(3)]
            _retrograde.sized(steps)(*shared, *reverse, scattered("i", len(self.scale.sizes), -1), *work)

    def evaluate(self, node: int) -> Evaluation:
        if self.plies[node] == ENDLESS:
            return Evaluation.endless(self.graph.endless_payoffs(node))
        return self.scale.evaluation(int(self.levels[node]), int(self.plies[node]))


def _sweep_waves(
    waves: Waves, movers: Ints, entries: Ints, ending_levels: Ints, flip: int, levels: Ints, plies: Ints
) -> None:
    """`_sweep`, a wave at a time."""
    import numpy as np

    movers, levels, plies = np.asarray(movers), np.asarray(levels), np.asarray(plies)
    finished = movers == FINISHED_NODE
    levels[finished], plies[finished] = np.asarray(ending_levels)[np.asarray(entries)[finished]], 0
    for nodes, targets, starts in waves:
        sides = np.where(movers[nodes] == 0, 1, -1)
        gains = np.repeat(flip * sides, np.diff(starts, append=len(targets))) * levels.take(targets)
        # Among ties the earliest edge is best, and its place is kept where a win keeps its plies.
        details = np.where(gains == 0, -np.arange(len(targets)), -np.sign(gains) * plies.take(targets))
        best = np.maximum.reduceat((gains << 32) + details, starts)
        gain = (best + 2**31) >> 32
        detail = np.abs(best - (gain << 32))
        levels[nodes] = sides * gain
        plies[nodes] = 1 + np.where(gain == 0, plies.take(targets.take(detail, mode="clip")), detail)


@Kernel
def _sweep(
    first_edge: Ints,
    movers: Ints,
    entries: Ints,
    ending_levels: Ints,
    flip: int,
    levels: Ints,
    plies: Ints,
    targets: Ints,
    order: Ints,
) -> None:
    for node in order:
        if movers[node] == FINISHED_NODE:
            levels[node], plies[node] = ending_levels[entries[node]], 0
            continue
        side = 1 if movers[node] == 0 else -1
        best, length = -(2**31), 0
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            gain = side * flip * levels[target]
            if gain > best or (gain == best and gain * (length - plies[target]) > 0):
                best, length = gain, plies[target]
        levels[node], plies[node] = side * best, length + 1


@Kernel
def _retrograde(
    first_edge: Ints,
    movers: Ints,
    entries: Ints,
    ending_levels: Ints,
    flip: int,
    levels: Ints,
    plies: Ints,
    first_source: Ints,
    sources: Ints,
    first_ending: Ints,
    next_ending: Ints,
    open_moves: Ints,
    queue: Ints,
) -> None:
    for node in range(len(movers)):
        open_moves[node] = first_edge[node + 1] - first_edge[node]
        if movers[node] == FINISHED_NODE:
            levels[node], plies[node] = ending_levels[entries[node]], 0
            size = abs(levels[node])
            next_ending[node], first_ending[size] = first_ending[size], node
    # The biggest stakes are settled first, each breadth first, so that a winner hurries and a loser stalls.
    head = tail = 0
    for size in range(len(first_ending) - 1, -1, -1):
        node = first_ending[size]
        while node >= 0:
            queue[tail] = node
            tail += 1
            node = next_ending[node]
        while head < tail:
            node = queue[head]
            head += 1
            level = flip * levels[node]
            for place in range(first_source[node], first_source[node + 1]):
                source = sources[place]
                # A node is settled by its first good move, or by its last bad one; it then has none open.
                if not open_moves[source]:
                    continue
                open_moves[source] -= 1
                if open_moves[source] and (level if flip < 0 or movers[source] == 0 else -level) < 0:
                    continue
                open_moves[source], levels[source], plies[source] = 0, level, plies[node] + 1
                queue[tail] = source
                tail += 1
