"""Public names that are imported when first used, so that a small solve does not pay for them."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def export_lazily(namespace: dict[str, Any], names_by_module: Mapping[str, str]) -> None:
    """Give a module a `__getattr__` and a `__dir__` for some names, which have spaces between them."""
    homes = {
        name: f"gamesolve.{module}" for module, names in names_by_module.items() for name in names.split()
    }

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)

    namespace.update(__getattr__=find, __dir__=lambda: sorted({*namespace, *homes}))
