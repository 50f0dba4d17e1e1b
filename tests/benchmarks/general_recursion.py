"""`cached_recursion.py` for any game without cycles: python general_recursion.py GAME [FIELD=VALUE ...]

It prints the states, and the first player's lead in floats. Seats must be opposed, or alone.
"""

import sys
import threading
from functools import cache

from gamesolve import CHANCE, LAST_MOVER_LOSES, LAST_MOVER_WINS, TIE, load_game
from gamesolve.rules.hooks import hook

game = load_game(sys.argv[1], **dict(each.split("=") for each in sys.argv[2:]))
moves, play = game.moves, game.play
outcome, turn, reward, probability = (
    hook(game, name) for name in ("outcome", "turn", "reward", "probability")
)
NAMED = {LAST_MOVER_WINS: -2, LAST_MOVER_LOSES: 2, TIE: 0}


def lead(paid, seat):
    return paid[0] - sum(paid[1:]) if isinstance(paid, tuple) else -paid if seat == 1 else paid


@cache
def best(state, seat):
    if outcome and (ending := outcome(state)) is not None:
        return lead(NAMED.get(ending, ending), seat)
    mover, following = (turn(state), 0) if turn else (seat, (seat + 1) % game.players)
    legal = list(moves(state))
    values = [best(play(state, move), following) for move in legal]
    if reward:
        values = [value + lead(reward(state, move), mover) for value, move in zip(values, legal, strict=True)]
    if mover is not CHANCE:
        return (min if mover else max)(values, default=0 if reward else lead(-game.players, mover))
    if not probability:
        return sum(values) / len(values)
    return sum(value * float(probability(state, move)) for value, move in zip(values, legal, strict=True))


def main():
    value = best(game.start(), 0)
    print([best.cache_info().currsize, value])


sys.setrecursionlimit(100_000)
threading.stack_size(500_000_000)
threading.Thread(target=main).start()
