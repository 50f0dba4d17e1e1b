"""What `alpha_beta.advance` calls when it is compiled. It calls the rules by their address."""

from types import FunctionType
from typing import Any, Final, NamedTuple

from gamesolve.arrays import Ints
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library.primitives import call_address, prefetch
from gamesolve.compiler.library.registers import MODE, ROW, SEARCHING, SHALLOW, STOP
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.search import alpha_beta
from gamesolve.solvers.search.alpha_beta import (
    BOUND,
    FIELDS,
    FINISHED,
    GAINED,
    HISTORY,
    INFINITY,
    LEAD,
    MOVE,
    MOVER,
    NEEDS_PYTHON,
    NO_TOTAL,
    PAID,
    TOTAL,
)

UNREAD: Final = -(2**62)
"""The lead of an ending or a reward that the referee has not yet seen."""
FUNCTION, REGISTERS, FILLED_IN, FIRST_CHILD = range(4)
"""The places in `Nodes.seam`. `FILLED_IN` is 1 once Python has expanded the node at hand."""

_MIX = 0x9E3779B97F4A7C15 - 2**64


class Nodes(NamedTuple):
    """The stack of nodes, as the arrays of a batch in which a child's edge is its own row; and the table."""

    keys: Ints
    movers: Ints
    entries: Ints
    first_edge: Ints
    rewards: Ints
    signatures: Ints
    ending_points: Ints
    reward_points: Ints
    """For each entry of the expander's tables, its lead and its total."""
    registers: Ints
    seam: Ints
    table: Ints
    """A slot is a key, its two bounds, and a word with the total above the effort. No effort means empty."""


def branch(nodes: Nodes, work: Ints, node: int, first: int) -> int:
    seam, registers, above = nodes.seam, nodes.registers, node * FIELDS
    seam[FIRST_CHILD] = first
    if not seam[FILLED_IN]:
        nodes.first_edge[node] = first
        registers[ROW], registers[STOP], registers[MODE] = node, node + 1, SEARCHING
        if call_address(seam[FUNCTION], seam[REGISTERS]):
            return -NEEDS_PYTHON
    end = nodes.first_edge[node + 1]
    for row in range(first, end):
        prefetch(nodes.table, (first_slot(nodes, row), 0))
    registers[ROW], registers[STOP], registers[MODE] = first, end, SHALLOW
    if not seam[FILLED_IN] and call_address(seam[FUNCTION], seam[REGISTERS]):
        return -NEEDS_PYTHON
    seam[FILLED_IN] = 0
    if nodes.movers[node] < 0:
        if nodes.movers[node] != FINISHED_NODE or nodes.ending_points[nodes.entries[node], 0] == UNREAD:
            return -NEEDS_PYTHON
        work[above + LEAD] = nodes.ending_points[nodes.entries[node], 0]
        work[above + TOTAL] = nodes.ending_points[nodes.entries[node], 1]
    for row in range(first, end):
        at, mover, lead, gained, paid = row * FIELDS, nodes.movers[row], 0, 0, 0
        if mover == FINISHED_NODE:
            mover, lead = FINISHED, nodes.ending_points[nodes.entries[row], 0]
            work[at + TOTAL] = nodes.ending_points[nodes.entries[row], 1]
        elif mover < 0:
            return -NEEDS_PYTHON
        if len(nodes.rewards):
            gained, paid = (
                nodes.reward_points[nodes.rewards[row], 0],
                nodes.reward_points[nodes.rewards[row], 1],
            )
        if lead == UNREAD or gained == UNREAD:
            return -NEEDS_PYTHON
        work[at + MOVER], work[at + LEAD] = mover, lead
        work[at + BOUND] = 0 if mover == FINISHED else nodes.entries[row]
        work[at + GAINED], work[at + PAID] = work[above + GAINED] + gained, work[above + PAID] + paid
        work[at + MOVE] = (((nodes.signatures[row] * _MIX) >> 40) + work[above + MOVER]) & (HISTORY - 1)
    return int(end)


def first_slot(nodes: Nodes, node: int) -> int:
    return int(2 * ((((nodes.keys[node, 0] >> 32) & (2**31 - 1)) * (len(nodes.table) >> 1)) >> 31))


def holds(nodes: Nodes, slot: int, node: int) -> bool:
    width = nodes.keys.shape[1]
    for word in range(width):
        if nodes.table[slot, word] != nodes.keys[node, word]:
            return False
    return bool(nodes.table[slot, width + 2] != 0)


def recall(nodes: Nodes, node: int) -> tuple[int, int, int]:
    table, width, pair = nodes.table, nodes.keys.shape[1], first_slot(nodes, node)
    for slot in range(pair, pair + 2):
        if holds(nodes, slot, node):
            return table[slot, width], table[slot, width + 1], table[slot, width + 2] >> 32
    return -INFINITY, INFINITY, NO_TOTAL


def remember(nodes: Nodes, node: int, lower: int, upper: int, total: int, effort: int) -> None:
    """Slots come in pairs: the first keeps the costlier result, and the second the latest."""
    table, width, pair = nodes.table, nodes.keys.shape[1], first_slot(nodes, node)
    slot = pair if effort >= table[pair, width + 2] & (2**32 - 1) else pair + 1
    for held in range(pair, pair + 2):
        if holds(nodes, held, node):
            slot, effort = held, effort + (table[held, width + 2] & (2**32 - 1))
            lower, upper = max(lower, table[held, width]), min(upper, table[held, width + 1])
            break
    for word in range(width):
        table[slot, word] = nodes.keys[node, word]
    table[slot, width], table[slot, width + 1] = lower, upper
    table[slot, width + 2] = (total << 32) | min(effort, 2**32 - 1)


def same(nodes: Nodes, one: int, other: int) -> bool:
    found = True
    for word in range(nodes.keys.shape[1]):
        found &= nodes.keys[one, word] == nodes.keys[other, word]
    return found


advance: "Kernel[..., Any]" = Kernel(
    FunctionType(alpha_beta.advance.__code__, {**vars(alpha_beta), **globals()})
)
"""`alpha_beta.advance`, with the functions above for its primitives."""
