"""Letting a game file import the files beside it, without their displacing what the engine imports."""

import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder

_folders: set[str] = set()
"""The folders of the games that have been loaded."""


@contextmanager
def neighbours_first(folder: str) -> Iterator[None]:
    """Inside the block, a folder's modules come before all but the standard library's. After it, last."""
    importlib.invalidate_caches()
    _forget_namesakes(folder)
    _search_last(folder)
    finder = _Finder(folder)
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def unreachable_neighbour(folder: str, error: BaseException) -> str:
    """A sentence, with its leading space, if an error came of a neighbour named like a standard module."""
    name = getattr(getattr(error, "obj", None), "__name__", None) or getattr(error, "name", None)
    if name in sys.stdlib_module_names and os.path.isfile(os.path.join(folder, f"{name}.py")):
        return f" Python has a module {name} of its own, so rename the {name}.py beside the game."
    return ""


class _Finder:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, _target: object = None
    ) -> ModuleSpec | None:
        if path is not None or name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [self._folder])
        if spec is None or spec.origin:
            return spec
        # A bare folder may hold anything, so as in Python it gives way to a real module elsewhere.
        # Another game's neighbour is no such module.
        rival = PathFinder.find_spec(name, sorted(_folders - {self._folder}))
        return spec if rival and rival.origin else None


def _search_last(folder: str) -> None:
    """For imports inside methods. Among games' folders, the latest comes first."""
    if folder in _folders and folder in sys.path:
        sys.path.remove(folder)
    if folder not in sys.path:
        earlier = [place for place, each in enumerate(sys.path) if each in _folders]
        sys.path.insert(min(earlier, default=len(sys.path)), folder)
        _folders.add(folder)


def _forget_namesakes(folder: str) -> None:
    """Two games may each have a helpers.py, and the second must not get the first's."""
    others = _folders - {folder}
    if not others:
        return
    stale = {
        name
        for name, module in list(sys.modules.items())
        if name.isidentifier() and _homes(module) & others and PathFinder.find_spec(name, [folder])
    }
    for name in [name for name in sys.modules if name.partition(".")[0] in stale]:
        del sys.modules[name]


def _homes(module: object) -> set[str]:
    """The folders in which a module or package was found. A package with no __init__.py may have several."""
    members = getattr(module, "__dict__", {})
    places = list(members.get("__path__") or ()) or [members.get("__file__")]
    return {os.path.dirname(place) for place in places if isinstance(place, str)}
