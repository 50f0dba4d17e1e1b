"""Optimistic value iteration on games large enough to be compiled, and its proof on values that are wrong."""

import random
from fractions import Fraction
from math import inf

import numpy as np
import pytest
from attrs import frozen

from gamesolve import CHANCE, solve
from gamesolve.games.pig import Pig
from gamesolve.solvers.linear.gauss_seidel import Precision, swept_totals
from gamesolve.solvers.stochastic import disputes, float_answers, float_play
from gamesolve.solvers.stochastic.optimistic import certificate
from gamesolve.solvers.stochastic.optimistic.game_rows import game_rows
from gamesolve.solvers.stochastic.solving_order import in_solving_order


@frozen
class Maze:
    """Two players push a token through a random maze, and chance then moves it on, or seldom ends play."""

    rooms: int
    ending: Fraction
    toll: int = 0

    def start(self):
        return 0, 0, False

    def turn(self, state):
        return CHANCE if state[2] else state[1]

    def moves(self, state):
        return ("left", "right", "out") if state[2] else ("left", "right")

    def probability(self, state, move):
        return self.ending if move == "out" else (1 - self.ending) / 2

    def play(self, state, move):
        room, seat, pushed = state
        if move == "out":
            return ("won", "tied", "lost")[room % 3]
        return random.Random(f"{room} {move} {pushed}").randrange(self.rooms), seat ^ pushed, not pushed

    def outcome(self, state):
        return {"won": (1, -1), "tied": (0, 0), "lost": (-1, 1)}.get(state)

    @property
    def reward(self):
        return self.toll and (lambda state, move: (-self.toll, self.toll) if move == "left" else (0, 0))


def graph_of(game):
    found = []

    class Explorer:
        name = "explorer"

        def refusal(self, problem):
            return None

        def solve(self, problem):
            found.append(problem.graph)
            raise StopIteration

    with pytest.raises(Exception, match="StopIteration"):
        solve(game, solver=Explorer())
    return found[0]


def close(one, other, error):
    return abs(one - other) <= error * max(1, abs(other))


@pytest.mark.parametrize("game", [Pig(20), Maze(1800, Fraction(1, 9)), Maze(1800, Fraction(1, 9), toll=1)])
def test_both_methods_agree_on_a_large_game(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(float_play, "float_play", lambda *_: pytest.fail("fell back on strategy iteration"))
        quick = solve(game, exact=False)
    monkeypatch.setattr(float_answers, "EDGES_WORTH_SWEEPING", inf)
    careful, pick = solve(game, exact=False), random.Random(0).choice
    error = quick.error + careful.error
    assert error <= 1e-9
    ours, theirs = quick, careful
    for _ in range(150):
        assert close(ours.value[0], theirs.value[0], error)
        assert close(ours.expected_moves, theirs.expected_moves, error)
        assert (ours.best_moves, ours.strategies) == (theirs.best_moves, theirs.strategies)
        assert (ours.winner, ours.plies) == (theirs.winner, theirs.plies)
        move = ours.moves and pick(ours.moves).label
        ours, theirs = (ours.after(move), theirs.after(move)) if move else (quick, careful)


def test_a_large_game_that_seldom_ends_is_still_solved():
    solution = solve(Maze(1800, Fraction(1, 10**5)), exact=False)
    assert solution.error <= 1e-9
    # Each round is two moves, and the last with this chance.
    assert close(solution.expected_moves, 2 * 10**5, solution.error)


def test_threads_change_no_digit(monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.linear.iterative_refinement.CHAIN_EDGES_WORTH_A_THREAD", 1000)
    one, three = (solve(Pig(20), threads=count) for count in (1, 3))
    assert one.to_dict() == three.to_dict()


@pytest.mark.parametrize("wrong_by", [1e-12, 1e-9, 1e-7])
def test_the_bound_covers_values_that_are_wrong(wrong_by):
    game = Maze(12, Fraction(1, 9), toll=1)
    original, truth = graph_of(game), solve(game, exact=True)
    graph, places = in_solving_order(original)
    rows = game_rows(graph)
    values = swept_totals(rows.rows, rows.sources, Precision(1e-15), "")
    values += wrong_by * np.random.default_rng(0).uniform(-1, 1, len(values))
    advantages = certificate.advantages_over(rows, values, 1.0)
    errors = certificate.proved_errors(advantages, 1.0, 10.0)
    assert errors.max() < 100 * wrong_by
    for state, place in zip(original.states, places, strict=True):
        assert abs(Fraction(values[place]) - truth.at(state).value[0]) <= errors[place]


def test_a_guess_at_the_bound_that_is_too_small_is_caught(monkeypatch):
    rows = game_rows(in_solving_order(graph_of(Maze(12, Fraction(1, 9)))).graph)
    values = swept_totals(rows.rows, rows.sources, Precision(1e-6), "")
    advantages = certificate.advantages_over(rows, values, 1.0)
    assert certificate.proved_errors(advantages, 1.0, 1.0) is not None
    monkeypatch.setattr(certificate, "swept_totals", lambda *arguments: 0.99 * swept_totals(*arguments))
    assert certificate.proved_errors(advantages, 1.0, 1.0) is None


@frozen
class Ladder:
    """One seat climbs by either of two like rails. Only at one rung may that matter to the other seat."""

    tip: int

    def start(self):
        return 0, None

    def turn(self, state):
        return CHANCE if state[1] else 0

    def moves(self, state):
        return (1, 2) if state[1] else ("left", "right")

    def play(self, state, move):
        return (state[0] + move, None) if state[1] else (state[0], move)

    def reward(self, state, move):
        return 1, self.tip * (state[0] == 5 and move == "left")

    def outcome(self, state):
        return (0, 0) if state[0] >= 2000 else None


@pytest.mark.parametrize("tip", [0, 1])
def test_a_tie_break_that_matters_once_in_a_large_game_is_noted(tip, monkeypatch):
    looked_at, is_disputed = [], disputes._is_disputed
    monkeypatch.setattr(disputes, "_is_disputed", lambda *each: looked_at.append(1) or is_disputed(*each))
    solution = solve(Ladder(tip), exact=False)
    assert any("tie-break mattered" in note for note in solution.notes) == tip
    assert not solution.at((6, None)).notes
    assert len(looked_at) <= 2
