"""Whether `moves_at_least` is consistent, on moves that it has no say in choosing.

A search checks the moves that it generates, but a bound that is too high keeps the search away from the very
states that would show it up.
"""

from collections import deque
from random import Random
from typing import Any, Final

from gamesolve.rules.blame import Fault, blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.lower_bound import bound_hook, read_bound
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.state_size import GrowthLimit

_LONGEST_PLAY: Final = 100
_MOST_MOVES_TRIED: Final = 200


def inconsistent_bound(before: int, following: Any, after: int | None) -> Fault:
    """The fault of a bound that falls too fast. `after` is None if the move solves the puzzle."""
    return Fault(
        f"`moves_at_least` gives {before}, but one move leads to {brief(following)}, "
        f"{'which solves the puzzle' if after is None else f'where it gives {after}'}. "
        "It must never overestimate, nor fall by more than 1 in a move."
    )


def check_bound(rules: Rulebook, line: Line, moves: int) -> None:
    """Try so many moves nearest to the end of a line, and as many again along random plays from there."""
    if not bound_hook(rules):
        return
    limit, dice = GrowthLimit(line.position.state), Random(0)

    def next_lines(here: Line) -> list[Line]:
        return [] if limit.measure(here.position.state).exceeds(limit.largest) else _checked(rules, here)

    waiting, met, left = deque([line]), {line.position}, moves
    while waiting and left > 0:
        for following in next_lines(waiting.popleft()):
            left -= 1
            if following.position not in met:
                met.add(following.position)
                waiting.append(following)
    left = moves if waiting else 0
    while left > 0:
        here = line
        for _ in range(_LONGEST_PLAY):
            lines = next_lines(here)
            left -= len(lines) + 1
            if not lines or left <= 0:
                break
            here = dice.choice(lines)


def _checked(rules: Rulebook, line: Line) -> list[Line]:
    """The lines one move longer, once the bound has held on each of those moves."""
    hook, state = bound_hook(rules), line.position.state
    assert hook

    def bound(position: Position) -> int:
        return read_bound(hook(rules.representative(position).state))

    with blaming(state, lambda: line.labels):
        stage = rules.stage(*line.position)
        moves = stage.moves[:_MOST_MOVES_TRIED]
        labelled = zip(moves, rules.labels(state, moves), strict=True)
        lines = [line.extended(rules, stage.mover, move, label) for move, label in labelled]
        before = bound(line.position) if lines else 0
        for following in (each.position for each in lines):
            payoffs = rules.stage(*following).payoffs
            if payoffs is None and before > (after := bound(following)) + 1:
                raise inconsistent_bound(before, following.state, after)
            if payoffs is not None and payoffs[0] > 0 and before > 1:
                raise inconsistent_bound(before, following.state, None)
    return lines
