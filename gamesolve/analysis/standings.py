"""Who comes out on top, over all the ways in which play can end."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from gamesolve.results.records import Figure
from gamesolve.solvers.evaluation import Numbers, is_tie, standing

Weight = TypeVar("Weight", int, Figure)
"""A number of plays, or a chance."""


class Standings(Generic[Weight]):
    """The weight of the endings in which each seat is alone on top, or alone at the bottom; and of ties."""

    def __init__(self, endings: Iterable[tuple[Numbers, Weight]], players: int, zero: Weight) -> None:
        self.wins: list[Weight] = [zero] * players
        self.losses: list[Weight] = [zero] * players
        self.ties: Weight = zero
        for totals, weight in endings:
            top, bottom = standing(totals)
            if top is not None:
                self.wins[top] += weight
            if bottom is not None:
                self.losses[bottom] += weight
            if is_tie(top, bottom, players):
                self.ties += weight
