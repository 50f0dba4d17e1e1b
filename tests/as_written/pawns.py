"""Hexapawn on a list of lists, with a dataclass for a move and a defaultdict of captures."""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass

from gamesolve import LAST_MOVER_WINS, Game


@dataclass
class Step:
    source: list
    target: list


class Pawns(Game):
    def start(self):
        return {"board": [list("www"), list("..."), list("bbb")], "side": "w", "taken": defaultdict(int)}

    def moves(self, state):
        board, side = state["board"], state["side"]
        for row in range(3):
            ahead = row + (1 if side == "w" else -1)
            for column in range(3):
                for to in range(max(column - 1, 0), min(column + 2, 3)) if board[row][column] == side else ():
                    if board[ahead][to] == ("." if to == column else "b" if side == "w" else "w"):
                        yield Step([row, column], [ahead, to])

    def play(self, state, step):
        state = deepcopy(state)
        board = state["board"]
        (row, column), (ahead, to) = step.source, step.target
        state["taken"][state["side"]] += to != column
        board[ahead][to], board[row][column] = board[row][column], "."
        state["side"] = "b" if state["side"] == "w" else "w"
        return state

    def outcome(self, state):
        return LAST_MOVER_WINS if "b" in state["board"][0] or "w" in state["board"][2] else None
