"""What a seat believes at each information set, and whether its strategy is best given that.

Where play goes, beliefs follow Bayes' rule. Elsewhere any will do under which no other way of playing on, at
that set and the seat's later ones, pays more. Strategies that have such beliefs at every set are a weak
perfect Bayesian equilibrium. The beliefs are found by cutting planes: each better reply to one proposal is a
linear condition on the next.
"""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from itertools import compress
from operator import attrgetter

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.solvers.matrix_game import solve_matrix_game
from gamesolve.solvers.trees.outlook import Outlook
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, Values, fraction, rational
from gamesolve.solvers.trees.regret import BySequence, best_totals, earnings, played_totals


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
            is_plain = own in self.proved or self._leaves_no_choice(own) or self.reaches(own)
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
        return is_known or self._better_reply(own, belief, self.slack) is None

    @cached_property
    def is_perfect_bayesian(self) -> bool:
        """Whether the seats that are not held are rational at every set."""
        free = (sets for seat, sets in enumerate(self.tree.sets) if seat not in self._held)
        return all(self.is_rational(own) for sets in free for own in reversed(sets))

    def belief_range(self, own: InformationSet) -> tuple[Rational, Rational]:
        """At a set of two nodes that has a belief, the least and the most that could be put on the first."""
        ends = []
        for chance in (ZERO, ONE):
            while gains := self._better_reply(own, (chance, 1 - chance), ZERO):
                chance = gains[1] / (gains[1] - gains[0])
            ends.append(chance)
        return ends[0], ends[1]

    def _supporting(self, own: InformationSet, belief: Values) -> Values | None:
        replies = []
        while gains := self._better_reply(own, belief, self.slack):
            replies.append([-fraction(each) for each in gains])
            safest = solve_matrix_game(list(zip(*replies, strict=True)))
            if rational(-safest.value) > self.slack:
                return None
            belief = tuple(map(rational, safest.row))
        return belief

    def _better_reply(self, own: InformationSet, belief: Values, slack: Rational) -> Values | None:
        """If the best reply to a belief gains more than the slack, what that reply gains at each node."""
        played, believed = self.behaviours[own.seat], zip(own.members, belief, strict=True)
        earned, sets = self._onward(own.seat, [(node, chance) for node, chance in believed if chance])
        best = best_totals(earned, sets)
        if best[own.parent] - played_totals(earned, sets, played)[own.parent] <= slack:
            return None
        # At the sets that the belief rules out, the reply keeps to the strategy.
        reply = list(played)
        for later in sets:
            moves = range(later.first, later.span.stop)
            chosen = max(moves, key=best.__getitem__)
            reply[later.span] = [ONE if move == chosen else ZERO for move in moves]
        by_node = [self._onward(own.seat, [(node, ONE)]) for node in own.members]
        return tuple(
            played_totals(*each, reply)[own.parent] - played_totals(*each, played)[own.parent]
            for each in by_node
        )

    def _onward(
        self, seat: int, chances: Iterable[tuple[int, Rational]]
    ) -> tuple[BySequence, list[InformationSet]]:
        """What a seat's sequences earn from some nodes on, and the sets that it could come to, last first."""
        tree, starts = self.tree, {node: chance * self.discount_at(node) for node, chance in chances}
        nodes, waiting, sets = set(starts), list(starts), set()
        while waiting:
            node = waiting.pop()
            children = tree.children[node]
            if (own := tree.set_at[node]) and own.seat == seat:
                sets.add(own)
            else:
                children = list(compress(children, self.chances(node)))
            waiting += (new := {child for child in children if tree.children[child]} - nodes)
            nodes |= new
        earned = earnings(tree, sorted(nodes, key=tree.ranks.__getitem__), starts, self.behaviours, {}, seat)
        return earned, sorted(sets, key=attrgetter("first"), reverse=True)

    def _leaves_no_choice(self, own: InformationSet) -> bool:
        """Whether a set has one move, which is its seat's last. Any belief will do there."""
        return len(own.labels) == 1 and own.first not in self._leading_on[own.seat]

    @cached_property
    def _leading_on(self) -> list[set[int]]:
        return [{own.parent for own in sets} for sets in self.tree.sets]
