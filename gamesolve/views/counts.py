"""The counts of a game's lines of play, as tables."""

from collections.abc import Iterator
from typing import Final

from gamesolve.analysis.counting import Counts
from gamesolve.errors import LimitError
from gamesolve.views.html_table import MOST_SHOWN, tables_html
from gamesolve.views.tables import Table
from gamesolve.views.words import decimal_text

_LONGEST_IN_FULL: Final = 10**40


def counts_html(counts: Counts) -> str:
    return tables_html(*_tables(counts))


def _tables(counts: Counts) -> Iterator[Table]:
    """The counts that are slow to work out are left for the reader to ask for."""
    rows, notes = [["", "count"]], []
    try:
        rows.append(["complete games", count_text(counts.complete_games)])
        rows.append(["nodes in the game tree", count_text(counts.tree_nodes)])
    except LimitError as error:
        notes.append(str(error))
    if not counts._is_small:
        notes.append("The counts named longest and lines take a while in this game, and are not shown.")
        yield Table(rows, notes=notes)
        return
    yield Table([*rows, ["moves in the longest game", count_text(counts.longest)]], notes=notes)
    shown = counts._first_lines(MOST_SHOWN)
    yield Table(
        [
            ["moves", "lines of play"],
            *([str(moves), count_text(each)] for moves, each in enumerate(shown, 1)),
        ],
        notes=[f"These are the first {len(shown)}. The attribute lines has more."]
        * (len(shown) < counts.longest),
    )


def count_text(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_IN_FULL else f"about {decimal_text(number)}"
