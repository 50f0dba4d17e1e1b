"""Reading a game's own code: which of it is the author's, what it refers to, and its syntax tree."""

import ast
import inspect
import linecache
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gamesolve.rules.protocol import Game

_LIBRARIES = {"attr", "attrs", "cachetools", "flint", "llvmlite", "numba", "numpy", "scipy", "sympy"}
_COMPILER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "compiler", "")

SHIPPED_SOURCES: set[str] = set()
"""The text of the files whose code other processes have sent to this one."""


def is_authors(thing: object) -> bool:
    """Whether a module, class or function is part of a game, not of a library or of the engine."""
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None) or ""
    package = name.partition(".")[0]
    if package == "gamesolve":
        return name.startswith("gamesolve.games")
    return package not in _LIBRARIES and package not in sys.stdlib_module_names


def is_bundled(thing: object) -> bool:
    """Whether a game or a solver is the project's own, which its tests hold to the rules."""
    return type(thing).__module__.startswith("gamesolve.")


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """A code object, and those of all the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def names_used(function: FunctionType) -> list[str]:
    """Every global and attribute name in a function, sorted."""
    return sorted({name for code in nested_code(function.__code__) for name in code.co_names})


def plain_function(thing: object) -> FunctionType | None:
    """The author's function, if that is what this is, under any cache or numba decorator."""
    if hasattr(thing, "py_func"):
        thing = thing.py_func
    elif hasattr(thing, "cache_info") and not inspect.ismethod(thing):
        thing = getattr(thing, "__wrapped__", None)
    return thing if isinstance(thing, FunctionType) and is_authors(thing) else None


def getter(owner: type, name: str) -> Any:
    """The function behind a property, cached or not; else None."""
    for kind in owner.__mro__:
        # attrs moves the cached properties of a slotted class into the defaults of its __getattr__.
        for default in getattr(vars(kind).get("__getattr__"), "__defaults__", None) or ():
            if isinstance(default, dict) and name in default:
                return default[name]
    found = inspect.getattr_static(owner, name, None)
    return found.func if isinstance(found, cached_property) else getattr(found, "fget", None)


def definition_of(function: FunctionType) -> ast.FunctionDef | ast.Lambda | None:
    """A function's syntax tree, which must not be changed. None unless its file still holds this code."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    if not code.co_filename.startswith(_COMPILER):
        # Code that was sent from another process has lost its file's name, but its source came with it.
        texts = [text] if text else SHIPPED_SOURCES
        text = next(
            (each for each in texts for apart in (False, True) if _essence(code) in _essences(each, apart)),
            "",
        )
    candidates = _definitions(text).get((code.co_name, code.co_firstlineno), [])
    # Of several lambdas on one line, it is the innermost whose body spans all its instructions.
    spans = [(line, start, last, stop) for line, last, start, stop in code.co_positions() if stop]
    for node in reversed(candidates):
        if isinstance(node, ast.FunctionDef) or len(candidates) == 1:
            return node
        body: Any = node.body
        first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        if spans and all(first <= span[:2] and span[2:] <= last for span in spans):
            return node
    return None


@lru_cache(maxsize=32)
def _definitions(text: str) -> dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]]:
    """By name and first line, outer ones first."""
    found: dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]] = {}
    tree = parse_quietly(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            found.setdefault((node.name, first_line), []).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def parse_quietly(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def compile_quietly(tree: ast.Module, filename: str) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(tree, filename, "exec", dont_inherit=True)


@lru_cache(maxsize=16)
def _essences(text: str, apart: bool) -> frozenset[Any]:
    """A notebook compiles each statement `apart`, which can give other instructions."""
    try:
        tree = parse_quietly(text)
        units = [ast.Module([statement], []) for statement in tree.body] if apart else [tree]
        return frozenset(
            _essence(code) for unit in units for code in nested_code(compile_quietly(unit, "<rules>"))
        )
    except (SyntaxError, ValueError):
        return frozenset()


def _essence(code: CodeType) -> Any:
    constants = [
        _essence(each) if isinstance(each, CodeType) else (type(each), each) for each in code.co_consts
    ]
    return code.co_name, code.co_firstlineno, code.co_code, code.co_names, code.co_varnames, *constants


def own_names_used(game: object, but_in: str) -> set[str]:
    """The attributes that the game's methods mention, and the other code in its modules but other games."""
    classes = [kind for kind in type(game).__mro__ if kind not in Game.__mro__]
    members = [member for kind in classes for name, member in vars(kind).items() if name != but_in]
    for module in {kind.__module__ for kind in classes}:
        for member in getattr(sys.modules.get(module), "__dict__", {}).values():
            if not callable(member) or getattr(member, "__module__", None) != module:
                continue
            if not isinstance(member, type):
                members.append(member)
            elif not hasattr(member, "moves"):
                members.extend(vars(member).values())
    return {name for code in code_in(members) if not _is_generated(code) for name in code.co_names}


def _is_generated(code: CodeType) -> bool:
    """Whether attrs or dataclasses wrote it. Such code mentions every field."""
    return code.co_filename.startswith("<") and code.co_name.startswith("__")


def code_in(members: Iterable[object]) -> Iterator[CodeType]:
    """The code of some functions, and of whatever properties and decorators among them wrap."""
    for member in members:
        if isinstance(member, CodeType):
            yield from nested_code(member)
        elif callable(member) or hasattr(type(member), "__get__"):
            wrapped = (getattr(member, name, None) for name in ("__code__", "__wrapped__", "fget", "func"))
            yield from code_in(each for each in wrapped if _is_code(each) and each is not member)


def _is_code(value: object) -> bool:
    return isinstance(value, CodeType) or isinstance(getattr(value, "__code__", None), CodeType)
