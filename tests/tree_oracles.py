"""Random games with hidden information, and naive answers to them that read only the rules."""

from fractions import Fraction
from itertools import product
from random import Random

from attrs import frozen

from gamesolve import CHANCE, SIMULTANEOUS, Game


@frozen
class RandomHidden(Game):
    """States merge, moves come in varying order, and a seat cannot always tell how deep play is."""

    seed: int
    players: int = 2
    depth: int = 4
    opposed: bool = True
    scored: bool = False
    discount: Fraction = Fraction(1)
    joint: bool = True
    spread: int = 4

    def dice(self, *keys):
        return Random(repr((self.seed, *keys)))

    def start(self):
        return 0, 0

    def turn(self, state):
        return self.dice("turn", state).choice(
            [*range(self.players), *range(self.players), CHANCE, *[SIMULTANEOUS] * self.joint]
        )

    def observe(self, state, seat):
        return self.dice("see", state, seat).choice("aabc")

    def _own(self, state, seat):
        moves = list({"a": "xy", "b": "xyz", "c": "xy"[: 1 + self.seed % 2]}[self.observe(state, seat)])
        self.dice("order", state, seat).shuffle(moves)
        return moves

    def moves(self, state):
        turn = self.turn(state)
        if turn == SIMULTANEOUS:
            return list(product(*(self._own(state, seat) for seat in range(self.players))))
        return ["p", "q", "r"] if turn == CHANCE else self._own(state, turn)

    def probability(self, state, move):
        return {"p": Fraction(1, 2), "q": Fraction(1, 3), "r": Fraction(1, 6)}[move]

    def play(self, state, move):
        dice = self.dice("play", state, move)
        return state[0] + 1 + (self.turn(state) == SIMULTANEOUS or dice.random() < 0.2), dice.randrange(5)

    def _payoffs(self, *keys):
        dice = self.dice(*keys)
        payoffs = [dice.randint(-self.spread, self.spread) for _ in range(self.players)]
        return (payoffs[0], -payoffs[0]) if self.opposed and self.players == 2 else tuple(payoffs)

    def outcome(self, state):
        return self._payoffs("end", state) if state[0] >= self.depth else None

    def reward(self, state, move):
        return self._payoffs("points", state, move) if self.scored else (0,) * self.players


class Oracle:
    """Every complete play of a game with `turn`. An information set is a seat's whole memory."""

    def __init__(self, game):
        self.game, self.seats = game, range(game.players)
        self.sets = [{} for _ in self.seats]
        self.plays = []
        """Each is its chance, its payoffs, and each seat's (memory, label) pairs."""
        self._walk(game.start(), [()] * game.players, Fraction(1), [0] * game.players, Fraction(1))

    def _walk(self, state, pasts, chance, scored, weight, chosen=()):
        game = self.game
        if (payoffs := game.outcome(state)) is not None:
            self.plays.append((chance, [a + weight * b for a, b in zip(scored, payoffs, strict=True)], pasts))
            return
        turn, moves = game.turn(state), list(game.moves(state))
        seat = len(chosen) if turn == SIMULTANEOUS else turn
        if turn == SIMULTANEOUS:
            moves = list(dict.fromkeys(move[seat] for move in moves))
        if turn != CHANCE:
            memory = pasts[seat], game.observe(state, seat)
            order = self.sets[seat].setdefault(memory, [game.label(state, move) for move in moves])
            moves.sort(key=lambda move: order.index(game.label(state, move)))
        for move in moves:
            later, reach = list(pasts), chance
            if turn == CHANCE:
                reach *= game.probability(state, move)
            else:
                later[seat] += ((memory, game.label(state, move)),)
            if turn == SIMULTANEOUS and seat + 1 < game.players:
                self._walk(state, later, reach, scored, weight, (*chosen, move))
                continue
            whole = (*chosen, move) if turn == SIMULTANEOUS else move
            points = game.reward(state, whole) or [0] * game.players
            total = [a + weight * b for a, b in zip(scored, points, strict=True)]
            after = game.play(state, whole)
            ends_period = any(later) and (game.outcome(after) is not None or game.turn(after) != CHANCE)
            self._walk(after, later, reach, total, weight * (game.discount if ends_period else 1))

    def measure(self, behaviour):
        """Each seat's value and regret. The sets of `behaviour` must be those found here, in their order."""
        chances = [{} for _ in self.seats]
        for seat, (sets, given) in enumerate(zip(self.sets, behaviour, strict=True)):
            for (memory, labels), local in zip(sets.items(), given, strict=True):
                assert list(local.moves) == labels
                assert min(local.probabilities) >= 0 and sum(map(Fraction, local.probabilities)) == 1
                chances[seat] |= {
                    (memory, m): Fraction(p) for m, p in zip(labels, local.probabilities, strict=True)
                }
        values, regrets = [], []
        for seat in self.seats:
            plays, value = [], 0
            for chance, payoffs, pasts in self.plays:
                amount = chance * payoffs[seat]
                for other in self.seats:
                    for step in pasts[other] if other != seat else ():
                        amount *= chances[other][step]
                plays.append((pasts[seat], amount))
                for step in pasts[seat]:
                    amount *= chances[seat][step]
                value += amount
            values.append(value)
            regrets.append(_best(plays) - value)
        return tuple(values), tuple(regrets)


def _best(plays):
    """The most that a seat can get from some plays, each with the choices that it still needs."""
    total, by_set = 0, {}
    for steps, amount in plays:
        if steps:
            by_set.setdefault(steps[0][0], {}).setdefault(steps[0][1], []).append((steps[1:], amount))
        else:
            total += amount
    return total + sum(max(map(_best, by_move.values())) for by_move in by_set.values())
