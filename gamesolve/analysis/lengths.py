"""How long play lasts: the whole distribution, for any solved game."""

from fractions import Fraction
from itertools import accumulate
from sys import float_info
from typing import Any, Final

from attrs import frozen

from gamesolve.analysis.best_play import BestPlay, best_play_of
from gamesolve.errors import InputError
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution

MOST_MOVES: Final = 100_000

_COVERED: Final = Fraction(999, 1000)
_MOST_EXACT_WORK: Final = 200_000
_MOST_FLOAT_WORK: Final = 1_000_000_000
"""The list of chances ends here, and what remains is given as `longer`."""


@frozen(kw_only=True)
class Lengths:
    """The distribution of the number of moves still to come, chance's included.

    Attributes:
        probabilities: `probabilities[n]` is the chance that play ends after exactly n moves.
        longer: The chance that it goes on past those, or for ever.
        error: None if the figures are exact; else a bound on their error, given the solution's strategies.
    """

    probabilities: tuple[Figure, ...]
    longer: Figure
    error: float | None

    @property
    def exact(self) -> bool:
        """Whether the figures are exact Fractions."""
        return self.error is None

    def quantile(self, share: float | Fraction) -> int | None:
        """The fewest moves within which this share of all plays ends; None if that is past those listed."""
        wanted = Fraction(str(share))
        return next(
            (moves for moves, ended in enumerate(accumulate(self.probabilities)) if ended >= wanted), None
        )

    def _repr_html_(self) -> str:
        return view("lengths_html")(self)


def length_distribution(solution: Solution, longest: int | None = None) -> Lengths:
    """The chance of each length under the solution's strategies, up to `longest` moves.

    By default it goes on until 99.9% of the plays that end have ended, or for `MOST_MOVES` moves. The list
    also stops where every play has ended, and where a very large game has taken too much work.
    """
    if longest is not None and not 0 <= longest <= MOST_MOVES:
        raise InputError(f"The longest length is {longest:,}, but it must be from 0 to {MOST_MOVES:,}.")
    play = best_play_of(solution)
    enough = _COVERED * (1 - Fraction(solution.endless_probability or 0)) if longest is None else Fraction(2)
    if longest is None and solution.plies is not None:
        longest = min(solution.plies, MOST_MOVES)
    most = MOST_MOVES if longest is None else longest
    return (solution.exact and _in_fractions(play, enough, most)) or _in_floats(play, float(enough), most)


def _in_fractions(play: BestPlay, enough: Fraction, longest: int) -> Lengths | None:
    chances, ended, work = [], Fraction(0), 0
    standing = {0: Fraction(1)}
    while standing:
        chances.append(
            sum((chance for number, chance in standing.items() if not play.steps(number)), Fraction(0))
        )
        ended += chances[-1]
        if ended >= enough or len(chances) > longest:
            break
        following: dict[int, Fraction] = {}
        for number, chance in standing.items():
            for step in play.steps(number):
                following[step.target] = following.get(step.target, 0) + chance * Fraction(step.chance)
            work += len(play.steps(number)) * (1 + chance.denominator.bit_length() // 200)
            if work > _MOST_EXACT_WORK:
                return None
        standing = following
    return Lengths(probabilities=tuple(chances), longer=1 - ended, error=None)


def _in_floats(play: BestPlay, enough: float, longest: int) -> Lengths:
    import numpy as np

    sources, targets, finished = np.zeros(0, int), np.zeros(0, int), np.zeros(0, int)
    weights = np.zeros(0)
    standing: Any = np.ones(1)
    chances: list[float] = []
    expanded, ended, work = 0, 0.0, 0
    while True:
        if fresh := range(expanded, len(standing)):
            steps = [(number, step) for number in fresh for step in play.steps(number)]
            sources = np.append(sources, np.array([number for number, _ in steps], int))
            targets = np.append(targets, np.array([step.target for _, step in steps], int))
            weights = np.append(weights, [float(step.chance) for _, step in steps])
            finished = np.append(finished, np.array([each for each in fresh if not play.steps(each)], int))
            expanded = len(standing)
        chances.append(float(standing[finished].sum()))
        ended += chances[-1]
        standing = np.bincount(targets, standing[sources] * weights, len(play))
        work += len(targets)
        if ended >= enough or len(chances) > longest or work > _MOST_FLOAT_WORK or not standing.any():
            break
        report_progress("Following play, move by move", len(chances))
    # Nothing is subtracted, so each move adds no more than this many roundings to any figure.
    roundings = len(chances) * (int(np.bincount(targets, minlength=1).max()) + 3) + len(standing)
    return Lengths(
        probabilities=tuple(chances), longer=float(standing.sum()), error=roundings * float_info.epsilon
    )
