"""Tests of truth: comparisons, `and`, `or` and `not`."""

import ast

from gamesolve.compiler.language import operators
from gamesolve.compiler.language.classes import python_class
from gamesolve.compiler.language.displays import only_read
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.equality import identical
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.operators import OPERATORS
from gamesolve.compiler.language.subscripts import contains
from gamesolve.compiler.language.truth import bit, truth
from gamesolve.compiler.language.types import BOOL, FALSE, Value, boolean, known
from gamesolve.rules.source import is_authors


def condition(out: Emitter, node: ast.expr) -> str:
    """1 or 0. The operands of `and` and `or` are only tested, so their types need not be joined."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return out.negated(condition(out, node.operand))
    if not isinstance(node, ast.BoolOp):
        out.frame.line = node.lineno
        with out.within(node):
            value = _chain(out, node) if isinstance(node, ast.Compare) else out.evaluate(node)
        with out.within(node, "truth"):
            return truth(out, value)
    done: Label = []
    settles = isinstance(node.op, ast.Or)

    def operands() -> Value:
        for operand in node.values[:-1]:
            holds = condition(out, operand)
            out.leave_if(holds if settles else out.negated(holds), done, known(settles))
        return boolean(condition(out, node.values[-1]))

    out.reach(done, operands)
    return bit(out.land(done))


def boolean_operation(out: Emitter, node: ast.BoolOp) -> Value:
    done: Label = []

    def operands() -> Value:
        for operand in node.values[:-1]:
            value = out.evaluate(operand)
            with out.within(operand, "truth"):
                out.cases(value, settle)
        return out.evaluate(node.values[-1])

    def settle(value: Value) -> None:
        holds = truth(out, value)
        out.leave_if(holds if isinstance(node.op, ast.Or) else out.negated(holds), done, value)

    out.reach(done, operands)
    return out.land(done)


def comparison(out: Emitter, node: ast.Compare) -> Value:
    """One whose result is kept. It may be counted or multiplied, and never branched on, so it has probes."""
    result = _chain(out, node)
    if result.type == BOOL and is_authors(out.frame.scope.function):
        out.probe(result.word)
    return result


def _chain(out: Emitter, node: ast.Compare) -> Value:
    done: Label = []

    def links() -> Value:
        left = out.evaluate(node.left)
        for place, (op, operand) in enumerate(zip(node.ops, node.comparators, strict=True), 1):
            is_last = place == len(node.ops)
            right = (
                only_read(out, operand)
                if is_last and isinstance(op, ast.In | ast.NotIn)
                else out.evaluate(operand)
            )
            with out.within(place):
                result = _compared(out, op, left, right)
                if not is_last:
                    out.leave_if(
                        out.negated(truth(out, result)),
                        done,
                        FALSE if python_class(out, result) is bool else result,
                    )
            left = right
        return result

    out.reach(done, links)
    return out.land(done)


def _compared(out: Emitter, op: ast.cmpop, left: Value, right: Value) -> Value:
    if type(op) in OPERATORS:
        return operators.binary(out, OPERATORS[type(op)], left, right)
    result = identical(out, left, right) if isinstance(op, ast.Is | ast.IsNot) else contains(out, right, left)
    return boolean(out.negated(bit(result))) if isinstance(op, ast.IsNot | ast.NotIn) else result
