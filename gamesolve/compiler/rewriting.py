"""Rewriting idiomatic Python into the equivalent that numba takes, or runs faster."""

import ast
from collections.abc import Sequence
from functools import reduce
from types import CodeType, FunctionType
from typing import Any, Final

from gamesolve.rules.source import compile_quietly, nested_code, syntax_tree

SHIFT_COUNT: Final = "gamesolve_shift_count"
MAKE_STATE: Final = "gamesolve_make_state"
"""Globals that rewritten code needs. The second takes a list, or the fields of a named state."""


def rewritten(function: FunctionType, role: str, state_kind: type) -> list[CodeType]:
    """A function's new code, or its own if the source is not at hand; then that of any helpers split off.

    It calls each helper by its name in capitals. `role` is the function's name in the protocol. As `moves`,
    it yields what it would return in a list, which saves an allocation for each call.
    """
    code = function.__code__
    source = syntax_tree(function)
    if source is None:
        return [code]
    tree, node = source
    if role == "moves" and not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node)):
        _Streaming(_list_built_by(node)).generic_visit(node)
    if role in ("play", "canonical") and state_kind is tuple:
        _StateBuilding().generic_visit(node)
    idioms = _Idioms(function, node, getattr(state_kind, "_fields", ()))
    idioms.generic_visit(node)
    # Beside the function, private names are mangled as they are in it.
    for parent in ast.walk(tree):
        for _, siblings in ast.iter_fields(parent):
            if isinstance(siblings, list) and node in siblings:
                siblings.extend(idioms.helpers)
    compiled = {
        (each.co_name, each.co_firstlineno): each
        for each in nested_code(compile_quietly(ast.fix_missing_locations(tree), code.co_filename))
    }
    wanted = [(code.co_name, code.co_firstlineno), *((each.name, each.lineno) for each in idioms.helpers)]
    return [compiled[each] for each in wanted]


class _Idioms(ast.NodeTransformer):
    def __init__(self, function: FunctionType, node: ast.FunctionDef, state_fields: Sequence[str]) -> None:
        self.helpers: list[ast.FunctionDef] = []
        self._state_fields = state_fields
        codes = list(nested_code(function.__code__))
        self._variables = {
            *(name for code in codes for name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)),
            *(name.id for name in _names(node) if isinstance(name.ctx, ast.Store)),
        }
        is_plain = all(code.co_name.endswith(("comp>", "<genexpr>")) for code in codes[1:])
        is_plain &= not any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))
        self._quantifiers = (
            {"any", "all"} - self._variables - set(function.__globals__) if is_plain else set()
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name(name), [ast.GeneratorExp() as tests], []) if name in self._quantifiers:
                return self._short_circuit(tests, decisive=name == "any")
            case ast.Call(ast.Attribute(ast.Name() as state, "_replace"), [], keywords):
                given: dict[Any, ast.expr] = {each.arg: each.value for each in keywords}
                if given and set(given) <= set(self._state_fields):
                    parts = [
                        given.get(name) or ast.Attribute(state, name, ast.Load())
                        for name in self._state_fields
                    ]
                    node = _call(MAKE_STATE, parts, node)
        return self.generic_visit(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_Expr(self, node: ast.Expr) -> Any:
        self.generic_visit(node)
        if isinstance(node.value, ast.YieldFrom):
            return [ast.copy_location(each, node) for each in _yields(node.value.value) or [ast.Pass()]]
        return node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        # Tuples of two lengths have no type in common, but lists do.
        match node.iter:
            case ast.IfExp(_, ast.Tuple(one), ast.Tuple(other)) if 0 < len(one) != len(other) > 0:
                node.iter.body, node.iter.orelse = ast.List(one, ast.Load()), ast.List(other, ast.Load())
        return self.generic_visit(node)

    visit_comprehension = visit_For

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        node.right = _right_operand(node.op, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        node.value = _right_operand(node.op, node.value)
        return node

    def _short_circuit(self, tests: ast.GeneratorExp, decisive: bool) -> ast.Call:
        """A call of a new helper that stops at the first decisive test, as `any` and `all` do."""
        self.generic_visit(tests)
        outer = sorted(_free_names(tests) & self._variables)
        test = tests.elt if decisive else ast.UnaryOp(ast.Not(), tests.elt)
        loops = _as_loops(tests, ast.If(test, [ast.Return(ast.Constant(decisive))], []))
        name = f"gamesolve_test_{len(self.helpers)}"
        helper: Any = ast.parse(f"def {name}({', '.join(outer)}): return {not decisive}").body[0]
        for each in ast.walk(helper):
            ast.copy_location(each, tests)
        helper.body.insert(0, loops)
        self.helpers.append(helper)
        return _call(name.upper(), [ast.Name(each, ast.Load()) for each in outer], tests)


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    inside = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    if isinstance(node, ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp):
        return (inside - _bound_by(node.generators)) | _free_names(node.generators[0].iter)
    return inside


def _right_operand(operation: ast.operator, operand: ast.expr) -> ast.expr:
    return _call(SHIFT_COUNT, [operand], operand) if isinstance(operation, ast.RShift) else operand


class _StateBuilding(ast.NodeTransformer):
    """numba must know a tuple's length, so a state that is put together piece by piece is first a list."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = node.value and _built_state(node.value)
        return node


def _built_state(state: ast.expr) -> ast.expr:
    match state:
        case ast.Call(ast.Name("tuple"), [parts], []):
            return _call(MAKE_STATE, [parts], state)
        case ast.IfExp(test, body, otherwise):
            return ast.copy_location(ast.IfExp(test, _built_state(body), _built_state(otherwise)), state)
        case ast.BinOp(op=ast.Add()) | ast.Tuple() if _is_spliced(state):
            return _call(MAKE_STATE, [_as_list(state)], state)
    return state


def _is_spliced(node: ast.expr) -> bool:
    """Whether the length of some piece of a tuple is known only as the rules run."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return _is_spliced(left) or _is_spliced(right)
        case ast.Tuple(members):
            return any(isinstance(each, ast.Starred) and _is_spliced(each.value) for each in members)
        case ast.Subscript(_, ast.Slice() as bounds):
            return bool(_names(bounds))
        case ast.Call(ast.Name("tuple" | "sorted")):
            return True
    return False


def _as_list(node: ast.expr) -> ast.expr:
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return ast.BinOp(_as_list(left), ast.Add(), _as_list(right))
        case ast.Tuple([_, *_] as members):
            pieces = [
                _as_list(each.value) if isinstance(each, ast.Starred) else ast.List([each], ast.Load())
                for each in members
            ]
            return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), pieces)
        case ast.Subscript(whole, ast.Slice() as bounds):
            return ast.Subscript(_as_list(whole), bounds, ast.Load())
        case ast.Call(ast.Name("tuple"), [parts], []):
            return _as_list(parts)
    return _call("list", [node], node)


def _call(name: str, arguments: list[ast.expr], place: ast.AST) -> ast.Call:
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), arguments, []), place)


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
            return [_as_loops(listed, ast.Expr(ast.Yield(listed.elt)))]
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


def _as_loops(listed: ast.ListComp | ast.GeneratorExp, body: ast.stmt) -> ast.stmt:
    for clause in reversed(listed.generators):
        for condition in reversed(clause.ifs):
            body = ast.If(condition, [body], [])
        body = ast.For(clause.target, clause.iter, [body], [])
    # The loop's variables would now be the function's own, so they get names that clash with none.
    bound = _bound_by(listed.generators)
    outside = set(map(id, _names(listed.generators[0].iter)))
    for name in _names(body):
        if name.id in bound and id(name) not in outside:
            name.id = f"{name.id}_at_{listed.lineno}_{listed.col_offset}"
    return body


def _bound_by(clauses: list[ast.comprehension]) -> set[str]:
    return {each.id for clause in clauses for each in _names(clause.target)}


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
