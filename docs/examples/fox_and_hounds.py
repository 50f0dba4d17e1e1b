"""A pursuit on a grid: a compiled game with cycles, no `tier`, and tuples for states."""

from attrs import frozen

from gamesolve import LAST_MOVER_WINS, Game

DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1))
FOX, HOUNDS = 0, 1


@frozen
class FoxAndHounds(Game):
    """The fox steps to a free square. Then a hound takes a step, or both wait. They win by catching it."""

    width: int = 5
    height: int = 5
    compiled = True

    def start(self):
        return (FOX, self.width * self.height - 1, 0, 1)  # who moves, the fox, and the two hounds

    def neighbour(self, square, direction):
        """The next square in a direction, or -1 off the board."""
        right, up = DIRECTIONS[direction]
        x, y = square % self.width + right, square // self.width + up
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else -1

    def moves(self, state):
        """0 to 3 move the fox or the first hound, 4 to 7 the second hound, and 8 waits."""
        side, fox, first, second = state
        if side == FOX:
            return [move for move in range(4) if self.neighbour(fox, move) not in (-1, first, second)]
        return [
            move
            for move in range(9)
            if move == 8 or self.neighbour(first if move < 4 else second, move % 4) not in (-1, first, second)
        ]

    def play(self, state, move):
        side, fox, first, second = state
        if side == FOX:
            return (HOUNDS, self.neighbour(fox, move), first, second)
        if move < 4:
            return (FOX, fox, self.neighbour(first, move), second)
        return (FOX, fox, first, self.neighbour(second, move - 4) if move < 8 else second)

    def outcome(self, state):
        _, fox, first, second = state
        return LAST_MOVER_WINS if fox in (first, second) else None
