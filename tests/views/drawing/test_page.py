"""The page, in headless Chromium, from a local file."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from views.drawing.pictures import AWKWARD, Coins, Entry, Named

from gamesolve import GameTree, LimitError, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.matrix import Matrix
from gamesolve.games.penney import Penney
from gamesolve.games.pig import Pig
from gamesolve.games.tic_tac_toe import TicTacToe
from gamesolve.testing import TableGame, TableRow
from gamesolve.views.page import document, size
from gamesolve.views.page.document import page_html

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not program:
        give_up("There is no Chromium on the PATH.")
    if not find_spec("playwright"):
        give_up("There is no playwright. Run `uv run --group browser pytest`.")
    from playwright.sync_api import sync_playwright

    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-sandbox"] * as_root)


@pytest.fixture(scope="module")
def tabs(browser):
    """A desktop's and a phone's, offline and with the clock stopped, and whatever goes wrong in them."""
    trouble, pages = [], {}
    for phone in (False, True):
        page = pages[phone] = browser.new_page(offline=True, **(PHONE if phone else {}))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.url.endswith("/game.html") or trouble.append(request.url))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
    return pages, trouble


@pytest.fixture
def visit(tabs, tmp_path):
    """Opens a solution's page, which must not fail, or ask for any other file."""
    path, (pages, trouble) = tmp_path / "game.html", tabs

    def open_page(solution, phone=False):
        path.write_text(page_html(solution), encoding="utf-8")
        pages[phone].goto(path.as_uri())
        return pages[phone]

    trouble.clear()
    yield open_page
    assert not trouble


def text(page, name):
    return page.inner_text(f"#{name}")


def moves(page):
    return [each.split("\n") for each in page.locator(".move").all_inner_texts()]


def reply(page):
    page.clock.run_for(500)


def test_click_through_the_moves_and_back(visit):
    page = visit(solve(AddUp()))
    assert "wins in 11" in text(page, "verdict")
    assert [move[2:] for move in moves(page)] == [
        ["P1 wins in 10", "★ best"],
        ["P2 wins in 9"],
        ["P2 wins in 9"],
    ]
    for place in (2, 1, 0):
        page.locator(".move").nth(place).click()
    assert (text(page, "state"), text(page, "turn")) == ("6", "Player 2 to move.")
    page.click("#back")
    assert text(page, "state") == "5"
    page.locator("#trail button").nth(1).click()
    assert text(page, "state") == "3"
    page.click("#restart")
    assert text(page, "state") == "0" and page.is_disabled("#back")


def test_hidden_hints_give_nothing_away(visit):
    page = visit(solve(AddUp()))
    page.uncheck("#hints")
    assert not any(word in page.inner_text("body") for word in ("win", "best", "ladder"))
    looks = (
        "all => all.map(move => ['background', 'boxShadow'].map(name => getComputedStyle(move)[name]).join())"
    )
    assert len(set(page.locator(".move").evaluate_all(looks))) == 1


def test_the_computer_climbs_the_ladder_and_back_undoes_its_reply(visit):
    page = visit(solve(AddUp()))
    page.select_option("#seat", "1")
    for total, key in zip((1, 5, 9, 13, 17), "31223", strict=True):
        assert not moves(page)
        reply(page)
        assert (text(page, "state"), text(page, "turn")) == (str(total), "Your move.")
        page.keyboard.press(key)
    reply(page)
    assert (text(page, "turn"), text(page, "review")) == ("Game over: player 1 wins.", "")
    page.keyboard.press("Backspace")
    reply(page)
    assert text(page, "state") == "17"


def test_a_mistake_is_punished_and_named(visit):
    page = visit(solve(AddUp(9)))
    page.select_option("#seat", "0")
    for key in "111":
        page.keyboard.press(key)
        reply(page)
    assert text(page, "turn") == "Game over: player 2 wins."
    assert text(page, "review") == "Your first mistake was move 3 (add 1 and say 3). Better: add 3 and say 5."


def test_by_keyboard_alone(visit):
    page = visit(solve(AddUp(9)))
    for keys, total in (
        (["ArrowRight", "ArrowRight", "Enter"], "2"),
        (["ArrowLeft", "ArrowLeft", "Space"], "5"),
        (["Backspace"], "2"),
        (["p"], "5"),
        (["7"], "5"),
        (["r", "1"], "1"),
        (["ArrowRight", "Enter", "Tab", "Enter"], "1"),
    ):
        for key in keys:
            page.keyboard.press(key)
        assert text(page, "state") == total, keys
    page.keyboard.press("h")
    assert page.is_hidden("#answer")


def test_on_a_phone(visit):
    page = visit(solve(TicTacToe(symmetry=True), after="9,5,3"), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    sizes = page.locator("button:visible, select").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert min(sizes) >= 44
    page.locator(".move.best").tap()
    assert text(page, "state") == ". . X\n. O O\n. . X"


def test_text_stays_text(visit):
    page = visit(solve(Named()), phone=True)
    assert page.locator(".move strong").all_text_contents() == list(AWKWARD)
    assert text(page, "turn") == "<i>A</i> to move."
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.locator(".move").nth(8).click()
    assert text(page, "state") == AWKWARD[8]
    assert page.evaluate("window.ran") is None
    assert page.locator("img, b, i").count() == 0


def test_chance_is_picked_by_hand_or_drawn_with_its_probabilities(visit):
    page = visit(solve(Penney("HH,TT", bias="0.7")))
    assert page.is_hidden("#seat")
    assert [move[:2] for move in moves(page)] == [["H", "chance 7/10"], ["T", "chance 3/10"]]
    for draw, state in ((0.69, "H"), (0.71, "T")):
        page.evaluate("draw => { Math.random = () => draw; }", draw)
        page.keyboard.press("r")
        page.click("#auto")
        assert text(page, "state") == state


def test_dice_roll_themselves_in_play(visit):
    page = visit(solve(Pig(2)))
    page.evaluate("() => { Math.random = () => 0.99; }")
    page.select_option("#seat", "0")
    page.locator(".move.best").click()
    reply(page)
    assert text(page, "turn") == "Game over: you win."


def test_the_computer_mixes_at_a_joint_move(visit):
    page = visit(solve(Matrix([[3, -1, 9], [-2, 1, 9]])))
    assert page.locator("th small").all_inner_texts() == ["2/7", "5/7", "0", "3/7", "4/7"]
    for seat, draw, played in (
        ("0", 0.28, "2,1"),
        ("0", 0.29, "2,2"),
        ("0", 0.999, "2,2"),
        ("1", 0.42, "1,2"),
    ):
        page.evaluate("draw => { Math.random = () => draw; }", draw)
        page.keyboard.press("r")
        page.select_option("#seat", seat)
        page.locator(".move").nth(1).click()
        assert text(page, "news") == f"Played: {played}."


def test_the_score_includes_what_came_before(visit):
    page = visit(solve(Coins(), after="left"))
    assert text(page, "score") == "Score: 3 to player 1, 0 to player 2."
    for _ in range(3):
        page.click("#auto")
    assert (text(page, "turn"), text(page, "score")) == (
        "Game over: player 2 wins.",
        "Payoffs: 5 to player 1, 10 to player 2.",
    )


def test_equal_payoffs_are_stated(visit):
    page = visit(solve(Entry(), after="enter,fight"))
    assert text(page, "score") == "Payoffs: -1 to player 1, -1 to player 2."


def test_the_command_writes_one_file(cli):
    cli.text("draw add-up -o game.html --title", "<Ours>")
    assert os.listdir() == ["game.html"]
    assert "<title>&lt;Ours&gt;</title>" in Path("game.html").read_text("utf-8")


def test_a_large_game_is_refused_before_it_is_solved(cli):
    assert "limit is 20,000 positions" in cli.error(
        "draw connect-four --width 7 --height 6 -o a.html", code=3
    )
    assert not os.listdir()


@pytest.mark.parametrize(
    ("module", "limit", "enough"),
    [(size, "MOST_POSITIONS", 6), (size, "MOST_MOVES", 7), (document, "MOST_BYTES", 9999)],
)
def test_each_limit_binds(monkeypatch, module, limit, enough):
    monkeypatch.setattr(module, limit, enough)
    assert "<html" in page_html(solve(AddUp(3)))
    with pytest.raises(LimitError, match="too large for a page"):
        page_html(solve(AddUp(40)))


@pytest.mark.parametrize(
    ("endings", "said"),
    [
        ([(0, 0), (5, 9)], ["Game over.", "Payoffs: 0 to player 1, 0 to player 2."]),
        ([(1, -1), (5, 9)], ["Game over.", "Payoffs: 1 to player 1, -1 to player 2."]),
        ([(1,), (0,)], ["Game over: the puzzle is solved.", ""]),
        ([(0,), (1,)], ["Game over: the puzzle is not solved.", ""]),
    ],
)
def test_an_ending_is_told_in_words_that_fit_the_game(visit, endings, said):
    rows = (TableRow(moves={"a": 1, "b": 2}), *(TableRow(outcome=each) for each in endings))
    page = visit(solve(TableGame(rows, players=len(endings[0]))))
    page.locator(".move").first.click()
    assert [text(page, "turn"), text(page, "score")] == said


def test_a_page_with_hidden_information_shows_only_what_the_seat_sees(visit):
    def guess(secret):
        payoffs = {move: (1, -1) if move == secret else (-1, 1) for move in ("left", "right")}
        return ("Seeker", "<b>dark</b>", payoffs)

    hide = ("Hider", {"SECRET-l": guess("left"), "SECRET-r": guess("right")})
    page = visit(solve(GameTree(hide, names=["Seeker", "Hider"])))
    for _ in range(6):
        assert text(page, "state") == "<b>dark</b>" and "SECRET" not in page.inner_text("main")
        assert [move[:3] for move in moves(page)] == [
            [label, "expect 0", "play with chance 1/2"] for label in ("left", "right")
        ]
        page.keyboard.press("1")
        assert "SECRET" not in page.inner_text("main")
        page.click("text=Show what was hidden")
        found = "Hider: SECRET-l." in text(page, "news")
        assert text(page, "score").startswith(f"Payoffs: {1 if found else -1} to you")
        page.click("#restart")
    page.select_option("#seat", "1")
    assert [move[0] for move in moves(page)] == ["SECRET-l", "SECRET-r"]


def test_a_page_judges_a_move_by_what_could_be_known(visit):
    page = visit(solve("monty-hall"))
    page.keyboard.press("2")
    page.keyboard.press("2")
    assert "you could expect 1/3 from it, and 2/3" in text(page, "review")
    page.click("#back")
    assert text(page, "state").startswith("picked 2, shown")
