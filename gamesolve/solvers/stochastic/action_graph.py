"""The shape of a game, without its numbers: nodes have actions, and actions have edges."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from attrs import frozen

from gamesolve.compiler.kernels import Arguments, Kernel, Result
from gamesolve.graph.predecessors import Predecessors, predecessors
from gamesolve.solvers.linear.rows import run_kernel
from gamesolve.solvers.linear.spans import Array, owners, unsigned

Choice: TypeAlias = Array
"""One action for each node: a pure stationary strategy for both sides."""


@frozen(eq=False, slots=False, kw_only=True)
class ActionGraph:
    """Play at a node takes one of its actions, and chance takes one of that action's edges."""

    first_action: Array
    first_edge: Array
    """By action. An action without edges ends play."""
    targets: Array

    def __len__(self) -> int:
        return len(self.first_action) - 1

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
        """Marks the actions that have no edges."""
        return ~np.diff(self.first_edge).astype(bool)

    @cached_property
    def unsigned_edges(self) -> tuple[Array, Array]:
        """`first_edge` and `targets`, for the tightest loops."""
        return unsigned(self.first_edge), unsigned(self.targets)

    def run(
        self, kernel: Kernel[Arguments, Result], *arguments: Arguments.args, **keywords: Arguments.kwargs
    ) -> Result:
        """Run a kernel in the form that suits this graph's size."""
        return run_kernel(kernel, len(self.targets), *arguments, **keywords)

    def first_of(self, actions: Array) -> Choice:
        """Each node's first action among those marked, of which it must have one."""
        marked = np.flatnonzero(actions)
        return marked[np.searchsorted(marked, self.first_action[:-1])]

    def marked(self, actions: Array) -> Array:
        """A mark for each action, set for those that are listed."""
        marks = np.zeros(len(self.first_edge) - 1, bool)
        marks[actions] = True
        return marks
