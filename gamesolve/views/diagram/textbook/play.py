"""What a solution plays on the branches of a tree."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gamesolve.results.decisions import Decision
from gamesolve.results.positions import tree_node
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import verdict_of
from gamesolve.views.diagram.strategy import strategy_moves
from gamesolve.views.diagram.textbook.unrolling import Vertex

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode

_NEGLIGIBLE = 1e-4
"""What floats leave of a move that is dying out is not worth showing."""


class PlayedMoves(NamedTuple):
    """By label."""

    chances: Mapping[str, Figure | int]
    """Of the moves that are played."""
    as_good: frozenset[str] = frozenset()
    """The other moves from which the mover could expect as much."""


class TreePlay(Protocol):
    def at(self, vertex: Vertex) -> PlayedMoves:
        """The choice at a vertex where a seat moves."""

    def belief(self, vertex: Vertex) -> Figure | None:
        """The chance that the mover gives a vertex of an information set."""

    def is_aim(self, vertex: Vertex) -> bool:
        """Whether whoever moves to a numbered vertex wins."""


def play_of(solution: Solution, equilibrium: int) -> TreePlay:
    """The equilibria are counted from 0."""
    node = tree_node(solution)
    return _PlayBySet(node, equilibrium) if node else _PlayByState(solution, equilibrium)


class _PlayBySet:
    """One equilibrium of a tree that was solved whole."""

    def __init__(self, root: "TreeNode", equilibrium: int) -> None:
        self._root = root
        self._decision = cache(lambda own: root.decision(own, equilibrium))

    def at(self, vertex: Vertex) -> PlayedMoves:
        decision, _ = self._decision_at(vertex)
        return PlayedMoves(_noticeable(decision.mix), decision.as_good)

    def belief(self, vertex: Vertex) -> Figure | None:
        decision, steps = self._decision_at(vertex)
        return decision.belief_in(steps)

    def is_aim(self, vertex: Vertex) -> bool:
        return False

    def _decision_at(self, vertex: Vertex) -> tuple[Decision, list[tuple[int, int]]]:
        """With each node on the way from the root of the whole tree, and the place of the move from it."""
        tree, node, steps = self._root.tree, self._root.number, list(self._root.steps)
        for step in vertex.path:
            steps.append((node, tree.forks[node].labels.index(step.move)))
            node = tree.children[node][steps[-1][1]]
        return self._decision(tree.set_at[node]), steps


class _PlayByState:
    def __init__(self, solution: Solution, equilibrium: int) -> None:
        self._solution, self._equilibrium = solution, equilibrium
        self._reached: dict[Vertex, Solution] = {}

    def belief(self, vertex: Vertex) -> Figure | None:
        return None

    def is_aim(self, vertex: Vertex) -> bool:
        mover = vertex.parent.mover if vertex.parent else None
        return mover is not None and verdict_of(self._solution_at(vertex)).winner == mover

    def at(self, vertex: Vertex) -> PlayedMoves:
        here = self._solution_at(vertex)
        if vertex.fork.stage:
            number = self._equilibrium * (here is self._solution)
            mixes = here.equilibria[number].strategies if here.equilibria else here.strategies
            return PlayedMoves(_noticeable(mixes[vertex.mover]) if mixes else {})
        listed = here.moves or ()
        if not any(move.probability for move in listed):
            return PlayedMoves({})
        played = strategy_moves(here, vertex.mover)
        chances = {move.label: (move.probability or 0) if len(played) > 1 else 1 for move in played}
        best = {move.label for move in listed if move.rank == 0}
        is_fixed = vertex.mover in here.fixed_policies
        return PlayedMoves(chances, frozenset(() if is_fixed else best - set(chances)))

    def _solution_at(self, vertex: Vertex) -> Solution:
        """For a part of a joint move, that of the state at which the move is made."""
        parts: list[str] = []
        here = self._solution
        for step in vertex.path:
            parts.append(step.move)
            if step.fork.chosen:
                continue
            if step not in self._reached:
                label = ",".join(parts)
                self._reached[step] = here.after(next(m for m in here.moves or () if m.label == label))
            here, parts = self._reached[step], []
        return here


def _noticeable(mix: Mapping[str, Figure]) -> dict[str, Figure]:
    return {label: p for label, p in mix.items() if p > (_NEGLIGIBLE if isinstance(p, float) else 0)}
