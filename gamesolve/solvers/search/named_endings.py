"""Reading from a game's source that no ending can pay more than a win."""

import ast
from types import ModuleType
from typing import Any

from gamesolve.rules.protocol import Ending
from gamesolve.rules.rulebook import Rulebook
from gamesolve.rules.source import definition_of, plain_function


def only_named_endings(rules: Rulebook) -> bool:
    """True only if every `return` in `outcome` plainly gives None or a named outcome."""
    if not rules.outcome:
        return True
    function = plain_function(getattr(rules.outcome, "__func__", rules.outcome))
    if not function or not isinstance(source := definition_of(function), ast.FunctionDef):
        return False
    code, scope = function.__code__, function.__globals__
    own_names = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}

    def value(node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and node.id not in own_names:
            return scope.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(module := value(node.value), ModuleType):
            return vars(module).get(node.attr)
        return None

    def is_named(node: ast.expr | None) -> bool:
        if isinstance(node, ast.IfExp):
            return is_named(node.body) and is_named(node.orelse)
        if isinstance(node, ast.Constant):
            return node.value is None
        return node is None or isinstance(value(node), Ending)

    return all(is_named(node.value) for node in ast.walk(source) if isinstance(node, ast.Return))
