"""What `alpha_beta.advance` calls when it is compiled. A node is a key whose last word is the mover."""

from typing import Any

from gamesolve.compiler.intrinsics import PAID, TIED, change, prefetch, whole
from gamesolve.solvers.search.alpha_beta import (
    FIELDS,
    FINISHED,
    HABIT,
    HABITS,
    INFINITY,
    LEAD,
    MOST_LEAD,
    MOVER,
    TOO_DEEP,
    UNFIT,
)

# `compile_kernel` gives these their values for each game.
the_game: Any = None
load_state: Any = None
store_state: Any = None
ending_code: Any = None
PLAYERS: int = 0
WIDTH: int = 0
HAS_OUTCOME = HAS_TURN = HAS_CANONICAL = False

SCRATCH_ROW, TOTAL_ROW = 0, 1
"""The rows of the payoffs. The second holds what two players share, or NaN until an ending shows it."""


def branch(nodes: Any, work: Any, node: int, first: int) -> int:
    game = the_game()
    keys, payoffs, table = nodes
    state, mover, row = load_state(keys, node), work[node * FIELDS + MOVER], first
    for move in game.moves(state):
        if row == len(keys):
            return -TOO_DEEP
        if HAS_CANONICAL:
            store_state(keys, row, game.canonical(game.play(state, move)))
        else:
            store_state(keys, row, game.play(state, move))
        child, code, lead, seat = load_state(keys, row), 0, 0.0, (mover + 1) % PLAYERS
        if HAS_OUTCOME:
            code = ending_code(payoffs, SCRATCH_ROW, game.outcome(child))
        if code == PAID:
            lead = payoffs[SCRATCH_ROW, 0] - (PLAYERS - 1) * payoffs[SCRATCH_ROW, PLAYERS - 1]
            total = (PLAYERS - 1) * (payoffs[SCRATCH_ROW, 0] + payoffs[SCRATCH_ROW, PLAYERS - 1])
            if total != payoffs[TOTAL_ROW, 0] or not abs(lead) < MOST_LEAD or lead != int(lead):
                return -UNFIT
        elif code:
            if payoffs[TOTAL_ROW, 0] != 0 or (HAS_TURN and code != TIED):
                return -UNFIT
            lead = (code - TIED) * PLAYERS * (1 - 2 * mover)
        elif HAS_TURN:
            seat = whole(game.turn(child))
            if seat < 0 or seat >= PLAYERS:
                return -UNFIT
        keys[row, WIDTH] = seat
        prefetch(table, (keys[row, 0] >> 24) & (len(table) - 2))
        work[row * FIELDS + MOVER], work[row * FIELDS + LEAD] = FINISHED if code else seat, int(lead)
        work[row * FIELDS + HABIT] = ((change(state, child) >> 40) + mover) & (HABITS - 1)
        row += 1
    if row == first and payoffs[TOTAL_ROW, 0] != 0:
        return -UNFIT
    return row


def recall(table: Any, nodes: Any, node: int) -> tuple[int, int]:
    keys = nodes[0]
    pair = (keys[node, 0] >> 24) & (len(table) - 2)
    for slot in (pair, pair + 1):
        if holds(table, slot, keys, node):
            return table[slot, WIDTH + 1], table[slot, WIDTH + 2]
    return -INFINITY, INFINITY


def remember(table: Any, nodes: Any, node: int, lower: int, upper: int, effort: int) -> None:
    """Slots come in pairs: the first keeps the costlier result, and the second the latest."""
    keys = nodes[0]
    pair = (keys[node, 0] >> 24) & (len(table) - 2)
    slot = pair if effort >= table[pair, WIDTH] >> 1 else pair + 1
    for held in (pair, pair + 1):
        if holds(table, held, keys, node):
            slot, effort = held, effort + (table[held, WIDTH] >> 1)
            lower, upper = max(lower, table[held, WIDTH + 1]), min(upper, table[held, WIDTH + 2])
            break
    for word in range(WIDTH):
        table[slot, word] = keys[node, word]
    table[slot, WIDTH] = (effort << 1) | keys[node, WIDTH]
    table[slot, WIDTH + 1], table[slot, WIDTH + 2] = lower, upper


def holds(table: Any, slot: int, keys: Any, node: int) -> Any:
    """A slot is a key, the effort with the mover in its lowest bit, and two bounds. No effort is empty."""
    found = table[slot, WIDTH] > 1 and (table[slot, WIDTH] & 1) == keys[node, WIDTH]
    for word in range(WIDTH):
        found &= table[slot, word] == keys[node, word]
    return found


def same(nodes: Any, one: int, other: int) -> bool:
    keys, found = nodes[0], True
    for word in range(WIDTH + 1):
        found &= keys[one, word] == keys[other, word]
    return found
