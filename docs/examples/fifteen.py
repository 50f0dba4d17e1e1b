"""The 15-puzzle, with a lower bound that guides the search: each tile must travel at least its distance."""

from dataclasses import dataclass

from gamesolve import Game


@dataclass(frozen=True)
class Fifteen(Game):
    tiles: tuple[int, ...] = (5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 0, 10, 14, 12)
    players = 1

    def start(self):
        return self.tiles

    def moves(self, board):
        row, column = divmod(board.index(0), 4)
        beside = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        return [board[4 * y + x] for y, x in beside if 0 <= y < 4 and 0 <= x < 4]

    def play(self, board, tile):
        return tuple(0 if each == tile else each or tile for each in board)

    def outcome(self, board):
        return (1,) if board == (*range(1, 16), 0) else None

    def moves_at_least(self, board):
        return sum(
            abs(place // 4 - (tile - 1) // 4) + abs(place % 4 - (tile - 1) % 4)
            for place, tile in enumerate(board)
            if tile
        )
