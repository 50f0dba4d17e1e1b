"""A graph's edges, turned round."""

from typing import NamedTuple

from gamesolve.arrays import Ints, scattered
from gamesolve.compiler.kernels import Kernel


class Predecessors(NamedTuple):
    """The edges into `node` come from `sources[first_source[node] : first_source[node + 1]]`, one each."""

    first_source: Ints
    sources: Ints

    def of(self, node: int) -> Ints:
        return self.sources[self.first_source[node] : self.first_source[node + 1]]


def predecessors(first_edge: Ints, targets: Ints, nodes: range | None = None) -> Predecessors:
    """The edges that leave some nodes, or else all. Several threads can each turn their own share round."""
    start, stop = (0, len(first_edge) - 1) if nodes is None else (nodes.start, nodes.stop)
    edges = int(first_edge[stop] - first_edge[start])
    reverse = Predecessors(
        scattered("q" if nodes is None or edges >= 2**31 else "i", len(first_edge)), scattered("i", edges)
    )
    _counting_sort.sized(2 * edges)(first_edge, targets, start, stop, *reverse)
    return reverse


@Kernel
def _counting_sort(
    first_edge: Ints, targets: Ints, start: int, stop: int, first_source: Ints, sources: Ints
) -> None:
    for edge in range(first_edge[start], first_edge[stop]):
        first_source[targets[edge]] += 1
    for node in range(1, len(first_source)):
        first_source[node] += first_source[node - 1]
    for node in range(start, stop):
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            first_source[target] -= 1
            sources[first_source[target]] = node
