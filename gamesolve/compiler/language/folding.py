"""Letting CPython do the work: once for constants, and once for each case where an argument is an atom."""

import math
import operator
import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, MappingView, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from gamesolve.compiler.language.conversions import lay_out, look_up, test_atom
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.types import INT, Atom, Known, Value, constant_key, known
from gamesolve.rules.source import is_authors

_MOST_CASES, _MOST_ITEMS = 5000, 100_000
_EXPLOSIVE = (operator.lshift, math.factorial, math.comb, math.perm)
_MUTABLE = (list, set, dict, deque, bytearray, MappingView, Iterator)


def fold(
    out: Emitter, function: Callable[..., object], arguments: Arguments, *, selects: bool = False
) -> Value | None:
    """The result of a pure function; None if it cannot be had in advance.

    `selects` says that the result is a part of an argument. Any other list, set or dict is a new object that
    the rules may change, so it must be made at run time.
    """
    values = [*arguments.positional, *arguments.keywords.values()]
    if arguments.rest or not all(isinstance(value.type, Known | Atom) for value in values):
        return None
    choices = [
        out.facts.members(each.type) if isinstance(each.type, Atom) else [each.constant] for each in values
    ]
    if math.prod(map(len, choices)) > _MOST_CASES or any(_acts(each) for own in choices for each in own):
        return None
    if any(_is_vast(function, case) for case in product(*choices)):
        return None
    names = tuple(arguments.keywords)
    outcomes = [_outcome(out, function, case, names) for case in product(*choices)]
    results = [result for result, error in outcomes if not error]
    if not selects and any(
        isinstance(each, _MUTABLE) or (hasattr(each, "setflags") and each.ndim) for each in results
    ):
        return None
    atoms = [value for value in values if isinstance(value.type, Atom)]
    if errors := {error for _, error in outcomes if error}:
        sound = _tabulated(out, atoms, [not error for _, error in outcomes]) if results else known(False)
        condition = str(int(sound.constant)) if sound.is_known else sound.word
        if len(errors) == 1:
            out.throw_unless(condition, errors.pop())
        else:
            out.guard(condition, "an exception is raised")
    return _tabulated(out, atoms, [results[0] if error else result for result, error in outcomes])


def _acts(constant: object) -> bool:
    """Whether handing this to CPython could run the author's code, or use something up."""
    is_function = callable(constant) and not isinstance(constant, type)
    return isinstance(constant, Iterator | defaultdict) or (is_function and _calls_author(constant))


def _is_vast(function: object, case: tuple[object, ...]) -> bool:
    """Whether the work could take very long. It may lie on a path that no state takes."""
    if any(type(each) is range and each[_MOST_ITEMS:] for each in case):
        return function not in (len, bool, operator.getitem, operator.contains)
    numbers: list[Any] = [abs(each) for each in case if isinstance(each, int | Fraction)]
    if function in (pow, operator.pow) and len(numbers) == len(case) == 2:
        base, exponent = numbers
        return bool((base.numerator * base.denominator).bit_length() * exponent > _MOST_ITEMS)
    repeats = function is operator.mul and any(isinstance(each, Sequence) for each in case)
    return (repeats or function in _EXPLOSIVE) and max(numbers, default=0) > _MOST_ITEMS


def _calls_author(function: object) -> bool:
    return (
        is_authors(function)
        or not hasattr(function, "__name__")
        or (hasattr(function, "__self__") and not isinstance(function.__self__, type(warnings)))
    )


def _outcome(
    out: Emitter, function: Callable[..., object], case: tuple[object, ...], names: tuple[str, ...]
) -> tuple[Any, type[Exception] | None]:
    def attempt() -> tuple[object, type[Exception] | None, object]:
        count = len(case) - len(names)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return function(*case[:count], **dict(zip(names, case[count:], strict=True))), None, case
        except Exception as error:
            return None, type(error), case

    result, error, _ = out.facts.once(("fold", function, names, *map(constant_key, case)), attempt)
    return result, error


def _tabulated(out: Emitter, atoms: Sequence[Value], results: list[Any]) -> Value:
    """`results` are in the order of the product of the atoms' members."""
    if len(set(map(constant_key, results))) == 1:
        return known(results[0])
    kind = out.facts.common(results)
    if len(atoms) == 1 and all(type(each) is bool for each in results):
        return Value(kind, (test_atom(out, atoms[0], results),))
    if len(atoms) == 1:
        return look_up(out, atoms[0], results, kind)
    row = "0"
    for atom in atoms:
        assert isinstance(atom.type, Atom)
        count = len(atom.type.codes)
        row = out.op("add", out.op("mul", row, count), look_up(out, atom, range(count), INT).word)
    table = out.table([word for result in results for word in lay_out(out, result, kind)])
    return Value(kind, out.load_row(table, row, kind.width))
