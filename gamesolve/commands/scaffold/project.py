"""A new game's names, and its files."""

import keyword
import re
import shlex
import shutil
import sys
import unicodedata
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Final, NamedTuple

from gamesolve.errors import GameSolveError, InputError, disk_error
from gamesolve.plugins import registered


class _KnownCase(NamedTuple):
    """What the generated test expects."""

    case: str
    value: str
    reason: str


KINDS: Final = {
    "turns": _KnownCase("pile=4", "-1", "Whatever the first player takes, the second takes the rest."),
    "chance": _KnownCase("pile=2", "1, 2", "Rolling wins 3 times in 4 and loses once. Taking one loses."),
    "simultaneous": _KnownCase("doors=2", "2, 3", "Both choose door 1 twice as often as door 2."),
    "hidden": _KnownCase("stake=2", "1, 3", "Low bluffs 1 time in 3, and a bet is called 2 times in 3."),
    "partizan": _KnownCase("piles=(1,)", "1", "Left takes the one counter, and then Right cannot move."),
}

_ENGINE_MODULES = ("attr", "attrs", "click", "gamesolve", "graphviz", "llvmlite", "numpy", "rich", "scipy")
_NAMES_IN_TEMPLATES = (
    "Doors",
    "Fraction",
    "Game",
    "NamedTuple",
    "Outcome",
    "Partizan",
    "Piles",
    "State",
    "Take",
    "Turn",
)


class ProjectNames(NamedTuple):
    name: str
    """Such as my-game."""
    module: str
    title: str
    """The class's name."""


def names_for(written: str) -> ProjectNames:
    stem = unicodedata.normalize("NFKC", written).strip().removesuffix(".py")
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", stem.replace("'", "")).lower().split()
    if words and words[0][0].isdigit():
        words.insert(0, "game")
    module, title = "_".join(words), "".join(word.capitalize() for word in words)
    if not module.isidentifier():
        raise InputError(f"{written!r} cannot name a game. Use letters, digits and dashes, as in my-game.")
    if keyword.iskeyword(module) or module in sys.stdlib_module_names or module in _ENGINE_MODULES:
        raise InputError(f"The name {module} already means something in Python. Try {module}-game.")
    if keyword.iskeyword(title) or title in _NAMES_IN_TEMPLATES:
        title += "Rules"
    return ProjectNames("-".join(words), module, title)


def write_game(folder: Path, names: ProjectNames, kind: str) -> Path:
    path = folder / f"{names.module}.py"
    _create(path, _filled(f"{kind}.py", names, target=shlex.quote(path.name)))
    return path


def write_package(folder: Path, names: ProjectNames, kind: str) -> Path:
    if not names.name.isascii():
        raise InputError(f"A package's name must be ASCII, which {names.name} is not. Choose another.")
    if names.name in registered("game"):
        raise InputError(f"A game named {names.name} is already installed. Choose another name.")
    root = folder / names.name
    try:
        root.mkdir()
    except OSError as error:
        raise _refusal(root, error) from error
    try:
        (root / "tests").mkdir()
        write_game(root, names, kind)
        _create(root / "pyproject.toml", _filled("pyproject.toml", names))
        _create(
            root / "tests" / f"test_{names.module}.py", _filled("test.py", names, **KINDS[kind]._asdict())
        )
    except BaseException:
        shutil.rmtree(root, ignore_errors=True)
        raise
    return root


def _filled(template: str, names: ProjectNames, **more: str) -> str:
    text = files("gamesolve.commands.scaffold").joinpath(f"{template}.template").read_text(encoding="utf-8")
    return Template(text).substitute(names._asdict(), **more)


def _create(path: Path, text: str) -> None:
    try:
        file = path.open("x", encoding="utf-8")
    except OSError as error:
        raise _refusal(path, error) from error
    try:
        with file:
            file.write(text)
    except OSError as error:
        path.unlink(missing_ok=True)
        raise _refusal(path, error) from error


def _refusal(path: Path, error: OSError) -> GameSolveError:
    if isinstance(error, FileExistsError):
        return InputError(f"{path} already exists, and was left as it is. Choose another name, or move it.")
    if isinstance(error, FileNotFoundError):
        return InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")
    return disk_error(error, f"write {path}", "Choose another place.")
