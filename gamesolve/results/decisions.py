"""One information set of a solved tree, as its seat sees it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import frozen

from gamesolve.graph.trees.names import given_name, node_names, sight
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.results.records import Figure, LocalStrategy

if TYPE_CHECKING:
    # Not at run time: they load FLINT, which a game with no tree should not wait for.
    from gamesolve.solvers.trees.beliefs import Assessment
    from gamesolve.solvers.trees.equilibria import SolvedTree
    from gamesolve.solvers.trees.outlook import Future
    from gamesolve.solvers.trees.rationals import Rational


@frozen(eq=False, slots=False)
class Decision:
    """What a seat sees, plays and can expect at an information set, in one equilibrium.

    Nothing here tells the set's nodes apart, so all of it may be shown to the seat. Lists follow its labels.
    """

    _solved: "SolvedTree"
    own: InformationSet
    equilibrium: int
    _figures: Callable[[Iterable["Rational"]], list[Figure]]

    @property
    def tree(self) -> Tree:
        return self._solved.tree

    @property
    def name(self) -> str:
        """What the seat sees, with what it remembers if another of its sets looks the same."""
        seat = self.own.seat
        return self._solved.names[seat][self.tree.sets[seat].index(self.own)]

    @property
    def sight(self) -> str:
        return sight(self.tree, self.own)

    @property
    def chances(self) -> list[Figure]:
        behaviour = self._solved.equilibria[self.equilibrium].behaviours[self.own.seat]
        return self._figures(behaviour[self.own.span])

    @property
    def mix(self) -> dict[str, Figure]:
        """The moves that are played, with their probabilities."""
        return {label: p for label, p in zip(self.own.labels, self.chances, strict=True) if p}

    @property
    def value(self) -> Figure:
        """The total that the seat can expect."""
        return self._figures(self._outlook.expected(self.own).means)[self.own.seat]

    @property
    def worths(self) -> list[Figure]:
        """The same, after each of its moves."""
        return self._figures([each.means[self.own.seat] for each in self._futures])

    @property
    def win_chances(self) -> list[Figure]:
        """The seat's chance to end on top after each move, by the final payoffs alone."""
        place = self.tree.players + self.own.seat
        return self._figures([each.means[place] for each in self._futures])

    @property
    def beliefs(self) -> list[Figure] | None:
        """A chance for each of the set's `members`. None where no belief supports the moves."""
        belief = self._outlook.belief(self.own)
        return None if belief is None else self._figures(belief)

    def belief_in(self, steps: Sequence[tuple[int, int]]) -> Figure | None:
        """The chance of one line of play from the root into the set. Several lines may share a node."""
        outlook = self._outlook
        if (belief := outlook.belief(self.own)) is None:
            return None
        node = outlook.tree.children[steps[-1][0]][steps[-1][1]] if steps else 0
        chance = belief[self.own.members.index(node)] * outlook.share_of_line(steps)
        return self._figures([chance])[0]

    @property
    def as_good(self) -> frozenset[str]:
        """The unplayed moves that are as good as the played, under beliefs that support those."""
        outlook, seat = self._outlook, self.own.seat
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
        return self._figures([1 - each.stuck for each in self._futures])

    def local_strategy(self, name: str) -> LocalStrategy:
        """For `Solution.behaviour`. A file's own name for the set comes before the one given."""
        return LocalStrategy(
            number=self.own.number,
            name=given_name(self.tree, self.own) or name,
            moves=self.own.labels,
            probabilities=tuple(self.chances),
            nodes=node_names(self.tree, self.own),
            beliefs=tuple(self.beliefs or ()) or None,
        )

    @property
    def _outlook(self) -> "Assessment":
        return self._solved.outlooks[self.equilibrium]

    @cached_property
    def _futures(self) -> list["Future"]:
        return [self._outlook.expected(self.own, place) for place in range(len(self.own.labels))]
