"""A bounded look over a game, for what must be known of the whole of it before any part is solved."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from gamesolve.rules.protocol import Position
from gamesolve.rules.state_size import GrowthLimit


def survey(
    start: Position, children: Callable[[Position], Iterable[Position]], most_moves: int
) -> Iterator[Position]:
    """The positions that some moves lead to, and the start. It looks wide and deep by turns.

    It stops at a fault in the rules, which is left for a solver to meet and report with its line of play.
    """
    waiting, met, growth = deque([start]), {start}, GrowthLimit(start.state)
    yield start
    with suppress(Exception):
        while waiting:
            for position in [waiting.popleft(), *([waiting.pop()] if waiting else [])]:
                growth.check(growth.measure(position.state))
                for child in children(position):
                    if (most_moves := most_moves - 1) < 0:
                        return
                    if child not in met:
                        met.add(child)
                        waiting.append(child)
                        yield child
