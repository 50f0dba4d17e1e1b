"""Morra, played for the sum of the fingers."""

from attrs import frozen

from gamesolve import Outcome

from .odds_and_evens import Hands, OddsAndEvens


@frozen
class Morra(OddsAndEvens):
    """Odds and evens, where the winner is paid the total of the fingers.

    The first player has odds.
    """

    def outcome(self, shown: Hands) -> Outcome:
        """The winner is paid the total of the fingers."""
        total = sum(shown)
        if not shown:
            return None
        return (total, -total) if total % 2 else (-total, total)
