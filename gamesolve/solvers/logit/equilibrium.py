"""One equilibrium, in fractions where it is rational.

The logit path shows which moves are used, and Newton's method makes each side indifferent among its own.
Floats only propose: fractions are accepted where their regret is exactly 0.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import inf

import numpy as np

from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.logit.float_form import FloatForm
from gamesolve.solvers.logit.indifference import Indifference
from gamesolve.solvers.logit.path import LogitPath

_ROUNDING = 1e-13
_SIMPLE_DENOMINATORS = (1, 12, 100, 1000, 10**4, 10**5, 10**6, 10**7)
_LARGEST_DENOMINATOR = 10**30
_GRID = 2**50


def logit_equilibrium(form: FloatForm, tolerance: float, paths: Iterable[int]) -> tuple[Array, float]:
    """The mixes with the least regret found, as fractions, and about what that regret is.

    `paths` has the most steps for each path. No more are tried once one has met the tolerance.
    """
    best, least = form.normalised(np.ones(form.size)), inf
    with np.errstate(all="ignore"):
        for seed, steps in enumerate(paths):
            close_calls = 0
            for earlier, mixes in pairwise(LogitPath(form, seed).milestones(steps)):
                lasting = _lasting(form, earlier, mixes)
                if (exact := form.on_supports(lasting)) is not None:
                    return exact, 0
                for candidate in (Indifference(form, lasting).polished(), mixes):
                    if (regret := float(form.regret(candidate))) <= 100 * least + _ROUNDING:
                        for exact in _fractions_near(form, candidate, regret):
                            if form.regret(exact.astype(float)) <= _ROUNDING and not form.regret(exact):
                                return exact, 0
                    if regret < least:
                        best, least = candidate, max(regret, 0)
                # In a family of equilibria, one more stretch of the path may bring fractions within reach.
                close_calls += least <= tolerance / 100
                if close_calls > 2 or (close_calls and Indifference(form, best).has_one_solution()):
                    break
            if least <= tolerance:
                break
    # On this grid each chance is itself a float.
    return _rounded(form, best, lambda chance: Fraction(int(chance * _GRID), _GRID)), least


def _lasting(form: FloatForm, earlier: Array, mixes: Array) -> Array:
    """The mixes without the moves that are dying out, which keep shrinking as the precision grows."""
    lasting = mixes * ((mixes > 0.8 * earlier) & (mixes > 1e-9))
    for _, first, stop in form.choices:
        if not lasting[first:stop].any():
            lasting[first:stop] = mixes[first:stop]
    return form.normalised(lasting)


def _fractions_near(form: FloatForm, mixes: Array, regret: float) -> Iterator[Array]:
    """Mixes that some in floats may stand for, the simplest first."""

    def nearest(chances: Array, denominator: int) -> list[Array]:
        rounded = _rounded(form, chances, partial(Fraction.limit_denominator, max_denominator=denominator))
        return [rounded] if rounded.min() >= 0 else []

    for denominator in _SIMPLE_DENOMINATORS:
        if denominator * regret <= 1:
            yield from nearest(mixes, denominator)
    if regret <= _ROUNDING and (refined := Indifference(form, mixes).refined()) is not None:
        yield from nearest(refined, _LARGEST_DENOMINATOR)


def _rounded(form: FloatForm, mixes: Array, rounding: Callable[[Fraction], Fraction]) -> Array:
    """The likeliest move of each set takes up what rounding gains or loses."""
    rounded = np.array([rounding(Fraction(chance)) for chance in mixes.tolist()])
    for _, first, stop in form.choices:
        rounded[first + mixes[first:stop].argmax()] += 1 - rounded[first:stop].sum()
    return rounded
