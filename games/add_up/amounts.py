"""Steps and totals with a decimal point, such as money. The game counts them in whole units."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import Any

from attrs import frozen

from gamesolve import InputError, LimitError
from gamesolve.toolkit import parse_integer, parse_number

from .steps import RANGE_MARK, Steps, decimal_text, read_steps, runs_of

MOST_DECIMAL_STEPS = 10_000
MOST_PLACES = 9

_CURRENCY = re.compile(r"[$£€]\s*")
_DECIMAL = re.compile(r"(?<![.\d])\d*\.(\d+)(?![\deE])")
_FORMS = "Write decimals like 0.05,0.10,0.25 or 0.01-0.10."


@frozen
class Unit:
    """The greatest amount of which every step and total is a multiple: `size` in the last of `places`."""

    size: int = 1
    places: int = 0

    @classmethod
    def of(cls, totals: Iterable[int | Decimal], sets: Iterable[Steps]) -> "Unit":
        """Whole numbers are their own units, whatever they have in common."""
        totals, sets = list(totals), list(sets)
        if not any(each.places for each in sets):
            if odd := next((each for each in totals if isinstance(each, Decimal)), None):
                raise InputError(f"{odd} is not a whole number, as every step is. {_FORMS}")
            return cls()
        if any(each.names for each in sets):
            raise InputError(f"A named set of whole numbers cannot go with decimal steps. {_FORMS}")
        places = max([*(each.places for each in sets), *map(_places, map(str, totals))])
        amounts = [*map(Fraction, totals), *(amount for each in sets for amount in _members(each))]
        return cls(gcd(*(int(amount * 10**places) for amount in amounts)), places)

    def count(self, amount: int | Decimal | Fraction) -> Fraction:
        """How many units make an amount."""
        return Fraction(amount) * Fraction(10**self.places, self.size)

    def counted(self, steps: Steps) -> Steps:
        """A set in units, without any member that is no whole number of them."""
        if not (self.places or steps.places):
            return steps
        counts = map(self.count, _members(steps))
        return Steps(runs_of(int(each) for each in counts if each.denominator == 1), (), steps.factors)

    def text(self, count: int) -> str:
        """An amount, to the same number of places as all the others."""
        return decimal_text(count * self.size, self.places)

    def amount(self, count: int) -> Any:
        """An `int`, or in a game of decimals the shortest `Decimal`."""
        return Decimal(self.text(count).rstrip("0").rstrip(".")) if self.places else count


def read_total(given: int) -> Any:
    """An `int` if it is whole, and else a `Decimal`. From Python too, it may come as 1e18 or "10^18"."""
    if type(given) is int:
        return given
    text = _CURRENCY.sub("", str(given)).strip()
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", text) and not isinstance(given, Decimal):
        raise InputError(
            f"The point in {text!r} could mark thousands. Write {text.replace('.', '')} or {text[:-1]}."
        )
    number = parse_number(text)
    if number.denominator == 1:
        return parse_integer(text)
    places = next(
        (each for each in range(_places(text), MOST_PLACES + 1) if number * 10**each % 1 == 0), None
    )
    if places is None:
        raise InputError(f"{text!r} is neither a whole number nor a decimal of up to {MOST_PLACES} places.")
    return Decimal(decimal_text(int(number * 10**places), places))


def read_amounts(given: str | int | Iterable[object] | Steps) -> Steps:
    """As `read_steps`, but the members may be decimals."""
    if isinstance(given, Steps | range):
        return read_steps(given)
    if not isinstance(given, str):
        members: list[Any] = list(given) if isinstance(given, Iterable) else [given]
        if all(type(each) is int for each in members):
            return read_steps(members)
        given = ",".join(each if isinstance(each, str) else str(read_total(each)) for each in members)
    text = _CURRENCY.sub("", given)
    if not any(map(int, _DECIMAL.findall(text))):
        return read_steps(text)
    body = re.sub(rf"(?<=\d)\s*{RANGE_MARK}\s*(?=\.?\d)", "-", text.strip().strip("{}[]()"))
    places = max(map(len, _DECIMAL.findall(body)))
    pieces = re.findall(r"[^\s,;]+", re.sub(r"\b(and|or)\b", ",", body))
    factors = [each for each in pieces if each.startswith(("x", "*", "×"))]
    runs = [run for each in pieces if each not in factors for run in _runs(each, places)]
    return Steps(runs_of(runs), (), read_steps(",".join(factors)).factors if factors else (), places)


def optional_amounts(given: str | int | Iterable[object] | Steps | None) -> Steps | None:
    """`read_amounts`, for a field that may be left out."""
    return None if given is None or given == "none" else read_amounts(given)


def forbidden_totals(given: str | int | Iterable[object] | Steps | None) -> Steps | None:
    """Totals are written as steps are. An empty collection forbids nothing."""
    if not isinstance(given, str | Steps) and isinstance(given, Iterable) and not (given := list(given)):
        return None
    try:
        totals = optional_amounts(given)
    except InputError as error:
        raise InputError(re.sub(r"\bstep(s?)\b", r"total\1", str(error))) from None
    if totals and totals.factors:
        raise InputError(f"x{totals.factors[0]} is not a total. List the totals, as in 13 or 10-12,20.")
    return totals


def _places(text: str) -> int:
    return len(found[1]) if (found := _DECIMAL.search(text)) else 0


def _members(steps: Steps) -> Iterator[Fraction]:
    _check_count(sum(run.stop - run.start for run in steps.runs))
    return (Fraction(each, 10**steps.places) for run in steps.runs for each in run)


def _runs(piece: str, places: int) -> Iterable[int]:
    """A decimal or a range of them, in the last of so many places."""
    if not (found := re.fullmatch(r"\+?(\d*\.?\d+)(?:-(\d*\.?\d+))?", piece)):
        raise InputError(f"{piece!r} is not a decimal step or a range of them. {_FORMS}")
    ends = found[1], found[2] or found[1]
    low, high = (int(Fraction(read_total(each)) * 10**places) for each in ends)  # type: ignore[arg-type]
    if not low:
        raise InputError(f"A step of {found[1]} is not allowed. Every step must be above 0.")
    if high < low:
        raise InputError(f"The range {piece} runs backwards. Write it {ends[1]}-{ends[0]}.")
    stride = 10 ** (places - max(map(_places, ends)))
    if found[2] and _places(piece) and low != stride:
        raise InputError(f"The range {piece} does not say how far apart its steps are. List them. {_FORMS}")
    _check_count((high - low) // stride)
    return range(low, high + 1, stride)


def _check_count(count: int) -> None:
    if count > MOST_DECIMAL_STEPS:
        raise LimitError(f"A set has over {MOST_DECIMAL_STEPS:,} members, which is the limit with decimals.")
