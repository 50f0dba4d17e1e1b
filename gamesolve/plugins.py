"""The entry points through which games, solvers and commands are found."""

import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, distributions
from itertools import chain
from typing import Any, Literal

from gamesolve.errors import InputError, did_you_mean
from gamesolve.rules.blame import plugin_exception

Kind = Literal["game", "solver", "command"]


@cache
def _installed() -> tuple[EntryPoints, tuple[str, ...]]:
    """One scan serves all three groups. Unlike in `entry_points`, a damaged package hides no other."""
    found: dict[str, EntryPoints] = {}
    problems = []
    for package in distributions():
        try:
            entries = package.entry_points
            # Reading a name is slow. Of two packages with one name, the first on the path hides the other.
            if any(group.startswith("gamesolve.") for group in entries.groups):
                found.setdefault(package.name, entries)
        except Exception:
            name = str(package.locate_file(""))
            with suppress(Exception):
                name = package.name
            problems.append(f"The entry points of {name} cannot be read. Repair or uninstall that package.")
    return EntryPoints(chain(*found.values())), tuple(problems)


def damaged_packages() -> tuple[str, ...]:
    """A sentence for each installed package whose entry points cannot be read."""
    return _installed()[1]


@cache
def registered(kind: Kind) -> dict[str, tuple[EntryPoint, ...]]:
    """Every plugin of a kind by name, in alphabetical order. Rivals for one name are all kept."""
    found: dict[str, dict[str, EntryPoint]] = {}
    for entry in _installed()[0].select(group=f"gamesolve.{kind}s"):
        found.setdefault(entry.name, {})[entry.value] = entry
    return {name: tuple(found[name].values()) for name in sorted(found)}


def name_of(game: object) -> str:
    """A game's registered name, else that of its class."""
    kind = type(game)
    for name, entries in registered("game").items():
        for entry in entries:
            module, _, attribute = entry.value.partition(":")
            if getattr(sys.modules.get(module.strip()), attribute.strip(), None) is kind:
                return name
    return kind.__name__


def is_bundled(entry: EntryPoint) -> bool:
    return entry.value.startswith("gamesolve.")


def load_plugin(kind: Kind, name: str) -> Any:
    """The object registered under a name."""
    entries = registered(kind).get(name)
    if not entries:
        hint = did_you_mean(name, registered(kind))
        raise InputError(f"There is no {kind} named {name!r}.{hint} Run `gamesolve list` to see them all.")
    if len(entries) > 1:
        rivals = " and ".join(sorted(_origin(entry) for entry in entries))
        cure = "Uninstall one, or give the game as module:Class." if kind == "game" else "Uninstall one."
        count = "Two" if len(entries) == 2 else "Several"
        raise InputError(f"{count} plugins register the {kind} {name!r}: {rivals}. {cure}")
    return load_entry(kind, entries[0])


def load_bundled_first(kind: Kind, name: str) -> Any:
    """As `load_plugin`, but no rival can take the name of one of gamesolve's own."""
    ours = list(filter(is_bundled, registered(kind).get(name, ())))
    return load_entry(kind, ours[0]) if ours else load_plugin(kind, name)


def load_entry(kind: Kind, entry: EntryPoint) -> Any:
    try:
        # What a plugin prints as it loads is no result, and would spoil JSON or a completion.
        with redirect_stdout(sys.stderr):
            return entry.load()
    except (Exception, SystemExit) as error:
        raise InputError(
            f"The {kind} {entry.name!r}, {_origin(entry)}, failed to load: "
            f"{plugin_exception(error)}. Repair or uninstall that package."
        ) from error


def _origin(entry: EntryPoint) -> str:
    return f"{entry.value} from {entry.dist.name}" if entry.dist else entry.value
