"""Where play spends its time, as tables."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from sys import float_info
from typing import Final

from gamesolve.analysis.visiting import Visits, visits
from gamesolve.errors import GameSolveError
from gamesolve.results.positions import table_of
from gamesolve.results.records import Figure
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import number_text
from gamesolve.views.html_table import MOST_SHOWN, tables_html
from gamesolve.views.tables import TextTable, table_text
from gamesolve.views.words import bound_text, decimal_text, percentage

_MOST_ROWS, _MOST_ROWS_UNASKED = 40, 5
_MOST_MOVES_UNASKED: Final = 50_000
_LONGEST_FRACTION: Final = 21


def figures_of(found: Visits) -> Mapping[str, Figure]:
    return found.long_run or found.expected or {}


def visits_rows(found: Visits) -> Iterator[tuple[object, ...]]:
    """For a spreadsheet, which needs a number that it can sort and chart."""
    yield "state", "long_run" if found.long_run else "visits"
    for text, figure in figures_of(found).items():
        yield text, float(min(figure, float_info.max))


def visits_text(found: Visits) -> str:
    if not figures_of(found):
        return "The game is over, so play visits nothing more."
    return table_text(visits_table(found, _MOST_ROWS, "--write-visits FILE.csv lists them all."))


def visits_html(found: Visits) -> str:
    attribute = "long_run" if found.long_run else "expected"
    return tables_html(visits_table(found, MOST_SHOWN, f"The attribute {attribute} has them all."))


def commonest_text(solution: Solution) -> str:
    """For play that never ends. Of a chain there is little else to say; for any other game this is empty."""
    graph = table_of(solution).answers.graph
    if graph is None or graph.deciders or not graph.has_chance:
        return ""
    if len(graph.targets) <= _MOST_MOVES_UNASKED:
        with suppress(GameSolveError):
            return table_text(visits_table(visits(solution), _MOST_ROWS_UNASKED, "--visits gives more."))
    return "--visits gives the states where play spends its time."


def visits_table(found: Visits, most: int | None = None, for_more: str = "") -> TextTable:
    figures = figures_of(found)
    shown = dict(islice(figures.items(), most))
    fractions = [number_text(each) for each in shown.values()] if found.exact else []
    in_fractions = any("/" in each for each in fractions) and max(map(len, fractions)) <= _LONGEST_FRACTION
    rows = [["state", "share" if found.long_run else "visits", *["exactly"] * in_fractions]]
    for place, (text, figure) in enumerate(shown.items()):
        rounded = percentage(figure, certain=figure == 1) if found.long_run else decimal_text(figure)
        rows.append([text or "(blank)", rounded, *fractions[place : place + in_fractions]])
    notes = [f"These are the commonest {len(shown)} of {len(figures):,}. {for_more}"] * (
        len(shown) < len(figures)
    )
    if found.long_run and (endless := sum(map(float, figures.values()))) < 1 - 1e-9 - (found.error or 0):
        notes.append(f"The shares total {percentage(endless)}, which is the chance that play never ends.")
    if found.error is not None:
        notes.append(f"The figures are in floats, to within {bound_text(found.error)}.")
    title = "share of the moves, in the long run" if found.long_run else "expected visits"
    return TextTable(rows, f"Each state's {title}:", notes)
