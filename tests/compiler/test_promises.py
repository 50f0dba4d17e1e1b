"""What happens to rules that numba cannot take, or that break `compiled` or `tier`."""

import functools
import inspect
import os
import subprocess
import sys
from typing import NamedTuple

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


def test_rules_with_no_source_compile():
    scope = {"__name__": "typed_in"}
    exec(
        "class Typed:\n compiled = True\n def start(self): return 0\n"
        " def moves(self, n): return [s for s in (1, 2, 3) if n + s <= 21]\n"
        " def play(self, n, s): return n + s",
        scope,
    )
    solution = solve(scope["Typed"](), compiled=True)
    assert (solution.compiled, solution.best_moves, solution.plies) == (True, (1,), 11)


@frozen
class UsesText(Climb):
    def play(self, state, move):
        ones = bin(move).count("1")
        return (state[0] + ones, state[1] + 1 - ones)


@frozen
class UsesADict(Climb):
    @property
    def steps(self):
        return {0: (0, 1), 1: (1, 0)}

    def play(self, state, move):
        right, up = self.steps[move]
        return (state[0] + right, state[1] + up)


@pytest.mark.parametrize("kind", [UsesText, UsesADict])
def test_what_numba_cannot_take_runs_interpreted_and_names_the_line(kind):
    line = inspect.getsourcelines(kind.play)[1] + 1
    with pytest.warns(GameSolveWarning, match=rf"test_promises.py, line {line}\b") as caught:
        solution = solve(kind(), compiled=True)
    assert len(caught) == 1
    assert (solution.compiled, solution.winner, solution.states) == (False, 1, 91)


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


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Overflows(), r"Compiled, .* but in Python .* fits signed 64 bits.* after the moves 0, 0"),
        (Outgrows(), r"leads to the state \(18446744073709551615, 64\), but `compiled` promises"),
        (Raises(), r"ZeroDivisionError.*test_promises.py, line \d+.*\(9, 0\), after the moves (1, ){8}1\."),
        (RaisesInLayers(), r"ZeroDivisionError.*line \d+.*\(9, 0\), after the moves (1, ){8}1\."),
        (TierFalls(), r"`tier` falls from 10 to 0.* after the moves ([01], ){9}[01]\."),
    ],
)
def test_a_broken_promise_is_an_error_with_its_line_of_play(game, message, monkeypatch):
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
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}

    assert best(3, 21, 22) == "[1, 2]"
    first = kept()
    assert len(first) == 2
    assert best(3, 22, 21) == "[2, 1]"
    assert kept() == first
    assert best(5, 21) == "[3]"
    for path in kept():
        path.write_bytes(b"damaged")
    assert best(5, 21) == "[3]"
