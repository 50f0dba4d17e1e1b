"""`gamesolve list`."""

import inspect
from typing import Any

import click

from gamesolve.commands.printing import print_json, print_text
from gamesolve.errors import InputError
from gamesolve.plugins import Kind, damaged_packages, load_plugin, registered
from gamesolve.views.terminal import columns

_METHODS = {"game": ("start", "moves", "play"), "solver": ("refusal", "solve")}


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def listing(as_json: bool) -> None:
    """List the installed games and solvers."""
    kinds: tuple[Kind, ...] = ("game", "solver", "command")
    found = {f"{kind}s": [_describe(kind, name) for name in registered(kind)] for kind in kinds}
    if as_json:
        print_json(found)
    else:
        for title in ("games", "solvers"):
            table = columns(
                [each["name"], each["summary"] or "(unusable; see below)"] for each in found[title]
            )
            print_text(f"{title.capitalize()}:\n{table}\n")
        print_text("`gamesolve solve GAME --help` shows a game's options.")
    problems = [each["problem"] for plugins in found.values() for each in plugins]
    for problem in filter(None, [*problems, *damaged_packages()]):
        print_text(f"Warning: {problem}", err=True)


def _describe(kind: Kind, name: str) -> dict[str, Any]:
    try:
        plugin = load_plugin(kind, name)
    except InputError as error:
        return {"name": name, "summary": None, "problem": str(error)}
    if not _is_a(kind, plugin):
        problem = (
            f"The {kind} {name!r}, {registered(kind)[name][0].value}, is not a {kind}. Repair that package."
        )
        return {"name": name, "summary": None, "problem": problem}
    summary = inspect.cleandoc(getattr(plugin, "func", plugin).__doc__ or "").partition("\n")[0]
    return {"name": name, "summary": summary or "(no description)", "problem": None}


def _is_a(kind: Kind, plugin: object) -> bool:
    if kind == "command":
        return isinstance(plugin, click.Command)
    if kind == "game" and callable(plugin) and not isinstance(plugin, type):
        return True  # a function that makes one
    return all(hasattr(plugin, method) for method in _METHODS[kind])
