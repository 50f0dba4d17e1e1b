"""Each plays the card from either end of their hand, both at once. The higher card scores."""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import product

from gamesolve import SIMULTANEOUS, Game


@dataclass
class Table:
    hands: list = field(default_factory=lambda: [deque([1, 6, 3, 8]), deque([5, 2, 7, 4])])
    tricks: Counter = field(default_factory=Counter)


class War(Game):
    def start(self):
        return Table()

    def turn(self, table):
        return SIMULTANEOUS

    def moves(self, table):
        return list(product(["left", "right"], repeat=2))

    def play(self, table, ends):
        cards = [
            hand.popleft() if end == "left" else hand.pop()
            for hand, end in zip(table.hands, ends, strict=True)
        ]
        table.tricks[cards.index(max(cards))] += 1
        return table

    def outcome(self, table):
        if not table.hands[0]:
            return table.tricks[0] - table.tricks[1], table.tricks[1] - table.tricks[0]
        return None
