"""One cell of a payoff table as people type it: a number, or a pair of numbers."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Final, Literal, TypeAlias, get_args
from unicodedata import numeric

from gamesolve.rules.blame import brief
from gamesolve.views.spreadsheets import unguarded

Comma: TypeAlias = Literal["pair", "decimal", "thousands"]
"""What a comma between digits does. Unless it is the decimal mark, the point is."""

COMMAS: tuple[Comma, ...] = get_args(Comma)

Ratio: TypeAlias = tuple[int, int]
"""A numerator and a denominator. Making a Fraction of each of millions of cells would take too long."""

MOST_DIGITS = 4000

NO_NUMBER: Final = re.compile(
    r"[-+\u2212]?(nan|inf(inity)?|∞)|n/?a|null|#[A-Z/0]+[!?]?|[-?]+|\d+/0", re.IGNORECASE
)
"""What stands where a number is missing or broken. It must not pass for a label."""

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
_LOOSE_PAIR = re.compile(r"([^\s|]*[^\s|,;])(?:\s+|\s*\|\s*)(?!0\d)([^\s|,;][^\s|]*)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[-. ]+[A-Za-z]{3}|[A-Za-z]{3}[- ]\d+|\d+/\d+/\d+")


def tidied(text: str) -> str:
    """A cell without its padding, and with look-alike characters made plain."""
    return (text if text.isascii() else text.translate(_TIDY)).strip()


def is_bracketed(text: str) -> bool:
    """Whether round or square brackets enclose a tidied cell."""
    return text[:1] + text[-1:] in ("()", "[]")


def loose_pair(text: str) -> list[str]:
    """The halves of a tidied cell that only a space or a bar parts, as in `3 0`. Else none."""
    found = _LOOSE_PAIR.fullmatch(text)
    return list(found.groups()) if found else []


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
    elif (loose := loose_pair(inside)) and (comma == "pair" or not _number(inside, comma)):
        parts = loose if all(_number(part, comma) for part in loose) else parts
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


def is_marked_pair(text: str) -> bool:
    """Whether a tidied cell can only be two payoffs."""
    return (is_bracketed(text) or bool(re.search(r"[\s|]", text))) and len(
        read_cell(text, "thousands") or ()
    ) == 2


def date_fault(text: str) -> str | None:
    """What to say of a date that stands where a number should; None for other text."""
    if not _DATE.fullmatch(text):
        return None
    return f"{brief(text)} is a date, which a spreadsheet may have made of a fraction. Type it as a decimal."


def entries_in(cell: str) -> list[str]:
    """The numbers in a cell such as (1, 2, 3); none unless it is brackets round numbers."""
    if not is_bracketed(cell):
        return []
    entries = re.split(r"\s*;\s*" if ";" in cell else r"\s*,\s*|\s+", cell[1:-1].strip())
    return entries if all(map(is_payoff, entries)) else []


def is_word(text: str) -> bool:
    """Whether a cell can only be a label."""
    return bool(text) and not is_payoff(text) and not NO_NUMBER.fullmatch(text)


def values(texts: Iterable[str]) -> list[Fraction]:
    """The number in each cell; none at all unless each holds just one."""
    cells = [read_cell(text, "thousands") or read_cell(text, "decimal") or () for text in texts]
    return [Fraction(*cell[0]) for cell in cells] if all(len(cell) == 1 for cell in cells) else []


def rises(texts: Sequence[str]) -> bool:
    """Whether the cells are numbers, each above the last."""
    numbers = values(texts)
    return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))


def counts(texts: Sequence[str], at_least: int = 2) -> bool:
    """Whether the cells count up from 0 or from 1."""
    numbers = values(texts) if len(texts) >= at_least and values(texts[:1]) in ([0], [1]) else []
    return bool(numbers) and all(b == a + 1 for a, b in pairwise(numbers))


def numbers_moves(texts: Sequence[str], at_least: int) -> bool:
    """Whether the cells run as moves are numbered or priced: 1, 2, 3, or 0, 1, 2, or 10, 20, 30."""
    if len(texts) < at_least or not rises(texts[:2]):
        return False
    first, second = values(texts[:2])
    step = second - first
    is_round = first in (0, step) and (step == 1 or step % 5 == 0)
    return is_round and values(texts) == [first + step * place for place in range(len(texts))]


def label_in(cell: str) -> str:
    """A label without its padding, or the apostrophe that keeps a spreadsheet from changing it."""
    return unguarded(cell.strip().strip("\ufeff\u200b"))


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
