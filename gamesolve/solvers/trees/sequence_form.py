"""The sequence form of a piece of a tree: what each combination of the seats' own sequences pays."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from operator import add
from typing import NamedTuple

from attrs import frozen

from gamesolve.graph.trees.subgames import Piece
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, rational

Profile = Sequence[Behaviour]
"""A strategy for each side of a form."""


class NumberedSet(NamedTuple):
    """An information set with a real choice, by the numbers of its side's sequences."""

    parent: int
    first: int
    stop: int
    origin: InformationSet


class Side(NamedTuple):
    """A seat that has a choice in the piece. Its sequences are numbered afresh, without forced moves."""

    seat: int
    decisions: Sequence[NumberedSet]
    """Each after those that lead to it."""

    @property
    def size(self) -> int:
        """How many sequences it has, with the empty one."""
        return self.decisions[-1].stop

    def uniform(self) -> Behaviour:
        """The strategy that plays all moves alike."""
        behaviour = [ONE]
        for _, first, stop, _ in self.decisions:
            behaviour += [ONE / (stop - first)] * (stop - first)
        return behaviour

    def plan(self, behaviour: Behaviour) -> list[Rational]:
        """The realisation plan: the chance that the seat plays all of each sequence, if others let it."""
        plan = [ONE]
        for parent, first, stop, _ in self.decisions:
            reach = plan[parent]
            plan += [reach * each for each in behaviour[first:stop]] if reach else [ZERO] * (stop - first)
        return plan

    def behaviour(self, plan: Sequence[Rational]) -> Behaviour:
        """The strategy with this plan, or a multiple of it. Where it never goes it plays the first move."""
        behaviour = [ONE]
        for _, first, stop, _ in self.decisions:
            if total := sum(plan[first:stop], ZERO):
                behaviour += [each / total for each in plan[first:stop]]
            else:
                behaviour += [ONE, *[ZERO] * (stop - first - 1)]
        return behaviour

    def part_of(self, whole: Behaviour) -> Behaviour:
        """A seat's strategy for the whole tree, cut down to this side."""
        return [ONE, *(chance for each in self.decisions for chance in whole[each.origin.span])]


@frozen(eq=False)
class SequenceForm:
    """`terms` has, for each side's sequence at some leaves, each seat's payoffs there and then their weight.

    Payoffs are already multiplied by the weight, which is the probability of chance's part in getting there.
    """

    sides: Sequence[Side]
    terms: Mapping[tuple[int, ...], Values]

    @property
    def size(self) -> int:
        """How many sequences the sides have in all."""
        return sum(side.size for side in self.sides)

    def value(self, profile: Profile) -> Values:
        """What each seat expects."""
        return self.given(dict(enumerate(profile))).terms[()][:-1]

    def given(self, played: Mapping[int, Behaviour]) -> "SequenceForm":
        """The game that the other sides are left with when those at some places play these strategies."""
        if not played:
            return self
        plans = [(place, self.sides[place].plan(behaviour)) for place, behaviour in played.items()]
        kept = [place for place in range(len(self.sides)) if place not in played]
        terms: dict[tuple[int, ...], Values] = {}
        for sequences, amounts in self.terms.items():
            chance = ONE
            for place, plan in plans:
                chance = chance * plan[sequences[place]]
            if chance:
                _add(terms, tuple([sequences[place] for place in kept]), [chance * each for each in amounts])
        return SequenceForm([self.sides[place] for place in kept], terms)

    def is_opposed(self) -> bool:
        """Whether there are two sides, and what one gains the other loses."""
        if len(self.sides) != 2:
            return False
        first, second = (side.seat for side in self.sides)
        totals = ((each[first] + each[second]) / each[-1] for each in self.terms.values())
        total = next(totals)
        return all(each == total for each in totals)

    def normalised(self, place: int) -> tuple[dict[tuple[int, ...], Rational], Rational]:
        """One side's weighted payoffs, and the scale that was divided out of them.

        At the leaves they then lie in -1 to 1, and the commonest is 0. Adding a constant changes nothing.
        """
        seat = self.sides[place].seat
        payoffs = [each[seat] / each[-1] for each in self.terms.values()]
        # Hashing a rational is slow, so the commonest is judged from a sample.
        ((shift, _),) = Counter(payoffs[:: 1 + len(payoffs) // 200]).most_common(1)
        scale = max(max(payoffs) - shift, shift - min(payoffs)) or ONE
        return {key: (each[seat] - shift * each[-1]) / scale for key, each in self.terms.items()}, scale


def sequence_form(tree: Tree, piece: Piece, exits: Mapping[int, Values]) -> SequenceForm:
    """`exits` gives the value of each subgame that is cut off."""
    decisions: dict[int, list[NumberedSet]] = {}
    numbers: dict[int, dict[int, int]] = {}
    for own in piece.sets:
        local = numbers.setdefault(own.seat, {})
        parent = local.get(own.parent, 0)
        if len(own.labels) == 1:
            local[own.first] = parent
            continue
        earlier = decisions.setdefault(own.seat, [])
        first = earlier[-1].stop if earlier else 1
        earlier.append(NumberedSet(parent, first, first + len(own.labels), own))
        local.update(zip(range(own.first, own.span.stop), range(first, earlier[-1].stop), strict=True))
    sides = [Side(seat, decisions[seat]) for seat in sorted(decisions)]
    renumbering = [(side.seat, numbers[side.seat].get) for side in sides]
    terms: dict[tuple[int, ...], Values] = {}
    for node, amounts in endings(tree, piece, exits):
        sequences = tree.sequences[node]
        _add(terms, tuple([local(sequences[seat], 0) for seat, local in renumbering]), amounts)
    return SequenceForm(sides, terms)


def _add(terms: dict[tuple[int, ...], Values], key: tuple[int, ...], amounts: Sequence[Rational]) -> None:
    terms[key] = tuple(map(add, terms[key], amounts) if key in terms else amounts)


def endings(tree: Tree, piece: Piece, exits: Mapping[int, Values]) -> Iterator[tuple[int, list[Rational]]]:
    """Each way out of the piece that chance allows, with its weighted payoffs and its weight."""
    forks = tree.forks
    if not piece.nodes:
        yield piece.root, [*map(rational, forks[piece.root].payoffs), ONE]
    # Summed over the lines that lead to a node: their chance, that times the discount, and times the score.
    arrivals: dict[int, tuple[Rational, Rational, Values]] = {piece.root: (ONE, ONE, ())}
    nothing = (ZERO,) * tree.players
    for node in piece.nodes:
        if node not in arrivals:
            continue
        fork, arrival = forks[node], arrivals.pop(node)
        for place, child in enumerate(tree.children[node]):
            mass, weight, scored = arrival
            if fork.rewards:
                points = map(rational, fork.rewards[place])
                scored = tuple([a + weight * b for a, b in zip(scored or nothing, points, strict=True)])
            if fork.chances:
                if not (chance := rational(fork.chances[place])):
                    continue
                mass, weight, scored = mass * chance, weight * chance, tuple([chance * a for a in scored])
            if fork.discounts:
                weight = weight * rational(fork.discounts[place])
            if child in exits or not tree.children[child]:
                payoffs = exits[child] if child in exits else map(rational, forks[child].payoffs)
                amounts = [weight * each for each in payoffs]
                yield child, [*(map(add, amounts, scored) if scored else amounts), mass]
                continue
            if earlier := arrivals.get(child):
                scored = tuple(map(add, scored or nothing, earlier[2] or nothing))
                mass, weight = mass + earlier[0], weight + earlier[1]
            arrivals[child] = mass, weight, scored
