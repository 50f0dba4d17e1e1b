"""Which files are read during a piece of work: a save depends on them, and no output may replace one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

_STANDARD_INPUT = 0
_WRITES = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
_HIDES_CONTENTS = os.O_WRONLY | os.O_TRUNC | os.O_EXCL
_READERS_OF_CODE = {"importlib._bootstrap_external", "_frozen_importlib_external", "linecache"}


class OpenedFile(NamedTuple):
    name: str
    """As it was given to `open`."""
    stamp: tuple[int, int] | None
    """What `stamp_of` gave when it was first opened."""
    readers: set[str]
    """The modules whose code was running when it was opened, inside the latest call from gamesolve."""


class Watch:
    """What was opened, by absolute path."""

    def __init__(self) -> None:
        self.read: dict[str, OpenedFile] = {}
        self.written: set[str] = set()


# The hook tells every watch, as a thread that the engine starts does not inherit the context.
_watches: list[Watch] = []
_current: ContextVar[Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching() -> Iterator[Watch]:
    """Note the files that are opened in the block. Inside another such block, the same watch goes on."""
    if watch := _current.get():
        yield watch
        return
    _install_hook()
    watch = Watch()
    token = _current.set(watch)
    _watches.append(watch)
    try:
        yield watch
    finally:
        _watches.remove(watch)
        _current.reset(token)


def was_read(path: str | os.PathLike[str]) -> bool:
    """Whether the watch that is under way has seen this file read, by any of its names, or piped in."""
    if not (watch := _current.get()) or not os.path.isfile(path):
        return False
    target = os.stat(path)
    found = filter(None, [_status(_STANDARD_INPUT), *map(_status, list(watch.read))])
    return any(os.path.samestat(each, target) for each in found)


def stamp_of(path: str) -> tuple[int, int] | None:
    """What changes when a file is written. None if there is no such file."""
    status = _status(path)
    return status and (status.st_mtime_ns, status.st_size)


def _status(file: str | int) -> os.stat_result | None:
    try:
        return os.stat(file)
    except (OSError, ValueError):
        return None


@cache
def _install_hook() -> None:
    """Only when it is first needed: a hook cannot be removed, and slows every call of `id`."""
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "sqlite3.connect") or not _watches:
        return
    if not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    name, readers = os.fsdecode(arguments[0]), set(_readers(sys._getframe().f_back))
    if name.endswith((".py", ".pyc")) and readers & _READERS_OF_CODE:
        return
    path, flags = os.path.abspath(name), arguments[2] if event == "open" else os.O_RDONLY
    for watch in list(_watches):
        if flags & _WRITES:
            watch.written.add(path)
        if flags & _HIDES_CONTENTS:
            continue
        if path not in watch.read:
            watch.read[path] = OpenedFile(name, stamp_of(path), set())
        watch.read[path].readers.update(readers)


def _readers(frame: FrameType | None) -> Iterator[str]:
    while frame:
        module, code = str(frame.f_globals.get("__name__")), frame.f_code
        if module.startswith("gamesolve.") and not module.startswith("gamesolve.games."):
            return
        yield module
        # What a library reads as it is imported is its own affair, whoever imports it.
        is_library = "-packages" in code.co_filename or module.partition(".")[0] in sys.stdlib_module_names
        if code.co_name == "<module>" and is_library:
            return
        frame = frame.f_back
