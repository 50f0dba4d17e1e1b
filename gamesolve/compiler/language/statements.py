"""Statements."""

import ast
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gamesolve.compiler.language import operators
from gamesolve.compiler.language.assignment import assign, bounds, store_item
from gamesolve.compiler.language.attributes import attribute
from gamesolve.compiler.language.classes import authors_method, by_class, method_of
from gamesolve.compiler.language.comprehensions import give
from gamesolve.compiler.language.conditions import condition
from gamesolve.compiler.language.displays import only_read
from gamesolve.compiler.language.emitter import Arguments, Emitter
from gamesolve.compiler.language.expressions import closure, evaluate
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.instances import store_attribute
from gamesolve.compiler.language.operators import OPERATORS
from gamesolve.compiler.language.patterns import bind_captures, match, try_in_turn
from gamesolve.compiler.language.subscripts import subscript
from gamesolve.compiler.language.types import NONE, Value, known
from gamesolve.compiler.language.variables import variable
from gamesolve.compiler.library import lists


def run(out: Emitter, statements: Sequence[ast.stmt]) -> None:
    path = out.path
    for node in statements:
        out.path, out.frame.line = out.facts.number((path, node)), node.lineno
        try:
            if (emit := _STATEMENTS.get(type(node))) is None:
                out.hand_back(f"a `{type(node).__name__.lower()}` statement is not compiled")
            emit(out, node)
        finally:
            out.path = path


def _expression(out: Emitter, node: ast.Expr) -> None:
    if isinstance(node.value, ast.YieldFrom):
        out.iterate(only_read(out, node.value.value, in_order=True), lambda item: give(out, item))
    else:
        evaluate(out, node.value)


def _assign(out: Emitter, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value:
        value = evaluate(out, node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            assign(out, target, value)


def _augmented(out: Emitter, node: ast.AugAssign) -> None:
    def combined(before: Value) -> Value:
        return operators.binary(
            out, OPERATORS[type(node.op)], before, evaluate(out, node.value), in_place=True
        )

    target = node.target
    if isinstance(target, ast.Name):
        assign(out, target, combined(out.read(variable(out, target.id))))
    elif isinstance(target, ast.Attribute):
        owner = evaluate(out, target.value)
        if owner.is_known:
            out.side_effect(f"the attribute `{target.attr}` is set")
        with out.within("read"):
            before = attribute(out, owner, target.attr)
        with out.within("combine"):
            after = combined(before)
        store_attribute(out, owner, target.attr, after)
    elif isinstance(target.slice, ast.Slice):
        out.hand_back("an augmented assignment to a slice is not compiled")
    else:
        container, index = evaluate(out, target.value), evaluate(out, target.slice)
        with out.within("read"):
            before = subscript(out, container, index)
        with out.within("combine"):
            after = combined(before)
        store_item(out, container, index, after)


def _delete(out: Emitter, node: ast.Delete) -> None:
    for target in node.targets:
        with out.within(target):
            if isinstance(target, ast.Name):
                out.read(name := variable(out, target.id))
                del out.variables[name]
            elif not isinstance(target, ast.Subscript):
                out.hand_back("this `del` is not compiled")
            elif isinstance(target.slice, ast.Slice):
                out.call(lists.set_slice, evaluate(out, target.value), *bounds(out, target.slice), known(()))
            else:
                container, index = evaluate(out, target.value), evaluate(out, target.slice)
                by_class(out, container, partial(_delete_item, out, index))


def _delete_item(out: Emitter, index: Value, container: Value) -> None:
    out.call(method_of(out, container, "__delitem__"), container, index)


def _if(out: Emitter, node: ast.If) -> None:
    out.branch(condition(out, node.test), lambda: run(out, node.body), lambda: run(out, node.orelse))


def _turn(out: Emitter, body: Sequence[ast.stmt], broken: Label) -> None:
    frame, following = out.frame, Label()
    frame.loops.append((broken, following))
    try:
        out.reach(following, lambda: run(out, body))
    finally:
        frame.loops.pop()
    out.land(following)


def _for(out: Emitter, node: ast.For) -> None:
    iterable, broken = only_read(out, node.iter, in_order=True), Label()

    def turn(item: Value) -> None:
        assign(out, node.target, item)
        _turn(out, node.body, broken)

    def whole_loop() -> None:
        out.iterate(iterable, turn)
        run(out, node.orelse)

    out.reach(broken, whole_loop)
    out.land(broken)


def _while(out: Emitter, node: ast.While) -> None:
    broken: Label = []

    def turn(done: Label) -> None:
        out.frame.line = node.lineno
        out.burn_fuel()
        out.leave_if(out.negated(condition(out, node.test)), done)
        _turn(out, node.body, broken)

    def whole_loop() -> None:
        with out.looping():
            out.loop(turn)
        run(out, node.orelse)

    out.reach(broken, whole_loop)
    out.land(broken)


def _match(out: Emitter, node: ast.Match) -> None:
    subject, done = evaluate(out, node.subject), Label()

    def one_case(case: ast.match_case, failed: Label) -> None:
        bind_captures(out, match(out, case.pattern, subject, failed))
        if case.guard:
            out.leave_if(out.negated(condition(out, case.guard)), failed)
        run(out, case.body)

    try_in_turn(out, node.cases, one_case, done, done)
    out.land(done)


def _try(out: Emitter, node: ast.Try) -> None:
    if node.finalbody:
        out.hand_back("`finally` is not compiled")
    frame, done = out.frame, Label()
    caught = [evaluate(out, each.type) if each.type else known(BaseException) for each in node.handlers]
    if not all(each.is_known for each in caught):
        out.hand_back("`except` is compiled only for constant classes")
    if frame.consumer and any(issubclass(GeneratorExit, each.constant) for each in caught):
        out.hand_back("a generator catches its own closing", "Name the exceptions to catch.")
    handlers = [(each.constant, Label()) for each in caught]

    def body() -> None:
        frame.handlers += reversed(handlers)
        try:
            run(out, node.body)
        finally:
            del frame.handlers[-len(handlers) :]
        run(out, node.orelse)

    def handle(handler: ast.ExceptHandler, label: Label) -> None:
        out.land(label)
        if handler.name:
            out.variables.pop(variable(out, handler.name), None)
        run(out, handler.body)

    out.reach(done, body)
    for handler, (_, label) in zip(node.handlers, handlers, strict=True):
        out.reach(done, partial(handle, handler, label))
    out.land(done)


def _raise(out: Emitter, node: ast.Raise) -> None:
    """The message is not built. Only one that cannot itself fail lets a compiled handler go on."""
    call = node.exc if isinstance(node.exc, ast.Call) else None
    plain = not node.cause and (
        not call or (not call.keywords and all(isinstance(each, ast.Constant) for each in call.args))
    )
    error = evaluate(out, call.func if call else node.exc) if node.exc and plain else NONE
    cls = error.constant if error.is_known else None
    if isinstance(cls, type) and issubclass(cls, BaseException) and not authors_method(cls, "__init__"):
        out.throw(cls)
    out.hand_back("an exception is raised", kind="raise")


def _assert(out: Emitter, node: ast.Assert) -> None:
    if __debug__:
        out.guard(condition(out, node.test), "an assertion fails")


def _define(out: Emitter, node: ast.FunctionDef) -> None:
    decorators = [evaluate(out, each) for each in node.decorator_list]
    function = closure(out, node)
    for place, decorator in reversed(list(enumerate(decorators))):
        with out.within("decorator", place):
            function = out.apply(decorator, Arguments([function]))
    out.variables[variable(out, node.name)] = function


def _import(out: Emitter, node: ast.Import | ast.ImportFrom) -> None:
    """The first states have run in Python, so what the rules import is loaded."""
    found: Any
    for alias in node.names:
        if isinstance(node, ast.Import):
            found = (
                alias.name in sys.modules
                and sys.modules[alias.name if alias.asname else alias.name.partition(".")[0]]
            )
        else:
            found = not node.level and getattr(sys.modules.get(node.module or ""), alias.name, False)
        if found is False:
            out.hand_back("this import is not compiled", "Move it to the top of the file.")
        out.variables[variable(out, alias.asname or alias.name.partition(".")[0])] = known(found)


_STATEMENTS: dict[type, Callable[[Emitter, Any], object]] = {
    ast.AnnAssign: _assign,
    ast.Assert: _assert,
    ast.Assign: _assign,
    ast.AugAssign: _augmented,
    ast.Break: lambda out, _: out.jump(out.frame.loops[-1][0]),
    ast.Continue: lambda out, _: out.jump(out.frame.loops[-1][1]),
    ast.Delete: _delete,
    ast.Expr: _expression,
    ast.For: _for,
    ast.FunctionDef: _define,
    ast.Global: lambda *_: None,
    ast.If: _if,
    ast.Import: _import,
    ast.ImportFrom: _import,
    ast.Match: _match,
    ast.Nonlocal: lambda *_: None,
    ast.Pass: lambda *_: None,
    ast.Raise: _raise,
    ast.Return: lambda out, node: out.jump(
        out.frame.returns, evaluate(out, node.value) if node.value else NONE
    ),
    ast.Try: _try,
    ast.While: _while,
}
