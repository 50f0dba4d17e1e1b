"""Every value that one of the author's functions can return, as far as its source shows.

The answer may hold values that never occur, but it misses none. Conditions are ignored, so a variable stands
for everything that is ever assigned to it. Wherever the source leaves a value open, the answer is None.
"""

import ast
import builtins
import dis
import inspect
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from itertools import product
from math import prod
from types import FunctionType, ModuleType
from typing import Any, Final

from gamesolve.rules.source import definition_of, nested_code, plain_function

ZERO_SUM_PAIR: Final = object()
"""Stands for `(x, -x)`, where the source does not show what x can be."""

_MOST_VALUES, _MOST_STEPS = 2000, 20_000
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_CONVERSIONS = (int, float, abs, Fraction)
_NUMBERS = int | float | Fraction
_NESTED = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


class _Open(Exception):
    """The source does not show what an expression can be."""


def possible_results(method: Any) -> list[Any] | None:
    """For a function, or a method of a game. A list that is written in a `return` is given as a tuple."""
    try:
        return _Reader(method, (), iter(range(_MOST_STEPS))).results(takes_lists=True)
    except (_Open, RecursionError):
        return None


class _Reader:
    """One function. `callers` are those that are being read already, and `steps` is the work allowed."""

    def __init__(self, callee: Any, callers: tuple[FunctionType, ...], steps: Iterator[int]) -> None:
        function = plain_function(callee.__func__ if inspect.ismethod(callee) else callee)
        if not function or function in callers or inspect.isgeneratorfunction(function):
            raise _Open
        if (source := definition_of(function)) is None:
            raise _Open
        self._function, self._source, self._callers, self._steps = function, source, callers, steps
        self._chosen: dict[str, Any] = {}
        """Variables that stand for one value at a time, so that both halves of `(x, -x)` agree."""
        self._being_read: set[str] = set()
        self._assigned = _assignments(source)
        code = function.__code__
        if inspect.ismethod(callee) and code.co_argcount and code.co_varnames[0] not in _stored(source):
            self._chosen[code.co_varnames[0]] = callee.__self__

    def results(self, *, takes_lists: bool = False) -> list[Any]:
        source = self._source
        returns = [source.body] if isinstance(source, ast.Lambda) else _returned(source)
        return [None, *(each for node in returns for each in self._values(node, takes_lists=takes_lists))]

    def _values(self, node: ast.expr, *, takes_lists: bool = False) -> list[Any]:
        """Anywhere but in a `return`, a list could be changed before it is used."""
        if next(self._steps, None) is None:
            raise _Open
        match node:
            case ast.Constant(value):
                return [value]
            case ast.Name(name):
                return self._variable(name)
            case ast.IfExp(_, first, second):
                return [
                    each for one in (first, second) for each in self._values(one, takes_lists=takes_lists)
                ]
            case ast.BoolOp(_, operands):
                return [each for operand in operands for each in self._values(operand)]
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return [False, True]
            case ast.UnaryOp(op, operand) if type(op) in _ARITHMETIC:
                return self._computed(_ARITHMETIC[type(op)], [operand])
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return self._computed(_ARITHMETIC[type(op)], [left, right])
            case ast.Tuple(items):
                return self._tuples(items)
            case ast.List(items) if takes_lists:
                return self._tuples(items)
            case ast.Attribute(owner, name):
                return [_attribute(each, name) for each in self._values(owner) if each is not None]
            case ast.Subscript(container, index) if not isinstance(index, ast.Slice):
                return self._items(container)
            case ast.Call():
                return self._called(node)
        raise _Open

    def _variable(self, name: str) -> list[Any]:
        function, code = self._function, self._function.__code__
        if name in self._chosen:
            return [self._chosen[name]]
        if name in code.co_varnames or name in code.co_cellvars:
            if name not in self._assigned or name in self._being_read:
                raise _Open
            # An assignment may have been made while the other variables had other values.
            chosen = self._chosen
            self._chosen = {each: value for each, value in chosen.items() if each not in self._assigned}
            self._being_read.add(name)
            try:
                return _distinct(each for node in self._assigned[name] for each in self._values(node))
            finally:
                self._being_read.discard(name)
                self._chosen = chosen
        if name in code.co_freevars or _is_set_by(function.__globals__.values(), "STORE_GLOBAL", name):
            raise _Open
        if name in function.__globals__:
            return [function.__globals__[name]]
        return [getattr(builtins, name, None)]

    def _tuples(self, items: list[ast.expr]) -> list[Any]:
        inner = [each for item in items for each in ast.walk(item)]
        if any(isinstance(each, ast.NamedExpr) for each in inner):
            raise _Open
        used = {each.id for each in inner if isinstance(each, ast.Name)}
        options: dict[str, list[Any]] = {}
        for name in sorted(used & self._assigned.keys() - self._chosen.keys()):
            with suppress(_Open):
                options[name] = self._variable(name)
        chosen, found = self._chosen, list[Any]()
        try:
            for values in _combinations(list(options.values())):
                self._chosen = chosen | dict(zip(options, values, strict=True))
                found += _combinations([self._values(item) for item in items])
        except _Open:
            if len(items) == 2 and (_negates(*items) or _negates(*items[::-1])):
                return [ZERO_SUM_PAIR]
            raise
        finally:
            self._chosen = chosen
        return found

    def _items(self, container: ast.expr) -> list[Any]:
        """Whatever the index. A list or a dict that has a name may be a cache that is still filling."""
        if isinstance(container, ast.Dict) and None not in container.keys:
            return [each for value in container.values for each in self._values(value)]
        tuples = [each for each in self._values(container, takes_lists=True) if each is not None]
        if not all(isinstance(each, tuple) for each in tuples):
            raise _Open
        return _distinct(item for each in tuples for item in each)

    def _called(self, node: ast.Call) -> list[Any]:
        found: list[Any] = []
        for callee in self._values(node.func):
            if any(callee is each for each in (bool, any, all)):
                found += [False, True]
            elif any(callee is each for each in _CONVERSIONS) and not node.keywords:
                found += self._computed(callee, node.args)
            else:
                found += _Reader(callee, (*self._callers, self._function), self._steps).results()
        return found

    def _computed(self, operation: Callable[..., Any], operands: list[ast.expr]) -> list[Any]:
        """Operands that would make the game raise an exception give nothing."""
        found = []
        for values in _combinations([self._values(each) for each in operands]):
            if not all(each is None or isinstance(each, _NUMBERS) for each in values):
                raise _Open
            with suppress(TypeError, ArithmeticError, ValueError):
                found.append(operation(*values))
        return _distinct(found)


def _combinations(options: list[list[Any]]) -> list[tuple[Any, ...]]:
    if prod(map(len, options)) > _MOST_VALUES:
        raise _Open
    return list(product(*options))


def _distinct(values: Iterable[Any]) -> list[Any]:
    def key(value: Any) -> Any:
        return (type(value), value) if isinstance(value, _NUMBERS) else id(value)

    return list({key(each): each for each in values}.values())


def _attribute(owner: Any, name: str) -> Any:
    """A method, a constant of a module or a class, or a field that no method sets after the first."""
    if not isinstance(owner, ModuleType | Enum):
        classes = (owner if isinstance(owner, type) else type(owner)).__mro__
        methods = [each for kind in classes for key, each in vars(kind).items() if "init__" not in key]
        if _is_set_by(methods, "STORE_ATTR", name):
            raise _Open
    elif isinstance(owner, ModuleType) and _is_set_by(vars(owner).values(), "STORE_GLOBAL", name):
        raise _Open
    try:
        return getattr(owner, name)
    except Exception:
        raise _Open from None


def _is_set_by(things: Iterable[Any], instruction: str, name: str) -> bool:
    return any(
        each.opname == instruction and each.argval == name
        for function in filter(None, map(plain_function, list(things)))
        for code in nested_code(function.__code__)
        if name in code.co_names
        for each in dis.get_instructions(code)
    )


def _negates(first: ast.expr, second: ast.expr) -> bool:
    """For `x, -x`, and for `a - b, b - a`."""
    match first, second:
        case _, ast.UnaryOp(ast.USub(), operand):
            return ast.dump(first) == ast.dump(operand) and not _has_calls(first)
        case ast.BinOp(a, ast.Sub(), b), ast.BinOp(c, ast.Sub(), d):
            return (ast.dump(a), ast.dump(b)) == (ast.dump(d), ast.dump(c)) and not _has_calls(first)
    return False


def _has_calls(node: ast.expr) -> bool:
    """Calls such as `next(scores)` and `scores.pop()` give something else the second time."""
    steady = ("sum", "len", "count", "abs", "int")
    return any(
        isinstance(each, ast.Call) and getattr(each.func, "id", getattr(each.func, "attr", "")) not in steady
        for each in ast.walk(node)
    )


def _returned(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return) and child.value:
            yield child.value
        elif not isinstance(child, _NESTED):
            yield from _returned(child)


def _stored(source: ast.AST) -> list[str]:
    """A name for each place at which one is bound, other than as the function's own parameter."""
    names = []
    for node in ast.walk(source):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.append(node.id)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name)
        elif node is not source:
            names += filter(None, [getattr(node, "name", None), getattr(node, "rest", None)])
    return names


def _assignments(source: ast.FunctionDef | ast.Lambda) -> dict[str, list[ast.expr]]:
    """What is assigned to each variable that is bound in no other way, nor inside a nested function."""
    found: dict[str, list[ast.expr]] = {}
    pending = list(ast.iter_child_nodes(source))
    for node in pending:
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if isinstance(target, ast.Name):
                    found.setdefault(target.id, []).append(node.value)
        if not isinstance(node, _NESTED) and not hasattr(node, "generators"):
            pending += ast.iter_child_nodes(node)
    stored, parameters = _stored(source), {each.arg for each in ast.walk(source) if isinstance(each, ast.arg)}
    return {
        name: nodes
        for name, nodes in found.items()
        if stored.count(name) == len(nodes) and name not in parameters
    }
