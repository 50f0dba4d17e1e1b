"""Reading a name, and finding the variable that one sets."""

import builtins
import itertools

from gamesolve.compiler.language.attributes import constant
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.frames import Variable
from gamesolve.compiler.language.types import Value


def variable(out: Emitter, name: str) -> Variable:
    if owner := out.frame.scope.owner(name):
        return owner.number, name
    return out.side_effect(f"the variable `{name}`, which outlives the call, is set")


def read_name(out: Emitter, name: str) -> Value:
    if owner := out.frame.scope.owner(name):
        return out.read((owner.number, name))
    function, name = out.frame.scope.function, mangled(out, name)
    try:
        if name in (free := function.__code__.co_freevars):
            cell = (function.__closure__ or ())[free.index(name)]
            return constant(out, id(cell), lambda: cell.cell_contents)
        scope = function.__globals__
        return constant(
            out, (id(scope), name), lambda: scope[name] if name in scope else getattr(builtins, name)
        )
    except (AttributeError, ValueError):
        out.hand_back(f"`{name}` is not defined", kind="check")


def mangled(out: Emitter, name: str) -> str:
    """A name as Python spells it inside a class, where `__x` is private."""
    if not name.startswith("__") or name.endswith("__"):
        return name
    names = out.frame.scope.function.__code__.co_qualname.split(".")
    classes = [each for each, after in itertools.pairwise(names) if "<locals>" not in (each, after)]
    return f"_{classes[-1].lstrip('_')}{name}" if classes else name
