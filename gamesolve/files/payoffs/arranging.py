"""From the rows of a file to its table: which layout it has, and the payoffs in it.

Each other layout is asked in turn whether the file shows its signs. It then reads the file, or raises a
question that names the option to settle it. Only a file with no such sign is read as one table.
"""

from collections.abc import Set
from itertools import chain

from gamesolve.errors import InputError
from gamesolve.files.payoffs.blocks import read_blocks, without_size_line
from gamesolve.files.payoffs.body import Spelling, for_both, read_payoffs
from gamesolve.files.payoffs.cell_lines import read_cell_lines, refuse_lines_on_their_side
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.doubled import read_doubled, with_one_header
from gamesolve.files.payoffs.grid import Arrangement, Hints, Row, is_own, trimmed
from gamesolve.files.payoffs.layout import find_layout
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import PayoffTable, distinct_labels


def arranged(rows: list[Row], hints: Hints) -> Arrangement:
    """Where the moves and the payoffs are."""
    rows = trimmed(rows)
    if hints.blank is not None and not is_payoff(hints.blank):
        raise InputError(
            f"--blank is {brief(hints.blank)}, which is not a payoff. Give one such as 0 or 1/2."
        )
    if hints.move_columns or hints.payoff_columns:
        if hints.layout not in (None, "lines"):
            raise InputError("--move-columns and --payoff-columns are for --layout lines. Leave one out.")
        hints = hints._replace(layout="lines")
    if is_own(rows) and not hints.layout:
        hints = hints._replace(layout="table")
    if hints.layout in (None, "lines") and (found := read_cell_lines(rows, hints)):
        return found
    if not hints.layout:
        refuse_lines_on_their_side(rows, hints)
    size = None
    if hints.layout != "table" and not hints.printed:
        rows, size = without_size_line(rows, hints)
    if hints.layout in (None, "blocks") and (found := read_blocks(rows, hints, size)):
        return found
    if hints.layout in (None, "columns"):
        rows = with_one_header(rows, hints)
    layout = find_layout(rows, hints)
    if hints.layout != "table" and (found := read_doubled(layout, hints)):
        return found
    notes: tuple[str, ...] = (
        (f"The first line was read as the size, {size[0]} by {size[1]}.",) if size else ()
    )
    return Arrangement((layout.rows, layout.columns), layout.body, notes + layout.notes)


def table_of(arrangement: Arrangement, spelling: Spelling, inexact: Set[str]) -> tuple[PayoffTable, bool]:
    """The payoffs as numbers, and whether only the row player's were given.

    `inexact` has the texts of floats that stand for no simple fraction.
    """
    body = arrangement.body
    wholes, denominator = read_payoffs(body, spelling, by_seat=arrangement.by_seat)
    if not arrangement.by_seat:
        payoffs = for_both(wholes)
    elif len(wholes) == 1:
        cells = len(body.rows[0])
        payoffs = tuple(wholes[0][start : start + cells] for start in range(0, len(wholes[0]), cells))
    else:
        raise InputError(
            f"{body.place(0, 0)}: {brief(body.rows[0][0])} is a pair, but in this layout each player's "
            "payoffs have cells of their own. Write one number in each, or add --layout table."
        )
    exact = not inexact or inexact.isdisjoint(chain.from_iterable(body.rows))
    labels = tuple(map(distinct_labels, arrangement.labels))
    table = PayoffTable(labels, payoffs, denominator, exact=exact, notes=arrangement.notes)
    return table, len(wholes) == 1 and not arrangement.by_seat
