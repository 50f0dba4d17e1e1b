from fractions import Fraction
from pathlib import Path

import pytest
from views.drawing.pictures import Picture

from gamesolve import solve
from gamesolve.games.penney import Penney


def beats(cli, arguments=""):
    cli.text(f"penney beats {arguments} -o beats.dot")
    return Picture(Path("beats.dot").read_text("utf-8"))


def stressed(picture):
    return {move for move, mark in picture.moves.items() if mark.style.get("penwidth")}


def test_the_best_replies_are_the_published_ones(cli):
    picture = beats(cli, "--length 3")
    published = {
        ("THH", "HHH"): "7 to 1",
        ("THH", "HHT"): "3 to 1",
        ("HHT", "HTH"): "2 to 1",
        ("HHT", "HTT"): "2 to 1",
    }
    swap = str.maketrans("HT", "TH")
    published |= {
        (one.translate(swap), other.translate(swap)): odds for (one, other), odds in published.items()
    }
    assert {move: mark.lines[0] for move, mark in picture.moves.items()} == published
    assert stressed(picture) == {("THH", "HHT"), ("HHT", "HTT"), ("HTT", "TTH"), ("TTH", "THH")}


def test_with_a_bias_each_arrow_agrees_with_the_solver(cli):
    picture = beats(cli, "--bias 0.6")
    assert len(picture.edges) == 8
    for (winner, loser), mark in picture.moves.items():
        chance = solve(Penney([winner, loser], bias="0.6")).win_probability[0]
        assert Fraction(mark.lines[1].strip("()")) == chance > 0.5


def test_two_letters_make_no_cycle(cli):
    picture = beats(cli, "--length 2")
    assert set(picture.moves) == {("TH", "HH"), ("HT", "TT")}
    assert not stressed(picture)
    assert "No pattern beats HT or TH." in picture.heading


def test_a_coin_that_always_shows_heads(cli):
    assert {(one, mark.lines[0]) for (one, _), mark in beats(cli, "--bias 1").moves.items()} == {
        ("HHH", "always")
    }


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("--length 7 -o a.svg", 3, "64 patterns"),
        ("--length 0 -o a.svg", 2, "at least one letter"),
        ("--bias p -o a.svg", 2, "as a number"),
        ("-o a.html", 2, ".pdf or .tex"),
    ],
)
def test_what_cannot_be_drawn_is_refused(cli, arguments, code, message):
    assert message in cli.error(f"penney beats {arguments}", code=code)
