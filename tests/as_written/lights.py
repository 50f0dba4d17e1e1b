"""Lights Out on a numpy array, with moves as np.argwhere gives them."""

import numpy as np

from gamesolve import Game


class Lights(Game):
    players = 1

    def start(self):
        return np.array([[1, 0, 1], [0, 1, 1], [1, 0, 0]], dtype=bool)

    def moves(self, grid):
        return np.argwhere(grid)

    def play(self, grid, cell):
        row, column = cell
        grid[max(row - 1, 0) : row + 2, column] ^= True
        grid[row, max(column - 1, 0) : column + 2] ^= True
        grid[row, column] ^= True
        return grid

    def outcome(self, grid):
        return None if grid.any() else (1,)

    def show(self, grid):
        return "\n".join("".join(row) for row in np.where(grid, "O", "."))
