"""The hook `squares_to_click`: its faults are named, and a member that only shares its name is left alone."""

import pytest

from gamesolve import GameSolveWarning, RulesError, solve
from gamesolve.games.connect_four import ConnectFour
from gamesolve.games.domineering import Domineering
from gamesolve.games.toads_and_frogs import ToadsAndFrogs
from gamesolve.testing import check_game
from gamesolve.views.page.document import page_html

pytestmark = pytest.mark.usefixtures("no_runs")


class Lamps:
    def start(self):
        return "ooo"

    def moves(self, lamps):
        return [place for place, lamp in enumerate(lamps) if lamp == "o"]

    def play(self, lamps, place):
        return f"{lamps[:place]}.{lamps[place + 1 :]}"


class Clickable(Lamps):
    def __init__(self, squares):
        self._squares = squares

    def squares_to_click(self, lamps, place):
        return self._squares


class WithAField(Lamps):
    squares_to_click = 2


class WithAHelper(Lamps):
    def squares_to_click(self, lamps, place):
        return f"{lamps[:place]}.{lamps[place + 1 :]}"

    def play(self, lamps, place):
        return self.squares_to_click(lamps, place)


class WithOtherArguments(Lamps):
    def squares_to_click(self):
        return 3


class Redrawn(ToadsAndFrogs):
    def show(self, strips):
        return " ".join(strips)


def is_clickable(game):
    return '"clickable":true' in page_html(solve(game))


@pytest.mark.parametrize(
    ("squares", "complaint"),
    [
        (2, "returned 2. Return a list of"),
        ((0, 2), "gave 0 as a square"),
        ([(0, "2")], "as a square"),
        ([(0, range(0, 3, 2))], "as a square"),
        ([(1, 0)], "off the board: the lines are 0 to 0"),
        ([(0, 3)], "off the board: the columns are 0 to 2"),
        ([(0, -1)], "off the board"),
    ],
)
def test_a_fault_fails_the_check_and_leaves_the_page_with_cards_alone(squares, complaint):
    with pytest.raises(RulesError, match=complaint):
        check_game(Clickable(squares))
    with pytest.warns(GameSolveWarning, match=f"cannot be clicked.*{complaint}"):
        assert not is_clickable(Clickable(squares))


@pytest.mark.parametrize(
    "game",
    [Clickable([(0, range(3))]), ConnectFour(width=2, height=2), Domineering(2, 2), ToadsAndFrogs("t.f")],
)
def test_a_sound_hook_passes(game):
    assert not check_game(game).notes and is_clickable(game)


@pytest.mark.parametrize("game", [WithAField(), WithAHelper(), WithOtherArguments(), Redrawn("t.f")])
def test_what_is_not_the_hook_is_left_alone(game):
    notes = check_game(game).notes
    assert not is_clickable(game)
    is_noted = any("does not make the board clickable" in each for each in notes)
    assert is_noted != isinstance(game, WithAField)
