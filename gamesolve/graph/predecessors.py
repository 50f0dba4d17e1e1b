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


def predecessors(first_edge: Ints, targets: Ints) -> Predecessors:
    edges = int(first_edge[-1])
    reverse = Predecessors(scattered("q", len(first_edge)), scattered("i", edges))
    _counting_sort.sized(2 * edges)(first_edge, targets, *reverse)
    return reverse


@Kernel
def _counting_sort(first_edge: Ints, targets: Ints, first_source: Ints, sources: Ints) -> None:
    for edge in range(len(sources)):
        first_source[targets[edge]] += 1
    for node in range(1, len(first_source)):
        first_source[node] += first_source[node - 1]
    for node in range(len(first_edge) - 1):
        for edge in range(first_edge[node], first_edge[node + 1]):
            target = targets[edge]
            first_source[target] -= 1
            sources[first_source[target]] = node
