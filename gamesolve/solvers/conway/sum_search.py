"""Who wins a sum whose canonical form is too large to work out, by playing it with canonical parts."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.progress import report_progress
from gamesolve.solvers.conway.arithmetic import add, calculate
from gamesolve.solvers.conway.forms import ZERO, Form
from gamesolve.solvers.conway.thermography import thermograph

MOST_POSITIONS: Final = 1_000_000

_Sum = tuple[Form, ...]
"""First the total of the numbers, ups and nimbers; then the other parts, the hottest first."""


class SumSearch:
    """Moving first is worth between nothing and the highest temperature, which ends most lines early."""

    def __init__(self) -> None:
        self._known: dict[tuple[_Sum, int], bool] = {}
        self._heat: dict[Form, tuple[int | Fraction, int | Fraction]] = {}

    def wins_moving_first(self, forms: Iterable[Form], seat: int) -> bool:
        """Whether Left (0) or Right (1) wins the sum if they start."""
        return calculate(lambda: self._wins(self._arranged(forms), seat))

    def _wins(self, parts: _Sum, seat: int) -> bool:
        heats = [self._heat_of(part) for part in parts]
        lead = sum([mean for _, mean in heats]) * (-1 if seat else 1)
        if lead > 0 or lead + max([temperature for temperature, _ in heats]) < 0:
            return lead > 0
        if (answer := self._known.get((parts, seat))) is None:
            answer = self._known[parts, seat] = self._has_winning_move(parts, seat)
            if not len(self._known) % 10_000:
                report_progress("Searching the sum", len(self._known))
            if len(self._known) > MOST_POSITIONS:
                raise LimitError(
                    f"The sum is too complex: who wins is still open after {MOST_POSITIONS:,} positions, "
                    "which is the limit. Try fewer parts, or smaller ones."
                )
        return answer

    def _has_winning_move(self, parts: _Sum, seat: int) -> bool:
        # A number lists no options, and by the number avoidance theorem none is ever needed.
        for place in (*range(1, len(parts)), 0):
            for option in parts[place].right if seat else parts[place].left:
                if not self._wins(self._arranged([*parts[:place], option, *parts[place + 1 :]]), 1 - seat):
                    return True
        return False

    def _arranged(self, forms: Iterable[Form]) -> _Sum:
        simple, others = ZERO, []
        for form in forms:
            if form.simple:
                simple = add(simple, form)
            else:
                others.append((self._heat_of(form)[0], id(form), form))
        return (simple, *[form for _, _, form in sorted(others, reverse=True)])

    def _heat_of(self, form: Form) -> tuple[int | Fraction, int | Fraction]:
        """The temperature, but at least 0, and the mean. Whole numbers add faster as integers."""
        if form not in self._heat:
            graph = thermograph(form)
            temperature, mean = (
                each.numerator if each.denominator == 1 else each
                for each in (max(graph.temperature, Fraction(0)), graph.mean)
            )
            self._heat[form] = temperature, mean
        return self._heat[form]
