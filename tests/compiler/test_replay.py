"""With faults planted in the compiler's library, every way of solving still gives Python's answer."""

import inspect
import math

import pytest
from attrs import frozen

from gamesolve import Game, GameSolveWarning, load, playtest, solve
from gamesolve.compiler import coverage
from gamesolve.compiler.library.models import MODELS
from gamesolve.graph import flat_explorer

RARE = (20, 1, 3)


@frozen
class Bowls(Game):
    """Put 24 counters in three bowls. One filling wins, and about one random play in ten million finds it."""

    players = 1
    compiled = True

    def start(self):
        return 0, 0, 0

    def moves(self, bowls):
        return [0, 1, 2]

    def play(self, bowls, bowl):
        return tuple(count + (place == bowl) for place, count in enumerate(bowls))

    def outcome(self, bowls):
        if sum(bowls) < 24:
            return None
        return (1,) if bowls == RARE and math.gcd(bowls[0], 15) == 5 else (-1,)


def always_one(one, other):
    return 1


def plant(monkeypatch, function, model):
    """The model is compiled as a part of the library, as a real fault would be."""
    monkeypatch.setattr(model, "__module__", "gamesolve.compiler.library.maths")
    monkeypatch.setitem(MODELS, function, model)


def switch_coverage_off(monkeypatch):
    monkeypatch.setattr(coverage.Coverage, "armed", lambda self: self._agreements < 0)
    monkeypatch.setattr(coverage.Coverage, "rows_to_next_sample", lambda _: 10**9)


def line_of(method, text):
    lines, first = inspect.getsourcelines(method)
    return first + next(number for number, line in enumerate(lines) if text in line)


WAYS = {
    "graph": {},
    "threads": {"threads": 3},
    "layers": {"memory": 10**7},
    "search": {"solver": "search"},
    "within": {"within": 24},
}


@pytest.mark.parametrize("way", WAYS)
def test_a_fault_in_a_rare_state_is_found_and_its_line_named(way, monkeypatch):
    if way == "layers":
        monkeypatch.setattr(flat_explorer, "explore_compiled", lambda *_: pytest.fail("not solved in layers"))
    monkeypatch.setattr("gamesolve.solvers.search.deepening._LISTED_FIRST", 1)
    sound = solve(Bowls(), **WAYS[way])
    assert (sound.compiled, sound.value, sound.plies) == (True, (1,), 24)
    plant(monkeypatch, math.gcd, always_one)
    where = rf"test_replay.py, line {line_of(Bowls.outcome, 'RARE')}: .* differ at the state \(20, 1, 3\)"
    with pytest.warns(GameSolveWarning, match=where):
        solution = solve(Bowls(), **WAYS[way])
    assert (solution.compiled, solution.value, solution.plies) == (False, (1,), 24)


def test_without_the_replay_that_fault_changes_the_answer(monkeypatch):
    plant(monkeypatch, math.gcd, always_one)
    switch_coverage_off(monkeypatch)
    assert solve(Bowls()).value == (-1,)


def test_a_save_keeps_no_layer_that_faulty_code_gave(monkeypatch, tmp_path):
    plant(monkeypatch, math.gcd, always_one)
    with pytest.warns(GameSolveWarning, match="machine code and Python differ"):
        solve(Bowls(), memory=10**7, save=tmp_path / "save")
    saved = load(tmp_path / "save", Bowls())
    assert (saved.value, saved.at((20, 1, 2)).best_moves) == ((1,), (2,))


def test_a_playtest_keeps_nothing_that_faulty_code_gave(monkeypatch):
    # One of these plays wins, and none of those that the compiler tries first.
    options = {"plays": 1000, "fix": {0: {0: 0.56, 1: 0.22, 2: 0.22}}}
    plain = playtest(Bowls(), compiled=False, **options)
    assert plain.win_share[0] > 0
    plant(monkeypatch, math.gcd, always_one)
    with pytest.warns(GameSolveWarning, match=r"differ at the state \(20, 1, 3\)"):
        tested = playtest(Bowls(), **options)
    assert (tested.compiled, tested.simulation) == (False, plain.simulation)


@frozen
class Counts(Bowls):
    """The rare state is told by a comparison that is never branched on."""

    def outcome(self, bowls):
        return None if sum(bowls) < 24 else (2 * (bowls == RARE) * (math.gcd(bowls[0], 15) // 5) - 1,)


@frozen
class Loops(Bowls):
    """The faulty call is in a loop that only the rare state enters."""

    def outcome(self, bowls):
        score = -1
        for _ in range(bowls[0] // 20 * (bowls[1] & 1) * (bowls[2] // 3)):
            score += math.gcd(bowls[0], 15) // 5 * 2
        return None if sum(bowls) < 24 else (score,)


@frozen
class AlwaysCalls(Bowls):
    """Every state makes the call, and only the rare one takes the faulty branch inside it."""

    def outcome(self, bowls):
        won = math.gcd(bowls[0] * 10_000 + bowls[1] * 100 + bowls[2], 200_103) // 200_103
        return None if sum(bowls) < 24 else (2 * won - 1,)


def wrong_for_equals(one, other):
    return 0 if one == other else 1


@pytest.mark.parametrize(
    ("game", "model"), [(Counts(), always_one), (Loops(), always_one), (AlwaysCalls(), wrong_for_equals)]
)
def test_every_kind_of_piece_is_covered(game, model, monkeypatch):
    plant(monkeypatch, math.gcd, model)
    with pytest.warns(GameSolveWarning, match="machine code and Python differ"):
        assert solve(game).value == (1,)


def right_while_small(one, other):
    return 1 + one // 18


@frozen
class Late(Bowls):
    """The fault needs no branch of its own, and shows only after the first few runs."""

    def reward(self, bowls, bowl):
        return math.gcd(bowls[0] + bowls[1] + bowls[2] + 1, 29)


def test_a_piece_is_replayed_again_as_its_runs_double(monkeypatch):
    plant(monkeypatch, math.gcd, right_while_small)
    with pytest.warns(GameSolveWarning, match="machine code and Python differ"):
        assert solve(Late()).value == solve(Late(), compiled=False).value


@frozen
class FalseShortCut(Bowls):
    """No test tells the rare state apart, so that coverage cannot. But best play goes there."""

    def play(self, bowls, bowl):
        added = math.gcd(bowls[0] * 10_000 + bowls[1] * 100 + bowls[2], 1)
        return tuple(count + added * (place == bowl) for place, count in enumerate(bowls))

    def outcome(self, bowls):
        return None if sum(bowls) < 24 else (1,)


def wrong_at_one_value(one, other):
    return 1 + 1 // (1 + (one - 90_704) * (one - 90_704))


def test_the_line_of_best_play_is_replayed(monkeypatch):
    plant(monkeypatch, math.gcd, wrong_at_one_value)
    switch_coverage_off(monkeypatch)
    with pytest.warns(GameSolveWarning, match=r"differ at the state \(9, 7, 4\)"):
        solution = solve(FalseShortCut())
    assert (solution.plies, solution.compiled) == (24, False)
