import re
from contextlib import suppress
from fractions import Fraction

import pytest
from attrs import frozen
from hypothesis import given, settings, strategies
from seeded_games import Alone, ExtraTurns, PaidBySeat, Untiered, answers, every_position, seeded_games

from gamesolve import LAST_MOVER_WINS, Game, UnsupportedError, solve
from gamesolve.games.connect_four import ConnectFour
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.search import totals
from gamesolve.testing import TableGame, TableRow, random_games

KEYS = ("value", "plies", "winner", "best_moves")


def agrees_or_refuses(game, may_cycle, **options):
    expected = solve(game, compiled=False)
    try:
        found = answers(solve(game, solver="search", **options), KEYS)
    except UnsupportedError as error:
        leads = [
            each.value[0] - sum(each.value[1:]) for each in every_position(expected).values() if each.finished
        ]
        named = re.search(r"a player can end (-?\d+/\d+) ahead", str(error))
        assert named and abs(Fraction(named[1])) in map(abs, leads)
        return
    for where, (value, plies, winner, best) in answers(expected, KEYS).items():
        assert [found[where][0], found[where][2], set(found[where][3])] == [value, winner, set(best)]
        # Induction takes the shortest tie only in a game with cycles.
        if not may_cycle or winner is not None:
            assert found[where] == [value, plies, winner, best]


@given(strategies.data(), strategies.booleans(), strategies.sampled_from([1, 2]))
def test_search_equals_induction(data, cycles, players):
    game = data.draw(random_games(players=players, cycles=cycles, max_states=10))
    agrees_or_refuses(game, cycles)


@given(strategies.data(), strategies.sampled_from([1, 2]))
def test_search_with_rewards_gives_inductions_values_or_says_that_totals_vary(data, players):
    game = data.draw(random_games(players=players, rewards=True, max_states=8))
    expected = solve(game)
    try:
        found = solve(game, solver="search")
    except UnsupportedError as error:
        assert re.search(r"can (end|share) -?\d+/\d+", str(error)) or (
            "total" in str(error) and expected._table.answers.graph.totals is None
        )
        return
    assert [each.value for each in (found, *found.moves)] == [
        each.value for each in (expected, *expected.moves)
    ]


@settings(max_examples=20)
@given(seeded_games(Untiered, PaidBySeat, ExtraTurns, Alone), strategies.booleans())
def test_search_is_right_with_a_tiny_table_compiled_or_not(game, compiled):
    agrees_or_refuses(game, game.seed % 2, compiled=compiled, memory=1)


def test_search_finds_the_larger_win_behind_a_plain_one():
    rows = [
        TableRow(moves={"quick": 1, "rich": 2}),
        TableRow(outcome=LAST_MOVER_WINS),
        TableRow(moves={"a": 3}),
        TableRow(moves={"a": 4}),
        TableRow(outcome=(5, -5)),
    ]
    solution = solve(TableGame(rows), solver="search")
    assert (solution.value, solution.best_moves, solution.states) == ((5, -5), ("rich",), None)


def test_search_and_layers_agree_on_connect_four():
    searched, listed = solve(ConnectFour(5, 4), solver="search", memory=10**7), solve(ConnectFour(5, 4))
    assert searched.compiled
    assert searched.moves == listed.moves
    assert searched.after(0, 1, 1).moves == listed.after(0, 1, 1).moves


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("penney", "chance moves"),
        ("matching-pennies", "simultaneous moves"),
        ("add-up --players 3", "3 players"),
        ("goofspiel --cards 2", "chance moves"),
    ],
)
def test_search_refuses_by_name(cli, line, reason):
    assert reason in cli.error(f"solve {line} --solver search")


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([TableRow(moves={"a": 1, "b": 2}), TableRow(outcome=(1, 0)), TableRow(outcome=(2, 5))], "total"),
        ([TableRow(moves={"a": 1}), TableRow(outcome=(Fraction(1, 3), 0))], "whole leads"),
    ],
)
def test_search_refuses_what_it_meets(rows, reason):
    with pytest.raises(UnsupportedError, match=reason):
        solve(TableGame(rows), solver="search")


def test_search_stops_at_max_states(cli):
    assert "--max-states" in cli.error("solve connect-four --solver search --max-states 500", code=3)


@frozen
class Pruned(Game):
    """Whoever cashes in gets 6 of 10. Going on to the end pays both far more."""

    end: int

    def start(self):
        return 0, False

    def moves(self, state):
        return ["cash", "go"]

    def play(self, state, move):
        return state[0] + 1, move == "cash"

    def outcome(self, state):
        count, stopped = state
        if stopped:
            return (6, 4) if count % 2 else (4, 6)
        return (count, count) if count == self.end else None


def test_an_ending_that_the_search_passes_over_is_sought_or_allowed_for():
    assert solve(Pruned(30)).value == (30, 30)
    with pytest.raises(UnsupportedError, match="total"):
        solve(Pruned(30), solver="search")
    first, *_, last = str(solve(Pruned(2000), solver="search")).splitlines()
    assert "That holds only if the two payoffs always add up to 10" in first
    assert "exactly" not in last


@given(random_games(zero_sum=False, max_states=7), strategies.booleans())
def test_a_value_without_a_proviso_is_that_of_plain_minimax(game, is_listed):
    rules = Rulebook(game)

    def values(position):
        """All that best play can come to, however a mover chooses among moves that pay it alike."""
        stage = rules.stage(*position)
        if stage.payoffs is not None:
            return {stage.payoffs}
        options = [values(rules.play(position, move)) for move in stage.moves]
        sure_of = max(min(each[stage.mover] for each in option) for option in options)
        return {each for option in options for each in option if each[stage.mover] >= sure_of}

    with pytest.MonkeyPatch.context() as patch, suppress(UnsupportedError):
        patch.setattr(totals, "_MOST_LISTED", 3000 if is_listed else 1)
        patch.setattr(totals, "_PLAYS", 0)
        found = solve(game, solver="search")
        assert found.value in values(rules.start()) or (not is_listed and "proviso" in found.details)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_cycle_that_scores_for_ever_is_refused(seat):
    point = (-1, 1) if seat else (1, -1)
    rows = [
        TableRow(turn=seat, moves={"round": 1, "out": 2}, rewards={"round": (0, 0), "out": point}),
        TableRow(turn=seat, moves={"back": 0}, rewards={"back": point}),
        TableRow(outcome=(0, 0)),
    ]
    with pytest.raises(UnsupportedError, match="cycles and rewards"):
        solve(TableGame(rows), solver="search")
