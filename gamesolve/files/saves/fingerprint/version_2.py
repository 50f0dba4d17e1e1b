"""The fingerprint of what a game's author wrote, which is the same in every Python.

It follows what the rules refer to by name, `getattr`, `singledispatch` or special methods, and leaves out
generated code. If a rule computes a member's name, it covers every member that could change an answer. A
dictionary that the rules fill as they run is a cache, so the code that fills it stands for its contents.
"""

import inspect
import os
import pickle
import sys
from abc import ABC
from collections import UserList, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from enum import Enum
from functools import partial, partialmethod
from hashlib import sha256
from io import BufferedReader, TextIOWrapper
from operator import attrgetter, methodcaller
from pathlib import Path, PurePath
from types import FunctionType, ModuleType, UnionType
from typing import Any, get_args

from gamesolve.files.saves.fingerprint.classes import declared_fields, is_written, wrapped_by, written_members
from gamesolve.files.saves.fingerprint.reach import (
    RULE_MEMBERS,
    Reach,
    attributes_held,
    closure_of,
    hashed,
    imported_by,
)
from gamesolve.files.saves.fingerprint.syntax import (
    bytecode_text,
    source_of,
    tree_text,
)
from gamesolve.files.saves.fingerprint.uses import Uses
from gamesolve.rules.joint_moves import JointMoves
from gamesolve.rules.protocol import Game
from gamesolve.rules.shipping import PYTHON
from gamesolve.rules.source import is_authors, names_used
from gamesolve.rules.squares import SQUARES_HOOK

_RULE_MEMBERS = (*RULE_MEMBERS, "observe", "moves_for", "parts")
# What these do shows in the game's attributes.
_CONSTRUCTORS = {"__init__", "__new__", "__post_init__", "__attrs_post_init__", "__attrs_pre_init__"}
# These count only if a rule uses them by name.
_NOT_RULES = {
    *("__repr__", "__str__", "show", "label", "describe", "seat_name", "read_move", "explain", "details"),
    *("notes", "plots", "policies", "shortcuts", "size_at_least", "moves_at_least", "compiled"),
}
# The standard library's ways to learn about the world without opening a file, which is all that a save sees.
_LOOKS_OUTSIDE = {
    *("exists", "lexists", "isfile", "is_file", "isdir", "is_dir", "islink", "is_symlink", "readlink"),
    *("getsize", "getmtime", "st_size", "st_mtime", "st_mtime_ns", "F_OK", "R_OK"),
    *("glob", "iglob", "rglob", "listdir", "scandir", "iterdir", "walk"),
    *("import_module", "__import__", "exec_module", "run_module", "environ", "getenv"),
    *("subprocess", "check_output", "Popen", "popen", "ProcessPoolExecutor", "multiprocessing"),
    *("urlopen", "socket"),
}
_PRINTED_WHOLE = ("datetime", "flint", "sympy")
# How to get at what an instance of a subclass holds.
_CONTENTS: dict[type, Callable[[Any], Any]] = {
    dict: lambda value: dict(dict.items(value)),
    list: list.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    set: frozenset,
    frozenset: frozenset,
    deque: list,
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
}


class Fingerprint(Reach):
    """A digest of a set of entries: one for each member of the game, global and class that the rules reach.

    Code refers to those by name, so the digest does not depend on the order in which they are met.
    """

    def __init__(self, game: object, memos: Mapping[int, str]) -> None:
        self._basis: set[str] = set()
        self._objects: set[str] = set()
        self.caches: list[Any] = []
        """The functions under `functools.cache` and the like that the rules call."""
        self._noted: set[object] = set()
        self._waiting: list[tuple[str, Any, Sequence[str]]] = []
        self._class_members: defaultdict[str, list[Any]] = defaultdict(list)
        for kind in filter(is_authors, type(game).__mro__):
            for name, member in written_members(kind):
                # In a bundled game this is never a rule, and saves of subclasses may be older than it.
                # In a user's own class, a member of that name may be one.
                if name != SQUARES_HOOK or not kind.__module__.startswith("gamesolve."):
                    self._class_members[name].append(member)
        super().__init__(game, memos)

    @property
    def basis(self) -> list[str]:
        """The versions, of Python and of other packages, on which the digest depends. Mostly none."""
        return sorted(self._basis)

    @property
    def objects(self) -> str | None:
        """A digest of what `digest` cannot see into: libraries' objects, and memos' seeds.

        It may change though the rules do not.
        """
        texts = self._objects | self.memo_statements
        return hashed(sorted(texts)) if texts else None

    @property
    def looks_outside(self) -> bool:
        """Whether the rules may turn on something that leaves no record, such as whether a file exists."""
        functions = [each for each in self.reached if isinstance(each, FunctionType)]
        own = {*self._member_names(), *(each.__name__ for each in functions)}
        return any((_LOOKS_OUTSIDE - own).intersection(names_used(each)) for each in functions)

    @property
    def modules(self) -> set[str]:
        """The names of the modules that hold the rules."""
        functions = [each for each in self.reached if isinstance(each, FunctionType)]
        classes = filter(is_authors, type(self.game).__mro__)
        return {
            *(str(each.__globals__.get("__name__")) for each in functions),
            *(each.__module__ for each in classes),
        }

    def _digest(self) -> str:
        # Syntax such as `self[move]` calls a special method without naming it, and the methods of a library's
        # class, which are not followed, may use any member.
        extends_library = any(
            not is_authors(kind) and kind not in (*Game.__mro__, ABC) for kind in type(self.game).__mro__
        )
        unnamed = [name for name in self._member_names() if extends_library or name.startswith("__")]
        self._note_members([*_RULE_MEMBERS, *unnamed])
        self._note("", "contents", _plain_data(self.game))
        entries = set()
        while self._waiting:
            label, value, names = self._waiting.pop()
            entries.add(f"{label}={self._text(value, names)}")
        return hashed(sorted(entries))

    def _note(self, key: object, label: str, value: object, names: Sequence[str] = ()) -> None:
        if key not in self._noted:
            self._noted.add(key)
            self._waiting.append((label, value, names))

    def _member_names(self) -> set[str]:
        return {*self._class_members, *attributes_held(self.game)} - _NOT_RULES

    def _note_members(self, names: Iterable[str]) -> None:
        held = attributes_held(self.game)
        for name in sorted(set(names) - self._noted - _CONSTRUCTORS):
            # Any class's version of a method can be reached, through super().
            if versions := [held[name]] if name in held else self._class_members.get(name):
                if isinstance(versions[0], property):
                    # A property may fill an attribute when it is first used, as it would have been in play.
                    with suppress(Exception):
                        getattr(self.game, name)
                self.reached.add(name)
                self._note(name, f"member {name}", versions)

    def _function_text(self, function: FunctionType) -> str:
        self.reached.add(function)
        self._note_package(function.__globals__)
        source = source_of(function)
        if source:
            self._note_memos(function, source)
        else:
            self._basis.add(f"Python {PYTHON}")
        code = hashed([tree_text(source.written) if source else bytecode_text(function.__code__)])
        uses = Uses(function, source)
        self._note_members([*uses.attributes, *(self._member_names() if uses.any_member else ())])
        for name in uses.globals:
            self.reached.add((function.__globals__.get("__name__"), name))
            value = function.__globals__[name]
            if isinstance(value, type) and "__subclasses__" in uses.attributes:
                value = [value, *filter(is_authors, type.__subclasses__(value))]
            self._note((function, name), f"global {name} of {code}", value, uses.taken_from(name))
        modules = imported_by(function, source) if source else []
        held = (function.__defaults__, function.__kwdefaults__, closure_of(function))
        taken = () if uses.any_member else names_used(function)
        return hashed([code, self._text(held, ()), self._text(modules, taken)])

    def _note_package(self, namespace: Mapping[str, object]) -> None:
        """An installed package that the rules use, and that is not their own, may be upgraded."""
        package = str(namespace.get("__name__")).partition(".")[0]
        is_installed = package == "gamesolve" or "-packages" in str(namespace.get("__file__"))
        if is_installed and package != type(self.game).__module__.partition(".")[0]:
            version = getattr(sys.modules.get(package), "__version__", "")
            self._basis |= {f"Python {PYTHON}", f"{package} {version}".strip()}

    def _class_text(self, kind: type) -> str:
        for owner in filter(is_authors, () if _is_instance(self.game, kind) else kind.__mro__):
            if owner not in self._noted:
                members = dict(owner.__members__) if issubclass(owner, Enum) else None
                compared = [name in vars(owner) for name in ("__eq__", "__lt__")]
                bases = [base for base in owner.__bases__ if is_authors(base)]
                body = (dict(written_members(owner)), declared_fields(owner), members, compared, bases)
                self._note(owner, f"class {owner.__name__}", body)
        if is_authors(type(kind)):
            self._class_text(type(kind))
        return kind.__name__

    def _tree_text(self, node: object) -> str:
        return tree_text(node)

    def _short_text(self, value: object) -> str | None:
        kind = type(value)
        if kind in (str, float):
            return ascii(value)
        if kind is not int and (isinstance(value, float | str | attrgetter) or is_authors(kind)):
            return None
        return super()._short_text(value)

    def _parts(self, value: Any, names: Sequence[str]) -> Iterator[str]:
        kind = type(value)
        if isinstance(value, FunctionType) and is_written(value):
            yield self._function_text(value)
            yield self._text({name: each for name, each in vars(value).items() if name in names}, ())
        elif isinstance(value, type | Enum | ModuleType) or inspect.ismethod(value):
            yield from super()._parts(value, names)
        elif is_authors(kind):
            yield self._text((kind, attributes_held(value), _plain_data(value)), names)
            if "__wrapped__" in getattr(value, "__dict__", ()):
                yield self._text(value.__wrapped__, names)
        elif isinstance(value, float | str | UserList | ValuesView):
            yield self._text(_plain_data(value), names)
        elif isinstance(value, attrgetter | methodcaller):
            self._note_members(self._member_names())
            yield self._text(value.__reduce__(), names)
        elif isinstance(value, partial | partialmethod):
            yield self._text((value.func, value.args, value.keywords), names)
        elif isinstance(value, JointMoves):
            yield self._text(value.options, names)
        elif (callable(value) and not isinstance(value, staticmethod)) or hasattr(value, "dispatcher"):
            yield from self._library_callable_parts(value, names)
        else:
            yield from super()._parts(value, names)
        if isinstance(value, defaultdict):
            yield self._text(value.default_factory, ())

    def _library_callable_parts(self, value: object, names: Sequence[str]) -> Iterator[str]:
        if hasattr(value, "cache_clear"):
            self.caches.append(value)
        if inner := wrapped_by(value):
            yield self._text(inner, names)
        elif isinstance(value, FunctionType):
            # It may have been made around one of the author's, as by `attrs.converters.optional`.
            held = [each for each in closure_of(value).values() if isinstance(each, FunctionType)]
            yield from (value.__name__, self._text(list(filter(is_written, held)), ()))
        else:
            yield from super()._parts(value, names)

    def _library_text(self, value: object) -> str:
        if type(value).__module__.partition(".")[0] in _PRINTED_WHOLE:
            return str(value)
        # The class of a path is named after the operating system.
        if isinstance(value, PurePath):
            return value.name
        # The name that stands for any other may be different in another Python.
        self._basis.add(f"Python {PYTHON}")
        with suppress(Exception):
            self._objects.add(sha256(_contents_of(value)).hexdigest())
        # Python 3.14 calls it a Union.
        return "UnionType" if isinstance(value, UnionType) else super()._library_text(value)


def _contents_of(value: Any) -> bytes:
    """What a library's object holds, or the file that it reads. It raises where that cannot be had."""
    if members := get_args(value):
        return repr([getattr(each, "__name__", each) for each in members]).encode()
    if isinstance(value, BufferedReader | TextIOWrapper) and value.readable() and os.path.isfile(value.name):
        return Path(value.name).read_bytes()
    if type(value).__module__ == "sqlite3":
        return bytes(value.serialize())
    return b"" if isinstance(value, Iterator) else pickle.dumps(value, 5)


def _is_instance(value: object, kind: type) -> bool:
    try:
        return isinstance(value, kind)
    except TypeError:  # as for `Any`, a protocol or a typed dict
        return False


def _plain_data(value: Any) -> Any:
    """What a value holds by virtue of the built-in type that its class extends, if there is one."""
    if isinstance(value, UserList | ValuesView):
        return list(value)
    for base, convert in _CONTENTS.items():
        if isinstance(value, base):
            return convert(value)
    with suppress(AttributeError):
        return value.tobytes()
    return None
