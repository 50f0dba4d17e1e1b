"""The row of floats that is kept for a state: made from the rules' numbers, and read as an evaluation."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf, lcm, nextafter
from typing import Any, Final, NamedTuple

import numpy as np
from attrs import evolve, frozen

from gamesolve.rules.numbers import Exact, Number, Payoffs, simplest
from gamesolve.solvers.evaluation import Evaluation, standing
from gamesolve.solvers.linear.float_range import EPSILON, NOISE, checked_floats, measure
from gamesolve.solvers.linear.spans import Array

VALUE, ERROR, BIAS, MOVES, FLAGS, WIN, LOSS, TOTAL = range(8)
"""The columns. The value is a lone player's payoff, or half of seat 0's lead, and the error is a bound on it.

The second bias ranks equal moves. Then come the mean length of play, some flags, seat 0's chances, and what
two players have still to share. The last three are left off where the others settle them.
"""

MAY_WIN, MAY_LOSE, MAY_TIE, PAY_VARIES, LENGTH_VARIES, GAMBLE, ON_CYCLE = (1 << bit for bit in range(7))
"""Five say what best play can come to. The last two, for the tie rule, say what it meets on the way."""

_STANDINGS: Final = MAY_WIN | MAY_LOSE | MAY_TIE


class Tables(NamedTuple):
    """The numbers to which the entries of some `Turns` refer."""

    chances: Array
    first_chance: Array
    endings: Array
    """The figures of a finished state."""
    rewards: Array
    """What a move adds to the value, and to the total."""

    def extended(
        self, distributions: Sequence[Sequence[Exact]], endings: Sequence[Payoffs], rewards: Sequence[Payoffs]
    ) -> "Tables":
        """With the entries that they lack. Raises FloatingPointError if floats cannot hold a number."""
        distributions = distributions[len(self.first_chance) - 1 :]
        endings, rewards = endings[len(self.endings) :], rewards[len(self.rewards) :]
        if not (distributions or endings or rewards):
            return self
        chances = checked_floats(chance for each in distributions for chance in each)
        ends = len(self.chances) + np.cumsum([len(each) for each in distributions], dtype=np.int64)
        return Tables(
            np.append(self.chances, chances),
            np.append(self.first_chance, ends),
            np.vstack([self.endings, *map(_finished, endings)]),
            np.vstack([self.rewards, *map(_lead_and_total, rewards)]),
        )


NO_TABLES: Final = Tables(np.empty(0), np.zeros(1, np.int64), np.empty((0, TOTAL + 1)), np.empty((0, 2)))


def _lead_and_total(payoffs: Payoffs) -> Array:
    return checked_floats([measure(payoffs), sum(payoffs)])


def _flag(payoffs: Payoffs) -> int:
    top, bottom = standing(payoffs)
    return MAY_WIN if top == 0 else MAY_LOSE if bottom == 0 else MAY_TIE


def _finished(payoffs: Payoffs) -> list[float]:
    (lead, total), flag = _lead_and_total(payoffs), _flag(payoffs)
    return [lead, EPSILON * abs(lead), 0, 0, flag, flag == MAY_WIN, flag == MAY_LOSE, total]


class Bounds(NamedTuple):
    """The greatest of each of these over some states."""

    value_error: float = 0.0
    """Relative, for a value above 1."""
    value: float = 0.0
    moves: float = 0.0
    spread: float = 0.0
    """How far a move's total is from that of the state where it is made."""
    moves_residual: float = 0.0
    chance_residual: float = 0.0
    edges: float = 0.0
    """Those of one chance state."""
    cycles: float = 0.0
    """1 if the states had to be solved together."""


@frozen(slots=False)
class Scale:
    """All that the figures of a game mean, given what it can pay."""

    players: int
    endings: Collection[Payoffs]
    rewards: Collection[Payoffs]

    @cached_property
    def is_scored(self) -> bool:
        return any(map(any, self.rewards))

    @cached_property
    def total(self) -> Exact | None:
        """What two players have to share, if it is the same at every state."""
        if self.players == 1:
            return 0
        totals = set(map(sum, self.endings))
        return totals.pop() if len(totals) == 1 and not any(map(sum, self.rewards)) else None

    @property
    def columns(self) -> int:
        if self.total is None:
            return TOTAL + 1
        return LOSS + 1 if len(self.endings) > 2 and not self.is_scored else FLAGS + 1

    @cached_property
    def floor(self) -> float:
        """A value near 0 may be the difference of larger ones, so it is taken to be of this size at least."""
        sizes = [abs(float(measure(payoffs))) for payoffs in (*self.endings, *self.rewards)]
        return min(filter(None, sizes), default=1.0)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The values of the worst ending and the best, which only a sure result has; with rewards, none."""
        leads = [0.0, *(float(measure(each)) for each in self.endings)]
        return (-inf, inf) if self.is_scored else (min(leads), max(leads))

    @cached_property
    def unit(self) -> int:
        """Every lead and total that play can come to is a multiple of 1 over this."""
        return 2 * lcm(*(each.denominator for payoffs in (*self.endings, *self.rewards) for each in payoffs))

    @property
    def grain(self) -> float:
        """The inverse of the unit, which may itself be too large for a float."""
        return 1 / self.unit

    def error(self, bounds: Bounds) -> float:
        """One bound for every figure. A residual counts at most once for each move of play."""
        rounding, largest = (bounds.edges + 4) * EPSILON, max(1.0, bounds.value)
        errors = [bounds.moves_residual + rounding * bounds.moves]
        # Each strategy guarantees the value to within its error, so a best reply gains at most twice that.
        if self.total == 0:
            errors.append(2 * bounds.value_error)
        else:
            payoff = largest + abs(float(self.total or 0))
            errors.append(2 * bounds.value_error * largest + 4 * EPSILON * payoff)
        if self.columns > WIN:
            errors.append(2 * (bounds.chance_residual + rounding) * bounds.moves)
        elif not self.is_scored and len(self.endings) == 2:
            low, high = sorted(map(measure, self.endings))
            errors.append(2 * (bounds.value_error + 2 * EPSILON) * largest / float(high - low))
        return max(errors) * (1 + 2 * errors[0])

    def evaluation(self, figures: Sequence[float], bounds: Bounds) -> Evaluation:
        lead, flags = figures[VALUE], int(figures[FLAGS])
        if abs(lead) < min(figures[ERROR], NOISE * self.floor):
            lead = 0.0
        total = self._exact(figures[TOTAL]) if self.total is None else self.total
        plies = None if flags & LENGTH_VARIES else round(figures[MOVES])
        moves = figures[MOVES] if plies is None else plies
        if self._is_sure(figures, bounds):
            sure = tuple(map(simplest, self._value(self._exact(lead), total)))
            return evolve(Evaluation.sure(sure, plies), expected_moves=moves)
        known = Evaluation(
            value=self._value(lead, total), plies=plies, endless_probability=0, expected_moves=moves
        )
        if self.is_scored:
            return known
        win, loss, tie = self._chances(figures, flags & _STANDINGS)
        return evolve(
            known,
            winner={MAY_WIN: 0, MAY_LOSE: 1 if self.players == 2 else None}.get(flags & _STANDINGS),
            win_probability=(win, loss)[: self.players],
            loss_probability=(loss, win)[: self.players],
            tie_probability=tie,
        )

    def _is_sure(self, figures: Sequence[float], bounds: Bounds) -> bool:
        """Floats show that all plays pay alike only if they could tell the closest totals apart."""
        flags = int(figures[FLAGS])
        if flags & PAY_VARIES or not (self.is_scored or (flags & _STANDINGS).bit_count() == 1):
            return False
        doubt = 2 * bounds.value_error * max(1.0, bounds.value) + NOISE * max(self.floor, bounds.value)
        return doubt < self.grain / 2 or (not flags & GAMBLE and abs(figures[VALUE]) >= figures[ERROR])

    def _exact(self, figure: float) -> Fraction:
        return Fraction(round(Fraction(figure) * self.unit), self.unit)

    def _value(self, lead: Any, total: Exact) -> tuple[Any, ...]:
        return (lead,) if self.players == 1 else (Fraction(total, 2) + lead, Fraction(total, 2) - lead)

    def _chances(self, figures: Sequence[float], possible: int) -> list[Number]:
        """Of a win, a loss and a tie. Only what is sure has a chance of 0 or 1."""
        if possible.bit_count() == 1:
            return [int(flag == possible) for flag in (MAY_WIN, MAY_LOSE, MAY_TIE)]
        if self.columns > WIN:
            chances = {
                MAY_WIN: figures[WIN],
                MAY_LOSE: figures[LOSS],
                MAY_TIE: 1 - figures[WIN] - figures[LOSS],
            }
        else:
            one, other = self.endings
            share = (figures[VALUE] - measure(other)) / (measure(one) - measure(other))
            chances = {_flag(one): share, _flag(other): 1 - share}
        return [
            min(max(chances[flag], nextafter(0, 1)), nextafter(1, 0)) if possible & flag else 0
            for flag in (MAY_WIN, MAY_LOSE, MAY_TIE)
        ]
