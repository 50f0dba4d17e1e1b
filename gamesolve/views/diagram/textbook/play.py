"""What a solution plays on the branches of a tree."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from gamesolve.results.decisions import Decision, tree_of
from gamesolve.results.positions import line_to, rules_of
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.move_order import drawing_order
from gamesolve.views.diagram.strategy import strategy_moves
from gamesolve.views.diagram.textbook.unrolling import Vertex

_NEGLIGIBLE = 1e-4
"""What floats leave of a move that is dying out is not worth showing."""


class Choice(NamedTuple):
    """By label."""

    chances: Mapping[str, Figure | int]
    """Of the moves that are played."""
    as_good: frozenset[str] = frozenset()
    """The other moves from which the mover could expect as much."""


class Play(Protocol):
    def at(self, vertex: Vertex) -> Choice:
        """The choice at a vertex where a seat moves."""


def play_of(solution: Solution) -> Play:
    return _PlayByState(solution) if solution.information_sets is None else _PlayBySet(solution)


class _PlayBySet:
    """The first equilibrium of a tree that was solved whole."""

    def __init__(self, solution: Solution) -> None:
        solved, self._root = tree_of(solution)
        self._solution, self._tree = solution, solved.tree
        self._choices: dict[object, Choice] = {}

    def at(self, vertex: Vertex) -> Choice:
        tree, node = self._tree, self._root
        for step in vertex.path:
            node = tree.children[node][tree.forks[node].labels.index(step.move)]
        own = tree.set_at[node]
        assert own
        if own not in self._choices:
            decision = Decision(self._solution, own)
            self._choices[own] = Choice(_noticeable(decision.mix), decision.as_good)
        return self._choices[own]


class _PlayByState:
    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._reached: dict[Vertex, Solution] = {}

    def at(self, vertex: Vertex) -> Choice:
        here = self._solution_at(vertex)
        if vertex.fork.stage:
            mixes = here.strategies or (here.equilibria and here.equilibria[0].strategies)
            return Choice(_noticeable(mixes[vertex.mover]) if mixes else {})
        listed = here.moves or ()
        order = drawing_order(rules_of(here), line_to(here).position, [move.label for move in listed])
        if not any(move.probability for move in listed):
            return Choice({})
        played = strategy_moves(here, [listed[place] for place in order], vertex.mover)
        chances = {move.label: (move.probability or 0) if len(played) > 1 else 1 for move in played}
        best = {move.label for move in listed if move.rank == 0}
        is_fixed = vertex.mover in here.fixed_policies
        return Choice(chances, frozenset(() if is_fixed else best - set(chances)))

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
