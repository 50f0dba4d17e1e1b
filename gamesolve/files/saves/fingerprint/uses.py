"""The members and globals that one function can reach, whether or not it spells out their names."""

import ast
import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence, Set
from types import FunctionType

from gamesolve.files.saves.fingerprint.syntax import Source, running_nodes
from gamesolve.rules.source import names_used

# Built-in functions, and then attributes, by which code reaches what it does not name.
_TO_ANY_GLOBAL = {"globals", "eval", "exec"}, {"__globals__", "modules"}
_TO_ANY_MEMBER = {"getattr", "hasattr", "vars", "eval", "exec"}, {"__dict__", "__getattribute__", "_asdict"}
_LIBRARY_WAYS_TO_ANY_MEMBER = {"attrgetter", "methodcaller", "getmembers", "asdict", "astuple"}


class Uses:
    """The names in a function. With no source, each is taken for both an attribute and a variable."""

    def __init__(self, function: FunctionType, source: Source | None) -> None:
        nodes = list(running_nodes(source.written)) if source else []
        compiled = names_used(function)
        variables = Counter([node.id for node in nodes if isinstance(node, ast.Name)] if source else compiled)
        attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)] if source else compiled
        self._bare = variables.copy()
        """How often each variable is used otherwise than to take an attribute from it."""
        self.attributes = _among(compiled, attributes)
        """The names that it may take from any object."""
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name(owner)):
                    self._bare[owner] -= 1
                case ast.Call(ast.Name("getattr" | "hasattr" as call), [_, ast.Constant(str(name)), *_]):
                    variables[call] -= 1
                    self.attributes.append(name)
                case ast.MatchClass(kwd_attrs=matched):
                    self.attributes += matched
        outer, taken = set(_among(compiled, +variables)), set(self.attributes)
        self.any_member = bool(
            outer & _TO_ANY_MEMBER[0]
            or taken & _TO_ANY_MEMBER[1]
            or (outer | taken) & _LIBRARY_WAYS_TO_ANY_MEMBER
        )
        """Whether it may take attributes other than those."""
        namespace = function.__globals__
        if outer & _TO_ANY_GLOBAL[0] or taken & _TO_ANY_GLOBAL[1]:
            outer |= {name for name, value in namespace.items() if _may_be_rule(name, value)}
        self.globals = [name for name in outer if name in namespace and not name.startswith("__")]
        """The names that it may read in its module."""

    def taken_from(self, name: str) -> Sequence[str]:
        """The attributes that may be taken from a global. Empty if any may be."""
        return () if self.any_member or self._bare[name] else self.attributes


def _among(compiled: list[str], written: Iterable[str]) -> list[str]:
    # Within a class, the compiler puts the class's name before a name such as `__table`.
    names = set(written)
    return [name for name in compiled if name in names or re.sub(r"^_[^_]\w*?(?=__)", "", name) in names]


def _may_be_rule(name: str, value: object) -> bool:
    """Whether a global is a definition or a constant, not what a script or a notebook keeps as it runs."""
    if callable(value) or name.isupper():
        return True
    is_history = name.startswith("_") or name in ("In", "Out")
    return isinstance(value, int | str | Mapping | Set | tuple | list | deque) and not is_history
