"""Best replies on the sequence form, off the path of play too."""

from math import inf

from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational
from gamesolve.solvers.trees.sequence_form import Profile, SequenceForm, Side


def best_reply(form: SequenceForm, profile: Profile, place: int, *, last: bool = False) -> Behaviour:
    """A side's best move at every set. Of equal moves it takes the first, or the `last`."""
    return _reply(form, profile, place, [ZERO] * form.sides[place].size, last)


def completed(form: SequenceForm, profile: Profile, places: list[int]) -> list[Behaviour]:
    """A profile whose sides at some places also play well where their own strategies never lead."""
    profile = list(profile)
    for place in places:
        side = form.sides[place]
        plan = side.plan(profile[place])
        if not all(plan[each.parent] for each in side.decisions):
            profile[place] = _reply(form, profile, place, plan, last=False)
    return profile


def completed_reply(form: SequenceForm, profile: Profile, place: int) -> Behaviour:
    """A best reply that is unchanged where the others' strategies lead, and does its best elsewhere too."""
    others = {at: behaviour for at, behaviour in enumerate(profile) if at != place}
    side, behaviour = form.sides[place], list(profile[place])
    reached = [False] * side.size
    for (sequence,) in form.given(others).terms:
        reached[sequence] = True
    best = best_reply(form, profile, place)
    for parent, first, stop, _ in reversed(side.decisions):
        if any(reached[first:stop]):
            reached[parent] = True
        else:
            behaviour[first:stop] = best[first:stop]
    return behaviour


def _reply(form: SequenceForm, profile: Profile, place: int, kept: list[Rational], last: bool) -> Behaviour:
    """The side keeps its strategy where the plan `kept` leads, and elsewhere does its best.

    At a set that the others' strategies rule out, it believes in the lines that need the fewest mistakes.
    """
    side = form.sides[place]
    others = [(at, _trembling(each, profile[at])) for at, each in enumerate(form.sides) if at != place]
    fewest, earned = [inf] * side.size, [ZERO] * side.size

    def earn(sequence: int, mistakes: float, amount: Rational) -> None:
        if mistakes < fewest[sequence]:
            fewest[sequence], earned[sequence] = mistakes, amount
        elif mistakes == fewest[sequence]:
            earned[sequence] += amount

    for sequences, amounts in form.terms.items():
        if kept[own := sequences[place]]:
            continue
        mistakes, amount = 0, amounts[side.seat]
        for at, trembling in others:
            count, chance = trembling[sequences[at]]
            mistakes, amount = mistakes + count, amount * chance
        earn(own, mistakes, amount)
    behaviour = list(profile[place])
    for parent, first, stop, _ in reversed(side.decisions):
        if not kept[parent]:
            moves = range(first, stop)
            best = max(reversed(moves) if last else moves, key=earned.__getitem__)
            behaviour[first:stop] = [ONE if each == best else ZERO for each in moves]
            earn(parent, fewest[best], earned[best])
    return behaviour


def _trembling(side: Side, behaviour: Behaviour) -> list[tuple[int, Rational]]:
    """For each sequence, how many of its moves are never played, and the chance of all its others."""
    reaches = [(0, ONE)]
    for parent, first, stop, _ in side.decisions:
        count, chance = reaches[parent]
        reaches += [(count, chance * each) if each else (count + 1, chance) for each in behaviour[first:stop]]
    return reaches
