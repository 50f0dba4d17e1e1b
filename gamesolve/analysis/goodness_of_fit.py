"""Whether the moves that someone was seen to play fit the equilibrium."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Final

from attrs import frozen

from gamesolve.analysis.multinomial_test import Method, multinomial_test
from gamesolve.errors import InputError, UnsupportedError
from gamesolve.results.positions import free_options
from gamesolve.results.records import Figure, Strategies
from gamesolve.results.solution import Solution
from gamesolve.rules.lines import place_among
from gamesolve.rules.protocol import AnyMove
from gamesolve.rules.rulebook import check_seat

SIGNIFICANCE: Final = 0.05

_MOST_COUNTED = 10**12


@frozen(kw_only=True)
class Fit:
    """How well the moves that a seat was seen to play fit its strategy.

    Attributes:
        seat: Whose moves they are.
        counts: How often each was played, by label.
        expected: The mean counts under the equilibrium; where several are listed, the one that fits best.
        p_value: How often that strategy gives counts at least as unlikely as these.
        method: How `p_value` was found: "exact", "chi-square" or "simulation".
        fits: Whether `p_value` is at least 0.05. None if it is not, but another equilibrium strategy may fit.
    """

    seat: int
    counts: Mapping[str, int]
    expected: Mapping[str, Figure]
    p_value: float
    method: Method
    fits: bool | None


def goodness_of_fit(solution: Solution, counts: Mapping[Any, int], seat: int = 0) -> Fit:
    """Test how often a seat played each move, by label, against its strategy. Rounds count as independent."""
    if not solution.options:
        raise UnsupportedError(
            "Counts can be tested only where the players move at once. Use --after to get there."
        )
    check_seat(seat, solution.players)
    labels = free_options(solution, seat)
    seen = _by_place(counts, labels)
    mixes = list(
        dict.fromkeys(tuple(each[seat].get(label, 0) for label in labels) for each in _profiles(solution))
    )
    tests = {mix: multinomial_test(seen, [Fraction(chance) for chance in mix]) for mix in mixes}
    best = max(mixes, key=lambda mix: tests[mix].p_value)
    p_value, method = tests[best]
    return Fit(
        seat=seat,
        counts=dict(zip(labels, seen, strict=True)),
        expected={label: Fraction(sum(seen)) * chance for label, chance in zip(labels, best, strict=True)},
        p_value=p_value,
        method=method,
        fits=True if p_value >= SIGNIFICANCE else False if _has_no_others(solution, seat) else None,
    )


def _profiles(solution: Solution) -> list[Strategies]:
    profiles = (
        [solution.strategies] if solution.strategies else [e.strategies for e in solution.equilibria or ()]
    )
    if not profiles:
        raise UnsupportedError(
            "No equilibrium of this game is known, so there is none to test the counts against."
        )
    return profiles


def _has_no_others(solution: Solution, seat: int) -> bool:
    """Whether the strategies that were tested are all that the seat has in equilibrium."""
    if seat in solution.fixed_policies:
        return True
    if solution.equilibria is not None:
        others = [repr(each[:seat] + each[seat + 1 :]) for each in _profiles(solution)]
        return bool(solution.equilibria_complete) and len(set(others)) == len(others)
    if unique := solution.details.get("unique"):
        return bool(unique[seat])
    replies = solution.details.get("best_replies")
    return bool(replies) and len(replies[seat]) == 1  # type: ignore[index]


def _by_place(counts: Mapping[AnyMove, int], labels: Sequence[str]) -> list[int]:
    seen = [0] * len(labels)
    for move, count in counts.items():
        place = place_among(move, labels)
        if isinstance(count, str) or not 0 <= count <= _MOST_COUNTED or count != int(count):
            raise InputError(
                f"The count of {move!r} is {count}. Say how many times it was played, from 0 to 10^12."
            )
        seen[place] += int(count)
    if not any(seen):
        raise InputError("The counts are all 0, so there is nothing to test.")
    return seen
