"""Each fault is named, with the shortest line of play that shows it."""

import random
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

import attrs
import pytest

from gamesolve import (
    CHANCE,
    LAST_MOVER_WINS,
    SIMULTANEOUS,
    TIE,
    Game,
    GameSolveWarning,
    JointMoves,
    RulesError,
    dice,
    solve,
)
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import check_game

pytestmark = pytest.mark.usefixtures("no_runs")


class Race(Game):
    target = 21

    def start(self):
        return 0

    def moves(self, total):
        return [step for step in (1, 2, 3) if total + step <= self.target]

    def play(self, total, step):
        return total + step


def race(**members):
    return type("Race", (Race,), members)()


class Boxed(Game):
    """The same race, with the total inside a `box`."""

    def __init__(self, box, step=None):
        self.box, self.step = box, step

    def start(self):
        return self.box(0)

    def moves(self, state):
        return [step for step in (1, 2, 3) if state.total + step <= 21]

    def play(self, state, step):
        return self.step(state, step) if self.step else self.box(state.total + step)


@dataclass(unsafe_hash=True)
class Mutable:
    total: int


@dataclass(eq=False)
class Identical:
    total: int


@dataclass
class SameHash:
    total: int

    def __hash__(self):
        return 0


@dataclass
class IdHash:
    total: int
    __hash__ = object.__hash__


@dataclass(frozen=True)
class Wrapper:
    total: int
    inner: Identical = field(default_factory=lambda: Identical(0))


@dataclass(frozen=True)
class Logged:
    total: int
    log: list = field(default_factory=list, compare=False)


@dataclass(frozen=True)
class Forgetful:
    total: int
    last: int = field(default=0, compare=False)


def in_place(state, step):
    state.total += step
    return state


def in_place_at_six(state, step):
    return in_place(state, step) if state.total == 6 else Mutable(state.total + step)


def logging(state, step):
    state.log.append(step)
    return Logged(state.total + step, state.log)


BUFFER = Mutable(0)


def into_buffer(state, step):
    BUFFER.total = state.total + step
    return BUFFER


class NoRepeat(Boxed):
    def moves(self, state):
        return [step for step in super().moves(state) if step != state.last]


class Partisan(Boxed):
    def moves(self, state):
        return super().moves(state)[: 2 + state.last]


class MoveLimit(Boxed):
    """Equal states agree until the tenth move."""

    def outcome(self, state):
        return TIE if state.last == 10 else None


class RemembersLastMove(Race):
    last = 0

    def play(self, total, step):
        self.last = step
        return total + step

    def outcome(self, total):
        return ((1, -1) if self.last == 1 else (-1, 1)) if total == 21 else None


class TogglesTurn(Race):
    seat = 0

    def moves(self, total):
        return [1, 2] if total < 21 else []

    def play(self, total, step):
        self.seat = 1 - self.seat
        return total + step

    def turn(self, total):
        return self.seat


def at(total, then, otherwise):
    return lambda self, state, *_: then if state == total else otherwise


def joint(moves, **members):
    return race(turn=lambda *_: SIMULTANEOUS, moves=lambda *_: moves, play=lambda *_: 0, **members)


def chance(probability):
    return race(
        turn=lambda *_: CHANCE, moves=lambda *_: [1, 2], outcome=at(9, TIE, None), probability=probability
    )


DICE = random.Random(1)
SHALLOW = {
    "random play": (race(play=lambda _, total, step: total + DICE.randint(1, 6)), "asked twice: `play`"),
    "random start": (race(start=lambda _: -DICE.random()), "asked twice: `start`"),
    "shuffled moves": (race(moves=lambda *_: DICE.sample(range(9), 9)), "asked twice: `moves`"),
    "random reward": (race(reward=lambda *_: DICE.randrange(99)), "asked twice: `reward` for 1"),
    "hash by identity": (Boxed(IdHash), "equal but hash differently"),
    "nan": (race(play=lambda *_: (float("nan"),)), "holds nan"),
    "field left out": (
        NoRepeat(Forgetful, lambda state, step: Forgetful(state.total + step, step)),
        "equal, yet have different futures.*differ in last",
    ),
    "whose turn left out": (
        Partisan(Forgetful, lambda state, step: Forgetful(state.total + step, 1 - state.last)),
        "equal, yet have different futures",
    ),
    "move twice": (race(moves=at(5, [1, 2, 1], [1, 2, 3])), "offers 1 twice.*after the moves 2, 3"),
    "1 and True": (race(moves=lambda *_: [1, True]), "offers True twice"),
    "label twice": (race(label=lambda _, total, step: "big" if step > 1 else "1"), "share the label 'big'"),
    "joint label twice": (joint(list(product(["a", "a,b"], ["b,c", "c"]))), "share the label 'a,b,c'"),
    "address": (race(moves=lambda *_: [object(), object()], play=lambda *_: 0), "holds an address"),
    "seat": (race(turn=at(4, 2, 0)), "`turn` returned 2.*after the moves 1, 3"),
    "payoffs": (race(outcome=at(7, (1, -1, 0), None)), "has 2 seats.*after the moves 1, 3, 3"),
    "probabilities": (chance(at(3, Fraction(1, 3), Fraction(1, 2))), "total 2/3.*after the moves 1, 2"),
    "negative": (chance(lambda _, total, step: 2 if step == 1 else -1), "negative"),
    "gap": (joint([(0, 0), (0, 1), (1, 0)]), r"gap: \(1, 1\)"),
    "tier": (race(tier=lambda _, total: total % 8), "`tier` falls from 5 to 0.*after the moves 2, 3"),
    "canonical raises": (race(canonical=lambda _, total: str(total)), "`canonical` gives '0'.*TypeError"),
    "outcomes": (race(outcomes=at(21, LAST_MOVER_WINS, None)), "`outcomes`.*Did you mean `outcome`"),
    "a failed override": (type("Misere", (RemembersLastMove,), {"outcom": at(0, 1, 1)})(), "`outcom`"),
    "is_terminal": (race(is_terminal=at(21, True, False)), "`is_terminal`.*Did you mean `outcome`"),
    "get_outcome": (race(get_outcome=at(21, TIE, None)), "Did you mean `outcome`"),
    "probabilty": (race(probabilty=at(0, 1, 1)), "Did you mean `probability`"),
    "rewards": (race(rewards=at(0, 1, 1)), "Did you mean `reward`"),
    "trun": (race(trun=at(0, 1, 1)), "Did you mean `turn`"),
    "current_player": (race(current_player=at(0, 1, 1)), "Did you mean `turn`"),
    "num_players": (race(num_players=3), "Did you mean `players`"),
}
DEEP = {
    "a counter left out": (
        MoveLimit(Forgetful, lambda state, step: Forgetful(state.total + step, state.last + 1)),
        r"different futures.*after the moves( \d,){9} \d\.$",
    ),
    "last move on self": (RemembersLastMove(), "asked twice: play is over"),
    "turn on self": (TogglesTurn(), "asked twice: play goes on with seat"),
    "rarely random": (race(outcome=lambda *_: TIE if DICE.random() < 0.005 else None), "asked twice"),
    "canonical": (race(canonical=lambda _, total: total - total % 2), "`canonical` gives 0.*the move 1\\.$"),
    "canonical, far off": (
        race(target=300, canonical=lambda _, total: 1 if total == 2 else total),
        "`canonical` gives 1.*within 100 moves.*the move 2",
    ),
    "canonical, other payoffs": (
        race(outcome=lambda _, n: (n, -n) if n > 18 else None, canonical=lambda _, n: min(n, 19)),
        r"here play is over with the payoffs \(20, -20\)",
    ),
    "cannonical": (race(cannonical=at(0, 1, 1)), "Did you mean `canonical`"),
    "show raises": (race(show=lambda _, total: str(1 / (total - 6))), "ZeroDivision.*after the moves 3, 3"),
}


@pytest.mark.parametrize("name", SHALLOW | DEEP)
def test_check_game_finds(name):
    game, message = (SHALLOW | DEEP)[name]
    with pytest.raises(RulesError, match=message):
        check_game(game)


@pytest.mark.parametrize("name", SHALLOW)
def test_every_solve_finds(name):
    game, message = SHALLOW[name]
    with pytest.raises(RulesError, match=message):
        solve(game)


class Bits(Game):
    """Over a trillion states. It breaks once twenty ones have been played."""

    def start(self):
        return ()

    def moves(self, bits):
        return (0, 1) if len(bits) < 40 else ()

    def play(self, bits, bit):
        return (*bits, bit)

    def outcome(self, bits):
        return (1,) if sum(bits) == 20 else None


def test_sampling_finds_a_deep_fault_and_shortens_its_line():
    with pytest.raises(RulesError, match="after the moves" + " 1," * 19 + r" 1\.$"):
        check_game(Bits(), max_states=1000)


def test_a_seed_fixes_the_sample():
    def sample(seed):
        game, seen = Bits(), set()
        game.outcome = seen.add
        assert not check_game(game, max_states=300, seed=seed).complete
        return seen

    assert sample(1) == sample(1) != sample(2)


def test_probability_without_turn_is_an_error():
    with pytest.raises(RulesError, match="`probability` but no `turn`"):
        check_game(race(probability=at(0, 1, 1)))


def test_dice_without_turn_are_an_error():
    with pytest.raises(RulesError, match="`dice` but has no `turn`"):
        solve(race(moves=lambda self, total: [] if total else [face for (face,) in dice(1)]))


def test_joint_moves_without_turn_are_an_error():
    class Forgetful(Game):
        def start(self):
            return 0

        def moves(self, played):
            return [] if played else JointMoves("HT", "HT")

        def play(self, played, coins):
            return 1

    with pytest.raises(RulesError, match="`JointMoves` but has no `turn`"):
        solve(Forgetful())


def test_the_quick_check_does_not_list_a_wide_state():
    def moves(self, total):
        yield from range(1, 1000)
        raise AssertionError

    game = race(moves=moves)
    quick_check(game, Line.from_start(Rulebook(game)))
    with pytest.raises(RulesError, match="AssertionError"):
        check_game(game)


def test_a_game_that_asks_in_vain_to_be_compiled_is_told_why():
    @attrs.frozen
    class Scrambler(Game):
        compiled = True

        def start(self):
            return 1

        def moves(self, number):
            return [1, 2]

        def play(self, number, step):
            return (number * 6364136223846793005 + step) % 1009

    with pytest.warns(GameSolveWarning, match=r"line \d+: a number does not fit 64 bits"):
        check_game(Scrambler())


def test_states_that_grow_out_of_hand_do_not_hang_it(monkeypatch):
    monkeypatch.setattr("gamesolve.rules.checks.budget._LEAST_SECONDS", 0.05)
    game = race(moves=lambda *_: [2, 3], play=lambda _, number, step: number * number + step)
    assert not check_game(game, max_states=100).complete


class SplitHeaps(Game):
    """Grundy's game, whose `parts` forgets that two heaps can be alike."""

    def start(self):
        return (9,)

    def moves(self, heaps):
        return [(heap, cut) for heap in sorted(set(heaps)) for cut in range(1, (heap + 1) // 2)]

    def play(self, heaps, move):
        (heap, cut), place = move, heaps.index(move[0])
        return tuple(sorted((*heaps[:place], cut, heap - cut, *heaps[place + 1 :])))

    def parts(self, heaps):
        return [(heap,) for heap in sorted(set(heaps))]


def test_parts_that_do_not_add_up():
    with pytest.raises(RulesError, match=r"`parts` gives .* after the move"):
        check_game(SplitHeaps())
    game = SplitHeaps()
    game.parts = lambda heaps: [(heap,) for heap in heaps]
    assert check_game(game).complete


def test_play_that_steps_over_its_ending_is_noted():
    game = Race()
    game.moves = lambda total: [2]
    game.outcome = lambda total: LAST_MOVER_WINS if total == 21 else None
    (note,) = check_game(game, max_states=600).notes
    assert "`outcome` misses an ending" in note


MAY_CHANGE = {
    "changed in place": Boxed(Mutable, in_place),
    "changed later": Boxed(Mutable, in_place_at_six),
    "changed, same hash": Boxed(SameHash, in_place),
    "changed, by identity": Boxed(Identical, in_place),
    "a shared list grows": Boxed(Logged, logging),
    "one buffer": Boxed(Mutable, into_buffer),
    "identity": Boxed(Identical),
    "identity inside": Boxed(Wrapper),
}


@pytest.mark.parametrize("name", MAY_CHANGE)
def test_a_state_that_changes_or_has_no_equality_is_no_fault(name):
    assert solve(MAY_CHANGE[name]).line == solve(Race()).line
