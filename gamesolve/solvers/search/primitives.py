"""What the search calls when it is compiled. It calls the rules by their address."""

from functools import cache
from typing import Any, Final, NamedTuple

from gamesolve.arrays import Ints
from gamesolve.compiler.kernels import Kernel
from gamesolve.compiler.library.primitives import call_address, shared_item, shift_right, swap_item
from gamesolve.compiler.library.registers import MODE, ONLY_MOVE, ROW, SEARCHING, SHALLOW, STOP
from gamesolve.rules.rulebook import FINISHED_NODE
from gamesolve.solvers.search import alpha_beta, random_play
from gamesolve.solvers.search.alpha_beta import (
    BOUND,
    CHANGE,
    DEPTH,
    FIELDS,
    FINISHED,
    GAINED,
    INFINITY,
    LEAD,
    MOVER,
    NAME,
    NEEDS_PYTHON,
    OPEN,
    PAID,
    PAUSED,
    REPLY,
    SIGNATURES,
    STATUS,
    TOTAL,
    VISITS,
    Question,
    Stack,
    with_primitives,
)
from gamesolve.solvers.search.table import TranspositionTable, fetch_ahead, look_up, store

UNREAD: Final = -(2**62)
"""The lead of an ending or a reward that the referee has not yet seen."""
FUNCTION, REGISTERS, FILLED_IN, FIRST_CHILD = range(4)
"""The places in `Nodes.call`. `FILLED_IN` is 1 once Python has expanded the node at hand."""
MARKS: Final = 1 << 12
"""The places in `Nodes.marks`. One more follows them, which is set to make every thread pause."""

_VISITS_BETWEEN_LOOKS, _DEEPEST_MARK = 128, 100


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
    call: Ints
    table: TranspositionTable
    marks: Ints
    """Word 0 of the keys that threads have lately had on their paths."""


def branch(nodes: Nodes, work: Ints, node: int, first: int, only: int) -> int:
    call, registers, above = nodes.call, nodes.registers, node * FIELDS
    call[FIRST_CHILD] = first
    if not call[FILLED_IN]:
        nodes.first_edge[node], registers[ONLY_MOVE] = first, only
        registers[ROW], registers[STOP], registers[MODE] = node, node + 1, SEARCHING
        if call_address(call[FUNCTION], call[REGISTERS]):
            return -NEEDS_PYTHON
    end = nodes.first_edge[node + 1]
    for row in range(first, first if only else end):
        fetch_ahead(nodes.table, nodes.keys, row)
    registers[ROW], registers[STOP], registers[MODE] = first, end, SHALLOW
    if not call[FILLED_IN] and call_address(call[FUNCTION], call[REGISTERS]):
        return -NEEDS_PYTHON
    call[FILLED_IN] = 0
    if nodes.movers[node] < 0 and not _read_ending(nodes, work, node):
        return -NEEDS_PYTHON
    seat = work[above + MOVER]
    for row in range(first, end):
        at, mover, signature = row * FIELDS, nodes.movers[row], nodes.signatures[row]
        if mover < 0 and not _read_ending(nodes, work, row):
            return -NEEDS_PYTHON
        work[at + MOVER], work[at + BOUND] = (FINISHED, 0) if mover < 0 else (mover, nodes.entries[row])
        work[at + NAME] = signature >> 16 & (SIGNATURES - 2) | seat
        work[at + CHANGE] = signature >> 48 & (SIGNATURES - 2) | seat
        work[at + REPLY] = (work[above + CHANGE] * 40503 + (signature >> 47)) & (SIGNATURES - 2) | seat
        if len(nodes.rewards):
            if (gained := nodes.reward_points[nodes.rewards[row], 0]) == UNREAD:
                return -NEEDS_PYTHON
            work[at + GAINED] = work[above + GAINED] + gained
            work[at + PAID] = work[above + PAID] + nodes.reward_points[nodes.rewards[row], 1]
    return int(end)


def _read_ending(nodes: Nodes, work: Ints, row: int) -> bool:
    """False if the row is one of chance, or the referee has yet to see what it pays."""
    if nodes.movers[row] != FINISHED_NODE:
        return False
    work[row * FIELDS + LEAD] = lead = nodes.ending_points[nodes.entries[row], 0]
    work[row * FIELDS + TOTAL] = nodes.ending_points[nodes.entries[row], 1]
    return bool(lead != UNREAD)


def recall(nodes: Nodes, node: int) -> tuple[int, int, int]:
    return look_up(nodes.table, nodes.keys, node)


def remember(nodes: Nodes, node: int, lower: int, upper: int, total: int, effort: int) -> None:
    store(nodes.table, nodes.keys, node, lower, upper, total, effort)


def same(nodes: Nodes, one: int, other: int) -> bool:
    for word in range(nodes.keys.shape[1]):  # noqa: SIM110, a kernel is quicker without a generator
        if nodes.keys[one, word] != nodes.keys[other, word]:
            return False
    return True


def _mark_of(key: int) -> int:
    return int(shift_right(key, 40) & (MARKS - 1))


def is_marked(nodes: Nodes, node: int) -> bool:
    return bool(shared_item(nodes.marks, _mark_of(nodes.keys[node, 0])) == nodes.keys[node, 0])


_PRIMITIVES = {each.__name__: each for each in (branch, recall, remember, same, is_marked)}
_advance = with_primitives(alpha_beta.advance, **_PRIMITIVES)
_settled_score = with_primitives(alpha_beta.settled_score, **_PRIMITIVES)

play_at_random = Kernel(with_primitives(random_play.play_at_random, branch=branch))


@cache
def advance_for(terms: tuple[int, ...], layout: tuple[int, ...]) -> "Kernel[..., Any]":
    """The search with its constants compiled in: a question less its threshold, and a table's layout."""

    def advance(stack: Stack, threshold: int, until: int, has_company: int) -> int:
        nodes = stack.nodes._replace(
            table=TranspositionTable(stack.nodes.table.words, stack.nodes.table.buckets, *layout)
        )
        return _advance_in_company(
            stack._replace(nodes=nodes), Question(threshold, *terms), until, has_company
        )

    return Kernel(advance)


def _advance_in_company(stack: Stack, question: Question, until: int, has_company: int) -> int:
    """`alpha_beta.advance`, with a look now and then at what the other threads have done."""
    while stack.run[VISITS] < until and not shared_item(stack.nodes.marks, MARKS):
        verdict = _advance(stack, question, min(until, stack.run[VISITS] + _VISITS_BETWEEN_LOOKS))
        if verdict != PAUSED:
            return verdict
        if has_company:
            _look_along_path(stack, question)
    return PAUSED


def _look_along_path(stack: Stack, question: Question) -> None:
    """Mark the nodes of the path, and go back from the first that another thread has settled."""
    nodes, path = stack.nodes, stack.path
    for depth in range(min(stack.run[DEPTH], _DEEPEST_MARK)):
        node, child = path[depth], path[depth + 1]
        if not is_marked(nodes, node):
            swap_item(nodes.marks, _mark_of(nodes.keys[node, 0]), nodes.keys[node, 0])
        if _settled_score(stack, question, node * FIELDS, child, depth) != INFINITY:
            stack.work[child * FIELDS + STATUS], stack.run[DEPTH] = OPEN, depth
            return
