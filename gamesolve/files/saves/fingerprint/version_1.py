"""The fingerprint that saves of format version 1 hold.

It takes in code that Python and attrs generate, and so can differ for the same rules. It also misses what is
reached by `getattr` and the like, and so can be the same for different rules.
"""

import ast
import inspect
from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any

from gamesolve.files.saves.fingerprint.reach import (
    BOOKKEEPING,
    RULE_MEMBERS,
    Reach,
    closure_of,
    hashed,
    imported_by,
)
from gamesolve.files.saves.fingerprint.syntax import bytecode_text, source_of
from gamesolve.rules.protocol import Game
from gamesolve.rules.source import getter, is_authors, names_used, plain_function

_ANNOTATION_FUNCTIONS = ("__annotate__", "__annotate_func__")


class Version1Fingerprint(Reach):
    """`as_in_3_11` leaves out what later Pythons add to classes and to syntax trees."""

    def __init__(self, game: object, memos: Mapping[int, str], as_in_3_11: bool = False) -> None:
        self._as_in_3_11 = as_in_3_11
        self.is_portable = True
        """Whether every Python is sure to give this digest, so that another can only be of other rules."""
        self._members: dict[str, str] = {}
        self._definitions: dict[FunctionType | type, str] = {}
        super().__init__(game, memos)

    def _digest(self) -> str:
        self._note_members(RULE_MEMBERS)
        return hashed(f"{name}={text}" for name, text in sorted(self._members.items()))

    def _note_members(self, names: Iterable[str]) -> None:
        game = self.game
        for name in names:
            if name in self._members or name.startswith("__") or not hasattr(game, name):
                continue
            self._members[name] = ""
            self.reached.add(name)
            # A subclass may reach any version of a method through super().
            versions = [vars(kind)[name] for kind in type(game).__mro__ if name in vars(kind)]
            value = getter(type(game), name) or getattr(game, name)
            self._members[name] = self._text([value, *filter(plain_function, versions)], ())

    def _function_text(self, function: FunctionType) -> str:
        return self._once(function, self._function_parts(function))

    def _class_text(self, kind: type) -> str:
        return self._once(kind, self._class_parts(kind))

    def _library_text(self, value: object) -> str:
        self.is_portable &= isinstance(value, FunctionType) and value.__module__ == Game.__module__
        return super()._library_text(value)

    def _once(self, definition: FunctionType | type, parts: Iterator[str]) -> str:
        if definition not in self._definitions:
            self._definitions[definition] = "recursion"
            self._definitions[definition] = hashed(parts)
        return self._definitions[definition]

    def _class_parts(self, kind: type) -> Iterator[str]:
        yield kind.__name__
        yield repr(getattr(kind, "_fields", ()))
        if isinstance(self.game, kind):
            return
        for owner in filter(is_authors, kind.__mro__):
            self.is_portable = False
            for name, member in sorted(vars(owner).items()):
                if self._as_in_3_11 and name in _ANNOTATION_FUNCTIONS:
                    continue
                generated = hasattr(member, "__code__") and member.__code__.co_filename.startswith("<")
                if not BOOKKEEPING.fullmatch(name) or (plain_function(member) and not generated):
                    yield f"{name}={self._text(member, ())}"
                if inspect.ismemberdescriptor(member):
                    yield self._text(getter(kind, name), ())
            yield self._text(_field_defaults(owner), ())

    def _function_parts(self, function: FunctionType) -> Iterator[str]:
        self.reached.add(function)
        # The code of a bundled game, or of any other package, changes with its releases.
        is_bundled = function.__module__.startswith("gamesolve.")
        self.is_portable &= not is_bundled and "-packages" not in function.__code__.co_filename
        names, source = names_used(function), source_of(function)
        if source and isinstance(source.node, ast.FunctionDef):
            yield self._tree_text(source.written)
            self._note_memos(function, source)
            yield from (self._text(module, names) for module in imported_by(function, source))
        else:
            self.is_portable = False
            yield bytecode_text(function.__code__)
        yield self._text((function.__defaults__, function.__kwdefaults__), names)
        for name, value in closure_of(function).items():
            yield f"{name}={self._text(value, names)}"
        for name in names:
            if name in function.__globals__ and not name.startswith("__"):
                self.reached.add((function.__globals__.get("__name__"), name))
                yield f"{name}={self._text(function.__globals__[name], names)}"
        self._note_members(names)

    def _tree_text(self, node: object) -> str:
        if isinstance(node, list):
            return f"[{','.join(filter(None, map(self._tree_text, node)))}]"
        if isinstance(node, ast.Constant):
            return repr(node.value)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return ""
        if not isinstance(node, ast.AST):
            return repr(node)
        self.is_portable &= not isinstance(node, ast.JoinedStr | ast.Import | ast.ImportFrom)
        left_out = ("annotation", "returns", *["is_lazy"] * self._as_in_3_11)
        fields = [
            f"{name}={self._tree_text(value)}"
            for name, value in ast.iter_fields(node)
            if value not in (None, []) and name not in left_out
        ]
        return f"{type(node).__name__}({','.join(fields)})"


def _field_defaults(kind: type) -> list[Any]:
    """What a generated `__init__` puts in the fields that are not given."""
    of_attrs = [
        (getattr(field.default, "factory", field.default), field.converter)
        for field in vars(kind).get("__attrs_attrs__", ())
    ]
    fields = vars(kind).get("__dataclass_fields__", {}).values()
    return [*of_attrs, *((field.default, field.default_factory) for field in fields)]
