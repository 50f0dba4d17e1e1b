"""Sending a game to another process, which may not have the files that define it."""

import linecache
import pickle
import sys
from threading import Lock
from types import ModuleType
from typing import Any, Final

import cloudpickle

from gamesolve.errors import InputError
from gamesolve.rules.source import SHIPPED_SOURCES, is_authors

PYTHON: Final = f"{sys.version_info.major}.{sys.version_info.minor}"
"""Code can be sent only between processes that agree on this."""

_lock = Lock()


def packed(value: object) -> bytes:
    """A pickle that holds the code of every module that is not installed, and the source of that code."""
    with _lock:
        already = cloudpickle.list_registry_pickle_by_value()
        # A set, as one module may have several names: multiprocessing calls a script `__mp_main__` too.
        modules = {
            each for each in list(sys.modules.values()) if _is_loose(each) and each.__name__ not in already
        }
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            payload: bytes = cloudpickle.dumps(value)
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
    # Compiling reads the source. A notebook's is only in linecache, with no time of change.
    cells = [name for name, entry in list(linecache.cache.items()) if len(entry) > 1 and entry[1] is None]
    files = [str(module.__file__) for module in modules if module.__name__.encode() in payload]
    sources = {"".join(linecache.getlines(name)) for name in (*files, *cells)}
    return pickle.dumps((PYTHON, sources, payload))


def unpacked(data: bytes) -> Any:
    """Only for what `packed` made in a process that is trusted: a pickle can run any code."""
    python, sources, payload = pickle.loads(data)
    if python != PYTHON:
        # Bytecode of another version is not refused by Python, but crashes it.
        raise InputError(
            f"A process that runs Python {PYTHON} was sent a game from Python {python}. "
            "Run the same version everywhere."
        )
    SHIPPED_SOURCES.update(sources)
    return pickle.loads(payload)


def _is_loose(module: object) -> bool:
    if type(module) is not ModuleType or sys.modules.get(module.__name__) is not module:
        return False
    path = str(vars(module).get("__file__"))
    package = module.__name__.partition(".")[0]
    return path.endswith(".py") and "-packages" not in path and is_authors(module) and package != "gamesolve"
