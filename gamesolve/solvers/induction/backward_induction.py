"""Backward induction on payoff vectors, for any number of players and no cycles."""

from fractions import Fraction

from attrs import evolve

from gamesolve.graph.graph import Graph
from gamesolve.graph.totals import is_opposed
from gamesolve.progress import report_progress
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.evaluation import Branch, Evaluation, Numbers, blend, worth
from gamesolve.solvers.preference import after_tie_break, preference, tie_break_note
from gamesolve.solvers.protocol import TieBreak


class BackwardInduction:
    """Values and plies are found for every node; the odds of each ending only where they are asked for."""

    def __init__(self, graph: Graph, tie_break: TieBreak) -> None:
        assert graph.order is not None
        self._graph, self._tie_break = graph, tie_break
        self._opposed = is_opposed(graph)
        self._values: list[Numbers] = [()] * len(graph)
        self._plies: list[int | None] = [0] * len(graph)
        self._uncertain = bytearray(len(graph))
        self._tie_broken = bytearray(len(graph))
        self._blended: dict[int, Evaluation] = {}
        for done, node in enumerate(graph.order):
            self._settle(node)
            if not done % 50_000:
                report_progress("Solving states", done, len(graph))

    def evaluate(self, node: int) -> Evaluation:
        graph, pending = self._graph, [node]
        while pending:
            current = pending.pop()
            if self._known(current):
                continue
            edges = self._chosen(current, self._worths(current))
            waiting = [graph.targets[edge] for edge in edges if not self._known(graph.targets[edge])]
            if waiting:
                pending += [current, *waiting]
                continue
            branches = [
                Branch(
                    Fraction(1, len(edges)),
                    graph.reward(edge),
                    self._evaluation(graph.targets[edge]).rotated(graph.merged),
                    graph.discount_on(edge),
                )
                for edge in edges
            ]
            self._blended[current] = blend(branches, 1, graph.has_rewards)
        return self._evaluation(node, with_strategies=True)

    def remark(self, node: int) -> Remarks:
        return Remarks(notes=[tie_break_note(self._tie_break)] if self._tie_broken[node] else [])

    def _known(self, node: int) -> bool:
        return node in self._blended or (self._plies[node] is not None and not self._uncertain[node])

    def _evaluation(self, node: int, with_strategies: bool = False) -> Evaluation:
        evaluation = self._blended.get(node) or Evaluation.sure(self._values[node], self._plies[node])
        graph, mover = self._graph, self._graph.movers[node]
        if self._opposed or mover == FINISHED_NODE or not with_strategies:
            return evaluation
        edges = self._chosen(node, self._worths(node))
        mix = {edge - graph.first_edge[node]: Fraction(1, len(edges)) for edge in edges}
        return evolve(
            evaluation, strategies=tuple(mix if seat == mover else {} for seat in range(graph.players))
        )

    def _settle(self, node: int) -> None:
        graph = self._graph
        if graph.movers[node] == FINISHED_NODE:
            self._values[node] = graph.payoffs(node)
            return
        worths = self._worths(node)
        edges = self._chosen(node, worths)
        value, plies = worths[edges[0]], self._plies[graph.targets[edges[0]]]
        if not self._opposed:
            mover, targets = graph.movers[node], [graph.targets[edge] for edge in edges]
            differ = any(each[mover] == value[mover] and each != value for each in worths.values())
            self._tie_broken[node] = differ or any(map(self._tie_broken.__getitem__, graph.successors(node)))
            mixed = differ and len(edges) > 1
            self._uncertain[node] = mixed or any(map(self._uncertain.__getitem__, targets))
            if mixed:
                by_seat = zip(*map(worths.__getitem__, edges), strict=True)
                value = tuple([Fraction(sum(figures), len(edges)) for figures in by_seat])
            if any(self._plies[target] != plies for target in targets):
                plies = None
        self._values[node], self._plies[node] = value, None if plies is None else plies + 1

    def _worths(self, node: int) -> dict[int, Numbers]:
        graph, worths = self._graph, {}
        for edge in graph.edges(node):
            value = self._values[graph.targets[edge]]
            if graph.merged:
                value = value[-1:] + value[:-1]
            worths[edge] = worth(graph.reward(edge), graph.discount_on(edge), value)
        return worths

    def _chosen(self, node: int, worths: dict[int, Numbers]) -> list[int]:
        mover, targets = self._graph.movers[node], self._graph.targets
        most = max([value[mover] for value in worths.values()])
        best = [edge for edge, value in worths.items() if value[mover] == most]
        if self._opposed and len(best) > 1:
            return [
                min(best, key=lambda edge: preference(worths[edge], mover, self._plies[targets[edge]], False))
            ]
        return after_tie_break(best, self._tie_break)
