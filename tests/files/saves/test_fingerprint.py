"""Wherever the rules keep a number, editing it changes their digest. Playing the game does not."""

import sys

import pytest

from gamesolve import load, load_game, solve
from gamesolve.errors import InputError
from gamesolve.rules.fingerprint import lasting_fingerprint

GAME = """
import collections, dataclasses, decimal, enum, functools, re, types
import attrs
{}
class Say:
    def start(self): return 0
    def moves(self, total): return [step for step in (1, 2, 3) if total + step <= {}]
    def play(self, total, step): return total + step
"""


@pytest.fixture
def game_with(tmp_path):
    def make(text):
        (tmp_path / "say.py").write_text(text)
        return load_game(tmp_path / "say.py")

    return make


@pytest.mark.parametrize(
    ("definition", "top"),
    [
        ("C = types.SimpleNamespace(top=300)", "C.top"),
        ("C = collections.deque([300])", "C[0]"),
        ("C = decimal.Decimal(300)", "C"),
        ("C = re.compile('300')", "int(C.pattern)"),
        ("C = {1: 300}.get", "C(1)"),
        ("class C:\n _top = 300", "C._top"),
        ("class C:\n @staticmethod\n def _top(): return 300", "C._top()"),
        ("class C:\n @functools.cached_property\n def top(self): return 300\nc = C()", "c.top"),
        ("@attrs.frozen\nclass C:\n @functools.cached_property\n def top(self): return 300", "C().top"),
        ("@attrs.frozen\nclass C:\n top: int = 300", "C().top"),
        ("@dataclasses.dataclass(slots=True)\nclass C:\n top: int = 300", "C().top"),
        ("C = collections.namedtuple('C', 'top', defaults=[300])", "C().top"),
        ("class C(enum.Enum):\n A = 1\n def top(self): return 300\nA = C.A", "A.top()"),
        ("M = {}\ndef top(n):\n if n not in M: M[n] = 300\n return M[n]", "top(total)"),
        ("M = {-1: 300}\ndef top(n): return M.setdefault(n, M[-1])", "top(total)"),
    ],
)
def test_an_edit_changes_the_digest_and_play_does_not(game_with, definition, top):
    text = GAME.format(definition, top)
    game = game_with(text)
    fresh = lasting_fingerprint(game)
    solve(game)
    assert lasting_fingerprint(game) == fresh == lasting_fingerprint(game_with(text))
    assert lasting_fingerprint(game_with(text.replace("300", "301"))) != fresh


@pytest.mark.parametrize(
    ("definition", "top"),
    [
        ("def top():\n import say_limits\n return say_limits.TOP", "top()"),
        ("def top():\n from say_limits import TOP\n return TOP", "top()"),
        ("import say_limits\nclass C:\n limits = say_limits", "C.limits.TOP"),
    ],
)
def test_an_edit_to_a_module_that_is_reached_indirectly_changes_it(game_with, tmp_path, definition, top):
    digests = set()
    for limit in (30, 300):
        (tmp_path / "say_limits.py").write_text(f"TOP = {limit}")
        digests.add(lasting_fingerprint(game_with(GAME.format(definition, top))))
        del sys.modules["say_limits"]
    assert len(digests) == 2


class Forgetful:
    def __init__(self, radius=3):
        self.reach = radius

    def start(self):
        return 0

    def moves(self, point):
        return [step for step in (1, 1j) if abs(point + step) <= self.reach]

    def play(self, point, step):
        return point + step


def test_an_option_that_the_game_does_not_keep_is_named(tmp_path):
    solved = solve(Forgetful(5), save=tmp_path)
    assert load(tmp_path, Forgetful(5)).at(2 + 1j).value == solved.at(2 + 1j).value
    with pytest.raises(InputError, match="another value for radius"):
        load(tmp_path, Forgetful)
