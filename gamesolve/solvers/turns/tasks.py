"""The work that threads or a cluster share: applying the rules to the turns of some stored states."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from attrs import define

from gamesolve.arrays import Ints
from gamesolve.compiler.expander import Expander
from gamesolve.graph.turns.expansion import Expanded, expand_turns
from gamesolve.graph.turns.plan import Plan
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import CHANCE_NODE, FINISHED_NODE, SIMULTANEOUS_NODE
from gamesolve.solvers.layers.tasks import NotLayered, Result, Workers, used_entries
from gamesolve.solvers.turns.figures import NO_TABLES, Tables

EDGES_IN_A_CHUNK = 200_000
_MOST_EDGES = 100 * EDGES_IN_A_CHUNK
_CHUNKS_AHEAD = 8
"""For each worker."""


@define(eq=False)
class TurnJob:
    """What every task is given."""

    expander: Expander
    plan: Plan
    _tables: Tables = NO_TABLES

    def __reduce__(self) -> tuple[object, ...]:
        # Another process's expander numbers its entries in another order.
        return TurnJob, (self.expander, self.plan)

    def tables(self) -> Tables:
        expander = self.expander
        self._tables = tables = self._tables.extended(
            expander.distributions, expander.endings, expander.rewards
        )
        return tables


class Survey(NamedTuple):
    """What the forward sweep needs to know of some turns."""

    owners: Ints
    exits: Ints
    tiers: Ints
    states: int
    edges: int
    endings: set[Payoffs]
    rewards: set[Payoffs]
    most_moves: int
    """At a chance state."""


def survey(job: TurnJob, owners: Ints) -> Survey:
    expander, (turns, exits, tiers) = job.expander, expand(job, owners)[0]
    endings = {expander.endings[each] for each in used_entries(turns.entries[turns.movers == FINISHED_NODE])}
    if STUCK in endings or SIMULTANEOUS_NODE in turns.movers:
        raise NotLayered
    rewards = {expander.rewards[each] for each in used_entries(turns.rewards)}
    most_moves = int(np.diff(turns.first_edge).max(initial=0, where=turns.movers == CHANCE_NODE))
    return Survey(owners, exits, tiers, len(turns.movers), len(turns.targets), endings, rewards, most_moves)


def expand(job: TurnJob, owners: Ints) -> tuple[Expanded, Tables]:
    expanded = expand_turns(job.expander, job.plan, owners, _MOST_EDGES)
    try:
        return expanded, job.tables()
    except (FloatingPointError, TypeError) as error:  # a number is out of range, or a symbol
        raise NotLayered from error


def results_of(workers: Workers, task: Callable[..., Result], chunks: Iterable[Ints]) -> Iterator[Result]:
    """The task's result for each chunk, in order. Workers keep a little ahead, and no more."""
    calls, begun = ((each,) for each in chunks), list[Iterable[Result]]()
    while batch := list(islice(calls, _CHUNKS_AHEAD * workers.count)):
        begun.append(workers.run(task, batch))
        if len(begun) > 1:
            yield from begun.pop(0)
    for results in begun:
        yield from results
