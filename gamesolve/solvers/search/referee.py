"""Reading positions for the search, and refusing what it cannot answer soundly."""

from gamesolve.errors import UnsupportedError
from gamesolve.rules.checks.movers import checked_canonical
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.endings import WrittenEndings
from gamesolve.rules.lower_bound import bound_hook, read_bound
from gamesolve.rules.numbers import Exact, Payoffs
from gamesolve.rules.protocol import AnyMove, Position
from gamesolve.rules.rulebook import CHANCE_NODE, Rulebook, Stage, check_listable
from gamesolve.solvers.levels import lead_of, payoffs_at
from gamesolve.solvers.search.alpha_beta import FINISHED, MOST_LEAD

STUCK_LEAD = -3 * MOST_LEAD // 4
"""Below any finish in a game of costs, where moves cost under half of `MOST_LEAD`, and an end a quarter."""

TOTAL_VARIES = "the total of its payoffs varies"


class Refused(UnsupportedError):
    """The search met what it cannot answer soundly. `reason` is a clause."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The search solver cannot take this game: {reason}.")
        self.reason = reason


class Unending(UnsupportedError):
    """A search without a horizon met a line of play that may never end."""


class Referee:
    """Turns payoffs into the whole numbers that the search adds up."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.total: Exact | None = None
        """What two players share in a game without rewards, once an ending has shown it."""
        self._moves_at_least = bound_hook(rules)
        self._canonical = checked_canonical(rules) if rules.canonical else None

    def judge(self, position: Position) -> tuple[int, int, int]:
        """The seat to move or `FINISHED`, and then `points`. A dead end shows only when it is opened."""
        rules = self.rules
        outcome = rules.outcome(position.state) if rules.outcome else None
        if outcome is not None:
            return FINISHED, *self.points(rules.payoffs(outcome, position.seat))
        return self.seat(rules.mover(position.state) if position.seat is None else position.seat), 0, 0

    def bound(self, position: Position) -> int:
        """The moves that a lone player still needs, at least."""
        return read_bound(self._moves_at_least(position.state)) if self._moves_at_least else 0

    def seat(self, mover: int) -> int:
        if mover < 0:
            raise Refused(f"it has {'chance' if mover == CHANCE_NODE else 'simultaneous'} moves")
        return mover

    def stage(self, position: Position) -> Stage:
        stage = self.rules.stage(*position)
        if stage.is_random:
            raise Refused("it has chance moves")
        check_listable(position.state, stage.moves)
        return stage

    def child(self, position: Position, move: AnyMove) -> Position:
        child = self.rules.play(position, move)
        return child._replace(state=self._canonical(child.state)) if self._canonical else child

    def points(self, payoffs: Payoffs) -> tuple[int, int]:
        """Seat 0's lead; and in a game for two with rewards, the total, which the search must follow."""
        if payoffs is STUCK:
            return STUCK_LEAD, 0
        lead, total = lead_of(payoffs), sum(payoffs) if len(payoffs) == 2 else 0
        if not self.rules.reward:
            self._check_total(total)
            total = 0
        for what, amount in (("end {} ahead", lead), ("share {}", total)):
            if amount.denominator != 1 or not -MOST_LEAD < amount < MOST_LEAD:
                who = "a player" if amount is lead else "the players"
                raise Refused(
                    f"{who} can {what.format(amount)}, and only whole leads below {MOST_LEAD:,} are searched"
                )
        if lead <= -MOST_LEAD // 4 and self.rules.is_cost_game:
            raise Refused(f"it has a cost of {-lead}, and only those below {MOST_LEAD // 4:,} are searched")
        return int(lead), int(total)

    def _check_total(self, total: Exact) -> None:
        self.total = total if self.total is None else self.total
        if total != self.total:
            raise Refused(TOTAL_VARIES)


class WinReferee(Referee):
    """Tells only who has won, by a lead of 1, 0 or -1. For games without rewards."""

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.leads: set[Exact] = set()
        """The true leads of the endings that it has seen."""

    def points(self, payoffs: Payoffs) -> tuple[int, int]:
        self._check_total(sum(payoffs) if len(payoffs) == 2 else 0)
        self.leads.add(lead := lead_of(payoffs))
        return (lead > 0) - (lead < 0), 0

    def payoffs_met(self, score: int) -> Payoffs | None:
        """What the wins or losses of a score's sign have paid so far. None if they differ."""
        leads = {lead for lead in self.leads if lead * score > 0}
        if len(leads) != 1:
            return None
        return payoffs_at(leads.pop(), None if self.rules.players == 1 else self.total)

    def payoffs(self, score: int, endings: WrittenEndings) -> Payoffs | None:
        """The same, if no ending that the search has passed over could suit the winner better."""
        payoffs, is_alone = self.payoffs_met(score), self.rules.players == 1
        # To prove a lone player's loss, the search has followed every line to its end.
        if payoffs is None or (is_alone and score < 0):
            return payoffs
        if endings.possible is None or not (is_alone or endings.never_favour_both):
            return None
        winner = int(score < 0)
        return payoffs if all(each[winner] <= payoffs[winner] for each in endings.possible) else None
