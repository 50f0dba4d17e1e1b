"""Proposals for a perfect Bayesian equilibrium, where none of the equilibria found is one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from gamesolve.graph.trees.subgames import whole
from gamesolve.graph.trees.tree import Tree
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.trees.lemke import LEMKE_EFFORT, MOST_LEMKE_SEQUENCES, quasi_perfect
from gamesolve.solvers.trees.outlook import Outlook
from gamesolve.solvers.trees.perfect import FreeForm
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour
from gamesolve.solvers.trees.sequence_form import Profile, SequenceForm, sequence_form

_MOST_MENDED = 20
_MOST_PASSES = 6
_MOST_SEQUENCES_OF_MANY, _TOLERANCE = 200, 1e-9


def refinements(tree: Tree, held: Mapping[int, Behaviour], profiles: Sequence[Profile]) -> Iterator[Profile]:
    """First those that keep a path of play. None is sure even to be an equilibrium, so each needs a check."""
    for profile in profiles[:_MOST_MENDED]:
        yield from _mended(tree, held, profile)
    form = FreeForm(sequence_form(tree, whole(tree), {}), held).form
    if found := _limit_of_trembles(form):
        limit = [list(each) for each in profiles[0]]
        for side, behaviour in zip(form.sides, found, strict=True):
            for _, first, stop, own in side.decisions:
                limit[side.seat][own.span] = behaviour[first:stop]
        yield limit
        yield from _mended(tree, held, limit)


def _limit_of_trembles(form: SequenceForm) -> Profile | None:
    if len(form.sides) > 2 and form.size <= _MOST_SEQUENCES_OF_MANY:
        from gamesolve.solvers.trees.logit import logit_strategies

        return logit_strategies(form, _TOLERANCE)
    if len(form.sides) == 2 and form.size <= MOST_LEMKE_SEQUENCES:
        with suppress(EffortSpent):
            return quasi_perfect(form, Effort(LEMKE_EFFORT))
    return None


def _mended(tree: Tree, held: Mapping[int, Behaviour], profile: Profile) -> Iterator[Profile]:
    """Again and again, wherever play does not go, a move that is not best gives way to one that is."""
    for _ in range(_MOST_PASSES):
        outlook, mended = Outlook(tree, profile), [list(each) for each in profile]
        for own in whole(tree).sets:
            if own.seat not in held and not outlook.reaches(own):
                worths = [outlook.expected(own, place).means[own.seat] for place in range(len(own.labels))]
                if outlook.expected(own).means[own.seat] < max(worths):
                    mended[own.seat][own.span] = [ZERO] * len(worths)
                    mended[own.seat][own.first + worths.index(max(worths))] = ONE
        if mended == profile:
            return
        yield (profile := mended)
