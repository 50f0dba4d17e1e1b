"""Partizan games, solved by their values and held against induction."""

from pathlib import Path

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st
from partizan_oracle import all_small_trees, tree_of, trees, value_of

import gamesolve
from gamesolve import LAST_MOVER_LOSES, TIE, GameValue, Partizan, RulesError, UnsupportedError, solve
from gamesolve.games.domineering import Domineering
from gamesolve.solvers.conway.game_value import form_of
from gamesolve.solvers.conway.sum_search import SumSearch
from gamesolve.solvers.sums import answering, valuation
from gamesolve.testing import check_game

CLASSES = {(0, 0): "L", (1, 1): "R", (0, 1): "N", (1, 0): "P"}


@frozen
class Taking(Partizan):
    heaps: tuple = (3,)

    def start(self):
        return self.heaps

    def moves_for(self, heaps, seat):
        return [(h, take) for h, size in enumerate(heaps) for take in ((1, 3), (2, 3))[seat] if take <= size]

    def play(self, heaps, move):
        return tuple(size - move[1] * (h == move[0]) for h, size in enumerate(heaps))


class Split(Taking):
    def parts(self, heaps):
        return [(size,) for size in heaps]


@frozen
class Trees(Partizan):
    """A sum of games that are given as trees."""

    trees: tuple

    def start(self):
        return self.trees

    def moves_for(self, trees, seat):
        return [(part, seat, n) for part, tree in enumerate(trees) for n in range(len(tree[seat]))]

    def play(self, trees, move):
        part, seat, n = move
        return (*trees[:part], trees[part][seat][n], *trees[part + 1 :])

    def parts(self, trees):
        return [(tree,) for tree in trees]


@pytest.fixture
def values_only(monkeypatch):
    """Small games are answered as large ones are, with no help from induction."""
    monkeypatch.setattr(answering, "MOST_MOVES_EXPLORED", -1)


def test_taking_1_or_3_against_2_or_3():
    found = [solve(Taking((heap,))).details for heap in range(12)]
    assert [each["canonical_form"] for each in found[:4]] == ["0", "1", "{1|0}", "{0,{1|0}|0}"]
    assert "".join(each["outcome_class"] for each in found) == "PLNN" + "L" * 8


@settings(max_examples=40)
@given(st.lists(trees, min_size=1, max_size=3).map(tuple))
def test_winners_and_best_moves_agree_with_induction_with_each_side_starting(values_only, parts):
    by_values, by_induction = solve(Trees(parts)), solve(Trees(parts), solver="induction")
    assert (by_values.solver, by_values.states) == ("sums", None)
    assert by_values.game_value == sum(map(value_of, parts))
    ours, theirs = ([each.at(parts, seat) for seat in (0, 1)] for each in (by_values, by_induction))
    assert by_values.details["outcome_class"] == CLASSES[theirs[0].winner, theirs[1].winner]
    for one, other in zip(ours, theirs, strict=True):
        assert (one.winner, set(one.best_moves)) == (other.winner, set(other.best_moves))


def test_the_hottest_part_need_not_be_the_place_to_play():
    solution = solve(Trees(tuple(tree_of(GameValue(text)) for text in ("{3||1|-4}", "{0|-3}"))))
    assert [part for part, _, _ in solution.best_moves] == [1]
    assert "Left wins by playing in part 2" in str(solution) and "Part 1 is hotter" in str(solution)


def test_the_answer_leads_with_its_meaning(cli):
    text = cli.text("solve domineering --rows 3 --columns 4")
    assert text.startswith(
        "Right wins whoever starts: the position is worth -3/2, a move and a half to Right."
    )
    found = cli.json("solve domineering --board '..#.../..#...'")["details"]
    assert [(part["canonical_form"], part["temperature"]) for part in found["parts"]] == [
        ("+-1", "1"),
        ("{2|-1/2}", "5/4"),
    ]
    assert GameValue(found["move_values"]["e1-e2"]) == GameValue("2 +-1")


def test_parts_reach_sums_that_no_graph_could_hold():
    solution = solve(Split((3, 4, 5) * 5))
    assert solution.game_value == 5 * solve(Taking((3, 4, 5))).game_value
    assert solution.states is None and solution.winner == 0


@settings(max_examples=50)
@given(st.lists(trees | all_small_trees, min_size=2, max_size=4))
def test_playing_a_sum_out_agrees_with_adding_it_up(parts):
    values = list(map(value_of, parts))
    for last in (0, -sum(value.mean for value in values)):
        forms, total = list(map(form_of, [*values, last])), sum(values) + last
        wins = [SumSearch().wins_moving_first(forms, seat) for seat in (0, 1)]
        assert wins == [not total <= 0, not total >= 0]


def test_a_sum_too_complex_for_a_form_still_has_its_winner_and_its_moves(monkeypatch, values_only):
    game = Trees(
        tuple(tree_of(GameValue(f"{{{a}||{b}|-{c}}}")) for a, b, c in [(9, 2, 7), (5, 1, 11), (4, -3, 8)])
    )
    with monkeypatch.context() as patch:
        patch.setattr(valuation, "WORK_FOR_SUMS", 1)
        patch.setattr(valuation, "_WORK_FOR_ANY_SUM", 1)
        searched = solve(game)
        assert searched.details["canonical_form"] is None and "too much work" in str(searched)
    added = solve(game)
    assert searched.best_moves == added.best_moves and set(searched.explanation) <= set(added.explanation)
    assert all(searched.details[key] == added.details[key] for key in ("outcome_class", "mean", "parts"))


class Circling(Taking):
    def play(self, heaps, move):
        return heaps if move[1] == 2 else super().play(heaps, move)


class Misere(Split):
    misere = True


class LastLoses(Split):
    def outcome(self, heaps):
        return None if any(heaps) else LAST_MOVER_LOSES


class Tied(Taking):
    def outcome(self, heaps):
        return None if any(heaps) else TIE


class Runaway(Taking):
    """Left could go on for ever, if Right did not have to move between."""

    def moves_for(self, heaps, seat):
        return [] if seat else [(0, -heaps[0] << 64)]


@pytest.mark.parametrize(
    "game, winner, reason",
    [
        (Circling((2,)), 0, "it has a cycle"),
        (Misere((1,)), 1, "misère"),
        (LastLoses((1,)), 1, "misère"),
        (Tied((1,)), None, "not every ending"),
        (Runaway((1,)), 0, "keep growing"),
    ],
)
def test_outside_the_theory_there_is_the_ordinary_answer_and_a_note(game, winner, reason):
    solution = solve(game)
    assert (solution.solver, solution.winner, solution.game_value) == ("induction", winner, None)
    assert solution.details["canonical_form"] is None and reason in solution.notes[0]
    with pytest.raises(UnsupportedError, match=reason):
        solve(game, solver="sums")


@pytest.mark.parametrize("size", [(1, 2), (2, 2), (2, 3), (3, 3), (3, 4)])
def test_search_and_induction_agree_on_misere_play(size):
    game = Domineering(*size, misere=True)

    def wins(free, seat):
        moves = game.moves_for(free, seat)
        return not moves or any(not wins(free ^ move, 1 - seat) for move in moves)

    found = [solve(game, solver=name) for name in ("search", "induction")]
    assert {(each.winner, each.plies) for each in found} == {(1 - wins(game.start(), 0), found[1].plies)}


def test_other_solvers_keep_the_players_apart():
    game = Domineering(3, 4)
    assert solve(game, solver="search").winner == 1
    assert solve(Domineering(4, 3), solver="search").winner == 0
    assert solve(game, solver="induction").grundy is None
    assert "a seat is fixed" in solve(game, fix={"Right": "random"}).notes[0]
    with pytest.raises(UnsupportedError, match="same moves"):
        solve(game, solver="sprague-grundy")
    # Left has 2 dominoes on a 2x2 board, and then Right has none.
    assert gamesolve.count(Domineering(2, 2)).complete_games == 2


class ByRows(Domineering):
    def parts(self, free):
        return [part for part in (free & 31, free & ~31) if part]


class Turning(Domineering):
    def canonical(self, free):
        return min(free, self.negative(free))


class Unturned(Domineering):
    def negative(self, free):
        return free


class NoList(Taking):
    def parts(self, heaps):
        return 3


@pytest.mark.parametrize("run", [solve, check_game])
@pytest.mark.parametrize(
    "game, culprit",
    [
        (ByRows(), "`parts` gives"),
        (Turning(), "`canonical` gives"),
        (Unturned(), "`negative`"),
        (NoList(), "`parts` returned 3"),
    ],
)
def test_a_wrong_shortcut_is_caught(values_only, run, game, culprit):
    with pytest.raises(RulesError, match=culprit):
        run(game)


def test_a_partizan_game_cannot_choose_its_turns():
    class Greedy(Taking):
        def turn(self, heaps):
            return 0

    with pytest.raises(RulesError, match="alternate"):
        solve(Greedy())


@pytest.mark.parametrize("size", [(3, 4), (4, 5)])
def test_a_save_keeps_the_values(tmp_path, size):
    solution = solve(Domineering(*size), save=tmp_path)
    loaded = gamesolve.load(tmp_path)
    assert str(loaded) == str(solution) and loaded.details == solution.details
    line = ("b1-b2", "c3-d3", "a1-a2")
    assert loaded.after(*line).game_value == solution.after(*line).game_value is not None


def test_play_draw_and_sweep(cli):
    assert "You win" in cli.text("play domineering --rows 2 --columns 2", input="a1-a2\n")
    cli.text("draw domineering --rows 2 --columns 3 -o d.svg")
    assert "{2|−1/2}" in Path("d.svg").read_text("utf-8")
    rows = cli.json("sweep domineering --rows 2 --vary columns=2..5")
    assert [row["canonical_form"] for row in rows] == ["+-1", "{2|-1/2}", "Miny(2)", "1/2"]
    assert "canonical_form" in cli.text("sweep domineering --rows 2 --vary columns=2..3 --csv")
