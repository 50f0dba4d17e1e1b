"""Comprehensions and generator expressions."""

import ast
from collections.abc import Callable, Sequence

from gamesolve.compiler.language import sequences
from gamesolve.compiler.language.assignment import assign
from gamesolve.compiler.language.conditions import condition
from gamesolve.compiler.language.displays import only_read
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.frames import Frame, Label
from gamesolve.compiler.language.functions import open_scope, suspend
from gamesolve.compiler.language.scopes import Comprehension, targets_of
from gamesolve.compiler.language.types import NONE, Value
from gamesolve.compiler.library import dicts, sets

_FIRST_ITERABLE = "<iterable>"


def comprehension(out: Emitter, node: Comprehension) -> Value:
    if isinstance(node, ast.DictComp) and node.value is None:
        out.hand_back("`**` is not compiled in a comprehension")
    first = only_read(out, node.generators[0].iter, in_order=True)
    scope = open_scope(out, targets_of(node), out.frame.scope, out.frame.scope.function)
    out.variables[scope.number, _FIRST_ITERABLE] = first
    if isinstance(node, ast.GeneratorExp):
        return suspend(out, node, scope)
    if isinstance(node, ast.ListComp):
        result = sequences.new_list(out)
    else:
        result = out.call(sets.new_set if isinstance(node, ast.SetComp) else dicts.new_dict)

    def collect() -> None:
        if isinstance(node, ast.DictComp):
            out.call(dicts.store, result, out.evaluate(node.key), out.evaluate(node.value))
        elif isinstance(node, ast.SetComp):
            out.call(sets.insert, result, out.evaluate(node.elt))
        else:
            sequences.push(out, result, out.evaluate(node.elt))

    with out.inside(Frame(scope, out.frame, node, node.lineno)):
        run_clauses(out, node.generators, collect)
    return result


def run_clauses(
    out: Emitter, clauses: Sequence[ast.comprehension], emit: Callable[[], object], depth: int = 0
) -> None:
    """The nested loops and tests of a comprehension, in its own frame."""
    clause = clauses[depth]

    def turn(item: Value) -> None:
        skipped: Label = []

        def tested() -> None:
            assign(out, clause.target, item)
            for test in clause.ifs:
                out.leave_if(out.negated(condition(out, test)), skipped)
            emit() if depth + 1 == len(clauses) else run_clauses(out, clauses, emit, depth + 1)

        out.reach(skipped, tested)
        out.land(skipped)

    with out.within(clause):
        iterable = (
            only_read(out, clause.iter, in_order=True)
            if depth
            else out.read((out.frame.scope.number, _FIRST_ITERABLE))
        )
        out.iterate(iterable, turn)


def give(out: Emitter, item: Value) -> Value:
    """`yield`."""
    assert out.frame.consumer
    out.frame.consumer(item)
    return NONE
