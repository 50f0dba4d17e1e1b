"""Penney's game: published figures, a naive oracle, and Conway's numbers against the chain."""

import csv
import random
from fractions import Fraction as F
from functools import cache
from itertools import permutations
from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import solve
from gamesolve.games.penney import Penney, PenneyPick
from gamesolve.games.penney.coin import make_coin
from gamesolve.games.penney.match_ups import MatchUps, match_up_table

# The chance that the row comes before HHH, HHT, ... TTT (Nishiyama 2010).
PUBLISHED = {
    "HHH": "- 1/2 2/5 2/5 1/8 5/12 3/10 1/2",
    "HHT": "1/2 - 2/3 2/3 1/4 5/8 1/2 7/10",
    "HTH": "3/5 1/3 - 1/2 1/2 1/2 3/8 7/12",
    "HTT": "3/5 1/3 1/2 - 1/2 1/2 3/4 7/8",
}
FIGURES = [
    "value",
    "winner",
    "plies",
    "win_probability",
    "loss_probability",
    "tie_probability",
    "endless_probability",
]


class WholeHistory(Penney):
    """The state is simply the last tosses, as many as the longest pattern has."""

    def play(self, run, letter):
        return (run + letter)[-max(map(len, self.patterns)) :]


@st.composite
def races(draw):
    alphabet = draw(st.sampled_from(["HT", "ABC"]))
    patterns = st.lists(
        st.text(alphabet, min_size=1, max_size=7 - len(alphabet)), min_size=1, max_size=4, unique=True
    )
    weights = st.lists(st.integers(0, 4), min_size=len(alphabet), max_size=len(alphabet)).filter(any)
    return {"patterns": draw(patterns), "alphabet": alphabet, "weights": draw(weights)}


def figures(solution):
    return [getattr(solution, name) for name in [*FIGURES, "expected_moves"]]


def test_the_default_race_is_really_solved_by_markov(cli):
    found = cli.json("solve penney --patterns HTH,HHT")
    assert (found["solver"], found["states"], found["exact"], found["to_move"]) == (
        "markov",
        6,
        True,
        "chance",
    )
    assert (found["win_probability"], found["value"]) == (["1/3", "2/3"], ["-1/3", "1/3"])
    assert found["expected_moves"] == "6"
    assert found["details"]["leading_numbers"] == [["5", "1"], ["2", "4"]]


def test_the_published_table_from_the_chain_and_from_the_command(cli):
    patterns = make_coin().patterns(3)
    printed = {row[0]: row[1:] for row in csv.reader(cli.text("penney table --length 3 --csv").splitlines())}
    table = cli.json("penney table")["table"]
    for row, line in PUBLISHED.items():
        assert [cell and str(F(cell).limit_denominator(9999)) for cell in printed[row]] == line.replace(
            "-", ""
        ).split(" ")
        for column, chance in zip(patterns, line.split(), strict=True):
            assert table[row][column] == (None if row == column else chance)
            assert row == column or solve(Penney([row, column])).win_probability[0] == F(chance)


@pytest.mark.parametrize(
    ("options", "wins", "tie", "tosses"),
    [
        ("--patterns HHH,HTH --bias 1/3", ["3/11", "8/11"], "0", "141/11"),
        ("--patterns hth,thh --bias 0.7", ["79/130", "51/130"], "0", None),
        ("--patterns 'HTH, THH' --weights 7,3", ["79/130", "51/130"], "0", None),
        ("--patterns HHT,HTH,THH", ["1/4", "1/3", "5/12"], "0", "31/6"),
        ("--patterns HH,THT", ["5/8", "3/8"], "0", None),
        ("--patterns HH,THH", ["1/4", "0"], "3/4", "6"),
        ("--patterns a,c --alphabet abc --weights 1,1,2", ["1/3", "2/3"], "0", "4/3"),
        (f"--patterns abracadabra --alphabet {ascii_uppercase}", ["1"], "0", str(26**11 + 26**4 + 26)),
        ("--patterns HHH,HTH --bias 1", ["1", "0"], "0", "3"),
    ],
)
def test_known_races(cli, options, wins, tie, tosses):
    found = cli.json(f"solve penney {options}")
    assert (found["win_probability"], found["tie_probability"]) == (wins, tie)
    assert tosses in (None, found["expected_moves"])


def test_two_of_three_finishing_together_both_get_one():
    assert solve(Penney("HH,THH,TT"), after="T,H,H").value == (1, 1, -1)


def test_a_coin_that_always_lands_one_way_may_never_finish(cli):
    found = cli.json("solve penney --bias 0")
    assert (found["endless_probability"], found["expected_moves"], found["value"]) == ("1", None, ["0", "0"])
    assert found["notes"] == [f"{each} can never win: H never comes up." for each in ("HTH", "HHT")]


@given(races())
def test_keeping_only_the_run_loses_nothing(race):
    assert figures(solve(Penney(**race))) == figures(solve(WholeHistory(**race)))


@given(races())
def test_a_pattern_has_a_note_exactly_when_it_cannot_win(race):
    solution = solve(Penney(**race))
    noted = {note.split()[0] for note in solution.notes}
    assert noted == {
        p for p, wins in zip(race["patterns"], solution.win_probability, strict=True) if not wins
    }


@given(races(), st.randoms(use_true_random=False))
def test_conway_agrees_with_markov_all_through_a_game(race, rng):
    chain, shortcut = solve(Penney(**race)), solve(Penney(**race), solver="conway")
    assert (chain.solver, shortcut.solver) == ("markov", "conway")
    for _ in range(6):
        assert figures(shortcut) == figures(chain)
        if not chain.finished:
            toss = rng.choice(chain.moves).move
            chain, shortcut = chain.after(toss), shortcut.after(toss)


def test_the_shortcut_takes_over_for_very_long_patterns():
    solution = solve(Penney(["H" * 3000, "T" + "H" * 2999]))
    assert (solution.solver, solution.states) == ("conway", None)
    assert solution.win_probability[0] == F(1, 2**3000)


def test_the_shortcut_leaves_states_that_cannot_arise_to_the_chain():
    solution = solve(Penney(["H" * 6000, "THH"], bias=1))
    assert (solution.solver, solution.winner) == ("conway", 0)
    assert (solution.at("T").solver, solution.at("T").winner) == ("markov", 1)


def test_fifty_long_patterns():
    choose = random.Random(1).choices
    game = Penney(["".join(choose("HT", k=30)) for _ in range(50)], bias="1/3")
    chain = solve(game)
    assert chain.solver == "markov" and chain.exact
    assert figures(chain) == figures(solve(game, solver="conway"))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("solve penney --patterns HTX,HHT", "'X', which is not in the alphabet HT"),
        ("solve penney --patterns HHT,hht", "HHT is given twice"),
        ("solve penney --patterns HHT,,HTH", "A pattern is empty"),
        ("solve penney --patterns ''", "A pattern is empty"),
        ("solve penney --bias 1.5", "from 0 to 1"),
        ("solve penney --bias -1/2", "from 0 to 1"),
        ("solve penney --bias nan", "not a probability"),
        ("solve penney --bias 1/0", "not a probability"),
        ("solve penney --bias 0.5 --weights 1,1", "Give one"),
        ("solve penney --patterns A --alphabet ABC --bias 0.5", "Use --weights"),
        ("solve penney --weights 1,1,2", "needs 2 weights"),
        ("solve penney --weights 0,0", "all 0"),
        ("solve penney --weights 2,-1", "negative"),
        ("solve penney --weights 1,many", "'many' is not a weight"),
        ("solve penney --alphabet HTh", "'H' twice"),
        ("solve penney-pick --length 0", "at least one letter"),
        ("solve penney-pick --first HHT --length 4", "--first has 3 letters"),
        ("solve penney-pick --first HHT --secret", "leave out --first"),
        ("solve penney-pick --first HXT", "not in the alphabet"),
        ("solve penney-pick --bias p", "give it as a number"),
        ("solve penney-pick --alphabet A", "at least two letters"),
        ("penney table --bias 2", "from 0 to 1"),
    ],
)
def test_bad_input_gets_a_sentence(cli, line, complaint):
    assert complaint in cli.error(line)


@pytest.mark.parametrize(
    "line",
    [
        "solve penney-pick --length 17",
        "solve penney-pick --length 1000000000",
        "solve penney-pick --length 11 --bias 0.6",
        "solve penney-pick --length 9 --secret",
        "penney table --length 11",
    ],
)
def test_past_a_limit_it_is_refused_at_once(cli, line):
    assert "is limited to" in cli.error(line, code=3)


@pytest.mark.parametrize(
    ("first", "reply", "chance", "tosses"),
    [
        ("HHH", "THH", "7/8", "7"),
        ("HHT", "THH", "3/4", "13/2"),
        ("HTH", "HHT", "2/3", "6"),
        ("HTT", "HHT", "2/3", "16/3"),
    ],
)
def test_the_best_reply_and_the_rule_behind_it(cli, first, reply, chance, tosses):
    found = cli.json(f"solve penney-pick --first {first}")
    assert (found["to_move"], found["best_moves"], found["win_probability"][1]) == (1, [reply], chance)
    assert F(found["expected_moves"]) == F(tosses) + 1
    assert "flip their second letter" in found["explanation"][-1]
    assert found["explanation"][-1].endswith(f": {reply}.")


def test_the_rule_is_not_claimed_where_it_is_false(cli):
    found = cli.json("solve penney-pick --first HHTH")
    assert (found["best_moves"], found["win_probability"][1]) == (["HHHT"], "2/3")
    for options in ("--first HHTH", "--first HTH --bias 0.1"):
        assert "flip" not in cli.text(f"solve penney-pick {options}")


@pytest.mark.parametrize(
    ("length", "chance", "count"), [(3, "1/3", 4), (4, "5/14", 2), (5, "9/26", 2), (6, "17/50", 2)]
)
def test_the_first_pickers_best_chance(length, chance, count):
    solution = solve(PenneyPick(length=length))
    assert (solution.win_probability[0], len(solution.best_moves)) == (F(chance), count)


@pytest.mark.parametrize("length", range(1, 8))
def test_the_reply_theorem_finds_every_best_reply(length):
    coin = make_coin()
    table, match_ups = match_up_table(coin, length), MatchUps(coin, length)
    for pattern in table:
        chances = {reply: table[reply][pattern] for reply in table if reply != pattern}
        most = max(chances.values())
        assert match_ups.best_replies(pattern) == (
            tuple(r for r in chances if chances[r] == most),
            2 * most - 1,
        )


@pytest.mark.parametrize(
    "options",
    [{}, {"bias": "2/3"}, {"bias": 1}, {"length": 1}, {"length": 2, "alphabet": "ABC", "weights": "1,0,2"}],
    ids=str,
)
def test_the_pick_shortcut_agrees_with_the_general_solver(options):
    game = PenneyPick(**options)
    general, shortcut = solve(game, solver="stochastic"), solve(game, solver="conway")
    picks = [(), *permutations(game.patterns, 1), *permutations(game.patterns, 2)]
    for line in picks:
        theirs, ours = general.after(*line), shortcut.after(*line)
        assert (ours.value, ours.win_probability) == (theirs.value, theirs.win_probability)
        assert (ours.best_moves, ours.expected_moves) == (theirs.best_moves, theirs.expected_moves)
        assert len(line) < 2 or figures(ours) == figures(theirs)


def test_a_secret_pick_of_three_letters(cli):
    found = cli.json("solve penney-pick --secret")
    assert (found["solver"], found["value"], found["to_move"]) == ("minimax", ["0", "0"], "simultaneous")
    assert found["strategies"] == [{"HTT": "1/2", "THH": "1/2"}] * 2
    assert found["tie_probability"] == "1/2"


@cache
def edge_by_the_chain(pattern, other, bias):
    if other < pattern:
        return -edge_by_the_chain(other, pattern, bias)
    return solve(Penney([pattern, other], bias)).value[0]


@settings(max_examples=12)
@given(st.integers(1, 4), st.sampled_from(["1/2", "1/3", "0.9", "1"]))
def test_no_pick_beats_the_secret_mix(length, bias):
    game = PenneyPick(length=length, secret=True, bias=bias)
    solution = solve(game)
    assert sum(solution.strategies[0].values()) == 1 and solution.value == (0, 0)
    for other in game.patterns:
        mix = [(pattern, share) for pattern, share in solution.strategies[0].items() if pattern != other]
        assert sum(share * edge_by_the_chain(pattern, other, bias) for pattern, share in mix) >= 0


@pytest.mark.parametrize("how", ["", "--float", "--solver conway"])
def test_equally_good_picks_come_in_the_order_of_the_moves(cli, how):
    assert cli.json(f"solve penney-pick --length 3 {how}")["best_moves"] == ["HTH", "HTT", "THH", "THT"]
