"""What can happen from each node of a chain, whatever its probabilities are."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.evaluation import Numbers, standing, worth

ENDLESS: Final = 0
"""The fate of play that never ends. The other fates are numbered from 1."""

_LARGEST: Final = 2**4096


class Fate(NamedTuple):
    """The endings that have the same seat alone on top, and the same alone at the bottom."""

    top: int | None
    bottom: int | None
    payoffs: Payoffs
    """Those of one such ending."""


class Fates:
    """One pass over the strongly connected components, whose members all share their possibilities."""

    def __init__(self, chain: Graph) -> None:
        self._chain = chain
        self.fates = [Fate(None, None, (0,) * chain.players)]
        numbers: dict[tuple[int | None, int | None], int] = {}
        self.of_ending: list[int] = []
        """The fate of each entry in the payoff table."""
        for payoffs in chain.payoff_table:
            places = standing(payoffs)
            self.of_ending.append(numbers.setdefault(places, len(self.fates)))
            if self.of_ending[-1] == len(self.fates):
                self.fates.append(Fate(*places, payoffs))
        self.trapped: list[int] = []
        """The nodes of the closed classes: the components that play never leaves."""
        self._possible: list[int] = []
        self._plies: list[int | None] = []
        self._sure: list[Numbers | None] = []
        self._component = chain.components.of_node
        for component, members in enumerate(chain.components.groups()):
            self._add(component, members)

    def possible(self, node: int) -> list[int]:
        """The fates that have a chance above 0."""
        bits = self._possible[self._component[node]]
        return [fate for fate in range(bits.bit_length()) if bits >> fate & 1]

    def plies(self, node: int) -> int | None:
        """The length of play, if it is always the same."""
        return self._plies[int(self._component[node])]

    def sure_payoffs(self, node: int) -> Numbers | None:
        """What play pays, if it surely ends and is seen to pay the same always."""
        return self._sure[int(self._component[node])]

    def _add(self, component: int, members: Sequence[int]) -> None:
        chain, of_node = self._chain, self._component
        plies: int | None = None
        sure: Numbers | None = None
        if chain.movers[members[0]] == FINISHED_NODE:
            possible, plies, sure = (
                1 << self.of_ending[chain.entries[members[0]]],
                0,
                chain.payoffs(members[0]),
            )
        else:
            first_edge, targets = chain.first_edge, chain.targets
            beyond = {
                of_node[target]
                for node in members
                for target in targets[first_edge[node] : first_edge[node + 1]]
            }
            cyclic = component in beyond
            beyond.discard(component)
            possible = 0 if beyond else 1 << ENDLESS
            for other in beyond:
                possible |= self._possible[other]
            if not beyond:
                self.trapped.extend(members)
            elif all(self._sure[other] for other in beyond):
                sure = self._shared_payoffs(component, members)
            if not cyclic and len(lengths := {self._plies[other] for other in beyond}) == 1:
                plies = None if (length := lengths.pop()) is None else length + 1
        self._possible.append(possible)
        self._plies.append(plies)
        self._sure.append(sure)

    def _shared_payoffs(self, component: int, members: Sequence[int]) -> Numbers | None:
        chain, shared, inner_rewards = self._chain, None, set()
        for node in members:
            for edge in chain.edges(node):
                other = self._component[chain.targets[edge]]
                if other == component:
                    inner_rewards.add(chain.reward(edge))
                    continue
                payoffs = worth(chain.reward(edge), chain.discount, self._sure[other] or ())
                if shared not in (None, payoffs):
                    return None
                shared = payoffs
        steady = all(worth(reward, chain.discount, shared or ()) == shared for reward in inner_rewards)
        # Down a long discounted line these fractions would outgrow all the rest of the work.
        short = chain.discount == 1 or all(Fraction(each).denominator < _LARGEST for each in shared or ())
        return shared if steady and short else None
