"""Confidence intervals for a mean that hold with few plays, and with rare large payoffs.

A sample cannot show what it has missed, so each end of an interval allows for one further play that came out
as badly as the game permits. That is Gaffke's bound: a quantile of the mean under uniformly random weights,
here approximated by the beta distribution with the same two moments. For a figure that has two values, such
as a win, the approximation is exact, and gives Clopper and Pearson's interval.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final, NamedTuple, Self, TypeAlias

from attrs import frozen

from gamesolve.errors import GameSolveError, LimitError
from gamesolve.rules.blame import blaming
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook, Stage
from gamesolve.solvers.evaluation import Numbers, worth

CONFIDENCE: Final = Fraction(95, 100)

_MOST_POSITIONS, _MOST_MOVES = 2000, 20_000


@frozen
class Estimate:
    """A `mean`, and its 95% confidence interval, from `low` to `high`.

    There is none if every play came out alike, in a game too large to tell whether all would.
    """

    mean: float
    low: float | None
    high: float | None


class Span(NamedTuple):
    """How a figure can come out, as far as is known apart from the sample."""

    seen: Iterable[Number]
    is_whole: bool
    """Whether it can be no less than the least of those, and no more than the most."""
    steps: Iterable[Number] = ()
    """Otherwise, amounts by which it may go beyond them."""
    is_complete: bool = True
    """Whether every position was looked at."""
    floor: int | None = None
    """What it can never be less than."""


class Onward(NamedTuple):
    """A move, as far as a span needs to know it."""

    reward: Numbers
    discount: Number
    target: Hashable


Follow: TypeAlias = Callable[[Any], tuple[Numbers | None, Iterable[Onward]]]
"""From a position to its payoffs if play ends there, or else to None and its moves."""


class Spans:
    """What is found by following every move near the start, however unlikely."""

    def __init__(self, line: Line, root: Hashable, follow: Follow, *, may_be_stopped: bool = False) -> None:
        """`may_be_stopped` says that a play which goes on too long is paid only what it has scored."""
        self._totals, self._rewards = set[Numbers](), set[Numbers]()
        self._lengths, self._detours = set[int](), set[int]()
        self._totals_vary = self._is_complete = False
        # This goes where no play may, so a fault or a limit that it meets is not the plays' own.
        with suppress(GameSolveError):
            self._is_complete = self._walk(line, root, follow)
        if may_be_stopped and self._detours:
            self._totals.add(line.scored)

    @classmethod
    def of_playtest(cls, rules: Rulebook, line: Line) -> Self:
        """For rules in which every seat is held to a policy."""

        def steps(position: Position, stage: Stage) -> Iterator[Onward]:
            with blaming(position.state):
                for move in stage.moves:
                    following = rules.play(position, move)
                    reward = rules.scored_by(position.state, move, stage.mover)
                    discount = rules.discount_on(position, move, following)
                    yield Onward(reward, discount if discount == 1 else float(discount), following)

        def follow(position: Position) -> tuple[Numbers | None, Iterable[Onward]]:
            with blaming(position.state):
                stage = rules.stage(*position)
            return stage.payoffs, steps(position, stage)

        return cls(line, line.position, follow, may_be_stopped=True)

    def of_total(self, seat: int) -> Span:
        is_whole = self._is_complete and not self._totals_vary
        return Span(
            [each[seat] for each in self._totals],
            is_whole,
            [each[seat] for each in self._rewards],
            self._is_complete,
        )

    def of_length(self) -> Span:
        return Span(
            self._lengths, self._is_complete and not self._detours, self._detours, self._is_complete, 0
        )

    def _walk(self, line: Line, root: Hashable, follow: Follow) -> bool:
        """Whether it reaches every position. Each keeps the score, weight and length of its first line."""
        arrivals: dict[Hashable, tuple[Numbers, Number, int]] = {root: (line.scored, line.weight, 0)}
        waiting, positions_left, moves_left = deque([root]), _MOST_POSITIONS, _MOST_MOVES
        while waiting and positions_left:
            scored, weight, moves = arrivals[node := waiting.popleft()]
            payoffs, branches = follow(node)
            if payoffs is not None:
                self._totals.add(worth(scored, weight, payoffs))
                self._lengths.add(moves)
                continue
            positions_left -= 1
            for reward, discount, target in branches:
                if (moves_left := moves_left - 1) < 0:
                    return False
                self._rewards.add(reward)
                arrival = worth(scored, weight, reward), weight * discount, moves + 1
                if (first := arrivals.setdefault(target, arrival)) is arrival:
                    waiting.append(target)
                if first[:2] != arrival[:2]:
                    self._totals_vary = True
                    self._totals.add(arrival[0])
                if first[2] != arrival[2]:
                    self._detours.add(arrival[2] - first[2])
        return not waiting


@lru_cache(1024)
def share(count: int, plays: int) -> Estimate:
    """The probability of something that happened in `count` of the plays."""
    return estimate({1: count, 0: plays - count}, Span((0, 1), is_whole=True))


def estimate(counts: Mapping[Number, int], span: Span) -> Estimate:
    """The mean of a figure, from how often it had each value."""
    sample = {Fraction(value): count for value, count in counts.items() if count}
    mean = Fraction(sum(value * count for value, count in sample.items()), sum(sample.values()))
    known = [*sample, *(Fraction(each) for each in span.seen)]
    least, most = min(known), max(known)
    if not span.is_whole:
        # No bound is known, so each is taken as far beyond the extreme as that is from the mean.
        steps = [Fraction(each) for each in (0, *span.steps)]
        least, most = least - (mean - least) + min(steps), most + (most - mean) + max(steps)
        least = least if span.floor is None else max(least, Fraction(span.floor))
    try:
        if least == most and not span.is_complete:
            return Estimate(float(mean), None, None)
        mirrored = {-value: count for value, count in sample.items()}
        return Estimate(
            float(mean), float(-_upper_bound(mirrored, -least)), float(_upper_bound(sample, most))
        )
    except OverflowError:
        raise LimitError("The payoffs are too large to simulate in floats. Scale them down.") from None


def _upper_bound(sample: Mapping[Fraction, int], most: Fraction) -> Fraction:
    from scipy.special import betaincinv

    if (least := min(sample)) == most:
        return most
    # From 0 to 1, with one further play at 1.
    scaled = [(Fraction(1), 1), *(((value - least) / (most - least), n) for value, n in sample.items())]
    plays = sum(n for _, n in scaled)
    mean = Fraction(sum(value * n for value, n in scaled), plays)
    variance = Fraction(sum((value - mean) ** 2 * n for value, n in scaled), plays * (plays + 1))
    size = mean * (1 - mean) / variance - 1
    quantile = betaincinv(float(mean * size), float((1 - mean) * size), float(1 + CONFIDENCE) / 2)
    return least + (most - least) * Fraction(float(quantile))
