"""An allowance of work for pivoting, in tables and in trees."""

from gamesolve.progress import report_progress


class EffortSpent(Exception):
    """A search has used up its allowance."""


class Effort:
    """An allowance for a search, counted in tableau cells, so that it ends alike on every machine."""

    def __init__(self, allowed: int) -> None:
        self.allowed, self.spent = allowed, 0

    def spend(self, cells: int) -> None:
        """Count some work. Raises `EffortSpent` past the allowance."""
        self.spent += cells
        if self.spent > self.allowed:
            raise EffortSpent
        if self.spent >> 18 != (self.spent - cells) >> 18:
            report_progress("Seeking equilibria", self.spent, self.allowed)
