"""The options that name a file or a folder to write."""

import os
from collections.abc import Sequence

import click

from gamesolve.errors import InputError
from gamesolve.views.output import check_writable


class OutputOption(click.Option):
    """While one is given, the command notes what it reads. A FILE is checked before any work is done."""

    def process_value(self, ctx: click.Context, value: object) -> object:
        path = super().process_value(ctx, value)
        if self.metavar == "FILE" and isinstance(path, str) and path != "-":
            check_writable(path)
            outputs = ctx.meta.setdefault("gamesolve.outputs", {})
            if (other := outputs.setdefault(os.path.realpath(path), self)) is not self:
                raise InputError(
                    f"{other.opts[0]} and {self.opts[0]} both name {path}. Give each its own file."
                )
        return path


def asks_for_output(command: click.Command, words: Sequence[str]) -> bool:
    """Known before the words are parsed, since parsing them loads the game."""
    flags = tuple(flag for each in command.params if isinstance(each, OutputOption) for flag in each.opts)
    return any(word.startswith(flags) for word in words)
