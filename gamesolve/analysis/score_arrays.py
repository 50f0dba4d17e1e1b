"""Final scores in floats, where play has no cycle and the points so far are a multiple of one vector.

The chances of all such multiples then move from position to position as one array.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Final

from gamesolve.analysis.best_play import BestPlay
from gamesolve.rules.numbers import Payoffs
from gamesolve.solvers.evaluation import Numbers, worth

_MOST_CELLS: Final = 100_000_000


def endings_by_arrays(play: BestPlay, order: Sequence[int]) -> list[tuple[Numbers, float]] | None:
    """Totals and their chances. None if the game is not of this kind, or the scores spread too widely."""
    rewards = {step.reward for number in order for step in play.steps(number)}
    if play.rules.discount != 1 or (found := _as_multiples(rewards)) is None:
        return None
    unit, multiples = found
    lowest, highest = {0: 0}, {0: 0}
    for number in order:
        for _, reward, _, target in play.steps(number):
            if target == number:
                return None
            low, high = lowest[number] + multiples[reward], highest[number] + multiples[reward]
            lowest[target] = min(low, lowest.get(target, low))
            highest[target] = max(high, highest.get(target, high))
    widths = [highest[number] - lowest[number] + 1 for number in range(len(play))]
    if sum(widths) > _MOST_CELLS:
        return None
    line = play.line
    return [
        (worth(line.scored, line.weight, worth([count * each for each in unit], 1, payoffs)), chance)
        for payoffs, count, chance in _flow(play, order, multiples, lowest, widths)
    ]


def _flow(
    play: BestPlay,
    order: Sequence[int],
    multiples: dict[Payoffs, int],
    lowest: dict[int, int],
    widths: list[int],
) -> Iterator[tuple[Payoffs, int, float]]:
    import numpy as np

    waiting = {0: np.ones(1)}
    for number in order:
        mass, low = waiting.pop(number), lowest[number]
        for chance, reward, _, target in play.steps(number):
            if target not in waiting:
                waiting[target] = np.zeros(widths[target])
            first = low + multiples[reward] - lowest[target]
            waiting[target][first : first + len(mass)] += float(chance) * mass
        if not play.steps(number):
            for place in np.flatnonzero(mass).tolist():
                yield play.payoffs[number], low + place, float(mass[place])


def _as_multiples(rewards: Collection[Payoffs]) -> tuple[list[Fraction], dict[Payoffs, int]] | None:
    if (first := next(filter(any, rewards), None)) is None:
        return None
    seat = next(seat for seat, points in enumerate(first) if points)
    ratios = {reward: Fraction(reward[seat]) / first[seat] for reward in rewards}
    if any(tuple(ratio * each for each in first) != reward for reward, ratio in ratios.items()):
        return None
    step = Fraction(
        gcd(*(r.numerator for r in ratios.values())), lcm(*(r.denominator for r in ratios.values()))
    )
    return [step * each for each in first], {reward: int(ratio / step) for reward, ratio in ratios.items()}
