"""How often play is at each node of a chain: in all if it surely ends, and else in the long run.

A node's visits are those of the nodes that lead to it, each times the chance of that move. That gives them
outside the closed classes, where play stays for ever. Within a class it gives the visits between two at one
node, its anchor, and those are in proportion to the long-run shares whatever the period is.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from math import fsum
from sys import float_info
from typing import Any, Final, NamedTuple

from gamesolve.arrays import filled
from gamesolve.graph.tarjan import strong_components
from gamesolve.rules.numbers import Number
from gamesolve.solvers.linear.equations import NoBound, TooCostly
from gamesolve.solvers.linear.exact import affordable_work, solve_rows

Steps = Sequence[Sequence[tuple[int, Number]]]
"""For each node, the target and the chance of each move. Play starts at node 0, which leads to all."""

_STEPS_TO_FIND_ANCHORS: Final = 200
_LOOSEST_BOUND: Final = 0.005


class NodeVisits(NamedTuple):
    figures: dict[int, Number]
    """Expected visits at the unfinished nodes; or if play may be endless, the shares that are above 0."""
    is_long_run: bool
    error: float | None
    """None if they are exact. Else it bounds the error of any sum of them, relative above 1."""


def node_visits(steps: Steps, exact: bool | None) -> NodeVisits:
    """`exact` is as in the settings. Raises NoBound if floats can prove nothing."""
    classes = _closed_classes(steps)
    if work := affordable_work(len(steps), exact):
        rows, gains = _equations(steps, classes, [members[0] for members in classes])
        with suppress(TooCostly):
            visits = solve_rows(rows, gains, work)
            return NodeVisits(_figures(steps, classes, visits, sum), bool(classes), None)
    from gamesolve.solvers.linear.nonnegative import solve_nonnegative

    totals, errors = solve_nonnegative(*_equations(steps, classes, _common_nodes(steps, classes)))
    error = _error_of_shares(steps, classes, totals, errors) if classes else _error_of_visits(totals, errors)
    if not error < _LOOSEST_BOUND:
        raise NoBound("Floats cannot give these visits to any accuracy. --exact insists on fractions.")
    figures = _figures(steps, classes, totals.tolist(), fsum)
    # One percent more makes the bound relative to the true figures, and covers its own rounding.
    return NodeVisits(figures, bool(classes), 1.01 * error + 8 * float_info.epsilon)


def _closed_classes(steps: Steps) -> list[Sequence[int]]:
    first_edge, targets = filled("q", 1), filled("i", 0)
    first_edge.extend(accumulate(map(len, steps)))
    targets.extend([target for own in steps for target, _ in own])
    components = strong_components(first_edge, targets)
    return [
        members
        for number, members in enumerate(components.groups())
        if steps[members[0]]
        and all(components.of_node[target] == number for node in members for target, _ in steps[node])
    ]


def _equations(
    steps: Steps, classes: Sequence[Sequence[int]], anchors: Sequence[int]
) -> tuple[list[dict[int, Number]], list[int]]:
    """For `solve_rows`. No move leads into a class from outside, or to an anchor."""
    closed, is_anchor = {node for members in classes for node in members}, set(anchors)
    rows: list[dict[int, Number]] = [{} for _ in steps]
    for node, own in enumerate(steps):
        for target, chance in own:
            if target not in is_anchor and (node in closed) == (target in closed):
                row = rows[target]
                row[node] = row[node] + chance if node in row else chance
    return rows, [int(node in is_anchor if node in closed else node == 0) for node in range(len(steps))]


def _figures(
    steps: Steps, classes: Sequence[Sequence[int]], visits: Sequence[Any], total: Any
) -> dict[int, Number]:
    if not classes:
        return {node: visits[node] for node, own in enumerate(steps) if own}
    entering, shares = _entering(steps, classes, visits), dict[int, Number]()
    for members, arrivals in zip(classes, entering, strict=True):
        scale = total(arrivals + [1] * (0 in members)) / total([visits[node] for node in members])
        shares |= {node: scale * visits[node] for node in members}
    return shares


def _entering(steps: Steps, classes: Sequence[Sequence[int]], visits: Sequence[Any]) -> list[list[Any]]:
    """For each class, how often play takes each move that leads into it."""
    class_of = {node: number for number, members in enumerate(classes) for node in members}
    arrivals: list[list[Any]] = [[] for _ in classes]
    for node, own in enumerate(steps):
        for target, chance in () if node in class_of else own:
            if target in class_of:
                arrivals[class_of[target]].append(visits[node] * chance)
    return arrivals


def _error_of_visits(totals: Any, errors: Any) -> float:
    """Each error is split into a share of its figure, the same for all, and a rest. The rests add up."""
    share = errors.sum() / totals.sum()
    return float(share + (errors - share * totals).clip(0).sum())


def _error_of_shares(steps: Steps, classes: Sequence[Sequence[int]], totals: Any, errors: Any) -> float:
    """That of the chance of coming to each class, and that of dividing the class up."""
    dividing = max(2 * errors[list(members)].sum() / totals[list(members)].sum() for members in classes)
    return float(sum(map(sum, _entering(steps, classes, errors.tolist()))) + dividing)


def _common_nodes(steps: Steps, classes: Sequence[Sequence[int]]) -> list[int]:
    """A node of each class to which play soon returns. A rare anchor would cost floats their accuracy."""
    import numpy as np

    moves = [
        (node, target, float(chance)) for own in classes for node in own for target, chance in steps[node]
    ]
    if not moves:
        return []
    sources, targets, chances = map(np.array, zip(*moves, strict=True))
    crowd = np.ones(len(steps))
    for _ in range(_STEPS_TO_FIND_ANCHORS):
        crowd = (crowd + np.bincount(targets, crowd[sources] * chances, len(steps))) / 2
    return [max(members, key=crowd.__getitem__) for members in classes]
