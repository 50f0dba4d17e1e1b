"""Whether a graph of boxes can be read aright: its order, its labels, its greys and its words."""

import re
from itertools import pairwise
from pathlib import Path

import pygraphviz
import pytest
from typesetting import typeset
from views.drawing.pictures import Picture

from gamesolve import SIMULTANEOUS, GameTree, JointMoves, draw
from gamesolve.games.add_up import AddUp

MONTHS = ["Jan", "Feb", "Mar", "Apr", "Aug", "Dec"]
HOSTILE = r"""
class Hostile:
    def start(self): return 0
    def moves(self, n): return [r"\input{x}", "50% & #1"][: 2 * (n == 0)]
    def play(self, n, move): return 1 + ("%" in move)
    def show(self, n): return ["[a]_b\n $x^", "}{ ~", "<b>\\\\"][n]
"""


class Months:
    def __init__(self, order, kind=frozenset):
        self.order, self.kind = order, kind

    def start(self):
        return self.kind(MONTHS)

    def moves(self, left):
        return self.order(left)

    def play(self, left, month):
        return left - {month}


class Three:
    """One move, to each of three endings."""

    def __init__(self, *endings):
        self.endings, self.players = endings, len(endings[0])

    def start(self):
        return -1

    def moves(self, state):
        return range(len(self.endings))

    def play(self, state, move):
        return move

    def outcome(self, state):
        return self.endings[state] if state >= 0 else None


def laid_out(diagram):
    """Its nodes and edges can be read only while it is held."""
    return pygraphviz.AGraph(string=diagram.pipe("dot", encoding="utf-8"))


def point(text):
    return complex(*map(float, text.split(",")[-2:]))


def curve(edge):
    controls = [point(word) for word in edge.attr["pos"].split() if not word.startswith("e")]
    for start in range(0, len(controls) - 3, 3):
        a, b, c, d = controls[start : start + 4]
        for t in (step / 200 for step in range(201)):
            yield (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d


@pytest.mark.parametrize("kind", [frozenset, set])
@pytest.mark.parametrize("style", ["boxes", "textbook"])
@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (lambda left: [month for month in MONTHS if month in left], MONTHS),
        (lambda left: sorted(left, key=MONTHS.index, reverse=True), MONTHS[::-1]),
        (list, sorted(MONTHS)),
        (lambda left: list(left.copy()), sorted(MONTHS)),
        (lambda left: left - {"Jan"}, sorted(MONTHS[1:])),
    ],
)
def test_moves_come_in_the_authors_order_unless_a_set_gives_it(order, expected, style, kind):
    picture = Picture(draw(Months(order, kind), style=style, depth=1))
    assert [mark.lines[0] for *_, mark in picture.edges] == expected


def test_each_seats_part_of_a_joint_move_keeps_its_own_order():
    class Both(Months):
        def turn(self, left):
            return SIMULTANEOUS

        def moves(self, left):
            return JointMoves(MONTHS[:2], left)

        def play(self, left, months):
            return frozenset()

        def outcome(self, left):
            return None if left else (0, 0)

    edges = Picture(draw(Both(None), style="textbook", answers=False)).edges
    assert [mark.lines[0] for *_, mark in edges if mark.lines] == [*MONTHS[:2], *sorted(MONTHS) * 2]


def test_a_set_that_the_rules_build_is_sorted_only_if_it_gives_the_order():
    class Returned(Months):
        def moves(self, left):
            return {month for month in MONTHS if month in left}

    class Searched(Months):
        def moves(self, left):
            gone = set(MONTHS) - left
            return [month for month in MONTHS if month not in gone]

    for game, expected in (Returned, sorted(MONTHS)), (Searched, MONTHS):
        picture = Picture(draw(game(None), depth=1, answers=False))
        assert [mark.lines[0] for *_, mark in picture.edges] == expected


def test_every_row_of_21_runs_from_left_to_right():
    diagram, rows = draw(AddUp()), {}
    names, graph = Picture(diagram), laid_out(diagram)
    for node in graph.nodes():
        at = point(node.attr["pos"])
        rows.setdefault(-at.imag, []).append((at.real, int(names.name(node))))
    assert [total for _, row in sorted(rows.items()) for _, total in sorted(row)] == list(range(22))


@pytest.mark.parametrize(("game", "keywords"), [("add-up", {}), ("nim", {"heaps": "1,2,3"})])
def test_each_label_lies_on_its_own_edge(game, keywords):
    graph = laid_out(draw(game, **keywords))
    for edge in graph.edges():
        label = point(edge.attr.get("xlp") or edge.attr["lp"])
        assert min(abs(label - each) for each in curve(edge)) < 2


@pytest.mark.parametrize(
    "game",
    [
        Three((1, -1), (-1, 1), (0, 0)),
        Three((1, -1, -1), (-1, 1, -1), (-1, -1, 1), (1, 1, -1), (0, 0, 0)),
        AddUp(8, players=3),
    ],
)
def test_fills_that_differ_in_meaning_differ_in_grey(game):
    fills = {mark.style["fillcolor"] for mark in Picture(draw(game, view="graph")).nodes.values()}
    greys = sorted(0.299 * r + 0.587 * g + 0.114 * b for r, g, b in (bytes.fromhex(f[1:]) for f in fills))
    assert len(greys) >= min(5, len(getattr(game, "endings", "12345")))
    assert min(paler - darker for darker, paler in pairwise(greys)) > 28


@pytest.mark.parametrize("game", ["add-up", "penney", "matching-pennies", "tic-tac-toe"])
def test_every_colour_of_arrow_is_in_the_legend(game):
    diagram = draw(game, depth=2)
    colours = {mark.style.get("color") or diagram.edge_attr["color"] for *_, mark in Picture(diagram).edges}
    assert colours <= set(re.findall('BGCOLOR="(#[0-9a-f]+)"', diagram.graph_attr["label"]))


def test_the_strategys_legend_agrees_with_its_nodes():
    picture = Picture(draw(AddUp(), view="strategy", style="boxes"))
    assert "P1 has just moved, and wins" in picture.heading
    assert picture.states["5"].lines[1:] == ["P2 to move", "P1 wins in 8"]


def test_titles_name_the_game_and_not_its_command_line(cli):
    Path("stag hunt.csv").write_text("1,0\n0,2\n")
    assert Picture(draw("nim", heaps="1,2,3", depth=0)).heading.startswith("nim: heaps 1, 2, 3 ")
    assert Picture(draw("matrix", payoffs="1 0 2; 0 2 1")).heading.startswith("Payoff matrix, 2×3 ")
    assert Picture(draw(GameTree((0, {"a": (1, 0), "b": (0, 2)})))).heading.startswith("Game tree ")
    assert Picture(draw("stag hunt.csv")).heading.startswith("stag hunt The")


def test_a_graph_compiles_as_latex_with_its_text_as_text(cli):
    Path("hostile.py").write_text(HOSTILE)
    cli.text("draw hostile.py -o hostile.tex")
    text = typeset(Path("hostile.tex")).replace(" ", "")
    assert all(each in text for each in (r"\input{x}", "50%&#1", "[a]_b", "$x^", "}{~", "<b>\\\\", "P1wins"))


def test_a_joint_move_compiles_as_latex_with_its_table(cli):
    cli.text("draw matrix --view graph --payoffs", "3 -1; -2 1", "-o", "table.tex")
    text = typeset(Path("table.tex"))
    assert re.search(r"1 \(3/7\) +3, -3 +-1, 1", text) and "U+" not in text
