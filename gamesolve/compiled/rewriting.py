"""Rewriting idiomatic Python into the equivalent that numba takes, or runs faster."""

import ast
from types import CodeType, FunctionType
from typing import Any

from gamesolve.rules.source import compile_quietly, nested_code, syntax_tree


def rewritten(function: FunctionType, *, streamed: bool = False) -> CodeType:
    """A function's code with generator expressions as lists; its own code if the source is not at hand.

    `streamed` also makes it yield what it would return in a list, which saves an allocation for each call.
    """
    code = function.__code__
    source = syntax_tree(function)
    if source is None:
        return code
    tree, node = source
    if streamed and not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node)):
        _Streaming(_list_built_by(node)).generic_visit(node)
    _Listing().generic_visit(node)
    return next(
        each
        for each in nested_code(compile_quietly(ast.fix_missing_locations(tree), code.co_filename))
        if (each.co_name, each.co_firstlineno) == (code.co_name, code.co_firstlineno)
    )


class _Listing(ast.NodeTransformer):
    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)


class _Streaming(ast.NodeTransformer):
    def __init__(self, built: str | None) -> None:
        self._built = built

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> Any:
        if node.value is None:
            return node
        body = [] if _is_name(node.value, self._built) else _yields(node.value)
        return [ast.copy_location(each, node) for each in (*body, ast.Return(None))]

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        appended = _appended(node, self._built)
        return node if appended is None else ast.copy_location(ast.Expr(ast.Yield(appended)), node)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> ast.AST:
        return ast.copy_location(ast.Pass(), node) if self._built and _emptied(node) == self._built else node

    visit_AnnAssign = visit_Assign


def _yields(listed: ast.expr) -> list[ast.stmt]:
    """Statements that yield each member of an expression."""
    match listed:
        case ast.ListComp() | ast.GeneratorExp():
            return [_as_loops(listed)]
        case ast.List(members) | ast.Tuple(members):
            return [statement for each in members for statement in _yields_member(each)]
        case ast.IfExp(test, body, otherwise):
            return [ast.If(test, _yields(body) or [ast.Pass()], _yields(otherwise))]
        case ast.BinOp(left, ast.Add(), right) if _is_list(listed):
            return _yields(left) + _yields(right)
        case ast.Call(ast.Name("tuple" | "list"), [members], []):
            return _yields(members)
    name = f"move_at_{listed.lineno}_{listed.col_offset}"
    return [ast.For(ast.Name(name, ast.Store()), listed, _yields_member(ast.Name(name, ast.Load())), [])]


def _yields_member(member: ast.expr) -> list[ast.stmt]:
    return _yields(member.value) if isinstance(member, ast.Starred) else [ast.Expr(ast.Yield(member))]


def _is_list(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _is_list(node.left) or _is_list(node.right)
    return isinstance(node, ast.List | ast.ListComp)


def _as_loops(listed: ast.ListComp | ast.GeneratorExp) -> ast.stmt:
    body: ast.stmt = ast.Expr(ast.Yield(listed.elt))
    for clause in reversed(listed.generators):
        for condition in reversed(clause.ifs):
            body = ast.If(condition, [body], [])
        body = ast.For(clause.target, clause.iter, [body], [])
    # The loop's variables would now be the function's own, so they get names that clash with none.
    bound = {each.id for clause in listed.generators for each in _names(clause.target)}
    outside = set(map(id, _names(listed.generators[0].iter)))
    for name in _names(body):
        if name.id in bound and id(name) not in outside:
            name.id = f"{name.id}_at_{listed.lineno}_{listed.col_offset}"
    return body


def _list_built_by(function: ast.FunctionDef) -> str | None:
    """The name of a list that starts empty, is only appended to, and is what the function then returns."""
    for place, statement in enumerate(function.body):
        if name := _emptied(statement):
            later = [node for each in function.body[place + 1 :] for node in ast.walk(each)]
            returns = [_is_name(node.value, name) for node in later if isinstance(node, ast.Return)]
            appends = sum(_appended(node, name) is not None for node in later)
            uses = sum(each.id == name for each in _names(function))
            nested = any(isinstance(node, ast.FunctionDef) for node in later)
            if returns and all(returns) and not nested and uses == 1 + appends + len(returns):
                return name
    return None


def _emptied(node: ast.AST) -> str | None:
    match node:
        case ast.Assign([ast.Name(name)], ast.List([])) | ast.AnnAssign(ast.Name(name), _, ast.List([])):
            return name
    return None


def _appended(node: ast.AST, name: str | None) -> ast.expr | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [member], [])) if _is_name(owner, name):
            return member
    return None


def _is_name(node: ast.AST | None, name: str | None) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _names(tree: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
