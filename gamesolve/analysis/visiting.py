"""Where play spends its time, for any solved game."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import fsum

from attrs import frozen

from gamesolve.analysis.best_play import best_play_of
from gamesolve.results.display import view
from gamesolve.results.positions import table_of
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.rules.blame import blaming
from gamesolve.solvers.linear.visits import node_visits


@frozen(kw_only=True)
class Visits:
    """How often play is at each unfinished position, by its `show`, the commonest first. Equal texts add up.

    Attributes:
        expected: The mean number of visits, the start's included. None if play may never end.
        long_run: Where play may never end, the long-run shares of the moves that are above 0; else None.
            They total the chance of that.
        error: None if the figures are exact; else a bound on their error, relative above 1, given the
            solution's strategies.
    """

    expected: Mapping[str, Figure] | None
    long_run: Mapping[str, Figure] | None
    error: float | None

    @property
    def exact(self) -> bool:
        """Whether the figures are exact Fractions."""
        return self.error is None

    def __str__(self) -> str:
        return view("visits_text")(self)

    def _repr_html_(self) -> str:
        return view("visits_html")(self)


def visits(solution: Solution) -> Visits:
    """Each position's expected visits under the solution's strategies, or its share of endless play."""
    play = best_play_of(solution)
    steps = [[(step.target, step.chance) for step in own] for own in play.every_position()]
    found = node_visits(steps, table_of(solution).problem.settings.exact if solution.exact else False)
    by_text = defaultdict(list)
    for number, figure in found.figures.items():
        with blaming(state := play.state(number)):
            by_text[play.rules.show(state)].append(figure)
    totals: dict[str, Figure] = {
        text: Fraction(sum(each)) if found.error is None else fsum(each) for text, each in by_text.items()
    }
    ordered = dict(sorted(totals.items(), key=lambda pair: pair[1], reverse=True))
    expected, long_run = (None, ordered) if found.is_long_run else (ordered, None)
    return Visits(expected=expected, long_run=long_run, error=found.error)
