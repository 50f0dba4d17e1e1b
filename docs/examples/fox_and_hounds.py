"""A pursuit on a grid: a large game with cycles, written with no thought for speed."""

from attrs import frozen

from gamesolve import LAST_MOVER_WINS, Game


@frozen
class FoxAndHounds(Game):
    """The fox steps to a free square. Then a hound takes a step, or both wait. They win by catching it."""

    width: int = 5
    height: int = 5

    def start(self):
        return "fox", (self.width - 1, self.height - 1), ((0, 0), (1, 0))

    def steps(self, square, hounds):
        x, y = square
        near = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
        return [
            (x, y) for x, y in near if 0 <= x < self.width and 0 <= y < self.height and (x, y) not in hounds
        ]

    def moves(self, state):
        side, fox, hounds = state
        if side == "fox":
            return self.steps(fox, hounds)
        return [(hound, to) for hound in (0, 1) for to in self.steps(hounds[hound], hounds)] + ["wait"]

    def play(self, state, move):
        side, fox, hounds = state
        if side == "fox":
            return "hounds", move, hounds
        if move == "wait":
            return "fox", fox, hounds
        hound, to = move
        return "fox", fox, (hounds[0], to) if hound else (to, hounds[1])

    def outcome(self, state):
        _, fox, hounds = state
        return LAST_MOVER_WINS if fox in hounds else None
