import os
import re
import shutil
import sys
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import SIMULTANEOUS, GameSolveWarning, InputError, RulesError, load_game, plot, solve
from gamesolve.views.plots.best_responses import equilibrium_regions, response_curve


def texts(path):
    return ["".join(each.itertext()) for each in ElementTree.parse(path).iterfind(".//{*}text")]


def cells(figure):
    return {text.get_position(): text.get_text() for text in figure.axes[0].texts if not hasattr(text, "xy")}


def notes(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].texts]


@given(st.lists(st.tuples(*[st.integers(-1, 2).map(Fraction)] * 2), min_size=4, max_size=4))
def test_the_curves_meet_just_where_nobody_gains_by_moving(payoffs):
    @cache
    def worth(seat, p, q):
        weights = p * q, p * (1 - q), (1 - p) * q, (1 - p) * (1 - q)
        return sum(weight * cell[seat] for weight, cell in zip(weights, payoffs, strict=True))

    boxes = equilibrium_regions(response_curve(payoffs, 0), response_curve(payoffs, 1))
    corners = {each for box in boxes for corner in box for each in corner}
    for p, q in product(corners | {Fraction(n, 6) for n in range(7)}, repeat=2):
        stable = all(worth(0, p, q) >= worth(0, x, q) and worth(1, p, q) >= worth(1, p, x) for x in (0, 1))
        assert stable == any(low[0] <= p <= high[0] and low[1] <= q <= high[1] for low, high in boxes)


def test_best_responses_cross_at_the_equilibrium():
    figure = plot(load_game("matrix", payoffs="-2 3; 3 -4"))
    row, column = (line.get_xydata().tolist() for line in figure.axes[0].lines[:2])
    assert row == [[1, 0], [1, 7 / 12], [0, 7 / 12], [0, 1]]
    assert column == [[0, 0], [7 / 12, 0], [7 / 12, 1], [1, 1]]
    assert "(7/12, 7/12)" in notes(figure)
    assert "(0.385, 0.42)" in notes(plot("penalty-kicks"))


def test_the_match_up_table_is_nishiyamas():
    figure = plot("penney", kind="match-ups")
    written = cells(figure)
    assert [written.get((column, 1)) for column in range(8)] == [
        "1/2",
        None,
        *["2/3"] * 2,
        "1/4",
        "5/8",
        "1/2",
        "7/10",
    ]
    assert figure.axes[0].images[0].get_array()[4, 0] == 7 / 8
    best_replies = {round(each.get_x() + 0.5): round(each.get_y() + 0.5) for each in figure.axes[0].patches}
    assert [best_replies[column] for column in range(4)] == [4, 4, 1, 1]


def test_winning_chance_against_bias():
    biases, chances = plot(load_game("penney", patterns="HHH,HTH")).axes[0].lines[0].get_data()
    assert list(chances) == pytest.approx([p / (1 + p - p * p) for p in biases])


def test_the_wait_for_two_heads_is_fibonacci():
    figure = plot(load_game("penney", patterns="HH"))
    heights = [bar.get_height() for bar in figure.axes[0].patches]
    assert heights[:7] == [0, 0, 1 / 4, 1 / 8, 2 / 16, 3 / 32, 5 / 64]
    assert legend(figure) == ["Mean 6", "Median 4"]


def test_a_map_of_who_wins():
    figure = plot("add-up", vary={"target": "1..12", "steps": "1-2..4"})
    expected = {(x, y): "1" if (x + 1) % (y + 3) else "2" for x in range(12) for y in range(3)}
    assert cells(figure) == expected
    colours = figure.axes[0].images[0].get_array()
    assert all((colours[y, x] == colours[0, 0]).all() == (mark == "1") for (x, y), mark in expected.items())
    assert legend(figure) == ["Player 1 wins", "Player 2 wins"]


def test_a_loser_by_chance_is_no_tie():
    figure = plot(load_game("add-up", players=3, misere=True), vary={"target": [20, 21], "steps": ["1-3"]})
    assert figure.axes[0].images[0].get_array()[0, 1] == 21 / 64
    assert figure.axes[0].get_title().startswith("Chance of losing")


def test_curves_over_one_field_leave_a_gap_where_a_point_fails():
    with pytest.warns(GameSolveWarning, match="1 of 3 points failed"):
        figure = plot("pig", vary={"goal": [6, 0, 2]})
    goals, chances = figure.axes[0].lines[0].get_data()
    assert list(goals) == [0, 2, 6]
    assert list(chances) == pytest.approx([float("nan"), 6 / 7, 24 / 31], nan_ok=True)


def test_the_moves_of_a_solution():
    figure = plot(solve("add-up").after(2))
    assert [bar.get_width() for bar in figure.axes[0].patches] == [-1, -1, 1]
    assert "wins in 9" in notes(figure)
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_chance_just_short_of_1_does_not_read_as_1():
    assert "(0.9999, 0.9999)" in notes(plot(load_game("matrix", payoffs="1 0; 0 9999")))


def test_strategies():
    figure = plot(load_game("matrix", payoffs="-2 3; 3 -4; -9 -9"))
    assert notes(figure)[:5] == ["7/12", "5/12", "0", "7/12", "5/12"]


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")])
def test_the_same_plot_gives_the_same_file(cli, name, start):
    contents = []
    for _ in range(2):
        assert cli.text(f"plot matching-pennies -o {name}") == ""
        contents.append(Path(name).read_bytes())
    assert contents[0] == contents[1]
    assert contents[0].startswith(start)


ODD_LABELS = ["$5 or $6", r"$\frac{$", "_hidden", "<b>&\x00"]
ODD_GAME = f"""
from itertools import product

class Odd:
    def __init__(self, size: int = 2): self.size = size
    def start(self): return None
    def turn(self, state): return {SIMULTANEOUS.value!r}
    def moves(self, state): return product({ODD_LABELS!r}[: self.size], repeat=2)
    def play(self, state, move): return move
    def outcome(self, state): return state and ((1, -1) if state[0] == state[1] else (-1, 1))
    def seat_name(self, seat): return ["_$a$", "$b^$"][seat]
"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", ["_$a$'s best response", r"Chance that $b^$ plays $5 or $6, not $\frac{$"]),
        ("--size 4", [*ODD_LABELS[:3], r"<b>&\x00", "_$a$"]),
        ("--vary size=2..3", ["_$a$", "$b^$"]),
    ],
)
def test_text_stays_text(cli, options, expected):
    Path("odd.py").write_text(ODD_GAME)
    cli.text(f"plot odd.py -o odd.svg --title '$x_$' {options}")
    assert {*expected, "$x_$"} <= set(texts("odd.svg"))


@frozen
class Plotted:
    fails: bool = False

    def start(self):
        return 0

    def moves(self, state):
        return [] if state else [1]

    def play(self, state, move):
        return 1

    def plots(self):
        return {"own": lambda axes: axes.set_title(str(1 / (not self.fails))) and "below"}


def test_any_game_may_bring_a_plot():
    figure = plot(Plotted())
    assert (figure.axes[0].get_title(), notes(figure)) == ("1.0", ["below"])
    with pytest.raises(RulesError, match=r"ZeroDivisionError.*test_plots.py"):
        plot(Plotted(fails=True))
    with pytest.raises(InputError, match="solved already"):
        plot(solve(Plotted()), exact=True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("penney -o a.txt", ".svg, .png or .pdf"),
        ("penney -o missing/a.svg", "no folder missing"),
        ("penney -o a.svg --kind matchups", "Did you mean match-ups?"),
        ("penney -o a.svg --kind responses", "Here there are: bias, match-ups, lengths, visits, sweep"),
        ("penney -o a.svg --kind match-ups --bias p", "needs numbers"),
        ("penney -o a.svg --kind bias --after H", "of the whole game"),
        ("add-up -o a.svg --kind sweep", "Nothing varies"),
        ("add-up -o a.svg --kind moves --vary target=1..3", "cannot go with"),
        ("add-up -o a.svg --vary target=1,2 --vary players=2,3 --vary misere=yes,no", "one field or two"),
        ("add-up --target 1 --after 1 -o a.svg", "it is over"),
    ],
)
def test_refusals_leave_an_earlier_file(cli, line, message):
    Path("a.svg").write_text("earlier")
    assert message in cli.error(f"plot {line}")
    assert Path("a.svg").read_text() == "earlier"


def test_a_heat_map_past_the_limit(cli):
    assert "256 patterns" in cli.error("plot penney-pick --length 9 -o a.svg", code=3)


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "gamesolve[plot]" in cli.error("plot penney -o a.svg")


DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("picture", sorted((DOCS / "pictures").glob("plot-*")), ids=lambda path: path.name)
def test_the_manuals_pictures_are_what_its_commands_draw(cli, picture):
    """Set REDRAW=1 to bring them up to date."""
    name = picture.name.removeprefix("plot-")
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    (command,) = re.findall(rf"^\$ gamesolve (.* -o {name})$", manual, re.M)
    cli.text(command)
    if os.environ.get("REDRAW"):
        shutil.copy(name, picture)
    assert texts(picture) == texts(name)
