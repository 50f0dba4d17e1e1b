"""Assignment to names, items and slices, and unpacking."""

import ast
from collections.abc import Callable

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import by_class, fixed_items, method_of, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.instances import store_attribute
from gamesolve.compiler.language.types import NONE, Bundle, Union, Value, record
from gamesolve.compiler.language.variables import variable
from gamesolve.compiler.library import lists


def assign(out: Emitter, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        out.variables[variable(out, target.id)] = value
        return
    with out.within(target):
        if isinstance(target, ast.Tuple | ast.List):
            stars = [place for place, each in enumerate(target.elts) if isinstance(each, ast.Starred)]
            for each, item in zip(target.elts, _unpacked(out, value, len(target.elts), *stars), strict=True):
                assign(out, each.value if isinstance(each, ast.Starred) else each, item)
        elif isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice):
            out.call(lists.set_slice, out.evaluate(target.value), *bounds(out, target.slice), value)
        elif isinstance(target, ast.Subscript):
            store_item(out, out.evaluate(target.value), out.evaluate(target.slice), value)
        else:
            assert isinstance(target, ast.Attribute)
            store_attribute(out, out.evaluate(target.value), target.attr, value)


def bounds(out: Emitter, node: ast.Slice) -> list[Value]:
    return [out.evaluate(each) if each else NONE for each in (node.lower, node.upper, node.step)]


def store_item(out: Emitter, container: Value, index: Value, value: Value) -> None:
    def store(each: Value) -> None:
        if method := method_of(out, each, "__setitem__"):
            out.call(method, each, index, value)
        elif each.is_known and hasattr(each.constant, "__setitem__"):
            out.side_effect("an object that outlives the call is changed")
        else:
            out.mistyped("an assignment")

    by_class(out, container, store)


def _unpacked(out: Emitter, value: Value, count: int, star: int | None = None) -> list[Value]:
    def items(each: Value) -> Value:
        if python_class(out, each) is str and isinstance(value.type, Union):
            # Beside tuples, a word nearly always marks another case, whose letters would only clog the types.
            out.hand_back("a word is unpacked as the tuples beside it are", kind="check")
        if sequences.tuple_items(out, each) is None and python_class(out, each) not in (list, tuple):
            each = out.call(tuple, each)
        return record(Bundle, spread(out, each, count, star, lambda fits: out.throw_unless(fits, ValueError)))

    return fixed_items(out, by_class(out, value, items)) or []


def spread(
    out: Emitter, sequence: Value, count: int, star: int | None, check: Callable[[str], None]
) -> list[Value]:
    """A sequence's items for `count` targets, with a list for that at `star`. `check` tests the fit."""
    length = sequences.length(out, sequence)
    check(out.compare("eq", length, count) if star is None else out.compare("sle", str(count - 1), length))
    if star is None:
        return [sequences.item_at(out, sequence, str(place)) for place in range(count)]
    spare = out.op("sub", length, count - 1)
    middle = sequences.concatenated(out, list, [sequences.view(out, sequence, str(star), spare)])
    last = [sequences.item_at(out, sequence, out.op("add", spare, place)) for place in range(star, count - 1)]
    return [*[sequences.item_at(out, sequence, str(place)) for place in range(star)], middle, *last]
