"""One exact equilibrium of two sides, by Lemke's method (Koller, Megiddo and von Stengel 1996).

In equilibrium each sequence is unplayed or a best reply, which is a linear complementarity problem. A
covering variable gives it a plain solution, and complementary pivots lead on until that variable is 0. Unlike
the logit path, it ends exactly however far apart the payoffs lie in size.
"""

from collections.abc import Sequence
from typing import Final

from gamesolve.solvers.linear.effort import Effort
from gamesolve.solvers.trees.rationals import ONE, ZERO, Behaviour, Rational, fraction, rational
from gamesolve.solvers.trees.sequence_form import SequenceForm

MOST_LEMKE_SEQUENCES: Final = 1000
LEMKE_EFFORT: Final = 20_000_000

_CONSTANT, _COVER = -1, -2
_TREMBLE, _LARGEST_DENOMINATOR = ONE / 2**100, 2**40

Row = dict[int, Rational]


def quasi_perfect(form: SequenceForm, effort: Effort) -> list[Behaviour]:
    """A guess at the limit of equilibria in which each move has a small chance (Miltersen and Sørensen 2010).

    It is right if its probabilities are fractions that are not very long.
    """
    floors = []
    for side in form.sides:
        least = [ONE]
        for parent, first, stop, _ in side.decisions:
            least += [least[parent] * _TREMBLE] * (stop - first)
        floors += [ZERO, *least[1:]]
    return [
        side.behaviour(
            [rational(fraction(each).limit_denominator(_LARGEST_DENOMINATOR)) for each in trembling]
        )
        for side, trembling in zip(form.sides, lemke(form, effort, floors), strict=True)
    ]


def lemke(form: SequenceForm, effort: Effort, floors: Sequence[Rational] = ()) -> list[Behaviour]:
    """`floors` has the least chance of each sequence. Raises `EffortSpent` if the path is too long."""
    rows, floors = _complementarity(form), floors or [ZERO] * form.size
    for row in rows:
        if forced := sum([entry * floors[at] for at, entry in row.items() if 0 <= at < len(floors)], ZERO):
            row[_CONSTANT] = row.get(_CONSTANT, 0) - forced
    size = len(rows)
    # Row i says that its basic variable and its entries add up to its constant. Slack i is variable size + i.
    for place, row in enumerate(rows):
        row[size + place] = ONE
    basic, entering = list(range(size, 2 * size)), _COVER
    place = max(range(size), key=lambda at: (-rows[at].get(_CONSTANT, 0), at))
    while True:
        _pivot(rows, place, entering, effort)
        leaving, basic[place] = basic[place], entering
        if leaving == _COVER:
            break
        entering = (leaving + size) % (2 * size)
        place = _leaving_row(rows, entering, basic.index(_COVER))
    levels = {variable: row.get(_CONSTANT, 0) for variable, row in zip(basic, rows, strict=True)}
    plan = [floor + levels.get(variable, 0) for variable, floor in enumerate(floors)]
    first, second = form.sides
    return [first.behaviour(plan), second.behaviour(plan[first.size :])]


def _complementarity(form: SequenceForm) -> list[Row]:
    """The variables are both plans, then each set's value as the difference of two that are at least 0.

    Payoffs are made negative, which is what ensures that the path ends at a solution.
    """
    starts = 0, form.sides[0].size
    rows: list[Row] = [{} for _ in range(form.size)]
    for place, side in enumerate(form.sides):
        start = starts[place]
        for sequences, entry in form.normalised(place)[0].items():
            loss = entry - 2 * form.terms[sequences][-1]
            rows[start + sequences[place]][starts[1 - place] + sequences[1 - place]] = loss
        equations: list[Row] = [{start: ONE}]
        equations += [
            dict.fromkeys(range(start + first, start + stop), ONE) | {start + parent: -ONE}
            for parent, first, stop, _ in side.decisions
        ]
        for number, equation in enumerate(equations):
            for sign in (1, -1):
                for sequence, entry in equation.items():
                    rows[sequence][len(rows)] = -sign * entry
                constant = {} if number else {_CONSTANT: sign * ONE}
                rows.append({sequence: sign * entry for sequence, entry in equation.items()} | constant)
    return [row | {_COVER: -ONE} for row in rows]


def _pivot(rows: list[Row], place: int, entering: int, effort: Effort) -> None:
    pivot = rows[place][entering]
    top = rows[place] = {variable: entry / pivot for variable, entry in rows[place].items()}
    changed = [row for row in rows if entering in row and row is not top]
    bits = int(max(entry.height_bits() for entry in top.values()))
    effort.spend(len(rows) + len(changed) * len(top) * (3 + bits // 30))
    for row in changed:
        multiple = row[entering]
        for variable, above in top.items():
            if entry := row.get(variable, 0) - multiple * above:
                row[variable] = entry
            else:
                del row[variable]


def _leaving_row(rows: list[Row], entering: int, cover: int) -> int:
    """The ratio test. Ties are broken lexicographically, so no basis recurs."""
    tied = [place for place, row in enumerate(rows) if row.get(entering, 0) > 0]
    for variable in (_CONSTANT, *range(len(rows), 2 * len(rows))):
        if any(variable in rows[place] for place in tied):
            ratios = [rows[place].get(variable, 0) / rows[place][entering] for place in tied]
            least = min(ratios)
            tied = [place for place, ratio in zip(tied, ratios, strict=True) if ratio == least]
        if cover in tied or len(tied) == 1:
            break
    return cover if cover in tied else tied[0]
