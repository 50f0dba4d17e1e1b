"""The patterns of a `match` statement."""

import ast
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from gamesolve.compiler.language.assignment import spread
from gamesolve.compiler.language.classes import by_class, python_class
from gamesolve.compiler.language.emitter import Emitter
from gamesolve.compiler.language.equality import equal, identical
from gamesolve.compiler.language.expressions import evaluate
from gamesolve.compiler.language.frames import Label
from gamesolve.compiler.language.truth import bit, truth
from gamesolve.compiler.language.types import Value, known
from gamesolve.compiler.language.variables import variable
from gamesolve.compiler.library import accessors

Option = TypeVar("Option")

_MATCH_THEMSELVES = (bool, int, float, str, tuple, list, set, frozenset, dict)


def try_in_turn(
    out: Emitter,
    options: Sequence[Option],
    attempt: Callable[[Option, Label], None],
    matched: Label,
    failed: Label,
) -> None:
    """Jump to `matched` after the first attempt that does not jump to its own label; if none, to `failed`."""

    def attempts() -> None:
        for option in options:
            following: Label = []
            out.reach(matched, partial(attempt, option, following))
            out.land(following)

    out.reach(failed, attempts)


def match(out: Emitter, pattern: ast.pattern, subject: Value, failed: Label) -> dict[str, Value]:
    """Jump to `failed` unless the pattern matches. Gives what it captures, which is bound only at the end."""

    def require(holds: Value) -> None:
        out.leave_if(out.negated(truth(out, holds)), failed)

    with out.within(pattern):
        if isinstance(pattern, ast.MatchValue):
            require(equal(out, subject, evaluate(out, pattern.value)))
        elif isinstance(pattern, ast.MatchSingleton):
            require(identical(out, subject, known(pattern.value)))
        elif isinstance(pattern, ast.MatchAs | ast.MatchStar):
            inner = getattr(pattern, "pattern", None)
            return (match(out, inner, subject, failed) if inner else {}) | (
                {pattern.name: subject} if pattern.name else {}
            )
        elif isinstance(pattern, ast.MatchOr | ast.MatchSequence | ast.MatchClass):
            return _compound(out, pattern, subject, failed)
        else:
            out.hand_back("a mapping pattern is not compiled")
    return {}


def bind_captures(out: Emitter, captures: dict[str, Value]) -> None:
    out.variables.update({variable(out, name): value for name, value in captures.items()})


def _compound(
    out: Emitter, pattern: ast.MatchOr | ast.MatchSequence | ast.MatchClass, subject: Value, failed: Label
) -> dict[str, Value]:
    """Captures pass through variables of their own, so that those of several cases are joined."""
    holder, names = out.site("captures"), {}
    out.scopes.append(holder)

    def keep(captures: dict[str, Value]) -> None:
        names.update(dict.fromkeys(captures))
        out.variables.update({(holder, name): value for name, value in captures.items()})

    if isinstance(pattern, ast.MatchOr):
        matched: Label = []

        def attempt(alternative: ast.pattern, following: Label) -> None:
            keep(match(out, alternative, subject, following))

        try_in_turn(out, pattern.patterns, attempt, matched, failed)
        out.land(matched)
    elif isinstance(pattern, ast.MatchSequence):
        by_class(out, subject, lambda each: keep(_sequence(out, pattern, each, failed)))
    else:
        by_class(out, subject, lambda each: keep(_instance(out, pattern, each, failed)))
    return {name: out.variables.pop((holder, name)) for name in names}


def _sequence(out: Emitter, pattern: ast.MatchSequence, subject: Value, failed: Label) -> dict[str, Value]:
    cls = python_class(out, subject) or object
    if not issubclass(cls, tuple | list | deque):
        if hasattr(cls, "__getitem__") and not issubclass(cls, str | dict):
            out.hand_back(f"a sequence pattern is not compiled for {cls.__name__}")
        out.jump(failed)
    star = next(
        (place for place, each in enumerate(pattern.patterns) if isinstance(each, ast.MatchStar)), None
    )
    items = spread(
        out, subject, len(pattern.patterns), star, lambda fits: out.leave_if(out.negated(fits), failed)
    )
    return {
        name: value
        for each, item in zip(pattern.patterns, items, strict=True)
        for name, value in match(out, each, item, failed).items()
    }


def _part(out: Emitter, subject: Value, name: str) -> Value:
    """An attribute that is missing fails the match, and so must not reach the rules' own `except`."""
    with out.within("attribute", name):
        return out.call(accessors.present_attribute, subject, known(name))


def _instance(out: Emitter, pattern: ast.MatchClass, subject: Value, failed: Label) -> dict[str, Value]:
    cls = evaluate(out, pattern.cls)
    out.leave_if(out.negated(bit(out.call(isinstance, subject, cls))), failed)
    names = getattr(cls.constant, "__match_args__", None)
    if names is None and len(pattern.patterns) == 1 and issubclass(cls.constant, _MATCH_THEMSELVES):
        parts = [subject]
    elif len(pattern.patterns) <= len(names or ()):
        parts = [_part(out, subject, name) for name in (names or ())[: len(pattern.patterns)]]
    else:
        out.mistyped("a class pattern")
    parts += [_part(out, subject, name) for name in pattern.kwd_attrs]
    pairs = zip([*pattern.patterns, *pattern.kwd_patterns], parts, strict=True)
    return {name: value for each, part in pairs for name, value in match(out, each, part, failed).items()}
