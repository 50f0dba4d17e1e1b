"""Further reports that `gamesolve solve` gives on request. Each module here has one, as `REPORT`."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

import click


class Findings(NamedTuple):
    data: object
    """For `--json`."""
    text: str
    more: Mapping[str, object] = {}
    """Further keys for `--json`."""


class Report(NamedTuple):
    key: str
    """Its key in the JSON, which is null when the report was not asked for."""
    options: Sequence[click.Option]
    run: Callable[..., Findings | None]
    """Takes the solution, and its options by name. Returns None if they do not ask for it."""


def all_reports() -> list[Report]:
    return [import_module(f"{__name__}.{module.name}").REPORT for module in iter_modules(__path__)]
