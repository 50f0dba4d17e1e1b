"""A naive oracle for stochastic games, which shares nothing with the solver.

It tries every pure stationary strategy. A discount of 1 - 10^-40 stands in for no discount, so that endless
play needs no case of its own: a finite total comes out right to about 30 digits, and an infinite one is huge.
"""

from fractions import Fraction
from itertools import product
from math import prod

from flint import fmpq, fmpq_mat

from gamesolve import CHANCE, SIMULTANEOUS
from gamesolve.results.positions import afresh
from gamesolve.rules.protocol import Opening
from gamesolve.rules.rulebook import CHANCE_NODE, Rulebook

NEARLY_ONE = 1 - Fraction(1, 10**40)
CLOSE = Fraction(1, 10**25)
HUGE = 10**15


class Oracle:
    """Positions are numbered. A profile gives a chance to each move of each seat at each of them."""

    def __init__(self, game):
        rules = Rulebook(game)
        self.game, self.players = game, rules.players
        self.positions, self.stages, self.steps = [rules.start()], [], []
        self.lines = [()]
        for position, line in zip(self.positions, self.lines, strict=True):
            stage, steps = rules.stage(*position), []
            for move in stage.moves:
                following = rules.play(position, move)
                if following not in self.positions:
                    self.positions.append(following)
                    self.lines.append((*line, move))
                steps.append(
                    (self.positions.index(following), rules.scored_by(position.state, move, stage.mover))
                )
            self.stages.append(stage)
            self.steps.append(steps)
        self.has_choices = any(
            rules.rotates or (game.outcome(state) is None and game.turn(state) != CHANCE)
            for state, _ in self.positions
        )

    def totals(self, profile, at_end, on_move, discounted=False):
        size = len(self.positions)
        matrix, gains = fmpq_mat(size, size), fmpq_mat(size, 1)
        for number, stage in enumerate(self.stages):
            matrix[number, number] += 1
            if not stage.moves:
                gains[number, 0] = _flint(at_end(stage.payoffs))
            for chance, (target, reward) in zip(
                self.chances(profile, number), self.steps[number], strict=True
            ):
                factor = NEARLY_ONE * (self.discount(number, target) if discounted else 1)
                matrix[number, target] -= _flint(chance * factor)
                gains[number, 0] += _flint(chance * on_move(reward))
        return [Fraction(int(each.p), int(each.q)) for each in matrix.solve(gains).entries()]

    def chances(self, profile, number):
        stage = self.stages[number]
        if stage.probabilities or not stage.moves:
            return stage.probabilities or ()
        return list(map(prod, product(*(profile[number, seat] for seat, _ in self.choices(number)))))

    def choices(self, number):
        """Each seat that moves at a position, with its moves."""
        stage = self.stages[number]
        return list(enumerate(stage.options)) or ([(stage.mover, stage.moves)] if stage.mover >= 0 else [])

    def discount(self, number, target):
        """A period ends on coming to a choice or an ending."""
        if not self.has_choices:
            return self.game.discount
        is_free = isinstance(self.positions[number], Opening) or self.stages[target].mover == CHANCE_NODE
        return 1 if is_free else self.game.discount

    def values(self, profile, seat):
        return self.totals(profile, lambda paid: paid[seat], lambda paid: paid[seat], discounted=True)

    def chance_of(self, profile, test):
        return self.totals(profile, lambda paid: int(test(paid)), lambda _: 0)

    def lengths(self, profile):
        return self.totals(profile, lambda _: 0, lambda _: 1)

    def pure_strategies(self, seat):
        spots = {
            (number, seat): [[int(move == chosen) for move in moves] for chosen in moves]
            for number in range(len(self.positions))
            for mover, moves in self.choices(number)
            if mover == seat
        }
        return [dict(zip(spots, picks, strict=True)) for picks in product(*spots.values())]

    def best_reply(self, profile, seat):
        """The most that a seat can get from each position while the others keep to the profile."""
        return list(
            map(
                max,
                zip(*(self.values(profile | own, seat) for own in self.pure_strategies(seat)), strict=True),
            )
        )

    def minimax(self):
        """Seat 0's values, in a game for one or a zero-sum game for two in which they take turns."""
        rivals = self.pure_strategies(1)
        return list(map(min, zip(*(self.best_reply(rival, 0) for rival in rivals), strict=True)))

    def solutions(self, solution):
        return [afresh(solution.after(*line)) for line in self.lines]

    def profile(self, solution):
        """The strategies that a solution reports."""
        profile = {}
        for number, here in enumerate(self.solutions(solution)):
            assert here.to_move in (CHANCE, SIMULTANEOUS, None, self.stages[number].mover)
            for seat, moves in self.choices(number):
                weights = [Fraction(here.strategies[seat].get(str(move), 0)) for move in moves]
                assert abs(sum(weights) - 1) < 1e-12
                profile[number, seat] = [weight / sum(weights) for weight in weights]
        return profile


def _flint(number):
    return fmpq(number.numerator, number.denominator)
