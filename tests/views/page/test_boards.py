"""Clicking a board, and how the page looks."""

import re

import pytest
from views.page.visitor import on_both_screens

from gamesolve import solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.connect_four import ConnectFour
from gamesolve.games.domineering import Domineering
from gamesolve.games.goofspiel import Goofspiel
from gamesolve.games.pig import Pig
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.games.toads_and_frogs import ToadsAndFrogs


class Boxes:
    """One player hides a coin in one of two boxes, and the other opens one."""

    def start(self):
        return ()

    def turn(self, picks):
        return len(picks)

    def moves(self, picks):
        return [0, 1]

    def play(self, picks, box):
        return (*picks, box)

    def outcome(self, picks):
        return None if len(picks) < 2 else (-1, 1) if picks[0] == picks[1] else (1, -1)

    def observe(self, picks, seat):
        return "? ?"

    def show(self, picks):
        return " ".join("o" if picks[:1] == (box,) else "." for box in (0, 1))

    def squares_to_click(self, picks, box):
        return [(0, 2 * box)]


def press_character(you, line, column):
    """Aims at what is drawn, not at the button that is meant to lie there."""
    you.tap(you.find(f"#state .line[style*='grid-row: {line + 1};'] span:nth-child({column + 1})"))
    you.wait()


def board(you):
    return you.each("#state .line", "it.textContent")


def marked(you):
    """The characters that lie within the marks of the last move."""
    within = """[...document.querySelectorAll('.line span')].filter(each => {
        const [a, b] = [each, it].map(element => element.getBoundingClientRect());
        return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) <= 1;
    }).map(each => each.textContent).join('').trim()"""
    return you.each(".last", within)


@on_both_screens
def test_a_square_plays_its_move_and_the_last_is_marked(visit):
    you = visit(solve(TicTacToe(), after="9,5,3,1"))
    press_character(you, 1, 2)
    assert board(you) == ["O . X", ". O .", ". . X"] and not marked(you)
    press_character(you, 0, 2)
    assert board(you) == ["O X X", ". O .", ". . X"] and marked(you) == ["X"]
    press_character(you, 1, 4)
    assert board(you) == ["O X X", ". O O", ". . X"] and marked(you) == ["O"]
    assert you.fits_the_screen and min(filter(None, you.each("button", "it.offsetHeight"))) >= 44


def test_any_part_of_a_column_drops_a_stone(visit):
    you = visit(ConnectFour(width=3, height=2))
    press_character(you, 0, 4)
    assert board(you) == [". . .", ". . X"] and marked(you) == ["X"]
    middles = "Math.round(it.getBoundingClientRect().x + it.getBoundingClientRect().width / 2)"
    assert you.texts(".heading") == ["0", "1", "2"]
    assert you.each(".heading", middles) == you.each(".square", middles)


def test_a_move_of_two_squares_takes_two_presses(visit):
    you = visit(Domineering(rows=3, columns=2))
    press_character(you, 2, 3)
    assert you["news"] == "Now pick one of the marked squares." and len(you.texts(".square.next")) == 2
    press_character(you, 1, 3)
    assert you["news"] == "Left: b1-b2." and marked(you) == ["L", "L"]


def test_sides_that_a_state_draws_alike_are_told_apart(visit):
    you = visit(Domineering(board="..#/..#/..."))
    you.play("a1-a2", "b3-c3")
    assert board(you) == ["  abc", "1 L.#", "2 L.#", "3 .RR"]
    assert len(set(you.each("[class*=side]", "getComputedStyle(it).backgroundColor"))) == 2
    you.press("#back")
    assert board(you)[-1] == "3 ..." and "wins in" in you["verdict"]
    for board_text in ("..#/..#/...", "..#../..#../..#.."):
        assert not re.search("[{|}]", visit(Domineering(board=board_text)).texts("main")[0])


def test_a_toad_is_picked_and_then_where_it_lands(visit):
    you = visit(ToadsAndFrogs("tf.t."))
    press_character(you, 0, 0)
    press_character(you, 0, 2)
    assert board(you) == [".ftt."]


def test_a_board_with_something_hidden_is_clicked_as_the_seat_sees_it(visit):
    you = visit(Boxes())
    you.rig(0.9)
    you.sit("player 2")
    assert board(you) == ["? ?"] and not marked(you)
    press_character(you, 0, 2)
    assert you["turn"] == "Game over: you win." and board(you) == [". o"]


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(each) / 255 for each in re.findall(r"\d+", colour)[:3]]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_it_follows_the_theme_and_can_be_read_in_both(visit):
    you = visit(AddUp(5))
    colours = "['color', 'backgroundColor'].map(name => getComputedStyle(it)[name])"
    for theme in ("dark", "light"):
        you.page.emulate_media(color_scheme=theme)
        for pair in you.each("body, .move, #verdict, #position", colours):
            ink, paper = map(luminance, pair)
            contrast = (ink + 0.05) / (paper + 0.05)
            assert (contrast if theme == "dark" else 1 / contrast) >= 4.5


@pytest.mark.parametrize("game", ["beer-quiche", "rock-paper-scissors", "ultimatum", Pig(4), Goofspiel(2)])
def test_a_page_fits_a_phone_with_its_first_card_in_sight(visit, game):
    you = visit(game)
    assert you.fits_the_screen and you.each(".move strong", "it.getBoundingClientRect().bottom")[0] <= 640
    if you.each("#rules", "it.open") == [False]:
        you.press("#rules > summary")
    assert you.texts("#rules > p")[0] and you.fits_the_screen
