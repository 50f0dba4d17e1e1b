"""Totals and extremes in a table's margin, which would pass for one more move."""

import re
from collections.abc import Sequence

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import Body
from gamesolve.rules.payoff_table import PayoffTable

_HEADING = re.compile(r"\b(totals?|sums?|means?|averages?|(min|max)(imum|ima|imin|imax)?)\b", re.IGNORECASE)


def refuse_margins(table: PayoffTable, body: Body, *, by_seat: bool) -> None:
    """Raise `InputError` if the last row or column is headed as a summary, and is one."""
    for seat, kind in enumerate(("row", "column")):
        label = table.labels[seat][-1]
        if table.shape[seat] > 2 and _HEADING.search(label):
            *moves, margin = table.rows(seat, table.wholes[0])
            if label.lower() in ("total", "totals", "grand total") or _summarises(margin, moves):
                cell = len(moves) * table.strides[seat]
                place = body.place(
                    *((0, cell) if by_seat or len(body.rows) == 1 else divmod(cell, table.shape[1]))
                )
                raise InputError(
                    f"{place}: the {kind} {label!r} seems to sum up the others. "
                    "Delete it; or if it is a move, add --labels both (or rows, or columns)."
                )


def _summarises(margin: Sequence[int], moves: Sequence[Sequence[int]]) -> bool:
    lines = list(zip(*moves, strict=True))
    is_mean = [each * len(moves) for each in margin] == list(map(sum, lines))
    return is_mean or list(margin) in (list(map(sum, lines)), list(map(min, lines)), list(map(max, lines)))
