"""Learning which moves to try first: how well does whoever makes this move do, in random play?"""

from array import array
from math import sqrt
from typing import Any, Final

from gamesolve.solvers.search.alpha_beta import (
    CHANGE,
    DEPTH,
    DICE,
    END,
    FIELDS,
    FINISHED,
    GAINED,
    LEAD,
    MERIT,
    MOVER,
    NAME,
    PAUSED,
    SIGNATURES,
    VISITS,
    Stack,
)

# A tally has the number of plays and the sum of seat 0's leads: for each signature, and then for all plays.
_PLAYS, _LEADS, _SQUARES = 2 * SIGNATURES, 2 * SIGNATURES + 1, 2 * SIGNATURES + 2
_LONGEST_PLAY: Final = 1000
_DOUBT: Final = 50
"""A move is taken to have been in so many more plays of average result, so that a rare one counts little."""
_MULTIPLIER, _MODULUS = 48271, 2**31 - 1
"""Park and Miller's generator."""

branch: Any = None
"""As in `alpha_beta`."""


def new_tally() -> "array[float]":
    return array("d", [0]) * (_SQUARES + 1)


def play_at_random(stack: Stack, tally: "array[float]", until: int) -> int:
    """Play from the root, again and again, until `until` nodes have been opened. A win at once is taken."""
    work, path, run = stack.work, stack.path, stack.run
    while run[VISITS] < until:
        depth = run[DEPTH]
        node, first = path[depth], work[path[depth - 1] * FIELDS + END] if depth else 1
        end = branch(stack.nodes, work, node, first, 0)
        if end < 0:
            return int(-end)
        work[node * FIELDS + END] = end
        run[VISITS] += 1
        if end > first:
            run[DICE] = max(run[DICE], 1) * _MULTIPLIER % _MODULUS
            side, node = 1 if work[node * FIELDS + MOVER] == 0 else -1, first + run[DICE] % (end - first)
            for child in range(first, end):
                if work[child * FIELDS + MOVER] == FINISHED and side * _lead(work, child) > 0:
                    node = child
            depth += 1
            path[depth] = node
        is_over = end == first or work[node * FIELDS + MOVER] == FINISHED
        if is_over:
            _count(stack, tally, depth, float(_lead(work, node)))
        run[DEPTH] = 0 if is_over or depth == _LONGEST_PLAY else depth
    return PAUSED


def _lead(work: Any, node: int) -> int:
    return int(work[node * FIELDS + LEAD] + work[node * FIELDS + GAINED])


def _count(stack: Stack, tally: "array[float]", depth: int, lead: float) -> None:
    tally[_PLAYS] += 1
    tally[_LEADS] += lead
    tally[_SQUARES] += lead * lead
    for ply in range(1, depth + 1):
        for field in (NAME, CHANGE):
            signature = stack.work[stack.path[ply] * FIELDS + field]
            tally[2 * signature] += 1
            tally[2 * signature + 1] += lead


def merits(tally: "array[float]") -> "array[int]":
    """For each signature, how much better than usual the mover did."""
    found, plays = array("q", [0]) * SIGNATURES, max(tally[_PLAYS], 1)
    mean = tally[_LEADS] / plays
    if deviation := sqrt(max(0, tally[_SQUARES] / plays - mean * mean)):
        for signature, count in enumerate(tally[:_PLAYS:2]):
            if count:
                gain = (tally[2 * signature + 1] - count * mean) / (count + _DOUBT) / deviation
                found[signature] = int(MERIT * max(-2, min(2, -gain if signature & 1 else gain)))
    return found
