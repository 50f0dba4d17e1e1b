"""From the cells of a table's body to payoffs. One reading of commas and points must suit every cell."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from operator import neg
from typing import Final, Literal, NamedTuple

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import (
    COMMAS,
    MOST_DIGITS,
    Comma,
    Ratio,
    entries_in,
    is_bracketed,
    is_payoff,
    read_cell,
    tidied,
)
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import common_denominator

Reading = dict[str, tuple[Ratio, ...] | None]
"""What each different cell holds."""

BLANK_ADVICE: Final = " Or add --blank VALUE to fill every empty cell."
MANY_PLAYERS_ADVICE: Final = (
    "For more than two players, write a line for each cell: the moves, then the payoffs."
)

_MEANINGS = {"pair": "a pair of payoffs", "decimal": "a decimal", "thousands": "a number with thousands"}
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[- ]\d+|\d+/\d+/\d+")


class Spelling(NamedTuple):
    """What is known of how the numbers are written."""

    comma: Comma | None = None
    percent: Literal["all", "marked"] | None = None
    """Which numbers are percentages."""
    points_may_group: bool = False
    cure: str | None = None
    """The advice on commas for text that is not from a file, and so has no options."""


class Body(NamedTuple):
    """The cells that hold payoffs."""

    rows: Sequence[Sequence[str]]
    place: Callable[[int, int], str]
    """Where the user finds a cell, given its row and column here."""
    advice: Callable[[int, int], str] = lambda _row, _column: ""
    """A further cure for a bad cell."""


def read_payoffs(body: Body, spelling: Spelling, *, by_seat: bool = False) -> tuple[list[list[int]], int]:
    """The cells' one or two payoffs times a denominator, and that denominator.

    `by_seat` says that each row has the payoffs of one seat, so that no cell should be a pair.
    """
    comma, _, points_may_group, cure = spelling
    different = dict.fromkeys(chain.from_iterable(body.rows))
    accounts = any((comma or "," in text) and not is_bracketed(tidied(text)) for text in different)
    if comma:
        commas: Sequence[Comma] = [comma]
    elif any(_has_doubtful_comma(tidied(text)) for text in different if "," in text or not text.isascii()):
        commas = [each for each in COMMAS if each != "pair" or not by_seat]
    else:
        commas = ["thousands", "decimal"] if points_may_group else ["thousands"]
    readings: dict[Comma, Reading] = {
        each: {text: read_cell(text, each, accounts=accounts) for text in different} for each in commas
    }
    sound = {each: reading for each, reading in readings.items() if _sizes(reading).keys() in ({1}, {2})}
    if not sound:
        raise _bad_cell(
            body, max(readings.values(), key=lambda reading: _usual(reading)[1]), from_file=not cure
        )
    reading, *others = sound.values()
    if any(other != reading for other in others):
        raise _ambiguous(body, sound, cure)
    if spelling.percent == "all":
        reading = {text: cell and _as_percentages(text, cell) for text, cell in reading.items()}
    elif not spelling.percent and any("%" in tidied(text) for text in different):
        for part in (
            [body._replace(rows=[row if row is own else [] for row in body.rows]) for own in body.rows]
            if by_seat
            else [body]
        ):
            _refuse_mixed_percentages(part, reading, from_file=not cure)
    denominators = {below for cell in reading.values() for _, below in cell or ()}
    common = common_denominator(denominators, 2 * len(different))

    def payoffs(seat: int) -> list[int]:
        wholes = {text: cell[seat][0] * (common // cell[seat][1]) for text, cell in reading.items() if cell}
        return list(map(wholes.__getitem__, chain.from_iterable(body.rows)))

    return [payoffs(seat) for seat in range(_usual(reading)[0])], common


def for_both(payoffs: Sequence[Sequence[int]]) -> tuple[Sequence[int], ...]:
    """Where only the row player's payoffs are given, the game is zero-sum."""
    return tuple(payoffs) if len(payoffs) == 2 else (payoffs[0], list(map(neg, payoffs[0])))


def _marked(text: str, cell: tuple[Ratio, ...]) -> Sequence[bool]:
    """For each number in a cell, whether it has a percent sign."""
    text = tidied(text)
    if text.count("%") in (0, len(cell)):
        return ["%" in text] * len(cell)
    last = text.rstrip(' )]"').endswith("%")
    return not last, last


def _as_percentages(text: str, cell: tuple[Ratio, ...]) -> tuple[Ratio, ...]:
    marks = _marked(text, cell)
    return tuple(
        (above, below * (1 if marked else 100)) for (above, below), marked in zip(cell, marks, strict=True)
    )


def _refuse_mixed_percentages(body: Body, reading: Reading, *, from_file: bool) -> None:
    """Beside 50%, a share such as 0.2 is plain; but 20 may be a percentage that has lost its sign."""
    cells = {text: cell for text in set(chain.from_iterable(body.rows)) if (cell := reading[text])}
    for seat in range(_usual(reading)[0]):
        plain = {text: cell[seat] for text, cell in cells.items() if not _marked(text, cell)[seat]}
        large = {text for text, (above, below) in plain.items() if abs(above) > below}
        if len(plain) < len(cells) and (found := _find(body, large.__contains__)):
            options = "Add --percent all if it is a percentage too, or --percent marked if it is not."
            raise InputError(
                f"{body.place(*found[:2])}: {brief(found[2].strip())} has no percent sign, but other cells "
                "have, so it is ambiguous. "
                f"{options if from_file else 'Write the sign on every number, or on none.'}"
            )


def _has_doubtful_comma(text: str) -> bool:
    plain_pair = is_bracketed(text) and text.count(",") == 1 and ";" not in text
    return not plain_pair and bool(re.search(r",\d", text))


def _sizes(reading: Reading) -> Counter[int]:
    return Counter(len(cell or ()) for cell in reading.values())


def _usual(reading: Reading) -> tuple[int, int]:
    """How many payoffs most cells hold, and how many different cells do."""
    return next(((size, count) for size, count in _sizes(reading).most_common() if size), (1, 0))


def _find(body: Body, wanted: Callable[[str], bool]) -> tuple[int, int, str] | None:
    cells = ((row, column, text) for row, own in enumerate(body.rows) for column, text in enumerate(own))
    return next((cell for cell in cells if wanted(cell[2])), None)


def date_fault(text: str) -> str | None:
    """What to say of a date that stands where a number should; None for other text."""
    if not _DATE.fullmatch(text):
        return None
    return f"{brief(text)} is a date, which a spreadsheet may have made of a fraction. Type it as a decimal."


def _bad_cell(body: Body, reading: Reading, *, from_file: bool) -> InputError:
    size = _usual(reading)[0]
    found = _find(body, lambda text: not reading[text] and not is_payoff(text)) or _find(
        body, lambda text: len(reading[text] or ()) != size
    )
    assert found
    row, column, text = found
    shown = brief(text.strip())
    if not tidied(text):
        fault = "the cell is empty. Give it a payoff; write 0 for none." + BLANK_ADVICE * from_file
    elif date := date_fault(text.strip()):
        fault = date
    elif len(text) > MOST_DIGITS or re.fullmatch(r"[-+\d.]+[eE][-+]?\d{4,}", text.strip()):
        fault = f"{shown} has more than {MOST_DIGITS:,} digits, which is the limit."
    elif len(entries_in(tidied(text))) > 2:
        fault = f"{shown} is not a payoff. {MANY_PLAYERS_ADVICE}"
    elif not is_payoff(text):
        fault = f"{shown} is not a payoff. Write a number such as 3, -0.5 or 1/3, or a pair such as (3, 0)."
        if from_file and (row == column or tidied(text) == "-") and len(text.strip()) < 5:
            fault += " If it marks an empty cell, add --blank VALUE."
    elif reading[text] and not (size == 1 and read_cell(text, "decimal") != reading[text]):
        kinds = "one number, but others hold a pair" if size == 2 else "a pair, but others hold one number"
        fault = f"{shown} is {kinds}. Write every cell in the same way."
    else:
        fault = f"{shown} does not use commas and points as the other cells do. Write them all in one way."
    return InputError(f"{body.place(row, column)}: {fault}{body.advice(row, column)}")


def _ambiguous(body: Body, readings: dict[Comma, Reading], cure: str | None) -> InputError:
    found = _find(body, lambda text: len({reading[text] for reading in readings.values()}) > 1)
    assert found
    row, column, text = found
    by_result = {reading[text]: comma for comma, reading in readings.items()}
    meanings = {comma: _MEANINGS[comma] for comma in by_result.values()}
    if "," not in text:
        meanings = {"thousands": _MEANINGS["decimal"], "decimal": _MEANINGS["thousands"]}
    options = ", or ".join(f"--comma {comma} for {meaning}" for comma, meaning in meanings.items())
    return InputError(
        f"{body.place(row, column)}: {brief(text.strip())} is ambiguous. It could be "
        f"{' or '.join(meanings.values())}, and no other cell settles which. {cure or f'Add {options}.'}"
    )
