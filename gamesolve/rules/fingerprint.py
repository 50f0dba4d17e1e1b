"""A digest of a game's rules: its methods, the helpers that they call, and the values that they read."""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from fractions import Fraction
from functools import partial
from hashlib import sha256
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gamesolve.rules.source import getter, is_authors, names_used, plain_function, syntax_tree

_COMPILED_MEMBERS = ("moves", "play", "outcome", "players", "turn", "canonical", "tier")
_RULE_MEMBERS = (*_COMPILED_MEMBERS, "start", "probability", "reward", "discount")


def code_fingerprint(game: object) -> str:
    """Changes with anything that machine code made from the rules depends on."""
    return _Walk(game, lasting=False).digest()


def lasting_fingerprint(game: object) -> str:
    """The same in every Python and for every layout of the source, where the source can be read."""
    return _Walk(game, lasting=True).digest()


class _Walk:
    def __init__(self, game: object, lasting: bool) -> None:
        self._game, self._lasting = game, lasting
        self._open: list[int] = []
        self._members: dict[str, str] = {}
        self._functions: dict[FunctionType, str] = {}

    def digest(self) -> str:
        self._note_members(_RULE_MEMBERS if self._lasting else _COMPILED_MEMBERS)
        return _hashed(f"{name}={text}" for name, text in sorted(self._members.items()))

    def _note_members(self, names: Iterable[str]) -> None:
        game = self._game
        for name in names:
            if name in self._members or name.startswith("__") or not hasattr(game, name):
                continue
            self._members[name] = ""
            # A subclass may reach any version of a method through super().
            versions = [vars(kind)[name] for kind in type(game).__mro__ if name in vars(kind)]
            value = (self._lasting and getter(game, name)) or getattr(game, name)
            self._members[name] = self._text([value, *filter(plain_function, versions)], ())

    def _text(self, value: Any, names: Sequence[str]) -> str:
        """`names` are those used by the code that reads the value."""
        if value is None or isinstance(value, int | float | str | bytes | Fraction | range | Enum):
            return hex(value) if type(value) is int else repr(value)
        if value is self._game or id(value) in self._open:
            return "itself"
        self._open.append(id(value))
        try:
            return _hashed(self._parts(value, names))
        finally:
            self._open.pop()

    def _parts(self, value: Any, names: Sequence[str]) -> Iterator[str]:
        if function := plain_function(value):
            if function not in self._functions:
                self._functions[function] = "recursion"
                self._functions[function] = _hashed(self._function_parts(function))
            yield self._functions[function]
        elif inspect.ismethod(value):
            used = names_used(value.__func__) if isinstance(value.__func__, FunctionType) else ()
            yield from (self._text(value.__func__, ()), self._text(value.__self__, used))
        elif isinstance(value, partial):
            yield self._text((value.func, value.args, value.keywords), names)
        elif isinstance(value, property | staticmethod | classmethod):
            yield self._text(value.fget if isinstance(value, property) else value.__func__, names)
        elif isinstance(value, Mapping):
            yield from sorted(self._text(item, names) for item in value.items())
        elif isinstance(value, Set):
            yield from sorted(self._text(each, names) for each in value)
        elif isinstance(value, tuple | list):
            yield repr(getattr(value, "_fields", ()))
            yield from (self._text(each, names) for each in value)
        elif isinstance(value, ModuleType):
            own = vars(value) if is_authors(value) else {}
            yield (
                self._text({name: own[name] for name in names if name in own}, names)
                if own
                else value.__name__
            )
        elif isinstance(value, type):
            yield from self._class_parts(value)
        elif hasattr(value, "tobytes"):
            yield f"{getattr(value, 'dtype', '')} {getattr(value, 'shape', '')}"
            yield sha256(value.tobytes()).hexdigest()
        elif is_authors(type(value)):
            slots = [slot for kind in type(value).__mro__ for slot in vars(kind).get("__slots__", ())]
            held = [name for name in (*slots, *getattr(value, "__dict__", ())) if not name.startswith("__")]
            yield self._text((type(value), {name: getattr(value, name, None) for name in held}), names)
        else:
            yield getattr(value, "__name__", type(value).__name__)

    def _class_parts(self, kind: type) -> Iterator[str]:
        yield kind.__name__
        yield repr(getattr(kind, "_fields", ()))
        if isinstance(self._game, kind):
            return
        for owner in filter(is_authors, kind.__mro__):
            for name, member in sorted(vars(owner).items()):
                written = not getattr(member, "__code__", _Walk.digest.__code__).co_filename.startswith("<")
                if not name.startswith("_") or (plain_function(member) and written):
                    yield f"{name}={self._text(member, ())}"

    def _function_parts(self, function: FunctionType) -> Iterator[str]:
        names = names_used(function)
        source = syntax_tree(function) if self._lasting else None
        yield _tree_text([source[1].args, *source[1].body]) if source else _code_text(function.__code__)
        yield self._text((function.__defaults__, function.__kwdefaults__), names)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            yield f"{name}={self._text(_contents(cell), names)}"
        for name in names:
            if name in function.__globals__ and not name.startswith("__"):
                yield f"{name}={self._text(function.__globals__[name], names)}"
        self._note_members(names)


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def _hashed(parts: Iterable[str]) -> str:
    return sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()


def _code_text(code: CodeType) -> str:
    constants = [
        _code_text(each)
        if isinstance(each, CodeType)
        else repr(sorted(map(repr, each)) if isinstance(each, frozenset) else each)
        for each in code.co_consts
    ]
    layout = (code.co_argcount, code.co_varnames, code.co_names, code.co_exceptiontable)
    return repr((sys.version_info[:2], code.co_code, layout, constants))


def _tree_text(node: Any) -> str:
    """Like `ast.dump`, without docstrings, annotations, or the empty fields that new Pythons add."""
    if isinstance(node, list):
        return f"[{','.join(filter(None, map(_tree_text, node)))}]"
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return ""
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = [
        f"{name}={_tree_text(value)}"
        for name, value in ast.iter_fields(node)
        if value not in (None, []) and name not in ("annotation", "returns")
    ]
    return f"{type(node).__name__}({','.join(fields)})"
