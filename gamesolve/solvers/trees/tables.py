"""A whole tree as a table of payoffs: its reduced strategic form."""

from collections.abc import Iterable
from math import prod
from typing import Final

from attrs import evolve

from gamesolve.errors import LimitError
from gamesolve.graph.trees.subgames import whole
from gamesolve.graph.trees.tree import Tree
from gamesolve.rules.payoff_table import PayoffTable, distinct_labels
from gamesolve.solvers.trees.equilibria import check_recall
from gamesolve.solvers.trees.reduced import Pure, cell_payoffs, count_strategies, pure_strategies
from gamesolve.solvers.trees.sequence_form import Side, sequence_form

MOST_REDUCED_CELLS: Final = 250_000

_NO_CHOICE = "*"


def reduced_shape(tree: Tree) -> list[int]:
    """How many reduced strategies each seat has."""
    check_recall(tree)
    counts = {side.seat: count_strategies(side) for side in sequence_form(tree, whole(tree), {}).sides}
    return [counts.get(seat, 1) for seat in range(tree.players)]


def shape_text(counts: Iterable[int]) -> str:
    return " by ".join(f"{count:,}" if count < 10**12 else "over 10^12" for count in counts)


def reduced_table(tree: Tree) -> PayoffTable:
    """A strategy is named by its move at each set with a choice, with * at those that it rules out itself."""
    check_recall(tree)
    form = sequence_form(tree, whole(tree), {})
    counts = list(map(count_strategies, form.sides))
    if prod(counts) > MOST_REDUCED_CELLS:
        raise LimitError(
            f"The reduced table of this tree is {shape_text(counts)}, and the limit is "
            f"{MOST_REDUCED_CELLS:,} cells. Write the tree itself, to a .efg file."
        )
    strategies = list(map(pure_strategies, form.sides))
    labels: list[tuple[str, ...]] = [(_NO_CHOICE,)] * tree.players
    for side, own in zip(form.sides, strategies, strict=True):
        labels[side.seat] = distinct_labels(_label(side, pure) for pure in own)
    table = cell_payoffs(form, strategies, range(tree.players))
    return evolve(table, labels=tuple(labels), exact=tree.rules.exact)


def _label(side: Side, pure: Pure) -> str:
    played = set(pure)
    return " / ".join(
        next((label for sequence, label in enumerate(own.labels, first) if sequence in played), _NO_CHOICE)
        for _, first, _, own in side.decisions
    )
