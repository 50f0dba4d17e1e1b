"""From a game to its solution."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from gamesolve.errors import GameSolveWarning, InputError
from gamesolve.files.discovery import load_game
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.table import Table
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line, follow
from gamesolve.rules.policies import Policy, holding, named_policies, policy_name
from gamesolve.rules.protocol import AnyGame, Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.protocol import Problem, Settings, Solver, TieBreak
from gamesolve.solvers.selection import run_solver

if TYPE_CHECKING:
    from gamesolve.solvers.induction.layers.solving import Journal

_SOLVED_HERE = (
    "The cluster was not used, and the game was solved on this machine. A cluster takes compiled games of "
    "choices, for one player or two opposed, that have `tier`."
)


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


def solve_from(
    free_rules: Rulebook,
    line: Line,
    settings: Settings,
    fix: Mapping[int, Policy],
    journal: "Journal | None" = None,
) -> Table:
    again = evolve(settings, cluster=None)

    @cache
    def unfixed() -> Table:
        return solve_from(free_rules, line, evolve(again, solver=None), {})

    def best_play(position: Position, seat: int) -> Mapping[str, Any]:
        strategies = solution_at(unfixed(), Line(position, None, free_rules.nothing)).strategies
        if strategies is None:
            raise InputError(
                "The policy best is not defined, as the game has no single equilibrium. Give a mix."
            )
        return strategies[seat]

    only_random = all(
        policy == "random" and policy not in named_policies(free_rules) for policy in fix.values()
    )
    rules = Rulebook(
        free_rules.game,
        symmetry=only_random and settings.tie_break == "uniform",
        holdings={seat: holding(free_rules, seat, policy, best_play) for seat, policy in fix.items()},
    )
    problem = Problem(rules, line, settings, journal)
    name, answers = run_solver(problem)
    if settings.cluster and not (answers.compiled and problem.layered_answers):
        warnings.warn(_SOLVED_HERE, GameSolveWarning, stacklevel=3)
    return Table(
        problem=problem,
        solver=name,
        answers=answers,
        free_rules=free_rules,
        numbers_exact=rules.exact and free_rules.exact,
        policies={seat: policy_name(policy) for seat, policy in fix.items()},
        solve_from=lambda other: solve_from(free_rules, other, again, fix),
        unfixed=unfixed,
    )
