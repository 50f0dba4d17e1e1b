"""Judging a tree's size from a sample, so that a vast one is refused before it is grown."""

from contextlib import suppress
from random import Random

from gamesolve.graph.trees.forks import Forks

_SAMPLE = 400
_MOST_OPENED = 40_000


def estimated_nodes(forks: Forks, enough: int) -> float:
    """Level by level, from a sample of each (Chen 1992). Counting stops once it has passed `enough`.

    It is 0 if some lines of play may share a node, since a sample cannot tell how many do.
    """
    random, total, weight, opened = Random(0), 1.0, 1.0, 0
    # Each entry has the moves that players chose on the way: only lines that agree in those can merge.
    level = [(forks.root, 0)]
    # A fault in the rules is left for the full search, which knows the line of play that leads to it.
    with suppress(Exception):
        while level and total <= enough and opened < _MOST_OPENED:
            below = []
            for fork, chosen in level:
                forks.open(fork)
                below += [
                    (each, hash((chosen, fork.seen, label)) if fork.mover >= 0 else chosen)
                    for label, each in zip(fork.labels, fork.following, strict=True)
                ]
            if forks.observe and len(set(below)) < len(below):
                return 0
            opened += len(level)
            total += weight * len(below)
            level = random.sample(below, min(len(below), _SAMPLE))
            weight *= len(below) / max(len(level), 1)
    return total
