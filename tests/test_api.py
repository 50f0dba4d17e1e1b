"""The ways of giving a game, its fields, its seats and its files to the public functions."""

import subprocess
import sys
from importlib.metadata import version

import pytest
from attrs import frozen

import gamesolve
from gamesolve import InputError, count, draw, load, playtest, plot, solve, sweep, write_payoffs
from gamesolve.games.add_up import AddUp
from gamesolve.toolkit import Arrow, TableOutput, write_relation


@frozen
class Ladder(gamesolve.Game):
    depth: int = 3
    stride: int = 1
    names: tuple[str, str] = ("Ann (red)", "the Blue player")

    def start(self):
        return 0

    def moves(self, rung):
        return [self.stride] if rung < self.depth else []

    def play(self, rung, step):
        return rung + step

    def seat_name(self, seat):
        return self.names[seat]


@pytest.mark.parametrize("game", ["add-up", AddUp])
def test_keywords_set_fields(game):
    assert solve(game, target=23).best_moves == (3,)
    assert solve(game, target="10^3", steps="1-4").winner == 1
    assert count(game, target=4, steps="1-2").complete_games == 5
    assert draw(game, target=5).source == draw(AddUp(5)).source
    assert [point.winner for point in sweep(game, {"target": "2..4"}, steps="1-2").points] == [0, 1, 0]
    assert "target 5" in plot(game, target=5, kind="moves").axes[0].texts[-1].get_text()


def test_a_table_has_fields_too():
    assert solve([[2, 1], [0, 0]], rows="Up,Down").strategies[0] == {"Up": 1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve("add-up", tagret=23), "Did you mean target"),
        (lambda: solve("add-up", tolerence=0.1), "Did you mean tolerance"),
        (lambda: solve(AddUp(), tolerence=0.1), "Did you mean tolerance"),
        (lambda: draw("add-up", dept=2), "Did you mean depth"),
        (lambda: sweep("add-up", {"target": "1..3"}, step=2), "Did you mean steps"),
        (lambda: solve("add-up", target="many"), "Bad value for --target"),
        (lambda: solve(AddUp(), target=23), "made already"),
        (lambda: plot(AddUp(), target=23), "made already"),
        (lambda: count(solve("add-up"), target=23), "solved already"),
        (lambda: sweep("add-up", {"target": "1..3"}, target=2), "given twice"),
        (lambda: plot("add-up", vary={"target": "1..3"}, target=2), "given twice"),
        (lambda: draw(Ladder, stride=2, depth=5), "both an option and a field"),
        (lambda: draw(Ladder, depth=1), "both an option and a field"),
        (lambda: draw(game=Ladder, depth=None), "both an option and a field"),
        (lambda: playtest(lambda plays=2: Ladder(plays), plays=5), "both an option and a field"),
        (lambda: sweep(lambda exact=2, n=1: Ladder(n), {"n": [1]}, exact=3), "both an option and a field"),
        (lambda: solve("add-up", replace=True), "Add --save"),
    ],
)
def test_a_wrong_keyword_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_keyword_is_an_option_only_once_the_game_is_made():
    assert draw(Ladder(), depth=1).source != draw(Ladder()).source
    assert solve(Ladder, depth=5).plies == 5


@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("Ann (red)", 0),
        ("ann", 0),
        ("RED", 0),
        ("blue", 1),
        ("blue-player", 1),
        ("second", 1),
        ("P1", 0),
        ("1", 1),
    ],
)
def test_a_seat_is_fixed_by_name(name, seat):
    assert solve(Ladder(), fix={name: "random"}).fixed_policies == {seat: "random"}


def test_a_game_s_own_name_for_a_seat_comes_first():
    assert solve(Ladder(names=("second", "first")), fix={"first": "random"}).fixed_policies == {1: "random"}


@pytest.mark.parametrize(
    ("game", "seats", "message"),
    [
        (Ladder(), ["Bob"], r"no seat named 'Bob'.*0 \(Ann"),
        (Ladder(), ["ann", 0], "seat 0 twice"),
        (Ladder(names=("Ann (red)", "Bob (red)")), ["red"], "seats 0 and 1"),
    ],
)
def test_a_seat_s_name_leaves_no_doubt(game, seats, message):
    with pytest.raises(InputError, match=message):
        solve(game, fix=dict.fromkeys(seats, "random"))


def test_a_path_serves_wherever_a_file_s_name_does(tmp_path):
    table, saved = tmp_path / "game.csv", tmp_path / "saved"
    write_payoffs("matrix", table, payoffs="3 0; 0 1")
    assert solve(table, save=saved, scratch=tmp_path).value[0] == 0.75
    assert load(saved, table).value[0] == 0.75
    assert count(table).complete_games == 4
    assert "3/4" in draw(table).source
    assert plot(table).axes[0].get_title() == "Best responses"
    words = dict.fromkeys(("title", "subtitle", "plain", "stressed", "remark"), "x")
    write_relation(tmp_path / "beats.dot", ["a", "b"], [Arrow("a", "b", "1")], **words)
    assert "n0 -> n1" in (tmp_path / "beats.dot").read_text()
    TableOutput("csv", tmp_path / "rows.csv").write([["a"], [1]], None)
    assert (tmp_path / "rows.csv").read_text() == "a\n1\n"


def test_the_version_is_found_only_when_asked_for():
    script = "import sys, gamesolve; print('gamesolve.version' in sys.modules, gamesolve.__version__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "False",
        version("gamesolve"),
    ]


def test_an_iterator_serves_every_point_of_a_sweep():
    found = sweep("add-up", {"target": "5..8"}, after=iter([1]))
    assert [point.winner for point in found.points] == [0, 1, 1, 1]
    found = sweep("nim", {"misere": [False, True]}, heaps=(heap for heap in (2, 2)))
    assert [point.winner for point in found.points] == [1, 1]


def test_moves_from_an_iterator_outlast_a_solve_that_begins_again():
    class LateLists:
        """Its states turn out to be changeable only after the solve has begun."""

        def start(self):
            return 0

        def moves(self, state):
            return [] if isinstance(state, list) else [1]

        def play(self, total, step):
            return [total] if total == 4 else total + step

    assert solve(LateLists(), after=iter([1, 1])).plies == 3
