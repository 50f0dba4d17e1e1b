"""A strategy in a game tree: one mix of moves for each information set."""

from fractions import Fraction
from typing import TypeAlias

from attrs import frozen


@frozen(kw_only=True)
class LocalStrategy:
    """What a seat does at one of its information sets.

    Attributes:
        number: A file's own number for the set; else from 1, in the order in which the sets are met.
        name: A file's own name for it; else what the seat sees there, with what it remembers if need be.
        moves: The labels of the moves, in the game's order.
        probabilities: One for each move, zeros included.
        nodes: A name for each node of the set: the moves that tell it from the others.
        beliefs: A chance for each of those, by Bayes' rule. Where play does not go, chances under which the
            strategy is best from there on; None if there are none.
    """

    number: int
    name: str
    moves: tuple[str, ...]
    probabilities: tuple[Fraction | float, ...]
    nodes: tuple[str, ...] = ()
    beliefs: tuple[Fraction | float, ...] | None = None


Behaviour: TypeAlias = tuple[tuple[LocalStrategy, ...], ...]
"""For each seat, a `LocalStrategy` for each of its information sets."""
