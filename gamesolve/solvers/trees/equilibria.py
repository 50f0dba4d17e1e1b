"""Solving a tree: its equilibria, each proved by the best replies to it.

Induction over the subgames gives subgame-perfect ones, and for one player or two opposed that is the answer.
Otherwise the reduced table adds the extreme Nash equilibria, and the most credible is put first.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from sys import float_info
from typing import NamedTuple

from attrs import evolve, frozen

from gamesolve.errors import GameSolveError, UnsupportedError
from gamesolve.graph.trees.names import set_names
from gamesolve.graph.trees.subgames import Piece, has_proper_subgame, pieces, whole
from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.blame import line_text
from gamesolve.rules.dead_ends import STUCK
from gamesolve.solvers.settings import Settings
from gamesolve.solvers.trees.beliefs import Assessment
from gamesolve.solvers.trees.finishing import cheapest_finish
from gamesolve.solvers.trees.perfect import FreeForm, SubgameInduction
from gamesolve.solvers.trees.rationals import (
    ONE,
    ZERO,
    Behaviour,
    Rational,
    Values,
    on_grid,
    rational,
    to_float,
)
from gamesolve.solvers.trees.reduced import table_equilibria
from gamesolve.solvers.trees.refinement import refinements
from gamesolve.solvers.trees.regret import values_and_regrets
from gamesolve.solvers.trees.sequence_form import sequence_form

_MOST_NODES_CHECKED = 2_000_000
"""Equilibria times nodes."""
_MOST_NODES_REFINED = 5000


class TreeEquilibrium(NamedTuple):
    """A strategy for every seat, and what was measured of it."""

    behaviours: Sequence[Behaviour]
    value: Values
    regret: Values
    subgame_perfect: bool
    slack: Rational = ZERO
    """The regret that floats have left in some subgame, which play may never reach."""


@frozen(eq=False, kw_only=True, slots=False)
class SolvedTree:
    """A tree and at least one equilibrium of it. The most credible come first."""

    tree: Tree
    held: frozenset[int]
    """The seats that follow a policy."""
    equilibria: Sequence[TreeEquilibrium]
    complete: bool | None
    """Whether all extreme equilibria are listed. None where there is no list: for one, or two opposed."""
    has_value: bool
    """Every subgame-perfect equilibrium pays what the first does."""
    error: float | None
    """None if all is exact."""
    notes: list[str]
    first_is_best: bool = False
    """The seats are paid alike, and no equilibrium pays more than the first."""

    @cached_property
    def outlooks(self) -> list[Assessment]:
        """One for each equilibrium."""
        tree, slack = self.tree, rational(Fraction((self.error or 0) ** 0.5))
        # A subgame's first move needs no check, nor does a plan whose first aim is to avoid dead ends.
        nodes = tree.order if _has_dead_ends(tree) else tree.subgame_roots
        proved = {own for node in nodes if (own := tree.set_at[node]) and own.seat not in self.held}
        return [
            Assessment(tree, each.behaviours, self.held, proved if each.subgame_perfect else set(), slack)
            for each in self.equilibria
        ]

    @cached_property
    def has_proper_subgame(self) -> bool:
        """Without one, every equilibrium is subgame-perfect, and the term says nothing."""
        return has_proper_subgame(self.tree)

    @cached_property
    def names(self) -> list[list[str]]:
        """For each seat, what its sets are called."""
        return [set_names(self.tree, seat) for seat in range(self.tree.players)]


def solve_tree(tree: Tree, held: Mapping[int, Behaviour], settings: Settings) -> SolvedTree:
    """The seats that are not `held` play an equilibrium. The tree must have perfect recall."""
    free = [seat for seat in range(tree.players) if seat not in held]
    if free and _has_dead_ends(tree):
        behaviours = [cheapest_finish(tree)]
        value, _ = values_and_regrets(tree, whole(tree), behaviours, {})
        found = [TreeEquilibrium(behaviours, value, (ZERO,), True)]
        return SolvedTree(
            tree=tree, held=frozenset(), equilibria=found, complete=None, has_value=True, error=None, notes=[]
        )
    opposed, parts = len(free) < 2 or tree.is_opposed, pieces(tree)
    induction = SubgameInduction(tree, parts, held, settings, opposed)
    profiles = [play.behaviours(tree, held) for play in induction.plays]
    in_floats = opposed and len(free) == 2 and settings.exact is False and _suits_floats(tree, settings)
    if in_floats:
        profiles = [[_rounded(tree, seat, each) for seat, each in enumerate(profiles[0])]]
    if opposed:
        found = [TreeEquilibrium(profiles[0], *values_and_regrets(tree, whole(tree), profiles[0], {}), True)]
        complete = None
    else:
        found, complete = _listed(tree, parts, held, profiles, induction.complete, settings.tolerance)
    worst = max(max([each.slack, *(each.regret[seat] for seat in free)]) for each in found)
    if worst and (len(free) < 2 or (opposed and settings.exact)):
        raise GameSolveError("An equilibrium failed its check. This is a fault in gamesolve.")
    if worst and settings.exact:
        raise UnsupportedError(
            "No equilibrium in simple fractions was found, and with three or more players there may be none. "
            "Leave out --exact to get one in floats, with its regret."
        )
    alike = bool(complete) and all(each.value == found[0].value for each in found)
    solved = SolvedTree(
        tree=tree,
        held=frozenset(held),
        equilibria=found,
        complete=complete,
        has_value=induction.single_value or alike,
        error=to_float(worst) * (1 + 1e-9) + float_info.epsilon if worst or in_floats else None,
        notes=list(_notes(to_float(worst), settings.tolerance, opposed, induction.may_be_bettered)),
        first_is_best=tree.is_paid_alike and not induction.may_be_bettered,
    )
    return solved if opposed and len(tree) > _MOST_NODES_REFINED else _credible_first(solved, parts, held)


def _credible_first(solved: SolvedTree, parts: Sequence[Piece], held: Mapping[int, Behaviour]) -> SolvedTree:
    """If the first is still not perfect Bayesian, one that is goes before it, or replaces a lone answer."""
    tree, seat = solved.tree, min(set(range(solved.tree.players)) - solved.held, default=0)
    ranked = sorted(
        zip(solved.equilibria, solved.outlooks, strict=True),
        key=lambda pair: (
            not pair[0].subgame_perfect,
            -pair[0].value[seat] if tree.is_paid_alike else 0,
            not pair[1].is_perfect_bayesian,
        ),
    )
    found = [each for each, _ in ranked]
    if not ranked[0][1].is_perfect_bayesian and solved.error is None and len(tree) <= _MOST_NODES_REFINED:
        for profile in refinements(tree, held, [each.behaviours for each in found]):
            value, regret = values_and_regrets(tree, whole(tree), profile, {})
            is_worse = tree.is_paid_alike and value[seat] < found[0].value[seat]
            if is_worse or _subgame_regret(tree, parts, held, profile):
                continue
            if Assessment(tree, profile, solved.held).is_perfect_bayesian:
                plans = _plans(tree, profile)
                others = [each for each in found if _plans(tree, each.behaviours) != plans]
                found = [
                    TreeEquilibrium(profile, value, regret, True),
                    *others * (solved.complete is not None),
                ]
                break
    return solved if found == solved.equilibria else evolve(solved, equilibria=found)


def _has_dead_ends(tree: Tree) -> bool:
    return any(fork.payoffs is STUCK for fork in tree.forks)


def _notes(regret: float, tolerance: float, opposed: bool, may_be_bettered: bool) -> Iterator[str]:
    if may_be_bettered:
        yield "There were too many strategies to try, so another equilibrium may pay more."
    if regret > tolerance:
        cure = " Add --exact to solve it whatever that takes, or raise --tolerance to stop sooner."
        yield f"The search stopped at a regret of {regret:.2g}, above the tolerance.{cure * opposed}"
    if regret and not opposed:
        yield (
            "No equilibrium in simple fractions was found. The error bounds what a player could gain over "
            "the strategies shown, and the payoffs are those of these strategies."
        )


def check_recall(tree: Tree) -> None:
    """The sequence form would give a number for a game without perfect recall too, and it would be wrong."""
    if not tree.forgetting:
        return
    own = tree.set_at[tree.forgetting[0]]
    assert own
    name = tree.rules.game.seat_name(own.seat)  # type: ignore[attr-defined]
    histories = []
    for node in tree.forgetting:
        recalled = [
            f"{earlier.labels[place]} at set {earlier.number}"
            for step, place in tree.steps_to(node)
            if (earlier := tree.set_at[step]) and earlier.seat == own.seat
        ]
        histories.append(
            f"{line_text(tree.labels_to(node))}, having played {', '.join(recalled[-20:]) or 'nothing'}"
        )
    raise UnsupportedError(
        f"The game lacks perfect recall, so it may have no equilibrium in behaviour strategies. At "
        f"information set {own.number}, {name} has forgotten which of two histories led there: one is "
        f"{histories[0]}; the other is {histories[1]}. Split that set. `gamesolve draw` can still show it."
    )


def _listed(
    tree: Tree,
    parts: Sequence[Piece],
    held: Mapping[int, Behaviour],
    perfect: list[list[Behaviour]],
    complete: bool,
    tolerance: float,
) -> tuple[list[TreeEquilibrium], bool]:
    """The extreme Nash equilibria, with a subgame-perfect one added for each payoff that they miss."""
    profiles, extra = perfect, []
    if len(parts) > 1:
        free = FreeForm(sequence_form(tree, whole(tree), {}), held)
        extreme, complete = table_equilibria(free.form) if free.form.sides else ([[]], True)
        nash = [free.play(each).behaviours(tree, held) for each in extreme]
        by_plan = {_plans(tree, each): each for each in reversed(perfect)}
        # A table says nothing of sets that a strategy itself rules out, so they are filled to suit subgames.
        matched = [by_plan.pop(_plans(tree, each), each) for each in nash]
        first = [each for each in matched if each is perfect[0]]
        profiles, extra = (
            first + [each for each in matched if each is not perfect[0]],
            [*by_plan.values()][::-1],
        )
        if not complete:
            profiles, extra = extra + profiles, []
    most = max(_MOST_NODES_CHECKED // len(tree), 1)
    if len(profiles) > most:
        profiles, complete = (
            [perfect[0], *(each for each in profiles if each is not perfect[0])][:most],
            False,
        )
    found, built = list[TreeEquilibrium](), set(map(id, perfect))
    for place, behaviours in enumerate([*profiles, *extra[:most]]):
        value, regret = values_and_regrets(tree, whole(tree), behaviours, {})
        slack = _subgame_regret(tree, parts, held, behaviours) if len(parts) > 1 else ZERO
        # One that was built from its subgames may hold floats, and is judged to the tolerance.
        is_built = id(behaviours) in built
        is_perfect = to_float(min(slack, ONE)) <= tolerance if is_built else not slack
        if place < len(profiles) or not any(each.subgame_perfect and each.value == value for each in found):
            found.append(TreeEquilibrium(behaviours, value, regret, is_perfect, slack if is_built else ZERO))
    return found, complete


def _subgame_regret(
    tree: Tree, parts: Sequence[Piece], held: Mapping[int, Behaviour], behaviours: Sequence[Behaviour]
) -> Rational:
    """The most that a free seat could gain within one piece. It is 0 just for a subgame-perfect profile."""
    values, worst = dict[int, Values](), ZERO
    for piece in parts:
        values[piece.root], regrets = values_and_regrets(tree, piece, behaviours, values)
        worst = max([worst, *(each for seat, each in enumerate(regrets) if seat not in held)])
    return worst


def _plans(tree: Tree, behaviours: Sequence[Behaviour]) -> tuple[tuple[Rational, ...], ...]:
    """Strategies with the same plans differ only at sets that they rule out themselves."""
    plans = []
    for sets, behaviour in zip(tree.sets, behaviours, strict=True):
        plan = [ONE]
        for own in sets:
            plan += [plan[own.parent] * each for each in behaviour[own.span]]
        plans.append(tuple(plan))
    return tuple(plans)


def _suits_floats(tree: Tree, settings: Settings) -> bool:
    """False for payoffs so large that rounding the probabilities would alone cost more than the tolerance."""
    most = Fraction(max(settings.tolerance * 1e13, 100))
    vectors = {vector for fork in tree.forks for vector in (fork.payoffs, *fork.rewards)}
    return all(-most < each < most for vector in vectors for each in vector)


def _rounded(tree: Tree, seat: int, behaviour: Behaviour) -> Behaviour:
    """So that the regret is measured on the very floats that are reported."""
    return [
        ONE,
        *(each for own in tree.sets[seat] for each in on_grid(list(map(to_float, behaviour[own.span])))),
    ]
