"""What can happen at one position, and how that is made from the moves that a game offers."""

from collections.abc import Callable, Mapping, Sequence
from itertools import compress, product, repeat
from math import prod
from typing import Any, Final, NamedTuple

from gamesolve.errors import LimitError
from gamesolve.rules.blame import Fault, brief
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.mutable.frozen import Frozen
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.probabilities import Distribution
from gamesolve.rules.protocol import AnyMove, AnyState, Position, plain_text

CHANCE_NODE: Final = -1
SIMULTANEOUS_NODE: Final = -2
FINISHED_NODE: Final = -3

MOST_MOVES: Final = 30_000_000

FixedPolicy = Callable[[Position, Sequence[Any]], Distribution]
"""A policy as the engine reads it: from a position and one seat's moves to a probability for each."""


class Stage(NamedTuple):
    """What can happen at one position."""

    mover: int
    """A seat, `CHANCE_NODE`, `SIMULTANEOUS_NODE` or `FINISHED_NODE`."""
    moves: Sequence[Any] = ()
    """Joint moves come in `itertools.product` order. Moves of probability 0 are left out."""
    payoffs: Payoffs | None = None
    probabilities: Distribution | None = None
    """For chance, and for a seat that is held to a policy."""
    options: tuple[tuple[Any, ...], ...] = ()
    """Each seat's own moves, where all move at once."""
    held: Mapping[int, Distribution] | None = None
    """The probabilities of those options, for the seats that are held to a policy."""

    @property
    def is_random(self) -> bool:
        """Whether chance moves, or a fixed seat that has more than one move to play."""
        return bool(self.probabilities) and (self.mover == CHANCE_NODE or len(self.moves) > 1)


def check_listable(state: AnyState, moves: Sequence[AnyMove]) -> None:
    """Call this before going through every move: a lazy sequence may be endless for all purposes."""
    if len(moves) > MOST_MOVES:
        raise LimitError(f"The state {brief(state)} has over {MOST_MOVES:,} moves, which is the limit.")


def check_joint_moves(moves: Sequence[AnyMove], players: int) -> None:
    for move in moves[:1] if isinstance(moves, JointMoves) else moves:
        if not isinstance(move, tuple) or type(move) is Frozen or len(move) != players:
            raise Fault(
                f"At a SIMULTANEOUS state each move is a tuple with an entry for each of the "
                f"{players} seats, as itertools.product makes them, but one is {brief(move)}."
            )


def joint_stage(
    position: Position, moves: Sequence[AnyMove], fixed_policies: Mapping[int, FixedPolicy]
) -> Stage:
    """Where all seats move at once."""
    options, moves = (moves.options, moves) if isinstance(moves, JointMoves) else _as_product(moves)
    held = {seat: fixed_policy(position, options[seat]) for seat, fixed_policy in fixed_policies.items()}
    if not all(map(all, held.values())):
        # A move that a policy never plays may lead to states where the policy is not defined.
        options = tuple(tuple(compress(own, held.get(seat) or repeat(1))) for seat, own in enumerate(options))
        held = {seat: tuple(filter(None, mix)) for seat, mix in held.items()}
        moves = JointMoves(*options) if isinstance(moves, JointMoves) else _among(moves, options)
    return Stage(SIMULTANEOUS_NODE, moves, None, None, options, held or None)


def _as_product(moves: Sequence[AnyMove]) -> tuple[tuple[tuple[Any, ...], ...], tuple[Any, ...]]:
    """Each seat's own moves, and the joint moves in the order of their product."""
    offered = {move: move for move in moves}
    if len(offered) < len(moves):
        refuse_repeats(moves, tuple(map(plain_text, moves)))
    options = tuple(tuple(dict.fromkeys(entries)) for entries in zip(*moves, strict=True))
    if prod(map(len, options)) > len(moves):
        missing = next(move for move in product(*options) if move not in offered)
        raise Fault(
            f"The joint moves have a gap: {brief(missing)} is missing. "
            "Offer every combination of the seats' moves, as itertools.product does."
        )
    return options, tuple(map(offered.__getitem__, product(*options)))


def _among(moves: Sequence[AnyMove], options: Sequence[Sequence[AnyMove]]) -> tuple[Any, ...]:
    return tuple(map({move: move for move in moves}.__getitem__, product(*options)))


def possible_stage(mover: int, moves: Sequence[AnyMove], probabilities: Distribution) -> Stage:
    """Without the moves of probability 0."""
    if all(probabilities):
        return Stage(mover, moves, None, probabilities)
    kept = [number for number, chance in enumerate(probabilities) if chance]
    return Stage(mover, tuple(moves[number] for number in kept), None, tuple(filter(None, probabilities)))


def offered_twice(move: object) -> Fault:
    return Fault(
        f"`moves` offers {brief(move)} twice. Offer each move once. Only chance may repeat one, and only in "
        "a game with no `probability`."
    )


def refuse_repeats(moves: Sequence[AnyMove], labels: tuple[str, ...]) -> None:
    first: dict[str, Any] = {}
    for move, label in zip(moves, labels, strict=True):
        if label in first and first[label] == move:
            raise offered_twice(move)
        if label in first:
            raise Fault(
                f"The moves {brief(first[label])} and {brief(move)} share the label {label!r}. "
                "Give each its own with `label`."
            )
        first[label] = move
