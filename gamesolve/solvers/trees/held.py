"""The strategies of seats that are held to a policy. A policy may use only what its seat knows."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial

from gamesolve.errors import GameSolveError, UnsupportedError
from gamesolve.graph.trees.names import set_names
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.rules.blame import blaming
from gamesolve.rules.policies import PolicyAnswer, peeking_error
from gamesolve.rules.probabilities import Distribution, is_symbolic, uniform
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FixedPolicy
from gamesolve.solvers.trees.rationals import ONE, Behaviour, rational


class InformedPosition(Position):
    """A position that says which information set it is in, for the policies that go by that."""

    information_set: InformationSet
    set_names: Callable[[], Mapping[InformationSet, str]]
    """Those of all the sets of its seat."""


def held_behaviours(tree: Tree, fixed_policies: Mapping[int, FixedPolicy]) -> dict[int, Behaviour]:
    """A policy is asked at every node that play can reach, and must answer alike throughout a set."""
    mixes: dict[InformationSet, tuple[Distribution, int]] = {}
    reached = {0}

    @cache
    def names(seat: int) -> Mapping[InformationSet, str]:
        return dict(zip(tree.sets[seat], set_names(tree, seat), strict=True))

    def asked(own: InformationSet, node: int) -> Distribution:
        position = InformedPosition(*tree.forks[node].position)
        position.information_set, position.set_names = own, partial(names, own.seat)
        with blaming(position.state, lambda: tree.labels_to(node)):
            mix = tuple(fixed_policies[own.seat](position, tree.forks[node].moves))
        if is_symbolic([mix]):
            raise UnsupportedError("In a game tree a policy cannot have symbols for probabilities.")
        return mix

    def answer(node: int, mix: Distribution) -> PolicyAnswer:
        fork = tree.forks[node]
        return PolicyAnswer.of(fork.labels, mix, fork.position.state, tree.labels_to(node))

    for node in tree.order if fixed_policies else ():
        if node not in reached:
            continue
        chances, own = tree.forks[node].chances, tree.set_at[node]
        if own and own.seat in fixed_policies:
            chances = asked(own, node)
            mix, earlier = mixes.setdefault(own, (chances, node))
            if mix != chances:
                raise peeking_error(own.seat, answer(earlier, mix), answer(node, chances))
        reached.update(child for at, child in enumerate(tree.children[node]) if not chances or chances[at])
    behaviours = {}
    for seat in fixed_policies:
        behaviours[seat] = [ONE]
        for own in tree.sets[seat]:
            mix = mixes[own][0] if own in mixes else uniform(len(own.labels))
            if own not in mixes:
                # A policy need not be defined where play never goes.
                with suppress(GameSolveError):
                    mix = asked(own, own.members[0])
            behaviours[seat] += [ONE * rational(each) for each in mix]
    return behaviours
