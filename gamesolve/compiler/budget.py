"""The time that compiling may take.

How much work a game has left is not known, so the work so far stands for it: compiling may take a head start,
and then as long as everything else has. A solve thus takes at most about twice what Python alone would.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_LEAST_NEEDED = 0.5


class OverBudget(Exception):
    """Compiling must wait until Python has done more of the work."""


class Budget:
    """Counts in the processor's seconds, so a busy machine changes nothing."""

    def __init__(self, head_start: float = float("inf")) -> None:
        self.head_start = head_start
        self._began, self._spent = time.process_time(), 0.0
        self._needed = 0.0
        """What must be in hand before an attempt that was cut short is made again."""
        self._attempt_began = self._deadline = 0.0

    @property
    def allows_attempt(self) -> bool:
        return not self._needed or self._in_hand() >= self._needed

    @contextmanager
    def spending(self) -> Iterator[None]:
        self._attempt_began, self._needed = time.process_time(), 0.0
        self._deadline = self._attempt_began + self._in_hand()
        try:
            yield
        finally:
            self._spent += time.process_time() - self._attempt_began

    def check(self, foreseen: float = 0.0) -> None:
        """While spending: stop if time is up, or would be after a step that takes about so many seconds."""
        if (now := time.process_time()) + foreseen > self._deadline:
            taken = now - self._attempt_began
            self._needed = max(2 * taken, taken + 1.5 * foreseen, _LEAST_NEEDED)
            raise OverBudget

    def _in_hand(self) -> float:
        everything_else = time.process_time() - self._began - self._spent
        return self.head_start + everything_else - self._spent
