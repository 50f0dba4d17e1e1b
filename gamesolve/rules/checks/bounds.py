"""Whether `moves_at_least` is consistent, on moves that it has no say in choosing.

A search checks the moves that it generates, but a bound that is too high keeps the search away from the very
states that would show it up.
"""

from itertools import chain
from typing import Final

from gamesolve.rules.blame import Fault, blaming, brief
from gamesolve.rules.lines import Line
from gamesolve.rules.lower_bound import bound_hook, read_bound
from gamesolve.rules.plays import Visit, nearest, random_plays
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.rules.rulebook import Rulebook

_LONGEST_PLAY: Final = 100
_MOST_MOVES_TRIED: Final = 200


def inconsistent_bound(before: int, following: AnyState, after: int | None) -> Fault:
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
    visits, is_whole = nearest(Visit(rules, line.position), moves)
    for visit in visits:
        _check_moves(visit, line)
    for visit in () if is_whole else chain.from_iterable(random_plays(rules, line.position, _LONGEST_PLAY)):
        if (moves := moves - _check_moves(visit, line) - 1) <= 0:
            return


def _check_moves(visit: Visit, line: Line) -> int:
    """Hold the bound on the moves from a position after a line, and count them."""
    rules, hook = visit.rules, bound_hook(visit.rules)
    assert hook

    def bound(position: Position) -> int:
        return read_bound(hook(rules.representative(position).state))

    def labels() -> list[str] | None:
        return None if line.labels is None else [*line.labels, *visit.labels()]

    with blaming(visit.position.state, labels):
        moves = rules.stage(*visit.position).moves[:_MOST_MOVES_TRIED]
        before = bound(visit.position) if moves else 0
        for following in (rules.play(visit.position, move) for move in moves):
            payoffs = rules.stage(*following).payoffs
            if payoffs is None and before > (after := bound(following)) + 1:
                raise inconsistent_bound(before, following.state, after)
            if payoffs is not None and payoffs[0] > 0 and before > 1:
                raise inconsistent_bound(before, following.state, None)
    return len(moves)
