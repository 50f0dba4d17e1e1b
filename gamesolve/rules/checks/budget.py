"""How much one part of a check may do."""

from time import process_time

from gamesolve.rules.checks.snapshot import MOST_MOVES_TRIED, Snapshot

_MOVES_PER_POSITION = 15
_SECONDS_PER_POSITION, _LEAST_SECONDS = 0.001, 2


class Budget:
    """So many positions, but fewer if they are wide, or so slow that the check would seem to hang."""

    def __init__(self, positions: int, moves_each: int = _MOVES_PER_POSITION, seconds: float = 0) -> None:
        self._positions, self._moves = positions, positions * moves_each
        self._deadline = process_time() + (seconds or max(positions * _SECONDS_PER_POSITION, _LEAST_SECONDS))

    @property
    def is_overdue(self) -> bool:
        """Whether the time is up, whatever is left of the positions."""
        return process_time() >= self._deadline

    def spend(self, snapshot: Snapshot | None) -> None:
        """Count a position that was examined, perhaps in vain."""
        self.spend_moves(min(snapshot.width, MOST_MOVES_TRIED) if snapshot else 0)

    def spend_moves(self, moves: int) -> None:
        """Count a position at which so many moves were tried."""
        self._positions -= 1
        self._moves -= moves

    def __bool__(self) -> bool:
        return self._positions > 0 and self._moves > 0 and not self.is_overdue
