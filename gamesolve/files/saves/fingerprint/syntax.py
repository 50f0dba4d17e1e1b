"""A function as its author wrote it, in a form that comments, layout and Python's version do not change."""

import ast
import linecache
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from gamesolve.rules.source import compile_quietly, nested_code, parse_quietly

_ANNOTATIONS = ("annotation", "returns")


class Source(NamedTuple):
    """The syntax tree of a function's file, and its own node. Both are cached, and must not be edited."""

    file: ast.Module
    node: ast.FunctionDef | ast.Lambda

    @property
    def written(self) -> list[ast.AST]:
        """The arguments and the body, without the name and the decorators."""
        body = self.node.body
        return [self.node.args, *(body if isinstance(body, list) else [body])]


def source_of(function: FunctionType) -> Source | None:
    """None unless the function's file can be read, and still holds this very code."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    file, codes = _parsed("".join(linecache.getlines(code.co_filename, function.__globals__)))
    if code not in codes:
        return None
    # The walk is breadth first, so of nested lambdas on one line the outermost stands for all.
    for node in ast.walk(file):
        if isinstance(node, ast.FunctionDef):
            first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            if (node.name, first_line) == (code.co_name, code.co_firstlineno):
                return Source(file, node)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and _spans(node, code):
            return Source(file, node)
    return None


def running_nodes(nodes: list[Any]) -> Iterator[ast.AST]:
    """Every node in some trees, but for those of annotations."""
    waiting = list(nodes)
    while waiting:
        if isinstance(node := waiting.pop(), list):
            waiting += node
        elif isinstance(node, ast.AST):
            yield node
            waiting += [value for name, value in ast.iter_fields(node) if name not in _ANNOTATIONS]


def tree_text(node: object) -> str:
    """Like `ast.dump`, without docstrings, annotations, or the empty fields that new Pythons add."""
    match node:
        case list():
            return f"[{','.join(filter(None, map(tree_text, node)))}]"
        case ast.Expr(ast.Constant()):
            return ""
        case ast.Constant(value):
            return hex(value) if type(value) is int else ascii(value)
        case ast.JoinedStr(values):
            # Pythons differ in how they cut up the fixed text of an f-string.
            return "f" + ascii("".join(map(_piece_text, values)))
        case ast.AST():
            fields = [
                f"{name}={tree_text(value)}"
                for name, value in ast.iter_fields(node)
                if value and name not in (*_ANNOTATIONS, "type_params")
            ]
            return f"{type(node).__name__}({','.join(fields)})"
    return ascii(node)


def bytecode_text(code: CodeType) -> str:
    """What stands for a function that has no source. It differs from one Python to the next."""
    constants = [
        bytecode_text(each)
        if isinstance(each, CodeType)
        else repr(sorted(map(repr, each)) if isinstance(each, frozenset) else each)
        for each in code.co_consts
    ]
    layout = (code.co_argcount, code.co_varnames, code.co_names, code.co_exceptiontable)
    return repr((sys.version_info[:2], code.co_code, layout, constants))


def _piece_text(piece: ast.expr | None) -> str:
    match piece:
        case ast.Constant(str(text)):
            return text.replace("{", "{{")
        case ast.FormattedValue(value, conversion, spec):
            pieces = spec.values if isinstance(spec, ast.JoinedStr) else [spec]
            return f"{{{tree_text(value)}!{conversion}:{''.join(map(_piece_text, pieces))}}}"
    return ""


@lru_cache(maxsize=16)
def _parsed(text: str) -> tuple[ast.Module, list[CodeType]]:
    try:
        file = parse_quietly(text)
        return file, list(nested_code(compile_quietly(file, "<rules>")))
    except (SyntaxError, ValueError):
        return ast.Module([], []), []


def _spans(node: ast.Lambda, code: CodeType) -> bool:
    first, last = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    # Instructions that stand for no text have no end.
    places = [(line or 0, column or 0) for line, _, column, end in code.co_positions() if end]
    return node.lineno == code.co_firstlineno and bool(places) and first <= min(places) <= max(places) <= last
