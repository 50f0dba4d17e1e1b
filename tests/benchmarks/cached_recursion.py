"""The baseline that people write by hand: python cached_recursion.py GAME [FIELD=VALUE ...]

It calls the game's own methods, and prints the states, the first player's value and the plies.
"""

import sys
from functools import cache

from gamesolve import load_game

game = load_game(sys.argv[1], **dict(each.split("=") for each in sys.argv[2:]))
moves, play, outcome = game.moves, game.play, game.outcome


@cache
def best(state):
    if (ending := outcome(state)) is not None:
        return -ending.value, 0
    value, plies = -1, 0
    for move in moves(state):
        reply, length = best(play(state, move))
        if -reply > value or (-reply == value and reply * (length + 1 - plies) > 0):
            value, plies = -reply, length + 1
    return value, plies


value, plies = best(game.start())
print([best.cache_info().currsize, value, plies])
