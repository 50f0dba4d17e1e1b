"""Cells of CSV that a spreadsheet neither runs nor changes when it opens the file."""

import re
from fractions import Fraction
from typing import Final

from gamesolve.rules.numbers import number_text
from gamesolve.views.words import decimal_text

LAST_YEAR: Final = 9999

_LAST_DAY = 31
_DIGITS_KEPT = 15
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_AMOUNT, _CURRENCY = r"[-+]?[.,]?\d[\d.,]*", "[$¢£¥€₹₩₽]"
_NOT_KEPT = re.compile(
    rf"""
      [-=+@－＝＋＠].*                                        # a formula
    | (?:\d+[ ])? \d+ (?:[ ]*[-/:][ ]*\d+)+                  # a date, a time or a fraction: 1-3, 2:1, 1 1/2
    | \d+\.\d+\.\d+ | \d+[ ]?[ap]m                           # 1.2.3, 5pm
    | \d+[-/ ]?{_MONTH}(?:[-/ ]?\d+)? | {_MONTH}[-/ ]?\d+    # 2-Jan, March 1
    | 0\d+ | \d*\.\d*0 | \.\d+ | \d{{{_DIGITS_KEPT + 1},}}   # digits that would be lost: 011, 0.70
    | [\d.]+e[-+]?\d+ | \([\d.]+\)                           # 1e2 would become 100, and (3) would become -3
    | \d+\. | \(?\d+(?:,\d{{3,}})+(?:\.\d*)?\)?              # 1. would become 1, and 1,000 would become 1000
    | \(?(?:{_CURRENCY}[ ]?{_AMOUNT} | {_AMOUNT}[ ]?(?:%|{_CURRENCY}))\)?        # $5, 50%
    | (?:\d+[-/]\d+[-/]\d+[ T])? \d+(?::\d+)+(?:\.\d+)?(?:[ ]?[ap]m)?            # 1:30 pm, 2020-01-02 3:04
    | {_MONTH}[ ]\d+,[ ]?\d+                                 # March 1, 2020
    | true | false | \#(?:n/a | name\? | (?:div/0|null|num|ref|value)!)          # a truth value or an error
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def guarded(text: str) -> str:
    """Text, after an apostrophe if a spreadsheet would take it for something else."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else cell


def number_cell(number: int | float | Fraction) -> str:
    """A number in full, but a decimal for a fraction that would become a date, as 2/3 would."""
    if isinstance(number, float):
        return str(number)
    if number.denominator == 1:
        return str(number) if abs(number) < 10**_DIGITS_KEPT else f"'{number_text(number)}"
    return decimal_text(number, _DIGITS_KEPT) if looks_like_a_date(number) else number_text(number)


def looks_like_a_date(number: int | Fraction) -> bool:
    """Whether a fraction could be a day or a month, with a month or a year."""
    least, most = sorted((abs(number.numerator), number.denominator))
    return number.denominator > 1 and least <= _LAST_DAY and most <= LAST_YEAR


def _needs_guard(text: str) -> bool:
    # Text that looks guarded already is guarded again, so that `unguarded` restores it.
    return bool(_NOT_KEPT.fullmatch(text.lstrip("'").strip()))
