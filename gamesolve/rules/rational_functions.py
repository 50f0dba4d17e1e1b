"""Ratios of polynomials, for probabilities that are written with symbols."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import prod
from numbers import Real
from typing import Any

from flint import fmpz_mpoly_ctx

from gamesolve.errors import InputError
from gamesolve.rules.numbers import number_text, read_number


class RationalFunction:
    """A formula in lowest terms, never a constant: arithmetic that cancels every symbol gives a Fraction.

    Its text is Python, which sympy reads too. Call it with a value for each symbol to get a number.
    """

    __slots__ = ("_bottom", "_text", "_top")

    def __init__(self, top: Any, bottom: Any) -> None:
        self._top, self._bottom = top, bottom
        self._text: str | None = None

    @classmethod
    def symbol(cls, name: str) -> "RationalFunction":
        ring = fmpz_mpoly_ctx.get((name,), "deglex")
        return cls(ring.gen(0), ring.constant(1))

    @property
    def free_symbols(self) -> frozenset[str]:
        degrees = zip(self._top.context().names(), self._top.degrees(), self._bottom.degrees(), strict=True)
        return frozenset(name for name, above, below in degrees if above > 0 or below > 0)

    @property
    def size(self) -> int:
        """A measure of what arithmetic with it costs."""
        return (len(self._top) + len(self._bottom)) * int(self._top.context().nvars())

    def __call__(self, **values: Any) -> Fraction:
        if missing := self.free_symbols - values.keys():
            raise InputError(f"Give a value for {', '.join(sorted(missing))}.")
        point = [Fraction(read_number(values.get(name, 0))[0]) for name in self._top.context().names()]
        top, bottom = (
            sum(int(factor) * prod(map(pow, point, map(int, powers))) for powers, factor in each.terms())
            for each in (self._top, self._bottom)
        )
        return Fraction(top, bottom)

    def __add__(self, other: Any) -> Any:
        return self._combined(other, _sum)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b, c, d: _sum(a, b, -c, d))

    def __rsub__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b, c, d: _sum(-a, b, c, d))

    def __mul__(self, other: Any) -> Any:
        return self._combined(other, _product)

    def __truediv__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b, c, d: _product(a, b, d, c))

    def __rtruediv__(self, other: Any) -> Any:
        return self._combined(other, lambda a, b, c, d: _product(b, a, c, d))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "RationalFunction":
        return RationalFunction(-self._top, self._bottom)

    def __pow__(self, exponent: int) -> Any:
        power = operator.index(exponent)
        top, bottom = (self._top, self._bottom) if power >= 0 else (self._bottom, self._top)
        return _simplest(top ** abs(power), bottom ** abs(power))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RationalFunction) and (self is other or str(self) == str(other))

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        if self._text is None:
            top, bottom = self._top, self._bottom
            # People write 1 - p and not p - 1 below the line, as that is positive for a probability.
            if bottom.coeffs()[-1] < 0:
                top, bottom = -top, -bottom
            above, below = _polynomial_text(top), _polynomial_text(bottom)
            if below != "1":
                above = f"({above})" if len(top) > 1 else above
                above += f"/({below})" if len(bottom) > 1 or "*" in below.replace("**", "") else f"/{below}"
            self._text = above
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self._top.context().names(), self._top.to_dict(), self._bottom.to_dict())

    def _combined(self, other: Any, rule: Callable[[Any, Any, Any, Any], Any]) -> Any:
        ring = self._top.context()
        if isinstance(other, RationalFunction):
            parts = [self._top, self._bottom, other._top, other._bottom]
            if other._top.context() is not ring:
                ring = fmpz_mpoly_ctx.get(
                    tuple(sorted({*ring.names(), *other._top.context().names()})), "deglex"
                )
                parts = [part.project_to_context(ring) for part in parts]
            return rule(*parts)
        if not isinstance(other, Real):
            return NotImplemented
        number, exact = read_number(other)
        if not exact:
            raise InputError(f"{other!r} cannot be part of a formula. Write it with fractions.Fraction.")
        return rule(
            self._top, self._bottom, ring.constant(number.numerator), ring.constant(number.denominator)
        )


def formula_text(formula: Any) -> str:
    """A formula or an exact number, as text that sympy reads."""
    return str(formula) if isinstance(formula, RationalFunction) else number_text(formula)


def read_formula(written: Any) -> Any:
    """Our own formula as it is, or a sympy expression as one of ours."""
    if isinstance(written, RationalFunction):
        return written
    if written.is_Symbol and str(written).isidentifier() and str(written).isascii():
        return RationalFunction.symbol(str(written))
    if written.is_Rational:
        return Fraction(int(written.p), int(written.q))
    if written.is_Float and (read := read_number(float(written)))[1]:
        return Fraction(read[0])
    if written.is_Add or written.is_Mul:
        return reduce(operator.add if written.is_Add else operator.mul, map(read_formula, written.args))
    if written.is_Pow and written.exp.is_Integer:
        return read_formula(written.base) ** int(written.exp)
    raise InputError(f"{written} is not a ratio of polynomials with exact coefficients.")


def _sum(a: Any, b: Any, c: Any, d: Any) -> Any:
    """a/b + c/d by Henrici's method: only a factor that b and d share can cancel."""
    shared = b.gcd(d)
    b, d = b / shared, d / shared
    top, shared = _cancelled(a * d + c * b, shared)
    return _simplest(top, b * d * shared)


def _product(a: Any, b: Any, c: Any, d: Any) -> Any:
    """a/b times c/d. Cancelling across first keeps the polynomials short."""
    if b.is_zero() or d.is_zero():
        raise ZeroDivisionError("division of a formula by zero")
    (a, d), (c, b) = _cancelled(a, d), _cancelled(c, b)
    return _simplest(a * c, b * d)


def _cancelled(top: Any, bottom: Any) -> tuple[Any, Any]:
    common = top.gcd(bottom)
    return (top, bottom) if common.is_one() else (top / common, bottom / common)


def _simplest(top: Any, bottom: Any) -> Any:
    if top.is_zero():
        return Fraction(0)
    if top.is_constant() and bottom.is_constant():
        return Fraction(int(top.leading_coefficient()), int(bottom.leading_coefficient()))
    return RationalFunction(top, bottom)


def _rebuilt(names: tuple[str, ...], top: Any, bottom: Any) -> RationalFunction:
    ring = fmpz_mpoly_ctx.get(names, "deglex")
    return RationalFunction(ring.from_dict(top), ring.from_dict(bottom))


def _polynomial_text(polynomial: Any) -> str:
    """Terms in rising degree, such as 1 + p - p**2."""
    names, text = polynomial.context().names(), ""
    for powers, factor in sorted(polynomial.terms(), key=lambda term: sum(term[0])):
        parts = [name if n == 1 else f"{name}**{n}" for name, n in zip(names, powers, strict=True) if n]
        if abs(factor) != 1 or not parts:
            parts.insert(0, str(abs(factor)))
        sign = (" - " if text else "-") if factor < 0 else " + " if text else ""
        text += sign + "*".join(parts)
    return text
