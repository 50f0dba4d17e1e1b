"""What the solvers and the shortcuts for sums of impartial games share."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from gamesolve.rules.blame import blaming
from gamesolve.rules.protocol import Position
from gamesolve.solvers.protocol import Problem

MOST_MOVES_EXPLORED = 50_000
"""A game with no more moves than this in its whole graph is explored whole, which also finds plies."""
MOST_SHOWN = 12


def is_small(problem: Problem) -> bool:
    """Whether the whole graph has at most `MOST_MOVES_EXPLORED` moves."""
    rules, root = problem.rules, problem.root.state
    seen, pending, moves_left = {root}, [root], MOST_MOVES_EXPLORED
    while pending:
        with blaming(state := pending.pop()):
            moves = rules.stage(state, 0).moves
            if (moves_left := moves_left - len(moves)) < 0:
                return False
            for move in moves:
                following = rules.representative(rules.play(Position(state, 0), move)).state
                if following not in seen:
                    seen.add(following)
                    pending.append(following)
    return True


def nim_sum_text(values: Sequence[int]) -> str:
    """Why a sum of parts with these Grundy values is won or lost."""
    total = reduce(xor, values, 0)
    terms = [*map(str, values[:MOST_SHOWN]), *["..."] * (len(values) > MOST_SHOWN)]
    sum_text = (
        f"The nim-sum is {' xor '.join(terms)} = {total}" if len(values) > 1 else f"The nim-sum is {total}"
    )
    if total:
        return f"{sum_text}. The mover wins by making it 0, now and on every turn."
    return f"{sum_text}. Every move changes it, and the other player wins by always making it 0 again."
