"""Whether every finished play pays the same total."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from gamesolve.graph.predecessors import predecessors
from gamesolve.rules.numbers import Exact
from gamesolve.rules.rulebook import FINISHED_NODE

if TYPE_CHECKING:
    from gamesolve.graph.graph import Graph


class _Repeated(Sequence[Exact]):
    def __init__(self, total: Exact, length: int) -> None:
        self._total, self._length = total, length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, node: Any) -> Any:
        if node >= self._length:
            raise IndexError(node)
        return self._total


def constant_totals(graph: "Graph") -> Sequence[Exact] | None:
    """For each node, the total of all that is still to be paid, if no choice or chance can change it."""
    endings = {sum(payoffs) for payoffs in graph.payoff_table} or {0}
    scored = [sum(reward) for reward in graph.reward_table]
    if not any(scored):
        if endings == {0} or (len(endings) == 1 and graph.discount == 1):
            return _Repeated(endings.pop(), len(graph))
        if graph.discount == 1:
            return None

    def on(edge: int) -> Exact:
        return scored[graph.reward_entries[edge]] if scored else 0

    totals: list[Any] = [None] * len(graph)
    known = [node for node, mover in enumerate(graph.movers) if mover == FINISHED_NODE]
    for node in known:
        totals[node] = sum(graph.payoffs(node))
    reverse = predecessors(graph.first_edge, graph.targets)
    for node in known:
        for source in reverse.of(node):
            if totals[source] is None:
                edge = next(edge for edge in graph.edges(source) if graph.targets[edge] == node)
                totals[source] = on(edge) + graph.discount * totals[node]
                known.append(source)
    totals[0] = _never_ending_total(graph, on) if totals[0] is None else totals[0]
    # A node that cannot finish takes its total from the node that first led to it, which comes earlier.
    for node, total in enumerate(totals):
        for edge in graph.edges(node):
            target = graph.targets[edge]
            if totals[target] is None:
                totals[target] = Fraction(total - on(edge)) / graph.discount
            elif total != on(edge) + graph.discount * totals[target]:
                return None
    return totals


def _never_ending_total(graph: "Graph", on: Callable[[int], Exact]) -> Exact:
    """The total of the play that always takes the first move, and so comes round to a node again."""
    if graph.discount == 1:
        return 0
    met: dict[int, tuple[Exact, Exact]] = {}
    node, scored, weight = 0, Fraction(0), Fraction(1)
    while node not in met:
        met[node], edge = (scored, weight), graph.first_edge[node]
        node, scored, weight = graph.targets[edge], scored + weight * on(edge), weight * graph.discount
    before, weight_before = met[node]
    return before + (scored - before) / (1 - weight / weight_before)


def is_opposed(graph: "Graph") -> bool:
    """Whether one number, seat 0's lead, says how good a result is for everyone."""
    return graph.players == 1 or graph.totals is not None
