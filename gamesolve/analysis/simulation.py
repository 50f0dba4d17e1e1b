"""Monte Carlo: play a solved game many times by its strategies, and see what comes of it."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, repeat
from random import Random
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.analysis.best_play import best_play_of
from gamesolve.analysis.context import WithContext, context_of
from gamesolve.analysis.intervals import Estimate, Spans, Step, estimate, share
from gamesolve.errors import InputError, LimitError
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.solvers.evaluation import Numbers, is_tie, standing, worth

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
    if plays < 1:
        raise InputError(f"The number of plays is {plays}, but it must be at least 1.")
    if plays > MOST_MOVES or plays * Fraction(solution.expected_moves or 0) > MOST_MOVES:
        raise too_long(plays)
    simulator = _Simulator(solution, seed)
    found = summarised(*simulator.run(plays), solution.players, seed, simulator.spans())
    return found._in_context(context_of(solution))


def summarised(
    endings: Counter[tuple[Numbers, bool]],
    lengths: Counter[int],
    players: int,
    seed: int,
    spans: Spans,
) -> Simulation:
    """From how often each total was paid, with whether play was endless, and how often each length came."""
    plays = endings.total()
    totals = [Counter[Number]() for _ in range(players)]
    tops: Counter[int | None] = Counter()
    bottoms: Counter[int | None] = Counter()
    ties = endless = 0
    for (payoffs, never_ends), count in endings.items():
        for own, payoff in zip(totals, payoffs, strict=True):
            own[payoff] += count
        if never_ends:
            endless += count
            continue
        top, bottom = standing(payoffs)
        tops[top] += count
        bottoms[bottom] += count
        ties += count * is_tie(top, bottom, players)
    seats = range(players)
    return Simulation(
        plays=plays,
        seed=seed,
        value=tuple(estimate(totals[seat], spans.of_total(seat)) for seat in seats),
        win_probability=tuple(share(tops[seat], plays) for seat in seats),
        loss_probability=tuple(share(bottoms[seat], plays) for seat in seats),
        tie_probability=share(ties, plays),
        endless_probability=share(endless, plays),
        expected_moves=None if endless else estimate(lengths, spans.of_length()),
    )


class _Simulator:
    def __init__(self, solution: Solution, seed: int) -> None:
        self._play, self._random = best_play_of(solution), Random(seed).random
        self._may_not_end = solution.endless_probability != 0
        self._spots: dict[int, _Spot] = {}

    def run(self, plays: int) -> tuple[Counter[tuple[Numbers, bool]], Counter[int]]:
        """How often each total was paid, with whether play was endless; and how often each length came."""
        endings: Counter[tuple[Numbers, bool]] = Counter()
        lengths: Counter[int] = Counter()
        spots, random, line = self._spots, self._random, self._play.line
        moves, next_report = 0, _MOVES_BETWEEN_REPORTS
        for done in range(plays):
            spot, began = spots.get(0) or self._spot(0), moves
            scored: Numbers = line.scored
            weight: Number = line.weight
            while spot.targets:
                place = bisect(spot.thresholds, random())
                if spot.rewards:
                    scored = worth(scored, weight, spot.rewards[place])
                if spot.discounts:
                    weight *= spot.discounts[place]
                target = spot.targets[place]
                spot = spots.get(target) or self._spot(target)
                moves += 1
                if moves == next_report:
                    next_report += _MOVES_BETWEEN_REPORTS
                    report_progress("Simulating plays", done, plays)
                    # The mean was checked beforehand, so this allows for bad luck.
                    if moves > 2 * MOST_MOVES:
                        raise too_long(plays)
            endings[worth(scored, weight, spot.payoffs), spot.endless] += 1
            lengths[moves - began] += 1
        return endings, lengths

    def spans(self) -> Spans:
        def follow(number: int) -> tuple[Numbers | None, Iterable[Step]]:
            spot = self._spots.get(number) or self._spot(number)
            rewards = spot.rewards or repeat(self._play.rules.nothing)
            steps = map(Step, rewards, spot.discounts or repeat(1), spot.targets)
            return None if spot.targets else spot.payoffs, steps

        return Spans(self._play.line, 0, follow)

    def _spot(self, number: int) -> _Spot:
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
        self._spots[number] = spot
        return spot


def too_long(plays: int) -> LimitError:
    return LimitError(
        f"Simulating {plays:,} play{'s' * (plays > 1)} of this game takes over {MOST_MOVES:,} moves, "
        "which is the limit. Ask for fewer plays, or a shorter game."
    )
