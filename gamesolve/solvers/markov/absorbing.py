"""An absorbing chain: the chance of each way of ending, the value, and the mean length, from every node."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import isinf
from sys import float_info
from typing import Any, Final, NamedTuple

from attrs import evolve

from gamesolve.errors import LimitError, UnsupportedError
from gamesolve.graph.graph import Graph
from gamesolve.kernels import filled
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.evaluation import Evaluation, is_tie
from gamesolve.solvers.linear.equations import Equations, Gains, TooCostly, Totals
from gamesolve.solvers.linear.exact import exact_totals
from gamesolve.solvers.markov.fates import ENDLESS, Fates

MOST_EXACT_STATES: Final = 50_000
_MOST_EXACT_WORK: Final = 15_000_000
# A chain of more states than this seldom stays affordable for long, so it is given up on sooner.
_PATIENT_UP_TO: Final = 8_000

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

    There is a column for the chance of each fate, one for the number of moves, and one for each seat's
    value. That last leaves out what the fates' own chances tell, so in a plain race it is empty.
    """

    def __init__(self, chain: Graph, endless_payoffs: EndlessPayoffs | None = None) -> None:
        self.chain, self.fates = chain, Fates(chain)
        self._endless_payoffs = endless_payoffs
        self._moves_column = len(self.fates.fates)
        self._nothing: Payoffs = (0,) * chain.players
        # Large payoffs stay in the value's columns, where they cannot magnify the error of a probability.
        self._fate_payoffs = [
            fate.payoffs
            if chain.discount == 1 and -1 <= min(fate.payoffs) <= max(fate.payoffs) <= 1
            else self._nothing
            for fate in self.fates.fates
        ]
        self.equations = [self._undiscounted()] + ([] if chain.discount == 1 else [self._discounted()])

    @property
    def magnification(self) -> int:
        """How many times the error of a total the error of a figure can be."""
        return 2 * len(self.fates.fates) + 4

    def figures(self, node: int, solved: Sequence[Totals]) -> Figures:
        players, possible = self.chain.players, self.fates.possible(node)
        totals = {column: total for each in solved for column, total in each.at(node).items()}
        chances = {fate: totals.get(fate, 0) for fate in possible}

        def chance_of(fates: Sequence[int]) -> Any:
            return 1 if len(fates) == len(possible) else sum([chances[fate] for fate in fates])

        tops: list[list[int]] = [[] for _ in range(players)]
        bottoms: list[list[int]] = [[] for _ in range(players)]
        ties = []
        for fate in possible:
            top, bottom, _ = self.fates.fates[fate]
            if top is not None:
                tops[top].append(fate)
            if bottom is not None:
                bottoms[bottom].append(fate)
            if fate != ENDLESS and is_tie(top, bottom, players):
                ties.append(fate)
        value = []
        for column, (usual, unusual) in enumerate(self._payoffs_by_seat, self._moves_column + 1):
            gained = sum([more * chance_of([fate]) for fate, more in unusual if fate in chances])
            value.append(usual + gained + totals.get(column, 0))
        return Figures(
            value=tuple(value),
            win_probability=tuple(map(chance_of, tops)),
            loss_probability=tuple(map(chance_of, bottoms)),
            tie_probability=chance_of(ties),
            endless_probability=chance_of([ENDLESS]) if ENDLESS in chances else 0,
            expected_moves=None if ENDLESS in chances else totals.get(self._moves_column, 0),
        )

    def winner(self, node: int) -> int | None:
        tops = {self.fates.fates[fate].top for fate in self.fates.possible(node)}
        return tops.pop() if len(tops) == 1 and not self.chain.has_rewards else None

    @cached_property
    def _payoffs_by_seat(self) -> list[tuple[Any, list[tuple[int, Any]]]]:
        """What most fates pay a seat, and how the others differ. This keeps a race of many players sparse."""
        by_seat = []
        for payoffs in zip(*self._fate_payoffs, strict=True):
            ((usual, _),) = Counter(payoffs).most_common(1)
            by_seat.append(
                (usual, [(fate, each - usual) for fate, each in enumerate(payoffs) if each != usual])
            )
        return by_seat

    def _undiscounted(self) -> Equations:
        chain, valued = self.chain, self.chain.discount == 1
        endings = [
            {fate: 1, **(self._in_columns(payoffs, self._fate_payoffs[fate]) if valued else {})}
            for fate, payoffs in zip(self.fates.of_ending, chain.payoff_table, strict=True)
        ]
        equations = self._equations(1, endings, {self._moves_column: 1}, rewarded=valued)
        table: Any = equations.gain_table
        entries: dict[Payoffs, int] = {}
        for node in self.fates.trapped:
            # Points that cancel on average still leave a total that wanders for ever.
            if valued and chain.has_rewards and any(any(chain.reward(edge)) for edge in chain.edges(node)):
                raise UnsupportedError(
                    f"From the state {brief(chain.states[node])} play never ends and keeps scoring, so its "
                    "total is infinite or never settles. End the game there, or give it a discount below 1."
                )
            payoffs = self._endless_payoffs(node) if self._endless_payoffs and valued else self._nothing
            if payoffs not in entries:
                entries[payoffs] = len(table)
                table.append({ENDLESS: 1, **self._in_columns(payoffs, self._nothing)})
            equations.stops[node], equations.gain_entries[node] = True, entries[payoffs]
        return equations

    def _discounted(self) -> Equations:
        endings = [self._in_columns(payoffs, self._nothing) for payoffs in self.chain.payoff_table]
        return self._equations(self.chain.discount, endings, {}, rewarded=True)

    def _equations(
        self, discount: Any, endings: Sequence[Gains], move: Gains, *, rewarded: bool
    ) -> Equations:
        chain, table = self.chain, [*endings, move]
        stops = bytearray([mover == FINISHED_NODE for mover in chain.movers])
        entries = filled("i", 0)
        entries.extend(
            [entry if stop else len(endings) for entry, stop in zip(chain.entries, stops, strict=True)]
        )
        if rewarded and chain.has_rewards:
            known: dict[tuple[int, ...], int] = {}
            for node, stop in enumerate(stops):
                if not stop:
                    edges = chain.edges(node)
                    key = (chain.entries[node], *chain.reward_entries[edges.start : edges.stop])
                    entries[node] = known.setdefault(key, len(table))
                    if entries[node] == len(table):
                        table.append({**move, **self._in_columns(self._mean_reward(node), self._nothing)})
        return Equations(
            first_edge=chain.first_edge,
            targets=chain.targets,
            components=chain.components,
            distribution_entries=chain.entries,
            distribution_table=chain.distribution_table,
            discount=discount,
            stops=stops,
            gain_entries=entries,
            gain_table=table,
        )

    def _mean_reward(self, node: int) -> list[Any]:
        chances = self.chain.probabilities(node)
        return [
            sum([chance * points for chance, points in zip(chances, by_edge, strict=True) if points])
            for by_edge in zip(*map(self.chain.reward, self.chain.edges(node)), strict=True)
        ]

    def _in_columns(self, payoffs: Sequence[Any], told: Payoffs) -> dict[int, Any]:
        pairs = enumerate(zip(payoffs, told, strict=True), self._moves_column + 1)
        return {column: payoff - known for column, (payoff, known) in pairs if payoff != known}


class SolvedChain:
    """A chain solved in numbers."""

    def __init__(
        self, absorbing: AbsorbingChain, solved: Sequence[Totals], notes: Sequence[str] = ()
    ) -> None:
        self._absorbing, self._solved, self.notes = absorbing, solved, list(notes)
        errors = [each.error for each in solved if each.error is not None]
        self.error = absorbing.magnification * (max(errors) + 2 * float_info.epsilon) if errors else None
        """None if the figures are exact; else a bound on their error, relative above 1."""

    def evaluate(self, node: int) -> Evaluation:
        fates = self._absorbing.fates
        figures, plies = self._absorbing.figures(node, self._solved), fates.plies(node)
        if self.error is not None:
            figures = _in_range(figures)
        length = figures.expected_moves if plies is None else plies
        if sure := fates.sure_payoffs(node):
            return evolve(Evaluation.sure(sure, plies), expected_moves=length)
        known = figures._replace(expected_moves=length)._asdict()
        if self._absorbing.chain.has_rewards and fates.possible(node) != [ENDLESS]:
            known.update(win_probability=None, loss_probability=None, tie_probability=None)
        return Evaluation(plies=plies, winner=self._absorbing.winner(node), **known)

    def remark(self, node: int) -> Remarks:
        if self.error is None or not isinf(self._absorbing.figures(node, self._solved).expected_moves or 0):
            return Remarks()
        return Remarks(
            notes=["The mean length of play is finite, but too large for a float. --exact gives it."]
        )


def solve_chain(
    chain: Graph,
    *,
    exact: bool | None = None,
    tolerance: float = 1e-9,
    endless_payoffs: EndlessPayoffs | None = None,
) -> SolvedChain:
    """Solve a graph whose nodes are all chance or finished. `exact=None` is exact if affordable."""
    absorbing = AbsorbingChain(chain, endless_payoffs)
    if exact:
        return SolvedChain(absorbing, [exact_totals(each) for each in absorbing.equations])
    if exact is None and len(chain) <= MOST_EXACT_STATES:
        most_work = _MOST_EXACT_WORK / (1 if len(chain) <= _PATIENT_UP_TO else 6)
        try:
            return SolvedChain(absorbing, [exact_totals(each, most_work) for each in absorbing.equations])
        except TooCostly:
            pass
    from gamesolve.solvers.linear.floats import float_totals

    aim = tolerance / absorbing.magnification / 2
    solved = SolvedChain(absorbing, [float_totals(each, aim) for each in absorbing.equations])
    if exact is None:
        solved.notes.append("Floats were used, as fractions would take long here. --exact insists on them.")
    if solved.error and solved.error > tolerance:
        solved.notes.append(f"The error bound could not be brought down to the tolerance of {tolerance:g}.")
    return solved


def _in_range(figures: Figures) -> Figures:
    """Floats moved back to where the true figures must be, which can only lessen their error."""
    if any(map(isinf, figures.value)):
        raise LimitError("The value is too large for a float. Use --exact, or smaller payoffs.")

    def clipped(chance: float) -> float:
        return min(max(chance, 0), 1)

    return Figures(
        value=figures.value,
        win_probability=tuple(map(clipped, figures.win_probability)),
        loss_probability=tuple(map(clipped, figures.loss_probability)),
        tie_probability=clipped(figures.tie_probability),
        endless_probability=clipped(figures.endless_probability),
        expected_moves=None if isinf(figures.expected_moves or 0) else figures.expected_moves,
    )
