"""One strongly connected component in fractions, once all that it leads to is solved.

The component becomes an arena of its own, in which each node outside it is an ending that pays that node's
Laurent series. Strategy iteration solves the arena, and its terms are recorded for the nodes.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from gamesolve.errors import UnsupportedError
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import Exact
from gamesolve.solvers.linear.equations import TooCostly
from gamesolve.solvers.linear.spans import Array, offsets
from gamesolve.solvers.stochastic.action_graph import Choice
from gamesolve.solvers.stochastic.actions import actions
from gamesolve.solvers.stochastic.arena import Arena
from gamesolve.solvers.stochastic.best_replies import stationary_equilibrium
from gamesolve.solvers.stochastic.laurent import laurent_series
from gamesolve.solvers.stochastic.profile import evenly
from gamesolve.solvers.stochastic.solved_nodes import Objective, SolvedNodes
from gamesolve.solvers.stochastic.stalling import ending_if_possible, tie_broken
from gamesolve.solvers.stochastic.strategy_iteration import opposed_play, strategy_iteration
from gamesolve.solvers.stochastic.terms import SECOND_BIAS, TOTAL
from gamesolve.solvers.stochastic.work_limit import WorkLimit

_MOST_SEARCH_WORK = 5_000_000


def settle_cycle(solved: SolvedNodes, nodes: Sequence[int]) -> bool:
    """Record the strategies and the terms of a component with a cycle.

    Returns whether several seats choose on it and are not opposed, so that there may be other equilibria.
    """
    cycle = _Cycle(solved, nodes)
    seats = sorted(set(cycle.choosers) - {-1})
    own = solved.objective_of(min(seats, default=0))[0]
    arena, contested = cycle.arena(own), len(seats) > 1 and not solved.opposed
    if solved.opposed:
        play = opposed_play(arena)
        exits = cycle.by_action([1 - solved.endless.get(node, 0) for node in cycle.exits])
        choice, ending = ending_if_possible(arena, play.best[SECOND_BIAS], exits)
        solved.endless.update({node: 1 - ends for node, ends in zip(nodes, ending, strict=False) if ends < 1})
        played = arena.marked(choice)
        cycle.record(own, play.terms)
    else:
        if contested:
            # The nodes that a discount adds come last, and have no state to name.
            played = arena.marked(_equilibrium(solved, cycle, seats, min(nodes)))
        else:
            play = strategy_iteration(arena, terms=SECOND_BIAS + 1 if seats else TOTAL + 1)
            played = tie_broken(arena, play, solved.tie_break)
        for objective in solved.objectives:
            cycle.record(
                objective,
                _first_terms(arena if objective is own else cycle.arena(objective), played, objective),
            )
    for place in np.flatnonzero(arena.sides).tolist():
        marks = played[arena.first_action[place] : arena.first_action[place + 1]]
        solved.mixes[nodes[place]] = (evenly(np.flatnonzero(marks).tolist()),)
    return contested


def _equilibrium(solved: SolvedNodes, cycle: "_Cycle", seats: Sequence[int], node: int) -> Choice:
    limit = WorkLimit(_MOST_SEARCH_WORK)
    arenas = {seat: cycle.arena(solved.objectives[seat]).changed(work_limit=limit) for seat in seats}
    with suppress(TooCostly):
        if (choice := stationary_equilibrium(arenas, np.array(cycle.choosers))) is not None:
            return choice
    raise UnsupportedError(
        f"More than one player chooses on the cycle through {brief(solved.graph.states[node])}, and no "
        "equilibrium was found in which each always makes the same move at a state. "
        "Hold all seats but one with --fix."
    )


def _first_terms(arena: Arena, played: Array, objective: Objective) -> list[Array]:
    counts = np.bincount(arena.owner[played], minlength=len(arena))
    weights = played / _fractions(counts.tolist())[arena.owner]
    chain = arena.following(weights)
    return list(islice(laurent_series(chain, np.arange(len(chain))), max(objective.terms) + 1))


class _Cycle:
    """An arena's nodes are those of the component, and then its exits, which end play."""

    def __init__(self, solved: SolvedNodes, nodes: Sequence[int]) -> None:
        self._solved, self._nodes = solved, nodes
        graph = solved.graph
        listed = [actions(graph, node) for node in nodes]
        self._lotteries = [lottery for _, lotteries in listed for lottery in lotteries]
        places = {node: place for place, node in enumerate(nodes)}
        edges = [edge for lottery in self._lotteries for _, edge in lottery]
        targets = [places.setdefault(graph.targets[edge], len(places)) for edge in edges]
        self.exits = list(places)[len(nodes) :]
        none = [0] * len(self.exits)
        self.choosers = [free[0] if free else -1 for free, _ in listed] + [-1] * len(none)
        """The seat that chooses at each node, or -1."""
        self._shape: dict[str, Any] = {
            "sides": np.array([solved.objective_of(free[0])[1] if free else 0 for free, _ in listed] + none),
            "first_action": offsets([len(lotteries) for _, lotteries in listed] + [1] * len(none)),
            "first_edge": offsets([*map(len, self._lotteries), *none]),
            "targets": np.array(targets, np.int32),
            "chances": _fractions([chance for lottery in self._lotteries for chance, _ in lottery]),
        }

    def arena(self, objective: Objective) -> Arena:
        """The component as a game for the payoffs that an objective measures."""
        endings = {
            term: self.by_action([at[node] for node in self.exits]) for term, at in objective.terms.items()
        }
        rewards = endings.pop(TOTAL)
        reward_sizes = abs(rewards)
        for action, lottery in enumerate(self._lotteries if self._solved.graph.has_rewards else ()):
            shares = _fractions([chance * objective.reward(edge) for chance, edge in lottery])
            rewards[action], reward_sizes[action] = shares.sum(), abs(shares).sum()
        return Arena(
            **self._shape,
            rewards=rewards,
            reward_sizes=reward_sizes,
            endings=endings,
            work_limit=self._solved.work_limit,
        )

    def by_action(self, at_exits: Sequence[Exact]) -> Array:
        """A number for each action: these for the exits, and 0 for the others."""
        return np.append(np.full(len(self._lotteries), Fraction(0)), _fractions(at_exits))

    def record(self, objective: Objective, terms: Sequence[Array]) -> None:
        """Keep the arena's terms as those of an objective."""
        for term, values in objective.terms.items():
            for node, value in zip(self._nodes, terms[term], strict=False):
                values[node] = value


def _fractions(numbers: Sequence[Exact]) -> Array:
    return np.array(list(map(Fraction, numbers)), object)
