"""Shut the box for one, with a dict for a state, `dice`, and lists for moves."""

from itertools import combinations

from gamesolve import CHANCE, Game, dice


class Shut(Game):
    players = 1

    def start(self):
        return {"open": [1, 2, 3, 4, 5], "roll": None}

    def turn(self, state):
        return CHANCE if state["roll"] is None else 0

    def moves(self, state):
        if state["roll"] is None:
            return dice(2, faces=[1, 1, 2, 3])
        tiles = state["open"]
        return [
            list(some) for n in (1, 2, 3) for some in combinations(tiles, n) if sum(some) == state["roll"]
        ]

    def play(self, state, move):
        if state["roll"] is None:
            state["roll"] = sum(move)
        else:
            while move:
                state["open"].remove(move.pop())
            state["roll"] = None
        return state

    def outcome(self, state):
        if not state["open"]:
            return (1,)
        return (0,) if state["roll"] and not self.moves(state) else None
