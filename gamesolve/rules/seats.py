"""Whether the rules treat rotating seats alike, so that a state is one node whoever is to move."""

from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.protocol import AnyState
from gamesolve.rules.rulebook import Rulebook


class SeatsDiffer(Exception):
    """The rules pay some seat by its number, so a state's worth depends on who is to move."""


def check_ending_turns(rules: Rulebook, state: AnyState, payoffs: Payoffs) -> None:
    """Named endings and dead ends turn with the seats; a tuple stays as it is. `payoffs` are for seat 0."""
    if len(set(payoffs)) > 1 and payoffs == rules.stage(state, rules.next_seat(0)).payoffs:
        raise SeatsDiffer


def check_reward_turns(rules: Rulebook, written: object, points: Payoffs) -> None:
    """A bare number goes to the mover; a tuple stays as it is. `points` are for a move of seat 0."""
    if len(set(points)) > 1 and points == rules.rewards(written, 1):
        raise SeatsDiffer


def turns_with_seats(rules: Rulebook, state: AnyState, move: object) -> bool:
    """Whether a move's reward passes its check. With None for the move, whether the state's ending does."""
    try:
        if move is None and (payoffs := rules.stage(state, 0).payoffs) is not None:
            check_ending_turns(rules, state, payoffs)
        elif rules.reward:
            check_reward_turns(rules, written := rules.reward(state, move), rules.rewards(written, 0))
    except SeatsDiffer:
        return False
    return True
