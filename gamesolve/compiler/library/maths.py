"""Numbers: the builtins, `math`, ranges and Fractions."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from operator import index
from typing import Any

from gamesolve.compiler.library.annotations import Comparison, End, Real
from gamesolve.compiler.library.models import MODELS, by_class, method, models
from gamesolve.compiler.library.ordering import is_among, slice_range
from gamesolve.compiler.library.primitives import (
    as_float,
    count_ones,
    float_power,
    is_known,
    is_number,
    leading_zeros,
    magnitude,
    make,
    parts,
    require,
    special,
    square_root,
    truncated,
    unsupported,
    wrong_type,
)
from gamesolve.compiler.library.strings import parsed


@models(bool)
def as_bool(value: object = False, /) -> bool:
    return True if value else False  # noqa: SIM210


@models(int)
@by_class
def as_int(value: Any = 0, /, base: int | None = None) -> int:
    if isinstance(value, str):
        return parsed(value, 10 if base is None else index(base))
    if base is not None or special(value, "__int__"):
        wrong_type()
    if isinstance(value, Fraction):
        return towards_zero(value)
    return truncated(value) if isinstance(value, float) else index(value)


@models(float)
@by_class
def to_float(value: Any = 0.0, /) -> float:
    if isinstance(value, Fraction):
        return value.numerator / value.denominator
    return as_float(value) if is_number(value) else wrong_type()


@models(abs, operator.abs)
@by_class
def absolute(value: Any, /) -> object:
    if isinstance(value, float):
        return magnitude(value)
    if not is_number(value) and not isinstance(value, Fraction):
        wrong_type()
    return -value if value < 0 else +value


@models(divmod)
@by_class
def quotient_and_remainder(one: float, other: float, /) -> tuple[float, float]:
    require(is_number(one) and is_number(other), "`divmod` gets other than ints")
    return one // other, one % other


@models(pow)
@by_class
def modular_power(base: int, exp: int, mod: int | None = None) -> Any:
    if mod is None:
        return base**exp
    require(exp >= 0 and mod != 0, "a modular power is negative")
    result, base = 1 % index(mod), index(base) % mod
    while exp:
        result, base, exp = result * base % mod if exp & 1 else result, base * base % mod, exp >> 1
    return result


@models(math.pow)
@by_class
def real_power(base: float, exponent: float, /) -> float:
    result = float_power(base, exponent)
    require(magnitude(result) < math.inf, "a power overflows, or divides by zero")
    return result


def power(base: Any, exponent: Any) -> Any:
    if isinstance(base, float) or isinstance(exponent, float) or (is_known(exponent) and exponent < 0):
        return real_power(base, exponent)
    require(exponent >= 0, "an int is raised to a negative power")
    if is_known(base) and base == 2:
        return 1 << exponent
    if is_known(exponent) and exponent == 2:
        return base * base
    result, base = 1, +base
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


@models(round)
@by_class
def rounded(number: Real) -> int:
    """To the nearest int, and a half to the even one."""
    below = math.floor(number)
    excess = 2 * (number - below)
    require(not isinstance(number, float) or not -0.5 < number < -0.49, "a float is too near a half")
    return below + (excess > 1 or (excess == 1 and below & 1 == 1))


@method("bit_length", int)
def bit_length(number: int) -> int:
    return 64 - leading_zeros(abs(number))


@method("bit_count", int)
def bit_count(number: int) -> int:
    return count_ones(abs(number))


@method("is_integer", float)
def is_integer(number: float) -> bool:
    return number == truncated(number)


@models(math.floor)
@by_class
def floor(number: Real, /) -> int:
    if isinstance(number, Fraction):
        return number.numerator // number.denominator
    return truncated(number) - (number < truncated(number)) if isinstance(number, float) else index(number)


@models(math.ceil)
def ceil(number: Real, /) -> int:
    return -floor(-number)


@models(math.trunc)
def towards_zero(number: Real, /) -> int:
    return floor(number) if number >= 0 else ceil(number)


@models(math.isnan)
def is_not_a_number(number: Real, /) -> bool:
    return float(number) != float(number)


@models(math.sqrt)
def root(number: float, /) -> float:
    require(number >= 0, "a square root is of a negative number")
    return square_root(float(number))


@models(math.isqrt)
def whole_root(number: int, /) -> int:
    found = truncated(root(index(number)))
    return found - (found * found > number) + ((found + 1) * (found + 1) <= number)


@models(math.copysign)
def with_sign(size: float, sign: float, /) -> float:
    require(sign != 0 or not isinstance(sign, float), "the sign of a zero is asked for")
    return abs(float(size)) if sign >= 0 else -abs(float(size))


@models(math.gcd)
def greatest_divisor(*numbers: int) -> int:
    found = 0
    for each in numbers:
        other = abs(index(each))
        while other:
            found, other = other, found % other
    return found


@models(math.lcm)
def least_multiple(*numbers: int) -> int:
    found = 1
    for each in numbers:
        found = abs(found // greatest_divisor(found, each) * each) if index(each) and found else 0
    return found


@models(math.prod)
def product(iterable: Iterable[int], /, *, start: int = 1) -> int:
    for each in iterable:
        start = start * each
    return start


@models(math.perm)
def arrangements(n: int, k: int | None = None, /) -> int:
    count = index(n if k is None else k)
    require(n >= 0 and count >= 0, "a count is negative")
    return product(range(n - count + 1, n + 1)) if count <= n else 0


@models(math.factorial)
def factorial(n: int, /) -> int:
    return arrangements(n)


@models(math.comb)
def choices(n: int, k: int, /) -> int:
    require(index(n) >= 0 and index(k) >= 0, "a count is negative")
    found = int(k <= n)
    for each in range(min(k, n - k)):
        found = found * (n - each) // (each + 1)
    return found


@models(range)
def new_range(first: int, stop: Any = ..., step: int = 1, /) -> object:
    if index(step) == 0:
        raise ValueError
    return (
        make(range, 0, index(first), 1)
        if stop is ...
        else make(range, index(first), index(stop), index(step))
    )


@method("__len__", range)
def range_size(span: range) -> int:
    start, stop, step = parts(span)
    count = (stop - start + step - (1 if step > 0 else -1)) // step
    return count if count > 0 else 0


@method("__bool__", range)
def range_is_filled(span: range) -> bool:
    return len(span) > 0


@method("__contains__", range)
@by_class
def range_holds(span: range, item: object) -> object:
    if not isinstance(item, int):
        return is_among(item, span)
    start, stop, step = parts(span)
    return (start <= item < stop if step > 0 else stop < item <= start) and (item - start) % step == 0


@method("__getitem__", range)
def range_item(span: range, place: int) -> int:
    if not -len(span) <= index(place) < len(span):
        raise IndexError
    return span.start + span.step * (place + len(span) if place < 0 else place)


def range_slice(span: range, start: End, stop: End, step: End) -> range:
    places = slice_range(len(span), start, stop, 1 if step is None else step)
    return range(
        span.start + span.step * places.start, span.start + span.step * places.stop, span.step * places.step
    )


@method("__reversed__", range)
def range_backwards(span: range) -> Iterator[int]:
    return iter(range(span.start + span.step * (len(span) - 1), span.start - span.step, -span.step))


def _part(place: int) -> Callable[[object], int]:
    return lambda record: parts(record)[place]


MODELS.update({vars(range)[name]: _part(place) for place, name in enumerate(["start", "stop", "step"])})
MODELS.update({vars(Fraction)[name]: _part(place) for place, name in enumerate(["numerator", "denominator"])})


@models(Fraction)
@by_class
def new_fraction(numerator: int | Fraction = 0, denominator: int | Fraction = 1) -> object:
    (top, below_top), (bottom, below_bottom) = _ratio(numerator), _ratio(denominator)
    top, bottom = top * below_bottom, bottom * below_top
    if bottom == 0:
        raise ZeroDivisionError
    divisor = greatest_divisor(top, bottom) if bottom > 0 else -greatest_divisor(top, bottom)
    return make(Fraction, top // divisor, bottom // divisor)


def _ratio(number: int | Fraction) -> tuple[int, ...]:
    return parts(number) if isinstance(number, Fraction) else (index(number), 1)


def _fraction_operator(
    exactly: Callable[[int, int, int, int], object],
    in_floats: Callable[[float, float], object],
    reflected: bool = False,
) -> Callable[[Fraction, object], object]:
    """`exactly` takes both numerators and denominators."""

    def operate(fraction: Fraction, other: Any) -> object:
        left, right = (other, fraction) if reflected else (fraction, other)
        if isinstance(other, float):
            return in_floats(float(left), float(right))
        return exactly(*_ratio(left), *_ratio(right)) if isinstance(other, int | Fraction) else NotImplemented

    return operate


for _name, _exactly in {
    "add": lambda a, b, c, d: Fraction(a * d + c * b, b * d),
    "sub": lambda a, b, c, d: Fraction(a * d - c * b, b * d),
    "mul": lambda a, b, c, d: Fraction(a * c, b * d),
    "truediv": lambda a, b, c, d: Fraction(a * d, b * c),
    "floordiv": lambda a, b, c, d: (a * d) // (b * c),
    "mod": lambda a, b, c, d: Fraction((a * d) % (b * c), b * d),
}.items():
    method(f"__{_name}__", Fraction)(_fraction_operator(_exactly, getattr(operator, _name)))
    method(f"__r{_name}__", Fraction)(_fraction_operator(_exactly, getattr(operator, _name), reflected=True))


def _fraction_comparison(holds: Comparison) -> Callable[[Fraction, object], object]:
    return _fraction_operator(
        lambda a, b, c, d: holds(a * d, c * b),
        lambda _one, _other: unsupported("a Fraction is compared with a float"),
    )


for _name in ("eq", "lt", "le", "gt", "ge"):
    method(f"__{_name}__", Fraction)(_fraction_comparison(getattr(operator, _name)))


@method("__pow__", Fraction)
def fraction_power(fraction: Fraction, exponent: int) -> Fraction:
    top, bottom = parts(fraction) if index(exponent) >= 0 else parts(fraction)[::-1]
    return Fraction(top ** abs(exponent), bottom ** abs(exponent))


@method("__neg__", Fraction)
def fraction_negated(fraction: Fraction) -> object:
    return make(Fraction, -fraction.numerator, fraction.denominator)


@method("__pos__", Fraction)
def fraction_itself(fraction: Fraction) -> Fraction:
    return fraction


@method("__bool__", Fraction)
def fraction_is_not_zero(fraction: Fraction) -> bool:
    return fraction.numerator != 0
