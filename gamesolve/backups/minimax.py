"""The minimax backup, with or without rewards on the way."""

from collections.abc import Iterable


def minimax(moves: Iterable[tuple[int, int]], quickest_tie: bool = False) -> tuple[int, int]:
    """The gain and plies of the best move, given each move's gain to the mover and the plies after it.

    Of equal gains, a mover who is ahead takes the quickest, and one who is behind the slowest. One who is
    level takes the first, or else the `quickest_tie`.
    """
    best, length = -(2**63), 0
    for gain, plies in moves:
        if gain > best or (
            gain == best and (plies > length if gain < 0 else plies < length and (gain > 0 or quickest_tie))
        ):
            best, length = gain, plies
    return best, length + 1
