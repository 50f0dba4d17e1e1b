"""Payoff tables from files, text and arrays, and back to files."""

import os
from functools import partial

from gamesolve.errors import InputError, did_you_mean
from gamesolve.rules.parameters import Factory


def payoff_file_factory(path: str) -> Factory:
    """What makes the game in a file, given the options for reading it. `-` is the standard input."""
    from gamesolve.files.payoffs.payoff_file import PayoffFile

    if path != "-" and not os.path.exists(path):
        folder, name = os.path.split(path)
        neighbours = os.listdir(folder or ".") if os.access(folder or ".", os.R_OK | os.X_OK) else []
        raise InputError(f"There is no file {path}.{did_you_mean(name, neighbours) or ' Check the path.'}")
    return partial(PayoffFile, path)
