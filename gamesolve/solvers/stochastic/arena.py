"""A game for a maximiser and a minimiser in flat arrays: nodes have actions, and actions have edges."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import Any, TypeAlias

import numpy as np
from attrs import Factory, evolve, frozen

from gamesolve.graph.predecessors import Predecessors, predecessors
from gamesolve.graph.tarjan import Components, strong_components
from gamesolve.kernels import Kernel
from gamesolve.solvers.linear.spans import Array, offsets, owners, spans, unsigned
from gamesolve.solvers.stochastic.budget import Budget
from gamesolve.solvers.stochastic.end_components import end_components

Choice: TypeAlias = Array
"""One action for each node: a pure stationary strategy for both sides."""

# A solve makes dozens of passes over the edges, and Python is slow to index numpy's arrays.
_STEPS_PER_EDGE = 150
# The more tangled a component is, the more passes it takes.
_STEPS_PER_HEAD = 100

_SHAPE = ("owner", "arrivals", "ends_play", "unsigned_edges")


@frozen(eq=False, slots=False)
class Layout:
    """The cycles of an arena. It stays true when actions are dropped or mixed, so it is handed on."""

    components: Components
    lingering: Array
    """The nodes at which play could go on for ever, if everyone wanted it to."""
    places: Array
    """Each node's place among the members of its component."""
    slots: Array
    """Each head's place among those of its component, and -1 for other nodes."""
    heads: Array
    """How many heads each component has: nodes that are needed no later than their own place in its order."""

    @classmethod
    def of(cls, arena: "Arena", known: Components | None = None) -> "Layout":
        first_edge = arena.first_edge[arena.first_action]
        components = known or Components(*map(np.asarray, strong_components(first_edge, arena.targets)))
        places, slots = np.full((2, len(arena)), -1, np.int32)
        heads = np.zeros(len(components.first_member) - 1, np.int64)
        arena.run(_find_heads, first_edge, arena.targets, *components[:2], places, slots, heads)
        in_cycles = (heads > 0)[components.of_node]
        return cls(
            components, end_components(arena, in_cycles[arena.owner]).labels >= 0, places, slots, heads
        )


@frozen(eq=False, slots=False, kw_only=True)
class Arena:
    """Numbers are floats, or Fractions in arrays of objects. An action without edges ends play."""

    sides: Array
    """For each node, 1 where the maximiser chooses, -1 where the minimiser does, else 0."""
    first_action: Array
    first_edge: Array
    targets: Array
    chances: Array
    rewards: Array
    """What each action pays the maximiser on average; for one that ends play, the final payoff."""
    stakes: Array
    """The mean size of what each action pays, which is 0 only if it surely pays nothing."""
    discount: Any = 1
    leak: Any = 0
    """One minus the discount, which a float near 1 could not give back."""
    endings: Mapping[int, Array] = Factory(dict)
    """Where an ending stands for a game already solved, the other terms of its Laurent series, by power."""
    budget: Budget = Factory(Budget)
    inherited: Layout | None = None

    def __len__(self) -> int:
        return len(self.sides)

    @property
    def exact(self) -> bool:
        return bool(self.chances.dtype == object)

    @cached_property
    def layout(self) -> Layout:
        return self.inherited or Layout.of(self)

    @cached_property
    def owner(self) -> Array:
        """The node of each action."""
        return owners(self.first_action)

    @cached_property
    def arrivals(self) -> Predecessors:
        """For each node, the actions that may lead to it."""
        return Predecessors(*map(np.asarray, predecessors(self.first_edge, self.targets)))

    @cached_property
    def ends_play(self) -> Array:
        return self.first_edge[1:] == self.first_edge[:-1]

    @cached_property
    def unsigned_edges(self) -> tuple[Array, Array]:
        """`first_edge` and `targets`, for the tightest loops."""
        return unsigned(self.first_edge), unsigned(self.targets)

    @cached_property
    def _steps(self) -> int:
        heads = int(self.inherited.heads.max()) if self.inherited else 0
        return len(self.targets) * (_STEPS_PER_EDGE + _STEPS_PER_HEAD * heads)

    def run(self, kernel: Kernel[Any, Any], *arguments: Any, calling: Iterable[Any] = ()) -> Any:
        """Run a kernel in the form that suits this arena. `calling` lists the functions that it calls."""
        function = kernel.interpreted if self.exact else kernel.sized(self._steps)
        for called in () if function is kernel.interpreted else calling:
            _let_kernels_call(called)
        with np.errstate(all="ignore"):
            return function(*arguments)

    def expected(self, values: Array) -> Array:
        """For each action, the discounted mean of `values` where it leads."""
        means = np.zeros(len(self.rewards), values.dtype)
        self.run(_weigh, *self.unsigned_edges, self.chances, values, means)
        return means * self.discount if self.leak else means

    def first_of(self, actions: Array) -> Choice:
        """Each node's first action among those marked, of which it must have one."""
        marked = np.flatnonzero(actions)
        return marked[np.searchsorted(marked, self.first_action[:-1])]

    def marked(self, choice: Choice) -> Array:
        actions = np.zeros(len(self.rewards), bool)
        actions[choice] = True
        return actions

    def changed(self, **changes: Any) -> "Arena":
        """The same moves, with other rewards or aims."""
        arena = evolve(self, inherited=self.layout, **changes)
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
            stakes=np.add.reduceat(shares * self.stakes[played], first_played),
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
            stakes=self.stakes[kept],
            endings={power: term[kept] for power, term in self.endings.items()},
        )

    def following(self, weights: Array) -> "Arena":
        """The chain in which each action is played with this chance at its node."""
        played = weights != 0
        if np.count_nonzero(played) == len(self):
            return self.restricted(played).changed(sides=np.zeros_like(self.sides))
        return self.mixed(weights, self.owner, np.zeros_like(self.sides))


@cache
def _let_kernels_call(function: Any) -> None:
    from numba.extending import register_jitable

    register_jitable(function)


@Kernel
def _find_heads(
    first_edge: Array,
    targets: Array,
    first_member: Array,
    members: Array,
    places: Array,
    slots: Array,
    heads: Array,
) -> None:
    for component in range(len(heads)):
        first, last = first_member[component], first_member[component + 1]
        for member in range(first, last):
            node = members[member]
            for edge in range(first_edge[node], first_edge[node + 1]):
                if places[targets[edge]] < 0:
                    slots[targets[edge]] = 0
            places[node] = member - first
        for member in range(first, last):
            if slots[members[member]] == 0:
                slots[members[member]] = heads[component]
                heads[component] += 1


@Kernel
def _weigh(first_edge: Array, targets: Array, chances: Array, values: Array, means: Array) -> None:
    for action in range(len(means)):
        mean = means[action]
        for edge in range(first_edge[action], first_edge[action + 1]):
            mean += chances[edge] * values[targets[edge]]
        means[action] = mean
