"""From rules and a line of play to a table of answers."""

import warnings
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from gamesolve.errors import GameSolveWarning, InputError
from gamesolve.results.solution import solution_at
from gamesolve.results.table import Table
from gamesolve.results.tree_policies import as_table, table_policy
from gamesolve.rules.blame import brief
from gamesolve.rules.hooks import hook
from gamesolve.rules.lines import Line
from gamesolve.rules.numbers import Number
from gamesolve.rules.policies import Policy, fixed_policy, named_policies, policy_name
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import FixedPolicy, Rulebook, check_seat
from gamesolve.solvers.protocol import Problem, Settings, scope_of
from gamesolve.solvers.selection import run_solver, scope_asked_for

if TYPE_CHECKING:
    from gamesolve.graph.trees.tree import InformationSet
    from gamesolve.solvers.layers.resources import Journal

_SOLVED_HERE = (
    "The cluster was not used, and the game was solved on this machine. A cluster takes compiled games for "
    "one player or two opposed, that have chance or have tiers."
)


class HeldSeats(NamedTuple):
    fixed_policies: dict[int, FixedPolicy]
    policies: dict[int, str]
    """The name of each."""
    unfixed: Callable[[], Table]
    """The game with no seat fixed, which is solved when `best` first needs it."""
    need_a_tree: bool

    def rules(self, free_rules: Rulebook, settings: Settings, fix: Mapping[int, Policy]) -> Rulebook:
        """The rules with these seats held, and with symmetry only where their policies keep it."""
        only_random = all(
            policy == "random" and policy not in named_policies(free_rules) for policy in fix.values()
        )
        symmetry = only_random and settings.tie_break == "uniform"
        return free_rules.variant(symmetry=symmetry, fixed_policies=self.fixed_policies)


def held_seats(
    free_rules: Rulebook,
    line: Line,
    settings: Settings,
    fix: Mapping[int, Policy],
    mcts: Callable[[], FixedPolicy] | None = None,
) -> HeldSeats:
    again = evolve(settings, cluster=None)

    @cache
    def unfixed() -> Table:
        keeps_solver = scope_asked_for(again).trees or again.within is not None
        return solve_from(free_rules, line, again if keeps_solver else evolve(again, solver=None), {})

    def best_play(position: Position, seat: int) -> Mapping[str, Number]:
        if settings.winner_only:
            raise InputError("The policy best needs the value of every move. Leave out --winner-only.")
        mix: Mapping[str, Number] | None
        if own := getattr(position, "information_set", None):
            mix = _best_at_set(unfixed(), own)
        else:
            strategies = solution_at(unfixed(), Line(position, None, free_rules.nothing)).strategies
            mix = None if strategies is None else strategies[seat]
        if mix is None:
            raise InputError(
                f"The policy best is not defined at {brief(position.state)}: there the game has no single "
                "equilibrium, or no move is known to be best. Give a mix."
            )
        return mix

    fixed_policies, policies = {}, {}
    has_sets, need_a_tree = bool(hook(free_rules.game, "observe")) or scope_asked_for(settings).trees, False
    for seat, policy in fix.items():
        held_to = partial(fixed_policy, free_rules, seat, best_play=best_play, mcts=mcts)
        if table := as_table(policy, has_sets):
            check_seat(seat, free_rules.players)
            fixed_policies[seat], policies[seat] = table_policy(table, seat, held_to), table.title
        else:
            fixed_policies[seat], policies[seat] = held_to(policy), policy_name(policy)
        need_a_tree |= bool(table) or (has_sets and getattr(fixed_policies[seat], "reads_best", False))
    return HeldSeats(fixed_policies, policies, unfixed, need_a_tree)


def _best_at_set(table: Table, own: "InformationSet") -> Mapping[str, Number] | None:
    """In fractions, whether or not the solution is exact. None if the game has no single value."""
    from gamesolve.solvers.trees.rationals import fraction

    solved = table.answers.tree
    assert solved
    chances = map(fraction, solved.equilibria[0].behaviours[own.seat][own.span])
    return dict(zip(own.labels, chances, strict=True)) if solved.has_value else None


def solve_from(
    free_rules: Rulebook,
    line: Line,
    settings: Settings,
    fix: Mapping[int, Policy],
    journal: "Journal | None" = None,
) -> Table:
    again = evolve(settings, cluster=None)
    whole = evolve(again, solver=None, within=None, winner_only=False)
    held = held_seats(free_rules, line, settings, fix)
    rules = held.rules(free_rules, settings, fix)
    problem = Problem(rules, line, settings, journal)
    solver, answers = run_solver(problem)
    if settings.cluster and not (answers.layers and answers.graph is None):
        warnings.warn(_SOLVED_HERE, GameSolveWarning, stacklevel=3)
    return Table(
        problem=problem,
        solver=solver.name,
        scope=scope_of(solver),
        answers=answers,
        free_rules=free_rules,
        numbers_exact=rules.exact and free_rules.exact,
        policies=held.policies,
        solve_from=lambda other: solve_from(free_rules, other, again, fix),
        unfixed=held.unfixed,
        freeing=lambda seat, other: solve_from(
            free_rules, other, whole, {each: policy for each, policy in fix.items() if each != seat}
        ),
    )
