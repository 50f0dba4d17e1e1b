"""Compilable games whose whole shape follows from a seed in the state, so one compilation serves them all."""

from attrs import frozen
from hypothesis import strategies

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, TIE, Game

ROW = 8
ROWS = 6


def roll(state, purpose, sides):
    number = (state[0] * 7919 + state[1] * 104729 + purpose * 1299709) % 1000003
    return number * number % 1000003 % sides


@frozen
class Untiered(Game):
    """A state is (seed, square). Moves go to later rows, or with some seeds anywhere at all."""

    seed: int
    compiled = True

    def start(self):
        return (self.seed, 0)

    def moves(self, state):
        if state[1] >= ROW * ROWS:
            return []
        return [move for move in range(4) if roll(state, move, 5) or state[1] == 0]

    def play(self, state, move):
        seed, square = state
        return (seed, (square // ROW + self.rise(state, move)) * ROW + roll(state, 10 + move, ROW))

    def rise(self, state, move):
        if state[0] % 2:
            return max(-(state[1] // ROW), roll(state, 20 + move, 4) - 1)
        return 1 + roll(state, 20 + move, 2)

    def outcome(self, state):
        luck = roll(state, 30, 12)
        if state[1] == 0 or luck > 2 or state[0] % 3 == 0:
            return None
        return TIE if luck == 0 else LAST_MOVER_WINS if luck == 1 else LAST_MOVER_LOSES


@frozen
class Tiered(Untiered):
    """With odd seeds moves may stay in their row, and go round. With some others a tier is three rows."""

    def rise(self, state, move):
        return 1 - state[0] % 2 + roll(state, 20 + move, 3)

    def tier(self, state):
        return state[1] // (3 * ROW if state[0] % 4 == 2 else ROW) * (1000 if state[0] % 5 == 0 else 1) - 2


@frozen
class PaidBySeat(Tiered):
    def outcome(self, state):
        if state[1] == 0 or roll(state, 30, 4):
            return None
        points = roll(state, 31, 7) - 3
        return (points, -points)


@frozen
class ExtraTurns(Tiered):
    def turn(self, state):
        return roll(state, 40, 2)

    def outcome(self, state):
        if state[1] == 0 or roll(state, 30, 4):
            return None
        points = roll(state, 31, 7) - 3
        return (points / 2, -points / 2) if points else TIE


@frozen
class Alone(Tiered):
    players = 1


@frozen
class ThreeSeats(Tiered):
    players = 3


def seeded_games(*kinds):
    return strategies.builds(
        lambda kind, seed: kind(seed), strategies.sampled_from(kinds), strategies.integers(0, 9999)
    )


def every_position(solution):
    """The solution at each position that can be reached, once."""
    found, waiting = {(solution.state, solution.seat): solution}, [solution]
    while waiting:
        current = waiting.pop()
        for following in map(current.after, current.moves):
            if found.setdefault((following.state, following.seat), following) is following:
                waiting.append(following)
    return found


def answers(solution, names=("value", "plies", "winner", "best_moves", "endless_probability", "grundy")):
    return {
        where: [getattr(each, name) for name in names] for where, each in every_position(solution).items()
    }
