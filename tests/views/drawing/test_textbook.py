"""Trees as textbooks draw them."""

import re
from fractions import Fraction
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from typesetting import typeset
from views.drawing.pictures import Coins, Entry, Named, Picture, svg_groups, svg_texts

from gamesolve import CHANCE, GameTree, InputError, draw, load_game, solve
from gamesolve.testing import random_games
from gamesolve.views.diagram.pinned import Box, text_width

DRIVER = """EFG 2 R "Driver" { "Driver" }
p "" 1 1 "" { "exit" "on" } 0
t "" 1 "" { 0 }
p "" 1 1 "" { "exit" "on" } 0
t "" 2 "" { 4 }
t "" 3 "" { 1 }
"""


class Tree:
    """A picture, read back with each dot known by the moves that lead to it."""

    def __init__(self, diagram):
        picture = Picture(diagram)
        self.heading, lines = picture.heading, {"n0": ()}
        branches = [edge for edge in picture.edges if edge[2].style.get("style") != "dashed"]
        self.branches = {}
        for tail, head, mark in sorted(branches, key=lambda edge: int(edge[1][1:])):
            lines[head] = (*lines[tail], re.sub(r" \([^ ]*\)$", "", mark.lines[0]))
            self.branches[lines[head]] = mark
        self.dots = {lines[name]: mark for name, mark in picture.nodes.items()}
        links = [edge for edge in picture.edges if edge not in branches]
        self.links = {frozenset((lines[tail], lines[head])) for tail, head, _ in links}

    def at(self, *line):
        return point(self.dots[line].style["pos"])

    def text(self, *line):
        return " ".join(self.dots[line].lines)

    def move(self, *line):
        return " ".join(self.branches[line].lines)

    @property
    def bold(self):
        return {line for line, mark in self.branches.items() if float(mark.style.get("penwidth") or 1) > 2}

    @property
    def double(self):
        return {line for line, mark in self.branches.items() if ":" in mark.style.get("color", "")}

    @property
    def bold_leaves(self):
        return {line for line, mark in self.dots.items() if "<B>" in mark.style["xlabel"]}


def point(text):
    return tuple(map(float, text.split(",")))


def test_the_entry_game_has_movers_payoffs_and_its_subgame_perfect_play():
    tree = Tree(draw("entry"))
    assert {line: tree.text(*line) for line in tree.dots} == {
        (): "Entrant",
        ("Out",): "(0, 2)",
        ("In",): "Incumbent",
        ("In", "Fight"): "(-1, -1)",
        ("In", "Accommodate"): "(1, 1)",
    }
    assert tree.bold == {("In",), ("In", "Accommodate")}
    assert tree.bold_leaves == {("In", "Accommodate")}
    assert tree.at("Out")[0] < tree.at("In")[0]


def test_it_is_the_default_just_where_payoffs_are_not_opposed():
    def is_textbook(game, **keywords):
        return "layout=nop2" in draw(game, **keywords).source

    assert all(map(is_textbook, [Entry(), "ultimatum", "kuhn-poker"]))
    assert is_textbook(Entry(), view="tree") and is_textbook(solve(Entry()), view="strategy")
    assert not any(map(is_textbook, [Coins(), "matching-pennies", "penney", load_game("add-up", players=3)]))
    assert not is_textbook(Entry(), view="graph") and not is_textbook(Entry(), style="boxes")
    assert is_textbook("matching-pennies", style="textbook")


def test_a_centipede_runs_sideways_and_takes_at_every_leg():
    tree = Tree(draw("centipede"))
    spine = [("pass",) * passes for passes in range(7)]
    assert len({tree.at(*line)[1] for line in spine}) == 1
    assert all(tree.at(*first)[0] < tree.at(*second)[0] for first, second in pairwise(spine))
    assert all(tree.at(*line, "take")[0] == tree.at(*line)[0] for line in spine[:-1])
    assert tree.bold == {(*line, "take") for line in spine[:-1]}
    assert tree.bold_leaves == {("take",)}


def test_a_signalling_game_has_chance_in_the_middle_and_a_message_to_either_side():
    tree = Tree(draw("beer-quiche"))
    assert tree.at() == (0, 0)
    assert tree.at("strong")[1] == -tree.at("weak")[1] > 0
    for kind in ("strong", "weak"):
        assert tree.at(kind, "beer", "duel")[0] < tree.at(kind, "beer")[0] < 0 < tree.at(kind, "quiche")[0]
    assert tree.links == {frozenset({("strong", each), ("weak", each)}) for each in ("beer", "quiche")}
    assert tree.move("strong") == "strong (9/10)"


def test_kuhn_poker_links_the_deals_that_a_player_cannot_tell_apart():
    tree = Tree(draw("kuhn-poker"))
    assert len(tree.links) == 12
    for first, second in tree.links:
        own_card = len(first) % 2
        assert (first[own_card], first[2:]) == (second[own_card], second[2:])
    assert sum(text.lines[0].startswith("(") for text in tree.dots.values()) == 30
    # Kuhn's figures: with the queen the second player calls one time in three, and with the jack bluffs so.
    assert (tree.move("K", "Q", "bet", "call"), tree.move("Q", "J", "check", "bet")) == (
        "call (1/3)",
        "bet (1/3)",
    )


def test_moves_made_at_once_are_drawn_in_turn_with_a_link():
    tree = Tree(draw("matrix", payoffs="3 -1; -2 1", style="textbook"))
    assert tree.links == {frozenset({("1",), ("2",)})}
    assert [tree.move(*line) for line in [("1",), ("2",), ("1", "1"), ("2", "1")]] == [
        *("1 (3/7)", "2 (4/7)"),
        *("1 (2/7)", "1 (2/7)"),
    ]


def test_one_of_several_equilibria_is_said_to_be_so():
    tree = Tree(draw("battle-of-the-sexes", style="textbook"))
    assert tree.bold_leaves == {("opera", "opera")}
    assert "Equilibrium 1 of 3 is shown: it pays 2 and 1" in tree.heading


def test_a_move_that_pays_the_mover_as_much_is_marked_too():
    tree = Tree(draw(GameTree((0, {"a": (1, 0), "b": (1, 5), "c": (0, 9)}))))
    assert tree.bold | tree.double == {("a",), ("b",)} and len(tree.bold) == 1
    assert "just as good" in tree.heading


def test_a_leaf_has_the_total_of_its_line():
    tree = Tree(draw(Coins(), style="textbook", after="right"))
    assert tree.text("left", "left", "left") == "(11, 4)"


def test_a_line_ends_where_play_returns_and_symbols_stay():
    tree = Tree(draw("penney", bias="p", style="textbook"))
    assert (tree.text("H", "T", "T"), tree.move("T")) == ("↑ as 3 moves ago", "T (1 - p)")


def test_the_tree_can_be_cut_and_pruned():
    assert len(Tree(draw("kuhn-poker", after="J,Q", depth=1)).dots) == 3
    cut = Tree(draw("leduc-poker", max_nodes=50))
    assert len(cut.dots) == 50 and "the picture stops" in cut.heading
    assert set(Tree(draw("kuhn-poker", after="J,K,bet", view="strategy", seat=1)).branches) == {("call",)}


def test_a_tree_without_perfect_recall_is_drawn_unsolved(cli):
    Path("driver.efg").write_text(DRIVER)
    tree = Tree(draw("driver.efg"))
    assert (tree.links, tree.bold) == ({frozenset({(), ("on",)})}, set())
    assert "lacks perfect recall" in tree.heading


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"style": "boxes"}, "cannot show information sets"),
        ({"style": "textbok"}, "Did you mean textbook"),
        ({"style": "textbook", "view": "graph"}, "draws a tree"),
    ],
)
def test_a_style_that_cannot_be_had_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        draw("beer-quiche", **keywords)


@given(random_games(rewards=True) | random_games(players=3) | random_games(chance=True))
@settings(max_examples=40)
def test_bold_moves_are_best_by_the_pictures_own_payoffs(game):
    """Backward induction on what is printed, and on nothing else."""
    diagram = draw(game, style="textbook", max_nodes=400)
    assume("the number that play has come to" not in Picture(diagram).heading)
    tree = Tree(diagram)

    def worth(line):
        following = [each for each in tree.branches if each[:-1] == line]
        if not following:
            return list(map(Fraction, tree.text(*line).strip("()").split(", ")))
        worths = {each: worth(each) for each in following}
        played = (
            following if tree.text(*line) == "chance" else [each for each in following if each in tree.bold]
        )
        if tree.text(*line) != "chance":
            seat = int(tree.text(*line)[1:]) - 1
            assert {worths[each][seat] for each in played} == {max(each[seat] for each in worths.values())}
        chances = [Fraction([*re.findall(r"\((.*)\)", tree.move(*each)), 1][0]) for each in played]
        return [
            sum(p * worths[m][seat] for p, m in zip(chances, played, strict=True))
            for seat in range(game.players)
        ]

    if "…" not in tree.heading and "≈" not in "".join(tree.text(*line) for line in tree.dots):
        assert tuple(worth(())) == solve(game).value


LABELS = st.lists(
    st.sampled_from(["a", "No", "fold", "Accommodate", "a rather long name"]), min_size=1, unique=True
)
SHAPES = st.recursive(
    st.tuples(st.integers(-200, 200), st.integers(0, 9)),
    lambda below: st.tuples(
        st.sampled_from(["Al", "Bernadette", CHANCE]),
        LABELS.flatmap(lambda labels: st.fixed_dictionaries(dict.fromkeys(labels, below))),
    ),
    max_leaves=14,
)


@given(SHAPES, SHAPES, SHAPES)
@settings(max_examples=40)
def test_a_label_lies_on_its_own_branch_and_on_no_other(first, second, third):
    game = GameTree(("Al", {"x": first, "y": ("Bernadette", {"y": second, "z": third})}))
    tree = Tree(draw(game, answers=False))

    def box(mark, key):
        (x, y), text = point(mark.style[key]), "\n".join(mark.lines)
        width, height = 0.8 * text_width(text, 12), 12 * len(mark.lines)
        return Box(x - width / 2, y - height / 2, width, height)

    labels = {line: box(mark, "lp") for line, mark in tree.branches.items()}
    routes = {line: list(map(point, mark.style["pos"].split()))[::3] for line, mark in tree.branches.items()}
    for line, label in labels.items():
        crossing = {
            each for each, route in routes.items() if any(label.is_crossed(*s) for s in pairwise(route))
        }
        assert crossing == {line}
    texts = [*labels.values(), *(box(mark, "xlp") for mark in tree.dots.values())]
    assert not any(one.overlaps(other) for one, other in combinations(texts, 2))


def test_text_stays_text():
    svg = draw(Named(), style="textbook").pipe("svg")
    words = {word for group in svg_groups(svg, "edge") for text in svg_texts(group) for word in text.split()}
    assert words >= {"<b>bold</b>", "\\N", "&amp;", "{a|b}:c]", "日本語"}
    assert svg_texts(svg_groups(svg, "node")[0]) == ["<i>A</i>"]


def test_latex_has_the_whole_tree_and_keeps_text_as_text(cli):
    hostile = r"\input{x} 50% a_b #1 $&"
    cli.text("draw beer-quiche -o beer.tex --title", hostile)
    text = typeset(Path("beer.tex"))
    assert hostile.replace(" ", "") in text.replace(" ", "")
    assert [text.count(each) for each in ("duel", "(3, 1)", "(9/10)")] == [4, 1, 1]
    source = Path("beer.tex").read_text("ascii")
    assert [source.count(rf"\draw[{each}]") for each in ("played", "information set")] == [6, 2]
