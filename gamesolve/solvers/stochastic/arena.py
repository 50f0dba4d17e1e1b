"""A stochastic game for a maximiser and a minimiser, in flat arrays, and ways to make one from another."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from attrs import Factory, evolve, frozen

from gamesolve.compiler.kernels import Arguments, Kernel, Result
from gamesolve.graph.tarjan import Components, strong_components
from gamesolve.solvers.linear.feedback_elimination import feedback_rows
from gamesolve.solvers.linear.rows import STEPS_PER_EDGE, Renumbering, weighted_sums
from gamesolve.solvers.linear.spans import Array, offsets, spans
from gamesolve.solvers.stochastic.action_graph import ActionGraph
from gamesolve.solvers.stochastic.end_components import end_components
from gamesolve.solvers.stochastic.work_limit import WorkLimit

# The more tangled a component is, the more passes it takes.
_STEPS_PER_FEEDBACK_NODE = 100

_SHAPE = ("owner", "arrivals", "ends_play", "unsigned_edges")


@frozen(eq=False, slots=False)
class Cycles:
    """Where an arena may have cycles. It stays true when actions are dropped or mixed, so it is handed on."""

    components: Components
    in_end_component: Array
    """Marks the nodes at which play could go on for ever, if everyone wanted it to."""
    feedback_counts: Array
    """For each component, the size of a set of nodes through which all its cycles pass: 0 if it has none."""

    @classmethod
    def of(cls, graph: ActionGraph, known: Components | None = None) -> "Cycles":
        """Those of a graph, whose strongly connected components may be known already."""
        first_edge = graph.first_edge[graph.first_action]
        components = known or Components(*map(np.asarray, strong_components(first_edge, graph.targets)))
        order = Renumbering(components, first_edge[:-1], first_edge[1:])
        counts = feedback_rows(order.first_member, order.first_edge, order.targets(graph.targets)).counts
        on_cycle = (counts > 0)[components.of_node]
        return cls(components, end_components(graph, on_cycle[graph.owner]).labels >= 0, counts)


class ArenaArrays(NamedTuple):
    """An arena of floats, in the form that a kernel takes."""

    sides: Array
    first_action: Array
    first_edge: Array
    targets: Array
    chances: Array
    rewards: Array
    reward_sizes: Array
    stopping: float


@frozen(eq=False, slots=False, kw_only=True)
class Arena(ActionGraph):
    """Numbers are floats, or Fractions in arrays of objects."""

    sides: Array
    """For each node, 1 where the maximiser chooses, -1 where the minimiser does, else 0."""
    chances: Array
    """By edge."""
    rewards: Array
    """What each action pays the maximiser on average; for one that ends play, the final payoff."""
    reward_sizes: Array
    """The mean size of what each action pays, which is 0 only if it surely pays nothing."""
    stopping: float = 0.0
    """A chance that play stops at each move, which `concurrent` adds so that stalling costs something."""
    endings: Mapping[int, Array] = Factory(dict)
    """Where an ending stands for a game already solved, the other terms of its Laurent series, by power."""
    work_limit: WorkLimit = Factory(WorkLimit)
    inherited: Cycles | None = None
    """The cycles of an arena that this one was made from."""

    @property
    def exact(self) -> bool:
        """Whether the numbers are Fractions."""
        return bool(self.chances.dtype == object)

    @cached_property
    def cycles(self) -> Cycles:
        """Those that were handed on, or else this arena's own."""
        return self.inherited or Cycles.of(self)

    @property
    def arrays(self) -> ArenaArrays:
        """For a kernel. The numbers must be floats."""
        shape = self.sides, self.first_action, *self.unsigned_edges
        numbers = self.chances, self.rewards, self.reward_sizes
        return ArenaArrays(*shape, *numbers, self.stopping)

    @cached_property
    def _steps(self) -> int:
        tangle = int(self.inherited.feedback_counts.max()) if self.inherited else 0
        return len(self.targets) * (STEPS_PER_EDGE + _STEPS_PER_FEEDBACK_NODE * tangle)

    def run(
        self, kernel: Kernel[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> Result:
        """Run a kernel in the form that suits this arena."""
        function = kernel.interpreted if self.exact else kernel.sized(self._steps)
        with np.errstate(all="ignore"):
            return function(*arguments, **keywords)

    def expected(self, values: Array) -> Array:
        """For each action, the mean of `values` where it leads."""
        means = np.zeros(len(self.rewards), values.dtype)
        self.run(weighted_sums, *self.unsigned_edges, self.chances, values, means, means)
        return means * (1 - self.stopping) if self.stopping else means

    def changed(self, **changes: Any) -> "Arena":
        """The same moves, with other rewards or aims."""
        arena = evolve(self, inherited=self.cycles, **changes)
        if "first_edge" not in changes:
            vars(arena).update({name: vars(self)[name] for name in _SHAPE if name in vars(self)})
        return arena

    def mirrored(self) -> "Arena":
        """The game as the minimiser sees it."""
        return self.changed(sides=-self.sides, rewards=-self.rewards)

    def mixed(self, weights: Array, groups: Array, sides: Array) -> "Arena":
        """The arena with an action for each group, which plays its members with these weights.

        Groups are numbered in the order of the nodes, and each stays within one node.
        """
        played = np.flatnonzero(weights)
        played = played[np.argsort(groups[played], kind="stable")]
        first_played = np.flatnonzero(np.diff(groups[played], prepend=-1))
        starts, stops, shares = self.first_edge[played], self.first_edge[played + 1], weights[played]
        edges = spans(starts, stops)
        return self.changed(
            sides=sides,
            first_action=offsets(np.bincount(self.owner[played[first_played]], minlength=len(self))),
            first_edge=offsets(np.add.reduceat(stops - starts, first_played)),
            targets=self.targets[edges],
            chances=self.chances[edges] * np.repeat(shares, stops - starts),
            rewards=np.add.reduceat(shares * self.rewards[played], first_played),
            reward_sizes=np.add.reduceat(shares * self.reward_sizes[played], first_played),
            endings={
                power: np.add.reduceat(term[played], first_played) for power, term in self.endings.items()
            },
        )

    def restricted(self, allowed: Array) -> "Arena":
        """The arena with only these actions, of which each node keeps at least one."""
        if allowed.all():
            return self
        kept, lengths = np.flatnonzero(allowed), np.diff(self.first_edge)
        edges = np.repeat(allowed, lengths)
        return self.changed(
            first_action=offsets(allowed)[self.first_action],
            first_edge=offsets(lengths[kept]),
            targets=self.targets[edges],
            chances=self.chances[edges],
            rewards=self.rewards[kept],
            reward_sizes=self.reward_sizes[kept],
            endings={power: term[kept] for power, term in self.endings.items()},
        )

    def following(self, weights: Array) -> "Arena":
        """The chain in which each action is played with this chance at its node."""
        played = weights != 0
        if np.count_nonzero(played) == len(self):
            return self.restricted(played).changed(sides=np.zeros_like(self.sides))
        return self.mixed(weights, self.owner, np.zeros_like(self.sides))
