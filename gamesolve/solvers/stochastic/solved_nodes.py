"""What is known, in fractions, of the nodes that have been solved so far."""

from collections.abc import Callable, Sequence

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.solvers.levels import lead_of
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.actions import Lottery
from gamesolve.solvers.stochastic.profile import Mix
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.work_limit import WorkLimit


class Objective:
    """One measure of payoffs, and the terms of its Laurent series at each node that is solved."""

    def __init__(self, graph: Graph, measure: Callable[[Payoffs], Exact], *, with_second_bias: bool) -> None:
        self._graph, self.measure = graph, measure
        self._rewards = list(map(measure, graph.reward_table)) if graph.has_rewards else None
        unbounded = graph.order is None and graph.has_rewards
        kept = [GAIN] * unbounded + [TOTAL] + [SECOND_BIAS] * with_second_bias
        endings = [] if graph.has_rewards else [0, *map(measure, graph.payoff_table)]
        self.extremes = {min(endings), max(endings)} if endings else set()
        """The values that only a sure result can have."""
        self.terms: dict[int, list[Exact]] = {term: [0] * len(graph) for term in kept}

    def reward(self, edge: int) -> Exact:
        """What an edge pays, by this measure."""
        return self._rewards[int(self._graph.reward_entries[edge])] if self._rewards else 0

    def worth(self, lottery: Lottery, term: int) -> Exact:
        """What a lottery is worth in one term, before the node's own previous term is taken off."""
        graph, values = self._graph, self.terms[term]
        total: Exact = 0
        for chance, edge in lottery:
            value: Exact = values[graph.targets[edge]]
            if term == TOTAL and (reward := self.reward(edge)):
                value += reward
            if len(lottery) == 1:
                return value
            total += chance * value
        return total

    def settle(self, node: int, lottery: Lottery) -> None:
        """Record every term at a node that plays this lottery. Each term is charged the one before it."""
        previous: Exact = 0
        for term, values in self.terms.items():
            worth = self.worth(lottery, term)
            previous = values[node] = worth - previous if previous else worth


class SolvedNodes:
    """Values and strategies. Opposed seats share one objective, seat 0's lead; others have one each."""

    def __init__(self, graph: Graph, tie_break: TieBreak, work_limit: WorkLimit) -> None:
        self.graph, self.tie_break, self.work_limit = graph, tie_break, work_limit
        self.opposed = is_opposed(graph)
        if self.opposed:
            with_second_bias = max(graph.kinds) >= 0 or bool(graph.shapes)
            self.objectives = [Objective(graph, lead_of, with_second_bias=with_second_bias)]
        else:
            self.objectives = [
                Objective(graph, _payoff_of(seat), with_second_bias=False) for seat in range(graph.players)
            ]
        self.endless: dict[int, Exact] = {}
        """The chance that play never ends, where seats are opposed and it is above 0."""
        if graph.stop is not None and graph.order is None:
            # Play that only the discount stops has not ended.
            self.endless[graph.stop] = 1
        self.mixes: dict[int, Sequence[Mix]] = {}
        """At each node with a choice, the mix of each seat that has one."""

    def objective_of(self, seat: int) -> tuple[Objective, int]:
        """The objective that a seat cares about, and 1 if it wants that high, or -1 if low."""
        return (self.objectives[0], -1 if seat else 1) if self.opposed else (self.objectives[seat], 1)


def _payoff_of(seat: int) -> Callable[[Payoffs], Exact]:
    return lambda payoffs: payoffs[seat]
