"""The table of natives."""

from collections.abc import Callable, Hashable

from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.types import Value

Native = Callable[..., Value | None]
"""Takes the emitter and a call's arguments, and writes the call's code. No result stands for None."""

NATIVES: dict[Hashable, Native] = {}


def native(function: Hashable) -> Callable[[Native], Native]:
    """Emit this wherever compiled code calls that builtin or primitive."""
    return lambda emit: NATIVES.setdefault(function, emit)


def held(out: Emitter, value: Value) -> Value:
    """A value as it is held at run time. A constant has no words until it is given some."""
    return out.convert(value, out.facts.general(value.type))
