"""Reading positions for the search, and refusing what it cannot answer soundly."""

from typing import Any

from gamesolve.errors import UnsupportedError
from gamesolve.rules.checks.movers import checked_canonical
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import CHANCE_NODE, Rulebook, Stage, check_listable
from gamesolve.solvers.levels import lead_of
from gamesolve.solvers.search.alpha_beta import FINISHED, MOST_LEAD

TOTAL_VARIES = "the total of its payoffs varies"


def refused(reason: str) -> UnsupportedError:
    return UnsupportedError(f"The search solver cannot take this game: {reason}. Try it without --solver.")


class Referee:
    """Turns payoffs into the whole numbers that the search adds up."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.total: Exact | None = None
        """What two players share in a game without rewards, once an ending has shown it."""
        self._canonical = checked_canonical(rules) if rules.canonical else None

    def judge(self, position: Position) -> tuple[int, int, int]:
        """The seat to move or `FINISHED`, and then `points`. A dead end shows only when it is opened."""
        rules = self.rules
        outcome = rules.outcome(position.state) if rules.outcome else None
        if outcome is not None:
            return FINISHED, *self.points(rules.payoffs(outcome, position.seat))
        return self.seat(rules.mover(position.state) if position.seat is None else position.seat), 0, 0

    def seat(self, mover: int) -> int:
        if mover < 0:
            raise refused(f"it has {'chance' if mover == CHANCE_NODE else 'simultaneous'} moves")
        return mover

    def stage(self, position: Position) -> Stage:
        stage = self.rules.stage(*position)
        if stage.is_random:
            raise refused("it has chance moves")
        check_listable(position.state, stage.moves)
        return stage

    def child(self, position: Position, move: Any) -> Position:
        child = self.rules.play(position, move)
        return child._replace(state=self._canonical(child.state)) if self._canonical else child

    def points(self, payoffs: Payoffs) -> tuple[int, int]:
        """Seat 0's lead; and in a game for two with rewards, the total, which the search must follow."""
        lead, total = lead_of(payoffs), sum(payoffs) if len(payoffs) == 2 else 0
        if not self.rules.reward:
            self.total = total if self.total is None else self.total
            if total != self.total:
                raise refused(TOTAL_VARIES)
            total = 0
        for what, amount in (("end {} ahead", lead), ("share {}", total)):
            if amount.denominator != 1 or not -MOST_LEAD < amount < MOST_LEAD:
                who = "a player" if amount is lead else "the players"
                raise refused(
                    f"{who} can {what.format(amount)}, and only whole leads below {MOST_LEAD:,} are searched"
                )
        return int(lead), int(total)
