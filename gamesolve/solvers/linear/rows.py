"""The equations of a chain or a game in floats, as sparse rows in the order in which they are solved.

Rows are numbered by strongly connected component, each component after all that it leads to. So the system is
block triangular: a component is a range of rows, and an edge leaves its component exactly when its target is
below that range. Every pass then reads memory in order, and a component's passes stay in the cache.
"""

from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Arguments, Kernel, Result
from gamesolve.graph.tarjan import Components
from gamesolve.solvers.linear.spans import Array, unsigned

# A solve makes dozens of passes over the edges, and Python is slow to index numpy's arrays.
STEPS_PER_EDGE: Final = 300


class Rows(NamedTuple):
    """With a source for each row, these define a total for each row, which is its source plus:

    - where its side is 0, the sum over its edges of `number * total[target]`;
    - where its side is 1 or -1, the most or the least over its edges of `number + total[target]`.

    So a number is a probability in a row that averages, and a reward in one that chooses. A row without edges
    has side 0, and its total is its source. A Markov chain has only rows that average.
    """

    first_member: Array
    """Component `c` is the rows from `first_member[c]` up to `first_member[c + 1]`."""
    first_edge: Array
    targets: Array
    numbers: Array
    sides: Array
    stopping: float = 0.0
    """How far a row's probabilities fall short of 1, which a float near 1 could not give back."""


class Renumbering:
    """Puts the nodes of a graph, and the edges `starts[node] : stops[node]` of each, in solving order."""

    def __init__(self, components: Components, starts: Array, stops: Array) -> None:
        self.first_member = np.asarray(components.first_member)
        self.nodes = np.asarray(components.members)
        """The node in each row."""
        self.places = np.empty(len(self.nodes), np.int32)
        """The row of each node."""
        self._starts = np.empty(len(self.nodes), np.int64)
        edges = int(stops[-1])
        self.first_edge = np.zeros(len(self.nodes) + 1, np.uint32 if edges < 2**32 else np.int64)
        by_node = np.asarray(starts, np.int64), np.asarray(stops, np.int64), self.places
        run_kernel(_place, edges, self.nodes, self._starts, self.first_edge[1:], *by_node)
        np.cumsum(self.first_edge, out=self.first_edge, dtype=self.first_edge.dtype)

    def copied(self, by_edge: Array) -> Array:
        """An array with an item for each edge, in the new order."""
        return copied_runs(by_edge, self._starts, self.first_edge)

    def targets(self, targets: Array) -> Array:
        """The row that each edge leads to."""
        rows = self.copied(targets)
        run_kernel(_look_up, len(rows), self.places, rows)
        return unsigned(rows)


def copied_runs(items: Array, starts: Array, first_edge: Array) -> Array:
    """An item for each edge: a row's are those from `items[starts[row]]` on."""
    copy = np.empty(int(first_edge[-1]), items.dtype)
    run_kernel(_copy_runs, len(copy), items, starts, first_edge, copy)
    return copy


def run_kernel(
    kernel: Kernel[Arguments, Result], edges: int, *arguments: Arguments.args, **keywords: Arguments.kwargs
) -> Result:
    """Run a kernel in the form that suits a system with this many edges. Overflow is left to the checks."""
    with np.errstate(all="ignore"):
        return kernel.sized(STEPS_PER_EDGE * edges)(*arguments, **keywords)


@Kernel
def _place(
    nodes: Array, new_starts: Array, counts: Array, starts: Array, stops: Array, places: Array
) -> None:
    """Note each node's row, and for each row where its node's edges start and how many there are."""
    for row in range(len(nodes)):
        node = nodes[row]
        places[node], new_starts[row], counts[row] = row, starts[node], stops[node] - starts[node]


@Kernel
def _copy_runs(items: Array, starts: Array, first_edge: Array, copy: Array) -> None:
    for row in range(len(starts)):
        shift = starts[row] - first_edge[row]
        for edge in range(first_edge[row], first_edge[row + 1]):
            copy[edge] = items[edge + shift]


@Kernel
def _look_up(table: Array, items: Array) -> None:
    """A loop of its own, since without branches the processor can wait for many of these reads at once."""
    for place in range(len(items)):
        items[place] = table[items[place]]


@Kernel
def weighted_sums(
    first_edge: Array, targets: Array, weights: Array, values: Array, constants: Array, totals: Array
) -> None:
    """`totals = constants + weights @ values`. If `values` is `totals`, that is a Gauss-Seidel sweep."""
    for row in range(len(totals)):
        total = constants[row]
        for edge in range(first_edge[row], first_edge[row + 1]):
            total += weights[edge] * values[targets[edge]]
        totals[row] = total
