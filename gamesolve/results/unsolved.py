"""A `Solution` that knows no answer, so that a view can walk a game's rules and give nothing away.

Its values, ranks and strategies are None, at an ending too. Only the positions that are visited are explored.
"""

from collections.abc import Mapping

from attrs import evolve

from gamesolve.errors import InputError
from gamesolve.results.positions import line_to, table_of
from gamesolve.results.solution import Solution, solution_at
from gamesolve.results.solving import held_seats
from gamesolve.results.table import Table
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line
from gamesolve.rules.policies import Policy
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.answers import Answers
from gamesolve.solvers.evaluation import Evaluation
from gamesolve.solvers.protocol import Problem, Settings

_NO_SOLVER = "none"
_UNKNOWN = Evaluation(value=None)


def unsolved(free_rules: Rulebook, line: Line, settings: Settings, fix: Mapping[int, Policy]) -> Solution:
    """The position at the end of a line, with seats fixed as for a solve."""
    held = held_seats(free_rules, line, settings, fix)
    if any(getattr(fixed_policy, "reads_best", False) for fixed_policy in held.fixed_policies.values()):
        raise InputError(
            "A seat that is fixed to best play would give the answer away. Leave out that --fix."
        )
    rules = held.rules(free_rules, settings, fix)
    return _knowing_nothing(Problem(rules, line, settings), free_rules, held.policies)


def without_answers(solution: Solution) -> Solution:
    """The same position of the same game."""
    table = table_of(solution)
    problem = evolve(table.problem, line=line_to(solution), journal=None)
    return _knowing_nothing(problem, table.free_rules, table.policies)


def is_unsolved(solution: Solution) -> bool:
    return solution.solver == _NO_SOLVER


def _knowing_nothing(problem: Problem, free_rules: Rulebook, policies: Mapping[int, str]) -> Solution:
    if hook(free_rules.game, "observe"):
        # A policy is then a matter of information sets, and not of the states that are walked here.
        problem = evolve(problem, rules=free_rules)
    rules = problem.rules
    # So far as is known: an ending or a reward that names the seats may yet be met.
    seats_alike = rules.rotates and not rules.fixed_policies and rules.partizan is None
    table: Table = Table(
        problem=problem,
        solver=_NO_SOLVER,
        answers=Answers(evaluate=lambda _: _UNKNOWN, seats_alike=seats_alike),
        free_rules=free_rules,
        numbers_exact=True,
        policies=policies,
        solve_from=lambda _: table,
        unfixed=lambda: table,
    )
    return solution_at(table, problem.line)
