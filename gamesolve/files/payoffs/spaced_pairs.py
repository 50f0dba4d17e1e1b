"""Pairs that are written with only a space, a bar or a slash between the two payoffs, as in `3 0`."""

import re
from collections.abc import Callable
from functools import cache

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import is_bracketed, is_payoff, tidied
from gamesolve.files.payoffs.grid import Hints, Row

Split = Callable[[str], list[str]]

_ROWS_JUDGED = 30
_CELLS_JUDGED = 100


def spaced_pair(cell: str) -> list[str]:
    """The two payoffs, if a cell could be such a pair. It may be one number too, as 1 200 and 1 1/2 are."""
    text = cell.strip()
    parts = re.split(r"\s*\|\s*|[ \r\n]+", text[1:-1].strip() if is_bracketed(text) else text)
    if (
        len(parts) != 2
        or re.match(r"0\d", parts[1])
        or any(re.search(r"^[,;(]|[,;)]$", part) for part in parts)
    ):
        return []
    return parts if all(map(is_payoff, parts)) else []


def with_bracketed_pairs(rows: list[Row], hints: Hints, comma: str | None) -> list[Row]:
    """The rows, with such pairs written in brackets, if that is how most payoffs are written."""
    for split, could_mislead in (
        (spaced_pair, _could_be_thousands),
        (_slashed_pair, _is_an_unlikely_fraction),
    ):
        pairs, singles = _sampled(rows, split)
        if not pairs or singles > len(pairs):
            continue
        if split is spaced_pair and not all(is_payoff(cell) for _, cell in pairs):
            # In one row by itself, as in "1 -1, -1 1", the commas more likely part two rows.
            if len(rows) > 1 or is_bracketed(tidied(pairs[0][1])):
                return _bracketed(rows, split)
        elif not singles and comma == "pair":
            return _bracketed(rows, split)
        elif not singles and not comma and (doubtful := [each for each in pairs if could_mislead(each[1])]):
            place, cell = doubtful[0]
            raise InputError(
                f"{hints.place(*place)}: {cell.strip()!r} is ambiguous. It could be a pair of payoffs or one "
                "number. Add --comma pair for a pair, or --comma thousands for one number."
            )
    return rows


def _sampled(rows: list[Row], split: Split) -> tuple[list[tuple[tuple[Row, int], str]], int]:
    """The pairs among the last rows, with their places; and how many other numbers stand beside them."""
    pairs, singles = [], 0
    for row in rows[-_ROWS_JUDGED:]:
        cells = row.cells[:_CELLS_JUDGED]
        found = [((row, place), cell) for place, cell in enumerate(cells) if split(cell)]
        pairs += found
        # Labels may be numbers too, so a plain first cell and any row before the first pair are left out.
        others = cells[" " not in cells[0].strip() :] if pairs else []
        singles += sum(is_payoff(cell) and not split(cell) for cell in others)
    return pairs, singles


def _slashed_pair(cell: str) -> list[str]:
    found = re.fullmatch(r"\s*(-?[\d.]+) ?/ ?(-?[\d.]+)\s*", cell)
    return list(found.groups()) if found else []


def _could_be_thousands(cell: str) -> bool:
    return bool(re.fullmatch(r"-?\d{1,3} \d{3}", cell.strip()))


def _is_an_unlikely_fraction(cell: str) -> bool:
    above, below = _slashed_pair(cell)
    return (above != "1" and below in (above, "1")) or (not is_payoff(cell) and above != "1")


def _bracketed(rows: list[Row], split: Split) -> list[Row]:
    @cache
    def bracketed(cell: str) -> str:
        return f"({'; '.join(parts)})" if (parts := split(cell)) else cell

    return [Row(row.number, list(map(bracketed, row.cells))) for row in rows]
