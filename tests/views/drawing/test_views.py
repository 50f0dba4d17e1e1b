from fractions import Fraction
from graphlib import TopologicalSorter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from views.drawing.pictures import Coins, Entry, Picture

from gamesolve import InputError, LimitError, draw, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.matching_pennies import MatchingPennies
from gamesolve.games.matrix import Matrix
from gamesolve.games.penney import Penney
from gamesolve.games.pig import Pig
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.testing import random_games
from gamesolve.views.diagram import framing
from gamesolve.views.diagram.boxes import outline
from gamesolve.views.words import short_figure

LADDER = ["1", "5", "9", "13", "17", "21"]


@pytest.fixture(scope="module")
def tic_tac_toe():
    return solve(TicTacToe())


def is_bold(mark):
    return float(mark.style.get("penwidth") or 1) > 2


def is_cut_off(mark):
    return "dashed" in mark.style["style"]


def test_21_has_each_total_once_and_every_move():
    picture = Picture(draw(AddUp()))
    assert (len(picture.nodes), len(picture.edges)) == (22, 60)
    assert all(mark.lines == [str(int(head) - int(tail))] for (tail, head), mark in picture.moves.items())
    assert "The first player wins in 11 moves: say 1." in picture.heading


def test_the_ladder_stands_out_in_colour_text_and_line():
    picture = Picture(draw(AddUp()))
    fill = picture.states["1"].style["fillcolor"]
    assert [total for total, mark in picture.states.items() if mark.style["fillcolor"] == fill] == LADDER
    assert picture.states["5"].lines[1] == "mover loses in 8"
    assert picture.states["6"].lines[1] == "mover wins in 7"
    assert picture.states["21"].lines[1] == "last mover wins"
    assert all(is_bold(mark) == (head in LADDER) for (_, head), mark in picture.moves.items())


def test_only_the_fastest_win_is_stressed(tic_tac_toe):
    here = tic_tac_toe.after(1, 4, 2, 7)
    assert len(here.best_moves) > 1
    assert [mark.lines for *_, mark in Picture(draw(here, depth=1)).edges if is_bold(mark)] == [["3"]]


def test_the_strategy_has_one_move_for_the_winner_and_every_reply():
    picture = Picture(draw(AddUp(), view="strategy", style="boxes", max_nodes=50))
    for total in range(21):
        heads = [int(head) for tail, head in picture.moves if tail == str(total)]
        assert heads == ([total + 1, total + 2, total + 3] if total % 4 == 1 else [total + (1 - total) % 4])


def test_the_strategy_is_the_winners_unless_a_seat_is_named():
    def openings(**keywords):
        return [
            head for tail, head in Picture(draw(AddUp(8), view="strategy", **keywords)).moves if tail == "0"
        ]

    assert openings() == ["1", "2", "3"]
    assert openings(seat=0) == ["1"]


def test_a_strategy_at_a_joint_move_keeps_the_seats_own_mix():
    picture = Picture(draw(Matrix([[1, -1], [-1, 1], [-5, -5]]), view="strategy", seat=0))
    assert [mark.lines[0] for *_, mark in picture.edges] == [f"{r},{c} (1/4)" for r in "12" for c in "12"]


def test_a_chain_shows_its_loop_and_each_winning_chance():
    picture = Picture(draw(Penney("HTH,HHT")))
    assert picture.states["start"].lines[1:] == ["HTH wins 1/3", "HHT wins 2/3"]
    assert picture.states["HT"].lines[1:] == ["HTH wins 2/3", "HHT wins 1/3"]
    assert picture.moves["HT", "start"].lines == ["T (1/2)"]
    back = {move for move, mark in picture.moves.items() if mark.style.get("style") == "dashed"}
    assert back == {("HT", "start"), ("start", "start"), ("HH", "HH")}


def test_formulas_stand_in_for_numbers():
    picture = Picture(draw(Penney("HTH,HHT", bias="p")))
    assert picture.moves["HT", "start"].lines == ["T (1 - p)"]
    assert picture.states["start"].lines[2] == "HHT wins 1/(2 - p)"


def test_a_tree_loops_back_and_stops_where_the_winner_is_sure():
    picture = Picture(draw(Penney("HTH,HHT"), view="tree"))
    back = {move for move, mark in picture.moves.items() if mark.style.get("style") == "dashed"}
    assert back == {("start", "start"), ("HT", "start")}
    assert set(picture.moves) - back == {("start", "H"), ("H", "HH"), ("H", "HT"), ("HT", "HTH")}


def test_a_tree_names_a_run_by_all_its_tosses():
    picture = Picture(draw(Penney("HHT,THH"), view="tree"))
    assert set(picture.states) == {"start", "H", "T", "HH", "HT"}
    assert picture.states["HT"].lines[1:] == ["counts as T", "THH surely wins"]


def test_a_tree_is_unrolled():
    # The totals 0 to 5 are reached in 1, 1, 2, 4, 7 and 13 ways.
    assert len(Picture(draw(AddUp(5), view="tree", style="boxes", depth=5)).nodes) == 28


def test_the_four_kinds_of_state_differ_in_shape():
    pictures = Picture(draw(Pig(2))), Picture(draw(MatchingPennies(), view="graph"))
    assert len({mark.style["shape"] for picture in pictures for mark in picture.nodes.values()}) == 4


def test_a_joint_move_shows_its_table_and_mixes():
    lines = Picture(draw(Matrix([[3, -1], [-2, 1]]), view="graph")).nodes["n0"].lines
    assert lines[2:] == [
        *("1 (2/7)", "2 (5/7)"),
        *("1 (3/7)", "3, -3", "-1, 1"),
        *("2 (4/7)", "-2, 2", "1, -1"),
        "value 1/7, -1/7",
    ]


def test_a_large_joint_move_shows_only_its_mixes():
    rows = [[int(row == column) for column in range(7)] for row in range(7)]
    lines = Picture(draw(Matrix(rows), view="graph")).nodes["n0"].lines
    assert " ".join(lines).count("(1/7)") == 14
    assert "0, 0" not in lines


def test_several_equilibria_are_listed():
    lines = Picture(draw(Matrix([[2, 0], [0, 1]], [[1, 0], [0, 2]]), style="boxes")).nodes["n0"].lines
    assert "3 equilibria" in lines
    assert sorted(line.split("→ ")[1] for line in lines if "→" in line) == ["1, 2", "2, 1", "2/3, 2/3"]


def test_symmetric_boards_are_drawn_once():
    picture = Picture(draw(TicTacToe(symmetry=True), depth=2))
    assert len(picture.nodes) == 1 + 3 + 12
    assert [mark.lines for tail, _, mark in picture.edges if tail == "n0"] == [
        ["1, 3, 7, 9"],
        ["2, 4, 6, 8"],
        ["5"],
    ]


def test_a_graph_counts_points_to_come_and_a_tree_all_of_them():
    graph, tree = Picture(draw(Coins())), Picture(draw(Coins(), view="tree"))
    assert graph.states["(9, 1, 2)"].lines[1:] == ["P2 to move", "value 2, 10"]
    assert graph.moves["(3, 9, 1, 2)", "(9, 1, 2)"].lines == ["left", "P1 +3"]
    assert tree.states["(9, 1, 2)"].lines[1:] == ["P2 to move", "P2 wins in 3", "value 5, 10"]


def test_equal_payoffs_are_not_passed_off_as_a_plain_tie():
    states = Picture(draw(Entry(), style="boxes")).states
    assert (states["fight"].lines[-1], states["share"].lines[-1]) == ("payoffs -1, -1", "payoffs 1, 1")


def test_a_game_that_somebody_must_lose_is_no_tie():
    lines = Picture(draw(AddUp(misere=True, players=3))).states["0"].lines
    assert lines[1:] == ["mover loses 21/64", "next loses 43/128 (33.6%)", "previous loses 43/128 (33.6%)"]


def test_a_fixed_seat_plays_only_its_policy():
    picture = Picture(draw(solve(AddUp(), fix={0: "greedy"}), depth=1))
    assert list(picture.moves) == [("0", "3")]
    assert "held to the policy greedy" in picture.heading


def test_after_means_the_same_for_a_game_and_a_solution():
    assert draw(AddUp(), after="3,2").source == draw(solve(AddUp()), after=[3, 2]).source
    assert Picture(draw(AddUp(), after="3,2")).name("n0") == "5"


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_depth_cuts_and_marks_the_last_layer(tic_tac_toe, depth):
    picture, layers = Picture(draw(tic_tac_toe, depth=depth)), [1, 9, 72]
    assert len(picture.nodes) == sum(layers[: depth + 1])
    cut = [mark.lines[-1] for mark in picture.nodes.values() if is_cut_off(mark)]
    assert cut == [f"… {9 - depth} moves"] * layers[depth]
    assert "the picture stops here" in picture.heading


def test_a_best_move_that_is_cut_off_is_named(tic_tac_toe):
    picture = Picture(draw(tic_tac_toe.after(1), max_nodes=2))
    assert [mark.lines for *_, mark in picture.edges] == [["2"]]
    assert picture.nodes["n0"].lines[-1] == "… 7 more moves"
    assert "no room to draw the best move, 5." in picture.heading


@pytest.mark.parametrize("view", ["graph", "tree", "strategy"])
@pytest.mark.parametrize("game", [AddUp(10**18), AddUp(99, "1-10"), AddUp(500, "1-200")], ids=repr)
def test_the_default_is_small_and_marks_its_cuts(game, view):
    picture = Picture(draw(game, view=view, style="boxes"))
    assert 1 < len(picture.nodes) <= 60
    assert len(picture.edges) <= 130
    assert any(map(is_cut_off, picture.nodes.values()))


def test_the_node_limit_binds_only_a_game_that_is_larger(monkeypatch):
    for module in (framing, outline):
        monkeypatch.setattr(module, "MOST_NODES", 22)
    assert len(Picture(draw(AddUp(21), max_nodes=10**9)).nodes) == 22
    with pytest.raises(LimitError, match="at most 22 nodes"):
        draw(AddUp(22), max_nodes=10**9)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"view": "tre"}, "Did you mean tree"),
        ({"depth": -1}, "whole number from 0"),
        ({"depth": "2"}, "whole number from 0"),
        ({"max_nodes": 0}, "whole number from 1"),
        ({"seat": 0}, "only for the strategy view"),
        ({"view": "strategy", "seat": 2}, "no seat 2"),
        ({"after": "7"}, "not a legal move"),
    ],
)
def test_bad_requests_are_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        draw(AddUp(), **keywords)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(1, 128), "1/128"),
        (Fraction(583, 1000), "0.583"),
        (Fraction(-583, 10), "-58.3"),
        (Fraction(29, 10), "29/10"),
        (Fraction(10**9, 3 * 10**9 + 1), "≈0.3333"),
        (1 - Fraction(1, 3**16), "≈0.99999998"),
        (0.5305927, "0.5306"),
        (0.9999999, "0.9999999"),
        (-0.9999999, "-0.9999999"),
    ],
)
def test_figures_are_exact_or_visibly_rounded(number, text):
    assert short_figure(number) == text


GAMES = st.one_of(
    random_games(cycles=True),
    random_games(players=3),
    random_games(players=1, chance=True),
    random_games(choices=False, chance=True, cycles=True),
    random_games(chance=True, simultaneous=True, rewards=True),
)


def reachable_moves(game):
    """The pairs of states that a move joins, read from the game's own table."""
    pairs, pending = set(), [0]
    for state in pending:
        row = game.rows[state]
        for move, following in row.moves.items() if row.outcome is None else ():
            if (row.probabilities or {}).get(move, 1):
                pairs.add((str(state), str(following)))
                pending += [following] * (following not in pending)
    return pairs


@given(GAMES)
@settings(max_examples=60)
def test_a_graph_has_just_the_games_moves_and_only_back_edges_close_cycles(game):
    picture = Picture(draw(game, style="boxes", max_nodes=100))
    assert set(picture.moves) == reachable_moves(game)
    forward = TopologicalSorter()
    for tail, head, mark in picture.edges:
        if mark.style.get("style") != "dashed":
            forward.add(head, tail)
    forward.prepare()


@given(GAMES, st.sampled_from(["graph", "tree", "strategy"]), st.integers(1, 12))
@settings(max_examples=60)
def test_every_loose_end_is_marked(game, view, limit):
    picture = Picture(draw(game, view=view, style="boxes", max_nodes=limit))
    assert len(picture.nodes) <= limit
    tails = {tail for tail, _, _ in picture.edges}
    for node, mark in picture.nodes.items():
        assert node in tails or mark.style.get("peripheries") == "2" or mark.lines[-1][0] in "…↑"
