"""One game, solved for every combination of values of some of its fields."""

import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from fractions import Fraction
from itertools import islice, product
from math import prod
from typing import Any, Final

from attrs import evolve, field, frozen

from gamesolve.analysis.varied_mixes import Fixes, letters_in, with_values
from gamesolve.errors import GameSolveError, GameSolveWarning, InputError, LimitError, did_you_mean
from gamesolve.progress import report_progress
from gamesolve.results.display import view
from gamesolve.results.positions import was_searched
from gamesolve.results.records import Figure, Figures, Strategies
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Verdict, verdict_of
from gamesolve.rules.checks.quick import start_only
from gamesolve.rules.number_lists import without_thousands
from gamesolve.rules.numbers import number_text, parse_number
from gamesolve.rules.parameters import Factory, Parameter, build, find_parameter, parameters_of
from gamesolve.rules.policies import Policy
from gamesolve.rules.protocol import plain_text

MOST_POINTS: Final = 1_000_000
OF_A_VALUE: Final = ("canonical_form", "outcome_class", "temperature", "mean")
_POINTS_CHECKED = 10


@frozen(kw_only=True)
class Point:
    """The answer for one combination of values.

    `parameters` holds the fields that vary, and `failure` the error, if the point could not be solved.
    `best_moves` are labels. The rest are as in `Solution`, and None after a failure: `solver`, `states`,
    `exact`, `error`, `value`, `winner`, `plies`, `strategies`, `win_probability`, `loss_probability`,
    `tie_probability`, `endless_probability`, `expected_moves` and `notes`. A partizan game has
    `canonical_form`, `outcome_class`, `temperature` and `mean` too. `details` holds the entries that were
    asked for.
    """

    parameters: Mapping[str, Any]
    failure: GameSolveError | None = None
    solver: str | None = None
    states: int | None = None
    exact: bool | None = None
    error: float | None = None
    value: Figures | None = None
    winner: int | None = None
    plies: int | None = None
    best_moves: tuple[str, ...] | None = None
    strategies: Strategies | None = None
    win_probability: Figures | None = None
    loss_probability: Figures | None = None
    tie_probability: Figure | None = None
    endless_probability: Figure | None = None
    expected_moves: Figure | None = None
    notes: tuple[str, ...] = ()
    canonical_form: str | None = None
    outcome_class: str | None = None
    temperature: str | None = None
    mean: str | None = None
    details: Mapping[str, Any] | None = None
    _kind: PayoffKind = field(default=PayoffKind.WIN_OR_LOSE, alias="kind", repr=False)
    _was_searched: bool = field(default=False, alias="was_searched", repr=False)


@frozen(kw_only=True)
class Sweep:
    """A game's answers for every combination of values of some of its fields.

    Attributes:
        axes: The values of each field that varies.
        points: A `Point` for each combination; the last field varies fastest.
    """

    axes: Mapping[str, tuple[Any, ...]]
    points: tuple[Point, ...]

    def __str__(self) -> str:
        return view("sweep_text")(self)

    def _repr_html_(self) -> str:
        return view("sweep_html")(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook stores this beside the table, and `repr` would spell out every point."""
        printer.text(f"<Sweep of {len(self.points):,} points over {', '.join(self.axes)}>")


def run_sweep(
    solve: Callable[..., Solution],
    factory: Factory,
    constant: Mapping[str, object],
    vary: Mapping[str, str | Iterable[object]],
    mapper: Callable[..., Iterable[Point]] = map,
    fix: Mapping[Any, Policy] = {},
    details: Sequence[str] = (),
) -> Sweep:
    """Make and solve a game for each combination. A point that fails gives a warning, unless all do."""
    fields, letters = parameters_of(factory), letters_in(fix)
    for name in set(fields) & set(letters) & set(vary):
        raise InputError(f"{name} is both a field of the game and a letter in a mix. Choose another letter.")
    axes = _axes(fields | letters, vary)
    combinations = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    points: list[Point] = []
    for point in mapper(_PointSolver(solve, factory, constant, fix, details), combinations):
        points.append(point)
        report_progress("Sweeping", len(points), len(combinations))
    _report_failures(points)
    points = _with_only(details, points) if details else points
    return Sweep(axes=axes, points=tuple(points))


def count_points(factory: Factory, vary: Mapping[str, str | Iterable[object]], fix: Fixes) -> int:
    return prod(map(len, _axes(parameters_of(factory) | letters_in(fix), vary).values()))


def verdicts_of(sweep: Sweep, most: int | None = None) -> list[Verdict]:
    """One for each point. Payoffs that are utilities at one point are so where they chance to be 0 and 1."""
    utilities = any(point._kind is PayoffKind.UTILITIES for point in sweep.points)
    return [
        Verdict.of(point, PayoffKind.UTILITIES if utilities else point._kind) for point in sweep.points[:most]
    ]


def read_vary(assignments: Iterable[str]) -> dict[str, str]:
    """`--vary NAME=VALUES` options, as the `vary` of `sweep`."""
    vary: dict[str, str] = {}
    for assignment in assignments:
        name, equals, values = assignment.partition("=")
        if not equals:
            raise InputError(f"--vary {assignment} has no values. Write it like --vary {name.strip()}=1..50.")
        if name.strip() in vary:
            raise InputError(f"--vary names {name.strip()} twice.")
        vary[name.strip()] = values
    return vary


class _PointSolver:
    """Unlike a closure, this can be sent to another process."""

    def __init__(
        self,
        solve: Callable[..., Solution],
        factory: Factory,
        constant: Mapping[str, object],
        fix: Fixes,
        details: Sequence[str],
    ) -> None:
        self._solve, self._factory, self._constant = solve, factory, constant
        self._fix, self._details, self._letters = fix, details, set(letters_in(fix))
        self._calls = 0

    def __call__(self, varied: Mapping[str, object]) -> Point:
        self._calls += 1
        chances = {name: value for name, value in varied.items() if name in self._letters}
        fields = {name: value for name, value in varied.items() if name not in chances}
        try:
            fix = with_values(self._fix, chances)
            with start_only() if self._calls > _POINTS_CHECKED else nullcontext():
                solution = self._solve(build(self._factory, {**self._constant, **fields}), fix=fix)
            return Point(
                parameters=varied,
                best_moves=solution.best_labels,
                details=self._details_of(solution),
                kind=verdict_of(solution).kind,
                was_searched=was_searched(solution),
                **{name: getattr(solution, name) for name in _COPIED},
                **({} if solution.game_value is None else solution.game_value.to_dict()),
            )
        except GameSolveError as failure:
            # A traceback would keep the whole unfinished graph alive.
            return Point(parameters=varied, failure=type(failure)(str(failure)))

    def _details_of(self, solution: Solution) -> dict[str, object] | None:
        """Those that were not asked for are None, and are kept only to correct a slip in a name."""
        if not self._details:
            return None
        return {name: each if name in self._details else None for name, each in solution.details.items()}


_COPIED = [
    name
    for name in Point.__annotations__
    if name not in ("parameters", "failure", "best_moves", "details", "_kind", "_was_searched", *OF_A_VALUE)
]


def _with_only(details: Sequence[str], points: Sequence[Point]) -> list[Point]:
    known = list(dict.fromkeys(name for point in points for name in point.details or ()))
    for name in details:
        if name not in known:
            raise InputError(
                f"No point has the detail {name!r}.{did_you_mean(name, known)} They have {', '.join(known)}."
            )
    return [
        evolve(each, details={name: (each.details or {}).get(name) for name in details}) for each in points
    ]


def _axes(known: Mapping[str, Parameter], vary: Mapping[str, Any]) -> dict[str, tuple[object, ...]]:
    if not vary:
        raise InputError(f"Nothing varies. Name a field, as in --vary {next(iter(known), 'NAME')}=1..10.")
    axes: dict[str, tuple[object, ...]] = {}
    for name, given in vary.items():
        parameter = find_parameter(known, name)
        if parameter.name in axes:
            raise InputError(f"--vary names {parameter.name} twice.")
        if not isinstance(given, Iterable):
            raise InputError(f"The values of {name} must be a list, a range, or text such as '1..50'.")
        values = _listed(parameter, given) if isinstance(given, str) else list(islice(given, MOST_POINTS + 1))
        if not values:
            raise InputError(f"There are no values for {name}. Write them like 1..50 or 2,3,5.")
        _check_size(len(values) * prod(map(len, axes.values())))
        axes[parameter.name] = tuple(_read(parameter, value) for value in values)
    return axes


def _read(parameter: Parameter, value: object) -> object:
    return parameter.parse(value) if isinstance(value, str) else value


def _listed(parameter: Parameter, text: str) -> list[str]:
    """Values with commas between them, or semicolons if they have commas of their own. Each may be a run."""
    pieces = text.split(";") if ";" in text else without_thousands(text).split(",")
    if parameter.kind in (int, int | None):
        pieces = [re.sub(r"^\s*(\d+)\s*[-–]\s*(\d+)", r"\1..\2", piece) for piece in pieces]
    return [value for piece in pieces if piece.strip() for value in _run(piece.strip())]


def _run(piece: str) -> list[str]:
    """FIRST..LAST or FIRST..LAST:STEP. Text before the first number stays, so 1-2..4 is 1-2, 1-3 and 1-4."""
    found = re.fullmatch(r"(.*?[^\s.](?:,|(?<![eE^])-)\s*)?([^,]+?)\s*\.\.\.?\s*([^:]+)(?::(.+))?", piece)
    if not found:
        return [piece]
    prefix = found[1] or ""
    first, last = parse_number(found[2]), parse_number(found[3].removeprefix(prefix))
    step = parse_number(found[4]) if found[4] else Fraction(1)
    if not found[4] and (last - first).denominator != 1:
        raise InputError(f"{piece} does not go in steps of 1. Give the step, as in {piece}:0.1.")
    if step <= 0 or last < first:
        raise InputError(f"{piece} does not run upward. Write it like 1..50, or 0..1:0.1 with a step.")
    count = (last - first) // step + 1
    _check_size(count)
    return [prefix + number_text(first + place * step) for place in range(count)]


def _check_size(points: int) -> None:
    if points > MOST_POINTS:
        raise LimitError(f"The sweep has over {MOST_POINTS:,} points, which is the limit. Give fewer values.")


def _report_failures(points: Sequence[Point]) -> None:
    failed = [point for point in points if point.failure]
    if not failed:
        return
    first = failed[0]
    where = ", ".join(f"{name}={plain_text(value)}" for name, value in first.parameters.items())
    if first.failure and len(failed) == len(points):
        raise type(first.failure)(f"No point could be solved. With {where}: {first.failure}")
    message = f"{len(failed):,} of {len(points):,} points failed. With {where}: {first.failure}"
    warnings.warn(message, GameSolveWarning, stacklevel=4)
