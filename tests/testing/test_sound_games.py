"""No false alarms."""

from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from other_libraries import need

from gamesolve import LAST_MOVER_WINS, SIMULTANEOUS, TIE, Game, JointMoves
from gamesolve.plugins import registered
from gamesolve.rules.checks.quick import quick_check
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import check_game, random_games


class Race(Game):
    def start(self):
        return 0

    def moves(self, total):
        return (step for step in (1, 2, 3) if total + step <= 12)

    def play(self, total, step):
        return total + step


class Memoised(Race):
    def __init__(self):
        self.memo, self.calls = {}, 0

    def moves(self, total):
        self.calls += 1
        return self.memo.setdefault(total, list(super().moves(total)))


class Helpers(Race):
    """Names that resemble the protocol's, and are in use or are other words."""

    num_players = 2
    outcomes = ("win", "loss")

    def moves(self, total):
        return [] if self.is_terminal(total) else super().moves(total)

    def is_terminal(self, total):
        return total == 12

    def plot(self): ...
    def burn(self, total): ...
    def tie(self, total): ...
    def _winner(self, total): ...


class SpareHelper(Race):
    def outcome(self, total):
        return LAST_MOVER_WINS if total == 12 else None

    def winner(self, total): ...


@dataclass(frozen=True)
class Caching:
    total: int
    history: tuple = field(default=(), compare=False)
    game: object = field(default=None, compare=False)

    @cached_property
    def steps(self):
        return [step for step in (0, 1, 2) if self.total + step <= 12]


class CachingStates(Memoised):
    def start(self):
        return Caching(0, game=self)

    def moves(self, state):
        self.calls += 1
        return state.steps

    def label(self, state, step):
        return f"{len(state.history) + 1}. {step}"

    def play(self, state, step):
        return Caching(state.total + step, (*state.history, step), self) if step else state


@attrs.frozen(cache_hash=True)
class Hashed:
    total: int


class CachedHashes(Race):
    def start(self):
        return Hashed(0)

    def moves(self, state):
        return super().moves(state.total)

    def play(self, state, step):
        return Hashed(state.total + step)


class Node:
    def __init__(self, *children):
        self.children = children


class PrebuiltNodes(Game):
    """Identity is sound where each state is made just once."""

    root = Node(Node(Node()), Node())

    def start(self):
        return self.root

    def moves(self, node):
        return range(len(node.children))

    def play(self, node, place):
        return node.children[place]


class Colour(Enum):
    RED, BLUE = 1, 2


class NoneAndEnums(Game):
    def start(self):
        return None

    def moves(self, state):
        return list(Colour)

    def play(self, state, colour):
        return None if state is colour else colour


class SetsOfNumbers(Game):
    """Equal sets list 1, 9 and 17 in the order in which they came."""

    def start(self):
        return frozenset()

    def moves(self, taken):
        return [*taken, *sorted({1, 9, 17} - taken)]

    def play(self, taken, card):
        return taken ^ {card}


class Heaps(Game):
    def __init__(self, canonical):
        self.canonical = canonical

    def start(self):
        return 2, 3, 3

    def moves(self, heaps):
        return [(place, left) for place, heap in enumerate(heaps) for left in range(heap)]

    def play(self, heaps, move):
        return (*heaps[: move[0]], move[1], *heaps[move[0] + 1 :])


class Wide(Race):
    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return JointMoves(range(300), range(300))

    def play(self, state, move):
        return 1 + sum(move) % 2

    def outcome(self, state):
        return TIE if state else None


SOUND = {
    "plain": Race(),
    "a memo on self": Memoised(),
    "helpers": Helpers(),
    "a spare helper": SpareHelper(),
    "caches and history in states": CachingStates(),
    "cached hashes": CachedHashes(),
    "prebuilt nodes": PrebuiltNodes(),
    "None and enums": NoneAndEnums(),
    "sets of numbers": SetsOfNumbers(),
    "sorted heaps": Heaps(lambda heaps: tuple(sorted(heaps))),
    "empty heaps dropped": Heaps(lambda heaps: tuple(sorted(filter(None, heaps)))),
    "some symmetries missed": Heaps(lambda heaps: heaps[::-1] if sum(heaps) % 3 else heaps),
    "wide": Wide(),
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_game(name, no_runs):
    game = SOUND[name]
    quick_check(game, Line.from_start(Rulebook(game)))
    report = check_game(game, max_states=300)
    assert report.complete == (name != "wide")
    assert not report.notes


@settings(max_examples=40)
@given(
    st.one_of(
        random_games(cycles=True, players=3),
        random_games(chance=True, simultaneous=True, cycles=True, rewards=True, discount=Fraction(1, 2)),
    )
)
def test_random_games(no_runs, game):
    assert check_game(game, max_states=40).states <= len(game.rows)


def test_a_dead_end_beside_outcome_is_noted(no_runs):
    class ForgotTheTie(Race):
        def outcome(self, total):
            return None

    (note,) = check_game(ForgotTheTie()).notes
    assert "state 12, after the moves 3, 3, 3, 3" in note
    assert "pays (-1, 1)" in note


@pytest.mark.parametrize("name", registered("game"))
def test_bundled_game(name, cli, one_run):
    if name == "open-spiel":
        need("pyspiel")
    result = cli(f"check {name} --max-states 200")
    assert result.exit_code == 0, result.output
    assert result.output.startswith("No faults found")
    assert "another run" not in result.output
