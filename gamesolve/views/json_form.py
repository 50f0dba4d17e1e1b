"""A solution as JSON."""

import json
from collections.abc import Mapping, Set
from enum import Enum
from fractions import Fraction
from math import isfinite
from typing import Any, TypeAlias

from attrs import asdict

from gamesolve.results.records import Equilibrium, MoveValue
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import number_text
from gamesolve.rules.protocol import plain_text

JsonObject: TypeAlias = dict[str, object]


def solution_dict(solution: Solution) -> dict[str, Any]:
    def members(*names: str) -> JsonObject:
        return {name: getattr(solution, name) for name in names}

    moves, equilibria, behaviour, fixed = (
        solution.moves,
        solution.equilibria,
        solution.behaviour,
        solution.fixed,
    )
    form: dict[str, Any] = plain(
        {
            **members("game", "parameters", "solver", "states", "compiled", "exact", "error"),
            **members("value", "to_move", "winner", "plies"),
            "moves": moves and list(map(_move, moves)),
            "best_moves": solution.best_labels,
            **members("strategies", "win_probability", "loss_probability", "tie_probability"),
            **members("endless_probability", "expected_moves"),
            "equilibria": equilibria and list(map(_equilibrium, equilibria)),
            **members("equilibria_complete", "information_sets"),
            "behaviour": behaviour and [list(map(asdict, own)) for own in behaviour],
            "regret": solution.regret,
            "fixed": fixed and list(map(asdict, fixed)),
            **members("notes", "explanation", "details"),
        }
    )
    return form


def _move(move: MoveValue) -> JsonObject:
    return {"move": move.label, "value": move.value, "plies": move.plies, "probability": move.probability}


def _equilibrium(found: Equilibrium) -> JsonObject:
    """Without the keys that only a tree's has."""
    return {key: value for key, value in asdict(found).items() if value is not None}


def plain(value: object) -> Any:
    """Any value in JSON's own types. A Fraction or a float becomes a string that `Fraction` parses."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name
    if isinstance(value, Fraction | float):
        return number_text(value) if isinstance(value, Fraction) or isfinite(value) else None
    if isinstance(value, Mapping):
        return {plain_text(key): plain(each) for key, each in value.items()}
    if isinstance(value, Set):
        numeric = all(isinstance(each, int | float | Fraction) for each in value)
        return [plain(each) for each in (sorted(value) if numeric else sorted(value, key=plain_text))]
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else plain_text(value)


def json_text(form: object) -> str:
    """Plain values as indented JSON. It is ASCII, so no terminal or locale can spoil it."""
    return json.dumps(form, indent=2, allow_nan=False)
