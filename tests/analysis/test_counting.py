from collections import Counter

import pytest
from hypothesis import given

from gamesolve import LimitError, UnsupportedError, count, solve
from gamesolve.analysis import counting
from gamesolve.games.add_up import AddUp
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.testing import TableGame, TableRow, random_games


def tree(game, state=0, depth=0):
    """The depth of each node, and whether it is a leaf."""
    row = game.rows[state]
    yield depth, not row.moves
    for move, following in row.moves.items():
        if row.probabilities.get(move, 1):
            yield from tree(game, following, depth + 1)


@given(random_games(chance=True, simultaneous=True, max_states=6) | random_games(players=3))
def test_counts_agree_with_the_tree(game):
    nodes, counts = list(tree(game)), count(game)
    by_depth = Counter(depth for depth, _ in nodes)
    assert counts.complete_games == sum(leaf for _, leaf in nodes)
    assert counts.tree_nodes == len(nodes)
    assert counts.longest == max(by_depth)
    assert counts.lines == tuple(by_depth[depth] for depth in range(1, counts.longest + 1))


def test_twenty_one(cli):
    counts = cli.json("solve add-up --count")["counts"]
    assert (counts["complete_games"], counts["tree_nodes"], counts["longest"]) == (223_317, 489_396, 21)
    assert counts["lines"][:3] == [3, 9, 27]
    assert "Complete games: 223,317" in cli.text("solve add-up --count")
    assert cli.json("solve add-up")["counts"] is None


@pytest.mark.parametrize("symmetry", [False, True])
def test_symmetry_changes_no_count(symmetry):
    counts = count(TicTacToe(symmetry))
    assert (counts.complete_games, counts.tree_nodes) == (255_168, 549_946)


def test_from_a_later_position():
    later = count(AddUp(18)).complete_games
    assert count(AddUp(), after=[3]).complete_games == count(solve(AddUp()).after(3)).complete_games == later
    assert count(solve(AddUp()), after="1,2").complete_games == later


def test_fixed_seats_keep_to_their_policy():
    assert count(solve(AddUp(), fix={0: "greedy", 1: "best"})).lines == (1,) * 10


def test_a_cycle_is_refused():
    with pytest.raises(UnsupportedError, match="cycle"):
        count(TableGame((TableRow(moves={"a": 0}),)))


def test_a_long_game_lists_only_its_first_turns(cli, monkeypatch):
    monkeypatch.setattr(counting, "MOST_TURNS", 40)
    counts = count(AddUp(20_000, "1-2"))
    assert (len(counts.lines), counts.longest) == (40, 20_000)
    assert "--json lists 40 turns" in cli.text("solve add-up --target 12000 --steps 1-3 --count")


def test_counts_too_large_to_hold(monkeypatch):
    monkeypatch.setattr(counting, "MOST_BITS", 8_000_000)
    with pytest.raises(LimitError, match="240 digits"):
        assert count(AddUp(10_000)).complete_games


def test_counts_beyond_64_bits():
    before, games = 1, 1
    for _ in range(199):
        before, games = games, before + games
    assert count(AddUp(200, "1-2")).complete_games == games


def test_counting_after_a_shortcut_stops_early(cli, monkeypatch):
    monkeypatch.setattr(counting, "MOST_STATES_AFTER_A_SHORTCUT", 100)
    assert "Counting has no shortcut" in cli.error("solve add-up --target 10^18 --count", code=3)
    assert cli.json("solve add-up --solver division --count")["counts"]["complete_games"] == 223_317
