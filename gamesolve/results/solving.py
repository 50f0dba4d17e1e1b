"""From rules and a line of play to a table of answers."""

import warnings
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from attrs import evolve

from gamesolve.errors import GameSolveWarning, InputError
from gamesolve.results.solution import solution_at
from gamesolve.results.table import Table
from gamesolve.rules.lines import Line
from gamesolve.rules.policies import Policy, holding, named_policies, policy_name
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.protocol import Problem, Settings
from gamesolve.solvers.selection import run_solver

if TYPE_CHECKING:
    from gamesolve.solvers.induction.layers.solving import Journal

_SOLVED_HERE = (
    "The cluster was not used, and the game was solved on this machine. A cluster takes compiled games of "
    "choices, for one player or two opposed, that have `tier`."
)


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
