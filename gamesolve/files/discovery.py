"""Finding a game: by registered name, `file.py[:Class]`, `module:Class`, payoff file or tree file."""

import importlib
import inspect
import io
import linecache
import os
import re
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from functools import partial
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any

from gamesolve.errors import GameSolveError, InputError, RulesError, did_you_mean
from gamesolve.files.neighbours import neighbours_first, unreachable_neighbour
from gamesolve.plugins import load_plugin, registered
from gamesolve.rules.blame import plugin_exception
from gamesolve.rules.parameters import Factory, build, find_parameter, parameters_of
from gamesolve.rules.protocol import Game
from gamesolve.rules.written_tree import written_nodes

FILE_MODULE_PREFIX = "_gamesolve_file_"

# Anything with a bar, or with no letters but those of a value's names. 21 and 2048 more likely name games.
_TYPED_VALUE = r"(?is).*[|‖].*|(?![\d-]+$)(?=.*[\d*^↑↓⇑⇓½¼¾]|v+$)(?:[\W\dv₀-₉½¼¾]|[tm]iny)+"


def load_game(spec: str | os.PathLike[str], /, **parameters: Any) -> Any:
    """Make the game that a command line would name. A parameter given as text is read as an option is."""
    factory = find_game(os.fspath(spec))
    return build(factory, read_fields(factory, parameters))


def read_fields(factory: Factory, given: Mapping[str, object]) -> dict[str, Any]:
    """Values for a game's fields, under their own names. Text is read as an option is."""
    known = parameters_of(factory)
    values = {}
    for name, value in given.items():
        parameter = find_parameter(known, name)
        if isinstance(value, os.PathLike) and parameter.kind in (str, str | None):
            value = os.fspath(value)
        values[parameter.name] = parameter.parse(value) if isinstance(value, str) else value
    return values


def find_game(spec: str) -> Factory:
    """The class, or function, that makes a game."""
    found: Any
    if spec in registered("game"):
        found = load_plugin("game", spec)
    elif in_file := re.fullmatch(r"(.+\.py)(?::(.*))?", spec, re.IGNORECASE):
        found = _pick(import_file(in_file[1]), in_file[2], in_file[1])
    elif in_module := re.fullmatch(r"([^\W\d][\w.]*):([^\W\d][\w.]*)", spec):
        found = _pick(_import_module(in_module[1]), in_module[2], in_module[1])
    elif re.fullmatch(_TYPED_VALUE, spec) and not os.path.exists(spec):
        from gamesolve.solvers.conway.typed_game import CanonicalForm

        found = CanonicalForm(spec)
    elif spec == "-" or os.path.splitext(spec)[1] or os.path.isfile(spec):
        from gamesolve.files.payoffs import payoff_file_factory
        from gamesolve.files.trees.tree_file import TreeFile, is_tree_file

        found = partial(TreeFile, spec) if is_tree_file(spec) else payoff_file_factory(spec)
    elif os.path.isfile(spec + ".py"):
        raise InputError(f"There is no game named {spec!r}. Did you mean {spec}.py?")
    else:
        found = load_plugin("game", spec)
    if not isinstance(found, type) and hasattr(found, "moves"):
        return lambda: found
    if not callable(found):
        raise InputError(f"{spec} is not a game. Name a class with the methods start, moves and play.")
    factory: Factory = found
    return factory


def import_file(path: str) -> ModuleType:
    """Run a file as a module whose name shadows no other. It can import its neighbours."""
    if not os.path.isfile(path):
        raise InputError(f"There is no file {path}. Check the path, or write a game with `gamesolve new`.")
    full_path = os.path.abspath(path)
    name = FILE_MODULE_PREFIX + re.sub(r"\W", "_", os.path.basename(full_path)[:-3])
    folder = os.path.dirname(os.path.realpath(path))
    for stale in [each for each in sys.modules if each.startswith(f"{name}.")]:
        del sys.modules[stale]
    # As a package of its own, it can say `from . import board` too.
    spec = spec_from_file_location(
        name, full_path, loader=SourceFileLoader(name, full_path), submodule_search_locations=[folder]
    )
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    try:
        # Compiled afresh: cached bytecode would miss an edit made within the same second.
        code = compile(_source(full_path), full_path, "exec", dont_inherit=True)
        with neighbours_first(folder):
            exec(code, vars(module))
    except GameSolveError:
        raise
    except SyntaxError as error:
        place = f"{error.filename or path}, line {error.lineno}" if error.lineno else path
        unreadable = any(word in error.msg for word in ("decode", "encoding", "null bytes", "UTF-8"))
        cure = "Save the file as UTF-8." if unreadable else "Correct the Python there."
        raise RulesError(f"{place}: {error.msg.rstrip('.?')}. {cure}") from error
    except (Exception, SystemExit) as error:
        hint = unreachable_neighbour(folder, error)
        raise RulesError(f"{path} failed to load: {plugin_exception(error)}.{hint}") from error
    return module


def _source(path: str) -> str | bytes:
    """Python reads any encoding that a file declares, but not the UTF-16 that PowerShell writes."""
    with open(path, "rb") as file:
        data = file.read()
    linecache.cache.pop(path, None)
    if not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return data
    lines = io.StringIO(data.decode("utf-16"), newline=None).readlines()
    # The compiler and a save's fingerprint get the source from linecache, which cannot read this file.
    linecache.cache[path] = (len(data), None, lines, path)
    return "".join(lines)


def _import_module(name: str) -> ModuleType:
    try:
        with neighbours_first(os.getcwd()):
            return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise InputError(
                f"There is no module {name}. Install it, or give the game as file.py."
            ) from error
        raise RulesError(f"{name} failed to load: {plugin_exception(error)}.") from error


def _pick(module: ModuleType, wanted: str | None, source: str) -> Any:
    classes = {
        name: each for name, each in vars(module).items() if isinstance(each, type) and each is not Game
    }
    games = {name: each for name, each in classes.items() if Game in each.__mro__ or _has_rules(each) >= 2}
    if wanted:
        found: Any = module
        for part in wanted.split("."):
            found = getattr(found, part, None)
        if found is None:
            has = f" Its games are {', '.join(games)}." if games else ""
            raise InputError(f"{source} has no {wanted}.{did_you_mean(wanted, games)}{has}")
        return found
    own = {each: name for name, each in games.items() if each.__module__ == module.__name__}
    whole = {
        each: name for each, name in own.items() if _has_rules(each) == 3 and not inspect.isabstract(each)
    }
    literals = {each: name for name, each in vars(module).items() if written_nodes(each)}
    candidates: dict[Any, str] = whole or own or literals or {each: name for name, each in games.items()}
    if not candidates:
        raise InputError(
            f"{source} defines no game. A game is a class with the methods start, moves and play."
        )
    if len(candidates) > 1:
        names = list(candidates.values())
        raise InputError(
            f"{source} defines several games: {', '.join(names)}. Choose one, as in {source}:{names[0]}."
        )
    return next(iter(candidates))


def _has_rules(kind: type) -> int:
    return sum(callable(getattr(kind, name, None)) for name in ("start", "moves", "play"))
