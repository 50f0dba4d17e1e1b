"""The Sprague-Grundy backup."""

from collections.abc import Iterable

from gamesolve.arrays import Ints


def mex(values: Iterable[int], node: int, seen_by: Ints) -> int:
    """The least value that none of a node's children has.

    `seen_by` holds the last node to have seen each value, or -1, so it needs no clearing between nodes.
    """
    for value in values:
        seen_by[value] = node
    least = 0
    while seen_by[least] == node:
        least += 1
    return least
