"""The Grundy values of the heaps 0, 1, 2 and so on, in a game with `parts` that starts from one heap."""

from contextlib import suppress
from typing import Final

from attrs import evolve

from gamesolve.errors import GameSolveError
from gamesolve.results.table import Table
from gamesolve.rules.blame import blaming
from gamesolve.rules.protocol import AnyState, Position
from gamesolve.solvers.answers import Remarks
from gamesolve.solvers.protocol import Settings

MOST_TERMS: Final = 1000

_TERMS_SHOWN: Final = 40


def grundy_sequence(table: Table, state: AnyState) -> Remarks:
    """For a state that has a Grundy value. A heap is a whole number, or a tuple of one."""
    size = state[0] if type(state) is tuple and len(state) == 1 else state
    if type(size) is not int or size < 1:
        return Remarks()
    from gamesolve.solvers.part_values import PartValues

    values: list[int] = []
    # The rules need not make sense of a heap that play never comes to, and the sequence stops at such a one.
    with suppress(GameSolveError), blaming(state):
        if size >= MOST_TERMS and str(size) not in table.problem.rules.show(state).replace(",", ""):
            return Remarks()  # the number is only a code, such as a bitboard
        by_parts = PartValues(evolve(table.problem, settings=Settings(max_states=10 * MOST_TERMS)))
        for number in range(min(size + 1, MOST_TERMS)):
            heap = number if size is state else (number,)
            known = table.answers.evaluate(Position(heap, 0))
            values.append(known.grundy if known and known.grundy is not None else by_parts.of(heap))
    if len(values) < 2:
        return Remarks()
    more = f" ... (--json lists them up to {len(values) - 1:,})" if len(values) > _TERMS_SHOWN else "."
    text = f"Heaps from 0 have the Grundy values {' '.join(map(str, values[:_TERMS_SHOWN]))}{more}"
    return Remarks(details={"sequence": values}, explanation=[text])
