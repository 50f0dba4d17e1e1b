"""The strip, read back from its DOT as a reader would: by where each square stands and how dark it is."""

import re
from datetime import date
from fractions import Fraction
from functools import cache
from math import isqrt
from pathlib import Path
from typing import NamedTuple

import pytest
from as_written.classroom import Calendar, Dice21
from attrs import frozen
from typesetting import page_size, typeset
from views.drawing.pictures import AWKWARD, Picture, brightness, centre, drawn_texts, places

from gamesolve import Game, UnsupportedError, api, draw, solve
from gamesolve.games.add_up import AddUp

A4 = (595, 842)
TELLING = re.compile(r"\b(wins?|los(es|ing)|best|chance)\b|%", re.I)


@frozen
class Wythoff(Game):
    heaps: tuple = (20, 20)

    def start(self):
        return self.heaps

    def moves(self, heaps):
        steps = [(k * a, k * b) for a, b in ((1, 0), (0, 1), (1, 1)) for k in range(1, max(heaps) + 1)]
        return [step for step in steps if min(self.play(heaps, step)) >= 0]

    def play(self, heaps, step):
        return heaps[0] - step[0], heaps[1] - step[1]


class SortedWythoff(Wythoff):
    def canonical(self, heaps):
        return tuple(sorted(heaps))


@frozen
class Arrows(Game):
    """Each number leads to those that are listed for it."""

    arrows: tuple

    def start(self):
        return 0

    def moves(self, number):
        return self.arrows[number]

    def play(self, number, move):
        return move


class Endless(Game):
    def start(self):
        return 0

    def moves(self, total):
        return [1, 2]

    def play(self, total, step):
        return total + step


class Bitboards(Game):
    """Each player's stones are the bits of a number."""

    def start(self):
        return 0, 0

    def moves(self, stones):
        return [bit for bit in range(7) if not sum(stones) >> bit & 1]

    def play(self, stones, bit):
        return stones[1], stones[0] | 1 << bit


class Strip(Picture):
    def __init__(self, diagram):
        super().__init__(diagram)
        self.squares = [mark for name, mark in self.nodes.items() if re.fullmatch(r"n\d+", name)]
        self.labels = [mark for name, mark in self.nodes.items() if name.startswith("label")]

    @property
    def numbered(self):
        """The squares of a line or a hundred square, which have their numbers in them."""
        return {int(next(filter(str.isdigit, square.lines))): square for square in self.squares}

    @property
    def shaded(self):
        return {number for number, square in self.numbered.items() if is_dark(square)}

    def headings(self, square):
        """The nearest label in the square's column, and the nearest in its row."""
        x, y = centre(square)
        column = [label for label in self.labels if centre(label)[0] == x]
        # Where a line has rows it runs on in bands, each of which has its numbers above it.
        column = [label for label in column if centre(label)[1] > y and label.lines[0].isdigit()] or column
        row = [label for label in self.labels if centre(label)[1] == y]
        return tuple(
            min(labels, key=lambda label: abs(complex(*centre(label)) - complex(x, y))).lines[0]
            for labels in (column, row)
            if labels
        )

    @property
    def shaded_cells(self):
        return {self.headings(square) for square in self.squares if is_dark(square)}


def is_dark(square):
    return brightness(square.style.get("fillcolor") or "#ffffff") < 0.4


def strip(game, **options):
    return Strip(draw(game, view="strip", **options))


def test_the_ladder_to_99_is_the_default_and_fits_one_page(cli):
    for name in ("99.dot", "99.tex"):
        assert not cli(f"draw add-up --target 99 --steps 1-10 -o {name}").output
    picture = Strip(Path("99.dot").read_text("utf-8"))
    assert set(picture.numbered) == set(range(100)) and not picture.edges
    assert picture.shaded == set(range(0, 100, 11))
    assert "The second player wins" in picture.heading
    xs, ys = (sorted({centre(square)[axis] for square in picture.squares}) for axis in (0, 1))
    assert all(centre(picture.numbered[n]) == (xs[n % 11], ys[9 - n // 11]) for n in range(100))

    assert set(map(str, range(100))) <= set(typeset(Path("99.tex")).split())
    assert all(side < most for side, most in zip(page_size(Path("99.pdf")), A4, strict=True))
    losing = re.findall(r"\\node\[losing.*?(\d+)\}+;", Path("99.tex").read_text("ascii"))
    assert sorted(map(int, losing)) == list(range(0, 100, 11))


@pytest.mark.parametrize("target", [9, 21, 40, 45, 60, 99, 10**18])
def test_add_up_is_a_whole_graph_or_else_a_strip_with_or_without_answers(target):
    key, worksheet = (Picture(draw(AddUp(target=target), answers=answers)) for answers in (True, False))
    assert len(key.nodes) == len(worksheet.nodes) == min(target, 400) + 1
    assert bool(key.edges) == bool(worksheet.edges)
    assert key.edges if target <= 21 else target < 99 or not key.edges


def test_a_view_that_is_asked_for_is_not_replaced():
    assert Picture(draw(AddUp(target=99), view="graph")).edges


@pytest.mark.parametrize(
    ("fields", "losing"),
    [
        ({"target": 21}, range(1, 22, 4)),
        ({"target": 100, "steps": "1-10", "misere": True}, range(0, 100, 11)),
        ({"target": 21, "count_down": True}, range(0, 21, 4)),
        ({"target": 30, "steps": "1,3,4", "count_down": True}, [n for n in range(31) if n % 7 in (0, 2)]),
        (
            {"target": 45, "steps": "squares", "count_down": True},
            [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44],
        ),
        ({"target": 10**18 + 2}, range(2, 401, 4)),
    ],
)
def test_the_losing_numbers_are_shaded(fields, losing):
    assert strip("add-up", **fields).shaded == set(losing)


def test_a_strip_that_is_cut_says_where(cli):
    note = cli("draw add-up --target 10^18 -o far.dot").stderr
    assert "from 0 to 400" in note and "--max-nodes" not in note
    assert "from 0 to 400" in Picture(Path("far.dot").read_text("utf-8")).heading


def test_options_choose_the_numbers():
    assert set(strip(AddUp(target=99), after=iter([3, 2]), depth=4).numbered) == set(range(5, 18))
    assert set(strip(AddUp(target=999), max_nodes=30).numbered) == set(range(30))


def test_no_repeat_has_a_row_for_each_barred_step():
    @cache
    def loses(total, barred):
        return not any(loses(total + step, step) for step in {1, 2, 3} - {barred} if total + step <= 30)

    picture = strip(AddUp(target=30, no_repeat=True))
    cells = {picture.headings(square): square for square in picture.squares if not square.lines}
    assert len(cells) > 80
    for (total, row), square in cells.items():
        assert is_dark(square) == loses(int(total), int(row.removeprefix("not +")))


def test_three_players_get_the_chance_of_whoever_moves_to_a_square():
    @cache
    def chances(total):
        """For the player to move, the next, and the one who has just moved."""
        if total == 20:
            return 0, 0, 1
        options = [chances(each) for each in range(total + 1, min(total + 3, 20) + 1)]
        best = [(c, a, b) for a, b, c in options if c == max(each[2] for each in options)]
        return tuple(Fraction(sum(column), len(best)) for column in zip(*best, strict=True))

    for total, square in strip(AddUp(target=20, players=3)).numbered.items():
        if 1 in chances(total):
            assert (is_dark(square), "+2" in square.lines) == (chances(total)[2], chances(total)[1])
        else:
            assert square.lines[-1] == f"{round(100 * chances(total)[2])}%"


@pytest.mark.parametrize("game", [Wythoff(), SortedWythoff((10, 10))])
def test_wythoffs_pairs_follow_the_golden_ratio(game):
    pairs = [((n + isqrt(5 * n * n)) // 2, (3 * n + isqrt(5 * n * n)) // 2) for n in range(9)]
    picture, most = Strip(draw(game)), max(game.heaps)
    assert len(picture.squares) == (most + 1) ** 2
    assert picture.shaded_cells == {
        (str(x), str(y)) for a, b in pairs for x, y in ((a, b), (b, a)) if b <= most
    }


def test_two_heaps_of_nim_lose_when_they_are_equal():
    picture = strip("nim", heaps="5,7")
    assert picture.shaded_cells == {(str(n), str(n)) for n in range(6)}
    assert {"heap 1", "heap 2"} <= {label.lines[0] for label in picture.labels}


def test_the_calendar_has_its_months_in_order_and_a_diagonal():
    months = [f"{date(2025, month, 1):%b}" for month in range(1, 13)]
    picture = Strip(draw(Calendar()))
    assert len(picture.squares) == 365
    assert picture.shaded_cells == {(str(day), month) for day, month in enumerate(months, 20)}
    downwards = sorted(picture.labels, key=lambda label: -centre(label)[1])
    assert [label.lines[0] for label in downwards if label.lines[0] in months] == months


def test_draws_and_numbers_out_of_reach_are_not_passed_off_as_wins():
    picture = strip(Arrows(((1, 3), (0,), (), (4,), ())))
    assert picture.shaded == {4} and set(picture.numbered) == {0, 1, 3, 4}
    assert [n for n, square in sorted(picture.numbered.items()) if "draw" in square.lines] == [0, 1]
    assert picture.nodes["u0"].lines == ["2"] and "cannot be reached" in picture.heading


def test_where_the_seat_matters_each_has_a_row():
    class Unfair(Arrows):
        def outcome(self, number):
            return (1, -1) if number == 3 else None

    picture = strip(Unfair(((1, 2), (2,), (3,), ())))
    assert picture.shaded_cells == {(str(number), "P2 to move") for number in (1, 2, 3)}


def test_named_parts_name_the_axes():
    class Heaps(NamedTuple):
        red: int
        blue: int

    picture = strip(Wythoff(Heaps(2, 2)))
    assert {"red", "blue"} <= {label.lines[0] for label in picture.labels}


@pytest.mark.parametrize(
    "game",
    [AddUp(target=99), AddUp(no_repeat=True), AddUp(players=3), Wythoff((6, 9)), Calendar(), Dice21(8)],
)
def test_a_worksheet_has_the_same_layout_and_nothing_that_tells(game):
    key, worksheet = draw(game, view="strip"), draw(game, view="strip", answers=False)
    assert places(worksheet) == places(key)
    assert TELLING.search(key.source) and not TELLING.search(worksheet.source)
    assert {square.style.get("fillcolor") for square in Strip(worksheet).squares} <= {"#ffffff", None}
    assert draw(solve(game), view="strip", answers=False).source == worksheet.source


@pytest.mark.parametrize("ending", ["dot", "tex"])
def test_games_with_opposite_answers_have_the_same_worksheet(cli, ending):
    def source(options):
        cli.text(f"draw add-up --target 30 --view strip --title Race {options} -o race.{ending}")
        return Path(f"race.{ending}").read_text("utf-8")

    assert source("--no-answers") == source("--no-answers --misere")
    assert source("") != source("--misere")


def test_a_game_with_no_end_has_a_worksheet():
    picture = strip(Endless(), answers=False)
    assert set(picture.numbered) == set(range(401)) and "goes on" in picture.heading


def test_text_stays_text(cli):
    class Rows(Endless):
        def moves(self, total):
            return [1] * (total < len(AWKWARD) - 1)

        def show(self, total):
            return f"{total // 20}\n{AWKWARD[total]}"

    labels = drawn_texts(draw(Rows(), view="strip"))
    assert set(labels) >= {text.replace("\n", ",").replace(" ", "") for text in AWKWARD}

    row, title = r"\input{x} 5% $a_b & #1 }", r"\end{document} {^~"
    Path("rows.py").write_text(
        "class Rows:\n"
        "    start = lambda self: 0\n"
        "    moves = lambda self, n: [1] * (n < 3)\n"
        "    play = lambda self, n, step: n + step\n"
        f"    show = lambda self, n: str(n // 2) + '\\n' + ('plain', {row!r})[n % 2]\n"
    )
    cli.text("draw rows.py --view strip -o rows.tex --title", title)
    text = "".join(typeset(Path("rows.tex")).split())
    assert row.replace(" ", "") in text and title.replace(" ", "") in text


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("tic-tac-toe", "has the state '.........'"),
        ("pig", "has the state (0, 0, 0, 0, False)"),
        ("nim --heaps 3,4,5", "has the state (3, 4, 5)"),
        ("add-up --target 31 --steps 1-6 --supply 4", "a number and something more"),
        ("connect-four", "is a code for a board"),
        ("kuhn-poker", "what each player has seen"),
    ],
)
def test_a_game_that_does_not_suit_is_refused_before_it_is_solved(cli, monkeypatch, game, cause):
    monkeypatch.setattr(api, "solve", lambda *_, **__: pytest.fail("It was solved."))
    message = cli.error(f"draw {game} --view strip -o strip.svg")
    assert cause in " ".join(message.split()) and "Try --view" in message
    assert not Path("strip.svg").exists()


def test_a_late_state_that_is_no_number_is_named():
    class Late(Endless):
        def moves(self, total):
            return [] if total == "over" else [1, 2]

        def play(self, total, step):
            return total + step if total < 300 else "over"

    with pytest.raises(UnsupportedError, match="the state 'over'"):
        strip(Late())
    assert Picture(draw(Late())).edges


def test_a_pair_of_bitboards_stays_a_graph():
    assert Picture(draw(Bitboards())).edges
