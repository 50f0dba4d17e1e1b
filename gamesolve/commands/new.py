"""`gamesolve new`."""

import shlex
from pathlib import Path

import click

from gamesolve.commands.printing import print_text
from gamesolve.commands.scaffold.project import KINDS, names_for, write_game, write_package


@click.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(list(KINDS)),
    default="turns",
    show_default=True,
    help="Players take turns, chance has a part too, all move at once, or something is hidden. "
    "In a partizan game each player has moves of their own.",
)
@click.option("--package", is_flag=True, help="Write an installable project, with an entry point and a test.")
def new(name: str, kind: str, package: bool) -> None:
    """Write a working game to start from.

    The NAME my-game gives the file my_game.py, or with --package the folder my-game. Nothing is overwritten.
    """
    folder, names = Path(name).parent, names_for(Path(name).name)
    if package:
        path = write_package(folder, names, kind)
        where = shlex.quote(str(path) if path.is_absolute() else f"./{path}")
        steps = [f"pip install -e {where}", f"gamesolve solve {names.name}", f"pytest {where}"]
    else:
        path = write_game(folder, names, kind)
        steps = [f"gamesolve {command} {shlex.quote(str(path))}" for command in ("solve", "check", "play")]
    print_text("\n  ".join([f"Wrote {path}. Try:", *steps]))
