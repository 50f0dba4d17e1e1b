"""Results, on standard output."""

import click

from gamesolve.commands.progress_bar import clear_progress_bar
from gamesolve.views.json_form import json_text, plain
from gamesolve.views.terminal import printable


def print_text(text: str, *, err: bool = False, newline: bool = True) -> None:
    """Print text that may hold a user's own, which therefore cannot command the terminal."""
    clear_progress_bar()
    click.echo(printable(text), err=err, nl=newline)


def print_json(value: object) -> None:
    print_text(json_text(plain(value)))
