"""The builtins that the library cannot be written without: operators by name, and questions about classes."""

import operator
from types import FunctionType, GeneratorType
from typing import get_args

from gamesolve.compiler.language import numbers, operators
from gamesolve.compiler.language.attributes import attribute
from gamesolve.compiler.language.classes import by_class, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.equality import identical
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.functions import Suspended
from gamesolve.compiler.language.natives.table import NATIVES, native
from gamesolve.compiler.language.subscripts import contains, subscript
from gamesolve.compiler.language.truth import size, truth
from gamesolve.compiler.language.types import Atom, Parent, Static, Value, boolean, integer, known, record
from gamesolve.compiler.library.models import StandIn
from gamesolve.rules.source import is_authors

# Each is the operator that the language has, under the name that lets it be passed as a function.
NATIVES.update(
    {
        len: size,
        operator.getitem: subscript,
        operator.contains: contains,
        operator.index: lambda out, value: integer(numbers.whole(out, value)),
        operator.not_: lambda out, value: boolean(out.negated(truth(out, value))),
        operator.neg: lambda out, value: operators.unary(out, "neg", value),
        operator.is_: identical,
        super: lambda _out, cls, instance: record(Parent, [cls, instance]),
    }
)
# The same for the operators of two values.
for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "and_", "or_", "xor", *operators.MIRRORED):
    NATIVES[getattr(operator, _name)] = lambda out, left, right, name=_name: operators.binary(
        out, name, left, right
    )


@native(isinstance)
def _isinstance(out: Emitter, value: Value, classes: Value) -> Value:
    if not classes.is_known or not _are_plain_classes(classes.constant):
        out.hand_back("`isinstance` is compiled only for constant classes that do not answer it themselves")

    def test(each: Value) -> Value:
        if (cls := python_class(out, each)) is None:
            # The library makes every iterator a generator, and every callable a function. Only it may know.
            if is_authors(out.frame.scope.function):
                out.hand_back("the class of a function or an iterator is asked for")
            is_iterator = isinstance(each.type, Static) and isinstance(each.type.thing, Suspended)
            return known(issubclass(GeneratorType if is_iterator else FunctionType, classes.constant))
        # A state may hold True as 1, which is sound only while the rules cannot tell.
        if cls in (int, bool) and is_authors(out.frame.scope.function):
            out.tells_bools |= issubclass(int, classes.constant) != issubclass(bool, classes.constant)
        try:
            return known(
                isinstance(each.constant, classes.constant)
                if each.is_known
                else issubclass(cls, classes.constant)
            )
        except TypeError:
            out.mistyped("`isinstance`")

    return by_class(out, value, test)


def _are_plain_classes(classes: object) -> bool:
    """False if the author's metaclass, or a protocol's members, would settle the question."""
    if members := classes if isinstance(classes, tuple) else get_args(classes):
        return all(map(_are_plain_classes, members))
    return not is_authors(type(classes)) and not getattr(classes, "_is_protocol", False)


@native(type)
def _type(out: Emitter, value: Value) -> Value:
    def own(each: Value) -> Value:
        cls = python_class(out, each)
        out.tells_bools |= cls in (int, bool) and is_authors(out.frame.scope.function)
        if cls is None and is_authors(out.frame.scope.function):
            out.mistyped("`type`")
        return known(dict if cls and issubclass(cls, StandIn) else cls)

    return by_class(out, value, own)


@native(getattr)
def _getattr(out: Emitter, value: Value, name: Value, *default: Value) -> Value:
    if isinstance(name.type, Atom):
        return out.each_atom(name, lambda each: _getattr(out, value, each, *default))
    if not name.is_known or not isinstance(name.constant, str) or not name.constant.isidentifier():
        out.hand_back("`getattr` is compiled only for names that are written out")
    # With a default, this is `try: ... except AttributeError: default`.
    missing: Label = []
    done: Label = []
    out.frame.handlers.append((AttributeError if default else (), missing))
    try:
        out.reach(done, lambda: attribute(out, value, name.constant))
    finally:
        out.frame.handlers.pop()
    out.reach(done, lambda: out.land(missing) and default[0])
    return out.land(done)
