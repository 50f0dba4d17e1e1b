"""Pictures for a class: their size on A4, the counted tree, beliefs, and the rounds of dominance."""

import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typesetting import page_size, typeset
from views.drawing.pictures import SVG, Picture, centre, places
from views.drawing.test_textbook import Tree

from gamesolve import CHANCE, GameTree, InputError, draw, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.penney import draw_beats


def receiver(message, up, down):
    return "Receiver", f"after {message}", {"u": up, "d": down}


# Gibbons, A Primer in Game Theory, figure 4.2.2.
FIRST_TYPE = "Sender", "t1", {"L": receiver("L", (1, 3), (4, 0)), "R": receiver("R", (2, 1), (0, 0))}
SECOND_TYPE = "Sender", "t2", {"L": receiver("L", (2, 4), (0, 1)), "R": receiver("R", (1, 0), (1, 2))}
SIGNALLING = GameTree((CHANCE, {"t1": ("1/2", FIRST_TYPE), "t2": ("1/2", SECOND_TYPE)}))


@pytest.mark.parametrize(
    ("game", "keywords"),
    [
        ("kuhn-poker", {}),
        ("tic-tac-toe", {"answers": False}),
        ("add-up", {"view": "strategy"}),
        ("add-up", {"view": "tree", "depth": 3}),
        ("add-up", {"target": 1000}),
        ("pig", {"goal": 10}),
    ],
)
def test_a_picture_fits_the_text_block_in_legible_type(game, keywords):
    svg = ElementTree.fromstring(draw(game, **keywords).pipe("svg"))
    assert float(svg.get("width").removesuffix("pt")) <= 345
    assert float(svg.get("height").removesuffix("pt")) <= 598
    scale = float(re.search(r"scale\(([\d.]+)", svg.find(f"{SVG}g").get("transform"))[1])
    assert scale * min(float(text.get("font-size")) for text in svg.iter(f"{SVG}text")) > 5.5


def test_latex_pasted_into_an_article_fills_no_more_than_a_page(tmp_path):
    wide = {"payoffs": [list(range(row, row + 14)) for row in range(20)]}
    bodies = []
    for game, keywords in [("kuhn-poker", {}), ("beer-quiche", {}), ("matrix", wide)]:
        draw(game, output=tmp_path / "one.tex", **keywords)
        text = (tmp_path / "one.tex").read_text("utf-8")
        bodies.append(text[text.index("% To use this") : text.index("% Copy to here")])
    preamble = r"\documentclass[a4paper]{article}\usepackage{amssymb,tikz}\begin{document}"
    (tmp_path / "all.tex").write_text("\n".join([preamble, "\n".join(bodies), r"\end{document}"]), "utf-8")
    assert "Sender" in typeset(tmp_path / "all.tex").title()
    assert "Overfull" not in (tmp_path / "all.log").read_text("utf-8", "replace")


def test_the_captions_of_a_sideways_tree_keep_apart():
    source = draw(AddUp(target=6), view="tree").source
    spots = [tuple(map(float, each)) for each in re.findall(r'level\d .*pos="([-\d.]+),([-\d.]+)', source)]
    assert len(spots) == 7 and len({y for _, y in spots}) == 1
    # "P1 moves" is 56 points wide.
    assert all(right - left > 56 for (left, _), (right, _) in pairwise(spots))


def test_the_tree_of_21_has_its_totals_and_counts_its_lines():
    picture = Picture(draw(AddUp(), view="tree", depth=3))
    margin = [mark.lines for name, mark in picture.nodes.items() if name.startswith("level")]
    assert margin == [["start", "P1 moves"], ["3 lines", "P2 moves"], ["9 lines", "P1 moves"], ["27 lines"]]
    for tail, head, mark in picture.edges:
        assert int(picture.name(tail)) + int(mark.lines[0]) == int(picture.name(head))
        assert ("<B>" in picture.nodes[head].style["xlabel"]) == (int(picture.name(head)) % 4 == 1)


@pytest.mark.parametrize(
    ("target", "steps", "period"), [(50, "1-5", 6), (60, "1,3,4", 7), (10**18, "1-8", 9)]
)
def test_the_rows_of_a_strip_follow_the_period(target, steps, period):
    key, sheet = (draw(AddUp(target, steps), view="strip", answers=each) for each in (True, False))
    assert len({centre(each)[0] for each in Picture(key).nodes.values()}) % period == 0
    assert places(key) == places(sheet)
    assert "the ladder: whoever moves here wins" in Picture(key).heading


def test_the_strategy_to_99_is_whole():
    squares = [each.lines for each in Picture(draw(AddUp(99, "1-10"), view="strategy")).nodes.values()]
    replies = {int(lines[0]): int(lines[1][1:]) for lines in squares if lines[-1].startswith("→")}
    assert replies == {total: total + -total % 11 for total in range(99) if total % 11}


def test_a_strip_of_money_shows_the_amounts():
    squares = Picture(draw(AddUp(5, "0.05,0.10,0.15"), view="strategy")).states
    assert squares["4.85"].lines == ["4.85", "→5.00"]


def test_each_equilibrium_is_drawn_with_its_beliefs():
    paying = {each.value: number for number, each in enumerate(solve(SIGNALLING).equilibria, 1)}
    assert "it is perfect Bayesian" in Tree(draw(SIGNALLING)).heading
    pooling, separating = (
        Tree(draw(SIGNALLING, equilibrium=paying[each])) for each in ((1.5, 3.5), (2, 2.5))
    )
    assert pooling.text("t1", "L") == pooling.text("t2", "L") == "Receiver [1/2]"
    assert {("t1", "R"), ("t2", "L")} <= separating.bold
    assert (separating.text("t1", "R"), separating.text("t2", "R")) == ("Receiver [1]", "Receiver [0]")
    with pytest.raises(InputError, match="no equilibrium 9"):
        draw(SIGNALLING, equilibrium=9)


def test_a_one_shot_game_is_a_table_that_can_show_one_equilibrium():
    for number, each in enumerate(solve("battle-of-the-sexes").equilibria, 1):
        cells = Picture(draw("battle-of-the-sexes", equilibrium=number)).nodes
        boxed = [mark.lines[::2] for mark in cells.values() if mark.style.get("penwidth") == "3"]
        assert boxed == [list(map(str, each.value))] * (len(each.strategies[0]) == 1)


def test_the_rounds_of_dominance_are_struck_out(cli):
    # Gibbons, figure 1.1.1: Right goes, then Down, then Left.
    Path("g.csv").write_text(',Left,Middle,Right\nUp,"1, 0","1, 2","0, 1"\nDown,"0, 3","0, 1","2, 0"\n')
    nodes = Picture(draw("g.csv")).nodes
    kept = [
        name for name, mark in nodes.items() if name.startswith("cell") and "<S>" not in mark.style["label"]
    ]
    assert kept == ["cell_0_1"]
    at = {mark.lines[0]: centre(mark) for name, mark in nodes.items() if name.startswith("label")}
    assert (at["1"][0], at["2"][1], at["3"][0]) == (at["Right"][0], at["Down"][1], at["Left"][0])
    assert "<S>" not in draw("g.csv", answers=False).source


def test_a_tree_that_hides_nothing_can_be_drawn_in_boxes():
    last = "1", {"G": (2, 10), "H": (1, 0)}
    game = GameTree(("1", {"A": ("2", {"C": (3, 8), "D": (8, 3)}), "B": ("2", {"E": (5, 5), "F": last})}))
    edges = Picture(draw(game, style="boxes")).edges
    assert {mark.lines[0] for *_, mark in edges if mark.style.get("penwidth") == "2.4"} == set("ACFG")
    assert len(Picture(draw(game, style="boxes", answers=False)).edges) == len(edges) == 8


def test_python_writes_what_the_command_does(cli):
    for name in ("a.tex", "a.html"):
        cli.text(f"draw entry -o {name}")
        draw("entry", output=f"own-{name}")
        assert Path(f"own-{name}").read_bytes() == Path(name).read_bytes()
    cli.text("penney beats --no-answers -o sheet.dot")
    assert len(Picture(Path("sheet.dot").read_text("utf-8")).nodes) == 8
    assert "->" not in Path("sheet.dot").read_text("utf-8")
    draw_beats("beats.tex")
    assert typeset(Path("beats.tex")).count("7 to 1") == 2
    assert page_size(Path("beats.pdf"))[0] <= 345 + 16
