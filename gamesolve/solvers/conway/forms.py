"""Canonical forms. There is one object for each value, so that equality is identity."""

import sys
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import floor
from threading import RLock
from typing import Final, NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from gamesolve.errors import LimitError

MOST_DEPTH: Final = 2000
"""How many moves may lead from a value to a number."""

Cut = tuple[float | Fraction, int]
"""A place between numbers: just below one (-1) or just above it (+1). Cuts compare as tuples."""

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_FRAMES_PER_LEVEL = 12
_lock = RLock()


class TooDeep(LimitError):
    """A value is nested past the limit."""


class Simple(NamedTuple):
    """A number, plus so many ups (or downs, if negative), plus a nimber."""

    number: Fraction
    ups: int = 0
    star: int = 0


class Form:
    """A value, with no dominated or reversible option. Make one with `number`, `simple` or `interned`.

    The numbers below `low` are at most this value, and those above `high` are at least it. So these are the
    right and the left stop, each with the side on which the stop itself falls. A number lists no options:
    by the number avoidance theorem, no calculation needs them.
    """

    __slots__ = ("__weakref__", "depth", "high", "left", "low", "number", "right", "simple")

    left: frozenset["Form"]
    right: frozenset["Form"]
    number: Fraction | None
    simple: Simple | None
    low: Cut
    high: Cut
    depth: int


_forms: WeakValueDictionary[tuple[int, int] | tuple[frozenset[Form], ...], Form] = WeakValueDictionary()
"""A number is known by its numerator and denominator, and any other form by its options."""
_simple_forms: WeakValueDictionary[tuple[Form, int, int], Form] = WeakValueDictionary()


def number(value: Fraction | int) -> Form:
    """The form of a fraction whose denominator is a power of 2."""
    value = Fraction(value)
    with _lock:
        if (form := _forms.get(key := value.as_integer_ratio())) is None:
            form = Form()
            form.left = form.right = frozenset()
            form.number, form.simple, form.depth = value, Simple(value), 0
            # Floats compare far faster than fractions, and the two compare with each other exactly.
            place = float(value) if max(map(int.bit_length, key)) <= 53 else value
            form.low, form.high = (place, 1), (place, -1)
            _forms[key] = form
    return form


def interned(left: Iterable[Form], right: Iterable[Form]) -> Form:
    """The form with just these options, which are already canonical and do not make a number."""
    key = frozenset(left), frozenset(right)
    with _lock:
        if (form := _forms.get(key)) is None:
            form = drafted(*key)
            form.depth = 1 + max([option.depth for side in key for option in side])
            _check_depth(form.depth)
            form.simple = _recognised(*key) if form.high[0] == form.low[0] else None
            _forms[key] = form
    return form


def drafted(left: frozenset[Form], right: frozenset[Form]) -> Form:
    """A game that is not a number. Until it is known to be canonical, it is fit only to be compared."""
    form = Form()
    form.left, form.right = left, right
    form.high, form.low = max([option.low for option in left]), min([option.high for option in right])
    form.number = form.simple = None
    return form


def simple(value: Fraction, ups: int = 0, star: int = 0) -> Form:
    """The form of a number plus ups plus a nimber."""
    _check_depth(max(abs(ups), star))
    base = number(value)
    if not ups and not star:
        return base
    if form := _simple_forms.get((base, ups, star)):
        return form
    # Each up is {0 | one up fewer, with a star added}, so the nimber at the bottom differs by their parity.
    bottom = star ^ ups % 2
    nimbers = [base]
    for size in range(1, max(bottom, 1) + 1):
        nimbers.append(_simple_forms.get((base, 0, size)) or interned(nimbers, nimbers))
        _simple_forms[base, 0, size] = nimbers[-1]
    form = nimbers[bottom]
    for _ in range(abs(ups)):
        own = nimbers[:2] if form is base else [base]
        form = interned(own, [form]) if ups > 0 else interned([form], own)
    _simple_forms[base, ups, star] = form
    return form


ZERO: Final = number(0)


def is_dyadic(value: Fraction) -> bool:
    """Whether a fraction is the value of a finite game."""
    return value.denominator.bit_count() == 1


def options_of(form: Form) -> tuple[frozenset[Form], frozenset[Form]]:
    """Left's options and Right's, a number's included."""
    if (value := form.number) is None:
        return form.left, form.right
    step, is_whole = Fraction(1, value.denominator), value.denominator == 1
    return (
        frozenset(() if is_whole and value <= 0 else [number(value - step)]),
        frozenset(() if is_whole and value >= 0 else [number(value + step)]),
    )


def followers(form: Form) -> list[Form]:
    """A form and all that play can lead to before it reaches a number. Each comes after its options."""
    met, pending = {form}, [form]
    while pending:
        each = pending.pop()
        pending += (fresh := (each.left | each.right) - met)
        met |= fresh
    return sorted(met, key=lambda follower: follower.depth)


def simplest_between(low: Cut | None, high: Cut | None) -> Fraction:
    """The number with the earliest birthday between two cuts. None is no bound."""
    if high is not None and high < (0, 0):
        return -simplest_between((-high[0], -high[1]), low and (-low[0], -low[1]))
    if low is None or low < (0, 0):
        return Fraction(0)
    bound = Fraction(low[0])

    def least(scale: int) -> Fraction:
        found = Fraction(floor(bound * scale), scale)
        return found if (found, 0) > low else found + Fraction(1, scale)

    if high is None:
        return least(1)
    # A finer grid holds every point of a coarser one, so the coarsest that fits is found by bisection.
    coarse, fine = 0, max(bound.denominator, Fraction(high[0]).denominator).bit_length()
    while coarse < fine:
        middle = (coarse + fine) // 2
        coarse, fine = (coarse, middle) if (least(1 << middle), 0) < high else (middle + 1, fine)
    return least(1 << fine)


def deeply(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Call a function that recurses over forms, with room for the deepest that are allowed.

    Such a function must call itself directly, never through `map`, `any` or a generator, since only then
    does Python keep its frames off the C stack.
    """
    try:
        return function(*arguments)
    except RecursionError:
        pass
    with _lock:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _FRAMES_PER_LEVEL * MOST_DEPTH)
        try:
            return function(*arguments)
        finally:
            sys.setrecursionlimit(limit)


def _check_depth(depth: int) -> None:
    if depth > MOST_DEPTH:
        raise TooDeep(f"A value is nested over {MOST_DEPTH:,} deep, which is the limit.")


def _recognised(left: frozenset[Form], right: frozenset[Form]) -> Simple | None:
    if left == right:
        # Options that are confused with each other, and simple, have the same number.
        names = [option.simple for option in left if option.simple and not option.simple.ups]
        is_nimber = len(names) == len(left) == 1 + max([name.star for name in names], default=0)
        return Simple(names[0].number, 0, len(left)) if is_nimber else None
    for sign, own, other in ((1, left, right), (-1, right, left)):
        if len(other) == 1 and len(own) <= 2 and (rest := next(iter(other)).simple) and sign * rest.ups >= 0:
            wanted = [Simple(rest.number, 0, star) for star in range(1 if rest.ups or rest.star else 2)]
            if len(own) == len(wanted) and all(option.simple in wanted for option in own):
                return Simple(rest.number, rest.ups + sign, rest.star ^ 1)
    return None
