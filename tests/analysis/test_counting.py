from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given

from gamesolve import LimitError, count, solve
from gamesolve.analysis import counting
from gamesolve.games.add_up import AddUp
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.results.verdict import verdict_of
from gamesolve.rules.dead_ends import STUCK
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import random_games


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


def endings(game, state=0, seat=0):
    """The length and the totals of each complete game, by the plain rules. None stands for being stuck."""
    rules = Rulebook(game)
    stage = rules.stage(state, seat if rules.rotates else None)
    if stage.payoffs is not None:
        yield 0, None if stage.payoffs is STUCK else stage.payoffs
    for move in stage.moves:
        scored = rules.scored_by(state, move, stage.mover)
        for length, later in endings(game, game.play(state, move), (seat + 1) % game.players):
            yield length + 1, later and tuple(a + b for a, b in zip(scored, later, strict=True))


@given(
    random_games(chance=True, simultaneous=True, max_states=6)
    | random_games(players=3)
    | random_games(players=3, rewards=True)
    | random_games(players=1, rewards=True)
    | random_games(rewards=True, zero_sum=False)
)
def test_wins_and_ties_agree_with_the_tree(game):
    # A lone player is measured against a rival who has 0.
    totals = [(*each, 0)[: max(2, game.players)] for _, each in endings(game) if each]
    leaders = [[seat for seat, own in enumerate(each) if own == max(each)] for each in totals]
    counts = count(game)
    assert counts.wins == tuple(leaders.count([seat]) for seat in range(game.players))
    assert counts.ties == sum(len(each) > 1 for each in leaders)


@given(random_games(players=1, cycles=True, max_states=7))
def test_shortest_solutions_agree_with_trying_every_line(game):
    lines, solutions = [0], Counter()
    for length in range(len(game.rows)):
        paid = (Rulebook(game).stage(state, 0 if game.turn is None else None).payoffs for state in lines)
        solutions.update((-each[0], length) for each in paid if each and each[0] > 0)
        lines = [following for state in lines for following in game.rows[state].moves.values()]
    if solutions or verdict_of(solve(game)).is_puzzle:
        assert count(game).best_lines == solutions[min(solutions, default=None)]


@given(random_games(cycles=True, max_states=7))
def test_quickest_wins_agree_with_following_every_best_move(game):
    def lines(here):
        best = [each for each in here.moves if (each.value, each.plies) == (here.value, here.plies)]
        return sum(lines(here.after(each)) for each in best) or 1

    solution = solve(game)
    assert count(game).best_lines == (None if solution.winner is None else lines(solution))


def test_published_counts(cli):
    for symmetry in (False, True):
        counts = count(TicTacToe(symmetry))
        assert (counts.wins, counts.ties, counts.best_lines) == ((131_184, 77_904), 46_080, None)
    assert count(TicTacToe(), after=[5]).wins == count(solve(TicTacToe()).after(5)).wins == (15_648, 5_616)
    # The winner has one move each time, and the loser any of three, five times over.
    assert cli.json("solve add-up --count")["counts"]["best_lines"] == 3**5
    assert cli.json("solve add-up --count --solver search")["counts"]["best_lines"] == 3**5
    assert "77,904 and 46,080 are ties" in cli.text("solve tic-tac-toe --count")


def test_on_a_cycle_only_the_best_lines_are_counted(cli):
    hanoi = Path(__file__).parents[1] / "as_written/hanoi.py"
    counts = cli.json("solve --count", hanoi, "--discs", 3, "--pegs", 3)["counts"]
    assert counts.pop("best_lines") == 1 and "cycle" in counts.pop("notes")[0]
    assert counts == dict.fromkeys(["complete_games", "tree_nodes", "longest", "lines", "wins", "ties"])


def test_too_many_scores_leave_the_other_counts(cli, monkeypatch):
    monkeypatch.setattr(counting, "MOST_SCORES_FOLLOWED", 3)
    counts = cli.json("solve --count", Path(__file__).parents[2] / "docs/examples/coin_row.py")["counts"]
    assert counts["complete_games"] and counts["wins"] is None and "over 3 scores" in counts["notes"][0]


def test_a_long_game_lists_only_its_first_turns(cli, monkeypatch):
    monkeypatch.setattr(counting, "MOST_TURNS", 40)
    counts = count(AddUp(2000, "1-2"))
    assert (len(counts.lines), counts.longest) == (40, 2000)
    assert "--json lists 40 turns" in cli.text("solve add-up --target 1200 --steps 1-3 --count")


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


def test_a_game_with_one_loser_is_not_called_a_tie(cli):
    text = cli.text("solve add-up --players 3 --misere --target 6 --count")
    assert "24 have no lone winner" in text
    assert "are ties" not in text
