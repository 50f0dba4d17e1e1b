"""What a seat believes at each information set, and whether its strategy is best given that.

Where play goes, beliefs follow Bayes' rule. Elsewhere any will do under which no other way of playing on, at
that set and the seat's later ones, pays more. Strategies that have such beliefs at every set are a weak
perfect Bayesian equilibrium. The beliefs are found by cutting planes: each better reply to one proposal is a
linear condition on the next.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from operator import mul

from gamesolve.graph.trees.subgames import Piece
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.trees.outlook import Outlook
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, fraction, rational
from gamesolve.solvers.trees.regret import earnings


class Assessment(Outlook):
    """Strategies with beliefs.

    Play is known to be best at the sets in `proved`, under Bayes' rule or the fewest mistakes. The seats in
    `held` need not play well, and a gain of up to `slack` is put down to floats.
    """

    def __init__(
        self,
        tree: Tree,
        behaviours: Sequence[Behaviour],
        held: Set[int],
        proved: Set[InformationSet] = frozenset(),
        slack: Rational = ZERO,
    ) -> None:
        super().__init__(tree, behaviours)
        self.slack, self._held, self.proved = slack, held, proved
        self._beliefs: dict[InformationSet, Values | None] = {}

    def belief(self, own: InformationSet) -> Values | None:
        """A chance for each node of a set. None if play does not go there, and none supports the moves."""
        if own not in self._beliefs:
            likeliest = super().weights(own)
            is_plain = own in self.proved or self.reaches(own)
            self._beliefs[own] = likeliest if is_plain else self._supporting(own, likeliest)
        return self._beliefs[own]

    def weights(self, own: InformationSet) -> Values:
        """What is expected at a set goes by the belief there, if there is one."""
        return self.belief(own) or super().weights(own)

    def follows_bayes_rule(self, own: InformationSet) -> bool:
        """Whether the belief at a set is the one that chance and the other seats' strategies settle."""
        return self.could_reach(own) and self.belief(own) == super().weights(own)

    def is_rational(self, own: InformationSet) -> bool:
        """Whether the strategy is best from a set on, under the belief there."""
        if (belief := self.belief(own)) is None:
            return False
        # An exact equilibrium is best wherever it leads. A small regret may be large at a rare set.
        is_known = own in self.proved or not self.reaches(own) or not (self.slack or own.seat in self._held)
        return is_known or _gain(belief, _Onward(self, own).best_gains(belief)) <= self.slack

    @cached_property
    def is_perfect_bayesian(self) -> bool:
        """Whether the seats that are not held are rational at every set."""
        free = (sets for seat, sets in enumerate(self.tree.sets) if seat not in self._held)
        return all(self.is_rational(own) for sets in free for own in reversed(sets))

    def belief_range(self, own: InformationSet) -> tuple[Rational, Rational]:
        """At a set of two nodes that has a belief, the least and the most that could be put on the first."""
        onward, ends = _Onward(self, own), []
        for chance in (ZERO, ONE):
            while _gain(belief := (chance, 1 - chance), gains := onward.best_gains(belief)) > 0:
                chance = gains[1] / (gains[1] - gains[0])
            ends.append(chance)
        return ends[0], ends[1]

    def _supporting(self, own: InformationSet, belief: Values) -> Values | None:
        onward, replies = _Onward(self, own), []
        while _gain(belief, gains := onward.best_gains(belief)) > self.slack:
            replies.append([-fraction(each) for each in gains])
            safest = solve_matrix_game(list(zip(*replies, strict=True)))
            if rational(-safest.value) > self.slack:
                return None
            belief = tuple(map(rational, safest.row))
        return belief


class _Onward:
    """A seat's choices from one of its sets on, against the others' strategies."""

    def __init__(self, outlook: Outlook, own: InformationSet) -> None:
        self._own, self._mixes = own, outlook.behaviours[own.seat]
        parts = [_below(outlook, node, own.seat) for node in own.members]
        self._sets = sorted({each for part in parts for each in part.sets}, key=lambda each: -each.first)
        self._earned = [earnings(outlook.tree, part, outlook.behaviours, {}, own.seat) for part in parts]
        self._discounts = list(map(outlook.discount_at, own.members))
        self._played = self._worths({each: self._mixes[each.span] for each in self._sets})

    def best_gains(self, belief: Values) -> Values:
        """At each node, what the best reply to a belief gets over the strategy."""
        totals = defaultdict[int, Rational](lambda: ZERO)
        for chance, discount, earned in zip(belief, self._discounts, self._earned, strict=True):
            for sequence, amount in earned.items() if chance else ():
                totals[sequence] += chance * discount * amount
        reply = {}
        for own in self._sets:
            worths = [totals[sequence] for sequence in range(own.first, own.span.stop)]
            best = worths.index(max(worths))
            reply[own] = [int(place == best) for place in range(len(worths))]
            totals[own.parent] += worths[best]
        return tuple(new - old for new, old in zip(self._worths(reply), self._played, strict=True))

    def _worths(self, mixes: Mapping[InformationSet, Sequence[Rational]]) -> list[Rational]:
        plan = {self._own.parent: ONE}
        for own in reversed(self._sets):
            plan |= {at: plan[own.parent] * chance for at, chance in enumerate(mixes[own], own.first)}
        return [
            discount * sum([plan[sequence] * amount for sequence, amount in earned.items()], ZERO)
            for discount, earned in zip(self._discounts, self._earned, strict=True)
        ]


def _below(outlook: Outlook, root: int, seat: int) -> Piece:
    """The nodes that one seat could lead play to from a node, with its own sets among them."""
    tree, nodes, waiting = outlook.tree, {root}, [root]
    sets = []
    while waiting:
        node = waiting.pop()
        children = tree.children[node]
        if (own := tree.set_at[node]) and own.seat == seat:
            sets.append(own)
        else:
            children = [
                child for child, chance in zip(children, outlook.chances(node), strict=True) if chance
            ]
        new = {child for child in children if tree.children[child]} - nodes
        nodes |= new
        waiting += new
    return Piece(root, sorted(nodes, key=tree.ranks.__getitem__), sets, ())


def _gain(belief: Values, gains: Values) -> Rational:
    return sum(map(mul, belief, gains), ZERO)
