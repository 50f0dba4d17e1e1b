"""Best play in fractions, by backward induction over the strongly connected components.

A node that is on no cycle takes the best of its actions, or solves the matrix game of its joint moves. A
component with cycles goes whole to `exact_cycle`. When either is begun, every node that it leads to has its
final terms.
"""

from collections.abc import Sequence
from functools import lru_cache

from gamesolve.backups.ties import ranks_by_bias
from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.progress import report_progress
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Exact
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import ranked
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.preference import after_tie_break
from gamesolve.solvers.protocol import TieBreak
from gamesolve.solvers.stochastic.actions import Lottery, actions
from gamesolve.solvers.stochastic.profile import Ranks, StrategyProfile, evenly
from gamesolve.solvers.stochastic.scope import is_cycle
from gamesolve.solvers.stochastic.solved_nodes import SolvedNodes
from gamesolve.solvers.stochastic.terms import GAIN, SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.work_limit import WorkLimit

_REMEMBERED_MATRICES = 50_000

Merit = tuple[Exact, Exact]


class ExactPlay(SolvedNodes):
    """Solves the nodes, a component at a time."""

    def __init__(self, graph: Graph, tie_break: TieBreak, work_limit: WorkLimit) -> None:
        super().__init__(graph, tie_break, work_limit)
        self._disputed: list[int] = []
        self._contested: list[int] = []
        self._on_cycle, self._left_to_chance = bytearray(len(graph)), bytearray(len(graph))
        self._solve_matrix = lru_cache(_REMEMBERED_MATRICES)(solve_matrix_game)

    def profile(self) -> StrategyProfile:
        """Solve every node. Raises `TooCostly` at the limit on work."""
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
            graph=graph,
            mixes=self.mixes.__getitem__,
            ranks=self._ranks,
            disputed=self._disputed,
            contested=self._contested,
        )

    def _settle_cycle(self, nodes: Sequence[int]) -> None:
        from gamesolve.solvers.stochastic.exact_cycle import settle_cycle

        contested = settle_cycle(self, nodes)
        self._contested += nodes[:1] if contested else ()
        for node in nodes:
            self._on_cycle[node] = self._left_to_chance[node] = True
        for node in () if self.opposed or contested else nodes:
            free, lotteries = actions(self.graph, node)
            if free:
                self._note_dispute(node, [lotteries[place] for place in self._best(free[0], lotteries)])

    def _settle(self, node: int) -> None:
        graph = self.graph
        if graph.movers[node] == FINISHED_NODE:
            for objective in self.objectives:
                objective.terms[TOTAL][node] = objective.measure(graph.payoffs(node))
            return
        free, lotteries = actions(graph, node)
        if len(free) > 1:
            weights = self._equilibrium(node, free, lotteries)
        else:
            weights = self._choose(node, free[0], lotteries) if free else {0: 1}
        played = [
            (chance if weight == 1 else weight * chance, edge)
            for place, weight in weights.items()
            for chance, edge in lotteries[place]
        ]
        for objective in self.objectives:
            objective.settle(node, played)
            self.work_limit.spend([objective.terms[TOTAL][node]], len(graph.edges(node)))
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

    def _equilibrium(self, node: int, free: Sequence[int], lotteries: list[Lottery]) -> dict[int, Exact]:
        """Record the mixes of the seats that choose at once, and return the chance of each joint move."""
        if any(
            GAIN in each.terms and each.worth(lottery, GAIN)
            for each in self.objectives
            for lottery in lotteries
        ):
            raise UnsupportedError(
                f"A joint move at the state {brief(self.graph.states[node])} leads to an infinite total. "
                "End the game where it would score for ever, or give it a discount below 1."
            )
        shape = [self.graph.shapes[node][seat] for seat in free]
        cells = [
            tuple([objective.worth(lottery, TOTAL) for lottery in lotteries]) for objective in self.objectives
        ]
        mixes = self.mixes[node] = (
            self._optimal_mixes(cells[0], shape[1])
            if self.opposed
            else self._stage_mixes(node, free, shape, cells)
        )
        weights: dict[int, Exact] = dict(mixes[0])
        for mix, count in zip(mixes[1:], shape[1:], strict=True):
            weights = {
                cell * count + move: weight * mix[move] for cell, weight in weights.items() for move in mix
            }
        return weights

    def _optimal_mixes(self, cells: tuple[Exact, ...], width: int) -> list[dict[int, Exact]]:
        found = self._solve_matrix(tuple(cells[at : at + width] for at in range(0, len(cells), width)))
        mixes: list[dict[int, Exact]] = [
            {place: chance for place, chance in enumerate(mix) if chance} for mix in (found.row, found.column)
        ]
        self.work_limit.spend([found.value], len(cells) * len(mixes[0]))
        return mixes

    def _stage_mixes(
        self, node: int, free: Sequence[int], shape: Sequence[int], cells: Sequence[Sequence[Exact]]
    ) -> list[dict[int, Exact]]:
        from gamesolve.solvers.stochastic.stage_games import NoOneAnswer, stage_equilibrium

        bystanders = [own for seat, own in enumerate(cells) if seat not in free]
        try:
            return stage_equilibrium(shape, [cells[seat] for seat in free], bystanders)
        except NoOneAnswer as reason:
            raise UnsupportedError(
                f"The simultaneous stage at {brief(self.graph.states[node])} {reason}, so the game has no "
                "one answer. Hold all seats but one with --fix, or solve a last stage alone with --after."
            ) from None

    def _best(self, seat: int, lotteries: list[Lottery]) -> list[int]:
        (objective, side), best = self.objective_of(seat), list(range(len(lotteries)))
        for term in (GAIN, TOTAL) if GAIN in objective.terms else (TOTAL,):
            worths = [objective.worth(lotteries[place], term) for place in best]
            most = max(worths) if side > 0 else min(worths)
            best = [place for place, worth in zip(best, worths, strict=True) if worth == most]
        return best

    def _merits(self, node: int, seat: int, lotteries: list[Lottery], best: list[int]) -> dict[int, Merit]:
        """How moves of equal value rank, by the first two steps of the tie rule."""
        objective, side = self.objective_of(seat)
        gambles = (self._is_left_to_chance(lotteries[place]) for place in best)
        is_sure = objective.worth(lotteries[best[0]], TOTAL) in objective.extremes
        by_bias = ranks_by_bias(gambles, bool(self._on_cycle[node]), is_sure)
        return {
            place: (
                side * objective.worth(lotteries[place], SECOND_BIAS) if by_bias else 0,
                -self._endless_after(lotteries[place]) if self.endless else 0,
            )
            for place in best
        }

    def _is_left_to_chance(self, lottery: Lottery) -> bool:
        return len(lottery) > 1 or bool(self._left_to_chance[self.graph.targets[lottery[0][1]]])

    def _endless_after(self, lottery: Lottery) -> Exact:
        return sum([chance * self.endless.get(self.graph.targets[edge], 0) for chance, edge in lottery])

    def _note_dispute(self, node: int, best: list[Lottery]) -> None:
        worths = {tuple([each.worth(lottery, TOTAL) for each in self.objectives]) for lottery in best}
        if len(worths) > 1:
            self._disputed.append(node)

    def _ranks(self, node: int) -> Ranks:
        (seat,), lotteries = actions(self.graph, node)
        best, (played,) = self._best(seat, lotteries), self.mixes[node]
        return ranked(self._merits(node, seat, lotteries, best), played) if self.opposed else (tuple(best),)
