"""The numbers of a game's rules as floats, and what both ways of solving it in floats hand back."""

from collections.abc import Iterable, Mapping
from operator import itemgetter

import numpy as np
from attrs import Factory, frozen

from gamesolve.graph.graph import Graph
from gamesolve.rules.numbers import Payoffs
from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.solvers.linear.float_range import EPSILON, NOISE, checked_floats, measure
from gamesolve.solvers.linear.rows import copied_runs
from gamesolve.solvers.linear.spans import Array, blocks, offsets
from gamesolve.solvers.markov.following import Chain
from gamesolve.solvers.stochastic.profile import StrategyProfile


@frozen(eq=False, kw_only=True)
class FloatPlay:
    """Best play in floats."""

    profile: StrategyProfile
    chain: Chain
    """What the game becomes when everyone follows the profile."""
    played: Array
    """Marks the edges of the game that the chain has."""
    leads: Array
    """The value, as `measured` counts payoffs."""
    errors: Array
    """How far a seat's value can be from the truth, and from what either strategy guarantees."""
    tied: Array | None = None
    """Where seats are not opposed, the nodes with several best moves."""
    unattained: Mapping[int, Array] = Factory(dict)
    """For each seat, marks the nodes where it seems to have no optimal strategy."""


def measured(graph: Graph, table: Iterable[Payoffs]) -> Array:
    """What each entry pays the maximiser: half of seat 0's lead if seats are opposed, else the decider's."""
    own = itemgetter(min(graph.deciders, default=0))
    return checked_floats(map(own if graph.totals is None else measure, table))


def edge_chances(graph: Graph, if_chosen: float) -> Array:
    """The chance of each edge that chance takes, and the given number for the others."""
    table, first_edge = graph.distribution_table, np.asarray(graph.first_edge)
    chances = checked_floats([chance for each in table for chance in each])
    # One more run at the end of the table serves every node that chooses.
    chances = np.append(chances, np.full(np.diff(first_edge).max(), if_chosen))
    entries = np.where(np.asarray(graph.movers) == CHANCE_NODE, graph.entries, np.int32(len(table)))
    return copied_runs(chances, offsets([len(each) for each in table])[entries], first_edge)


def noise_floor(values: Array) -> float:
    """A value near 0 may be the difference of larger ones, and is no more accurate than they are."""
    return min(1.0, max(float(values.max()), -float(values.min())))


def finish_leads(graph: Graph, leads: Array, errors: Array) -> None:
    """Show as 0 each lead that is only rounding away from it, and make the errors relative above 1."""
    fair = NOISE * noise_floor(leads)
    shares = graph.totals.in_units(1, float) if graph.totals else 0.0
    shares = np.broadcast_to(np.abs(shares) / 2, leads.shape)
    for block in blocks(len(leads)):
        sizes, error, share = np.abs(leads[block]), errors[block], shares[block]
        even = np.flatnonzero(sizes < np.minimum(error, fair))
        error[even] += sizes[even]
        leads[block][even] = 0
        # The bound is relative to the smaller of the two seats' values.
        smaller = np.maximum(1, np.abs(sizes - share) - error)
        errors[block] = (error + 4 * EPSILON * (share + sizes)) / smaller
