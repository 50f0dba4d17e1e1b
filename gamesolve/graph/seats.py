"""Which seats can be to move at a state."""

from gamesolve.arrays import Ints, filled
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.graph import Graph
from gamesolve.rules.protocol import AnyState, Position


class SeatFinder:
    """Answers for the states of one graph whose seats rotate."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._met: Ints = None

    def __call__(self, state: AnyState) -> list[int]:
        graph = self._graph
        seats = range(graph.players)
        if not graph.merged:
            return [seat for seat in seats if graph.node(Position(state, seat)) is not None]
        node = graph.node(Position(state, 0))
        if node is None:
            return []
        if self._met is None:
            self._met = filled("b", len(graph) * graph.players)
            queue = filled("q", len(self._met), graph.root_seat or 0)
            _spread.sized(len(graph.targets))(
                graph.first_edge, graph.targets, graph.players, queue, self._met
            )
        return [seat for seat in seats if self._met[node * graph.players + seat]]


@Kernel
def _spread(first_edge: Ints, targets: Ints, players: int, queue: Ints, met: Ints) -> None:
    met[queue[0]] = 1
    head, tail = 0, 1
    while head < tail:
        node, seat = divmod(queue[head], players)
        head += 1
        for edge in range(first_edge[node], first_edge[node + 1]):
            pair = targets[edge] * players + (seat + 1) % players
            if not met[pair]:
                met[pair] = 1
                queue[tail] = pair
                tail += 1
