"""The best equilibrium of sides that are all paid alike.

It is the pure profile that pays most. Finding that is NP-hard, so every one is tried only while they are few.
"""

from itertools import product
from math import prod

from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational
from gamesolve.solvers.trees.reduced import behaviour_of, count_strategies, pure_strategies
from gamesolve.solvers.trees.replies import best_reply
from gamesolve.solvers.trees.sequence_form import SequenceForm, Side

_MOST_TERMS_SUMMED = 1_000_000


def is_team(form: SequenceForm) -> bool:
    """Whether there are several sides, and every ending pays them alike."""
    seats = [side.seat for side in form.sides]
    return len(seats) > 1 and all(
        paid[seat] == paid[seats[0]] for paid in form.terms.values() for seat in seats
    )


def best_for_team(form: SequenceForm) -> tuple[list[Behaviour], bool]:
    """An equilibrium, and whether it is known that none pays more."""
    counts = list(map(count_strategies, form.sides))
    last, trials = counts.index(max(counts)), _MOST_TERMS_SUMMED // len(form.terms)
    if prod(counts) // counts[last] > trials:
        return _climbed(form, last, trials), False
    options = [[side.uniform()] if at == last else _pure(side) for at, side in enumerate(form.sides)]
    answered = (_answered(form, list(profile), last) for profile in product(*options))
    return max(answered, key=lambda each: each[0])[1], True


def _climbed(form: SequenceForm, last: int, trials: int) -> list[Behaviour]:
    """Change a move and let the last side answer, while that pays. Best replies end at an equilibrium."""
    worth, profile = _answered(form, [side.behaviour([ZERO] * side.size) for side in form.sides], last)
    before = None
    while worth != before:
        before = worth
        for place, side in enumerate(form.sides):
            for _, first, stop, _ in side.decisions if place != last else ():
                for move in range(first, min(stop, first + trials)):
                    changed, trials = [list(each) for each in profile], trials - 1
                    changed[place][first:stop] = [
                        ONE if each == move else ZERO for each in range(first, stop)
                    ]
                    if (found := _answered(form, changed, last))[0] > worth:
                        worth, profile = found
            if (found := _answered(form, profile, place))[0] > worth:
                worth, profile = found
    return profile


def _answered(form: SequenceForm, profile: list[Behaviour], place: int) -> tuple[Rational, list[Behaviour]]:
    """What the team gets once one side has made its best reply, and the profile with that reply."""
    left = form.given({at: each for at, each in enumerate(profile) if at != place})
    reply = best_reply(left, [profile[place]], 0)
    return left.value([reply])[form.sides[0].seat], [*profile[:place], reply, *profile[place + 1 :]]


def _pure(side: Side) -> list[Behaviour]:
    return [behaviour_of(side, [pure], {0: 1}) for pure in pure_strategies(side)]
