"""An absorbing chain: the chance of each way of ending, the value, and the mean length, from every node.

This is first-step analysis: a figure at a node is what the next move brings, plus the mean of the same figure
where it leads. Closed classes, in which play never ends, are made absorbing too, so every other node is
transient and the equations have one solution. Every solver that needs to know what fixed strategies come to
asks here.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from attrs import evolve

from gamesolve.arrays import Ints, scattered
from gamesolve.compiler.kernels import Kernel
from gamesolve.errors import UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.graph.stopping import with_stopping
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import is_tie
from gamesolve.solvers.linear.equations import Equations, Gains, Totals
from gamesolve.solvers.markov.following import Chain
from gamesolve.solvers.markov.reachability import ENDLESS, Reachability

EndlessPayoffs = Callable[[int], Payoffs]


class Figures(NamedTuple):
    """What play comes to from one node, in whatever numbers the equations were solved in."""

    value: tuple[Any, ...]
    win_probability: tuple[Any, ...]
    loss_probability: tuple[Any, ...]
    tie_probability: Any
    endless_probability: Any
    expected_moves: Any


class AbsorbingChain:
    """Writes a chain's equations, and reads their solution.

    There is a column for the chance of each standing, one for the number of moves, and one for each seat's
    value. That last leaves out what the standings' own chances tell, so in a plain race it is empty.
    """

    def __init__(
        self, chain: Chain, endless_payoffs: EndlessPayoffs | None = None, *, valued: bool = True
    ) -> None:
        """Unless it is `valued`, the values mean nothing: that saves solving for them again."""
        self.graph, self.reachability = chain.graph, Reachability(chain)
        self._stopping: AbsorbingChain | None = None
        if valued and self.graph.discount != 1:
            stopping, valued = with_stopping(self.graph), False
            self._stopping = AbsorbingChain(Chain(stopping, stopping.components), endless_payoffs)
        self._components, self._endless_payoffs, self._valued = chain.components, endless_payoffs, valued
        # The chances total 1. Where no value hangs on its small digits, the last is left implied.
        last = len(self.reachability.standings) - 1
        self._implied_standing = last if not valued or last + self.reachability.may_be_endless < 2 else None
        self._moves_column = len(self.reachability.standings)
        self._nothing: Payoffs = (0,) * self.graph.players
        # Large payoffs stay in the value's columns, where they cannot magnify the error of a probability.
        self._standing_payoffs = [
            standing.payoffs if -1 <= min(standing.payoffs) <= max(standing.payoffs) <= 1 else self._nothing
            for standing in self.reachability.standings
        ]

    @property
    def valued(self) -> "AbsorbingChain":
        """The chain that gives the values: with a discount, a second one in which that stops play."""
        return self._stopping or self

    def equations(self) -> list[Equations]:
        """This chain's, and then those of the values if there is a discount."""
        return [self._own_equations()] + ([] if self.valued is self else self.valued.equations())

    def refuse_endless_scoring(self) -> None:
        """Raise unless every total settles. Points that cancel on average still leave one that wanders."""
        if (node := self.valued.reachability.scoring_node) is not None:
            raise UnsupportedError(
                f"From the state {brief(self.graph.states[node])} play never ends and keeps scoring, so its "
                f"total is infinite or never settles. {cure_for_endless_scoring(self.graph)}"
            )

    @property
    def magnification(self) -> int:
        """How many times the error of a total the error of a figure can be."""
        return 2 * len(self.valued.reachability.standings) + 4

    def figures(self, node: int, solved: Sequence[Totals]) -> Figures:
        """A node's figures, from the solutions of `equations`. Those that are sure to be 0 or 1 are ints."""
        players, possible = self.graph.players, self.reachability.possible(node)
        totals = solved[0].at(node)
        chances = {standing: totals.get(standing, 0) for standing in possible}
        if self._implied_standing in chances:
            chances[self._implied_standing] = 1 - sum(chances.values())

        def chance_of(standings: Sequence[int]) -> Any:
            return (
                1 if len(standings) == len(possible) else sum([chances[standing] for standing in standings])
            )

        tops: list[list[int]] = [[] for _ in range(players)]
        bottoms: list[list[int]] = [[] for _ in range(players)]
        ties = []
        for standing in possible:
            top, bottom, _ = self.reachability.standings[standing]
            if top is not None:
                tops[top].append(standing)
            if bottom is not None:
                bottoms[bottom].append(standing)
            if standing != ENDLESS and is_tie(top, bottom, players):
                ties.append(standing)
        value = []
        for column, (usual, unusual) in enumerate(self._payoffs_by_seat, self._moves_column + 1):
            gained = sum([more * chance_of([standing]) for standing, more in unusual if standing in chances])
            value.append(usual + gained + totals.get(column, 0))
        return Figures(
            value=tuple(value) if self.valued is self else self.valued.figures(node, solved[1:]).value,
            win_probability=tuple(map(chance_of, tops)),
            loss_probability=tuple(map(chance_of, bottoms)),
            tie_probability=chance_of(ties),
            endless_probability=chance_of([ENDLESS]) if ENDLESS in chances else 0,
            expected_moves=None if ENDLESS in chances else totals.get(self._moves_column, 0),
        )

    def values_everywhere(self, totals: Gains) -> list[Any]:
        """Each seat's values, from an array for each column. A value that never varies is one number."""
        return [
            float(usual)
            + sum(
                [
                    float(more) * totals.get(standing, int(standing == self._implied_standing))
                    for standing, more in unusual
                ]
            )
            + totals.get(column, 0)
            for column, (usual, unusual) in enumerate(self._payoffs_by_seat, self._moves_column + 1)
        ]

    def winner(self, node: int) -> int | None:
        """The seat that surely ends alone on top, if rewards do not leave that open."""
        tops = {self.reachability.standings[standing].top for standing in self.reachability.possible(node)}
        return tops.pop() if len(tops) == 1 and not self.graph.has_rewards else None

    @cached_property
    def _payoffs_by_seat(self) -> list[tuple[Any, list[tuple[int, Any]]]]:
        """What most standings pay a seat, and how the others differ. That keeps a large race sparse."""
        by_seat = []
        for payoffs in zip(*self._standing_payoffs, strict=True):
            ((usual, _),) = Counter(payoffs).most_common(1)
            by_seat.append(
                (usual, [(standing, each - usual) for standing, each in enumerate(payoffs) if each != usual])
            )
        return by_seat

    def _own_equations(self) -> Equations:
        graph, reachability, valued = self.graph, self.reachability, self._valued

        def gains(standing: int, payoffs: Payoffs) -> Gains:
            # With rewards, the way that play ends matters only to the value.
            counted = standing != self._implied_standing and (
                valued or standing == ENDLESS or not graph.has_rewards
            )
            paid = self._in_columns(payoffs, self._standing_payoffs[standing]) if valued else {}
            return {standing: 1, **paid} if counted else paid

        endings = list(map(gains, reachability.of_ending, graph.payoff_table))
        equations = self._equations(endings)
        if not reachability.may_be_endless:
            return equations
        table, endless_payoffs = list(equations.gain_table), self._endless_payoffs if valued else None
        table[-1] = gains(ENDLESS, endless_payoffs(0) if endless_payoffs else self._nothing)
        # Endless play splits what is still to be paid, which only rewards and a discount make vary.
        if endless_payoffs and (graph.stop is not None or any(map(sum, graph.reward_table))):
            entries: dict[Payoffs, int] = {}
            for node in compress(range(len(graph)), reachability.stops):
                if graph.movers[node] != FINISHED_NODE:
                    equations.gain_entries[node] = entries.setdefault(endless_payoffs(node), len(table))
                    if equations.gain_entries[node] == len(table):
                        table.append(gains(ENDLESS, endless_payoffs(node)))
        return evolve(equations, gain_table=table)

    def _equations(self, endings: Sequence[Gains]) -> Equations:
        """The table has the gains of the endings, then of a move, then none for the other stops."""
        graph, entries, stops = self.graph, scattered("i", len(self.graph)), self.reachability.stops
        _number_gains.sized(8 * len(graph.targets))(
            graph.movers, graph.entries, len(endings), memoryview(stops), entries
        )
        rewards = graph.reward_table if self._valued and graph.has_rewards else ()
        return Equations(
            first_edge=graph.first_edge,
            targets=graph.targets,
            components=self._components,
            distribution_entries=graph.entries,
            distribution_table=graph.distribution_table,
            stops=stops,
            gain_entries=entries,
            gain_table=[*endings, {self._moves_column: 1}, {}],
            bonus_entries=graph.reward_entries,
            bonus_table=[self._in_columns(reward, self._nothing) for reward in rewards],
        )

    def _in_columns(self, payoffs: Sequence[Any], told: Payoffs) -> dict[int, Any]:
        """Each seat's payoff, less what the chance of its standing already tells, in that seat's column."""
        pairs = enumerate(zip(payoffs, told, strict=True), self._moves_column + 1)
        return {column: payoff - known for column, (payoff, known) in pairs if payoff != known}


def cure_for_endless_scoring(graph: Graph) -> str:
    """What the author can do about a total that has no limit."""
    if graph.discount == 1:
        return "End the game there, or give it a discount below 1."
    return (
        "No move on that cycle is discounted: a number is charged only as play comes to a choice or an end. "
        "End the game there, or discount those moves with a method, `discount(state, move)`."
    )


@Kernel
def _number_gains(movers: Ints, entries: Ints, endings: int, stops: Ints, gain_entries: Ints) -> None:
    """Give each node its place in the table of gains, and make the finished nodes stops."""
    for node in range(len(movers)):
        if movers[node] == FINISHED_NODE:
            gain_entries[node], stops[node] = entries[node], 1
        else:
            gain_entries[node] = endings + (1 if stops[node] else 0)
