"""Following a logit path by predictor and corrector, as Turocy does.

Each step goes along the tangent, and Newton's method then returns to the curve. The equations are the
caller's. The last coordinate of a point is the precision, which grows without limit along the curve.
"""

from collections.abc import Iterator
from typing import Final, Protocol

import numpy as np

from gamesolve.progress import report_progress
from gamesolve.solvers.linear.spans import Array

GREATEST_PRECISION: Final = 1e11


class Curve(Protocol):
    """The equations of a path, and how boldly it may be followed."""

    first_step: float
    least_step: float
    """For each unit of precision. Where only a shorter step would do, the curve is given up."""
    least_cosine: float
    """Between successive tangents. After a sharper turn the point may be on another curve."""

    def tangent(self, point: Array, earlier: Array) -> Array:
        """The unit tangent that keeps to the direction of `earlier`."""

    def corrected(self, point: Array, tangent: Array, step: float) -> Array | None:
        """The nearby point of the curve, or None unless Newton's method goes briskly to one."""

    def longer_step(self, step: float, point: Array) -> float:
        """The step to try next, after one that led to this point."""


def points_along(curve: Curve, point: Array, most_steps: int) -> Iterator[Array]:
    """Points of the curve after its origin. The last may have a precision that is out of range."""
    upwards = np.zeros(len(point))
    upwards[-1] = 1
    tangent, step = curve.tangent(point, upwards), curve.first_step
    for count in range(most_steps):
        report_progress("Following the logit path", count, most_steps)
        moved = curve.corrected(point + step * tangent, tangent, step)
        turned = None if moved is None else curve.tangent(moved, tangent)
        if moved is None or turned is None or not turned @ tangent > curve.least_cosine:
            if (step := step / 2) < curve.least_step * (1 + point[-1]):
                return
            continue
        point, tangent, step = moved, turned, curve.longer_step(step, moved)
        yield point
        if not 0 <= point[-1] < GREATEST_PRECISION:
            return
