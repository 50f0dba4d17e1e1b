from dataclasses import dataclass
from functools import cache

import pytest
from hypothesis import given, settings, strategies
from seeded_games import Alone, ExtraTurns, Untiered, seeded_games

from gamesolve import LAST_MOVER_WINS, Game, LimitError, RulesError, UnsupportedError, solve
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.search import deepening
from gamesolve.testing import TableGame, TableRow, check_game, random_games


@dataclass(frozen=True)
class Sliding(Game):
    tiles: tuple
    side: int = 3
    players = 1

    def start(self):
        return self.tiles

    def moves(self, board):
        row, column = divmod(board.index(0), self.side)
        beside = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        return [board[self.side * y + x] for y, x in beside if 0 <= y < self.side and 0 <= x < self.side]

    def play(self, board, tile):
        return tuple(0 if each == tile else each or tile for each in board)

    def outcome(self, board):
        return (1,) if board == (*range(1, self.side**2), 0) else None

    def _manhattan(self, board):
        n = self.side
        return sum(abs(i // n - (t - 1) // n) + abs(i % n - (t - 1) % n) for i, t in enumerate(board) if t)


class Guided(Sliding):
    def moves_at_least(self, board):
        return self._manhattan(board)


class Doubling(Game):
    """It has endless states and no cycle."""

    players = 1

    def start(self):
        return 1

    def moves(self, number):
        return ["+1", "x2"]

    def play(self, number, move):
        return number + 1 if move == "+1" else 2 * number

    def outcome(self, number):
        return (1,) if number == 100 else None


def forced(game):
    """By plain recursion: the sign of the lead that can be forced in some moves, and in how few."""
    rules = Rulebook(game)

    @cache
    def sign(position, moves):
        stage = rules.stage(*position)
        if stage.payoffs is not None:
            lead = stage.payoffs[0] - sum(stage.payoffs[1:])
            return (lead > 0) - (lead < 0)
        signs = [sign(rules.play(position, move), moves - 1) for move in stage.moves] if moves else [0]
        return (min if stage.mover else max)(signs)

    def result(position, most):
        found = ((sign(position, moves), moves) for moves in range(most + 1))
        return next((each for each in found if each[0]), (0, None))

    return rules, result


def check_within(game, within, **options):
    rules, result = forced(game)
    found, (sign, plies) = solve(game, within=within, **options), result(rules.start(), within)
    if found.finished:
        return
    assert (found.winner, found.plies) == (
        {1: 0, -1: 1 if rules.players == 2 else None, 0: None}[sign],
        plies,
    )
    if not sign:
        assert found.value is None
        assert "within" in found.notes[0]
        return
    # A move that leads back to the root is known as far as the root is.
    children = {each.move: rules.play(rules.start(), each.move) for each in found.moves}
    following = {move: result(child, within - (child != rules.start())) for move, child in children.items()}
    assert set(found.best_moves) == {move for move, each in following.items() if each[0] == sign}
    assert [following[each.move] for each in found.moves if each.probability] == [(sign, plies - 1)]


@settings(max_examples=settings().max_examples // 2)
@given(strategies.data(), strategies.sampled_from([1, 2]), strategies.integers(1, 6))
def test_within_equals_a_plain_recursion(data, players, within):
    check_within(data.draw(random_games(players=players, cycles=True, max_states=10)), within)


@settings(max_examples=12)
@given(seeded_games(Untiered, ExtraTurns, Alone), strategies.booleans(), strategies.integers(1, 8))
def test_within_is_right_with_a_tiny_table_compiled_or_not(game, compiled, within):
    check_within(game, within, compiled=compiled, memory=1)


@given(strategies.data(), strategies.sampled_from([1, 2]))
def test_deepening_equals_induction_where_nothing_is_listed_first(data, players):
    game = data.draw(random_games(players=players, cycles=True, max_states=10))
    expected = solve(game)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deepening, "_LISTED_FIRST", 1)
        patch.setattr(deepening, "_LISTED_NEXT", 300)
        try:
            found = solve(game, solver="search")
        except UnsupportedError as error:
            assert "whole leads" in str(error)
            return
    assert (found.value, found.winner) == (expected.value, expected.winner)
    assert found.winner is None or found.plies == expected.plies
    assert all(
        one.value in (None, other.value) for one, other in zip(found.moves, expected.moves, strict=True)
    )


def test_a_quick_small_win_is_not_given_as_the_value():
    class Patient(Doubling):
        def outcome(self, number):
            if number == 2:
                return (0.5,)
            return LAST_MOVER_WINS if number > 20 else None

        def play(self, number, move):
            return number + 1 if move == "+1" else 3 * number

    solution = solve(Patient(), within=1)
    assert (solution.winner, solution.plies, solution.value) == (0, 1, None)


def test_within_refuses_rewards(cli):
    assert "reward" in cli.error("solve goofspiel --cards 2 --within 2")


def test_endless_play_is_a_draw():
    solution = solve(TableGame([TableRow(moves={"a": 1}), TableRow(moves={"a": 0})]), solver="search")
    assert (solution.value, solution.endless_probability) == ((0, 0), 1)


def test_a_puzzle_one_move_from_home_is_not_listed():
    solution = solve(Sliding((*range(1, 15), 0, 15), 4), solver="search")
    assert (solution.states, solution.best_moves[0]) == (None, 15)
    assert {move.move: move.plies for move in solution.moves} == {11: 3, 14: 3, 15: 1}


def test_a_puzzle_with_endless_states():
    # 100 is 1100100: six doublings, and two more ones.
    assert solve(Doubling(), solver="search").plies == 8


@pytest.mark.parametrize("compiled", [False, True])
def test_the_hardest_eight_puzzle_takes_31_moves(compiled):
    """The figure is Reinefeld's, of 1993."""
    solution = solve(Guided((8, 6, 7, 2, 5, 4, 3, 0, 1)), solver="search", compiled=compiled)
    assert (solution.plies, solution.compiled, solution.states) == (31, compiled, None)
    for _ in range(31):
        solution = solution.after(solution.best_moves[0])
    assert solution.finished


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("times", "plus"), [(2, 0), (1, 3)])
def test_a_bound_that_overestimates_is_refused(compiled, times, plus):
    @dataclass(frozen=True)
    class Hopeful(Sliding):
        times: int = 1
        plus: int = 0

        def moves_at_least(self, board):
            return self.times * self._manhattan(board) + self.plus

    with pytest.raises(RulesError, match="never overestimate"):
        solve(Hopeful((4, 1, 3, 7, 2, 6, 0, 5, 8), 3, times, plus), solver="search", compiled=compiled)


def test_a_bound_that_would_hide_the_shortest_way_is_refused():
    class Hiding(Doubling):
        def moves_at_least(self, number):
            return 50 * (number == 25)

    with pytest.raises(RulesError, match="gives 50"):
        solve(Hiding(), solver="search")


def test_a_bound_must_be_a_number():
    class Silent(Doubling):
        def moves_at_least(self, number):
            pass

    with pytest.raises(RulesError, match="returned None"):
        solve(Silent(), solver="search")


def test_a_puzzle_with_no_solution_stops_at_max_states():
    with pytest.raises(LimitError, match="max-states"):
        solve(Guided((*range(1, 14), 15, 14, 0), 4), solver="search", max_states=2000)


class Tempted(Game):
    """One move wins 1. A prize lies at the end of a long, narrow way, among endless other states."""

    players = 1

    def start(self):
        return 0, 0

    def moves(self, state):
        return ["wait", "take", "on", "astray"]

    def play(self, state, move):
        steps, strayed = state
        return {"wait": state, "take": (-1, 0), "on": (steps + 1, strayed), "astray": (steps, strayed + 1)}[
            move
        ]

    def outcome(self, state):
        return (max(1, state[0]),) if state in ((-1, 0), (40, 0)) else None


def test_a_win_has_no_value_while_an_unseen_ending_could_pay_more(monkeypatch):
    monkeypatch.setattr(deepening, "_LISTED_NEXT", 300)
    for solution in (solve(Tempted(), within=5), solve(Tempted(), solver="search")):
        assert (solution.value, solution.winner, solution.plies) == (None, 0, 1)
        assert str(solution).splitlines()[0] == (
            "The player can force a payoff above 0 in 1 move: play take. This is the quickest to force, and "
            "a slower one may pay more."
        )
        assert "exactly" not in str(solution)


def test_a_bound_is_tried_on_states_that_it_keeps_the_search_from():
    class Detour(Game):
        """The way by "short" takes 5 moves and that by "long" 7, but the bound climbs along the first."""

        players = 1

        def start(self):
            return "", 0

        def moves(self, state):
            return ["short", "long", "idle"] if not state[0] else ["on"]

        def play(self, state, move):
            return state[0] or move, state[1] + 1

        def outcome(self, state):
            return (1,) if state in (("short", 5), ("long", 7)) else None

        def moves_at_least(self, state):
            return {"": 7, "long": 7 - state[1], "short": 7 + state[1], "idle": 8}[state[0]]

    with pytest.raises(RulesError, match=r"gives 11, but one move leads to \('short', 5\), which solves"):
        solve(Detour(), within=7)
    with pytest.raises(RulesError, match=r"gives 11, but one move leads to \('short', 5\), which solves"):
        check_game(Detour(), max_states=50)


def test_the_headline_says_what_rests_on_the_bound():
    puzzle = Guided((4, 1, 3, 7, 2, 6, 0, 5, 8))
    first = str(solve(puzzle, solver="search")).splitlines()[0]
    assert first.startswith("The puzzle is solved in 6 moves")
    assert first.endswith("no solution is shorter holds only if `moves_at_least` never overestimates.")
    assert "only if `moves_at_least`" in repr(solve(puzzle, within=5))
    assert "proviso" not in solve(Sliding(puzzle.tiles), solver="search").details
