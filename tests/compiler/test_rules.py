"""Whole games: what compiles, what goes back to Python, and how faults are reported."""

import functools
import inspect
import os
import random
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest
from attrs import frozen
from seeded_games import answers

from gamesolve import LAST_MOVER_WINS, Game, GameSolveWarning, LimitError, RulesError, solve


@frozen
class Climb(Game):
    """From (0, 0), add to one of two counters until they total `top`."""

    top: int = 12
    compiled = True

    def start(self):
        return (0, 0)

    def moves(self, state):
        return range(2) if state[0] + state[1] < self.top else range(0)

    def play(self, state, move):
        return (state[0] + move, state[1] + 1 - move)


class Token(NamedTuple):
    square: int
    fuel: int


ROADS = [[1, 2], [3], [3, 4, 5], [0, 5], [], [1]]
SQUARES = tuple(number * number for number in range(100))


@functools.cache
def price(square):
    return 1 + SQUARES[square * 7].bit_count() % 2


@frozen
class Idioms(Game):
    compiled = True

    def start(self):
        return Token(0, 9)

    @property
    def banned(self):
        return [4]

    @staticmethod
    def affordable(token, square):
        return price(square) <= token.fuel

    def moves(self, token):
        found = []
        for square in ROADS[token.square]:
            if self.affordable(token, square) and not any(square == each for each in self.banned):
                found.append(square)
        return found

    def play(self, token, square):
        return token._replace(square=square, fuel=token.fuel - price(square))

    def outcome(self, token):
        return LAST_MOVER_WINS if sum(each for each in token) == 5 else None


@frozen
class Shadowing(Climb):
    def moves(self, state):
        move = self.top - state[0] - state[1]
        return [move * 2 for move in range(min(move, 1))] + ([1] if move > 2 else [])


@frozen
class AsksItself(Climb):
    def moves(self, state):
        return [move for move in (0, 1) if state[move] < 3]

    def outcome(self, state):
        return LAST_MOVER_WINS if len(self.moves(state)) == 1 else None


@frozen
class GrowsPastSixteenBits(Climb):
    def moves(self, state):
        return range(2) if abs(state[1]) < 2**40 and state[0] < 5 else range(0)

    def play(self, state, move):
        return (state[0] + move, state[1] * -256 + 256 * move + 256)


FORWARD = [[ahead for ahead in range(square + 1, square + square % 4) if ahead % 7] for square in range(3000)]
WALLS = [(x, y) for x in range(40) for y in range(40) if x * y % 7 == 3]


@frozen
class ReadsTables(Climb):
    """Rows of any length behave as sequences do, and not as arrays."""

    def moves(self, state):
        row = (FORWARD if state[1] % 2 else ROADS)[state[0] % 6]
        if row and state[0] < 30 and state not in WALLS:
            yield from row[1:]
        if not row and state[0] < 30:
            yield 1 + len(ROADS[0] + ROADS[2]) + sum(FORWARD[-1]) % 5

    def play(self, state, move):
        return (state[0] + move + 1, state[1] + 1)


@frozen
class ShiftsFarAndStopsEarly(Climb):
    def moves(self, state):
        is_open = all(state[each] < 70 and each == 0 for each in range(9)) or state[0] < 70
        return [
            step for step in ((1, 2) if state[0] else (1,)) if is_open and not 0b10100 >> state[0] + step & 1
        ]

    def play(self, state, move):
        return (state[0] + move, 0)


@frozen
class Splices(Game):
    compiled = True

    def start(self):
        return (2, 3, 4)

    def moves(self, heaps):
        return [(heap, left) for heap in range(3) for left in range(heaps[heap])]

    def play(self, heaps, move):
        heap, left = move
        return (*heaps[:heap], left) + heaps[heap + 1 :]  # noqa: RUF005

    def canonical(self, heaps):
        return tuple(heaps[::-1][each] if heaps[0] > heaps[2] else heaps[each] for each in range(3))


@pytest.mark.parametrize(
    "game",
    [
        Idioms(),
        Shadowing(),
        AsksItself(),
        GrowsPastSixteenBits(),
        ReadsTables(),
        ShiftsFarAndStopsEarly(),
        Splices(),
    ],
)
def test_everyday_python_compiles(game):
    compiled = solve(game, compiled=True)
    assert compiled.compiled
    assert answers(compiled) == answers(solve(game, compiled=False))


def test_rules_with_no_source_say_so():
    scope = {"__name__": "typed_in"}
    exec(
        "class Typed:\n def start(self): return 0\n"
        " def moves(self, n): return [s for s in (1, 2, 3) if n + s <= 21]\n"
        " def play(self, n, s): return n + s",
        scope,
    )
    with pytest.warns(GameSolveWarning, match="The source of `moves` cannot be read"):
        solution = solve(scope["Typed"](), compiled=True)
    assert (solution.compiled, solution.best_moves, solution.plies) == (False, (1,), 11)


@frozen
class UsesNumpy(Climb):
    def play(self, state, move):
        right = int(np.clip(move, 0, 1))
        return (state[0] + right, state[1] + 1 - right)


CALLS, MEMO = [], {}


@frozen
class KeepsALog(Climb):
    def play(self, state, move):
        CALLS.append(move)
        return Climb.play(self, state, move)


@frozen
class Remembers(Climb):
    def play(self, state, move):
        return MEMO.setdefault((state, move), Climb.play(self, state, move))


@frozen
class Draws(Climb):
    def play(self, state, move):
        return Climb.play(self, state, move + int(random.random()))


@frozen
class ChangesARow(Climb):
    def play(self, state, move):
        ROADS[state[0] % 2].sort()
        return Climb.play(self, state, move)


@functools.cache
def neighbours(square):
    return [square + 1]


@frozen
class ChangesACachedList(Climb):
    def play(self, state, move):
        neighbours(state[0]).sort()
        return Climb.play(self, state, move)


@frozen
class Hand:
    size: int

    @functools.cached_property
    def cards(self):
        return [self.size]


@frozen
class ChangesACachedProperty(Climb):
    def play(self, state, move):
        Hand(move).cards.sort()
        return Climb.play(self, state, move)


@pytest.mark.parametrize(
    ("kind", "cure"),
    [
        (UsesNumpy, "`numpy.clip` is not compiled. Use plain tuples"),
        *(
            (kind, "use `functools.cache`")
            for kind in (KeepsALog, Remembers, Draws, ChangesARow, ChangesACachedList, ChangesACachedProperty)
        ),
    ],
)
def test_what_is_not_compiled_runs_interpreted_and_names_the_line_once(kind, cure):
    line = inspect.getsourcelines(kind.play)[1] + 1
    with pytest.warns(GameSolveWarning, match=rf"test_rules.py, line {line}: .*{cure}") as caught:
        solution = solve(kind(), compiled=True)
    assert len(caught) == 1
    assert (solution.compiled, solution.winner, solution.states) == (False, 1, 91)


class ChangesAFieldUnseen:
    """The assignment lies behind an operation that is not compiled, at a state that no sample reaches."""

    top = 40

    def start(self):
        return (0, 0)

    def moves(self, state):
        if state == (39, 0) and np.abs(state[0]):
            self.top = 41
        return range(2) if sum(state) < self.top else ()

    def play(self, state, move):
        return (state[0] + move, state[1] + 1 - move)


def test_a_field_that_changes_behind_the_compilers_back_is_noticed():
    with pytest.warns(GameSolveWarning, match="change a field or a global"):
        assert not solve(ChangesAFieldUnseen(), compiled=True).compiled


def test_a_large_game_is_compiled_unasked_and_a_small_one_is_not(monkeypatch):
    monkeypatch.setattr("gamesolve.graph.exploration.STATES_WORTH_COMPILING", 3000)
    monkeypatch.setattr("gamesolve.graph.exploration.WORK_WORTH_COMPILING", 0)
    monkeypatch.setattr(Climb, "compiled", None)
    large, small = solve(Climb(200)), solve(Climb(20))
    assert (large.compiled, large.states, large.plies, small.compiled) == (True, 201 * 202 // 2, 200, False)
    assert not solve(Climb(200), compiled=False).compiled
    monkeypatch.setattr(Climb, "compiled", False)
    assert not solve(Climb(200)).compiled


def test_a_large_game_that_stays_interpreted_says_why_once(monkeypatch):
    for name, value in {
        "STATES_WORTH_COMPILING": 3000,
        "WORK_WORTH_COMPILING": 0,
        "_WORTH_A_WARNING": 20_000,
    }.items():
        monkeypatch.setattr(f"gamesolve.graph.exploration.{name}", value)
    monkeypatch.setattr(Climb, "compiled", None)
    with pytest.warns(GameSolveWarning, match="`numpy.clip` is not compiled") as caught:
        solution = solve(UsesNumpy(150))
    assert (len(caught), solution.compiled, solution.states) == (1, False, 151 * 152 // 2)


class Grid(Game):
    """One player walks right and up. Only one square, far from any random walk, can lead to the prize."""

    players = 1

    def start(self):
        return (0, 0)

    def moves(self, state):
        return [move for move in (0, 1) if state[move] < 59]

    def play(self, state, move):
        if state == (50, 3) and self.is_open(state):
            return (99, 99)
        return (state[0] + 1 - move, state[1] + move)

    def outcome(self, state):
        return (1,) if state == (99, 99) else None


HEIGHTS = bytes([5] * 50 + [4])
UNSIGNED = np.array(list(HEIGHTS), np.uint8)


@pytest.mark.parametrize(
    "is_open",
    [
        lambda self, s: HEIGHTS[s[0]] - HEIGHTS[0] < 0,
        lambda self, s: int(UNSIGNED[s[0]]) - int(UNSIGNED[0]) < 0,
        lambda self, s: getattr(self, "players", False),
        lambda self, s: 4 & ~(s[1] == 3),
        lambda self, s: 8 * 2 ** (s[1] - 4) == 4,
        lambda self, s: s[0] << 62 > 0,
        lambda self, s: neighbours(s[0]) is neighbours(s[1] + 47),
        lambda self, s: next(iter({s[0] - 42, s[1] - 3})) == 8,
        lambda self, s: s[0] / 3 * 3 == s[0] and -s[0] // 7 == -8 and -s[0] % 7 == 6,
    ],
)
def test_a_rare_state_has_pythons_meaning(is_open):
    solution = solve(type("Maze", (Grid,), {"is_open": is_open})(), compiled=True)
    assert (solution.compiled, solution.value, solution.plies) == (True, (1,), 54)


class Unfolds(Grid):
    """From that square on, states have a word, a set and a longer tuple that none had before."""

    def is_open(self, state):
        return False

    def moves(self, state):
        return super().moves(state) if len(state) == 2 else [0] * (len(state) < 6)

    def play(self, state, move):
        if len(state) > 2:
            return (*state, frozenset({len(state), 70}))
        return (-5, 2**40, "deep") if state == (50, 3) else super().play(state, move)

    def outcome(self, state):
        return (1,) if len(state) == 6 else None


@pytest.mark.parametrize("solver", ["induction", "search"])
def test_a_state_of_a_new_shape_has_the_game_compiled_again(solver):
    solution = solve(Unfolds(), compiled=True, solver=solver)
    assert (solution.compiled, solution.value, solution.plies) == (True, (1,), 57)


@frozen
class Overflows(Climb):
    def play(self, state, move):
        return (
            state[0] + move,
            state[1] + ((1 - move) << (4 * state[1] + 30)) // (1 << 30) // 16 ** state[1],
        )


@frozen
class Raises(Climb):
    def play(self, state, move):
        return (state[0] + move + 0 // (state[0] - 9), state[1] + 1 - move)


@frozen
class RaisesInLayers(Raises):
    def tier(self, state):
        return state[0] + state[1]


@frozen
class TierFalls(Climb):
    def tier(self, state):
        return (state[0] + state[1]) % 11


@frozen
class Outgrows(Climb):
    def moves(self, state):
        return range(1) if state[1] < 70 else range(0)

    def play(self, state, move):
        return (2 * state[0] + 1, state[1] + 1)


def test_an_overflow_on_the_way_to_a_small_result_is_left_to_python():
    with pytest.warns(GameSolveWarning, match="does not fit 64 bits"):
        assert answers(solve(Overflows(30), compiled=True)) == answers(solve(Overflows(30), compiled=False))


def test_a_state_beyond_64_bits_is_left_to_python():
    with pytest.warns(GameSolveWarning, match="a number in a state does not fit 64 bits"):
        assert solve(Outgrows()).plies == 70


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Raises(), r"ZeroDivisionError.*test_rules.py, line \d+.*\(9, 0\), after the moves (1, ){8}1\."),
        (RaisesInLayers(), r"ZeroDivisionError.*line \d+.*\(9, 0\), after the moves (1, ){8}1\."),
        (TierFalls(), r"`tier` falls from 10 to 0.* after the moves ([01], ){9}[01]\."),
    ],
)
def test_a_fault_is_an_error_with_its_line_of_play(game, message, monkeypatch):
    monkeypatch.setattr("gamesolve.api.quick_check", lambda *_: None)
    with pytest.raises(RulesError, match=message):
        solve(game, compiled=True)


@frozen
class Endless(Climb):
    def moves(self, state):
        return range(2)


@frozen
class EndlessInLayers(Endless):
    def tier(self, state):
        return state[0] + state[1]


@pytest.mark.parametrize("game", [Endless(), EndlessInLayers()])
def test_an_infinite_compiled_game_stops_at_the_limit(game):
    with pytest.raises(LimitError, match="more than 30,000 states"):
        solve(game, max_states=30_000)


@frozen
class Chain(Game):
    compiled = True

    def start(self):
        return 0

    def moves(self, total):
        return [1] if total < 25_000 else []

    def play(self, total, step):
        return total + step

    def tier(self, total):
        return total


def test_a_narrow_game_goes_back_to_plain_python():
    with pytest.warns(GameSolveWarning, match="long and narrow"):
        solution = solve(Chain())
    assert (solution.plies, solution.compiled) == (25_000, False)


GAME = """
from attrs import frozen
import shared_rules

@frozen
class Say:
    target: int = 21
    compiled = True

    def start(self): return 0
    def moves(self, total):
        return [step for step in range(1, shared_rules.most() + 1) if total + step <= self.target]
    def play(self, total, step): return total + step
"""


def test_kept_code_follows_the_rules_their_helpers_and_their_parameters(tmp_path):
    (tmp_path / "say.py").write_text(GAME)
    cache = tmp_path / "cache"

    def best(most, *targets):
        (tmp_path / "shared_rules.py").write_text(f"def most():\n    return {most}\n")
        script = f"""
from gamesolve import *
print([solve(load_game("say.py", target=each), compiled=True).best_moves[0] for each in {targets}])"""
        env = os.environ | {"GAMESOLVE_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [sys.executable, "-c", script], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert not done.stderr
        return done.stdout.strip()

    def kept():
        return {path: path.stat().st_ino for path in cache.rglob("*") if path.is_file()}

    assert best(3, 21) == "[1]"
    count = len(kept())
    assert best(3, 21, 22) == "[1, 2]"
    first = kept()
    assert len(first) == count + 2  # the code and the notes
    assert best(3, 22, 21) == "[2, 1]"
    assert kept() == first
    assert best(5, 21) == "[3]"
    for path in kept():
        data = path.read_bytes()
        path.write_bytes(data[:-40] + bytes([data[-40] ^ 1]) + data[-39:])
    assert best(5, 21) == "[3]"
