from collections import Counter
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import product

import pytest

from gamesolve import CHANCE, Game, InputError, LimitError, RulesError, dice, solve
from gamesolve.rules import rulebook

FACES = [1, 1, 2, 0]


@pytest.mark.parametrize("count, faces", [(0, 6), (1, 1), (3, 6), (4, "aabc"), (3, FACES)])
def test_dice_count_every_roll(count, faces):
    listed = range(1, faces + 1) if isinstance(faces, int) else faces
    ways = Counter(tuple(sorted(roll)) for roll in product(listed, repeat=count))
    expected = [(roll, Fraction(ways[roll], ways.total())) for roll in sorted(ways)]
    assert list(dice(count, faces).items()) == expected


def test_faces_need_no_order():
    hit, miss = Enum("Face", "hit miss")
    assert dice(2, [hit, miss])[hit, miss] == Fraction(1, 2)


@pytest.mark.parametrize("count, faces", [(-1, 6), (1.5, 6), (2, 0), (2, []), (500, 20)])
def test_bad_dice_are_refused(count, faces):
    with pytest.raises((InputError, LimitError), match=r"dic?e"):
        dice(count, faces)


@dataclass
class Climb(Game):
    """Roll one die at an even total, and two at an odd one. The payoff is how far past the goal one lands."""

    goal: int = 7
    players = 1

    def start(self):
        return 0

    def turn(self, total):
        return CHANCE

    def moves(self, total):
        return list(product(FACES, repeat=2)) if total % 2 else [(face,) for face in FACES]

    def play(self, total, roll):
        return total + 1 + sum(roll)

    def outcome(self, total):
        return (total - self.goal,) if total >= self.goal else None


class WithDice(Climb):
    def moves(self, total):
        return dice(1 + total % 2, FACES)


class Mixed(Climb):
    def moves(self, total):
        return dice(2, [1, 1, 2, 0]) if total % 2 else [(0,), (1,), (2,)]

    def probability(self, total, roll):
        return 0.5 ** (2 - roll[0] % 2)


class Repeats(Climb):
    """As many moves everywhere, but not the same repeats."""

    def moves(self, total):
        return [(min(face, total % 3),) for face in FACES]


class Counted(Climb):
    def moves(self, total):
        return Counter(Climb.moves(self, total))


def overshoot(game):
    values = {}
    for total in reversed(range(game.goal)):
        following = [game.play(total, roll) for roll in game.moves(total)]
        values[total] = Fraction(
            sum(values.get(each, each - game.goal) for each in following), len(following)
        )
    return values[0]


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("kind", [WithDice, Mixed, Repeats, Counted])
def test_repeats_and_mappings_are_weights(kind, compiled):
    solution = solve(kind(40), compiled=compiled)
    assert solution.value == (overshoot(Repeats(40) if kind is Repeats else Climb(40)),)
    assert solution.compiled == compiled


def test_a_repeated_move_is_listed_once_however_late():
    solution = solve(Climb(2500), compiled=False, exact=False).at(2498)
    assert [(each.move, each.probability) for each in solution.moves] == [
        ((1,), 0.5),
        ((2,), 0.25),
        ((0,), 0.25),
    ]
    assert solution.value[0] == pytest.approx(float(overshoot(Climb(2))))


def test_a_mapping_must_hold_chances_unless_there_is_probability():
    class Weights(Climb):
        def moves(self, total):
            return {(0,): 1, (1,): 3}

    class Normalised(Weights):
        def probability(self, total, roll):
            return Fraction(self.moves(total)[roll], 4)

    with pytest.raises(RulesError, match=r"mapping.*total 4"):
        solve(Weights())
    assert solve(Normalised(1)).value == (Fraction(3, 4),)


def test_dice_one_by_one_are_told_of_dice(monkeypatch):
    class Many(Climb):
        def moves(self, total):
            return product(range(6), repeat=20)

    monkeypatch.setattr(rulebook, "_VERY_MANY_MOVES", 10_000)
    with pytest.raises(LimitError, match=r"gamesolve\.dice"):
        solve(Many())
