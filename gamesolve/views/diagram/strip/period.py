"""How often the shading of a line of numbers repeats, so that the rows of a strip can follow it.

A worksheet must have the rows of its key, and is drawn with no solution. So the period is found here, by a
sieve of the surveyed moves alone. Where the game goes on, the edge of the survey stands for its end, which
shifts the pattern and seldom changes its period. No answer is taken from it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from gamesolve.rules.protocol import Position

LONGEST_PERIOD = 20


def period_of(
    numbers: Mapping[Position, int], moves: Mapping[Position, Sequence[Position]], won: set[Position]
) -> int | None:
    """For two who take turns. The start is first in `numbers`; `won` are the endings good for the mover."""
    losing: set[Position] = set()
    marks: defaultdict[int, set[bool]] = defaultdict(set)
    try:
        for position in TopologicalSorter(moves).static_order():
            if position in numbers:
                if position not in won and losing.isdisjoint(moves[position]):
                    losing.add(position)
                marks[numbers[position]].add(position in losing)
    except CycleError:
        return None
    start, least, greatest = next(iter(numbers.values())), min(marks), max(marks)
    # Near the start some numbers are out of reach, and near the end the pattern may not have set in.
    half = {number: mark for number, mark in marks.items() if abs(number - start) <= (greatest - least) * 0.7}
    for period in range(1, min(LONGEST_PERIOD, len(half) // 2) + 1):
        if all(mark == half.get(number + period, mark) for number, mark in half.items()):
            return period if period > 1 else None
    return None
