import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import graphviz
import pytest
from views.drawing.pictures import AWKWARD, SVG, Named, Picture, svg_groups, svg_texts

from gamesolve import draw, solve
from gamesolve.games.add_up import AddUp
from gamesolve.views.diagram import rendering

CARDS = """
class Hand:
    def __init__(self, cards): self.cards = cards
    def __eq__(self, other): return self.cards == other.cards
    def __hash__(self): return hash(self.cards)

class Cards:
    def start(self): return Hand(frozenset(["ace", "king", "queen", "jack"]))
    def moves(self, hand): return list(hand.cards)
    def play(self, hand, card): return Hand(hand.cards - {card})
"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, and so a machine without `dot`."""
    folder = tmp_path / "programs"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


def install_dot(programs, script):
    (programs / "dot").write_text(f"#!/bin/sh\n{script}\n")
    (programs / "dot").chmod(0o755)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.dot", b"digraph"),
        ("a.gv", b"digraph"),
        ("a b.SVG", b"<?xml"),
        ("é.png", b"\x89PNG"),
        ("a.pdf", b"%PDF"),
    ],
)
def test_each_format_is_written_and_nothing_else(cli, name, start):
    result = cli("draw add-up --target 5 -o", name)
    assert (result.exit_code, result.output) == (0, "")
    assert Path(name).read_bytes().startswith(start)
    assert set(os.listdir()) == {name, "programs"}


def test_the_command_and_the_function_agree(cli):
    cli.text("draw add-up --view strategy --seat 1 --depth 3 --after 2 --title Mine -o a.dot")
    expected = draw(AddUp(), view="strategy", seat=1, depth=3, after="2", title="Mine").source
    assert Path("a.dot").read_text("utf-8") == expected
    assert Picture(expected).heading.startswith("Mine After the move 2.")


def test_only_a_cut_that_was_not_asked_for_is_announced(cli):
    assert "the picture stops after 1 move." in cli("draw tic-tac-toe --after 1,2,3,5 -o a.dot").stderr
    assert not cli("draw tic-tac-toe --depth 1 -o a.dot").stderr


def test_a_strip_is_advised_only_where_it_would_show_the_whole_game(cli):
    for game, fits in (("add-up --target 99", True), ("add-up --target 9999", False), ("tic-tac-toe", False)):
        note = cli(f"draw {game} --view graph --no-answers -o a.dot").stderr
        assert "does not fit" in note and ("--view strip" in note) == fits


def test_more_nodes_are_advised_only_where_they_cannot_tangle(cli):
    assert "--max-nodes" not in cli("draw add-up --target 99 --steps 1-10 --view graph -o a.dot").stderr
    assert "--max-nodes" in cli("draw add-up --target 99 --steps 1-10 --view tree -o a.dot").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.jpg", ".dot, .svg, .png, .pdf, .tex or .html"),
        ("-o a", "Cannot tell what to write"),
        ("-o missing/a.svg", "no folder missing"),
        ("-o programs", "it is a folder"),
        ("", "Missing option"),
        ("--view list -o a.svg", "'graph', 'tree', 'strategy'"),
        ("--seat 0 -o a.svg", "--view strategy"),
        ("--max-nodes 0 -o a.svg", "less than 1"),
        ("--depth 2 -o a.html", "--depth is for diagrams"),
    ],
)
def test_bad_input_is_refused(cli, arguments, message):
    assert message in cli.error(f"draw add-up {arguments}")
    assert os.listdir() == ["programs"]


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_a_failing_show_names_its_line_and_spares_the_old_file(cli, name):
    Path("cards.py").write_text(CARDS + "    def show(self, hand): return 1 / 0\n")
    Path(name).write_text("old")
    assert "cards.py, line 11" in cli.error("draw cards.py -o", name)
    assert Path(name).read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for dot is a shell script")
class TestWithDot:
    def test_it_is_used(self, cli, programs):
        install_dot(programs, 'echo "$@"')
        cli.text("draw add-up --target 2 -o a.svg")
        assert Path("a.svg").read_text() == "-Kdot -Tsvg\n"

    def test_a_broken_one_is_passed_over(self, cli, programs):
        install_dot(programs, "exit 1")
        cli.text("draw add-up --target 2 -o a.svg")
        assert len(svg_groups(Path("a.svg").read_bytes(), "node")) == 3


def test_a_slow_layout_is_given_up(cli, monkeypatch):
    monkeypatch.setattr(rendering, "LONGEST_LAYOUT", 0.001)
    assert "write a .dot file" in cli.error("draw add-up -o a.svg", code=3)


def test_a_file_named_like_a_module_does_not_disturb_rendering(cli):
    Path("pygraphviz.py").write_text("raise SystemExit(1)")
    cli.text("draw add-up --target 2 -o a.svg")


def test_the_dot_is_the_same_whatever_the_hash_seed():
    script = f"""{CARDS}
class Returned(Cards):
    def moves(self, hand): return {{card for card in sorted(hand.cards)}}

import gamesolve
for game, view in (Cards, "graph"), (Cards, "tree"), (Cards, "strategy"), (Returned, "graph"):
    print(ascii(gamesolve.draw(game(), view=view, depth=4).source))
"""
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_text_stays_text():
    svg = draw(Named(), title=AWKWARD[8]).pipe("svg")
    expected = {line for text in AWKWARD for line in text.split("\n")}
    for kind in ("node", "edge"):
        assert {text.strip() for group in svg_groups(svg, kind) for text in svg_texts(group)} >= expected
    root = ElementTree.fromstring(svg)
    assert {AWKWARD[8], "<i>A</i> wins"} <= set(svg_texts(root))
    assert not {f"{SVG}script", f"{SVG}image", f"{SVG}a"} & {element.tag for element in root.iter()}


def test_text_that_cannot_be_shown_is_spelt_out_or_cut():
    texts = ("", " ", "\n", "\x00\x1b", "\ud800\uffff", "x" * 50_000, "y\n" * 5_000, "\t", "ok")
    svg = draw(Named(texts), depth=1).pipe("svg")
    assert "\\x00\\x1b" in svg_texts(ElementTree.fromstring(svg))
    assert len(svg_groups(svg, "node")) == len(texts) + 1
    assert len(svg) < 60_000


def test_a_board_keeps_its_alignment():
    rows = ["  a  b", "", "c |  d e", "f"]
    root = svg_groups(draw(Named(("\n".join(rows),)), depth=0).pipe("svg"), "node")[0]
    texts = [text for text in root.iter(f"{SVG}text") if "monospace" in text.get("font-family")]
    assert [text.text.replace("\xa0", " ").rstrip() for text in texts] == rows
    assert len({text.get("x") for text in texts}) == 1


def test_wide_characters_take_two_columns():
    root = svg_groups(draw(Named(("日|\n..|",)), depth=0).pipe("svg"), "node")[0]
    first, second = (text.get("x") for text in root.iter(f"{SVG}text") if text.text == "|")
    assert first == second


def test_a_diagram_can_be_restyled_and_rendered(tmp_path):
    diagram = draw(AddUp(3))
    assert isinstance(diagram, graphviz.Digraph)
    diagram.graph_attr["bgcolor"] = "#123456"
    diagram.node("n0", fillcolor="#654321")
    svg = diagram.copy().pipe(format="svg", encoding="utf-8")
    assert "#123456" in svg and "#654321" in svg
    assert Path(diagram.render(outfile=tmp_path / "a.png", cleanup=True)).read_bytes().startswith(b"\x89PNG")
    assert diagram.render("b", directory=tmp_path) == str(tmp_path / "b.pdf")
    assert set(os.listdir(tmp_path)) == {"a.png", "b", "b.pdf", "programs"}


def test_a_diagram_shows_in_jupyter(capfd):
    assert len(svg_groups(draw(AddUp(3))._repr_mimebundle_()["image/svg+xml"], "node")) == 4
    assert capfd.readouterr() == ("", "")


def test_a_solution_shows_in_jupyter():
    shown = ElementTree.fromstring(solve(Named())._repr_html_())
    assert shown.find("p/strong").text.startswith("<i>A</i> wins in 1 move")
    assert AWKWARD[8] in "".join(shown.find("pre").itertext())
    assert AWKWARD[8] in svg_texts(shown)


def test_a_solution_still_shows_if_its_diagram_cannot(monkeypatch):
    monkeypatch.setattr(rendering, "LONGEST_LAYOUT", 0.001)
    shown = solve(AddUp())._repr_html_()
    assert "wins in 11 moves" in shown and "There is no diagram" in shown
