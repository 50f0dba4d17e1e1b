"""No slip of a finger or a key loses a game, and the address holds it."""

from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from views.page.visitor import on_both_screens

from gamesolve import solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.domineering import Domineering
from gamesolve.games.pig import Pig
from gamesolve.views.page.document import page_html

BOXES = "JSON.stringify(it.getBoundingClientRect())"


@pytest.fixture(scope="module")
def pig():
    """With a die of two faces, a draw of 0.9 throws a 2."""
    return solve(Pig(goal=7, sides=2))


@on_both_screens
def test_two_quick_taps_on_roll_are_one_roll(visit, pig):
    you = visit(pig)
    you.rig(0.9)
    you.sit("player 1")
    you.play("roll")
    point, places = you.find(".move", "roll"), you.each(".move", BOXES)
    you.tap(point)
    you.wait(150)
    assert you.each(".move", BOXES) == places and you.each(".move", "it.disabled") == [True, True]
    you.tap(point)
    you.wait()
    assert you["state"] == "player 1: 0\nplayer 2: 0\nthis turn: 4"


def test_a_second_tap_presses_nothing_that_takes_a_cards_place(visit):
    you = visit("kuhn-poker", hints=False)
    you.rig(0)
    you.tap(you.find(".move", "bet"))
    you.wait(150)
    you.tap(you.find(".offers button", "Review my moves"))
    assert "mistake" not in you["review"]
    you.wait()
    you.press(".offers button", "Review my moves")
    assert "mistake" in you["review"]


@pytest.mark.parametrize(
    "control",
    [
        "#back",
        "#forward",
        "#restart",
        "#auto",
        "#return",
        "label",
        "summary",
        "#seats :last-child",
        "#trail button",
    ],
)
def test_the_second_tap_on_any_control_does_nothing(visit, pig, control):
    you = visit(pig)
    you.rig(0.9)
    you.type(*"=" * 2)
    you.press("#restart")
    you.type(*"=" * 4, "Backspace", "Backspace")
    before, point = you.texts("main"), you.find(control)
    you.tap(point)
    you.wait(120)
    seen, address = you.texts("main"), you.address
    you.tap(point)
    assert before != seen == you.texts("main") and you.address == address


def test_a_double_tap_returns_to_a_finished_game(visit, pig):
    you = visit(pig)
    you.rig(0.9)
    you.sit("player 1")
    you.type(*"=" * 5)
    finished = you["position"]
    you.press("#restart")
    you.double_tap("#return")
    assert "Game over" in finished and you["position"] == finished


def test_a_double_tap_on_a_square_picks_it(visit):
    you = visit(Domineering(rows=3, columns=2))
    you.double_tap(".square")
    assert len(you.texts(".picked")) == 1
    you.tap(you.find(".square.next"))
    assert you["news"] == "Left: a1-a2.", "a quick tap on the next square is no double tap"


def test_enter_after_a_typed_move_presses_no_button_again(visit):
    you = visit(AddUp(9))
    for control in ("#restart", "#back", "#trail button"):
        you.tap(you.find(control))
        you.wait()
        you.type("1", "Enter")
        assert you["state"] == "1", control


def test_going_back_can_be_undone(visit, pig):
    you = visit(pig)
    you.rig(0.9)
    you.sit("player 1")
    you.play("roll", "roll")
    you.rig(0)
    for away, home, points in (("#back", "#forward", 2), ("#trail button", "#trail li:last-child button", 0)):
        you.press(away)
        assert you["state"].endswith(f"this turn: {points}")
        you.press(home)
        assert you["state"].endswith("this turn: 4")
    you.press("#restart")
    assert you["state"].endswith("this turn: 0")
    you.press("#return")
    assert you["state"].endswith("this turn: 4")


@on_both_screens
def test_reload_back_and_a_shared_link_keep_the_game(visit):
    you = visit(AddUp())
    you.sit("player 2")
    you.press("#hints")
    you.play("1", "2")
    seen, link = you.texts("main"), you.address
    assert (you["state"], you.seat, you["answer"]) == ("9", "player 2", "")
    you.page.reload()
    assert you.texts("main") == seen
    you.page.go_back()
    assert (you["state"], you.seat, you["answer"]) == ("5", "player 2", "")
    you.page.go_forward()
    assert you.texts("main") == seen
    assert you.open(link).texts("main") == seen


def test_a_reload_cannot_throw_the_die_again(visit, pig):
    you = visit(pig)
    you.rig(0)
    you.sit("player 1")
    you.rig(0, 0.9)
    you.tap(you.find(".move", "roll"))
    you.page.reload()
    assert you.texts("#trail .faint")[1].startswith("Chance: throw a 1 › Player 2: roll › Chance: throw a 2")


def test_the_address_keeps_a_hidden_deal_and_does_not_spell_it(visit):
    you = visit("kuhn-poker")
    you.rig(0.99)
    you.sit("player 2")
    seen, first = you.texts("main"), you.address
    assert you.open(first).texts("main") == seen
    assert you.address != first and len(you.address) == len(first)


def test_a_link_can_hide_the_hints(visit):
    you = visit(AddUp(9))
    assert you["answer"]
    you.open(you.address.partition("#")[0] + "#hints=off")
    assert not you["answer"] + you["verdict"] + you["notice"]


def test_a_bad_address_says_so_and_starts_afresh(visit):
    you = visit(AddUp(9))
    you.play("2")
    link = you.address
    you.open(link[:-5])
    assert "damaged" in you["notice"] and you["state"] == "0"
    other = visit(AddUp(10)).address.partition("#")[0]
    you.open(f"{other}#{link.partition('#')[2]}")
    assert "another game" in you["notice"] and you["state"] == "0"


def test_a_page_written_anew_without_answers_hides_them_on_reload(visit):
    you = visit(AddUp(9))
    you.play("2")
    Path(unquote(urlparse(you.address).path)).write_text(page_html(solve(AddUp(9)), hints=False), "utf-8")
    you.page.reload()
    assert (you["state"], you["answer"]) == ("2", "")


@on_both_screens
def test_arrows_leave_the_seat_alone_and_a_new_seat_is_a_new_game(visit):
    you = visit(AddUp(5))
    you.sit("player 1")
    you.type("ArrowDown", "ArrowRight", "ArrowRight", "Enter")
    assert (you.seat, you["turn"]) == ("player 1", "Game over: player 2 wins.")
    you.sit("player 2")
    assert (you["state"], you["turn"], you["review"]) == ("1", "Your move.", "")


def test_a_new_seat_in_a_tree_is_a_new_game(visit):
    you = visit("kuhn-poker")
    you.rig(0)
    you.play("bet")
    you.sit("player 2")
    you.type("ArrowLeft")
    assert (you.seat, you["turn"], you["review"]) == ("player 2", "Your move.", "")


def test_letters_play_moves(visit, pig):
    you = visit(pig)
    you.rig(0.9)
    you.sit("player 1")
    you.type("r", "R")
    assert you["state"].endswith("this turn: 4")
    you = visit("matching-pennies")
    you.sit("player 1")
    you.type("h")
    assert you["news"].startswith("You: H.") and you["answer"]


@pytest.mark.parametrize("screen", ["desktop"])
def test_by_keyboard_alone(visit):
    you = visit(AddUp(9))
    for keys, total in (
        (["ArrowRight", "ArrowRight", "Enter"], "2"),
        (["ArrowLeft", "ArrowLeft", "Space"], "5"),
        (["Backspace"], "2"),
        (["Shift+Backspace"], "5"),
        (["Backspace", "="], "5"),
        (["7", "r", "h", "p"], "5"),
        (["Tab", "Enter", "2"], "8"),
    ):
        you.type(*keys)
        assert you["state"] == total, keys
    you.type("?")
    assert not you["answer"]
