"""Small games that each take the compiler or a solver down a path of its own."""

from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import comb
from typing import NamedTuple

import attrs

from gamesolve import CHANCE, LAST_MOVER_WINS, SIMULTANEOUS, TIE, Game


@dataclass(frozen=True)
class Kalah(Game):
    pits: int
    seeds: int

    def start(self):
        return (self.seeds,) * self.pits, (self.seeds,) * self.pits, 0

    def turn(self, state):
        return state[2]

    def moves(self, state):
        return [pit for pit, seeds in enumerate(state[state[2]]) if seeds]

    def sow(self, state, pit):
        seat = state[2]
        ring = [*state[seat], 0, *state[1 - seat]]
        seeds, ring[pit] = ring[pit], 0
        for _ in range(seeds):
            pit = (pit + 1) % len(ring)
            ring[pit] += 1
        rows = tuple(ring[: self.pits]), tuple(ring[self.pits + 1 :])
        return (*(rows[::-1] if seat else rows), seat if pit == self.pits else 1 - seat), ring[self.pits]

    def play(self, state, pit):
        return self.sow(state, pit)[0]

    def reward(self, state, pit):
        stored = self.sow(state, pit)[1]
        return (-stored, stored) if state[2] else (stored, -stored)

    def tier(self, state):
        return -sum(state[0] + state[1])


@dataclass(frozen=True)
class Dots(Game):
    """A box scores for its maker alone, so what is left to share differs from state to state."""

    @cached_property
    def boxes(self):
        return [{("h", 0, c), ("h", 1, c), ("v", 0, c), ("v", 0, c + 1)} for c in range(3)]

    def start(self):
        return frozenset().union(*self.boxes), 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return sorted(state[0])

    def reward(self, state, edge):
        return sum(box & state[0] == {edge} for box in self.boxes)

    def play(self, state, edge):
        return state[0] - {edge}, state[1] if self.reward(state, edge) else 1 - state[1]


@dataclass(frozen=True)
class Hex(Game):
    def start(self):
        return frozenset(), frozenset()

    def moves(self, stones):
        return [cell for cell in product(range(3), repeat=2) if cell not in stones[0] | stones[1]]

    def play(self, stones, cell):
        return stones[1], stones[0] | {cell}

    def outcome(self, stones):
        axis = len(stones[0]) == len(stones[1])
        frontier = {cell for cell in stones[1] if cell[axis] == 0}
        seen = set()
        while frontier:
            seen.add(cell := frontier.pop())
            near = {(cell[0] + r, cell[1] + c) for r, c in product((-1, 0, 1), repeat=2) if r != c}
            frontier |= near & stones[1] - seen
        return LAST_MOVER_WINS if any(cell[axis] == 2 for cell in seen) else None


class StringBoard(Game):
    """Connect Four on 4 by 4, a column at a time."""

    lines = tuple(
        tuple(4 * (x + step * dx) + y + step * dy for step in range(4))
        for x, y, (dx, dy) in product(range(4), range(4), [(1, 0), (0, 1), (1, 1), (1, -1)])
        if x + 3 * dx < 4 and 0 <= y + 3 * dy < 4
    )

    def start(self):
        return "." * 16

    def moves(self, board):
        return [column for column in range(4) if board[4 * column + 3] == "."]

    def play(self, board, column):
        square = board.index(".", 4 * column)
        return board[:square] + "XO"[board.count(".") % 2] + board[square + 1 :]

    def outcome(self, board):
        if any(board[a] == board[b] == board[c] == board[d] != "." for a, b, c, d in self.lines):
            return LAST_MOVER_WINS
        return None if "." in board else TIE


class Slips(Game):
    """The sum of the counters rises on every move but one, which no random play meets."""

    def start(self):
        return (0, 0)

    def moves(self, state):
        return (0, 1) if sum(state) < 90 else ()

    def play(self, state, move):
        return (3, 3) if state == (80, 1) and move else (state[0] + move, state[1] + 1 - move)


class Hanoi(Game):
    players = 1

    def start(self):
        return (4, 3, 2, 1), (), ()

    def moves(self, pegs):
        return [
            (a, b)
            for a, b in product(range(3), repeat=2)
            if pegs[a] and pegs[a][-1:] < (pegs[b][-1:] or (9,))
        ]

    def play(self, pegs, move):
        new = [list(peg) for peg in pegs]
        new[move[1]].append(new[move[0]].pop())
        return tuple(map(tuple, new))

    def outcome(self, pegs):
        return (1,) if len(pegs[2]) == 4 else None


class Hand(NamedTuple):
    total: int
    phase: str = "draw"


class Pontoon(Game):
    """Some cards have probability 0, and a payoff is a float."""

    players = 1

    def start(self):
        return Hand(0)

    def turn(self, hand):
        return CHANCE if hand.phase == "draw" else 0

    def moves(self, hand):
        return range(1, 6) if hand.phase == "draw" else ["stick", "twist"]

    def probability(self, hand, card):
        return comb(4, card - 1) / 16 if hand.total % 2 else Fraction(card - 1, 10)

    def play(self, hand, move):
        match move:
            case "stick":
                return hand._replace(phase="done")
            case "twist":
                return Hand(hand.total)
        return Hand(hand.total + move, "choose")

    def outcome(self, hand):
        return (-1,) if hand.total > 11 else (hand.total / 8,) if hand.phase == "done" else None


class Aim(Enum):
    SHOOT = "shoot"
    WAIT = "wait"

    def __str__(self):
        return self.value


@attrs.frozen
class Field:
    paces: int = 4
    aims: tuple[Aim, Aim] | None = None


class Duel(Game):
    """The joint moves are not in the order of their product."""

    def start(self):
        return Field()

    def turn(self, field):
        return SIMULTANEOUS

    def moves(self, field):
        return [(Aim.WAIT, Aim.WAIT), (Aim.SHOOT, Aim.SHOOT), (Aim.WAIT, Aim.SHOOT), (Aim.SHOOT, Aim.WAIT)]

    def play(self, field, aims):
        return attrs.evolve(field, aims=aims) if Aim.SHOOT in aims else Field(field.paces - 1)

    def outcome(self, field):
        if field.aims is None:
            return None if field.paces else TIE
        lead = Fraction((field.aims[0] is Aim.SHOOT) - (field.aims[1] is Aim.SHOOT), field.paces)
        return lead, -lead


class Mirrored(Game):
    """Tic-tac-toe on rows, with a player who is first 0 and later a bool."""

    def start(self):
        return ((None,) * 3,) * 3, 0

    def moves(self, state):
        return [(r, c) for r, row in enumerate(state[0]) for c, mark in enumerate(row) if mark is None]

    def play(self, state, move):
        rows = [list(row) for row in state[0]]
        rows[move[0]][move[1]] = "XO"[state[1]]
        return tuple(tuple(row) for row in rows), not state[1]

    def canonical(self, state):
        images = state[0], state[0][::-1], tuple(zip(*state[0], strict=True))
        return min(images, key=lambda rows: [mark or "" for row in rows for mark in row]), state[1]

    def outcome(self, state):
        if any(len(set(line)) == 1 and line[0] for line in (*state[0], *zip(*state[0], strict=True))):
            return (1, -1) if state[1] else (-1, 1)
        return None if any(None in row for row in state[0]) else (0, 0)


class Halve(Game):
    """Its moves come in the order of a set."""

    def start(self):
        return 300

    def moves(self, heap):
        return [take for take in {1, heap // 2, heap // 3} if 0 < take <= heap]

    def play(self, heap, take):
        return heap - take
