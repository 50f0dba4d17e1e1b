"""Every solve holds merged states, parts and shortcuts against the plain rules, to the end of the game."""

from collections import Counter
from enum import IntEnum
from itertools import combinations
from operator import attrgetter, itemgetter
from typing import NamedTuple

import pytest
from attrs import field, frozen

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, TIE, Game, RulesError, count, solve
from gamesolve.testing import check_game
from gamesolve.toolkit import Answers, Evaluation


class Race(Game):
    compiled = False

    def __init__(self, target, merged=None):
        self.target, self.merged = target, merged or {}

    def start(self):
        return 0

    def moves(self, total):
        return [step for step in (1, 2, 3) if total + step <= self.target]

    def play(self, total, step):
        return total + step


class MergedRace(Race):
    def canonical(self, total):
        return self.merged.get(total, total)


@pytest.mark.parametrize(
    ("target", "merged"),
    [(1001, {901: 902}), (1001, {999: 1001}), (3001, {501: 505}), (8001, {7000: 7001})],
    ids=["far from the start", "at the end", "only the length differs", "in a larger game"],
)
def test_one_wrong_merger_is_found(target, merged):
    with pytest.raises(RulesError, match=f"`canonical` gives .* at the state {min(merged)}, after"):
        solve(MergedRace(target, merged))


def test_counting_tests_a_merger_too():
    with pytest.raises(RulesError, match="`canonical` gives 101"):
        count(MergedRace(101, {99: 101}))


def test_a_small_game_is_tested_where_no_random_play_goes():
    class Lock(Game):
        """Only one line of play in 2^40 gets to the end."""

        players = 1

        def start(self):
            return 0

        def moves(self, depth):
            return ["on", "off"] if 0 <= depth < 40 else []

        def play(self, depth, move):
            return depth + 1 if move == "on" else -1

        def outcome(self, depth):
            return (1,) if depth == 40 else None

        def canonical(self, depth):
            return -1 if depth == 39 else depth

    with pytest.raises(RulesError, match=r"`canonical` gives -1.* at the state 39"):
        solve(Lock())


def test_a_merger_of_states_that_are_discounted_differently_is_found():
    class Impatient(MergedRace):
        def moves(self, total):
            return [1] if total % 100 < 50 else []

        def play(self, total, step):
            return 130 if total == 29 else total + step

        def discount(self, total, step):
            return 0.5 if total == 130 else 1

        canonical = MergedRace.canonical

    with pytest.raises(RulesError, match="`canonical` gives 30"):
        solve(Impatient(0, {130: 30}))


def test_a_start_and_its_representative_count_once():
    class Mirrored(Race):
        def start(self):
            return -1

        def play(self, total, step):
            return 3 - abs(total)

        def canonical(self, total):
            return abs(total)

    assert solve(Mirrored(9)).states == 2


@frozen
class Forgetful:
    total: object
    last: int = field(default=0, eq=False)


class NoRepeatAtTheEnd(Race):
    def start(self):
        return Forgetful(0)

    def moves(self, state):
        near = state.total > self.target - 20
        return [step for step in super().moves(state.total) if not near or step != state.last]

    def play(self, state, step):
        return Forgetful(state.total + step, step)


class LastSquareDecides(Game):
    """A wide game, in which random plays never meet by luck. Only the ending reads the hidden field."""

    def start(self):
        return Forgetful((0, 0))

    def moves(self, state):
        return [square for square in range(40) if not sum(state.total) >> square & 1]

    def play(self, state, square):
        mine, theirs = state.total
        return Forgetful((theirs, mine | 1 << square), square)

    def outcome(self, state):
        if sum(state.total).bit_count() < 12:
            return None
        return LAST_MOVER_WINS if state.last % 2 else LAST_MOVER_LOSES


class Hand(NamedTuple):
    cards: frozenset
    score: int


class Cards(Game):
    """Ties in `max` fall by the order of a set."""

    def start(self):
        return Hand(frozenset((39, 16, 47, 22, 44, 41, 33, 1)), 0)

    def moves(self, hand):
        return list(hand.cards)

    def play(self, hand, card):
        rest = hand.cards - {card}
        return Hand(rest - {self.discard(rest)}, (hand.score + card) % 5)

    def discard(self, cards):
        return max(cards, key=lambda card: card % 3)

    def outcome(self, hand):
        return None if hand.cards else LAST_MOVER_WINS if hand.score < 2 else TIE


class FloatsEndEarly(Race):
    def moves(self, total):
        return [] if total > 90 and isinstance(total, float) else [1, 2, 3.0][: int(self.target - total)]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (NoRepeatAtTheEnd(600), {}),
        (NoRepeatAtTheEnd(8000), {}),
        (LastSquareDecides(), {"within": 1}),
        (Cards(), {}),
        (Cards(), {"compiled": True}),
        (FloatsEndEarly(100), {}),
    ],
)
def test_equal_states_with_different_futures_are_found(game, options):
    with pytest.raises(RulesError, match="Two states are equal, yet have different futures"):
        solve(game, **options)


class Free(NamedTuple):
    total: int


class Marked(NamedTuple):
    total: int


class Mark(IntEnum):
    NONE = 0


@frozen
class Whole:
    total: object


class OneMark(Game):
    """Only the move "mark", at one total, marks the state. Only the ending reads the mark."""

    players, compiled = 1, False

    def __init__(self, target, plain, marked, total):
        self.target, self.plain, self.marked, self.total = target, plain, marked, total

    def start(self):
        return self.plain(0)

    def moves(self, state):
        return [1, 2, 3] + ["mark"] * (self.total(state) == self.target // 2)

    def is_marked(self, state):
        return repr(state) == repr(self.marked(self.total(state)))

    def play(self, state, move):
        kind = self.marked if move == "mark" or self.is_marked(state) else self.plain
        return kind(self.total(state) + (1 if move == "mark" else move))

    def outcome(self, state):
        return None if self.total(state) < self.target else (1 if self.is_marked(state) else -1,)


MARKS = {
    "two named tuples": (Free, Marked, itemgetter(0)),
    "a tuple and a named one": (lambda total: (total,), Marked, itemgetter(0)),
    "an int and a float": (int, float, int),
    "False and 0.0": (lambda total: (total, False), lambda total: (total, 0.0), itemgetter(0)),
    "0 and an IntEnum": (lambda total: (total, 0), lambda total: (total, Mark.NONE), itemgetter(0)),
    "in a set": (
        lambda total: frozenset([total]),
        lambda total: frozenset([float(total)]),
        lambda s: int(*s),
    ),
    "in a stack": (lambda total: (total, (0, 0)), lambda total: (total, (0, False)), itemgetter(0)),
    "in a record": (lambda total: (total, (0, True)), lambda total: (total, (0, 1)), itemgetter(0)),
    "in a whole instance": (Whole, lambda total: Whole(float(total)), lambda s: int(s.total)),
    "a signed zero": (lambda total: (total, 0.0), lambda total: (total, -0.0), itemgetter(0)),
    "in a list": (lambda total: [total, 0], lambda total: [total, False], itemgetter(0)),
    "in a dict": (lambda total: {0: total}, lambda total: {0: float(total)}, lambda s: int(s[0])),
    "a count of 0": (
        lambda total: Counter(a=total + 1),
        lambda n: Counter(a=n + 1, b=0),
        lambda s: s["a"] - 1,
    ),
    "a field": (Forgetful, lambda total: Forgetful(total, 1), attrgetter("total")),
}


@pytest.mark.parametrize("solver", [None, "search"])
@pytest.mark.parametrize("mark", MARKS)
def test_a_small_game_is_tested_at_every_merger(mark, solver):
    with pytest.raises(RulesError, match="Two states are equal, yet have different futures"):
        solve(OneMark(400, *MARKS[mark]), solver=solver)


@pytest.mark.parametrize("turn", [None, lambda self, state: 0], ids=["rotating", "with turn"])
def test_a_merger_is_tested_after_the_explorer_has_begun_to_hurry(turn):
    with pytest.raises(RulesError, match="Two states are equal, yet have different futures"):
        solve(type("Long", (OneMark,), {"turn": turn})(4400, *MARKS["0 and an IntEnum"]))


def test_a_game_of_plain_states_is_not_listed_again():
    class Counted(Race):
        asked = 0

        def start(self):
            return Hand((1, 2), 0)

        def moves(self, hand):
            self.asked += 1
            return super().moves(hand.score)

        def play(self, hand, step):
            return Hand(hand.cards, hand.score + step)

    game = Counted(3000)
    assert solve(game).states == 3001
    assert game.asked < 3500


def test_an_order_that_matters_at_one_state_is_found():
    class Once(Race):
        def start(self):
            return Hand(frozenset((0, 8)), 0)

        def moves(self, hand):
            if hand.score == 1:
                return []
            return [1] if hand.score == 300 and next(iter(hand.cards)) else super().moves(hand.score)

        def play(self, hand, step):
            return Hand(hand.cards, hand.score + step if step == 2 else 1)

    with pytest.raises(RulesError, match="differ only in the order of a set"):
        solve(Once(400))


def test_a_field_left_out_of_equality_is_tested_in_a_larger_game_too(monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.verification.SMALL_GAME", 100)
    with pytest.raises(RulesError, match="they differ in last"):
        solve(OneMark(2000, *MARKS["a field"]))


def test_a_wide_game_is_tested_at_every_merger():
    class LockedOnce(Game):
        def start(self):
            return 40, 40

        def moves(self, heaps):
            return [
                (heap, take) for heap in (0, 1)[heaps == (18, 17) :] for take in range(1, heaps[heap] + 1)
            ]

        def play(self, heaps, move):
            return (heaps[0], heaps[1] - move[1]) if move[0] else (heaps[0] - move[1], heaps[1])

        def canonical(self, heaps):
            return tuple(sorted(heaps))

    with pytest.raises(RulesError, match=r"`canonical` gives \(17, 18\)"):
        solve(LockedOnce())


@pytest.mark.parametrize("width", [3000, 30_000])
def test_a_wrong_merger_is_found_beyond_a_very_wide_state(width):
    class WideStart(MergedRace):
        def start(self):
            return -1

        def moves(self, total):
            return range(width) if total < 0 else super().moves(total)

        def play(self, total, step):
            return 0 if total < 0 else total + step

        def canonical(self, total):
            return 21 if total == 20 else total

    with pytest.raises(RulesError, match="`canonical` gives 21"):
        solve(WideStart(24))


def test_a_wrong_merger_of_very_wide_states_is_found():
    class WideEnd(Race):
        def moves(self, total):
            return [1, 2] if total == 0 else range(3, 3003) if total < 3 else [1] * (total == 5)

        def play(self, total, step):
            return step if total == 0 else 5 if (total, step) == (2, 2000) else 4

        def canonical(self, total):
            return 1 if total == 2 else total

    with pytest.raises(RulesError, match="`canonical` gives 1"):
        solve(WideEnd(0))


def test_check_finds_a_rule_that_turns_on_the_order_of_a_set():
    with pytest.raises(RulesError, match="differ only in the order of a set"):
        check_game(Cards())


def test_moves_may_come_in_the_order_of_a_set():
    class Pairs(Cards):
        def moves(self, hand):
            return list(combinations(hand.cards, 2))

        def play(self, hand, pair):
            return Hand(hand.cards - set(pair), (hand.score + pair[0] * pair[1]) % 5)

    assert solve(Pairs()).plies == 4


@frozen
class AlmostIndependent(Game):
    """Once all heaps are low, the first two can be taken from together."""

    heaps: tuple

    def start(self):
        return self.heaps

    def moves(self, heaps):
        takes = [(heap, take) for heap, size in enumerate(heaps) for take in (1, 2, 3) if take <= size]
        return takes + ["both"] * (len(heaps) == 3 and max(heaps) <= 5 and all(heaps[:2]))

    def play(self, heaps, move):
        if move == "both":
            return heaps[0] - 1, heaps[1] - 1, heaps[2]
        return tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(heaps))

    def parts(self, heaps):
        return [(size,) for size in heaps]


@pytest.mark.parametrize("heaps", [(33, 33, 36), (30, 40, 500), (400, 20, 300)])
def test_parts_that_meet_only_near_the_end_are_found(heaps):
    with pytest.raises(RulesError, match="`parts` gives"):
        solve(AlmostIndependent(heaps))


@frozen
class Formula:
    """The mover loses at this distance from the target, modulo `period`."""

    losing: int = 0
    period: int = 4
    extra_plies: int = 0
    always_first: bool = False
    name = "formula"

    def refusal(self, problem):
        return None

    def solve(self, problem):
        def evaluate(position):
            rounds, rest = divmod(problem.game.target - position.state - self.losing, self.period)
            payoff = 1 if bool(rest) == (position.seat == 0) else -1
            plies = 2 * rounds + bool(rest) + self.extra_plies
            return Evaluation.sure(
                (payoff, -payoff), plies, ranks=[[0]] if self.always_first and rest else None
            )

        return Answers(evaluate=evaluate, seats_alike=True)


def race_with(shortcut, target):
    return type("Shortened", (Race,), {"shortcuts": lambda self: [shortcut]})(target)


@pytest.mark.parametrize(
    ("shortcut", "target", "complaint"),
    [
        (Formula(losing=1), 5001, r"gives the value \(.*\), but by the rules it is"),
        (Formula(extra_plies=2), 5001, "says that best play lasts 2 moves, but by the rules it is 0"),
        (Formula(always_first=True), 5001, "calls 1 a best move"),
        (Formula(period=5), 10**18, "gives the mover 1, but -1 after their best move"),
    ],
)
def test_a_wrong_shortcut_is_found(shortcut, target, complaint):
    with pytest.raises(RulesError, match=f"The shortcut formula {complaint}"):
        solve(race_with(shortcut, target))


def test_a_right_shortcut_answers():
    solution = solve(race_with(Formula(), 5001))
    assert (solution.solver, solution.winner, solution.plies) == ("formula", 0, 2501)
