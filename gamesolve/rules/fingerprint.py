"""A digest of a game's rules: its methods, the helpers that they call, and the values that they read."""

import ast
import inspect
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property, partial
from hashlib import sha256
from importlib import import_module
from importlib.util import resolve_name
from operator import attrgetter, itemgetter
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from gamesolve.rules.source import getter, is_authors, names_used, plain_function, syntax_tree

_COMPILED_MEMBERS = ("moves", "play", "outcome", "players", "turn", "canonical", "tier")
_RULE_MEMBERS = (*_COMPILED_MEMBERS, "start", "probability", "reward", "discount")
_TOLD_BY_REPR = (
    int,
    float,
    complex,
    str,
    bytes,
    bytearray,
    Fraction,
    Decimal,
    range,
    slice,
    attrgetter,
    itemgetter,
)
# What Python itself keeps in a class, which differs between its versions.
_BOOKKEEPING = re.compile(r"_.*_|_abc_impl|_is_protocol|_is_runtime_protocol|_make|_replace|_asdict")


def code_fingerprint(game: object) -> str:
    """Changes with anything that machine code made from the rules depends on."""
    return _Walk(game, lasting=False).digest()


def lasting_fingerprint(game: object) -> str:
    """The same in every Python and for every layout of the source, where the source can be read."""
    first = _Walk(game, lasting=True)
    digest = first.digest()
    # A memo may be met before the code that fills it.
    return _Walk(game, lasting=True, memos=first.memos).digest() if first.memos else digest


class _Walk:
    def __init__(self, game: object, lasting: bool, memos: Mapping[int, str] = {}) -> None:
        self._game, self._lasting = game, lasting
        self.memos = dict(memos)
        """By id, the dicts that the rules fill as they run. The code that makes one stands for it."""
        self._open: list[int] = []
        self._members: dict[str, str] = {}
        self._definitions: dict[FunctionType | type, str] = {}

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
            value = (self._lasting and getter(type(game), name)) or getattr(game, name)
            self._members[name] = self._text([value, *filter(plain_function, versions)], ())

    def _text(self, value: Any, names: Sequence[str]) -> str:
        """`names` are those used by the code that reads the value."""
        if value is None or (isinstance(value, _TOLD_BY_REPR) and not isinstance(value, Enum)):
            return hex(value) if type(value) is int else repr(value)
        if id(value) in self.memos:
            return self.memos[id(value)]
        if value is self._game or id(value) in self._open:
            return "itself"
        self._open.append(id(value))
        try:
            return _hashed(self._parts(value, names))
        finally:
            self._open.pop()

    def _parts(self, value: Any, names: Sequence[str]) -> Iterator[str]:
        if function := plain_function(value):
            yield self._once(function, self._function_parts(function))
        elif isinstance(value, type):
            yield self._once(value, self._class_parts(value))
        elif isinstance(value, Enum):
            yield from (str(value.name), self._text((value.value, type(value)), names))
        elif inspect.ismethod(value):
            used = names_used(value.__func__) if isinstance(value.__func__, FunctionType) else ()
            yield from (self._text(value.__func__, ()), self._text(value.__self__, used))
        elif inspect.isbuiltin(value) or inspect.ismethodwrapper(value):
            owner = value.__self__
            yield from (value.__name__, "" if isinstance(owner, ModuleType) else self._text(owner, names))
        elif isinstance(value, cached_property):
            yield self._text(value.func, names)
        elif isinstance(value, re.Pattern):
            yield repr((value.pattern, value.flags))
        elif isinstance(value, partial):
            yield self._text((value.func, value.args, value.keywords), names)
        elif isinstance(value, property | staticmethod | classmethod):
            yield self._text(value.fget if isinstance(value, property) else value.__func__, names)
        elif isinstance(value, Mapping):
            yield from sorted(self._text(item, names) for item in value.items())
        elif isinstance(value, Set):
            yield from sorted(self._text(each, names) for each in value)
        elif isinstance(value, tuple | list | deque):
            yield repr(getattr(value, "_fields", ()))
            yield from (self._text(each, names) for each in value)
        elif isinstance(value, ModuleType):
            own = vars(value) if is_authors(value) else {}
            # Where it is not known what is taken from a module, as from one in a field, all of it counts.
            taken = [name for name in names if name in own] or [name for name in own if name[:2] != "__"]
            yield self._text({name: own[name] for name in taken}, names) if own else value.__name__
        elif getattr(getattr(value, "dtype", None), "hasobject", False):
            yield self._text(value.tolist(), names)
        elif hasattr(value, "tobytes"):
            yield f"{getattr(value, 'dtype', '')} {getattr(value, 'shape', '')}"
            yield sha256(value.tobytes()).hexdigest()
        elif is_authors(type(value)) or isinstance(value, SimpleNamespace):
            slots = [slot for kind in type(value).__mro__ for slot in vars(kind).get("__slots__", ())]
            held = [name for name in (*slots, *getattr(value, "__dict__", ())) if not name.startswith("__")]
            held = [name for name in held if not getter(type(value), name)]
            yield self._text((type(value), {name: getattr(value, name, None) for name in held}), names)
        else:
            yield getattr(value, "__name__", type(value).__name__)

    def _once(self, definition: FunctionType | type, parts: Iterator[str]) -> str:
        if definition not in self._definitions:
            self._definitions[definition] = "recursion"
            self._definitions[definition] = _hashed(parts)
        return self._definitions[definition]

    def _class_parts(self, kind: type) -> Iterator[str]:
        yield kind.__name__
        yield repr(getattr(kind, "_fields", ()))
        if isinstance(self._game, kind):
            return
        for owner in filter(is_authors, kind.__mro__):
            for name, member in sorted(vars(owner).items()):
                written = not getattr(member, "__code__", _Walk.digest.__code__).co_filename.startswith("<")
                if not _BOOKKEEPING.fullmatch(name) or (plain_function(member) and written):
                    yield f"{name}={self._text(member, ())}"
                if inspect.ismemberdescriptor(member):
                    yield self._text(getter(kind, name), ())
            yield self._text(_field_defaults(owner), ())

    def _function_parts(self, function: FunctionType) -> Iterator[str]:
        names = names_used(function)
        source = syntax_tree(function) if self._lasting else None
        yield _tree_text([source[1].args, *source[1].body]) if source else _code_text(function.__code__)
        if source:
            self._note_memos(function, *source)
            yield from (self._text(module, names) for module in _imported_by(function, source[1]))
        yield self._text((function.__defaults__, function.__kwdefaults__), names)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            yield f"{name}={self._text(_contents(cell), names)}"
        for name in names:
            if name in function.__globals__ and not name.startswith("__"):
                yield f"{name}={self._text(function.__globals__[name], names)}"
        self._note_members(names)

    def _note_memos(self, function: FunctionType, file: ast.Module, node: ast.FunctionDef) -> None:
        code = function.__code__
        closure = dict(zip(code.co_freevars, map(_contents, function.__closure__ or ()), strict=True))
        is_method = any(
            function in map(plain_function, vars(kind).values()) for kind in type(self._game).__mro__
        )
        for each in ast.walk(node):
            match each:
                case ast.Subscript(filled, _, ast.Store()) | ast.Attribute(filled, "setdefault"):
                    pass
                case _:
                    continue
            match filled:
                case ast.Name(name) if name not in (*code.co_varnames, *code.co_cellvars):
                    memo = closure.get(name, function.__globals__.get(name))
                case ast.Attribute(ast.Name(owner), name) if is_method and (owner,) == code.co_varnames[:1]:
                    memo = getattr(self._game, name, None)
                case _:
                    continue
            if isinstance(memo, MutableMapping):
                self.memos.setdefault(id(memo), _tree_text(_assigned_to(name, file)))


def _assigned_to(name: str, file: ast.Module) -> list[ast.expr | None]:
    return [
        node.value
        for node in ast.walk(file)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if name in (getattr(target, "id", None), getattr(target, "attr", None))
    ]


def _imported_by(function: FunctionType, node: ast.FunctionDef) -> list[ModuleType]:
    """The author's modules that a function imports in its body."""
    names, modules = [], []
    for each in ast.walk(node):
        if isinstance(each, ast.Import):
            names += [alias.name for alias in each.names]
        elif isinstance(each, ast.ImportFrom):
            package = "." * each.level + (f"{each.module}." if each.module else "")
            names += [package[:-1], *(package + alias.name for alias in each.names)]
    for name in names:
        # The name may be of no module, or the import one that the rules never reach.
        with suppress(Exception):
            name = resolve_name(name, function.__globals__.get("__package__"))
            if is_authors(ModuleType(name)):
                modules.append(import_module(name))
    return modules


def _field_defaults(kind: type) -> list[Any]:
    """What a generated `__init__` puts in the fields that are not given."""
    of_attrs = [
        (getattr(field.default, "factory", field.default), field.converter)
        for field in vars(kind).get("__attrs_attrs__", ())
    ]
    fields = vars(kind).get("__dataclass_fields__", {}).values()
    return [*of_attrs, *((field.default, field.default_factory) for field in fields)]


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
