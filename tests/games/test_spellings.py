"""Options as people type them: each is read as it was meant, or refused."""

from fractions import Fraction

import pytest

from gamesolve import InputError, LimitError, load, load_game, solve
from gamesolve.games.penney import Penney, PenneyPick
from gamesolve.plugins import load_plugin
from gamesolve.rules.parameters import upgraded

TWO_DICE = {"alphabet": "2-12", "weights": "1,2,3,4,5,6,5,4,3,2,1"}


@pytest.mark.parametrize(
    ("written", "faces"),
    [
        *((each, "1 2 3 4 5 6") for each in ("1-6", "1..6", "1 to 6", "1 - 6", "1–6", "[1-6]", "1-3,4-6")),
        *((each, "H T") for each in ("ht", "H,T", "H T", "H/T", "{H, T}", "['H', 'T']", "H or T")),
        ("a-c", "A B C"),
        ("A-C0-2x", "A B C 0 1 2 X"),
        ("8-11", "8 9 10 11"),
        ("9-10,J,Q", "9 10 J Q"),
        ("00,0-2", "00 0 1 2"),
        ("-1,0,1", "-1 0 1"),
        ("-1..1", "-1 0 1"),
        ("heads, tails", "HEADS TAILS"),
        ("+-", "+ -"),
        ("()", "( )"),
        ("1,-,6", "1 - 6"),
        (range(9, 12), "9 10 11"),
    ],
)
def test_alphabets(written, faces):
    game = PenneyPick(alphabet=written, length=1)
    assert game.patterns == tuple(faces.split())
    assert PenneyPick(alphabet=game.alphabet, length=1).patterns == game.patterns


@pytest.mark.parametrize("written", ["6", "d6", "20", "6-1", "1-2-3", "A-5", "H-T", "1,2,...,6", "1-6,6"])
def test_an_alphabet_that_could_mislead_is_refused(written):
    with pytest.raises(InputError):
        PenneyPick(alphabet=written, length=1)


def test_a_huge_range_is_refused_before_it_is_listed():
    with pytest.raises(LimitError, match="faces"):
        Penney("1", alphabet="1-999999999")


@pytest.mark.parametrize("pattern", ["66", "6-6", [(6, 6)], ["6 6"], [66]])
def test_two_sixes_take_42_rolls(pattern):
    solution = solve(Penney(pattern, alphabet="1-6"))
    assert solution.expected_moves == 42
    assert "The die has 6 faces: 1, 2, 3, 4, 5 and 6." in solution.explanation


def test_spaces_part_faces_where_commas_part_patterns():
    assert Penney("1 2, 3 4", alphabet="1-6").patterns == ("12", "34")
    assert Penney("12 34", alphabet="1-6").patterns == ("12", "34")


@pytest.mark.parametrize("patterns", ["12,7 7", "12,7-7", "12,77", "12;7,7", [12, (7, 7)]])
@pytest.mark.parametrize("solver", ["markov", "conway"])
def test_a_twelve_before_two_sevens(patterns, solver):
    # With p for a 12 first, p = 1/36 + 6/36 (1/36 + 29/36 p) + 29/36 p.
    solution = solve(Penney(patterns, **TWO_DICE), solver=solver)
    assert solution.win_probability == (Fraction(7, 13), Fraction(6, 13))
    assert solution.after(7, 12).winner == 0


def test_a_pattern_that_can_be_cut_in_two_ways_is_refused():
    with pytest.raises(InputError, match="two ways"):
        Penney("112", alphabet="1-12")
    with pytest.raises(InputError, match="'13', which is not in the alphabet"):
        Penney("7 13", alphabet="2-12")


@pytest.mark.parametrize(
    "line",
    [
        "solve penney --patterns {H}-{H}-{T},{T}-{H} --after {H}",
        "solve penney --patterns {H}-{H},{T}-{H}-{H} --bias 1",
        "solve penney-pick",
        "solve penney-pick --first {H}-{H}-{T}",
        "solve penney-pick --first {H}-{H}-{T}-{H}",
        "solve penney-pick --length 4 --after '{H}{H}{T}{H},{H}{H}{H}{T},{H}'",
        "solve penney-pick --secret",
        "penney table --length 2",
    ],
)
def test_long_faces_answer_as_letters_do(cli, line):
    def figures(text):
        return [word for word in text.split() if "/" in word]

    worded = cli.text(line.format(H="up", T="down"), "--alphabet", "up,down")
    assert figures(worded) == figures(cli.text(line.format(H="H", T="T")))
    assert worded.isascii() and "UP and DOWN" in worded


@pytest.mark.parametrize(
    ("saved", "faces"), [("1-6", "1 - 6"), ("20", "2 0"), ("HT", "H T"), ("9,10", "9 10")]
)
def test_a_saved_alphabet_keeps_its_faces(saved, faces):
    values = upgraded(PenneyPick, {"alphabet": saved, "length": 1})
    game = PenneyPick(**values)
    assert (game.patterns, game.alphabet) == (tuple(faces.split()), values["alphabet"])


def test_long_faces_are_saved(tmp_path):
    solved = solve(Penney("12,7 7", **TWO_DICE), save=tmp_path)
    assert load(tmp_path, after="7").value == solved.after("7").value


@pytest.mark.parametrize(
    ("game", "field", "written", "meant"),
    [
        ("nim", "heaps", "1 000, 5", (1000, 5)),
        ("nim", "heaps", "1,500,000", (1_500_000,)),
        ("nim", "heaps", "1,000,2,000", (1000, 2000)),
        ("add-up", "steps", "1-1,500", "1-1500"),
        ("add-up", "steps", "1,2...10", "1-10"),
        ("penney", "weights", "1,000,1", (1000, 1)),
        ("penalty-kicks", "left_left", "0.5%", 0.5),
        ("penalty-kicks", "left_left", "175/3", 175 / 3),
    ],
)
def test_what_is_meant(game, field, written, meant):
    assert load_game(game, **{field: written}) == load_game(game, **{field: meant})


@pytest.mark.parametrize(
    ("game", "field", "written"),
    [
        ("add-up", "target", "1.000"),
        ("add-up", "steps", "2,4...10"),
        ("add-up", "steps", "1,5,100,000"),
        ("add-up", "steps", "3/1"),
        ("octal", "heaps", "8/4"),
        ("penalty-kicks", "left_left", "0.583"),
        ("snakes-and-ladders", "jumps", {4.5: 14}),
    ],
)
def test_what_is_ambiguous(game, field, written):
    with pytest.raises(InputError):
        load_game(game, **{field: written})


@pytest.mark.parametrize(
    ("game", "field"),
    [
        ("add-up", "misere"),
        ("add-up", "no_repeat"),
        ("nim", "misere"),
        ("penney-pick", "secret"),
        ("tic-tac-toe", "symmetry"),
    ],
)
def test_a_switch_given_as_text(game, field):
    kind = load_plugin("game", game)
    assert kind(**{field: "False"}) == kind() != kind(**{field: "yes"})
