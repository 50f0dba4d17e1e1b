"""Expressions, in the order in which Python evaluates them."""

import ast
from collections.abc import Callable
from typing import Any

from gamesolve.compiler.language import operators, sequences
from gamesolve.compiler.language.assignment import assign, bounds
from gamesolve.compiler.language.attributes import attribute
from gamesolve.compiler.language.classes import any_class, by_class, fixed_items
from gamesolve.compiler.language.comprehensions import comprehension, give
from gamesolve.compiler.language.conditions import boolean_operation, comparison, condition
from gamesolve.compiler.language.displays import (
    dict_display,
    item_pieces,
    list_display,
    only_read,
    set_display,
    tuple_display,
)
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.functions import Routine, default_nodes
from gamesolve.compiler.language.operators import OPERATORS
from gamesolve.compiler.language.scopes import Definition
from gamesolve.compiler.language.subscripts import sliced, subscript
from gamesolve.compiler.language.types import (
    NONE,
    Keywords,
    Parent,
    Static,
    Value,
    boolean,
    known,
    parts_of,
    record,
)
from gamesolve.compiler.language.variables import mangled, read_name


def evaluate(out: Emitter, node: ast.expr) -> Value:
    if isinstance(node, ast.Constant):
        return known(node.value)
    if isinstance(node, ast.Name):
        return read_name(out, node.id)
    path, frame, line = out.path, out.frame, out.frame.line
    out.path, frame.line = out.facts.number((path, node)), node.lineno
    try:
        if emit := _EXPRESSIONS.get(type(node)):
            return emit(out, node)
        out.hand_back(f"the expression `{ast.unparse(node)[:40]}` is not compiled")
    finally:
        out.path, frame.line = path, line


def _unary(out: Emitter, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return boolean(condition(out, node))
    return operators.unary(out, OPERATORS[type(node.op)], evaluate(out, node.operand))


def _subscript(out: Emitter, node: ast.Subscript) -> Value:
    if isinstance(node.slice, ast.Slice):
        return sliced(out, evaluate(out, node.value), *bounds(out, node.slice))
    value = evaluate(out, node.value) if isinstance(node.value, ast.Set) else only_read(out, node.value)
    return subscript(out, value, evaluate(out, node.slice))


def _call(out: Emitter, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        name = mangled(out, node.func.attr)
        receiver = only_read(out, node.func.value) if name == "get" else evaluate(out, node.func.value)
        return by_class(
            out, receiver, lambda each: out.apply(attribute(out, each, name), _arguments(out, node))
        )
    callee = evaluate(out, node.func)
    if callee.is_known and callee.constant is super and not node.args:
        instance = read_name(out, out.frame.scope.function.__code__.co_varnames[0])
        return record(Parent, [read_name(out, "__class__"), instance])
    return out.apply(callee, _arguments(out, node))


def _arguments(out: Emitter, node: ast.Call) -> Arguments:
    if not node.keywords and ast.Starred not in map(type, node.args):
        return Arguments([evaluate(out, each) for each in node.args])
    if [type(each) for each in node.args] == [ast.Starred] and not all(
        isinstance(each.value, ast.Constant | ast.Name | ast.Attribute | ast.Lambda) for each in node.keywords
    ):
        # CPython takes the items of a lone `*` only after the keywords, which could change them.
        out.hand_back("a keyword is worked out beside a lone `*`", "Give it a name first.")
    first, *others = item_pieces(out, node.args)
    rest = sequences.concatenated(out, tuple, others) if others else None
    keywords: list[tuple[str, Value]] = []
    for keyword in node.keywords:
        keywords += (
            [(keyword.arg, evaluate(out, keyword.value))] if keyword.arg else _spread(out, keyword.value)
        )
    if len(dict(keywords)) < len(keywords):
        out.mistyped("a call")
    return Arguments(fixed_items(out, first) or [], dict(keywords), rest)


def _spread(out: Emitter, node: ast.expr) -> list[tuple[str, Value]]:
    """The keywords that `**` gives."""
    if isinstance(node, ast.Dict) and None not in node.keys:
        pairs = [
            (evaluate(out, key), evaluate(out, value))
            for key, value in zip(node.keys, node.values, strict=True)
            if key
        ]
        if all(key.is_known for key, _ in pairs):
            return [(key.constant, value) for key, value in pairs]
    elif any_class(out, mapping := evaluate(out, node)) is Keywords:
        names, *values = parts_of(mapping)
        return list(zip(names.constant, values, strict=True))
    elif mapping.is_known and type(mapping.constant) is dict:
        return [(name, known(value)) for name, value in mapping.constant.items()]
    return out.hand_back("`**` is compiled only for names that are constant", "Write the keywords out.")


def closure(out: Emitter, node: Definition) -> Value:
    if any(isinstance(each, ast.Global) for each in ast.walk(node)):
        out.hand_back("`global` is not compiled in a nested function")
    holder = out.site("defaults", node)
    out.scopes.append(holder)
    for name, default in default_nodes(node).items():
        value = evaluate(out, default)
        out.variables[holder, name] = value
    scope = out.frame.scope
    return Value(Static(holder, Routine(node, scope.function, scope, holder)))


def _formatted(out: Emitter, node: ast.FormattedValue) -> Value:
    value = evaluate(out, node.value)
    if node.conversion != -1:
        value = out.call({"s": str, "r": repr, "a": ascii}[chr(node.conversion)], value)
    return out.call(format, value, evaluate(out, node.format_spec) if node.format_spec else known(""))


def _joined_string(out: Emitter, node: ast.JoinedStr) -> Value:
    pieces = [evaluate(out, each) for each in node.values]
    if all(each.is_known for each in pieces):
        return known("".join([each.constant for each in pieces]))
    return pieces[0] if len(pieces) == 1 else sequences.concatenated(out, str, pieces)


def _named(out: Emitter, node: ast.NamedExpr) -> Value:
    assign(out, node.target, value := evaluate(out, node.value))
    return value


_EXPRESSIONS: dict[type, Callable[[Emitter, Any], Value]] = {
    ast.Attribute: lambda out, node: attribute(out, evaluate(out, node.value), mangled(out, node.attr)),
    ast.BinOp: lambda out, node: operators.binary(
        out, OPERATORS[type(node.op)], evaluate(out, node.left), evaluate(out, node.right)
    ),
    ast.BoolOp: boolean_operation,
    ast.Call: _call,
    ast.Compare: comparison,
    ast.Dict: dict_display,
    ast.DictComp: comprehension,
    ast.FormattedValue: _formatted,
    ast.GeneratorExp: comprehension,
    ast.IfExp: lambda out, node: out.branch(
        condition(out, node.test), lambda: evaluate(out, node.body), lambda: evaluate(out, node.orelse)
    ),
    ast.JoinedStr: _joined_string,
    ast.Lambda: closure,
    ast.List: list_display,
    ast.ListComp: comprehension,
    ast.NamedExpr: _named,
    ast.Set: set_display,
    ast.SetComp: comprehension,
    ast.Subscript: _subscript,
    ast.Tuple: tuple_display,
    ast.UnaryOp: _unary,
    ast.Yield: lambda out, node: give(out, evaluate(out, node.value) if node.value else NONE),
}
