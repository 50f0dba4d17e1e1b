"""Which names a function owns, by Python's rules of scope."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
Body: TypeAlias = Definition | ast.GeneratorExp
"""What runs in a frame of its own when it is called or resumed."""
Comprehension: TypeAlias = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class LexicalScope(NamedTuple):
    """One activation of a function or a comprehension. A variable is the pair of its `number` and a name."""

    number: int
    names: frozenset[str]
    outer: "LexicalScope | None"
    function: Any
    """The outermost function, which has the globals and the real closure."""

    def owner(self, name: str) -> "LexicalScope | None":
        scope: LexicalScope | None = self
        while scope and name not in scope.names:
            scope = scope.outer
        return scope

    def chain(self) -> list["LexicalScope"]:
        return [self, *(self.outer.chain() if self.outer else ())]


class Names(NamedTuple):
    own: frozenset[str]
    is_generator: bool
    rebinds_outer: frozenset[str]
    """The names that it, or a function inside it, declares `nonlocal`."""


@lru_cache(maxsize=1024)
def names_of(node: Definition) -> Names:
    own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    shared: set[str] = set()
    outer: set[str] = set()
    is_generator = False
    for each in _own_nodes(node.body if isinstance(node.body, list) else [node.body]):
        if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load):
            own.add(each.id)
        elif isinstance(each, ast.Global | ast.Nonlocal):
            shared.update(each.names)
            outer.update(each.names if isinstance(each, ast.Nonlocal) else ())
        elif isinstance(each, ast.alias):
            own.add(each.asname or each.name.partition(".")[0])
        elif isinstance(each, ast.MatchMapping) and each.rest:
            own.add(each.rest)
        elif isinstance(name := getattr(each, "name", None), str):
            own.add(name)
        if isinstance(each, ast.FunctionDef):
            outer |= names_of(each).rebinds_outer
        is_generator |= isinstance(each, ast.Yield | ast.YieldFrom)
    return Names(frozenset(own - shared), is_generator, frozenset(outer))


def targets_of(node: Comprehension) -> frozenset[str]:
    return frozenset(
        each.id
        for clause in node.generators
        for each in ast.walk(clause.target)
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    )


def _own_nodes(body: Sequence[ast.AST]) -> list[ast.AST]:
    """All but those inside a nested definition, and the targets of comprehensions."""
    nodes = list(body)
    for node in nodes:
        if isinstance(node, ast.comprehension):
            nodes += node.iter, *node.ifs
        elif not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.Name):
            nodes += ast.iter_child_nodes(node)
    return nodes
