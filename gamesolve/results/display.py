"""How results and analyses show themselves without importing a view. `views/` fills the registry."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Literal, overload

_modules: dict[str, str] = {}


def register_views(names_by_module: Mapping[str, str]) -> None:
    """Say where some functions are. Their names have spaces between them, and none is imported yet."""
    _modules.update({name: module for module, names in names_by_module.items() for name in names.split()})


@overload
def view(name: Literal["solution_dict"]) -> Callable[..., dict[str, Any]]: ...  # type: ignore[overload-overlap]
@overload
def view(name: str) -> Callable[..., str]: ...
def view(name: str) -> Any:
    """A registered function, which takes a result and gives its text, its HTML or its JSON."""
    return getattr(import_module(_modules[name]), name)
