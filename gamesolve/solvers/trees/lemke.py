"""One exact equilibrium of two sides, by Lemke's method (Koller, Megiddo and von Stengel 1996)."""

from gamesolve.solvers.linear.matrix_games.tableau import Effort
from gamesolve.solvers.trees.rationals import ONE, Behaviour, Rational
from gamesolve.solvers.trees.sequence_form import SequenceForm

_CONSTANT, _COVER = -1, -2

Row = dict[int, Rational]


def lemke(form: SequenceForm, effort: Effort) -> list[Behaviour]:
    """Raises `EffortSpent` if the path is too long."""
    rows = _complementarity(form)
    size = len(rows)
    # Row i says that its basic variable and its entries add up to its constant. Slack i is variable size + i.
    for place, row in enumerate(rows):
        row[size + place] = ONE
    basic, entering = list(range(size, 2 * size)), _COVER
    place = max(at for at, row in enumerate(rows) if row.get(_CONSTANT, 0) < 0)
    while True:
        _pivot(rows, place, entering, effort)
        leaving, basic[place] = basic[place], entering
        if leaving == _COVER:
            break
        entering = (leaving + size) % (2 * size)
        place = _leaving_row(rows, entering, basic.index(_COVER))
    levels = {variable: row.get(_CONSTANT, 0) for variable, row in zip(basic, rows, strict=True)}
    plan = [ONE * levels.get(variable, 0) for variable in range(form.size)]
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
