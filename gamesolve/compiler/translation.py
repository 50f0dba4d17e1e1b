"""A game as a numba type, whose methods are the game's own and whose attributes are constants."""

import inspect
from collections.abc import Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any, Final

import numba
from numba import types
from numba.core.errors import TypingError
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_getattr_generic, models, overload_method, register_model

from gamesolve.compiler.intrinsics import shift_count, state_builder
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.rewriting import MAKE_STATE, SHIFT_COUNT, rewritten
from gamesolve.compiler.tables import as_table
from gamesolve.rules.protocol import TIE
from gamesolve.rules.source import is_authors, names_used, plain_function

INLINED: Final = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
_OPTIONS = {**INLINED, "boundscheck": True}


def _any(values: Any) -> bool:
    found = False
    for value in values:
        found |= bool(value)
    return found


def _all(values: Any) -> bool:
    found = True
    for value in values:
        found &= bool(value)
    return found


_MISSING_BUILTINS = {"any": numba.njit(_any, **INLINED), "all": numba.njit(_all, **INLINED)}


class Translation:
    """One game's rules, ready for numba. Nothing is compiled until some kernel calls `the_game()`."""

    def __init__(self, game: Any, form: KeyForm, methods: Sequence[str], identity: str, tie: Any) -> None:
        """`identity` tells these rules from all others; `tie` stands in for `TIE`."""
        self._game, self._form, self._identity, self._tie = game, form, identity, tie
        self._builtins = {
            **_MISSING_BUILTINS,
            SHIFT_COUNT: shift_count,
            MAKE_STATE: state_builder(form.length) if form.kind is tuple else form.kind,
        }
        self.functions: dict[FunctionType, FunctionType] = {}
        """Each function of the author's that the rules can reach, and the copy that is compiled."""
        self._members: set[str] = set()
        self._constants: dict[str, Any] = {}
        self._kind = type("GameType", (types.Dummy,), {})
        self.the_game = self._register()
        for name in methods:
            self._add_member(name)

    def _register(self) -> Any:
        constants, instance = self._constants, self._kind(f"game_{self._identity}")
        register_model(self._kind)(models.OpaqueModel)

        def resolve(template: Any, _game: Any, name: str) -> Any:
            if name not in constants:
                return None
            try:
                return template.context.resolve_value_type(constants[name])
            except ValueError:
                raise TypingError(f"{name} is a {type(constants[name]).__name__}") from None

        def lower(context: Any, builder: Any, _kind: Any, _game: Any, name: str) -> Any:
            kind = context.typing_context.resolve_value_type(constants[name])
            if isinstance(kind, types.Dummy):
                return context.get_dummy_value()
            return context.get_constant_generic(builder, kind, constants[name])

        def the_game(_typing: Any) -> Any:
            return instance(), lambda context, *_: context.get_dummy_value()

        infer_getattr(
            type("GameAttributes", (AttributeTemplate,), {"key": self._kind, "generic_resolve": resolve})
        )
        lower_getattr_generic(self._kind)(lower)
        return intrinsic(the_game)

    def _add_member(self, name: str) -> None:
        if name in self._members or name.startswith("__") or not hasattr(self._game, name):
            return
        self._members.add(name)
        value = getattr(self._game, name)
        function = plain_function(value.__func__) if inspect.ismethod(value) else None
        if function and (value.__self__ is self._game or value.__self__ is type(self._game)):
            method = self._copy(function, "" if name == "moves" and self._is_called(name) else name)

            def choose(*_types: Any, **_keyword_types: Any) -> FunctionType:
                return method

            vars(choose)["__signature__"] = inspect.signature(method)
            overload_method(self._kind, name, jit_options=_OPTIONS)(choose)
        else:
            self._constants[name] = self._constant(value, ())

    def _is_called(self, name: str) -> bool:
        """Whether the rules seem to call a method themselves, and so may need the list that it returns."""
        return any(name in names_used(function) for function in self.functions)

    def _copy(self, function: FunctionType, role: str = "") -> FunctionType:
        if function in self.functions:
            return self.functions[function]
        names, (code, *split_off) = names_used(function), rewritten(function, role, self._form.kind)
        scope = {"__builtins__": __builtins__, "__name__": __name__, **self._builtins}
        cells = {name: CellType() for name in code.co_freevars}
        copy = self.functions[function] = FunctionType(code, scope, closure=tuple(cells.values()))
        # Code that is loaded from the cache is linked by name, so no two games may share one.
        copy.__qualname__ = f"{function.__name__}_{len(self.functions)}_{self._identity}"
        for each in split_off:
            helper = FunctionType(each, scope)
            helper.__qualname__ = f"{each.co_name}_{copy.__qualname__}"
            scope[each.co_name.upper()] = numba.njit(helper, **_OPTIONS)
        copy.__defaults__ = function.__defaults__ and tuple(
            self._constant(each, names) for each in function.__defaults__
        )
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            cells.get(name, CellType()).cell_contents = self._constant(cell.cell_contents, names)
        for name in names:
            if name in function.__globals__ and not name.startswith("__"):
                scope[name] = self._constant(function.__globals__[name], names)
            self._add_member(name)
        return copy

    def _constant(self, value: Any, names: Sequence[str]) -> Any:
        if value is TIE:
            return self._tie
        if function := plain_function(value):
            return numba.njit(self._copy(function), **_OPTIONS)
        if isinstance(value, ModuleType) and (is_authors(value) or value.__name__ == "gamesolve"):
            stand_in, own = ModuleType(value.__name__), vars(value)
            rest = [name for name in names if own.get(name) is not value]
            vars(stand_in).update({name: self._constant(own[name], rest) for name in rest if name in own})
            return stand_in
        if type(value) in (tuple, list):
            return as_table(value) or tuple(self._constant(each, names) for each in value)
        return value
