"""Induction against naive oracles that read a game's table directly."""

from fractions import Fraction
from functools import cache

import pytest
from attrs import frozen
from hypothesis import assume, given, settings, strategies
from seeded_games import Tiered, answers, every_position, seeded_games

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, TIE, Game, InputError, UnsupportedError, count, solve
from gamesolve.compiler.kernels import Kernel
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import TableGame, TableRow, random_games


def mover_of(game, state, ply):
    return game.rows[state].turn if game.turn else ply % game.players


def ending_of(game, state, ply):
    row, seats = game.rows[state], range(game.players)
    if isinstance(row.outcome, tuple):
        return row.outcome
    if row.outcome is TIE or (row.outcome is None and not row.moves and game.reward):
        return (0,) * game.players
    if row.outcome is None and row.moves:
        return None
    if row.outcome is None and (game.turn or game.players == 1):
        return tuple(-1 if seat == mover_of(game, state, ply) else 1 for seat in seats)
    sign = -1 if row.outcome is LAST_MOVER_LOSES else 1
    return tuple(sign if seat == (ply - 1) % game.players else -sign for seat in seats)


def subgame_perfect(game, state, ply, tie_break):
    if (ending := ending_of(game, state, ply)) is not None:
        return ending
    row, mover, options = game.rows[state], mover_of(game, state, ply), []
    for move, following in row.moves.items():
        points = row.rewards.get(move, 0) if game.reward else 0
        if not isinstance(points, tuple):
            points = [points * (seat == mover) for seat in range(game.players)]
        future = subgame_perfect(game, following, ply + 1, tie_break)
        options.append([now + game.discount * then for now, then in zip(points, future, strict=True)])
    best = [each for each in options if each[mover] == max(option[mover] for option in options)]
    best = {"first": best[:1], "last": best[-1:], "uniform": best}[tie_break]
    return tuple(Fraction(sum(figures)) / len(best) for figures in zip(*best, strict=True))


@settings(max_examples=300)
@given(strategies.data())
def test_values_without_cycles(data):
    game = data.draw(
        random_games(
            players=data.draw(strategies.integers(1, 4)),
            rewards=data.draw(strategies.booleans()),
            zero_sum=data.draw(strategies.booleans()),
            discount=data.draw(strategies.sampled_from([1, Fraction(1, 2)])),
        )
    )
    # A game of costs has an oracle of its own, in the tests of dead ends.
    assume(not Rulebook(game).is_cost_game)
    tie_break = data.draw(strategies.sampled_from(["uniform", "first", "last"]))
    solution = solve(game, tie_break=tie_break)
    assert solution.solver == "induction"
    for state, seat in every_position(solution):
        assert solution.at(state, seat).value == subgame_perfect(game, state, seat or 0, tie_break)


def horizon_minimax(game):
    """Seat 0's payoff, and the plies, when play is cut off as a draw after so many moves."""

    @cache
    def best(state, ply, left):
        if (ending := ending_of(game, state, ply)) is not None:
            return ending[0], 0
        if not left:
            return 0, 0
        options = [best(each, (ply + 1) % game.players, left - 1) for each in game.rows[state].moves.values()]
        choose = max if mover_of(game, state, ply) == 0 else min
        payoff, plies = choose(options, key=lambda each: (each[0], -each[1] if each[0] > 0 else each[1]))
        return payoff, plies + 1

    return lambda state, seat: best(state, seat or 0, 2 * len(game.rows) + 1)


@settings(max_examples=300)
@given(strategies.sampled_from([1, 2]).flatmap(lambda count: random_games(players=count, cycles=True)))
def test_values_plies_and_progress_with_cycles(game):
    oracle = horizon_minimax(game)
    for where, solution in every_position(solve(game)).items():
        payoff, plies = oracle(*where)
        assert solution.value[0] == payoff
        assert not payoff or solution.plies == plies
        assert (solution.plies is None) == (solution.endless_probability == 1)
        # Following the strategies really ends the game, and just when it says.
        for _ in range(solution.plies or 0):
            assert not solution.finished
            solution = solution.after(*solution.strategies[solution.to_move])
        assert solution.finished == (solution.plies is not None)
        assert solution.value[0] == payoff


@settings(max_examples=120)
@given(
    strategies.one_of(
        random_games(max_states=12), random_games(players=1), random_games(cycles=True), seeded_games(Tiered)
    )
)
def test_the_loops_for_large_games_give_the_same(game):
    expected = solve(game, compiled=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kernel, "sized", lambda kernel, _steps: kernel.compiled)
        patch.setattr("gamesolve.graph.explorer._CLOSELY_CHECKED", 1)
        found = solve(game, compiled=False)
        in_loops = found.to_dict(), answers(found)
    assert in_loops == (expected.to_dict(), answers(expected))


@pytest.mark.parametrize("target", [21, 90])
def test_compiled_counts_within_a_word_and_beyond(monkeypatch, target):
    monkeypatch.setattr(Kernel, "sized", lambda kernel, _steps: kernel.compiled)
    games = [0, 0, 1]
    for _ in range(target):
        games.append(sum(games[-3:]))
    counts = count(Say(target))
    assert (counts.complete_games, counts.tree_nodes) == (games[-1], sum(games))


def test_compiled_grundy_values_past_what_a_word_holds(monkeypatch):
    monkeypatch.setattr(Kernel, "sized", lambda kernel, _steps: kernel.compiled)
    assert [solve(Say(89, most)).grundy for most in (9, 99)] == [9, 89]


@frozen
class Say(Game[int, int]):
    target: int = 21
    most: int = 3

    def start(self):
        return 0

    def moves(self, total):
        return range(1, min(self.most, self.target - total) + 1)

    def play(self, total, step):
        return total + step


def test_a_long_chain():
    solution = solve(Say(100_000, 1))
    assert (solution.states, solution.winner, solution.plies) == (100_001, 1, 100_000)


@pytest.mark.parametrize(("symmetry", "states"), [(False, 5478), (True, 765)])
def test_tic_tac_toe(symmetry, states):
    solution = solve(TicTacToe(symmetry))
    assert (solution.states, solution.tie_probability, solution.plies) == (states, 1, 9)
    assert solution.after(9).best_moves == (5,)
    assert solution.after(9, 8).best_moves == (3, 5, 6)


def test_at_asks_for_the_seat_only_where_several_are_possible():
    solution = solve(Say())
    assert solution.at(1).winner == 0
    assert [solution.at(10, seat).winner for seat in (0, 1)] == [0, 1]
    with pytest.raises(InputError, match="seat 0 or 1"):
        solution.at(10)


def test_the_entry_game():
    rows = [TableRow(moves={"out": 1, "enter": 2}), TableRow(outcome=(0, 2))]
    rows += [TableRow(moves={"fight": 3, "share": 4}), TableRow(outcome=(-1, -1)), TableRow(outcome=(1, 1))]
    solution = solve(TableGame(rows))
    assert (solution.value, solution.best_moves, solution.after("enter").best_moves) == (
        (1, 1),
        ("enter",),
        ("share",),
    )
    assert "payoffs 1 and 1" in str(solution)


def test_endless_play_splits_a_constant_total_and_a_tie_comes_before_it():
    looping = solve(TableGame([TableRow(moves={"lose": 1, "wait": 0}, turn=0), TableRow(outcome=(0, 1))]))
    assert (looping.value, looping.endless_probability) == ((Fraction(1, 2),) * 2, 1)
    tying = solve(
        TableGame([TableRow(moves={"loop": 1, "tie": 2}), TableRow(moves={"a": 1}), TableRow(outcome=TIE)])
    )
    assert (tying.best_moves, tying.plies) == (("tie", "loop"), 1)


def test_three_players_on_a_cycle_are_not_for_induction():
    rows = [TableRow(moves={"a": 0, "b": 1}), TableRow(outcome=LAST_MOVER_LOSES)]
    with pytest.raises(UnsupportedError, match="3 players on a cycle"):
        solve(TableGame(rows, players=3), solver="induction")


@frozen
class SetOrder(Game):
    """Both first moves lead to the set {1, 9}, which Python then lists in two orders."""

    players = 3

    def start(self):
        return None

    def moves(self, state):
        return ["up", "down"] if state is None else list(state)

    def play(self, state, move):
        return {"up": frozenset([1, 9]), "down": frozenset([9, 1])}.get(move, move)

    def outcome(self, state):
        return {1: LAST_MOVER_LOSES, 9: LAST_MOVER_WINS}.get(state)


def test_equal_states_may_list_their_moves_in_any_order():
    solution = solve(SetOrder())
    assert [solution.after(move).strategies[1] for move in ("up", "down")] == [{"9": 1}] * 2
