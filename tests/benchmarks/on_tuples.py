"""Breakthrough and Sim from `as_written`, with the same loops, but on tuples."""

from dataclasses import dataclass
from itertools import combinations

from gamesolve import LAST_MOVER_LOSES, TIE, Game


@dataclass
class Breakthrough(Game):
    width: int = 3
    height: int = 5

    def start(self):
        pieces = ["W" if r < 2 else "B" if r >= self.height - 2 else "." for r in range(self.height)]
        return tuple((piece,) * self.width for piece in pieces), "W"

    def turn(self, state):
        return "WB".index(state[1])

    def moves(self, state):
        board, me = state
        found = []
        for r, row in enumerate(board):
            for c, piece in enumerate(row):
                if piece != me:
                    continue
                r2 = r + (1 if me == "W" else -1)
                for c2 in (c - 1, c, c + 1):
                    if 0 <= c2 < self.width and (board[r2][c2] == "." or (c2 != c and board[r2][c2] != me)):
                        found.append((r, c, r2, c2))
        return found

    def play(self, state, move):
        (board, me), (r, c, r2, c2) = state, move
        rows = [list(row) for row in board]
        rows[r2][c2], rows[r][c] = me, "."
        return tuple(map(tuple, rows)), "B" if me == "W" else "W"

    def outcome(self, state):
        return (1, -1) if "W" in state[0][-1] else (-1, 1) if "B" in state[0][0] else None


@dataclass
class Sim(Game):
    dots: int = 6

    def __post_init__(self):
        self.place = {edge: place for place, edge in enumerate(combinations(range(self.dots), 2))}

    def start(self):
        return (None,) * len(self.place), "red"

    def moves(self, state):
        return [edge for edge in combinations(range(self.dots), 2) if state[0][self.place[edge]] is None]

    def play(self, state, edge):
        (colours, mover), place = state, self.place[edge]
        return (*colours[:place], mover, *colours[place + 1 :]), "blue" if mover == "red" else "red"

    def outcome(self, state):
        def get(edge):
            return state[0][self.place[edge]]

        triangles = combinations(range(self.dots), 3)
        if any(get((a, b)) and get((a, b)) == get((a, c)) == get((b, c)) for a, b, c in triangles):
            return LAST_MOVER_LOSES
        return None if self.moves(state) else TIE
