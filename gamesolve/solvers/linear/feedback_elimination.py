"""The totals of a Markov chain's `Rows` by eliminating each component down to a feedback vertex set.

A feedback row is one that an edge reaches from itself or from an earlier row. Every cycle passes through one.
So a single pass in order writes each row as a sum over the feedback rows, and what is left is a small dense
system. That is solved as Grassmann, Taksar and Heyman do: a pivot is the sum of the weights that leave a row,
never 1 less those that stay, so the weights keep their accuracy however long play lasts.

The work is the component's size times its feedback rows, so this suits components that have few.
"""

from math import isqrt, nan
from typing import NamedTuple

import numpy as np

from gamesolve.compiler.kernels import Kernel
from gamesolve.solvers.linear.rows import Rows, run_kernel
from gamesolve.solvers.linear.spans import Array


class Feedback(NamedTuple):
    """The feedback rows of each component."""

    slots: Array
    """A feedback row's place among those of its component, and -1 for any other row."""
    counts: Array
    """How many each component has: 0 if it has no cycle."""


def feedback_rows(first_member: Array, first_edge: Array, targets: Array) -> Feedback:
    """The feedback rows of a graph that is numbered in solving order."""
    found = Feedback(np.full(len(first_edge) - 1, -1, np.int32), np.zeros(len(first_member) - 1, np.int32))
    run_kernel(_find, len(targets), first_member, first_edge, targets, found)
    return found


def eliminate(
    rows: Rows, feedback: Feedback, components: range, sources: Array, totals: Array, cells: Array
) -> None:
    """Fill in the totals of these components. `cells` is room for `size * (feedback rows + 2)` of any one."""
    first, last = components.start, components.stop
    starts = np.empty(isqrt(len(cells)) + 1, np.int64)
    run_kernel(_eliminate, len(rows.targets), rows, feedback, first, last, sources, totals, cells, starts)


@Kernel
def _find(first_member: Array, first_edge: Array, targets: Array, found: Feedback) -> None:
    slots, counts = found
    for component in range(len(counts)):
        for row in range(first_member[component], first_member[component + 1]):
            for edge in range(first_edge[row], first_edge[row + 1]):
                if targets[edge] >= row and slots[targets[edge]] < 0:
                    slots[targets[edge]] = counts[component]
                    counts[component] += 1


@Kernel
def _eliminate(
    rows: Rows,
    feedback: Feedback,
    first: int,
    last: int,
    sources: Array,
    totals: Array,
    cells: Array,
    starts: Array,
) -> None:
    """`eliminate`. A row's cells are its weight on each feedback row, the weight that leaves, and its sum.

    `starts` has room for where the cells of each feedback row of a component begin.
    """
    first_member, first_edge, targets, chances, _, stopping = rows
    slots, counts = feedback

    def write_row(row: int, low: int, count: int) -> None:
        own = (row - low) * (count + 2)
        for cell in range(count):
            cells[own + cell] = 0.0
        leaving, gathered = stopping if first_edge[row] < first_edge[row + 1] else 1.0, sources[row]
        for edge in range(first_edge[row], first_edge[row + 1]):
            target, weight = targets[edge], chances[edge]
            if target < low:
                leaving += weight
                gathered += weight * totals[target]
            elif slots[target] >= 0:
                cells[own + slots[target]] += weight
            else:
                other = (target - low) * (count + 2)
                for cell in range(count):
                    cells[own + cell] += weight * cells[other + cell]
                leaving += weight * cells[other + count]
                gathered += weight * cells[other + count + 1]
        cells[own + count], cells[own + count + 1] = leaving, gathered

    def pivot_on(slot: int, count: int) -> None:
        own, leaving = starts[slot], 0.0
        for cell in range(slot + 1, count + 1):
            leaving += cells[own + cell]
        for cell in range(slot + 1, count + 2):
            cells[own + cell] = cells[own + cell] / leaving if leaving else nan
        for other in starts[:count]:
            if other != own and cells[other + slot]:
                for cell in range(slot + 1, count + 2):
                    cells[other + cell] += cells[other + slot] * cells[own + cell]

    for component in range(first, last):
        low, high, count = first_member[component], first_member[component + 1], counts[component]
        if not count:
            for row in range(low, high):
                mean = 0.0
                for edge in range(first_edge[row], first_edge[row + 1]):
                    mean += chances[edge] * totals[targets[edge]]
                totals[row] = sources[row] + mean
            continue
        for row in range(low, high):
            write_row(row, low, count)
            if slots[row] >= 0:
                starts[slots[row]] = (row - low) * (count + 2)
        for slot in range(count):
            pivot_on(slot, count)
        for row in range(low, high):
            own = (row - low) * (count + 2)
            total = cells[own + count + 1]
            for slot in range(count if slots[row] < 0 else 0):
                total += cells[own + slot] * cells[starts[slot] + count + 1]
            totals[row] = total
