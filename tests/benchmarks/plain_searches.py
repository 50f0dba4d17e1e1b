"""What a puzzler would write in ten lines, over the same rules. It prints its answer.

Usage: plain_searches.py METHOD GAME.
"""

import heapq
import itertools
import sys

from gamesolve import load_game


def breadth_first(game):
    depth = {(start := game.start()): 0}
    waiting, finishes = [start], []
    for state in waiting:
        if game.outcome(state) is not None:
            finishes.append(depth[state])
            continue
        for move in game.moves(state):
            if (child := game.play(state, move)) not in depth:
                depth[child] = depth[state] + 1
                waiting.append(child)
    return min(finishes)


def dijkstra(game):
    """It stops at the cheapest finish."""
    order = itertools.count()
    heap, done = [(0, next(order), game.start())], set()
    while True:
        cost, _, state = heapq.heappop(heap)
        if (key := frozenset(state.items())) in done:
            continue
        done.add(key)
        if game.outcome(state) is not None:
            return -cost
        for move in game.moves(state):
            heapq.heappush(heap, (cost - game.reward(state, move), next(order), game.play(state, move)))


def on_bytes(game):
    """A cached recursion. A state that is still open counts as a tie, so this is only for timing."""
    values = {}

    def value(board):
        if (key := board.tobytes()) not in values:
            values[key] = 0
            ending = game.outcome(board)
            values[key] = (
                -ending.value if ending else max(-value(game.play(board, m)) for m in game.moves(board))
            )
        return values[key]

    sys.setrecursionlimit(100_000)
    value(game.start())
    return len(values)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](load_game(sys.argv[2])))
