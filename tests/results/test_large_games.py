"""Where a game is too large to list again, a sample of its plays is no ground for saying that anyone wins."""

import pytest
from attrs import frozen

from gamesolve import Game, load, solve
from gamesolve.games.matrix import Matrix
from gamesolve.results import scoring
from gamesolve.results.scoring import PayoffKind
from gamesolve.results.verdict import verdict_of


@frozen
class Rare(Game):
    """Stopping pays one of the usual endings. Only 40 moves of going on lead to the rare one."""

    usual: tuple
    rare: tuple

    def start(self):
        return 0, False

    def moves(self, state):
        return ["stop", "go"]

    def play(self, state, move):
        return state[0] + 1, move == "stop"

    def outcome(self, state):
        count, stopped = state
        endings = [*self.usual, self.rare]
        return endings[count % 2] if stopped else endings[2] if count == 40 else None


@frozen
class Waiting(Game):
    """After 40 moves of going on, one may wait for ever, which is worth as much as taking but never pays."""

    players = 1

    def start(self):
        return 0

    def moves(self, count):
        return ["stop", "go"] if count < 40 else ["wait", "take"]

    def play(self, count, move):
        return {"stop": -1, "go": count + 1, "wait": count, "take": -2}[move]

    def outcome(self, count):
        return {-1: (2,), -2: (5,)}.get(count)


@pytest.fixture(autouse=True)
def every_game_is_large(monkeypatch):
    monkeypatch.setattr(scoring, "_MOST_EXPLORED", 10)
    monkeypatch.setattr(scoring, "_MOST_SAMPLED_MOVES", 200)


@pytest.mark.parametrize("usual", [((-1, 1), (1, -1)), ((4, 6), (6, 4))])
@pytest.mark.parametrize("way", ["after", "saved", "saved by an earlier version"])
def test_a_rare_ending_that_suits_both_is_no_win(usual, way, tmp_path, monkeypatch):
    game = Rare(usual, (0, 3))
    solution = solve(game, after="go", save=tmp_path)
    if way == "saved by an earlier version":
        monkeypatch.setattr("gamesolve.files.saves.loading.remember_scoring", lambda *_: None)
    if way != "after":
        solution = load(tmp_path, game)
    assert str(solution.after(*["go"] * 39)).startswith("The game is over: it pays 0 to the first")


def test_a_contest_for_points_is_still_one_in_a_save(tmp_path):
    game = Rare(((4, 6), (6, 4)), (3, 7))
    assert verdict_of(solve(game, after="go", save=tmp_path)).kind is PayoffKind.POINTS
    assert verdict_of(load(tmp_path, game)).kind is PayoffKind.POINTS


def test_a_cycle_that_no_sample_meets_does_not_make_waiting_best(tmp_path):
    for solution in (solve(Waiting(), after="go", save=tmp_path), load(tmp_path, Waiting())):
        assert [move.rank for move in solution.after(*["go"] * 39).moves] == [1, 0]


def test_every_cell_of_a_table_counts():
    payoffs = [[(-1) ** (row + column) for column in range(12)] for row in range(12)]
    assert verdict_of(solve(Matrix(payoffs))).kind is PayoffKind.WIN_OR_LOSE
    payoffs[0][1] = -7
    assert verdict_of(solve(Matrix(payoffs))).kind is PayoffKind.POINTS
