"""An equilibrium of any number of sides: follow the logit path from random play, then polish its end.

On the path each side plays each of its reduced strategies with a chance in proportion to exp(precision times
payoff). The unknowns are the logarithms of the plans, a soft value for each set, and the precision.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from gamesolve.crossovers import LARGEST_DENSE_LOGIT_SYSTEM
from gamesolve.solvers.linear.continuation import points_along
from gamesolve.solvers.linear.spans import Array
from gamesolve.solvers.trees.programs import on_supports
from gamesolve.solvers.trees.rationals import ONE, Behaviour, on_grid, rational, to_float
from gamesolve.solvers.trees.replies import form_regret
from gamesolve.solvers.trees.sequence_form import SequenceForm

_ATTEMPTS = 4
_MOST_STEPS = 3000
_DENOMINATORS = (1, 12, 100, 1000, 10**4, 10**5, 10**6, 10**7)


def logit_equilibrium(form: SequenceForm, tolerance: float) -> list[Behaviour]:
    """The strategies with the least regret found. They are exact for two sides, or in simple fractions."""
    best = [side.uniform() for side in form.sides]
    least = form_regret(form, best)
    for attempt in range(_ATTEMPTS if form.size <= LARGEST_DENSE_LOGIT_SYSTEM else 1):
        system, close_calls = _System(form, attempt), 0
        with np.errstate(all="ignore"):
            for mixes, lasting in system.milestones():
                if len(form.sides) == 2 and (exact := on_supports(form, _profile(form, lasting, None))):
                    return exact
                for candidate in (system.polished(lasting), mixes):
                    regret = form_regret(form, profile := _profile(form, candidate, None))
                    if regret < least:
                        best, least = profile, regret
                    for denominator in _DENOMINATORS if len(form.sides) > 2 and regret <= least * 100 else ():
                        if not form_regret(form, rounded := _profile(form, candidate, denominator)):
                            return rounded
                # One more stretch of the path may bring fractions within reach.
                close_calls += to_float(least) <= tolerance / 100
                if close_calls > 2:
                    break
        if to_float(least) <= tolerance:
            break
    return best


def _profile(form: SequenceForm, mixes: Array, denominator: int | None) -> list[Behaviour]:
    profile, start = [], 0
    for side in form.sides:
        behaviour = [ONE]
        for _, first, stop, _ in side.decisions:
            weights = (mixes[start + first : start + stop] + 1e-300).tolist()
            mix = on_grid(weights)
            if denominator:
                mix = [rational(Fraction(to_float(each)).limit_denominator(denominator)) for each in mix]
                likeliest = weights.index(max(weights))
                mix[likeliest] += 1 - sum(mix)
            behaviour += mix if min(mix) >= 0 else on_grid(weights)
        profile.append(behaviour)
        start += side.size
    return profile


class _System:
    """All sides' sequences are numbered in one run, and then their sets."""

    first_step, least_step, least_cosine = 0.3, 1e-9, 0.95

    def __init__(self, form: SequenceForm, seed: int) -> None:
        starts = np.cumsum([0, *(side.size for side in form.sides)])
        self._size, self._roots = int(starts[-1]), starts[:-1]
        self._leaves = np.array(list(form.terms)) + self._roots
        self._amounts = [
            np.array(list(map(to_float, form.normalised(at)[0].values()))) for at in range(len(starts) - 1)
        ]
        decisions = [
            (start + parent, start + first, start + stop)
            for side, start in zip(form.sides, self._roots, strict=True)
            for parent, first, stop, _ in side.decisions
        ]
        self._decisions, self._set_parents = decisions, np.array([parent for parent, _, _ in decisions])
        self._moves = np.array([each for _, first, stop in decisions for each in range(first, stop)])
        self._sets = np.repeat(np.arange(len(decisions)), [stop - first for _, first, stop in decisions])
        self._parents = self._set_parents[self._sets]
        self._unknowns = self._size + len(decisions)
        # Unequal odds at the start break any symmetry, so that the path does not fork.
        self._bias = np.random.default_rng(seed).normal(0, 0.3 + seed, self._size)

    def milestones(self) -> Iterator[tuple[Array, Array]]:
        """Along the path, the chance of each sequence's last move; and the same without the dying moves."""
        earlier = None
        for point in self._path():
            mixes = self._mixes(point[: self._size])
            if earlier is not None:
                # A move that is dying out keeps shrinking as the precision grows.
                lasting = mixes * ((mixes > 0.7 * earlier) & (mixes > 1e-9))
                for _, first, stop in self._decisions:
                    if not lasting[first:stop].any():
                        lasting[first:stop] = mixes[first:stop]
                yield mixes, lasting
            earlier = mixes

    def _path(self) -> Iterator[Array]:
        """A point for each fourfold rise in precision."""
        milestone = 16.0
        for point in points_along(self, self._origin(), _MOST_STEPS):
            if point[-1] > milestone:
                yield point
                milestone = 4 * point[-1]

    def longer_step(self, step: float, point: Array) -> float:
        return min(1.6 * step, 1 + 0.5 * float(np.linalg.norm(point)))

    def _origin(self) -> Array:
        worths, point = self._bias.copy(), np.zeros(self._unknowns + 1)
        for number, (parent, first, stop) in reversed(list(enumerate(self._decisions, self._size))):
            point[number] = np.logaddexp.reduce(worths[first:stop])
            worths[parent] += point[number]
        for number, (parent, first, stop) in enumerate(self._decisions, self._size):
            point[first:stop] = point[parent] + worths[first:stop] - point[number]
        return point

    def tangent(self, point: Array, earlier: Array) -> Array:
        last = np.zeros(len(point))
        last[-1] = 1
        tangent = _solved(self._linearised(point)[1], earlier, last)
        return tangent / np.linalg.norm(tangent)

    def corrected(self, point: Array, tangent: Array, step: float) -> Array | None:
        allowed = 0.3 * step
        for _ in range(8):
            misses, slopes = self._linearised(point)
            change = _solved(slopes, tangent, np.append(misses, 0))
            if not (length := float(np.linalg.norm(change))) <= allowed:
                return None
            point, allowed = point - change, 0.6 * length
            if length < 1e-7 + 1e-11 * point[-1] and np.abs(misses[self._size :]).max() < 1e-5:
                return point
            allowed = max(allowed, 1e-6 + 1e-10 * point[-1])
        return None

    def _linearised(self, point: Array) -> tuple[Array, list[tuple[Array, Array, Array]]]:
        """How far each equation is from holding, and their slopes as rows, columns and entries."""
        size, moves, parents, sets = self._size, self._moves, self._parents, self._size + self._sets
        logs, precision = point[:size], point[-1]
        plan, mixes = np.exp(logs), np.exp(logs[moves] - logs[parents])
        earned, (rows, columns, entries) = self._earnings(plan)
        worths = precision * earned + self._bias + np.bincount(self._set_parents, point[size:-1], size)
        misses = np.append(logs, np.bincount(self._sets, mixes) - 1)
        misses[moves] -= logs[parents] + worths[moves] - point[sets]
        inner = ~np.isin(self._set_parents, self._roots)
        return misses, [
            (np.arange(size), np.arange(size), 1.0),
            (moves, parents, -1.0),
            (moves, sets, 1.0),
            (self._set_parents[inner], size + np.flatnonzero(inner), -1.0),
            (rows, columns, -precision * entries * plan[columns]),
            (moves, np.full(len(moves), self._unknowns), -earned[moves]),
            (sets, moves, mixes),
            (sets, parents, -mixes),
        ]

    def _earnings(self, plan: Array) -> tuple[Array, tuple[Array, Array, Array]]:
        """What each sequence earns at once, and the slopes of that in the others' plans."""
        chances, earned = plan[self._leaves], np.zeros(self._size)
        rows, columns, entries = [], [], []
        for place, amounts in enumerate(self._amounts):
            own = self._leaves[:, place]
            earned += np.bincount(own, amounts * np.delete(chances, place, 1).prod(1), self._size)
            moved = own != self._roots[place]
            for other in set(range(len(self._amounts))) - {place}:
                rows.append(own[moved])
                columns.append(self._leaves[moved, other])
                entries.append((amounts * np.delete(chances, [place, other], 1).prod(1))[moved])
        return earned, (np.concatenate(rows), np.concatenate(columns), np.concatenate(entries))

    def _mixes(self, logs: Array) -> Array:
        mixes = np.ones(self._size)
        mixes[self._moves] = np.exp(logs[self._moves] - logs[self._parents])
        return mixes

    def polished(self, mixes: Array) -> Array:
        """Newton's method, for the plans on which every move that is played pays the same as its fellows."""
        size, moves, parents, sets = self._size, self._moves, self._parents, self._size + self._sets
        point = np.ones(self._unknowns)
        for parent, first, stop in self._decisions:
            point[first:stop] = point[parent] * mixes[first:stop] / mixes[first:stop].sum()
        point[size:] = 0
        used = np.concatenate([moves[point[moves] > 0], size + np.flatnonzero(point[self._set_parents] > 0)])
        numbers = np.full(self._unknowns, -1)
        numbers[used] = np.arange(len(used))
        every_set = np.arange(size, self._unknowns)
        for _ in range(12):
            earned, slopes = self._earnings(point[:size])
            misses = np.append(
                earned + np.bincount(self._set_parents, point[size:], size),
                np.bincount(self._sets, point[moves]) - point[self._set_parents],
            )
            misses[moves] -= point[sets]
            if not 1e-15 < np.abs(misses[used]).max() < 1e3:
                break
            parts = [(moves, sets, -1.0), (self._set_parents, every_set, 1.0), (sets, moves, 1.0)]
            rows, columns, entries = _gathered([slopes, *parts, (every_set, self._set_parents, -1.0)])
            inside = (numbers[rows] >= 0) & (numbers[columns] >= 0)
            slopes = numbers[rows[inside]], numbers[columns[inside]], entries[inside]
            point[used] -= _least_squares(slopes, misses[used])
        polished = mixes.copy()
        reached = point[parents] > 1e-14
        polished[moves[reached]] = np.maximum(point[moves[reached]], 0) / point[parents[reached]]
        return polished if np.isfinite(polished).all() else mixes


def _gathered(parts: list[tuple[Array, Array, Array]]) -> tuple[Array, Array, Array]:
    rows, columns, entries = zip(*(np.broadcast_arrays(*part) for part in parts), strict=True)
    return np.concatenate(rows), np.concatenate(columns), np.concatenate(entries)


def _solved(slopes: list[tuple[Array, Array, Array]], last_row: Array, totals: Array) -> Array:
    """The solution of the linearised equations and one more. It is not a number if they are singular."""
    size = len(totals)
    rows, columns, entries = _gathered([*slopes, (size - 1, np.arange(size), last_row)])
    try:
        if size <= LARGEST_DENSE_LOGIT_SYSTEM:
            matrix = np.bincount(rows * size + columns, entries, size * size).reshape(size, size)
            return np.linalg.solve(matrix, totals)
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu

        return splu(csc_array((entries, (rows, columns)), shape=(size, size))).solve(totals)
    except (np.linalg.LinAlgError, RuntimeError):
        return np.full(size, np.nan)


def _least_squares(slopes: tuple[Array, Array, Array], totals: Array) -> Array:
    """The least change that does best. The equations are singular wherever equilibria come in families."""
    (rows, columns, entries), size = slopes, len(totals)
    if size <= LARGEST_DENSE_LOGIT_SYSTEM:
        matrix = np.bincount(rows * size + columns, entries, size * size).reshape(size, size)
        return np.linalg.lstsq(matrix, totals, rcond=1e-10)[0]
    # Damped least squares, as one sparse system with the residual among its unknowns.
    diagonal, padded = np.arange(2 * size), np.append(totals, np.zeros(size + 1))
    damping = diagonal, diagonal, np.repeat([1e-9, -1e-9], size)
    parts = [(rows, size + columns, entries), (size + columns, rows, entries), damping]
    return _solved(parts, np.append(np.zeros(2 * size), 1), padded)[size:-1]
