"""Best play in fractions: backward induction over the strongly connected components."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.progress import report_progress
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.levels import lead_of
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.preference import after_tie_break
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.actions import Lottery, actions
from gamesolve.solvers.stochastic.profile import Mix, Ranks, StrategyProfile, evenly, ranked
from gamesolve.solvers.stochastic.scope import is_cycle
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.work_limit import WorkLimit

_REMEMBERED_MATRICES = 50_000


class Ledger:
    """One measure of payoffs, and the terms of its Laurent series at each node that is solved."""

    def __init__(self, graph: Graph, measure: Callable[[Payoffs], Exact], *, with_second_bias: bool) -> None:
        self._graph, self.measure = graph, measure
        self._rewards = list(map(measure, graph.reward_table)) if graph.has_rewards else None
        unbounded = graph.order is None and graph.has_rewards and graph.discount == 1
        kept = [GAIN] * unbounded + [TOTAL] + [SECOND_BIAS] * with_second_bias
        endings = [] if graph.has_rewards else [0, *map(measure, graph.payoff_table)]
        self.extremes = {min(endings), max(endings)} if endings else set()
        """The values that only a sure result can have."""
        self.terms: dict[int, list[Exact]] = {term: [0] * len(graph) for term in kept}

    def reward(self, edge: int) -> Exact:
        return self._rewards[int(self._graph.reward_entries[edge])] if self._rewards else 0

    def worth(self, lottery: Lottery, term: int) -> Exact:
        """What a lottery is worth in one term, before the node's own previous term is taken off."""
        graph, values = self._graph, self.terms[term]
        total: Exact = 0
        for chance, edge in lottery:
            value: Exact = values[graph.targets[edge]]
            if graph.discount != 1:
                value *= graph.discount
            if term == TOTAL and (reward := self.reward(edge)):
                value += reward
            if len(lottery) == 1:
                return value
            total += chance * value
        return total

    def settle(self, node: int, lottery: Lottery) -> None:
        previous: Exact = 0
        for term, values in self.terms.items():
            worth = self.worth(lottery, term)
            previous = values[node] = worth - previous if previous else worth


class ExactPlay:
    """Opposed seats share one ledger, of seat 0's lead. Otherwise each seat has its own."""

    def __init__(self, graph: Graph, tie_break: TieBreak, work_limit: WorkLimit) -> None:
        self.graph, self.tie_break, self.work_limit = graph, tie_break, work_limit
        self.opposed = is_opposed(graph)
        if self.opposed:
            with_second_bias = max(graph.kinds) >= 0 or bool(graph.shapes)
            self.ledgers = [Ledger(graph, lead_of, with_second_bias=with_second_bias)]
        else:
            self.ledgers = [
                Ledger(graph, _payoff_of(seat), with_second_bias=False) for seat in range(graph.players)
            ]
        self.endless: dict[int, Exact] = {}
        """The chance that play never ends, where seats are opposed and it is above 0."""
        self.mixes: dict[int, Sequence[Mix]] = {}
        self._disputed: list[int] = []
        self._on_cycle, self._left_to_chance = bytearray(len(graph)), bytearray(len(graph))
        self._solve_matrix = lru_cache(_REMEMBERED_MATRICES)(solve_matrix_game)

    def profile(self) -> StrategyProfile:
        graph = self.graph
        parts = graph.components.groups() if graph.order is None else ([node] for node in graph.order)
        done = reported = 0
        for nodes in parts:
            if graph.order is None and is_cycle(graph, nodes):
                self._settle_cycle(nodes)
            else:
                self._settle(nodes[0])
            done += len(nodes)
            if done > reported + 1000:
                report_progress("Solving states", reported := done, len(graph))
        return StrategyProfile(
            graph=graph, mixes=self.mixes.__getitem__, ranks=self._ranks, disputed=self._disputed
        )

    def ledger_of(self, seat: int) -> tuple[Ledger, int]:
        """The ledger that a seat cares about, and 1 if it wants that high, or -1 if low."""
        return (self.ledgers[0], -1 if seat else 1) if self.opposed else (self.ledgers[seat], 1)

    def _settle_cycle(self, nodes: Sequence[int]) -> None:
        from gamesolve.solvers.stochastic.exact_cycle import settle_cycle

        settle_cycle(self, nodes)
        for node in nodes:
            self._on_cycle[node] = self._left_to_chance[node] = True
        for node in () if self.opposed else nodes:
            free, lotteries = actions(self.graph, node)
            if free:
                self._note_dispute(node, [lotteries[place] for place in self._best(free[0], lotteries)])

    def _settle(self, node: int) -> None:
        graph = self.graph
        if graph.movers[node] == FINISHED_NODE:
            for ledger in self.ledgers:
                ledger.terms[TOTAL][node] = ledger.measure(graph.payoffs(node))
            return
        free, lotteries = actions(graph, node)
        if len(free) == 2:
            weights = self._equilibrium(node, lotteries)
        else:
            weights = self._choose(node, free[0], lotteries) if free else {0: 1}
        played = [
            (chance if weight == 1 else weight * chance, edge)
            for place, weight in weights.items()
            for chance, edge in lotteries[place]
        ]
        for ledger in self.ledgers:
            ledger.settle(node, played)
            self.work_limit.spend([ledger.terms[TOTAL][node]], len(graph.edges(node)))
        self._left_to_chance[node] = self._is_left_to_chance(played)
        if self.endless and (endless := self._endless_after(played)):
            self.endless[node] = endless

    def _choose(self, node: int, seat: int, lotteries: list[Lottery]) -> dict[int, Exact]:
        best = self._best(seat, lotteries)
        if len(best) > 1 and self.opposed:
            best = [max(best, key=self._merits(node, seat, lotteries, best).__getitem__)]
        elif len(best) > 1:
            self._note_dispute(node, [lotteries[place] for place in best])
            best = after_tie_break(best, self.tie_break)
        mix = evenly(best)
        self.mixes[node] = (mix,)
        return mix

    def _equilibrium(self, node: int, lotteries: list[Lottery]) -> dict[int, Exact]:
        (ledger,), width = self.ledgers, self.graph.shapes[node][1]
        if GAIN in ledger.terms and any(ledger.worth(lottery, GAIN) for lottery in lotteries):
            raise UnsupportedError(
                f"A joint move at the state {brief(self.graph.states[node])} leads to an infinite total. "
                "End the game where it would score for ever, or give it a discount below 1."
            )
        cells = [ledger.worth(lottery, TOTAL) for lottery in lotteries]
        found = self._solve_matrix(tuple(tuple(cells[at : at + width]) for at in range(0, len(cells), width)))
        rows, columns = self.mixes[node] = [
            {place: chance for place, chance in enumerate(mix) if chance} for mix in (found.row, found.column)
        ]
        self.work_limit.spend([found.value], len(cells) * len(rows))
        return {row * width + column: rows[row] * columns[column] for row in rows for column in columns}

    def _best(self, seat: int, lotteries: list[Lottery]) -> list[int]:
        (ledger, side), best = self.ledger_of(seat), list(range(len(lotteries)))
        for term in (GAIN, TOTAL) if GAIN in ledger.terms else (TOTAL,):
            worths = [ledger.worth(lotteries[place], term) for place in best]
            most = max(worths) if side > 0 else min(worths)
            best = [place for place, worth in zip(best, worths, strict=True) if worth == most]
        return best

    def _merits(self, node: int, seat: int, lotteries: list[Lottery], best: list[int]) -> dict[int, Any]:
        """Haste counts on a cycle, where it makes progress, and where a move is no gamble."""
        ledger, side = self.ledger_of(seat)
        hurried = (
            self._on_cycle[node]
            or not all(self._is_left_to_chance(lotteries[place]) for place in best)
            or ledger.worth(lotteries[best[0]], TOTAL) in ledger.extremes
        )
        return {
            place: (
                side * ledger.worth(lotteries[place], SECOND_BIAS) if hurried else 0,
                -self._endless_after(lotteries[place]) if self.endless else 0,
            )
            for place in best
        }

    def _is_left_to_chance(self, lottery: Lottery) -> bool:
        return len(lottery) > 1 or bool(self._left_to_chance[self.graph.targets[lottery[0][1]]])

    def _endless_after(self, lottery: Lottery) -> Exact:
        return sum([chance * self.endless.get(self.graph.targets[edge], 0) for chance, edge in lottery])

    def _note_dispute(self, node: int, best: list[Lottery]) -> None:
        if len({tuple([ledger.worth(lottery, TOTAL) for ledger in self.ledgers]) for lottery in best}) > 1:
            self._disputed.append(node)

    def _ranks(self, node: int) -> Ranks:
        (seat,), lotteries = actions(self.graph, node)
        best, (played,) = self._best(seat, lotteries), self.mixes[node]
        return ranked(self._merits(node, seat, lotteries, best), played) if self.opposed else (tuple(best),)


def _payoff_of(seat: int) -> Callable[[Payoffs], Exact]:
    return lambda payoffs: payoffs[seat]
