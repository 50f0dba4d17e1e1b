"""A sweep as rows: brief ones for people, and full ones for programs."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from attrs import asdict

from gamesolve.analysis.sweeps import OF_A_VALUE, Point, Sweep, verdicts_of
from gamesolve.results.records import Figures
from gamesolve.results.verdict import Result, Verdict
from gamesolve.views.html_table import MOST_SHOWN, tables_html
from gamesolve.views.json_form import JsonObject
from gamesolve.views.tables import TextTable, readable, table_text
from gamesolve.views.words import beside_decimal

_LONGEST_FORM = 50
_OUTCOMES = {
    "L": f"Left {Result.WIN.verb}",
    "R": f"Right {Result.WIN.verb}",
    "N": f"starter {Result.WIN.verb}",
    "P": f"starter {Result.LOSS.verb}",
}
_BY_SEAT = ("value", "win_probability", "loss_probability")
_CSV_COLUMNS = (
    *("winner", "plies", "best_moves", *_BY_SEAT),
    *("tie_probability", "endless_probability", "expected_moves", "exact", "error", "states", "failure"),
)


def sweep_text(sweep: Sweep) -> str:
    return table_text(sweep_table(sweep))


def sweep_html(sweep: Sweep) -> str:
    count = len(sweep.points)
    notes = [f"These are the first {MOST_SHOWN} of {count:,} points. print() shows them all."]
    return tables_html(sweep_table(sweep, MOST_SHOWN)._replace(notes=notes * (count > MOST_SHOWN)))


def sweep_table(sweep: Sweep, most: int | None = None) -> TextTable:
    """A column is left out where it is empty throughout. Players count from 1."""
    points, verdicts = sweep.points[:most], verdicts_of(sweep, most)
    success = Result.SOLVED if any(verdict.is_puzzle for verdict in verdicts) else Result.WIN
    offered: dict[str, Callable[[Point, Verdict], object]] = {
        "result": _result,
        "worth": lambda point, _: point.canonical_form and _cut_short(point.canonical_form),
        "temperature": lambda point, _: point.temperature,
        "moves": lambda point, verdict: (
            point.plies
            if not point.outcome_class and (verdict.winner is not None or verdict.tie == 1)
            else None
        ),
        "best moves": _advice,
        "strategies": lambda point, _: _mixes(point),
        "value": lambda point, verdict: None if verdict.result and verdict.value_is_plain else point.value,
        f"chance to {success.your_verb}": lambda _, verdict: _if_unsure(verdict.wins),
        f"chance to {Result.LOSS.your_verb}": lambda _, verdict: _if_unsure(verdict.losses, least_seats=3),
        f"chance to {Result.TIE.your_verb}": lambda _, verdict: (
            None if verdict.shared_top in (0, 1) else verdict.shared_top
        ),
        "mean moves": lambda point, _: point.expected_moves if point.plies is None else None,
        "error": lambda point, _: point.error and f"{point.error * 1.05:.2g}",
    }
    cells = {title: list(map(cell_of, points, verdicts)) for title, cell_of in offered.items()}
    shown = {title: column for title, column in cells.items() if any(cell is not None for cell in column)}
    header = [*sweep.axes, *shown, *_details(sweep.points[0])]
    rows = (
        [*point.parameters.values(), *map(_with_decimals, rest), *_details(point).values()]
        for point, *rest in zip(points, *shown.values(), strict=True)
    )
    return TextTable(readable([header, *rows]), key_columns=len(sweep.axes))


def csv_rows(sweep: Sweep) -> list[Sequence[object]]:
    """Columns have the names of the JSON keys, with one for each seat, counted from 0, where that applies."""
    seats = max(len(point.value or ()) for point in sweep.points)
    columns = [
        (name, seat) for name in _CSV_COLUMNS for seat in (range(seats) if name in _BY_SEAT else [None])
    ]
    if any(point.outcome_class for point in sweep.points):
        columns += [(name, None) for name in OF_A_VALUE]
    header = [name if seat is None else f"{name}_{seat}" for name, seat in columns]
    varied = [f"parameters.{name}" if name in header else name for name in sweep.axes]
    return [
        [*varied, *header, *(f"details.{name}" for name in _details(sweep.points[0]))],
        *(
            [
                *point.parameters.values(),
                *(_cell(point, *column) for column in columns),
                *_details(point).values(),
            ]
            for point in sweep.points
        ),
    ]


def json_rows(sweep: Sweep) -> list[JsonObject]:
    """An object for each point. The varied fields are in `parameters`, and beside it if the name is free."""
    return [
        {**point.parameters, **asdict(point, recurse=False, filter=lambda field, _: field.name[0] != "_")}
        for point in sweep.points
    ]


def _details(point: Point) -> Mapping[str, object]:
    return point.details or {}


def _with_decimals(cell: object) -> object:
    if isinstance(cell, tuple):
        return tuple(map(_with_decimals, cell))
    return beside_decimal(cell) if isinstance(cell, Fraction) else cell


def _cell(point: Point, name: str, seat: int | None) -> object:
    figure = getattr(point, name)
    return figure if seat is None else figure[seat] if figure and seat < len(figure) else None


def _result(point: Point, verdict: Verdict) -> str | None:
    if point.failure:
        return "failed"
    if point.value is None and point.winner is None:
        return "not settled" if point._was_searched else "no single value"
    if point.outcome_class:
        return _OUTCOMES[point.outcome_class]
    return verdict.phrase(lambda seat: f"player {seat + 1}")


def _cut_short(form: str) -> str:
    return form if len(form) <= _LONGEST_FORM else f"{form[: _LONGEST_FORM - 3]}..."


def _advice(point: Point, verdict: Verdict) -> tuple[str, ...] | None:
    """The best moves, unless the mover fails whatever they do."""
    mover = next((seat for seat, mix in enumerate(point.strategies or ()) if mix), None)
    lost = verdict.result is Result.UNSOLVED or (mover is not None and verdict.loser == mover)
    return None if lost or point.outcome_class or not point.best_moves else point.best_moves


def _mixes(point: Point) -> str | None:
    if point.best_moves is not None or not any(point.strategies or ()):
        return None
    return " | ".join(
        ", ".join(f"{label}: {beside_decimal(chance)}" for label, chance in mix.items())
        for mix in point.strategies or ()
    )


def _if_unsure(chances: Figures | None, least_seats: int = 1) -> Figures | None:
    return chances if chances and len(chances) >= least_seats and not set(chances) <= {0, 1} else None
