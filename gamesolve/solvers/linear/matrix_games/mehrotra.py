"""Mehrotra's predictor-corrector interior-point method, to guess which moves a large matrix game uses.

Both players' mixes stay feasible and above 0, as does each move's slack: how far it falls short of the value.
Newton steps drive every product of a chance and its slack towards 0 together, and in the end the larger of
the two tells whether a move is used. On a large, dense matrix this needs far fewer steps than the simplex
method.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dgetrf, dgetrs

from gamesolve.progress import report_progress

Floats: TypeAlias = NDArray[np.float64]

_MOST_STEPS = 40
_SMALL_GAP = 1e-8
_ROUNDING = 1e-18
_CLEAR_RATIO = 1e3
_SHORT_OF_THE_EDGE = 0.99


def interior_supports(payoffs: Floats) -> tuple[list[int], list[int]]:
    """The rows and the columns that optimal strategies seem to use."""
    height, width = payoffs.shape
    if width > height:
        columns, rows = interior_supports(-payoffs.T)
        return rows, columns
    # Both players' probabilities, and how far each move falls short of that player's bound on the value.
    chances = np.append(np.full(height, 1 / height), np.full(width, 1 / width))
    row_means, column_means = payoffs.mean(axis=1), payoffs.mean(axis=0)
    slacks = np.append(row_means.max() - row_means, column_means - column_means.min()) + 1
    with np.errstate(all="ignore"):
        for step in range(_MOST_STEPS):
            report_progress("Finding the moves worth playing", step)
            gap, least_ratio = chances @ slacks, np.maximum(chances / slacks, slacks / chances).min()
            if not gap > _ROUNDING or (gap < _SMALL_GAP and least_ratio > _CLEAR_RATIO):
                break
            chances, slacks = _predict_and_correct(payoffs, chances, slacks)
    used = chances > slacks
    return np.flatnonzero(used[:height]).tolist(), np.flatnonzero(used[height:]).tolist()


def _predict_and_correct(payoffs: Floats, chances: Floats, slacks: Floats) -> tuple[Floats, Floats]:
    def stepped(chance_step: Floats, slack_step: Floats) -> tuple[Floats, Floats]:
        steepest = max((-chance_step / chances).max(), (-slack_step / slacks).max())
        length = _SHORT_OF_THE_EDGE / max(steepest, _SHORT_OF_THE_EDGE)
        return chances + length * chance_step, slacks + length * slack_step

    newton, products = _newton_solver(payoffs, chances, slacks), chances * slacks
    predicted = newton(-products)
    centring = (np.multiply(*stepped(*predicted)).mean() / products.mean()) ** 3
    return stepped(*newton(centring * products.mean() - products - np.multiply(*predicted)))


def _newton_solver(
    payoffs: Floats, chances: Floats, slacks: Floats
) -> Callable[[Floats], tuple[Floats, Floats]]:
    """From a wanted change in each chance times its slack, to the step in both that stays feasible."""
    height, width = payoffs.shape
    weights = chances[:height] / slacks[:height]
    # The unknowns are the columns' probabilities, then the upper and the lower bound on the value.
    bordered = np.column_stack([payoffs, -np.ones(height)])
    rooted = bordered * np.sqrt(weights)[:, None]
    system = np.zeros((width + 2, width + 2))
    system[:-1, :-1] = rooted.T @ rooted
    system[range(width), range(width)] += slacks[height:] / chances[height:]
    system[:width, -1] = system[-1, :width] = -1
    factors, pivots, _ = dgetrf(system)

    def newton(wanted: Floats) -> tuple[Floats, Floats]:
        drift = wanted[:height] / slacks[:height]
        known = np.append(wanted[height:] / chances[height:], [0, 0]) - np.append(bordered.T @ drift, 0)
        unknown, _ = dgetrs(factors, pivots, known)
        chance_step = np.append(weights * (bordered @ unknown[:-1]) + drift, unknown[:width])
        return chance_step, (wanted - slacks * chance_step) / chances

    return newton
