"""The line of best play, where only the winner was proved."""

from gamesolve import LAST_MOVER_WINS, solve
from gamesolve.solvers.search import totals
from gamesolve.testing import TableGame, TableRow


def test_a_loop_that_the_proof_never_met_is_cut_out(monkeypatch):
    """State 3 is proved by `on`, which is known from state 7. By the end, `back` is known to win too."""
    monkeypatch.setattr(totals, "_MOST_LISTED", 1)
    to_the_loop = [{"a": 1, "b": 4}, {"fail": 6, "x": 2}, {"y": 3}, {"back": 5, "on": 8}, {"z": 5}, {"w": 1}]
    to_the_end = [{"p": 7, "q": 10}, {"on": 8}, {"on": 9}, {"out": 14}]
    ways = [*to_the_loop, *to_the_end, {"z": 11}, {"z": 12}, {"z": 13}, {"out": 14}]
    game = TableGame([*(TableRow(moves=moves) for moves in ways), TableRow(outcome=LAST_MOVER_WINS)])
    assert solve(game, winner_only=True).line == ("a", "x", "y", "on", "on", "out")
