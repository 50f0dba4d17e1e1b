"""Reading and writing Gambit's trees, and the literal form."""

import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from tree_oracles import RandomHidden

from gamesolve import CHANCE, GameSolveError, GameTree, InputError, load_game, solve, write_tree

BLUFF = """EFG 2 R "A \\"bluff\\"" { "Ann" "Bob" }
"A comment
on two lines"

c "deal" 1 "" { "high" 1/4 "low" .75 } 7 "ante" { -1 1 }
p "" 1 9 "has high" { "bet" "fold" } 0
p "" 2 4 "" { "call" "fold" } 0
t "" 1 "Ann shows" { 3, -3 }
t "" 2 "Bob folds" { 2, -2 }
t "" 0
p "" 1 3 "has low" { "bet" "fold" } 0
p "" 2 4 0
t "" 3 "Bob shows" { -1e0, 1 }
t "" 2
t "" 0
"""

FORGETFUL = """EFG 2 R "" { "Driver" }
p "" 1 1 "" { "exit" "on" } 0
t "" 0
p "" 1 1 0
t "" 1 "" { 4 }
t "" 2 "" { 1 }
"""


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8", name="game.efg"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return load_game(tmp_path / name)

    return from_text


def test_payoffs_add_up_along_the_path_and_sets_keep_their_numbers(read):
    # Ann bluffs one low card in 9, so that Bob is indifferent, and he calls 2 times in 3.
    solution = solve(read(BLUFF))
    assert solution.value == (Fraction(-1, 3), Fraction(1, 3))
    assert [(each.number, each.name, each.probabilities[0]) for each in solution.behaviour[0]] == [
        (9, "has high", 1),
        (3, "has low", Fraction(1, 9)),
    ]
    assert solution.behaviour[1][0].probabilities == (Fraction(2, 3), Fraction(1, 3))


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        (BLUFF.replace("\n", "\r\n"), "utf-8-sig", "GAME.EFG"),
        (BLUFF.replace("\n", "\r").replace("Ann", "Zoë"), "cp1252", "game.efg"),
        (BLUFF.replace("\n", " ").replace("2 R", "2 D"), "utf-16", "game.txt"),
    ],
)
def test_however_it_was_saved(read, text, encoding, name):
    assert solve(read(text, encoding, name)).value[0] == Fraction(-1, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("EFG 2", "EFG 3", "line 1: expected the header"),
        (".75", ".7", "line 5: the probabilities are wrong: they total 19/20"),
        ("1/4", "1/0", "line 5: '1/0' is not a number"),
        ('p "" 1 3', 'p "" 3 3', "line 11: expected a player from 1 to 2"),
        ("2 4 0", "2 5 0", "line 12: expected { before the moves, as information set 5 is new"),
        (
            "2 4 0",
            '2 4 "" { "fold" "call" } 0',
            "line 12: information set 4 has other moves here than on line 7",
        ),
        ('t "" 2\n', 't "" 2 "" { 1 1 }\n', "line 14: outcome 2 has other payoffs here than on line 9"),
        ('t "" 2\n', 't "" 8\n', "line 15: expected { before the payoffs, as outcome 8 is new"),
        ("{ 3, -3 }", "{ 3 }", "line 8: expected a payoff for each player"),
        ("{ 3, -3 }", "{ 3,5 -3,5 }", "line 8: expected } after 2 payoffs"),
        ('t "" 2\nt "" 0\n', 't "" 2\n\n\n', "line 14: expected a node"),
        ('t "" 2\n', 't "" 2\nt "" 2\n', "line 16: expected the end of the file"),
    ],
)
def test_errors_give_the_line(read, old, new, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(BLUFF.replace(old, new))


def test_damaged_files_are_solved_or_refused_but_never_crash(read):
    dice, tokens, solved = Random(0), re.findall(r'"[^"]*"|\S+|\s+', BLUFF), 0
    extras = ['"', "{", "}", "-1", "0", "1e999999", "1/3", "²", "\0", "t", "9" * 50, "٣", ""]
    for _ in range(400):
        damaged = list(tokens)
        for _ in range(dice.randint(1, 2)):
            damaged[dice.randrange(len(tokens))] = dice.choice(dice.choice([tokens, extras]))
        with suppress(InputError):
            game = read("".join(damaged))
            with suppress(GameSolveError):
                solved += not any(solve(game).regret)
    assert solved > 20


def test_rounded_probabilities_are_read_as_meant_with_a_note(read):
    text = 'EFG 2 D "" { "A" } c "" 1 "" { "" 0.333333 "" 0.666666 } 0 t "" 1 "" { 3 } t "" 0'
    solution = solve(read(text))
    assert solution.value == (1,) and "read as 1/3, 2/3" in solution.notes[0]


def test_what_follows_a_chance_of_0_keeps_its_sets(read):
    solution = solve(read(BLUFF.replace("1/4", "1").replace(".75", "0")))
    assert solution.information_sets == (2, 1) and solution.value == (1, -1)


def test_a_very_deep_tree(read):
    legs = "".join(
        f'p "" {1 + leg % 2} {leg} "" {{ "take" "pass" }} 0 t "" {1 + leg % 2} ' for leg in range(2, 6000)
    )
    start = 'p "" 1 0 "" { "a" "b" "c" } 0 t "" 1 "" { 1 -1 } t "" 2 "" { -1 1 } '
    assert solve(read(f'EFG 2 R "" {{ "A" "B" }} {start} {legs} t "" 0')).information_sets == (3000, 2999)


def test_without_perfect_recall_it_is_refused_with_a_witness_but_drawn(cli):
    Path("driver.efg").write_text(FORGETFUL)
    refusal = cli.error("solve driver.efg")
    assert "at the start, having played nothing" in refusal and "having played on at set 1" in refusal
    cli.text("draw driver.efg -o driver.dot")
    assert re.search(r"n0 -> n2 \[.*style=dashed", Path("driver.dot").read_text("utf-8"))


def test_what_is_written_reads_back_as_the_same_game(tmp_path):
    for seed in range(8):
        game = RandomHidden(seed, scored=True, discount=Fraction(1, 1 + seed % 2))
        write_tree(game, tmp_path / "first.efg")
        write_tree(tmp_path / "first.efg", tmp_path / "second.efg")
        original, copy = solve(game), solve(tmp_path / "first.efg")
        assert (copy.value, copy.information_sets) == (original.value, original.information_sets)
        assert (tmp_path / "first.efg").read_text() == (tmp_path / "second.efg").read_text()


def test_the_reduced_table_leaves_out_what_a_strategy_rules_out(cli):
    cli.text("solve centipede --legs 3 --write-payoffs table.csv")
    rows = Path("table.csv").read_text().splitlines()
    assert [row.split(",")[0] for row in rows[1:]] == ["take / *", "pass / take", "pass / pass"]
    assert rows[3] == 'pass / pass,"(2, 8)","(8, 32)"'


def test_the_literal_form_gives_the_same_as_the_file():
    def after(card, shown):
        reply = ("Bob", "facing a bet", {"call": shown, "fold": (1, -1)})
        return ("Ann", card, {"bet": reply, "fold": (-1, 1)})

    game = GameTree((CHANCE, {"high": (0.25, after("high", (2, -2))), "low": ("3/4", after("low", (-2, 2)))}))
    assert solve(game).value == (Fraction(-1, 3), Fraction(1, 3))


def test_a_file_may_hold_just_a_literal(cli):
    Path("pick.py").write_text(
        'from gamesolve import GameTree\npick = GameTree((1, {"a": (0, 3), "b": (5, 4)}))'
    )
    assert cli.json("solve pick.py")["value"] == ["5", "4"]


@pytest.mark.parametrize(
    ("root", "message"),
    [
        (("A", {"x": (1, 2)}), "after the move x: the payoffs are (1, 2), but the players are A"),
        (("A", {"x": ("B", "y")}), "after the move x: 'B' is not a payoff"),
        (("A", {}), "at the start: ('A', {}) is not a node"),
        (("A", {"x": (0, {"y": (1,)})}), "some players are named and some numbered"),
        ((CHANCE, {"x": (0.5, (1,)), "y": (0.6, (2,))}), "they total 11/10"),
        ((CHANCE, {"x": (0.5, (1,)), "y": (2,)}), "some have none"),
        ((CHANCE, {"x": (0.5, 10), "y": (0.5, 20)}), "could be two payoffs"),
        ((CHANCE, {"x": (1, 10), "y": (2, 20)}), "nobody chooses"),
    ],
)
def test_a_wrong_literal_says_where(root, message):
    with pytest.raises(InputError, match=re.escape(message)):
        GameTree(root)
