"""Whether every finished play pays the same total."""

from array import array
from collections.abc import Callable
from fractions import Fraction
from math import lcm
from typing import Any, Protocol

from attrs import frozen

from gamesolve.arrays import Ints, scattered
from gamesolve.compiler.kernels import Kernel
from gamesolve.graph.predecessors import predecessors
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE


class _Graph(Protocol):
    """What is read here of a `Graph`."""

    players: int
    discount: Exact | None
    movers: Ints
    entries: Ints
    first_edge: Ints
    targets: Ints
    reward_entries: Ints
    payoff_table: list[Payoffs]
    reward_table: list[Payoffs]

    @property
    def totals(self) -> "RemainingTotals | None": ...
    def __len__(self) -> int: ...
    def edges(self, node: int) -> range: ...
    def payoffs(self, node: int) -> Payoffs: ...
    def discount_on(self, edge: int) -> Exact: ...


@frozen(eq=False)
class RemainingTotals:
    """For each node, the total of all that is still to be paid."""

    amounts: Ints
    """In units of 1/`unit`: an array, or a list of exact numbers. One alone stands for every node."""
    unit: int = 1

    def __getitem__(self, node: int) -> Exact:
        amount: Exact = self.amounts[node if len(self.amounts) > 1 else 0]
        return amount if self.unit == 1 else Fraction(amount, self.unit)

    def renumbered(self, nodes: Ints) -> "RemainingTotals":
        """Those of a graph that has these nodes, in this order."""
        import numpy as np

        if len(self.amounts) == 1:
            return self
        if isinstance(self.amounts, list):
            return RemainingTotals(np.array(self.amounts, object)[nodes].tolist(), self.unit)
        return RemainingTotals(np.asarray(self.amounts)[nodes].data, self.unit)

    def in_units(self, unit: int, dtype: type) -> Ints:
        """The totals times `unit`, in an array that broadcasts to the nodes."""
        import numpy as np

        scale = Fraction(unit, self.unit)
        if isinstance(self.amounts, list):
            return np.array(self.amounts if scale == 1 else [each * scale for each in self.amounts], dtype)
        return np.asarray(self.amounts, dtype) * dtype(scale)


def constant_totals(graph: _Graph) -> RemainingTotals | None:
    """None if a choice or a chance can change what is paid in all."""
    endings = {sum(payoffs) for payoffs in graph.payoff_table} or {0}
    scored = [sum(reward) for reward in graph.reward_table]
    if not any(scored):
        if endings == {0} or (len(endings) == 1 and graph.discount == 1):
            return RemainingTotals([endings.pop()])
        if graph.discount == 1:
            return None
    return _undiscounted_totals(graph, scored) if graph.discount == 1 else _discounted_totals(graph, scored)


def _undiscounted_totals(graph: _Graph, scored: list[Exact]) -> RemainingTotals | None:
    """Every way to a node must pay the same, and so must every way to an end."""
    endings = [sum(payoffs) for payoffs in graph.payoff_table]
    unit = lcm(*(each.denominator for each in (*scored, *endings)))
    tables: list[Ints] = [[int(each * unit) for each in table] for table in (scored, endings)]
    if max(map(abs, tables[0] + tables[1])) * len(graph) < 2**62:
        tables, paid, add_up = (
            [array("q", each) for each in tables],
            scattered("q", len(graph)),
            _add_up.sized(len(graph.targets)),
        )
    else:
        paid, add_up = [0] * len(graph), _add_up.interpreted
    edges = graph.first_edge, graph.targets, graph.reward_entries
    is_constant = add_up(*edges, graph.movers, graph.entries, tables[0], tables[1], paid)
    return RemainingTotals(paid, unit) if is_constant else None


@Kernel
def _add_up(
    first_edge: Ints,
    targets: Ints,
    reward_entries: Ints,
    movers: Ints,
    entries: Ints,
    scored: Ints,
    endings: Ints,
    paid: Ints,
) -> bool:
    """Fill `paid` with what is paid on the way to each node, and at last with what is paid from there on.

    Nodes are numbered as they are met, so a node is new if it is higher than any yet.
    """
    highest, whole, has_ended = 0, 0, False
    for node in range(len(movers)):
        if movers[node] == FINISHED_NODE:
            if has_ended and whole != paid[node] + endings[entries[node]]:
                return False
            whole, has_ended = paid[node] + endings[entries[node]], True
        for edge in range(first_edge[node], first_edge[node + 1]):
            target, so_far = targets[edge], paid[node] + scored[reward_entries[edge]]
            if target > highest:
                highest, paid[target] = target, so_far
            elif paid[target] != so_far:
                return False
    for node in range(len(paid)):
        paid[node] = whole - paid[node]
    return True


def _discounted_totals(graph: _Graph, scored: list[Exact]) -> RemainingTotals | None:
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
                totals[source] = on(edge) + graph.discount_on(edge) * totals[node]
                known.append(source)
    totals[0] = _never_ending_total(graph, on) if totals[0] is None else totals[0]
    # A node that cannot finish takes its total from the node that first led to it, which comes earlier.
    for node, total in enumerate(totals):
        for edge in graph.edges(node):
            target = graph.targets[edge]
            if totals[target] is None:
                totals[target] = Fraction(total - on(edge)) / graph.discount_on(edge)
            elif total != on(edge) + graph.discount_on(edge) * totals[target]:
                return None
    return RemainingTotals(totals)


def _never_ending_total(graph: _Graph, on: Callable[[int], Exact]) -> Exact:
    """The total of the play that always takes the first move, and so comes round to a node again."""
    met: dict[int, tuple[Exact, Exact]] = {}
    node, scored, weight = 0, Fraction(0), Fraction(1)
    while node not in met:
        met[node], edge = (scored, weight), graph.first_edge[node]
        node, scored, weight = (
            graph.targets[edge],
            scored + weight * on(edge),
            weight * graph.discount_on(edge),
        )
    before, weight_before = met[node]
    if weight == weight_before:
        return before
    return before + (scored - before) / (1 - weight / weight_before)


def is_opposed(graph: _Graph) -> bool:
    """Whether one number, seat 0's lead, says how good a result is for everyone."""
    return graph.players == 1 or graph.totals is not None
