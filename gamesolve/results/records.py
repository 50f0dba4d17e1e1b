"""The smaller parts of a solution."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from attrs import field, frozen

from gamesolve.rules.protocol import Position, Turn

Figure: TypeAlias = Fraction | float
"""A Fraction in an exact solution, else a float."""

Figures: TypeAlias = tuple[Figure, ...]
Strategies: TypeAlias = tuple[Mapping[str, Figure], ...]


@frozen(kw_only=True)
class MoveValue:
    """A legal move, and what it leads to.

    Attributes:
        move: The move, as the game gives it.
        label: Its name.
        value: Each seat's payoff if it is played, and best play follows.
        plies: The length of best play that begins with this move, the move included.
        probability: The chance that it is played, by chance or by the strategies.
        rank: 0 for the best of the best moves, 1 for the next, and so on; None if it is no best move.
    """

    move: Any
    label: str
    value: Figures | None
    plies: int | None
    probability: Figure | None
    rank: int | None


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
    probabilities: tuple[Figure, ...]
    nodes: tuple[str, ...] = ()
    beliefs: tuple[Figure, ...] | None = None


Behaviour: TypeAlias = tuple[tuple[LocalStrategy, ...], ...]
"""For each seat, a `LocalStrategy` for each of its information sets."""


@frozen(kw_only=True)
class Equilibrium:
    """A Nash equilibrium.

    Attributes:
        strategies: For each seat, the probability of each move that it plays, by label.
        value: Each seat's expected payoff.
        behaviour: In a tree, each seat's strategy at every one of its information sets; else None.
        regret: In a tree, what each seat's best reply would gain over those; else None.
        subgame_perfect: In a tree, whether they are an equilibrium of every subgame; else None.
        perfect_bayesian: In a tree, whether at every set some beliefs, which follow Bayes' rule where play
            goes, make the strategy best from there on; else None.
    """

    strategies: Strategies
    value: Figures
    behaviour: Behaviour | None = field(default=None, repr=False)
    regret: Figures | None = field(default=None, repr=False)
    subgame_perfect: bool | None = field(default=None, repr=False)
    perfect_bayesian: bool | None = field(default=None, repr=False)


@frozen(kw_only=True)
class FixedSeat:
    """A seat that was held to a policy.

    Attributes:
        seat: Its number.
        policy: The policy's name.
        free_value: Each seat's value when none is fixed; None if that game has no single value that is known.
        cost: How much less the seat gets than that; None if the policy finishes a game of costs less often.
    """

    seat: int
    policy: str
    free_value: Figures | None
    cost: Figure | None


@frozen(kw_only=True)
class PositionRow:
    """An unfinished position and its answer, which counts only what is still to come.

    Attributes:
        state: The state as the game shows it.
        to_move: A seat, `CHANCE` or `SIMULTANEOUS`.
        value: Each seat's expected payoff.
        plies: How many moves best play lasts; None if that is endless or random.
        best_moves: The labels of the moves that keep the mover's value, the best first.
        position: The state itself and the seat, as `Solution.at` takes them.
    """

    state: str
    to_move: Turn
    value: Figures | None
    plies: int | None
    best_moves: tuple[str, ...] | None
    position: Position = field(repr=False)
    _result: Any = field(alias="result", repr=False)
    _top_ranked: int = field(alias="top_ranked", repr=False)
