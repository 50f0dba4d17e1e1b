"""What views and analyses may know of a solved tree. Its `Solution` has `information_sets`."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from attrs import frozen

from gamesolve.graph.trees.names import sight
from gamesolve.graph.trees.tree import InformationSet
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution

if TYPE_CHECKING:
    # Not at run time: they load FLINT, which a game with no tree should not wait for.
    from gamesolve.results.tree_choices import TreeChoices
    from gamesolve.solvers.trees.equilibria import SolvedTree
    from gamesolve.solvers.trees.outlook import Future
    from gamesolve.solvers.trees.rationals import Rational


@frozen(eq=False, slots=False)
class Decision:
    """What a seat sees, plays and can expect at an information set, in one equilibrium.

    Nothing here tells the set's nodes apart, so all of it may be shown to the seat. Lists follow its labels.
    """

    _solution: Solution
    own: InformationSet
    equilibrium: int = 0

    @property
    def sight(self) -> str:
        return sight(self._solved.tree, self.own)

    @property
    def chances(self) -> list[Figure]:
        behaviour = self._solved.equilibria[self.equilibrium].behaviours[self.own.seat]
        return figures_of(self._solution, behaviour[self.own.span])

    @property
    def mix(self) -> dict[str, Figure]:
        """The moves that are played, with their probabilities."""
        return {label: p for label, p in zip(self.own.labels, self.chances, strict=True) if p}

    @property
    def value(self) -> Figure:
        """The total that the seat can expect."""
        future = self._solved.outlooks[self.equilibrium].expected(self.own)
        return figures_of(self._solution, future.means)[self.own.seat]

    @property
    def worths(self) -> list[Figure]:
        """The same, after each of its moves."""
        return figures_of(self._solution, [each.means[self.own.seat] for each in self._futures])

    @property
    def win_chances(self) -> list[Figure]:
        """The seat's chance to end on top after each move, by the final payoffs alone."""
        place = self._solved.tree.players + self.own.seat
        return figures_of(self._solution, [each.means[place] for each in self._futures])

    @property
    def beliefs(self) -> list[Figure] | None:
        """A chance for each of the set's `members`. None where no belief supports the moves."""
        belief = self._solved.outlooks[self.equilibrium].belief(self.own)
        return None if belief is None else figures_of(self._solution, belief)

    def belief_in(self, steps: Sequence[tuple[int, int]]) -> Figure | None:
        """The chance of one line of play from the root into the set. Several lines may share a node."""
        outlook = self._solved.outlooks[self.equilibrium]
        if (belief := outlook.belief(self.own)) is None:
            return None
        node = outlook.tree.children[steps[-1][0]][steps[-1][1]] if steps else 0
        chance = belief[self.own.members.index(node)] * outlook.share_of_line(steps)
        return figures_of(self._solution, [chance])[0]

    @property
    def as_good(self) -> frozenset[str]:
        """The unplayed moves that are as good as the played, under beliefs that support those."""
        outlook, seat = self._solved.outlooks[self.equilibrium], self.own.seat
        if seat in self._solved.held or not outlook.is_rational(self.own):
            return frozenset()
        played = outlook.expected(self.own)
        return frozenset(
            label
            for label, chance, future in zip(self.own.labels, self.chances, self._futures, strict=True)
            if not chance and (future.means[seat], future.stuck) == (played.means[seat], played.stuck)
        )

    @property
    def finish_chances(self) -> list[Figure]:
        """In a game of costs, the chance of finishing after each move. In any other game, 1."""
        return figures_of(self._solution, [1 - each.stuck for each in self._futures])

    @property
    def _solved(self) -> "SolvedTree":
        return tree_of(self._solution)[0]

    @cached_property
    def _futures(self) -> list["Future"]:
        outlook = self._solved.outlooks[self.equilibrium]
        return [outlook.expected(self.own, place) for place in range(len(self.own.labels))]


def decisions_at(solution: Solution) -> dict[int, Decision]:
    """By seat: that of the seat that chooses here, or of every seat where all move at once."""
    solved, node = tree_of(solution)
    return {own.seat: Decision(solution, own) for own in solved.tree.choosing_at(node)}


def tree_of(solution: Solution) -> tuple["SolvedTree", int]:
    """The solved tree, and the node that the solution speaks of."""
    choices = cast("TreeChoices", solution._choices)
    return choices.solved, choices.node


def figures_of(solution: Solution, numbers: Iterable["Rational"]) -> list[Figure]:
    """The solver's numbers, as exact as the solution is."""
    from gamesolve.solvers.trees.rationals import fraction

    return [fraction(each) if solution.exact else float(fraction(each)) for each in numbers]
