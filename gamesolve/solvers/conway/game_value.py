"""The public type of Conway's values."""

import html
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal, TypeAlias, Union

from gamesolve.errors import InputError
from gamesolve.rules.blame import brief
from gamesolve.rules.numbers import number_text
from gamesolve.solvers.conway import forms
from gamesolve.solvers.conway.arithmetic import add, at_most, calculate, from_options, multiple, negative
from gamesolve.solvers.conway.atomic_weight import atomic_weight
from gamesolve.solvers.conway.forms import ZERO, Form
from gamesolve.solvers.conway.printing import text_of
from gamesolve.solvers.conway.thermography import Thermograph, cooled, thermograph

Operand: TypeAlias = Union["GameValue", int, float, Fraction]
Given: TypeAlias = Union["GameValue", int, float, Fraction, str]
OutcomeClass: TypeAlias = Literal["L", "R", "N", "P"]

DETAILS = ("canonical_form", "outcome_class", "temperature", "mean")

_TYPESET = str.maketrans("^v-", "↑↓−")


class GameValue:
    """The value of a partizan game, made from text such as "{2|-1/2}" or "1/2 + ^*", or from a number.

    Values add, subtract, negate and compare, with each other and with numbers, and `3 * value` is three
    copies. The order is partial: `not a <= b` does not mean `a > b`. See `compare`.
    """

    __slots__ = ("_form",)

    def __init__(self, value: Given = 0) -> None:
        self._form: Form = form_of(value)

    @classmethod
    def from_options(cls, left: Iterable[Given], right: Iterable[Given]) -> "GameValue":
        """The value of the game in which Left can move to any of `left`, and Right to any of `right`."""
        one, other = (list(map(form_of, [side] if isinstance(side, str) else side)) for side in (left, right))
        return value_of(calculate(from_options, one, other))

    @property
    def left_options(self) -> tuple["GameValue", ...]:
        """Where Left can move in the canonical form."""
        return _in_order(forms.options_of(self._form)[0])

    @property
    def right_options(self) -> tuple["GameValue", ...]:
        """Where Right can move in the canonical form."""
        return _in_order(forms.options_of(self._form)[1])

    @property
    def outcome_class(self) -> OutcomeClass:
        """Who wins: "L" or "R" whoever starts, "N" the next player to move, or "P" the previous one."""
        if at_most(ZERO, self._form):
            return "P" if self._form is ZERO else "L"
        return "R" if at_most(self._form, ZERO) else "N"

    @property
    def number(self) -> Fraction | None:
        """The number that this is, if it is one."""
        return self._form.number

    @property
    def left_stop(self) -> Fraction:
        """The first number that best play reaches if Left starts."""
        return Fraction(self._form.high[0])

    @property
    def right_stop(self) -> Fraction:
        """The first number that best play reaches if Right starts."""
        return Fraction(self._form.low[0])

    @property
    def mean(self) -> Fraction:
        """What one copy is worth on average, in a sum of many."""
        return thermograph_of(self).mean

    @property
    def temperature(self) -> Fraction:
        """How much it is worth to move first. That of a number m/2^k is -1/2^k."""
        return thermograph_of(self).temperature

    @property
    def atomic_weight(self) -> "GameValue | None":
        """About how many ups this is worth. None unless it is all-small."""
        weight = calculate(atomic_weight, self._form)
        return None if weight is None else value_of(weight)

    def cooled(self, tax: Given) -> "GameValue":
        """The value when each move costs `tax`, a number of 0 or more."""
        amount = form_of(tax).number
        if amount is None or amount < 0:
            raise InputError(f"Cannot cool by {GameValue(tax)}. Give a number of 0 or more, such as 1/2.")
        return value_of(calculate(cooled, self._form, amount, {}))

    def compare(self, other: Given) -> Literal["less", "equal", "greater", "confused"]:
        """How this stands to another value. They are "confused" if whoever starts wins their difference."""
        other = GameValue(other)
        if self <= other:
            return "equal" if self == other else "less"
        return "greater" if self >= other else "confused"

    def to_dict(self) -> dict[str, Any]:
        """The canonical form, outcome class, temperature and mean as text, as in a solution's `details`."""
        texts = str(self), self.outcome_class, number_text(self.temperature), number_text(self.mean)
        return dict(zip(DETAILS, texts, strict=True))

    def __add__(self, other: Operand) -> "GameValue":
        return value_of(calculate(add, self._form, form_of(other))) if _is_value(other) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Operand) -> "GameValue":
        return self + -GameValue(other) if _is_value(other) else NotImplemented

    def __rsub__(self, other: Operand) -> "GameValue":
        return -self + other if _is_value(other) else NotImplemented

    def __neg__(self) -> "GameValue":
        return value_of(calculate(negative, self._form))

    def __pos__(self) -> "GameValue":
        return self

    def __mul__(self, times: int) -> "GameValue":
        return value_of(calculate(multiple, self._form, times)) if isinstance(times, int) else NotImplemented

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, GameValue):
            return self._form is other._form
        return self._form.number == other if isinstance(other, int | float | Fraction) else NotImplemented

    def __hash__(self) -> int:
        # Not the address, so that a set of values has the same order in every run.
        form = self._form
        if form.number is not None:
            return hash(form.number)
        return hash(form.simple or (form.low, form.high, form.depth, len(form.left), len(form.right)))

    def __le__(self, other: Operand) -> bool:
        if isinstance(other, GameValue):
            return calculate(at_most, self._form, other._form)
        return self._form.high < (other, 0) if _is_value(other) else NotImplemented

    def __ge__(self, other: Operand) -> bool:
        if isinstance(other, GameValue):
            return other <= self
        return self._form.low > (other, 0) if _is_value(other) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        return self <= other and self != other if _is_value(other) else NotImplemented

    def __gt__(self, other: Operand) -> bool:
        return self >= other and self != other if _is_value(other) else NotImplemented

    def __bool__(self) -> bool:
        return self._form is not ZERO

    def __str__(self) -> str:
        return text_of(self._form)

    def __repr__(self) -> str:
        return f"GameValue({str(self)!r})"

    def _repr_html_(self) -> str:
        return f"<span>{html.escape(typeset(str(self)))}</span>"

    def __reduce__(self) -> tuple[object, ...]:
        # As a flat table, since the text may be cut short and a nested form would overflow the stack.
        listed = forms.followers(self._form)
        places = {form: place for place, form in enumerate(listed)}
        rows = [(f.number, [places[o] for o in f.left], [places[o] for o in f.right]) for f in listed]
        return _unpickled, (rows,)


def value_of(form: Form) -> GameValue:
    """A form, as the public type."""
    value = GameValue.__new__(GameValue)
    value._form = form
    return value


def form_of(given: Given) -> Form:
    """The form of a value, of some text or of a number."""
    if isinstance(given, GameValue):
        return given._form
    if isinstance(given, str):
        from gamesolve.solvers.conway.parsing import parse

        return parse(given)
    try:
        exact = Fraction(given)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{brief(given)} is not a value. Give text such as '{{1|0}}', or a number."
        ) from None
    # Every float is such a fraction, but 0.1 is not the one that was meant.
    if not forms.is_dyadic(exact) or (isinstance(given, float) and Fraction(str(given)) != exact):
        raise InputError(f"{given} is the value of no finite game: a denominator must be a power of 2.")
    return forms.number(exact)


def thermograph_of(value: GameValue) -> Thermograph:
    """The walls and the mast."""
    return calculate(thermograph, value._form)


def short_text(value: GameValue, longest: int) -> str:
    """The text, with deep options left out as needed to fit."""
    text = text_of(value._form, longest)
    return text if len(text) <= longest else text[: longest - 3] + "..."


def typeset(text: str) -> str:
    """A value's text with the signs that books use."""
    return text.replace("+-", "±").replace("^^", "⇑").replace("vv", "⇓").translate(_TYPESET)


def _is_value(other: object) -> bool:
    return isinstance(other, GameValue | int | float | Fraction)


def _in_order(options: Iterable[Form]) -> tuple[GameValue, ...]:
    return tuple(map(value_of, sorted(options, key=lambda form: (form.depth, text_of(form)))))


def _unpickled(rows: list[tuple[Fraction | None, list[int], list[int]]]) -> GameValue:
    made: list[Form] = []
    for number, left, right in rows:
        options = ([made[place] for place in side] for side in (left, right))
        made.append(forms.interned(*options) if number is None else forms.number(number))
    return value_of(made[-1])
