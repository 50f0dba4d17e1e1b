"""The options of every command that solves a game."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import wraps
from typing import TYPE_CHECKING, Any, get_args

import click

from gamesolve.api import SolveOptions
from gamesolve.errors import InputError
from gamesolve.rules.lines import as_said
from gamesolve.rules.numbers import parse_integer, parse_number
from gamesolve.solvers.settings import TieBreak

Callback = Callable[..., Any]

if TYPE_CHECKING:
    _IntegerType = click.ParamType[int]
else:
    _IntegerType = click.ParamType  # generic only since click 8.5


class Size(_IntegerType):
    """Bytes, with a unit."""

    name = "SIZE"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        found = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) ?([kmgt])(i?)b?", str(value).strip().lower())
        if not found:
            self.fail(f"{value!r} is not a size such as 500MB or 2GB.", param, ctx)
        return int(Fraction(found[1]) * (1024 if found[3] else 1000) ** " kmgt".index(found[2]))


class WholeNumber(_IntegerType):
    """An integer of at least `least`, in any form that people write one, such as 10^6."""

    name = "N"

    def __init__(self, least: int = 1) -> None:
        self.least = least

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = parse_integer(str(value))
        except InputError as error:
            self.fail(str(error), param, ctx)
        if number < self.least:
            self.fail(f"{number} is less than {self.least}.", param, ctx)
        return number


_LINE_OPTIONS = (
    click.option(
        "--after", metavar="MOVES", multiple=True, help="Start from where these moves lead, such as 3,2."
    ),
    click.option(
        "--move", metavar="LABEL", multiple=True, help="One such move, whose label may have commas."
    ),
    click.option(
        "--said",
        metavar="MOVES",
        help="Such moves as they were spoken, as add-up's totals are: 3,5,8,9.",
    ),
)


def _fixed_seats(_context: click.Context, _option: click.Parameter, assignments: Sequence[str]) -> object:
    """Policies by seat. A name is looked up later, when the game is made."""
    fixed: dict[int | str, str] = {}
    for assignment in assignments:
        written, _, policy = map(str.strip, assignment.partition("="))
        if not written or not policy:
            raise InputError(
                f"--fix {assignment} should be SEAT=POLICY, with a seat's name or its number from 0, "
                "as in --fix 0=random."
            )
        seat = int(written) if written.isdecimal() else written
        if seat in fixed:
            raise InputError(f"--fix names seat {seat} twice.")
        fixed[seat] = policy
    return fixed


FIX_OPTION = click.option(
    "--fix",
    metavar="SEAT=POLICY",
    multiple=True,
    callback=_fixed_seats,
    help="Hold a seat, by name or counted from 0, to random, best, a policy, "
    "or a mix like H:0.7,T:0.3 or best:0.9,random:0.1.",
)

_OPTIONS = (
    FIX_OPTION,
    click.option("--solver", metavar="NAME", help="Use this solver, not the one that suits the game."),
    click.option(
        "--within",
        type=WholeNumber(0),
        help="Look only this many moves ahead, both players' counted, for a forced win.",
    ),
    click.option(
        "--winner-only", is_flag=True, help="Search only for who wins, and one move that achieves it."
    ),
    click.option("--exact", is_flag=True, help="Insist on exact numbers, however long they take."),
    click.option("--float", "floats", is_flag=True, help="Use floats, with a bound on their error."),
    click.option(
        "--tolerance", metavar="BOUND", default="1e-9", show_default=True, help="The bound to aim for."
    ),
    click.option(
        "--tie-break",
        type=click.Choice(get_args(TieBreak)),
        default="uniform",
        show_default=True,
        help="How an indifferent player chooses, where that matters to the others.",
    ),
    click.option("--max-states", type=WholeNumber(), help="Stop past this many states. [default: what fits]"),
    click.option("--threads", type=WholeNumber(), help="Threads for a compiled game. [default: every core]"),
    click.option(
        "--compiled/--interpreted",
        default=None,
        help="Compile the rules always, or never. [default: if large]",
    ),
    click.option(
        "--memory",
        type=Size(),
        help="Memory for layers, or for the search's table, such as 2GB. [default: what fits]",
    ),
    click.option(
        "--scratch",
        metavar="DIR",
        help="Where layers spill to, and a cluster's shards go. [default: a temporary folder]",
    ),
    click.option(
        "--cluster", metavar="ADDRESS", help="Work on this Dask scheduler's workers, or on `local` ones."
    ),
)


def line_options(callback: Callback) -> Callback:
    """Add `--after`, `--move` and `--said`. The callback gets them as the `after` of `solve`."""

    @wraps(callback)
    def with_line(after: Sequence[str], move: Sequence[str], said: str | None, **given: object) -> object:
        pieces = [each for each in after if each.strip()]
        if said is None:
            return callback(after=",".join([*pieces, *move]) if pieces else move, **given)
        if pieces or move:
            raise InputError("--said gives the whole line of play. Leave out --after and --move.")
        return callback(after=as_said(said), **given)

    return with_options(with_line, _LINE_OPTIONS)


def solving_options(callback: Callback) -> Callback:
    """Add the options. The callback gets them as `settings`, which are `SolveOptions`."""

    @wraps(callback)
    def with_settings(exact: bool, floats: bool, tolerance: str, **given: object) -> object:
        if exact and floats:
            raise InputError("--exact and --float contradict each other. Give one.")
        given["exact"] = True if exact else False if floats else None
        given["tolerance"] = float(min(parse_number(tolerance), Fraction(10**9)))
        settings = {name: given.pop(name) for name in SolveOptions.__annotations__}
        return callback(settings=settings, **given)

    return line_options(with_options(with_settings, _OPTIONS))


def with_options(callback: Callback, options: Sequence[Callback]) -> Callback:
    for option in reversed(options):
        callback = option(callback)
    return callback
