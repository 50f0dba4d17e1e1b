from dataclasses import dataclass
from functools import cached_property

from gamesolve import LAST_MOVER_WINS, TIE, Game


@dataclass(frozen=True)
class Four(Game):
    """Connect Four on a string, a row at a time."""

    width: int = 5
    height: int = 4

    @cached_property
    def lines(self):
        w, h = self.width, self.height
        return [
            tuple((y + k * dy) * w + x + k * dx for k in range(4))
            for y in range(h)
            for x in range(w)
            for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
            if 0 <= x + 3 * dx < w and y + 3 * dy < h
        ]

    def start(self):
        return "." * (self.width * self.height)

    def moves(self, board):
        return [c for c in range(self.width) if board[-self.width + c] == "."]

    def play(self, board, c):
        i = c
        while board[i] != ".":
            i += self.width
        return board[:i] + ("X" if board.count("X") == board.count("O") else "O") + board[i + 1 :]

    def outcome(self, board):
        for a, b, c, d in self.lines:
            if board[a] != "." and board[a] == board[b] == board[c] == board[d]:
                return LAST_MOVER_WINS
        return None if "." in board else TIE
