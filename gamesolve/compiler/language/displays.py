"""Tuples, lists, sets and dicts that are written out item by item."""

import ast
import dis
from collections.abc import Sequence

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.classes import is_mixed
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.instances import dict_of
from gamesolve.compiler.language.types import Value, constant_key, is_literal, known, record
from gamesolve.compiler.library import dicts, sets
from gamesolve.rules.source import nested_code

_MOST_SPREAD = 16


def only_read(out: Emitter, node: ast.expr, *, in_order: bool = False) -> Value:
    """An expression whose value is looked into and then dropped, so that a display need not be built."""
    with out.within(node):
        if isinstance(node, ast.List):
            return tuple_display(out, node)
        if isinstance(node, ast.Set):
            members, is_copied = _constant_set(out, node)
            return set_display(out, node) if members is None or (in_order and is_copied) else known(members)
        if isinstance(node, ast.Dict):
            return dict_display(out, node, only_read=True)
    return out.evaluate(node)


def item_pieces(out: Emitter, nodes: Sequence[ast.expr]) -> list[Value]:
    """Tuples that together hold the items of a display, or the positional arguments of a call."""
    pieces, items = [], []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            items.append(out.evaluate(node))
            continue
        value = out.evaluate(node.value)
        with out.within(node):
            value = out.call(tuple, value)
            count = sequences.length(out, value) if not is_mixed(out, value) else "?"
            if is_literal(count) and int(count) <= _MOST_SPREAD:
                items += [sequences.item_at(out, value, str(place)) for place in range(int(count))]
            else:
                pieces += [record(tuple, items), value]
                items = []
    return [*pieces, record(tuple, items)]


def tuple_display(out: Emitter, node: ast.Tuple | ast.List) -> Value:
    pieces = item_pieces(out, node.elts)
    return pieces[0] if len(pieces) == 1 else sequences.concatenated(out, tuple, pieces)


def list_display(out: Emitter, node: ast.List) -> Value:
    return (
        sequences.concatenated(out, list, item_pieces(out, node.elts))
        if node.elts
        else sequences.new_list(out)
    )


def _constant_set(out: Emitter, node: ast.Set) -> tuple[frozenset[object] | None, bool]:
    """The frozenset that CPython made of a display in advance, if it did, and whether it then copies that.

    Each has an order of its own, and versions differ in which they use, so the function's own code is read.
    """
    place = node.lineno, node.end_lineno, node.col_offset, node.end_col_offset

    def find() -> tuple[frozenset[object] | None, bool]:
        steps = [
            each
            for inner in nested_code(out.frame.scope.function.__code__)
            for each in dis.get_instructions(inner)
            if tuple(each.positions or ()) == place
        ]
        members = next((each.argval for each in steps if isinstance(each.argval, frozenset)), None)
        return members, any(each.opname == "BUILD_SET" for each in steps)

    return out.facts.once(("display", node), find)


def set_display(out: Emitter, node: ast.Set) -> Value:
    if (members := _constant_set(out, node)[0]) is not None:
        return out.call(sets.new_set, known(members))
    starred = next(
        (place for place, each in enumerate(node.elts) if isinstance(each, ast.Starred)), len(node.elts)
    )
    result = out.call(sets.new_set, record(tuple, [out.evaluate(each) for each in node.elts[:starred]]))
    for each in node.elts[starred:]:
        value = out.evaluate(each.value if isinstance(each, ast.Starred) else each)
        with out.within(each):
            out.call(sets.absorb if isinstance(each, ast.Starred) else sets.insert, result, value)
    return result


def dict_display(out: Emitter, node: ast.Dict, only_read: bool = False) -> Value:
    if None in node.keys:
        return _merged_dict(out, node)
    pairs = [
        (out.evaluate(key), out.evaluate(value))
        for key, value in zip(node.keys, node.values, strict=True)
        if key
    ]
    if all(key.is_known and type(key.constant) in (int, str) for key, _ in pairs):
        entries = {key.constant: value for key, value in pairs}
        if only_read and all(value.is_known for value in entries.values()):
            contents = {key: value.constant for key, value in entries.items()}
            return known(out.facts.once((node, *map(constant_key, contents.items())), lambda: contents))
        if entries:
            return dict_of(out, entries)
    result = out.call(dicts.new_dict)
    for place, (key, value) in enumerate(pairs):
        with out.within(place):
            out.call(dicts.store, result, key, value)
    return result


def _merged_dict(out: Emitter, node: ast.Dict) -> Value:
    """A display with `**`. Each dict is copied in its turn, before a later entry can change it."""
    pairs = list(zip(node.keys, node.values, strict=True))
    first = [] if node.keys[0] else [out.evaluate(pairs.pop(0)[1])]
    result = out.call(dicts.new_dict, *first)
    for key, value in pairs:
        entry = [out.evaluate(each) for each in (key, value) if each]
        with out.within(value, "entry"):
            out.call(dicts.store if key else dicts.update, result, *entry)
    return result
