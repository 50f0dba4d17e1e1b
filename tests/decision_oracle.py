"""Random decision processes for one player, and a naive oracle that reads only their tables.

The oracle tries every stationary policy, and solves each one's equations by Gauss-Jordan elimination.
"""

from fractions import Fraction
from itertools import product
from random import Random

from attrs import frozen

from gamesolve import CHANCE

NEARLY_ONE = 1 - Fraction(1, 10**30)
CLOSE = Fraction(1, 10**15)
HUGE = 10**10


@frozen(eq=False)
class Process:
    """A row is who moves and a list of (target, reward), or None and a final payoff. A move is a place."""

    rows: tuple
    factor: Fraction = Fraction(1)
    players = 1

    @property
    def discount(self):
        return self.factor

    def start(self):
        return 0

    def turn(self, state):
        return self.rows[state][0]

    def moves(self, state):
        return range(len(self.rows[state][1]))

    def play(self, state, move):
        return self.rows[state][1][move][0]

    def reward(self, state, move):
        return (self.rows[state][1][move][1],)

    def outcome(self, state):
        return (self.rows[state][1],) if self.rows[state][0] is None else None


def random_rows(seed, *, rewards, size=7, chance=0.4, cycles=True, dead_ends=0.0):
    dice, rows = Random(seed), []
    for state in range(size - 2):
        mover = CHANCE if dice.random() < chance else 0
        count = 0 if state and mover == 0 and dice.random() < dead_ends else dice.randint(1, 3)
        targets = range(0 if cycles else state + 1, size)
        rows.append((mover, tuple((dice.choice(targets), dice.choice(rewards)) for _ in range(count))))
    last = (0, ()) if dead_ends else (None, dice.randint(-9, 9))
    return (*rows, last, (None, dice.randint(-9, 9)))


def reached(rows, start=0):
    found = [start]
    for state in found:
        steps = () if rows[state][0] is None else rows[state][1]
        found += dict.fromkeys(target for target, _ in steps if target not in found)
    return found


def policies(rows):
    """Each maps a state that has a choice to the moves that are played there, with equal chances."""
    states = [state for state in reached(rows) if rows[state][0] == 0 and rows[state][1]]
    for moves in product(*(range(len(rows[state][1])) for state in states)):
        yield {state: [move] for state, move in zip(states, moves, strict=True)}


def by_period(rows, factor):
    """The factor on a move, given whether any choice has been made, that move included."""
    if not any(rows[state][0] == 0 for state in reached(rows)):
        return lambda state, move, chosen: factor
    return lambda state, move, chosen: factor if chosen and rows[rows[state][1][move][0]][0] != CHANCE else 1


def total(rows, policy, discount=lambda *_: 1, *, start=(0, False), finishing=False):
    """What a policy pays, or its chance of finishing. A total without a limit comes out huge."""
    nodes, equations = [start], []
    for state, chosen in nodes:
        mover, steps = rows[state]
        weights, gain = {}, (1 if finishing else steps) if mover is None else 0
        moves = () if mover is None else policy.get(state, range(len(steps)))
        for move in moves:
            following = steps[move][0], chosen or mover == 0
            if following not in nodes:
                nodes.append(following)
            weight = NEARLY_ONE * discount(state, move, following[1]) / len(moves)
            weights[nodes.index(following)] = weights.get(nodes.index(following), 0) + weight
            gain += 0 if finishing else Fraction(steps[move][1], len(moves))
        equations.append((weights, gain))
    matrix = [
        [*(int(own == other) - weights.get(other, 0) for other in range(len(nodes))), gain]
        for own, (weights, gain) in enumerate(equations)
    ]
    for pivot in reversed(range(1, len(nodes))):
        for row in matrix[:pivot]:
            if share := Fraction(row[pivot], matrix[pivot][pivot]):
                row[:] = [own - share * other for own, other in zip(row, matrix[pivot], strict=True)]
    return Fraction(matrix[0][-1], matrix[0][0])
