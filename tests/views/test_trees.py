"""A game with hidden information as text, JSON, a picture, a match and a page."""

import re
from pathlib import Path

from gamesolve import CHANCE, GameTree, solve

SECRETS = """
from gamesolve import CHANCE, Game, InputError

class Secrets(Game):
    def start(self): return ()
    def turn(self, h): return [CHANCE, 1, 0][len(h)]
    def moves(self, h): return [["SECRET-a", "SECRET-b"], ["SECRET-x", "SECRET-y"], ["left", "right"]][len(h)]
    def play(self, h, move): return (*h, move)
    def observe(self, h, seat): return h if seat else "<b>dark</b>"
    def describe(self, h, move): return f"{move} {h}"
    def show(self, h): return str(h)
    def read_move(self, h, text): raise InputError(str(h))
    def outcome(self, h):
        if len(h) == 3:
            stake = (2 if h[1] == "SECRET-x" else -1) * (1 if h[2] == "left" else -1)
            return stake, -stake
"""


def test_the_json_keys_are_null_without_observe(cli):
    keys = ("information_sets", "behaviour", "regret")
    assert [cli.json("solve add-up")[key] for key in keys] == [None] * 3
    found = cli.json("solve entry")
    assert [found[key] for key in keys] == [[1, 1], found["equilibria"][0]["behaviour"], ["0", "0"]]
    assert found["behaviour"][1] == [
        {
            "number": 1,
            "name": "after In",
            "moves": ["Fight", "Accommodate"],
            "probabilities": ["0", "1"],
            "nodes": ["In"],
            "beliefs": ["1"],
        }
    ]
    assert [each["subgame_perfect"] for each in found["equilibria"]] == [True, False, False]


def test_adding_10_to_one_players_payoffs_changes_no_word():
    def words(bonus, payoffs):
        out, fight, share = ((first, second + bonus) for first, second in payoffs)
        game = GameTree(("A", {"out": out, "in": ("B", {"fight": fight, "share": share})}))
        return re.sub(r"-?[\d./]+", "", str(solve(game))).split()

    for payoffs in ([(0, 2), (-1, -1), (1, 1)], [(0, 0), (-2, 2), (3, -3)]):
        assert words(0, payoffs) == words(10, payoffs)
        assert not {"wins", "loses", "tie", "ties"} & set(words(0, payoffs))


def test_sets_that_look_alike_are_named_by_what_is_remembered(cli):
    cli.text("solve liars-dice --faces 2 --write-strategy all.csv")
    rows = Path("all.csv").read_text().splitlines()
    assert any("holding 1, facing 2x1 (earlier: holding 1 -> 1x2)" in row for row in rows)
    for sets in solve("liars-dice", faces=2).behaviour:
        assert len({each.name for each in sets}) == len(sets)


def test_a_match_shows_only_what_observe_gives(cli):
    Path("secrets_game.py").write_text(SECRETS)
    heard = {
        cli.text(f"play secrets_game.py --seed {seed}", input="hint\nnonsense\nleft\n").partition(
            "The game is"
        )[0]
        for seed in range(8)
    }
    assert len(heard) == 1 and "Hint: left 1/2, right 1/2" in heard.pop()
    assert "SECRET" not in cli.text("play secrets_game.py", input="nonsense\nleft\n")
    assert "SECRET" not in cli.text(
        "play secrets_game.py --rounds 3", input="left\nundo\nright\nleft\nleft\n"
    )


def test_a_move_is_judged_by_what_could_be_known(cli):
    for seed in range(4):
        text = cli.text(f"play monty-hall --seed {seed}", input="1\n1\n")
        assert re.search(
            r"costliest move was 1 \(picked 1, shown \d\): it turned a winning chance of 2/3", text
        )


def test_a_notebook_shows_the_tree():
    game = GameTree((CHANCE, {"a": ("A", {"x": (1,)}), "b": ("A", {"y": (3,)})}))
    assert "<svg" in solve(game)._repr_html_()
