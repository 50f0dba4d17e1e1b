"""What the source of `outcome` is said to allow holds all that it really gives."""

from functools import cache

import pytest

from gamesolve import LAST_MOVER_WINS, TIE, Game
from gamesolve.rules.endings import written_endings
from gamesolve.rules.rulebook import Rulebook

WIN, LOSS = (1, -1), (-1, 1)
RESULTS = (WIN, LOSS)
SEEN = {0: WIN}
latest = WIN


def sign(state):
    if state == 3:
        return 1
    if state == 4:
        return -1
    return None


@cache
def cached(state):
    return WIN if state else LOSS


def note(state):
    global latest
    latest = (state, 0)


class Base(Game):
    prize, last = 5, WIN

    def start(self):
        return 0

    def moves(self, state):
        return [1]

    def play(self, state, move):
        return state + move

    def remember(self, state):
        self.last = (state, 0)


def named(self, state):
    return LAST_MOVER_WINS if state == 2 else None


def by_variable(self, state):
    result = None
    if state == 2:
        result = LAST_MOVER_WINS
    return result


def by_expression(self, state):
    end = [state] if state == 2 else None
    return end and LAST_MOVER_WINS


def by_display(self, state):
    return [(1, -1), (-1, 1)][state % 2]


def looped_result(self, state):
    result = WIN
    for result in [(state, 0)]:  # noqa: B007
        pass
    return result


def by_helper(self, state):
    if (won := sign(state)) is not None:
        return won, -won
    return None


def by_index(self, state):
    return RESULTS[state % 2]


def by_cache(self, state):
    return cached(state)


def by_field(self, state):
    return [self.prize, 0] if state else TIE


def by_comparison(self, state):
    return int(state > 2), 0


def reassigned(self, state):
    first = 1
    second = first
    first = 2
    return first, second


def margin(self, state):
    return state - 2, 2 - state


def added_to(self, state):
    points = 1
    points += state
    return points, 0


def looped(self, state):
    points = 1
    for points in range(state):  # noqa: B007
        pass
    return points, 0


def changed_list(self, state):
    points = [0, 0]
    points[0] = state
    return points


def memoised(self, state):
    SEEN.setdefault(state, (state, 0))
    return SEEN[state]


def by_global(self, state):
    note(state)
    return latest


def by_changed_field(self, state):
    self.remember(state)
    return self.last


def by_inner_function(self, state):
    points = 1

    def raise_it():
        nonlocal points
        points = state

    raise_it()
    return points, 0


def parameter(self, state):
    if state == 1:
        state = 0
    return state, 0


def popped(self, state):
    scores = [state, 1]
    return scores.pop(), -scores.pop()


@pytest.mark.parametrize(
    ("outcome", "expected", "is_zero_sum"),
    [
        *((each, {WIN, LOSS}, True) for each in (named, by_cache, by_variable, by_expression, by_display)),
        *((each, None, True) for each in (margin, by_helper)),
        *((each, None, False) for each in (by_index, by_field, by_comparison, reassigned, looped_result)),
        *((each, None, False) for each in (added_to, looped, changed_list, memoised, by_global)),
        *((each, None, False) for each in (by_changed_field, by_inner_function, parameter, popped)),
    ],
)
def test_the_source_is_read_without_missing_an_ending(outcome, expected, is_zero_sum):
    rules = Rulebook(type("Written", (Base,), {"outcome": outcome})())
    endings = written_endings(rules)
    assert (endings.written, endings.is_zero_sum) == (expected, is_zero_sum)
    real = {rules.stage(state, state % 2).payoffs for state in range(6)} - {None}
    assert expected is None or real <= expected
    assert not is_zero_sum or not any(map(sum, real))
