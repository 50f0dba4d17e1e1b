"""Mathematics as text and as LaTeX. Each term carries its value, so that nothing false can be stated."""

import ast
import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, Final

from attrs import evolve, frozen

from gamesolve.rules.numbers import number_text
from gamesolve.views.latex import escaped
from gamesolve.views.words import decimal_text

LONGEST_FORMULA: Final = 120

_LONGEST_FRACTION = 25
_ROUNDING = 1e-5
_DOES_NOT_FOLLOW = "The values of this game do not follow from one another by simple equations."


class NoWorking(Exception):
    """There are no steps to show. The message says why, in a sentence."""


class Binding(IntEnum):
    """How tightly a term holds together, which decides where brackets are needed."""

    SUM = 0
    NEGATIVE = 1
    PRODUCT = 2
    ATOM = 3


@frozen
class Term:
    text: str
    latex: str
    value: Any = None
    binding: Binding = Binding.ATOM
    exact: bool = True
    """False if some number in it was rounded."""


class Vector(tuple[Any, ...]):
    """A payoff for each seat."""

    def __add__(self, other: Any) -> "Vector":
        return Vector(map(add, self, other))

    def __rmul__(self, factor: Any) -> "Vector":
        return Vector(factor * each for each in self)


def number(value: Any) -> Term:
    """A number, a tuple of them, or a formula in the game's own symbols."""
    if isinstance(value, tuple):
        return evolve(_listed("", list(map(number, value))), value=Vector(value))
    if not isinstance(value, int | Fraction | float):
        if len(str(value)) > LONGEST_FORMULA:
            raise NoWorking("The formulas grow too long to work by hand. Give numbers for the symbols.")
        return evolve(formula(str(value)), value=value)
    size: Any = abs(value)
    text, binding, exact = number_text(size), Binding.ATOM, True
    if isinstance(value, float) or len(text) > _LONGEST_FRACTION:
        text = decimal_text(size, 7)
        exact = not isinstance(value, float) and Fraction(text) == size
    latex = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", re.sub(r"e\+?(.*)", r" \\times 10^{\1}", text))
    if not text.replace(".", "").isdigit():
        binding = Binding.PRODUCT
    if value < 0:
        return Term(f"-{text}", f"-{latex}", value, Binding.NEGATIVE, exact)
    return Term(text, latex, value, binding, exact)


def formula(text: str) -> Term:
    """The looks of a formula that is written in Python."""
    return _parsed(ast.parse(text, mode="eval").body)


def unknown(letter: str, value: Any, index: str = "") -> Term:
    """The index is of ASCII letters and digits, as no other text of a user's goes into a formula."""
    if not index:
        return Term(letter, letter, value)
    text = f"{letter}{index}" if letter.islower() else f"{letter}({index})"
    return Term(text, rf"{letter}_{{\mathrm{{{index}}}}}", value)


def total(terms: Iterable[Term]) -> Term:
    first, *rest = parts = list(terms) or [number(0)]
    if not rest:
        return first
    text, latex = first.text, first.latex
    for term in rest:
        text += f" - {term.text[1:]}" if term.text[0] == "-" else f" + {term.text}"
        latex += f" - {term.latex[1:]}" if term.latex[0] == "-" else f" + {term.latex}"
    return Term(text, latex, reduce(add, (each.value for each in parts)), Binding.SUM, _exact(parts))


def less(whole: Term, part: Term) -> Term:
    return total([whole, times(number(-1), part)])


def times(factor: Term, term: Term) -> Term:
    """A factor of 1 or -1 is left unwritten."""
    if factor.text == "1":
        return term
    factor, term = _bracketed(factor, Binding.NEGATIVE), _bracketed(term, Binding.PRODUCT)
    value, exact = factor.value * term.value, _exact([factor, term])
    if factor.text == "-1":
        return Term(f"-{term.text}", f"-{term.latex}", value, Binding.NEGATIVE, exact)
    # 3p and 3(1 - p) need no sign, but 1/2p could be misread.
    is_plain = factor.text.lstrip("-").isdigit() and re.match(r"[A-Za-z]|\(1 - ", term.text)
    text = f"{factor.text}{'' if is_plain else '·'}{term.text}"
    dot = r" \cdot " if re.match(r"(\\bigl\(|\(-)?[\d-]|\\frac", term.latex) and not is_plain else " "
    return Term(text, f"{factor.latex}{dot}{term.latex}", value, min(factor.binding, Binding.PRODUCT), exact)


def over(top: Term, bottom: Term) -> Term:
    text = f"{_bracketed(top, Binding.ATOM).text}/{_bracketed(bottom, Binding.ATOM).text}"
    value = Fraction(1) * top.value / bottom.value
    # One fraction above another is too small to read in a line of text.
    above, below = (
        each.text if re.fullmatch(r"\d+/\d+", each.text) else each.latex for each in (top, bottom)
    )
    latex = rf"\frac{{{above}}}{{{below}}}"
    return Term(text, latex, value, Binding.PRODUCT, _exact([top, bottom]))


def power(base: Term, exponent: int) -> Term:
    base = _bracketed(base, Binding.ATOM)
    value = reduce(lambda product, _: product * base.value, range(exponent), 1)
    return evolve(base, text=f"{base.text}^{exponent}", latex=f"{base.latex}^{{{exponent}}}", value=value)


def series(first: Term, ratio: Term) -> Term:
    """The geometric series, by its first three terms. The ratio must lie between -1 and 1."""
    one = number(1)
    terms, value = (
        total([one, _bracketed(ratio, Binding.PRODUCT), power(ratio, 2)]),
        over(one, less(one, ratio)).value,
    )
    return times(
        first, evolve(terms, text=f"{terms.text} + ...", latex=rf"{terms.latex} + \cdots", value=value)
    )


def extreme(terms: Sequence[Term], *, least: bool = False) -> Term:
    value = (min if least else max)(each.value for each in terms)
    return evolve(_listed("min" if least else "max", terms), value=value)


def stated(first: Term, *rest: Term) -> Term:
    """A chain of equalities. A side that repeats the last is left out."""
    text, latex, last = first.text, first.latex, first
    for side in rest:
        if not is_equal(last.value, side.value):
            raise NoWorking(_DOES_NOT_FOLLOW)
        if side.text != last.text:
            sign, code = ("=", "=") if last.exact and side.exact else ("≈", r"\approx")
            text, latex = f"{text} {sign} {side.text}", f"{latex} {code} {side.latex}"
        last = side
    return Term(text, latex, last.value, Binding.SUM, last.exact)


def exceeds(more: Term, other: Term) -> Term:
    if more.value <= other.value:
        raise NoWorking(_DOES_NOT_FOLLOW)
    return evolve(other, text=f"{more.text} > {other.text}", latex=f"{more.latex} > {other.latex}")


def evaluated(term: Term) -> Term:
    """Such as 1 + 2 = 3."""
    return stated(term, number(term.value))


def is_equal(one: Any, other: Any) -> bool:
    """Exactly, unless one of them is a float."""
    if isinstance(one, tuple):
        return all(map(is_equal, one, other))
    if isinstance(one, float) or isinstance(other, float):
        return bool(abs(one - other) <= _ROUNDING * max(1, abs(one)))
    return bool(one == other)


def _exact(terms: Iterable[Term]) -> bool:
    return all(each.exact for each in terms)


def _bracketed(term: Term, needed: Binding) -> Term:
    if term.binding >= needed:
        return term
    # Unlike \left and \right, these let a long line break.
    left, right = (r"\bigl(", r"\bigr)") if r"\frac" in term.latex else ("(", ")")
    return evolve(term, text=f"({term.text})", latex=f"{left}{term.latex}{right}", binding=Binding.ATOM)


def _listed(function: str, terms: Sequence[Term]) -> Term:
    text, latex = ", ".join(each.text for each in terms), ", ".join(each.latex for each in terms)
    listed = _bracketed(Term(text, latex, None, Binding.SUM, _exact(terms)), Binding.ATOM)
    return evolve(listed, text=function + listed.text, latex=f"\\{function}" * bool(function) + listed.latex)


def _parsed(node: ast.expr) -> Term:
    """A formula's own text, which is Python. Only its looks matter, so every part is given the value 1."""
    match node:
        case ast.BinOp(left, ast.Pow(), ast.Constant(int(exponent))):
            term = power(_parsed(left), exponent)
        case ast.BinOp(left, ast.Add(), right):
            term = total([_parsed(left), _parsed(right)])
        case ast.BinOp(left, operator, right):
            combine = {ast.Sub: less, ast.Mult: times, ast.Div: over}[type(operator)]
            term = combine(_parsed(left), _parsed(right))
        case ast.UnaryOp(_, operand):
            term = times(number(-1), _parsed(operand))
        case ast.Name(name):
            term = Term(name, name if re.fullmatch("[A-Za-z]", name) else rf"\textit{{{escaped(name)}}}")
        case _:
            term = number(ast.literal_eval(node))
    return evolve(term, value=1)
