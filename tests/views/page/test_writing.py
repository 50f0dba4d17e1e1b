"""Writing a page, which needs no browser."""

import os
import re
from pathlib import Path

import pytest

from gamesolve import InputError, LimitError, solve
from gamesolve.games.add_up import AddUp
from gamesolve.views.page import document, size
from gamesolve.views.page.document import page_html


def test_the_command_writes_one_file(cli):
    cli.text("draw add-up -o game.html --title", "<Ours>")
    assert os.listdir() == ["game.html"]
    assert "<title>&lt;Ours&gt;</title>" in Path("game.html").read_text("utf-8")


@pytest.mark.parametrize("game", ["add-up", "monty-hall"])
def test_no_answers_turns_the_hints_off_even_without_a_script(cli, game):
    cli.text(f"draw {game} --no-answers -o game.html")
    written = Path("game.html").read_text("utf-8")
    assert written == page_html(solve(game), hints=False)
    for page, tells in ((written, False), (page_html(solve(game)), True)):
        assert ("wins" in re.search("<noscript>.*</noscript>", page, re.DOTALL)[0]) == tells


def test_part_of_a_solution_is_refused(cli):
    assert "Leave out --within" in cli.error("draw add-up --within 3 -o a.html") and not os.listdir()
    with pytest.raises(InputError, match="Leave out --winner-only"):
        page_html(solve(AddUp(), winner_only=True))


class Pegs:
    """Its states and moves are lists."""

    def start(self):
        return [0, 0]

    def moves(self, pegs):
        return [[place] for place in range(2) if not pegs[place]]

    def play(self, pegs, move):
        pegs[move[0]] = 1
        return pegs

    def show(self, pegs):
        return "".join(map(str, pegs))

    def describe(self, pegs, move):
        pegs.append(move.pop())
        return f"make it {pegs}"

    def squares_to_click(self, pegs, move):
        return [(0, move.pop())]


@pytest.mark.parametrize("solver", [None, "hidden"])
def test_hooks_are_given_the_authors_own_kind_of_state(solver):
    assert '"phrase":"make it [0, 0, 1]"' in page_html(solve(Pegs(), solver=solver))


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
