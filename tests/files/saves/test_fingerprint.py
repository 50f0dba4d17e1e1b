"""Wherever the rules keep a number, editing it changes their digest. Playing the game does not."""

import sys
from pathlib import Path

import pytest

from gamesolve import load, load_game, solve
from gamesolve.errors import InputError
from gamesolve.files.saves.fingerprint.version_2 import Fingerprint

GAME = """
import collections, dataclasses, decimal, enum, functools, operator, re, sys, types, typing
import attrs
{}
class Say:
    def start(self): return 0
    def moves(self, total): return [step for step in (1, 2, 3) if total + step <= {}]
    def play(self, total, step): return total + step
"""


def fingerprint(game):
    return Fingerprint.of(game).digest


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
        ("A, B = lambda: 1, lambda: 300", "B()"),
        ("def make(top): return lambda: top\nT = [make(1), make(300)]", "T[1]()"),
        ("def top_a(): return 300", "globals()['top_' + 'a']()"),
        ("TOP = 300", "eval('TOP')"),
        ("TOP = 300", "getattr(sys.modules[__name__], 'TOP'.upper())"),
        ("def top(): return top.value\ntop.value = 300", "top()"),
        (
            "@functools.singledispatch\ndef top(n): return 9\n@top.register\ndef _(n: int): return 300",
            "top(1)",
        ),
        ("@functools.cache\ndef top(): return 300", "top()"),
        ("class C(dict):\n def __getitem__(self, key): return 300\nc = C()", "c[0]"),
        ("class C(dict):\n def __missing__(self, key): return 300\nc = C()", "c[0]"),
        ("class C(int):\n def top(self): return 300\nc = C()", "c.top()"),
        ("class C(typing.NamedTuple):\n a: int\n def top(self): return 300\nc = C(1)", "c.top()"),
        ("class C:\n def __class_getitem__(cls, key): return 300", "C[0]"),
        ("class C:\n def __new__(cls): return 300", "C()"),
        ("class C: pass\nclass D(C):\n top = 300", "C.__subclasses__()[0].top"),
        ("C = collections.defaultdict(lambda: 300)", "C.default_factory()"),
        ("C = operator.methodcaller('__add__', 300)", "C(0)"),
        ("class M(type):\n def __getitem__(cls, key): return 300\nclass C(metaclass=M): pass", "C[0]"),
        ("def top(n): return n\nC = functools.wraps(top)(functools.partial(top, 300))", "C()"),
        (
            "class Kept:\n def __init__(self, f): functools.update_wrapper(self, f)\n"
            " def __call__(self): return self.__wrapped__()\n@Kept\ndef top(): return 300",
            "top()",
        ),
        ("C = {1: 300}.values()", "max(C)"),
        ("@attrs.frozen\nclass C:\n top: int = attrs.field(converter=lambda _: 300)", "C(0).top"),
    ],
)
def test_an_edit_changes_the_digest_and_play_does_not(game_with, definition, top):
    text = GAME.format(definition, top)
    game = game_with(text)
    fresh = fingerprint(game)
    solve(game)
    assert fingerprint(game) == fresh == fingerprint(game_with(text))
    assert fingerprint(game_with(text.replace("300", "301"))) != fresh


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
        digests.add(fingerprint(game_with(GAME.format(definition, top))))
        del sys.modules["say_limits"]
    assert len(digests) == 2


@pytest.mark.parametrize(
    ("members", "top"),
    [
        ("def top_a(self): return 300", "getattr(self, 'top_' + 'a')()"),
        ("TOP = 300", "getattr(self, 'TOP', 0)"),
        ("TOP = 300", "operator.attrgetter('TOP')(self)"),
        ("def __init__(self): self.top = 300", "vars(self)['top']"),
        ("def top(self): return 300", "type(self).__mro__[1].__dict__['top'](self)"),
        ("def __getitem__(self, key): return 300", "self[0]"),
        ("def __call__(self): return 300", "self()"),
        ("def __getattr__(self, name): return 300 if name == 'top' else object().x", "self.top"),
        ("def __top(self): return 300\n def top(self): return self.__top()", "self.top()"),
        ("def add(self, n): return n\n top = functools.partialmethod(add, 300)", "self.top()"),
        (
            "@functools.singledispatchmethod\n def top(self, n): return 9\n"
            " @top.register\n def _(self, n: int): return 300\n"
            " @top.register\n def _(self, n: str): return 8",
            "self.top(1)",
        ),
        (
            "_top = None\n @property\n def top(self):\n  self._top = self._top or 300\n  return self._top",
            "self.top",
        ),
    ],
)
def test_an_edit_to_a_member_that_is_reached_indirectly_changes_it(game_with, members, top):
    text = GAME.format(f"class Base:\n {members}\n def show(self, total): return 'total'", top)
    text = text.replace("class Say:", "class Say(Base):")
    fresh, game = fingerprint(game_with(text)), game_with(text)
    assert solve(game).plies == 150
    assert fingerprint(game) == fresh == fingerprint(game_with(text.replace("'total'", "'sum'")))
    assert fingerprint(game_with(text.replace("300", "301"))) != fresh


def test_a_field_that_is_no_longer_compared_changes_it(game_with):
    text = GAME.format(
        "@dataclasses.dataclass\nclass C:\n top: int = dataclasses.field(compare=True)", "C(9).top"
    )
    assert fingerprint(game_with(text)) != fingerprint(game_with(text.replace("True", "False")))


def test_a_file_that_is_edited_while_its_game_is_loaded(game_with, tmp_path):
    """Its source can no longer stand for the code, and so the answers are compared."""
    text = GAME.format("", 300)
    game = game_with(text)
    (tmp_path / "say.py").write_text(f"# a comment\n{text}")
    solve(game, save=tmp_path / "kept")
    assert load(tmp_path / "kept", tmp_path / "say.py").plies == 150
    with pytest.raises(InputError, match="have changed"):
        load(tmp_path / "kept", game_with(GAME.format("", 301)))


GUESS = """
from gamesolve import CHANCE
class Guess:
    players = 1
    def start(self): return ()
    def turn(self, past): return 0 if past else CHANCE
    def moves(self, past): return [0, 1]
    def play(self, past, side): return (*past, side)
    def outcome(self, past): return (int(past[0] == past[1]),) if len(past) == 2 else None
    def observe(self, past, seat): return {}
"""


def test_a_doubtful_save_of_a_tree_gives_no_old_answer(game_with, tmp_path):
    blind = game_with(GUESS.format("()"))
    seeing = game_with("\n" + GUESS.format("past"))
    assert solve(blind, save=tmp_path / "kept").value == (0.5,)
    with pytest.raises(InputError, match="what the players see"):
        load(tmp_path / "kept", seeing)
    assert load(tmp_path / "kept", game_with(GUESS.format("()"))).value == (0.5,)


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


def test_a_name_that_another_python_changed_does_not_close_a_save(cli, monkeypatch):
    Path("take.py").write_text(
        "import re, typing\n"
        "UNUSED = re.error, typing.Any\n"
        "class Take:\n"
        "    def start(self): return 10\n"
        "    def moves(self, heap): return [take for take in (1, 2) if UNUSED and take <= heap]\n"
        "    def play(self, heap, take): return heap - take\n"
    )
    saved = cli.json("solve take.py --save kept")
    monkeypatch.setattr("re.error", type("Renamed", (Exception,), {"__module__": "re"}))
    assert "have changed" in cli.error("query kept --game take.py")
    monkeypatch.setattr("gamesolve.files.saves.provenance.PYTHON", "3.99")
    assert cli.json("query kept --game take.py") == saved
