"""Writing a one-shot game's payoffs as CSV or .nfg."""

import csv
import io
import os
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from attrs import evolve

from gamesolve.errors import InputError
from gamesolve.files.gambit import braced, for_gambit, player_names, quoted, tree_from
from gamesolve.files.payoffs.grid import OWN_CORNER
from gamesolve.files.payoffs.nfg import reversed_axes
from gamesolve.plugins import name_of
from gamesolve.results.one_shot_table import one_shot_table
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.payoff_table import PayoffTable, payoff_text
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.views.output import check_writable, write_file
from gamesolve.views.spreadsheets import guarded
from gamesolve.views.tables import for_excel

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def write_payoffs(game: AnyGame, path: str | os.PathLike[str], *, after: str | Iterable[object] = ()) -> None:
    """Write the table of a one-shot game. The path's ending picks the format: .csv, .tsv or .nfg."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (*_DELIMITERS, ".nfg"):
        raise InputError(f"Cannot tell the format of {os.fspath(path)}. End its name in .csv, .tsv or .nfg.")
    check_writable(path)
    rules = Rulebook(game)
    table = _table_of(rules, follow(rules, Line.from_start(rules), after))
    write_file(
        path, _nfg(table, name_of(rules.game)) if suffix == ".nfg" else _csv(table, _DELIMITERS[suffix])
    )


def _table_of(rules: Rulebook, line: Line) -> PayoffTable:
    if table := one_shot_table(rules, line):
        return table
    from gamesolve.solvers.trees.tables import reduced_table

    return evolve(reduced_table(tree_from(rules, line)), names=tuple(player_names(rules)))


def _csv(table: PayoffTable, delimiter: str) -> str:
    if len(table.shape) != 2:
        raise InputError(f"A CSV table is for two players, and this game has {len(table.shape)}. Write .nfg.")
    text_of, width = _number_writer(table), table.shape[1]
    if table.total == 0:
        cells = list(map(cache(_kept), map(text_of, table.wholes[0])))
    else:
        cells = [
            f"({text_of(first)}, {text_of(second)})" for first, second in zip(*table.wholes, strict=True)
        ]
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerow([OWN_CORNER, *map(guarded, table.labels[1])])
    for row, label in enumerate(table.labels[0]):
        writer.writerow([guarded(label), *cells[row * width : (row + 1) * width]])
    return for_excel(output.getvalue())


def _kept(number: str) -> str:
    """A spreadsheet would make a date of 1/3, and round a number of more than 15 digits."""
    return guarded(number) if "/" in number or sum(map(str.isdigit, number)) > 15 else number


def _nfg(table: PayoffTable, title: str) -> str:
    names = table.names or [f"Player {seat + 1}" for seat in range(len(table.shape))]
    text_of = _number_writer(table)
    by_seat = [reversed_axes(list(map(text_of, own)), table.shape[::-1]) for own in table.wholes]
    lines = [
        f"NFG 1 R {quoted(for_gambit(title))} {braced(names)}",
        "{ " + "\n  ".join(map(braced, table.labels)) + " }",
        '""',
        "",
        *map(" ".join, zip(*by_seat, strict=True)),
    ]
    return "\n".join(lines) + "\n"


def _number_writer(table: PayoffTable) -> Callable[[int], str]:
    """Decimals where they are exact, since a spreadsheet makes a date of 1/2."""
    return cache(lambda whole: payoff_text(Fraction(whole, table.denominator)))
