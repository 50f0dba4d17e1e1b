"""A form's reduced table, and the equilibria that are found on it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod

from gamesolve.rules.payoff_table import PayoffTable, Sparse, numbered
from gamesolve.solvers.linear.effort import Effort, EffortSpent
from gamesolve.solvers.nash.dominance import survivors
from gamesolve.solvers.nash.equilibria import pure_equilibria
from gamesolve.solvers.nash.vertex_enumeration import extreme_equilibria
from gamesolve.solvers.trees.rationals import ZERO, Behaviour, fraction
from gamesolve.solvers.trees.sequence_form import SequenceForm, Side

MOST_EQUILIBRIA = 1000
"""Past this the list is cut, and marked incomplete."""

_MOST_CELLS = 5000
"""A larger reduced table is not searched for every equilibrium."""
_EFFORT = 6_000_000

Pure = tuple[int, ...]
"""A reduced strategy: the sequences that it plays. It says nothing of sets that it rules out itself."""


def count_strategies(side: Side) -> int:
    """How many reduced strategies a side has, or a vast number if it has more than that."""
    counts = [1] * side.size
    for parent, first, stop, _ in reversed(side.decisions):
        counts[parent] = min(counts[parent] * sum(counts[first:stop]), 10**100)
    return counts[0]


def pure_strategies(side: Side) -> list[Pure]:
    """Every reduced strategy, with the move at the earliest set changing slowest."""
    endings: list[list[Pure]] = [[()] for _ in range(side.size)]
    for parent, first, stop, _ in reversed(side.decisions):
        options = [(sequence, *rest) for sequence in range(first, stop) for rest in endings[sequence]]
        endings[parent] = [(*own, *rest) for own in options for rest in endings[parent]]
    return sorted(tuple(sorted(each)) for each in endings[0])


def cell_payoffs(
    form: SequenceForm, strategies: Sequence[Sequence[Pure]], seats: Sequence[int]
) -> PayoffTable:
    """The payoffs of some seats, for every combination of the sides' strategies."""
    shape = list(map(len, strategies))
    offsets: list[list[list[int]]] = []
    for place, (side, own) in enumerate(zip(form.sides, strategies, strict=True)):
        offsets.append([[] for _ in range(side.size)])
        for number, pure in enumerate(own):
            for sequence in (0, *pure):
                offsets[place][sequence].append(number * prod(shape[place + 1 :]))
    by_term = PayoffTable.of((), [[fraction(each[seat]) for each in form.terms.values()] for seat in seats])
    wholes = [[0] * prod(shape) for _ in seats]
    for term, sequences in enumerate(form.terms):
        cells = list(map(sum, product(*(own[each] for own, each in zip(offsets, sequences, strict=True)))))
        for totals, amounts in zip(wholes, by_term.wholes, strict=True):
            if amount := amounts[term]:
                for cell in cells:
                    totals[cell] += amount
    return PayoffTable(tuple(map(numbered, shape)), tuple(wholes), by_term.denominator)


def table_equilibria(form: SequenceForm) -> tuple[list[list[Behaviour]], bool]:
    """The equilibria that a small table shows, and whether those are all the extreme ones.

    If they are not, they include the pure ones, unless the table is too large or they are too many.
    """
    if prod(map(count_strategies, form.sides)) > _MOST_CELLS:
        return [], False
    strategies = list(map(pure_strategies, form.sides))
    table = cell_payoffs(form, strategies, [side.seat for side in form.sides])
    pure = islice(pure_equilibria(table), MOST_EQUILIBRIA + 1)
    mixes: list[tuple[Sparse, ...]] = [tuple({move: 1} for move in moves) for moves in pure]
    complete = len(strategies) == 1
    if len(strategies) == 2 and len(mixes) <= MOST_EQUILIBRIA:
        left = survivors(table.rows(0), table.rows(1), effort := Effort(_EFFORT))
        with suppress(EffortSpent):
            for pair in islice(extreme_equilibria(left.first, left.second, effort), MOST_EQUILIBRIA + 1):
                if max(map(len, pair)) > 1:
                    mixes.append(left.renumbered(pair))
            complete = True
    found = {}
    for each in mixes[:MOST_EQUILIBRIA]:
        profile = list(map(behaviour_of, form.sides, strategies, each))
        found[tuple(map(tuple, profile))] = profile
    return list(found.values()), complete and len(mixes) <= MOST_EQUILIBRIA


def behaviour_of(side: Side, strategies: Sequence[Pure], mix: Sparse) -> Behaviour:
    """A mix of some reduced strategies, as a mix at each set."""
    plan = [ZERO] * side.size
    for number, weight in mix.items():
        for sequence in strategies[number]:
            plan[sequence] += weight
    return side.behaviour(plan)
