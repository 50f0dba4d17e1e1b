"""`gamesolve list`."""

import inspect
from typing import Any

import click

from gamesolve.commands.printing import print_json, print_text
from gamesolve.errors import InputError
from gamesolve.plugins import Kind, load_plugin, registered
from gamesolve.views.terminal import columns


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
            table = columns([each["name"], each["summary"] or "(broken)"] for each in found[title])
            print_text(f"{title.capitalize()}:\n{table}\n")
        print_text("`gamesolve solve GAME --help` shows a game's options.")
    for plugins in found.values():
        for each in plugins:
            if each["problem"]:
                print_text(f"Warning: {each['problem']}", err=True)


def _describe(kind: Kind, name: str) -> dict[str, Any]:
    try:
        plugin = load_plugin(kind, name)
    except InputError as error:
        return {"name": name, "summary": None, "problem": str(error)}
    summary = inspect.cleandoc(plugin.__doc__ or "").partition("\n")[0]
    return {"name": name, "summary": summary or "(no description)", "problem": None}
