"""From a game to its solution."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from gamesolve.errors import InputError
from gamesolve.files.discovery import load_game
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.solving import solve_from
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.policies import Policy
from gamesolve.rules.protocol import AnyGame
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.protocol import Settings, Solver, TieBreak


def solve(
    game: AnyGame | str | os.PathLike[str] | Iterable[Iterable[Any]],
    *,
    after: str | Iterable[Any] = (),
    fix: Mapping[int, Policy] | None = None,
    solver: str | Solver | None = None,
    exact: bool | None = None,
    tolerance: float = 1e-9,
    tie_break: TieBreak = "uniform",
    max_states: int | None = None,
    threads: int | None = None,
    compiled: bool | None = None,
    save: str | os.PathLike[str] | None = None,
    memory: int | None = None,
    scratch: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
) -> Solution:
    """Solve a game, given as an object, as the command line names it, or as a table of payoffs.

    `after` starts from where those moves or labels lead, and `fix` holds seats to policies.
    """
    settings = Settings(
        solver=solver,
        exact=exact,
        tolerance=tolerance,
        tie_break=tie_break,
        max_states=max_states,
        threads=threads,
        compiled=compiled,
        memory=memory,
        scratch=scratch,
        cluster=cluster,
    )
    rules = Rulebook(_as_game(game))
    line = follow(rules, Line.from_start(rules), after)
    quick_check(rules.game, line)
    if save is None:
        return solution_at(solve_from(rules, line, settings, fix or {}), line)
    if fix:
        raise InputError("A solve with fixed seats cannot be saved. Leave out --fix or --save.")
    from gamesolve.files.saves.writing import solve_and_save

    solver_of_line = partial(solve_from, rules, line, settings, {})
    return solution_at(solve_and_save(os.fspath(save), rules, line, settings, solver_of_line), line)


def _as_game(given: Any) -> Any:
    if isinstance(given, str | os.PathLike):
        return load_game(given)
    if (isinstance(given, list | tuple) or hasattr(given, "__array__")) and not hasattr(given, "moves"):
        from gamesolve.files.payoffs.matrices import MatrixGame

        return MatrixGame(given)
    return given
