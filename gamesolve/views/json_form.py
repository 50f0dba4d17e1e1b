"""A solution as JSON."""

import json
from collections.abc import Mapping, Set
from enum import Enum
from fractions import Fraction
from math import isfinite
from typing import Any, TypeAlias

from attrs import asdict

from gamesolve.results.records import Behaviour, Equilibrium
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import number_text
from gamesolve.rules.protocol import plain_text

JsonObject: TypeAlias = dict[str, object]

_FIGURES = ("win_probability", "loss_probability", "tie_probability", "endless_probability", "expected_moves")


def solution_dict(solution: Solution) -> dict[str, Any]:
    moves, equilibria, fixed = solution.moves, solution.equilibria, solution.fixed
    form: dict[str, Any] = plain(
        {
            "game": solution.game,
            "parameters": solution.parameters,
            "solver": solution.solver,
            "states": solution.states,
            "compiled": solution.compiled,
            "exact": solution.exact,
            "error": solution.error,
            "value": solution.value,
            "to_move": solution.to_move,
            "winner": solution.winner,
            "plies": solution.plies,
            "moves": moves
            and [
                {
                    "move": each.label,
                    "value": each.value,
                    "plies": each.plies,
                    "probability": each.probability,
                }
                for each in moves
            ],
            "best_moves": solution.best_labels,
            "strategies": solution.strategies,
            **{name: getattr(solution, name) for name in _FIGURES},
            "equilibria": equilibria and list(map(_equilibrium, equilibria)),
            "equilibria_complete": solution.equilibria_complete,
            "information_sets": solution.information_sets,
            "behaviour": _behaviour(solution.behaviour),
            "regret": solution.regret,
            "fixed": fixed
            and [
                {"seat": f.seat, "policy": f.policy, "free_value": f.free_value, "cost": f.cost}
                for f in fixed
            ],
            "notes": solution.notes,
            "explanation": solution.explanation,
            "details": solution.details,
        }
    )
    return form


def _equilibrium(found: Equilibrium) -> JsonObject:
    form: JsonObject = {"strategies": found.strategies, "value": found.value}
    if found.behaviour is None:
        return form
    return form | {
        "behaviour": _behaviour(found.behaviour),
        "regret": found.regret,
        "subgame_perfect": found.subgame_perfect,
        "perfect_bayesian": found.perfect_bayesian,
    }


def _behaviour(behaviour: Behaviour | None) -> object:
    return behaviour and [[asdict(local, recurse=False) for local in own] for own in behaviour]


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
