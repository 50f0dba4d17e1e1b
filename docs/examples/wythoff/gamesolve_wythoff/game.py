from attrs import frozen

from gamesolve import Game

Heaps = tuple[int, int]


@frozen
class Wythoff(Game[Heaps, Heaps]):
    """Take any number from one of two heaps, or the same number from both. Whoever takes the last wins."""

    heaps: Heaps = (7, 10)

    def start(self) -> Heaps:
        return self.heaps

    def moves(self, heaps: Heaps) -> list[Heaps]:
        first, second = heaps
        return [
            *((take, 0) for take in range(1, first + 1)),
            *((0, take) for take in range(1, second + 1)),
            *((take, take) for take in range(1, min(heaps) + 1)),
        ]

    def play(self, heaps: Heaps, taken: Heaps) -> Heaps:
        return heaps[0] - taken[0], heaps[1] - taken[1]

    def label(self, heaps: Heaps, taken: Heaps) -> str:
        return f"{taken[0]}+{taken[1]}"
