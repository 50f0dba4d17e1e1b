"""How much one part of a check may do."""

from time import process_time

from gamesolve.rules.checks.snapshot import MOST_MOVES_TRIED, Snapshot

_MOVES_PER_POSITION = 15
_SECONDS_PER_POSITION, _LEAST_SECONDS = 0.001, 2


class Budget:
    """So many positions, but fewer if they are wide, or so slow that the check would seem to hang."""

    def __init__(self, positions: int) -> None:
        self._positions, self._moves = positions, positions * _MOVES_PER_POSITION
        self._deadline = process_time() + max(positions * _SECONDS_PER_POSITION, _LEAST_SECONDS)

    def spend(self, snapshot: Snapshot) -> None:
        """Count a position that was examined."""
        self._positions -= 1
        self._moves -= min(snapshot.width, MOST_MOVES_TRIED)

    def __bool__(self) -> bool:
        return self._positions > 0 and self._moves > 0 and process_time() < self._deadline
