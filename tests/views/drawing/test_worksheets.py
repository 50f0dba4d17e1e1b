"""Pictures without answers."""

import re
from pathlib import Path

import pygraphviz
import pytest
from attrs import frozen
from views.drawing.pictures import Coins, Entry, Picture

from gamesolve import LAST_MOVER_WINS, draw, load_game, solve
from gamesolve.games.add_up import AddUp

CASES = [
    ("add-up", {}),
    ("add-up", {"view": "tree", "target": 4}),
    ("add-up", {"players": 3, "target": 6}),
    ("nim", {"heaps": "1,2", "misere": True}),
    ("tic-tac-toe", {"symmetry": True, "depth": 2}),
    ("tic-tac-toe", {"after": "1", "max_nodes": 4}),
    ("penney", {}),
    ("pig", {"goal": 2, "depth": 2}),
    ("matching-pennies", {"view": "graph"}),
    ("toads-and-frogs", {"depth": 2}),
    (Coins(), {}),
    (Entry(), {}),
    ("centipede", {}),
    ("beer-quiche", {}),
    ("kuhn-poker", {}),
    ("battle-of-the-sexes", {"style": "textbook"}),
]
TELLING = r"wins|loses|value|worth|best|equilibri|favoured|played|mover [wl]| in \d"


class Collatz:
    """It has no end of states, so it cannot be solved."""

    def __init__(self):
        self.asked = set()

    def start(self):
        return "", 1

    def moves(self, state):
        self.asked.add(state)
        return ["double", "triple"]

    def play(self, state, move):
        return state[0] + move[0], state[1] * (2 if move == "double" else 3)


@frozen
class Race:
    ending: object

    def start(self):
        return 0

    def moves(self, total):
        return [step for step in (1, 2) if total + step <= 3]

    def play(self, total, step):
        return total + step

    def outcome(self, total):
        return self.ending if total == 3 else None


def places(diagram):
    """Where Graphviz puts each node, measured from the first."""
    graph = pygraphviz.AGraph(string=diagram.pipe("dot", encoding="utf-8"))
    points = {str(node): complex(*map(float, node.attr["pos"].split(","))) for node in graph.nodes()}
    return {name: point - points["n0"] for name, point in points.items()}


@pytest.mark.parametrize(("game", "keywords"), CASES)
def test_a_worksheet_has_its_keys_parts_and_nothing_that_tells(game, keywords):
    diagram = draw(game, answers=False, **keywords)
    sheet, key = Picture(diagram), Picture(draw(game, **keywords))
    assert list(map(sheet.name, sheet.nodes)) == [key.name(each).split(" [")[0] for each in key.nodes]
    assert [edge[:2] for edge in sheet.edges] == [edge[:2] for edge in key.edges]
    assert not re.search(TELLING, diagram.source)
    assert all(code[:2] * 3 == code for code in re.findall("#([0-9a-f]{6})", diagram.source))
    moves = [mark.style for *_, mark in sheet.edges if mark.style.get("style") != "dashed"]
    assert len({(style.get("penwidth"), style.get("color")) for style in moves}) == 1
    assert not any("<B>" in (style.get("label") or style["xlabel"]) for style in moves)


@pytest.mark.parametrize(("game", "keywords"), [CASES[0], CASES[4], CASES[6], CASES[-2]])
def test_a_worksheet_lies_over_its_key(game, keywords):
    sheet, key = (places(draw(game, answers=answers, **keywords)) for answers in (False, True))
    assert sheet == pytest.approx(key, abs=2)


def test_games_with_opposite_answers_have_one_worksheet_but_for_the_ending():
    normal, misere = (draw(AddUp(misere=each), answers=False, title="21").source for each in (False, True))
    assert normal.replace("won by last mover", "lost by last mover") == misere != normal


@pytest.mark.parametrize("style", ["boxes", "textbook"])
def test_only_what_is_drawn_is_explored(style):
    game = Collatz()
    assert len(Picture(draw(game, answers=False, view="tree", style=style, depth=3)).nodes) == 15
    assert max(len(line) for line, _ in game.asked) == 3


def test_a_game_too_large_to_solve_is_drawn_and_its_refusal_says_how(cli):
    assert "--no-answers" in cli.error("draw connect-four --max-states 50 -o a.dot", code=3)
    cli.text("draw connect-four --width 7 --height 6 --no-answers -o a.dot")
    assert len(Picture(Path("a.dot").read_text("utf-8")).nodes) == 8


def test_a_solution_gives_the_same_worksheet_as_its_game():
    for game in (AddUp(9), load_game("beer-quiche")):
        assert draw(solve(game), answers=False).source == draw(game, answers=False).source


def test_seats_are_kept_apart_where_an_ending_names_them():
    merged, apart = (Picture(draw(Race(each), answers=False)) for each in (LAST_MOVER_WINS, (1, -1)))
    assert (len(merged.nodes), len(apart.nodes)) == (4, 6)
    assert len(Picture(draw(Race((1, -1)))).nodes) == 6


def test_seats_are_kept_apart_where_a_reward_names_them():
    class Toll(Race):
        def reward(self, total, step):
            return step, 0

    assert len(Picture(draw(Toll(LAST_MOVER_WINS), answers=False)).nodes) == 6


def test_the_rules_endings_and_chances_stay():
    assert Picture(draw("penney", answers=False)).states["HHT"].lines[1:] == ["payoffs -1, 1"]
    assert Picture(draw("penney", answers=False)).moves["H", "HT"].lines == ["T (1/2)"]
    assert Picture(draw("matching-pennies", view="graph", answers=False)).nodes["n0"].lines[4:7] == [
        "H",
        "1, -1",
        "-1, 1",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"), [("--view strategy", "is the answer"), ("--fix 1=best", "give the answer away")]
)
def test_what_would_tell_is_refused(cli, arguments, message):
    assert message in cli.error(f"draw add-up --no-answers {arguments} -o a.dot")
