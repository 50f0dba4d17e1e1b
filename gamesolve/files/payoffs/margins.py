"""Totals and extremes in a table's margin, which would pass for one more move."""

import re
from collections.abc import Sequence

from gamesolve.errors import InputError
from gamesolve.files.payoffs.layout import Layout
from gamesolve.rules.payoff_table import PayoffTable

_HEADING = re.compile(r"\b(totals?|sums?|means?|averages?|(min|max)(imum|ima|imin|imax)?)\b", re.IGNORECASE)


def refuse_margins(table: PayoffTable, layout: Layout) -> None:
    for seat, kind in enumerate(("row", "column")):
        label = table.labels[seat][-1]
        if table.shape[seat] > 2 and _HEADING.search(label):
            *moves, margin = table.rows(seat, table.wholes[0])
            if label.lower() in ("total", "totals", "grand total") or _summarises(margin, moves):
                place = layout.body.place(*((len(moves), 0) if seat == 0 else (0, len(moves))))
                raise InputError(
                    f"{place}: the {kind} {label!r} seems to sum up the others. "
                    "Delete it; or if it is a move, add --labels both (or rows, or columns)."
                )


def _summarises(margin: Sequence[int], moves: Sequence[Sequence[int]]) -> bool:
    lines = list(zip(*moves, strict=True))
    is_mean = [each * len(moves) for each in margin] == list(map(sum, lines))
    return is_mean or list(margin) in (list(map(sum, lines)), list(map(min, lines)), list(map(max, lines)))
