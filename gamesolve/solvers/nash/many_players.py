"""One equilibrium of a game for any number of players, in fractions where it is rational.

The logit path shows which moves are used. Newton's method then makes each seat indifferent among its own, and
goes on with exact residuals until there are enough digits to recognise fractions. Floats only propose: what
is returned is judged by its regret, in whole numbers on the table itself.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final

import numpy as np

from gamesolve.errors import LimitError
from gamesolve.rules.payoff_table import PayoffTable, Sparse, sparse, whole_numbers
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.nash.float_table import FloatTable
from gamesolve.solvers.nash.logit_path import LogitPath
from gamesolve.solvers.nash.regret import Profile, regrets

_PATHS: Final = 6
_MOST_STEPS: Final = 2500
_LEAST_STEPS: Final = 60
# In units of a payoff read once. A step reads each several times.
_MOST_WORK: Final = 2 * 10**9
_SETTLED: Final = 1e-13
_ACCEPTABLE: Final = 1e-9
_SIMPLE_DENOMINATORS: Final = (12, 100, 10**3, 10**4, 10**6)
_GRID: Final = 2**256
_LARGEST_DENOMINATOR: Final = 10**30


def mixed_equilibrium(table: PayoffTable) -> Profile:
    """Strategies without regret, or else with at most a billionth of each seat's range of payoffs."""
    steps_left = _MOST_WORK // (table.cells * len(table.shape) + sum(table.shape) ** 3 // 100)
    best, least = None, _ACCEPTABLE
    floats = FloatTable(table) if steps_left >= _LEAST_STEPS else None
    with np.errstate(all="ignore"):
        for seed in range(_PATHS if floats else 0):
            assert floats
            steps = min(steps_left, _MOST_STEPS)
            for chances in _candidates(floats, LogitPath(floats, seed).milestones(steps)):
                if not (regret := floats.regret(chances)) <= _ACCEPTABLE:
                    continue
                for fractions in _in_fractions(table, floats, chances):
                    if min(fractions) >= 0 and not any(regrets(table, mixes := _mixes(floats, fractions))):
                        return mixes
                if regret < least:
                    best, least = _mixes(floats, list(map(Fraction, chances.tolist()))), regret
                if least <= _SETTLED:
                    break
            if best:
                return best
            steps_left -= steps
    raise LimitError(
        f"This game of {table.cells:,} cells has no pure equilibrium, and the search for a mixed one reached "
        "its limit. Leave out or merge some moves, or use --fix for a best reply."
    )


def _candidates(floats: FloatTable, milestones: Iterator[Array]) -> Iterator[Array]:
    earlier = None
    for chances in milestones:
        # As the precision doubles, a move that is on its way out keeps shrinking.
        if earlier is not None:
            used = (chances > 0.8 * earlier) & (chances > 1e-12) | (
                chances == floats.by_seat(np.maximum, chances)
            )
            yield _polished(floats, chances * used)
            yield chances
        earlier = chances


def _polished(floats: FloatTable, chances: Array) -> Array:
    """Newton's method for the chances at which each seat is indifferent among the moves that it uses."""
    used, chances = np.flatnonzero(chances), chances / floats.by_seat(np.add, chances)
    for _ in range(12):
        misses, slopes = _indifference(floats, chances, used)
        if not 1e-16 < np.abs(misses).max() < 10:
            break
        chances[used] -= np.linalg.lstsq(slopes, misses, rcond=1e-11)[0]
    chances[chances < 1e-14] = 0
    return chances / floats.by_seat(np.add, chances)


def _indifference(floats: FloatTable, chances: Array, used: Array) -> tuple[Array, Array]:
    """How far each used move's equation is from holding, and its slopes in the used moves' chances.

    The equation of a seat's first is that its chances total 1. That of another is that it earns the same.
    """
    earned, slopes = floats.earnings(chances)
    seats = floats.seats[used]
    firsts = used[np.searchsorted(seats, seats)]
    is_first = firsts == used
    misses = np.where(is_first, floats.by_seat(np.add, chances)[used] - 1, earned[used] - earned[firsts])
    return misses, np.where(
        is_first[:, None], seats[:, None] == seats, (slopes[used] - slopes[firsts])[:, used]
    )


def _in_fractions(table: PayoffTable, floats: FloatTable, chances: Array) -> Iterator[list[Fraction]]:
    """Fractions that these chances may stand for, the simplest first."""
    exact = list(map(Fraction, chances.tolist()))
    for denominator in _SIMPLE_DENOMINATORS:
        rounded = [each.limit_denominator(denominator) for each in exact]
        if all(any(rounded[part]) for part in floats.parts):
            yield rounded
    used = np.flatnonzero(chances)
    _, slopes = _indifference(floats, chances, used)
    # Where equilibria form a continuum, the chances that are free to vary are pinned to simple fractions.
    bound: list[int] = []
    for place, move in enumerate(used.tolist()):
        if np.linalg.matrix_rank(slopes[:, [*bound, place]], 1e-9) > len(bound):
            bound.append(place)
        else:
            exact[move] = exact[move].limit_denominator(1000)
    for _ in range(8):
        if min(exact) < 0 or not all(any(exact[part]) for part in floats.parts):
            return
        misses = _exact_misses(table, floats, exact, used.tolist())
        _, slopes = _indifference(floats, np.array(exact, float), used)
        steps = np.linalg.lstsq(slopes[:, bound], np.array(misses, float), rcond=None)[0]
        for move, step in zip(used[bound].tolist(), steps.tolist(), strict=True):
            exact[move] = Fraction(round((exact[move] - Fraction(step)) * _GRID), _GRID)
    if all(any(exact[part]) for part in floats.parts):
        yield [each.limit_denominator(_LARGEST_DENOMINATOR) for each in exact]


def _exact_misses(
    table: PayoffTable, floats: FloatTable, chances: list[Fraction], used: list[int]
) -> list[Fraction]:
    """The first half of `_indifference`, without rounding."""
    mixes, misses = _mixes(floats, chances), []
    for seat, part in enumerate(floats.parts):
        earned, denominator = table.earnings(seat, mixes)
        first, *others = (earned[move - part.start] for move in used if part.start <= move < part.stop)
        scale = denominator // table.denominator * floats.ranges[seat]
        misses += [sum(chances[part], Fraction(-1)), *(Fraction(each - first, scale) for each in others)]
    return misses


def _mixes(floats: FloatTable, chances: Sequence[Fraction]) -> tuple[Sparse, ...]:
    return tuple(sparse(whole_numbers([chances[part]])[0][0]) for part in floats.parts)
