"""The equilibria of one piece of a tree, by the method that suits who chooses in it."""

from contextlib import suppress
from typing import Final, NamedTuple

from gamesolve.crossovers import (
    FINEST_TOLERANCE_WORTH_FLOATS,
    MOST_EXACT_SEQUENCES,
    MOST_SEQUENCES_WITHOUT_FLOATS,
)
from gamesolve.errors import LimitError
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.settings import Settings
from gamesolve.solvers.trees.lemke import LEMKE_EFFORT, MOST_LEMKE_SEQUENCES, lemke
from gamesolve.solvers.trees.programs import optimal_strategies
from gamesolve.solvers.trees.rationals import Behaviour
from gamesolve.solvers.trees.reduced import table_equilibria
from gamesolve.solvers.trees.replies import best_reply
from gamesolve.solvers.trees.sequence_form import SequenceForm
from gamesolve.solvers.trees.teams import best_for_team, is_team

MOST_LOGIT_SEQUENCES: Final = 3_000

_BRIEF_CELLS, _MOST_CELLS = 10**9, 10**10


class Found(NamedTuple):
    """Strategies for the sides of a form."""

    profiles: list[list[Behaviour]]
    complete: bool = False
    """Every equilibrium is a blend of these."""
    may_be_bettered: bool = False
    """The sides are paid alike, and an equilibrium may pay more than the first of these."""


def best_play(form: SequenceForm, settings: Settings, tolerance: float) -> list[Behaviour]:
    """For at most one side, or two opposed."""
    if len(form.sides) < 2:
        last = settings.tie_break == "last"
        return [best_reply(form, [side.uniform()], 0, last=last) for side in form.sides]
    large = form.size > MOST_EXACT_SEQUENCES and not settings.exact
    rough = settings.exact is False and tolerance >= FINEST_TOLERANCE_WORTH_FLOATS
    if large or (rough and form.size > MOST_SEQUENCES_WITHOUT_FLOATS):
        strategies, met = _in_floats(form, tolerance, _MOST_CELLS if large else _BRIEF_CELLS)
        if met or large:
            return strategies
    try:
        return optimal_strategies(form)
    except EffortSpent:
        if settings.exact:
            raise LimitError(
                "Floats gave no good guess at the solution, and exact pivoting reached its limit. "
                "Leave out --exact, or bring the payoffs nearer to each other in size."
            ) from None
    return _in_floats(form, tolerance, _MOST_CELLS)[0]


def some_equilibria(form: SequenceForm, settings: Settings, tolerance: float) -> Found:
    """At least one, for any number of sides. If they are paid alike, the best comes first."""
    profiles, complete = table_equilibria(form) if form.sides else ([[]], True)
    if is_team(form):
        is_best = complete
        if not complete:
            best, is_best = best_for_team(form)
            profiles = [best, *(each for each in profiles if each != best)]
        return Found(
            sorted(profiles, key=lambda each: -form.value(each)[form.sides[0].seat]), complete, not is_best
        )
    if profiles:
        return Found(
            profiles[::-1] if len(form.sides) == 1 and settings.tie_break == "last" else profiles, complete
        )
    if len(form.sides) == 1 or form.is_opposed():
        return Found([best_play(form, settings, tolerance)])
    if len(form.sides) == 2 and form.size <= MOST_LEMKE_SEQUENCES:
        with suppress(EffortSpent):
            return Found([lemke(form, Effort(LEMKE_EFFORT))])
    if form.size > MOST_LOGIT_SEQUENCES:
        raise LimitError(
            f"{len(form.sides)} players whose payoffs are not opposed have {form.size:,} sequences of moves "
            f"in one subgame, and the limit is {MOST_LOGIT_SEQUENCES:,}. Make the game smaller, or use --fix "
            "to get a best reply."
        )
    from gamesolve.solvers.trees.logit import logit_strategies

    return Found([logit_strategies(form, tolerance)])


def _in_floats(form: SequenceForm, tolerance: float, most_cells: int) -> tuple[list[Behaviour], bool]:
    from gamesolve.solvers.trees.cfr import approximate_strategies

    return approximate_strategies(form, tolerance, most_cells)
