"""Monte Carlo: play a solved game many times by its strategies, and see what comes of it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from numbers import Integral
from random import Random
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.analysis.best_play import best_play_of
from gamesolve.analysis.context import WithContext, context_of
from gamesolve.analysis.intervals import Estimate, Onward, Spans, estimate, share
from gamesolve.analysis.playouts import LEAST_WEIGHT, Playout, scored_with
from gamesolve.analysis.standings import Standings
from gamesolve.errors import InputError, LimitError
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.solvers.evaluation import Numbers

MOST_MOVES: Final = 200_000_000

_MOVES_BETWEEN_REPORTS: Final = 100_000


@frozen(kw_only=True)
class Simulation(WithContext):
    """What came of so many `plays`, drawn from a `seed`.

    The rest are an `Estimate` for each figure of the same name in a `Solution`: `value`, `win_probability`,
    `loss_probability`, `tie_probability`, `endless_probability` and `expected_moves`. The last is None if
    some play was endless.
    """

    plays: int
    seed: int
    value: tuple[Estimate, ...]
    win_probability: tuple[Estimate, ...]
    loss_probability: tuple[Estimate, ...]
    tie_probability: Estimate
    endless_probability: Estimate
    expected_moves: Estimate | None

    def _repr_html_(self) -> str | None:
        return view("simulation_html")(self._context, self) if self._context else None


class _Spot(NamedTuple):
    """A position, ready for quick sampling. One that stops play has no targets."""

    thresholds: Sequence[float] = ()
    targets: Sequence[int] = ()
    rewards: Sequence[Numbers] = ()
    discounts: Sequence[float] = ()
    payoffs: Numbers = ()
    endless: bool = False


def simulate(solution: Solution, plays: int, seed: int = 0) -> Simulation:
    """Play a solved game many times by its strategies. The same seed gives the same plays.

    A play is stopped where the solution says that it can no longer end, and is paid the value from there.
    """
    if not isinstance(plays, Integral) or plays < 1:
        raise InputError(f"The number of plays is {plays!r}, but it must be a whole number, at least 1.")
    if plays > MOST_MOVES or plays * Fraction(solution.expected_moves or 0) > MOST_MOVES:
        raise too_long(plays)
    spots = _Spots(solution)
    found = _played(spots, plays, Random(seed))
    spans = Spans(spots.line, 0, spots.follow)
    return summarised(found, solution.players, seed, spans)._in_context(context_of(solution))


def summarised(found: Counter[Playout], players: int, seed: int, spans: Spans) -> Simulation:
    """From how many plays came to each end. One that was stopped counts as endless."""
    plays, by_seat, lengths = found.total(), [Counter[Number]() for _ in range(players)], Counter[Number]()
    for (totals, moves, _), count in found.items():
        lengths[moves] += count
        for own, total in zip(by_seat, totals, strict=True):
            own[total] += count
    ended = [(totals, count) for (totals, _, was_stopped), count in found.items() if not was_stopped]
    standings, endless = Standings(ended, players, 0), plays - sum(count for _, count in ended)
    return Simulation(
        plays=plays,
        seed=seed,
        value=tuple(estimate(own, spans.of_total(seat)) for seat, own in enumerate(by_seat)),
        win_probability=tuple(share(count, plays) for count in standings.wins),
        loss_probability=tuple(share(count, plays) for count in standings.losses),
        tie_probability=share(standings.ties, plays),
        endless_probability=share(endless, plays),
        expected_moves=None if endless else estimate(lengths, spans.of_length()),
    )


class _Spots(dict[int, _Spot]):
    """By the position's number in best play. Each is made when it is first met."""

    def __init__(self, solution: Solution) -> None:
        self._play, self._may_not_end = best_play_of(solution), solution.endless_probability != 0
        self.line = self._play.line

    def __missing__(self, number: int) -> _Spot:
        steps = self._play.steps(number)
        if not steps:
            spot = _Spot(payoffs=self._play.payoffs[number])
        elif self._may_not_end and (evaluation := self._play.evaluation(number)).endless_probability == 1:
            spot = _Spot(payoffs=evaluation.value or self._play.rules.nothing, endless=True)
        else:
            chances, rewards, discounts, targets = zip(*steps, strict=True)
            thresholds = list(map(float, accumulate(chances[:-1])))
            # In floats, as exact powers of a discount would grow without bound.
            factors = list(map(float, discounts)) if set(discounts) != {1} else ()
            spot = _Spot(thresholds, targets, rewards if any(map(any, rewards)) else (), factors)
        self[number] = spot
        return spot

    def follow(self, number: int) -> tuple[Numbers | None, Iterable[Onward]]:
        """For `Spans`."""
        spot = self[number]
        rewards = spot.rewards or repeat(self._play.rules.nothing)
        return None if spot.targets else spot.payoffs, map(
            Onward, rewards, spot.discounts or repeat(1), spot.targets
        )


def _played(spots: _Spots, plays: int, source: Random) -> Counter[Playout]:
    found, random, line = Counter[Playout](), source.random, spots.line
    moves, next_report = 0, _MOVES_BETWEEN_REPORTS
    for done in range(plays):
        spot, began = spots[0], moves
        scored: Numbers = line.scored
        weight: Number = line.weight
        while spot.targets:
            place = bisect(spot.thresholds, random())
            if spot.rewards:
                scored = scored_with(scored, weight, spot.rewards[place])
            if spot.discounts:
                weight = max(weight * spot.discounts[place], LEAST_WEIGHT)
            spot = spots[spot.targets[place]]
            moves += 1
            if moves == next_report:
                next_report += _MOVES_BETWEEN_REPORTS
                report_progress("Simulating plays", done, plays)
                # The mean was checked beforehand, so this allows for bad luck.
                if moves > 2 * MOST_MOVES:
                    raise too_long(plays)
        found[Playout(scored_with(scored, weight, spot.payoffs), moves - began, spot.endless)] += 1
    return found


def too_long(plays: int) -> LimitError:
    return LimitError(
        f"Simulating {plays:,} play{'s' * (plays > 1)} of this game takes over {MOST_MOVES:,} moves, "
        "which is the limit. Ask for fewer plays, or a shorter game."
    )
