"""Following a game's rules to the values that they read, as both versions of the fingerprint do."""

import ast
import inspect
import re
from abc import ABC, abstractmethod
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
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, Final, Self

from gamesolve.files.saves.fingerprint.syntax import Source
from gamesolve.rules.source import getter, is_authors, names_used, plain_function

RULE_MEMBERS: Final = (
    *("moves", "play", "outcome", "players", "turn", "canonical", "tier"),
    *("start", "probability", "reward", "discount"),
)
BOOKKEEPING: Final = re.compile(r"_.*_|_abc_impl|_is_protocol|_is_runtime_protocol|_make|_replace|_asdict")
"""The names of what Python itself keeps in a class, which differs between its versions."""

_NUMBERS = (int, float, complex, Fraction, Decimal)
_TOLD_BY_REPR = (*_NUMBERS, str, bytes, bytearray, range, slice, attrgetter, itemgetter)


class Reach(ABC):
    """One pass over all that the rules can reach. Subclasses say what stands for functions and classes."""

    def __init__(self, game: object, memos: Mapping[int, str], **_options: Any) -> None:
        self.game = game
        self.memos = dict(memos)
        """By id, the dicts that the rules fill as they run. The code that makes one stands for it."""
        self.memo_statements: set[str] = set()
        """All the code that names one of those, and so may give it its first entries."""
        self.reached: set[object] = set()
        """The author's functions, and the names of members and globals, that the digest covers."""
        self._open: list[int] = []
        self.digest = self._digest()

    @classmethod
    def of(cls, game: object, **options: Any) -> Self:
        """The finished pass. Memos take a second, as one may be met before the code that fills it."""
        first = cls(game, {}, **options)
        return cls(game, first.memos, **options) if first.memos else first

    @abstractmethod
    def _digest(self) -> str: ...

    @abstractmethod
    def _function_text(self, function: FunctionType) -> str: ...

    @abstractmethod
    def _class_text(self, kind: type) -> str: ...

    @abstractmethod
    def _tree_text(self, node: object) -> str: ...

    def _text(self, value: object, names: Sequence[str]) -> str:
        """`names` are those used by the code that reads the value."""
        if (told := self._short_text(value)) is not None:
            return told
        if id(value) in self.memos:
            return self.memos[id(value)]
        if value is self.game or id(value) in self._open:
            return "itself"
        self._open.append(id(value))
        try:
            return hashed(self._parts(value, names))
        finally:
            self._open.pop()

    def _short_text(self, value: object) -> str | None:
        if value is None or (isinstance(value, _TOLD_BY_REPR) and not isinstance(value, Enum)):
            return hex(value) if type(value) is int else repr(value)
        return None

    def _parts(self, value: object, names: Sequence[str]) -> Iterator[str]:
        if function := plain_function(value):
            yield self._function_text(function)
        elif isinstance(value, type):
            yield self._class_text(value)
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
        else:
            yield from self._data_parts(value, names)

    def _data_parts(self, value: Any, names: Sequence[str]) -> Iterator[str]:
        if isinstance(value, Mapping):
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
            self.reached.update((value.__name__, name) for name in taken)
            yield self._text({name: own[name] for name in taken}, names) if own else value.__name__
        elif getattr(getattr(value, "dtype", None), "hasobject", False):
            yield self._text(value.tolist(), names)
        elif hasattr(value, "tobytes"):
            yield f"{getattr(value, 'dtype', '')} {getattr(value, 'shape', '')}"
            yield sha256(value.tobytes()).hexdigest()
        elif is_authors(type(value)) or isinstance(value, SimpleNamespace):
            yield self._text((type(value), attributes_held(value)), names)
        else:
            yield self._library_text(value)

    def _library_text(self, value: object) -> str:
        name: str = getattr(value, "__name__", type(value).__name__)
        return name

    def _note_memos(self, function: FunctionType, source: Source) -> None:
        code, closure = function.__code__, closure_of(function)
        is_method = any(
            function in map(plain_function, vars(kind).values()) for kind in type(self.game).__mro__
        )
        for each in ast.walk(source.node):
            match each:
                case ast.Subscript(filled, _, ast.Store()) | ast.Attribute(filled, "setdefault"):
                    pass
                case _:
                    continue
            match filled:
                case ast.Name(name) if name not in (*code.co_varnames, *code.co_cellvars):
                    memo = closure.get(name, function.__globals__.get(name))
                case ast.Attribute(ast.Name(owner), name) if is_method and (owner,) == code.co_varnames[:1]:
                    memo = getattr(self.game, name, None)
                case _:
                    continue
            if isinstance(memo, MutableMapping):
                self.memos.setdefault(id(memo), self._tree_text(_assigned_to(name, source.file)))
                self.memo_statements.update(map(self._tree_text, _statements_about(name, source.file)))


def attributes_held(value: object) -> dict[str, Any]:
    """What an object keeps in its slots and its `__dict__`, but for what a cached property put there."""
    slots = [slot for kind in type(value).__mro__ for slot in vars(kind).get("__slots__", ())]
    names = [name for name in (*slots, *getattr(value, "__dict__", ())) if not name.startswith("__")]
    return {name: getattr(value, name, None) for name in names if not getter(type(value), name)}


def closure_of(function: FunctionType) -> dict[str, Any]:
    """The variables that a function takes from those around it. One that is not yet set is None."""
    closure = dict.fromkeys(function.__code__.co_freevars)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            closure[name] = cell.cell_contents
    return closure


def imported_by(function: FunctionType, source: Source) -> list[ModuleType]:
    """The author's modules that a function imports in its body."""
    names, modules = [], []
    for each in ast.walk(source.node):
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


def hashed(parts: Iterable[str]) -> str:
    """One short text for several."""
    return sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()


def _assigned_to(name: str, file: ast.Module) -> list[ast.expr | None]:
    return [
        node.value
        for node in ast.walk(file)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if name in (getattr(target, "id", None), getattr(target, "attr", None))
    ]


def _statements_about(name: str, file: ast.Module) -> Iterator[ast.stmt]:
    for scope in ast.walk(file):
        for statement in scope.body if isinstance(scope, ast.Module | ast.FunctionDef) else ():
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef) and any(
                name in (getattr(node, "id", None), getattr(node, "attr", None))
                for node in ast.walk(statement)
            ):
                yield statement
