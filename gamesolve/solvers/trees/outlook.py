"""What some strategies come to from any node, and what a seat that cannot see the node should expect."""

from collections.abc import Sequence
from functools import reduce
from itertools import starmap
from operator import add
from typing import NamedTuple

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.rules.dead_ends import STUCK
from gamesolve.solvers.evaluation import is_tie, standing
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, rational


class Future(NamedTuple):
    """What is still to come at a node."""

    means: Values
    """Each seat's payoff, each seat's chance to end on top and at the bottom, of a tie, and the length."""
    plies: int | None
    """The length, if it is sure."""
    certain: bool
    """The payoffs are sure."""
    stuck: Rational = ZERO
    """In a game of costs, the chance of a dead end."""


class LikeliestLines(NamedTuple):
    """The lines of play into a node that need the fewest moves of probability 0."""

    mistakes: int
    mass: Rational
    """The sum of their probabilities, those moves aside."""
    weight: Rational
    """The same, with each line's discount."""
    scored: Values
    """The same, with each line's score."""


class Outlook:
    """Each figure is worked out when first needed, and kept."""

    def __init__(self, tree: Tree, behaviours: Sequence[Behaviour]) -> None:
        self.tree, self.behaviours = tree, behaviours
        self._futures: dict[int, Future] = {}
        self._endings: dict[tuple[object, ...], Future] = {}
        self._arrivals = {0: LikeliestLines(0, ONE, ONE, (ZERO,) * tree.players)}

    def chances(self, node: int) -> Sequence[Rational]:
        """How likely each branch of a node is."""
        own = self.tree.set_at[node]
        return (
            self.behaviours[own.seat][own.span] if own else list(map(rational, self.tree.forks[node].chances))
        )

    def future(self, node: int) -> Future:
        """As an onlooker sees it, who knows the node."""
        tree, futures, waiting = self.tree, self._futures, [node]
        while waiting:
            here = waiting.pop()
            if here in futures or not tree.children[here]:
                continue
            played = [(at, chance) for at, chance in enumerate(self.chances(here)) if chance]
            children = [tree.children[here][at] for at, _ in played]
            if unknown := [child for child in children if tree.children[child] and child not in futures]:
                waiting += [here, *unknown]
            else:
                futures[here] = blended([(chance, self.future_of_move(here, at)) for at, chance in played])
        return futures.get(node) or self._ending(node)

    def future_of_move(self, node: int, place: int) -> Future:
        """What is to come if one branch is taken, that branch included."""
        fork, players, child = self.tree.forks[node], self.tree.players, self.tree.children[node][place]
        later = self._futures.get(child) or self.future(child)
        if not fork.ends_move:
            return later
        means, plies, certain, stuck = later
        if fork.rewards or fork.discounts:
            discount = rational(fork.discount_on(place))
            points = map(rational, fork.rewards[place] if fork.rewards else self.tree.rules.nothing)
            means = (
                *(now + discount * then for now, then in zip(points, means, strict=False)),
                *means[players:],
            )
        return Future((*means[:-1], means[-1] + 1), None if plies is None else plies + 1, certain, stuck)

    def reach(self, node: int) -> Rational:
        """The chance that play comes to a node."""
        arrival = self._arrival(node)
        return ZERO if arrival.mistakes else arrival.mass

    def reaches(self, own: InformationSet) -> bool:
        """Whether play comes to a set with a chance above 0."""
        return any(map(self.reach, own.members))

    def could_reach(self, own: InformationSet) -> bool:
        """Whether a seat could lead play to its set alone. Its own moves cancel out of Bayes' rule there."""
        own_mistakes = sum(
            not self.chances(node)[place]
            for node, place in self.tree.steps_to(own.members[0])
            if self.tree.forks[node].mover == own.seat
        )
        return any(self._arrival(node).mistakes == own_mistakes for node in own.members)

    def weights(self, own: InformationSet) -> Values:
        """A chance for each node of a set: by Bayes' rule, or where that is silent, the fewest mistakes."""
        if len(own.members) == 1:
            return (ONE,)
        arrivals = [self._arrival(node) for node in own.members]
        fewest = min(each.mistakes for each in arrivals)
        total = sum(each.mass for each in arrivals if each.mistakes == fewest)
        return tuple([each.mass / total if each.mistakes == fewest else ZERO for each in arrivals])

    def discount_at(self, node: int) -> Rational:
        """The mean factor on what is paid from a node on."""
        arrival = self._arrival(node)
        return arrival.weight / arrival.mass

    def share_of_line(self, steps: Sequence[tuple[int, int]]) -> Rational:
        """Given the node that some steps from the root lead to, the chance that play came that way."""
        node, mass = 0, ONE
        for parent, place in steps:
            node, mass = self.tree.children[parent][place], mass * (self.chances(parent)[place] or ONE)
        return mass / self._arrival(node).mass

    def expected(self, own: InformationSet, place: int | None = None) -> Future:
        """As a seat sees it at a set, playing its strategy or one move. Payoffs are whole-game totals."""
        weighted = zip(self.weights(own), own.members, strict=True)
        return blended([(chance, self.total(node, place)) for chance, node in weighted if chance])

    def total(self, node: int, place: int | None = None) -> Future:
        """The future of a node, or of one move there. Its payoffs include what was scored on the way."""
        _, mass, weight, scored = self._arrival(node)
        future = self.future(node) if place is None else self.future_of_move(node, place)
        totals = [(now + weight * then) / mass for now, then in zip(scored, future.means, strict=False)]
        return future._replace(means=(*totals, *future.means[self.tree.players :]))

    def _ending(self, leaf: int) -> Future:
        payoffs = self.tree.forks[leaf].payoffs
        if payoffs not in self._endings:
            (top, bottom), seats = standing(payoffs), range(len(payoffs))
            places = [*(seat == top for seat in seats), *(seat == bottom for seat in seats)]
            means = (*map(rational, payoffs), *map(int, places), int(is_tie(top, bottom, len(payoffs))), 0)
            self._endings[payoffs] = Future(means, 0, True, ONE if payoffs is STUCK else ZERO)
        return self._endings[payoffs]

    def _arrival(self, node: int) -> LikeliestLines:
        arrivals, waiting = self._arrivals, [node]
        while node not in arrivals:
            steps = self.tree.steps_into(here := waiting.pop())
            if unknown := [parent for parent, _ in steps if parent not in arrivals]:
                waiting += [here, *unknown]
            elif here not in arrivals:
                arrivals[here] = reduce(_likelier, starmap(self._stepped, steps))
        return arrivals[node]

    def _stepped(self, node: int, place: int) -> LikeliestLines:
        mistakes, mass, weight, scored = self._arrivals[node]
        fork, own = self.tree.forks[node], self.tree.set_at[node]
        chance = self.behaviours[own.seat][own.first + place] if own else rational(fork.chances[place])
        if fork.rewards:
            scored = tuple(a + weight * rational(b) for a, b in zip(scored, fork.rewards[place], strict=True))
        if fork.discounts:
            weight = weight * rational(fork.discounts[place])
        if not chance:
            return LikeliestLines(mistakes + 1, mass, weight, scored)
        if any(scored):
            scored = tuple([each * chance for each in scored])
        return LikeliestLines(mistakes, mass * chance, weight * chance, scored)


def _likelier(one: LikeliestLines, other: LikeliestLines) -> LikeliestLines:
    """Those with the fewer mistakes, or both together."""
    if one.mistakes != other.mistakes:
        return one if one.mistakes < other.mistakes else other
    scored = tuple(map(add, one.scored, other.scored))
    return LikeliestLines(one.mistakes, one.mass + other.mass, one.weight + other.weight, scored)


def blended(parts: Sequence[tuple[Rational, Future]]) -> Future:
    """The future that is each of some others with a chance above 0."""
    (_, first), *others = parts
    if not others:
        return first
    means: Values = (ZERO,) * len(first.means)
    for chance, future in parts:
        means = tuple(map(add, means, [each and chance * each for each in future.means]))
    players = (len(means) - 2) // 3
    return Future(
        means,
        first.plies if all(each.plies == first.plies for _, each in others) else None,
        all(each.certain and each.means[:players] == means[:players] for _, each in parts),
        sum([chance * each.stuck for chance, each in parts if each.stuck], ZERO),
    )
