"""The equilibrium of one simultaneous stage whose total varies, given what each joint move is worth.

If every equilibrium of every stage pays the same, then backward induction gives the payoffs of every
subgame-perfect equilibrium of the whole game. Where a stage has equilibria that pay differently, players
could use the choice among them to reward and punish earlier moves, and there is no one answer.
"""

from collections.abc import Sequence
from fractions import Fraction

from gamesolve.rules.numbers import Exact
from gamesolve.rules.payoff_table import PayoffTable, numbered
from gamesolve.solvers.nash.elimination import dominations, elimination_rounds
from gamesolve.solvers.nash.equilibria import find_equilibria


class NoOneAnswer(Exception):
    """A stage may have equilibria that pay differently. The message completes "the stage ..."."""


def stage_equilibrium(
    shape: Sequence[int], payoffs: Sequence[Sequence[Exact]], bystanders: Sequence[Sequence[Exact]]
) -> list[dict[int, Exact]]:
    """A mix for each chooser. `payoffs` has each chooser's in every cell, and `bystanders` the others'."""
    # A bystander is a seat with one move, so that equilibria which differ only for them count as different.
    table = PayoffTable.of(map(numbered, [*shape, *[1] * len(bystanders)]), [*payoffs, *bystanders])
    if len(shape) > 2:
        for *_, left in elimination_rounds(table, dominations(table)):
            table = left
    choosing = [seat for seat, count in enumerate(table.shape) if count > 1]
    if len(choosing) > 2:
        raise NoOneAnswer(
            "leaves three or more players with undominated moves, and so may have several equilibria"
        )
    free = [*choosing, *(seat for seat in range(len(table.shape)) if seat not in choosing)][:2]
    equilibria = find_equilibria(
        table, {seat: {0: 1} for seat in range(len(table.shape)) if seat not in free}
    )
    if len({value for _, value in equilibria.found}) > 1:
        raise NoOneAnswer("has equilibria with different payoffs")
    if not equilibria.complete:
        raise NoOneAnswer("has too many moves for all its equilibria to be compared")
    mixes, _ = equilibria.found[0]
    return [
        {int(labels[move]) - 1: Fraction(weight, sum(mix.values())) for move, weight in mix.items()}
        for labels, mix in zip(table.labels[: len(shape)], mixes, strict=False)
    ]
