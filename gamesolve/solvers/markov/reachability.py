"""What can happen from each node of a chain, whatever its probabilities are: its qualitative analysis.

The members of a strongly connected component can all reach one another, so they share their possibilities.
Those follow from the components that they lead to, and one pass in reverse topological order finds them all.
Nothing here is rounded, so "surely" and "never" are exact even where the probabilities are floats.
"""

from collections.abc import Generator, Iterator
from fractions import Fraction
from typing import Final, NamedTuple

from gamesolve.arrays import Ints, filled, scattered
from gamesolve.compiler.kernels import Kernel
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Numbers, standing, worth
from gamesolve.solvers.markov.following import Chain

ENDLESS: Final = 0
"""Stands for play that never ends. The standings are numbered from 1."""

_LARGEST: Final = 2**4096
_VARIES: Final = -1
_BITS_IN_A_WORD: Final = 63
_STEPS_PER_EDGE: Final = 8


class Standing(NamedTuple):
    """The endings that have the same seat alone on top, and the same alone at the bottom."""

    top: int | None
    bottom: int | None
    payoffs: Payoffs
    """Those of one such ending."""


class Reachability:
    """The standings, lengths and payoffs that are possible from each node."""

    def __init__(self, chain: Chain) -> None:
        graph = self._graph = chain.graph
        self._components = chain.components
        self.standings = [Standing(None, None, (0,) * graph.players)]
        numbers: dict[tuple[int | None, int | None], int] = {}
        self.of_ending: list[int] = []
        """The standing of each entry in the payoff table."""
        self._mixed_standings: set[int] = set()
        """Those whose endings do not all pay the same."""
        for payoffs in graph.payoff_table:
            places = standing(payoffs)
            self.of_ending.append(numbers.setdefault(places, len(self.standings)))
            if self.of_ending[-1] == len(self.standings):
                self.standings.append(Standing(*places, payoffs))
            elif payoffs != self.standings[self.of_ending[-1]].payoffs:
                self._mixed_standings.add(self.of_ending[-1])
        self.stops = bytearray(len(graph))
        """1 at each finished node, and in each closed class: a component that play never leaves."""
        # A set of standings is a number with a bit for each, and one more for scoring in a closed class.
        self._scoring_bit = 1 << len(self.standings)
        fits = len(self.standings) < _BITS_IN_A_WORD
        endings: Ints = filled("q", len(self.of_ending)) if fits else [0] * len(self.of_ending)
        for entry, number in enumerate(self.of_ending):
            endings[entry] = 1 << number
        self._possible = scattered("q", len(graph)) if fits else [0] * len(graph)
        self._plies = scattered("i", len(graph))
        scores = filled("i", 0)
        scores.extend(map(any, graph.reward_table if graph.has_rewards else ()))
        spread = _spread.sized(_STEPS_PER_EDGE * len(graph.targets)) if fits else _spread.interpreted
        scoring, self.may_be_endless = spread(
            *self._components[:2],
            graph.first_edge,
            graph.targets,
            graph.entries,
            graph.reward_entries if len(scores) else scores,
            scores,
            endings,
            self._scoring_bit,
            self._possible,
            self._plies,
            memoryview(self.stops),
        )
        self.scoring_node: int | None = None if scoring < 0 else scoring
        """A node with a move that scores, in a closed class."""
        self._sure: dict[int, Numbers | None] = {}

    def possible(self, node: int) -> list[int]:
        """The standings that have a chance above 0."""
        bits = self._possible[node]
        return [each for each in range(len(self.standings)) if bits >> each & 1]

    def may_score_for_ever(self, node: int) -> bool:
        """Whether play can get caught among states where it keeps scoring."""
        return bool(self._possible[node] & self._scoring_bit)

    def scoring_for_ever(self) -> Ints:
        """`may_score_for_ever` for every node, as a numpy array."""
        import numpy as np

        return (
            np.array(self._possible, object if isinstance(self._possible, list) else None) & self._scoring_bit
        ) != 0

    def plies(self, node: int) -> int | None:
        """The length of play, if it is always the same."""
        return None if self._plies[node] == _VARIES else int(self._plies[node])

    def sure_payoffs(self, node: int) -> Numbers | None:
        """What play pays, if it surely ends and is seen to pay the same always."""
        graph, possible = self._graph, self.possible(node)
        if graph.movers[node] == FINISHED_NODE:
            return graph.payoffs(node)
        if ENDLESS in possible or (len(possible) > 1 and not graph.has_rewards):
            return None
        if not graph.has_rewards and graph.discount == 1 and possible[0] not in self._mixed_standings:
            return self.standings[possible[0]].payoffs
        # Depth first, and no further than the first two ways that pay differently, which are seldom far off.
        wanted = self._components.of_node[node]
        path = [] if wanted in self._sure else [self._settling(wanted)]
        while path:
            if (needed := next(path[-1], None)) is None:
                path.pop()
            else:
                path.append(self._settling(needed))
        return self._sure[wanted]

    def _settling(self, component: int) -> Iterator[int]:
        """Record what a component surely pays. It yields each other one that must be recorded first."""
        self._sure[component] = yield from self._shared(component)

    def _shared(self, component: int) -> Generator[int, None, Numbers | None]:
        graph, (first_member, members, of_node) = self._graph, self._components
        shared, inner_moves = None, set()
        for node in members[first_member[component] : first_member[component + 1]]:
            if graph.movers[node] == FINISHED_NODE:
                return graph.payoffs(node)
            for edge in graph.edges(node):
                reward, discount = graph.reward(edge), graph.discount_on(edge)
                if (other := of_node[graph.targets[edge]]) == component:
                    if discount == 1 and any(reward):
                        return None
                    inner_moves.add((reward, discount))
                    continue
                if other not in self._sure:
                    yield other
                later = self._sure[other]
                payoffs = later and worth(reward, discount, later)
                if payoffs is None or shared not in (None, payoffs):
                    return None
                shared = payoffs
        steady = all(worth(*move, shared or ()) == shared for move in inner_moves)
        # Down a long discounted line these fractions would outgrow all the rest of the work.
        short = graph.discount == 1 or all(Fraction(each).denominator < _LARGEST for each in shared or ())
        return shared if steady and short else None


@Kernel
def _spread(
    first_member: Ints,
    members: Ints,
    first_edge: Ints,
    targets: Ints,
    entries: Ints,
    reward_entries: Ints,
    scores: Ints,
    endings: Ints,
    scoring_bit: int,
    possible: Ints,
    plies: Ints,
    stops: Ints,
) -> tuple[int, bool]:
    """Fill in the last three, for each node of the chain that the first six describe.

    `scores` says which rewards are not 0, and `endings` has each ending's bit. `possible` is 0
    until a node's component is done, which tells the edges that stay in one from those that leave it.
    Returns a node that scores in a closed class, or -1; and whether there is a closed class at all.
    """
    scoring, endless = -1, False
    for component in range(len(first_member) - 1):
        low, high = first_member[component], first_member[component + 1]
        node, bits, length = members[low], 0, 0
        if first_edge[node] == first_edge[node + 1]:
            possible[node], stops[node] = endings[entries[node]], 1
            continue
        for member in range(low, high):
            for edge in range(first_edge[members[member]], first_edge[members[member] + 1]):
                target = targets[edge]
                bits |= possible[target]
                regular = possible[target] != 0 and plies[target] != _VARIES
                length = plies[target] + 1 if regular and length in (0, plies[target] + 1) else _VARIES
        if not bits:
            bits, endless = 1 << ENDLESS, True
            for member in range(low, high):
                node = members[member]
                stops[node] = 1
                for edge in range(first_edge[node], first_edge[node + 1] if len(scores) else 0):
                    if scores[reward_entries[edge]]:
                        bits, scoring = bits | scoring_bit, node if scoring < 0 else scoring
        for member in range(low, high):
            possible[members[member]], plies[members[member]] = bits, length
    return scoring, endless
