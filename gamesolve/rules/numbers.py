"""Numbers as people write them, read exactly."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Rational, Real
from typing import TypeAlias

from gamesolve.errors import InputError

Exact: TypeAlias = int | Fraction
Number: TypeAlias = int | Fraction | float
Payoffs: TypeAlias = tuple[Exact, ...]

_DECIMAL_DIGITS = 12
_LARGEST_DENOMINATOR = 10**6
_LAST_PLACE_UNITS = 8
_MOST_DIGITS = 4000


def read_number(value: object) -> tuple[Exact, bool]:
    """The number that a value stands for, and whether that is surely what its author meant."""
    if type(value) is int:
        return value, True
    if isinstance(value, Fraction):
        return simplest(value), True
    if isinstance(value, Integral) or type(value).__name__ in ("bool", "bool_"):
        return int(value), True  # type: ignore[call-overload]
    if isinstance(value, Rational):
        return simplest(Fraction(int(value.numerator), int(value.denominator))), True
    if isinstance(value, Decimal) and value.is_finite():
        return simplest(Fraction(value)), True
    if isinstance(value, Real) and math.isfinite(value):
        return _read_float(float(value), str(value))
    raise InputError(f"{value!r} is not a finite number.")


@lru_cache(maxsize=4096)
def _read_float(value: float, printed: str) -> tuple[Exact, bool]:
    decimal = Decimal(printed)
    if len(decimal.normalize().as_tuple().digits) <= _DECIMAL_DIGITS:
        return simplest(Fraction(decimal)), True
    binary = Fraction(value)
    near = binary.limit_denominator(_LARGEST_DENOMINATOR)
    if abs(near - binary) <= _LAST_PLACE_UNITS * math.ulp(value):
        return simplest(near), True
    return simplest(binary), False


def simplest(number: Fraction) -> Exact:
    return number.numerator if number.denominator == 1 else number


def parse_number(text: str) -> Fraction:
    """Read `7/10`, `0.7`, `70%`, `1e-3`, `10^18`, `1_000` or `1,000,000`."""
    cleaned = text.strip().replace("−", "-").replace("**", "^")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", cleaned):
        cleaned = re.sub("[, ]", "", cleaned)
    try:
        if cleaned.endswith("%"):
            return parse_number(cleaned[:-1]) / 100
        if power := re.fullmatch(r"(\d+)\s*\^\s*(\d+)\s*(?:([-+])\s*(\d+))?", cleaned):
            base, exponent = int(power[1]), int(power[2])
            _check_digits(text, exponent * math.log10(base or 1))
            return Fraction(base**exponent + (int(power[3] + power[4]) if power[3] else 0))
        if scientific := re.search(r"[eE][-+]?([\d_]+)$", cleaned):
            _check_digits(text, int(scientific[1]))
        return Fraction(re.sub(r"\s*/\s*", "/", cleaned))
    except InputError:
        raise
    except (ValueError, ZeroDivisionError, OverflowError):
        raise InputError(f"{text!r} is not a number. Write it like 3, 0.7, 7/10 or 10^6.") from None


def parse_integer(text: str) -> int:
    """Read a whole number in any form that `parse_number` takes."""
    if re.fullmatch(r"\s*[-+]?[1-9]\d{0,2}\.000\s*", text):
        whole, _, _ = text.strip().partition(".")
        raise InputError(f"{text!r} could be {whole} or {whole}000. Write it without the point.")
    try:
        number = parse_number(text)
    except InputError as error:
        raise InputError(str(error).replace("3, 0.7, 7/10 or 10^6", "21, 1,000,000 or 10^6")) from None
    if number.denominator != 1:
        raise InputError(f"{text!r} is not a whole number.")
    return number.numerator


def _check_digits(text: str, digits: float) -> None:
    if digits > _MOST_DIGITS:
        raise InputError(f"{text!r} has more than {_MOST_DIGITS:,} digits, which is the limit.")


def number_text(number: Number) -> str:
    """A string that `Fraction` parses, however many digits it takes."""
    if isinstance(number, float):
        return repr(float(number) + 0.0)
    # Unlike int, Decimal prints any number of digits.
    whole = str(Decimal(number.numerator))
    return whole if number.denominator == 1 else f"{whole}/{Decimal(number.denominator)}"
