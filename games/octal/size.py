"""A lower bound on the states of an octal game, from those that one kind of move reaches by itself.

Splits that take t counters turn a heap of n into any heaps whose sizes, with t added to each, total n + t. So
there is a state for each partition of n + t into parts above t. Moves that take t and leave one heap give
each heap n / t sizes, and a state stands for at most k! choices among the sizes of k heaps.
"""

from math import factorial

from ..heaps import Heaps
from .sequence import LEAVE_ONE, LEAVE_TWO

# Partitions only grow with their total, and here they are past any machine for every code.
_LARGEST_PARTITIONED = 2000


def states_at_least(digits: tuple[int, ...], heaps: Heaps) -> int:
    """No more than the number of states that can follow these heaps, themselves included."""
    bounds = [1]
    for taken in [taken for taken, digit in enumerate(digits) if digit & LEAVE_TWO][:1]:
        bounds.append(_partitions(min(max(heaps, default=0) + taken, _LARGEST_PARTITIONED), taken + 1))
    for taken in [taken for taken, digit in enumerate(digits) if digit & LEAVE_ONE][:1]:
        choices = 1
        for count, size in enumerate(sorted(heaps, reverse=True), 1):
            choices *= -(-size // taken)
            bounds.append(choices // factorial(count))
            if not bounds[-1]:
                break
    return max(bounds)


def _partitions(total: int, least_part: int) -> int:
    ways = [1] + [0] * total
    for part in range(least_part, total + 1):
        for each in range(part, total + 1):
            ways[each] += ways[each - part]
    return ways[total]
