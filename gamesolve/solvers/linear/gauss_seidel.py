"""The totals of some `Rows` by Gauss-Seidel sweeps, a component at a time: topological value iteration.

A row that is on no cycle is worked out once. For a component with cycles, rows with a single edge are first
substituted into the others, which leaves a small core that refers only to itself. The core is swept until it
settles, and the substituted rows are then read off it.

When a component is begun, every row below it holds its final total. Settling proves nothing about the error:
callers check what comes out.
"""

from math import inf
from typing import Final, NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.progress import report_progress
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array

_MOST_SWEEPS: Final = 1500
_SWEEPS_BETWEEN_FORECASTS: Final = 48
_STEADY: Final = 0.05
_SLOWEST_RATE: Final = 1 - 1e-7
_ROWS_BETWEEN_REPORTS: Final = 1 << 19


class Precision(NamedTuple):
    """A component has settled when a sweep moves no total by more than one of the first two."""

    relative: float
    """A share of the component's largest total."""
    absolute: float = 0.0
    worst_reward: float = inf
    """A row that chooses ignores each edge whose reward costs it more than this."""


class _Core(NamedTuple):
    """Room for one component. A row's total is `offsets[row] + scales[row] * totals[slots[anchors[row]]]`.

    Rows count from the component's first. The other arrays go by slot, and are laid out as `Rows` is, except
    that an edge has both a weight and a reward, and that those of a row that minimises are negated.
    """

    only_edge: Array
    anchors: Array
    slots: Array
    offsets: Array
    scales: Array
    first_edge: Array
    targets: Array
    weights: Array
    rewards: Array
    sides: Array
    constants: Array
    totals: Array
    steps: Array


class GaussSeidel:
    """Sweeps the components of some rows. It keeps its working space, so each thread needs its own."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        sizes = np.diff(rows.first_member)
        # One more slot stands for the totals outside the component, and always holds 0.
        size = int(sizes.max()) + 2
        edges = int(np.diff(rows.first_edge[rows.first_member]).max())
        self._core = _Core(
            only_edge=np.empty(size, np.int64),
            anchors=np.empty(size, np.uint32),
            slots=np.empty(size, np.uint32),
            offsets=np.empty(size),
            scales=np.empty(size),
            first_edge=np.zeros(size, rows.first_edge.dtype),
            targets=np.empty(edges, np.uint32),
            weights=np.empty(edges),
            rewards=np.empty(edges),
            sides=np.empty(size, np.int8),
            constants=np.empty(size),
            totals=np.empty(size),
            steps=np.empty(size),
        )

    def settle(self, first: int, last: int, sources: Array, totals: Array, precision: Precision) -> bool:
        """Fill in the totals of the components from `first` up to `last`. False if one settles too slowly."""
        rows = self._rows
        return bool(
            run_kernel(_settle, len(rows.targets), rows, self._core, first, last, sources, totals, precision)
        )


def swept_totals(rows: Rows, sources: Array, precision: Precision, stage: str) -> Array | None:
    """Every row's total, or None if some component settles too slowly or not at all."""
    sweeper, totals, first = GaussSeidel(rows), np.empty(len(sources)), 0
    while (done := int(rows.first_member[first])) < len(totals):
        report_progress(stage, done, len(totals))
        goal = rows.first_member.dtype.type(min(done + _ROWS_BETWEEN_REPORTS, len(totals)))
        last = int(np.searchsorted(rows.first_member, goal))
        if not sweeper.settle(first, last, sources, totals, precision):
            return None
        first = last
    return totals


@Kernel
def _settle(
    rows: Rows, core: _Core, first: int, last: int, sources: Array, totals: Array, precision: Precision
) -> bool:
    """`GaussSeidel.settle`."""
    first_member, first_edge, targets, numbers, sides, _ = rows
    only_edge, anchors, slots, offsets, scales = core[:5]
    core_first_edge, core_targets, weights, rewards, core_sides, constants, core_totals, steps = core[5:]
    relative, absolute, worst_reward = precision

    def work_out(row: int) -> bool:
        """Fill in a row's total from those below it. False if it needs its own."""
        side, total, looped = sides[row], 0.0, False
        if side:
            total = -inf
            for edge in range(first_edge[row], first_edge[row + 1]):
                looped |= targets[edge] == row
                total = max(total, side * (numbers[edge] + totals[targets[edge]]))
            total *= side
        else:
            for edge in range(first_edge[row], first_edge[row + 1]):
                looped |= targets[edge] == row
                total += numbers[edge] * totals[targets[edge]]
        totals[row] = sources[row] + total
        return not looped

    def substitute(low: int, high: int) -> int:
        """Anchor each row to one of the core, or to the outside. Returns how many rows the core has."""
        outside, count = high - low, 0
        for row in range(low, high):
            live = 0
            for edge in range(first_edge[row], first_edge[row + 1]):
                if sides[row] * numbers[edge] >= -worst_reward:
                    only_edge[row - low] = edge
                    live += 1
            if live != 1:
                only_edge[row - low] = -1
        for row in range(low, high):
            own, edge = row - low, only_edge[row - low]
            target = targets[edge] if edge >= 0 else row
            # Only an edge to a later row with one edge could close a circle of substitutions.
            if edge < 0 or (target >= row and only_edge[target - low] >= 0):
                anchors[own], offsets[own], scales[own], slots[own] = own, 0.0, 1.0, count
                count += 1
                continue
            offset = sources[row] + (numbers[edge] if sides[row] else 0.0)
            scale = 1.0 if sides[row] else numbers[edge]
            if target < low:
                anchors[own], offsets[own], scales[own] = outside, offset + scale * totals[target], 0.0
            elif target > row:
                anchors[own], offsets[own], scales[own] = target - low, offset, scale
            else:
                anchors[own] = anchors[target - low]
                offsets[own] = offset + scale * offsets[target - low]
                scales[own] = scale * scales[target - low]
        slots[outside] = count
        return count

    def write_core(low: int, high: int) -> None:
        """Write the core's equations, with all that is known already gathered into one constant a row."""
        written = 0
        for row in range(low, high):
            if anchors[row - low] != row - low:
                continue
            side, slot = sides[row], slots[row - low]
            constant = -inf if side else sources[row]
            for edge in range(first_edge[row], first_edge[row + 1]):
                if side * numbers[edge] < -worst_reward:
                    continue
                target = targets[edge]
                known = totals[target] if target < low else offsets[target - low]
                scale = 0.0 if target < low else scales[target - low]
                weight = side if side else numbers[edge]
                reward = weight * known + side * (sources[row] + numbers[edge])
                if scale:
                    core_targets[written] = slots[anchors[target - low]]
                    weights[written], rewards[written] = weight * scale, reward
                    written += 1
                if not side:
                    constant += reward
                elif not scale:
                    constant = max(constant, reward)
            core_sides[slot], constants[slot], core_first_edge[slot + 1] = side, constant, written

    def sweep(count: int) -> tuple[float, float, float]:
        """One pass over the core. Returns the largest change, the largest total, and the sum of changes."""
        change = largest = drift = 0.0
        for slot in range(count):
            total = constants[slot]
            if core_sides[slot]:
                for edge in range(core_first_edge[slot], core_first_edge[slot + 1]):
                    total = max(total, rewards[edge] + weights[edge] * core_totals[core_targets[edge]])
                total *= core_sides[slot]
            else:
                for edge in range(core_first_edge[slot], core_first_edge[slot + 1]):
                    total += weights[edge] * core_totals[core_targets[edge]]
            step = total - core_totals[slot]
            core_totals[slot], steps[slot] = total, step
            change, largest, drift = max(change, abs(step)), max(largest, abs(total)), drift + step
        return change, largest, drift

    def iterate(count: int) -> bool:
        """Sweep until the core settles. False once its rate shows that this would take too long."""
        for slot in range(count + 1):
            core_totals[slot] = 0.0
        checked, last_drift, last_rate, last_change = inf, 0.0, 0.0, inf
        for done in range(1, _MOST_SWEEPS):
            change, largest, drift = sweep(count)
            enough = max(relative * largest, absolute)
            if change <= enough:
                return abs(drift) < inf
            if done % _SWEEPS_BETWEEN_FORECASTS == 0:
                forecast = change
                for _ in range((_MOST_SWEEPS - done) // _SWEEPS_BETWEEN_FORECASTS):
                    forecast *= change / checked
                if not (change < checked and forecast <= enough):
                    return False
                checked = change
            # Aitken's extrapolation: once the steps shrink at one steady rate, add all those still to come.
            rate = drift / last_drift if last_drift else 0.0
            doubt = max(abs(rate - last_rate), abs(rate - change / last_change))
            if 0 < rate < _SLOWEST_RATE and doubt < _STEADY * (1 - rate):
                for slot in range(count):
                    core_totals[slot] += steps[slot] * (rate / (1 - rate))
                drift = 0.0
            last_drift, last_rate, last_change = drift, rate, change
        return False

    for component in range(first, last):
        low, high = first_member[component], first_member[component + 1]
        if high - low == 1 and work_out(low):
            continue
        count = substitute(low, high)
        write_core(low, high)
        if not iterate(count):
            return False
        for own in range(high - low):
            totals[low + own] = offsets[own] + scales[own] * core_totals[slots[anchors[own]]]
    return True
