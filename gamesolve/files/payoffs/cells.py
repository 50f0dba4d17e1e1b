"""One cell of a payoff table as people type it: a number, or a pair of numbers."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, TypeAlias, get_args
from unicodedata import numeric

Comma: TypeAlias = Literal["pair", "decimal", "thousands"]
"""What a comma between digits does. Unless it is the decimal mark, the point is."""

COMMAS: tuple[Comma, ...] = get_args(Comma)

Ratio: TypeAlias = tuple[int, int]
"""A numerator and a denominator. Making a Fraction of each of millions of cells would take too long."""

MOST_DIGITS = 4000

_TIDY = str.maketrans(
    {
        **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d", "-"),
        **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000\t\r\n", " "),
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060", ""),
        **dict(zip("\uff0b\uff05\uff0e\uff0c\uff08\uff09\u2044\u2019", "+%.,()/'", strict=True)),
    }
)
_PLAIN = re.compile(r"(-?[0-9]{1,99})(?:\.([0-9]{1,99}))?")
_MONEY = "[$€£¥₹]"
_DECORATED = re.compile(rf"(?:{_MONEY} ?)?([-+]?) ?(?:{_MONEY} ?)?(.+?) ?(?:(%)|{_MONEY})?")
_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)")
_ONE_CHARACTER_FRACTION = re.compile(r"(\d*) ?([¼-¾⅐-⅞])")
_NOT_AS_AN_INTEGER_IS_WRITTEN = re.compile(r"[-+]0|[-+]?0\d.*")


def tidied(text: str) -> str:
    """A cell without its padding, and with look-alike characters made plain."""
    return (text if text.isascii() else text.translate(_TIDY)).strip()


def is_bracketed(text: str) -> bool:
    """Whether round or square brackets enclose a tidied cell."""
    return text[:1] + text[-1:] in ("()", "[]")


def read_cell(text: str, comma: Comma, *, accounts: bool = False) -> tuple[Ratio, ...] | None:
    """The one or two payoffs in a cell; None if it holds none.

    Brackets round one number mark a loss. `accounts` says that they do so in a cell like (1,5) too.
    """
    if plain := _PLAIN.fullmatch(text):
        if not plain[2]:
            return ((int(text), 1),)
        if comma != "decimal":
            return ((int(plain[1] + plain[2]), 10 ** len(plain[2])),)
    # Spreadsheets write ="5" or '5 to keep a cell as text.
    text = re.sub(r"""^="(.*)"$|^'""", r"\1", tidied(text))
    bracketed = is_bracketed(text)
    inside = text[1:-1].strip() if bracketed else text
    parts = re.split(" *; *" if ";" in inside else " *, +| +, *|,(?=[-+])", inside)
    if len(parts) == 1 and inside.count(",") == 1 and (comma == "pair" or (bracketed and not accounts)):
        parts, comma = inside.split(","), "pair"
        if not bracketed and (
            any(map(_NOT_AS_AN_INTEGER_IS_WRITTEN.fullmatch, parts)) or inside.count("%") == 1
        ):
            return None
    numbers = [number for part in parts if (number := _number(part, comma))]
    if len(numbers) != len(parts) or len(parts) > 2:
        return None
    if bracketed and len(numbers) == 1:
        return ((-numbers[0][0], numbers[0][1]),) if text[0] == "(" and not re.match("[-+]", inside) else None
    return tuple(numbers)


@lru_cache(maxsize=4096)
def is_payoff(text: str) -> bool:
    """Whether a cell holds one payoff or two, by some reading of its commas."""
    return any(read_cell(text, comma) for comma in COMMAS)


def entries_in(cell: str) -> list[str]:
    """The numbers in a cell such as (1, 2, 3); none unless it is brackets round numbers."""
    if not is_bracketed(cell):
        return []
    entries = re.split(r"\s*;\s*" if ";" in cell else r"\s*,\s*|\s+", cell[1:-1].strip())
    return entries if all(map(is_payoff, entries)) else []


def _number(text: str, comma: Comma) -> Ratio | None:
    decorated = _DECORATED.fullmatch(text) if len(text) <= 2 * MOST_DIGITS else None
    try:
        if not decorated or not (size := _unsigned(decorated[2], comma)):
            return None
    except ValueError:  # more digits than Python reads
        return None
    return -size[0] if decorated[1] == "-" else size[0], size[1] * (100 if decorated[3] else 1)


def _unsigned(text: str, comma: Comma) -> Ratio | None:
    if decimal := _decimal_pattern(comma).fullmatch(text):
        places = decimal["places"] or ""
        digits, power = re.sub(r"\D", "", decimal["whole"]) + places, int(decimal["power"] or 0) - len(places)
        if not digits or abs(power) > MOST_DIGITS:
            return None
        return int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0)
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = int(fraction[1] or 0), int(fraction[2]), int(fraction[3])
        return (whole * below + above, below) if below and (not whole or above < below) else None
    if fraction := _ONE_CHARACTER_FRACTION.fullmatch(text):
        return (
            int(fraction[1] or 0) + Fraction(numeric(fraction[2])).limit_denominator(10)
        ).as_integer_ratio()
    return None


@cache
def _decimal_pattern(comma: Comma) -> re.Pattern[str]:
    mark, grouping = {"pair": (".", ""), "decimal": (",", "."), "thousands": (".", ",")}[comma]
    whole = rf"[1-9]\d{{0,2}}(?P<group>[ '{grouping}])\d{{3}}(?:(?P=group)\d{{3}})*|\d*"
    return re.compile(
        rf"(?P<whole>{whole})(?:[{mark}](?P<places>\d*)(?<!,))?(?:[eE](?P<power>[-+]?\d{{1,9}}))?"
    )
