"""Seeded random plays, which reach the deep states that exploring breadth first meets last."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from gamesolve.compiler.budget import Budget
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.seats import turns_with_seats
from gamesolve.rules.state_size import GrowthLimit

_LONGEST_PLAY = 400
_STEPS_BETWEEN_MEASURES = 4
_MOST_GROWTH = 500


class Sample(NamedTuple):
    moves: list[tuple[Position, Position]]
    seats_differ: bool
    """Whether something was paid to a seat by its number."""


def random_plays(rules: Rulebook, starts: Sequence[Position], steps: int, budget: Budget) -> Sample:
    """A play that meets a fault just ends. Exploring reports it, with the shortest line."""
    dice, limit = Random(0), GrowthLimit(starts[0].state, _MOST_GROWTH)
    moves: list[tuple[Position, Position]] = []
    seats_differ, plays = False, 0
    while len(moves) + plays < steps:
        budget.check()
        position, plays = starts[plays % len(starts)], plays + 1
        with suppress(Exception):
            for step in range(min(_LONGEST_PLAY, steps - len(moves))):
                stage = rules.stage(*position)
                move = dice.choice(stage.moves) if stage.moves else None
                seats_differ = seats_differ or (
                    rules.rotates and not turns_with_seats(rules, position.state, move)
                )
                if not stage.moves:
                    break
                moves.append((position, position := rules.representative(rules.play(position, move))))
                if not step % _STEPS_BETWEEN_MEASURES:
                    limit.check(limit.measure(position.state))
    return Sample(moves, seats_differ)
