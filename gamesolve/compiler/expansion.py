"""The kernel that applies a game's rules to a whole array of positions."""

from typing import Any

from numba import types

from gamesolve.compiler.intrinsics import STUCK, whole

# `compile_kernel` gives these their values for each game.
the_game: Any = None
load_state: Any = None
store_state: Any = None
ending_code: Any = None
PLAYERS: int = 0
HAS_OUTCOME = HAS_TURN = HAS_CANONICAL = HAS_TIER = False

_ROWS, _WORDS = types.int64[:, ::1], types.int64[::1]
SIGNATURE = types.boolean(_ROWS, types.boolean, types.int32[::1], _WORDS, _ROWS, _ROWS, _WORDS, _WORDS)


def expand(
    keys: Any, by_seat: bool, codes: Any, first_edge: Any, payoffs: Any, children: Any, tiers: Any, at: Any
) -> bool:
    """Go on from the row `at[0]`, and leave there the row reached. False if that row breaks a rule.

    A row's code is the seat to move, or negative for an ending. This stops early if `children` is full.
    """
    game = the_game()
    last = keys.shape[1] - 1
    edge = first_edge[at[0]]
    for row in range(at[0], len(keys)):
        at[0] = row
        state = load_state(keys, row)
        code = 0
        if HAS_OUTCOME:
            code = ending_code(payoffs, row, game.outcome(state))
        if code == 0:
            if HAS_TURN:
                code = whole(game.turn(state))
                if code < 0 or code >= PLAYERS:
                    return False
            elif by_seat:
                code = keys[row, last]
            tier = 0
            if HAS_TIER:
                tier = whole(game.tier(state))
            for move in game.moves(state):
                if edge == len(children):
                    return True
                child = game.play(state, move)
                if HAS_CANONICAL:
                    store_state(children, edge, game.canonical(child))
                else:
                    store_state(children, edge, child)
                if by_seat:
                    children[edge, last] = (code + 1) % PLAYERS
                if HAS_TIER:
                    tiers[edge] = whole(game.tier(load_state(children, edge)))
                    if tiers[edge] < tier:
                        return False
                edge += 1
            if edge == first_edge[row]:
                code = STUCK - code
        codes[row] = code
        first_edge[row + 1] = edge
    at[0] = len(keys)
    return True
