"""The bridge to OpenSpiel. tests/benchmarks/against_open_spiel.py tries every game that it has."""

import pickle
import sys
from fractions import Fraction
from importlib import import_module
from types import SimpleNamespace

import pytest
from other_libraries import need

from gamesolve import InputError, UnsupportedError, load, load_game, solve
from gamesolve.games.open_spiel import histories, merging


@pytest.fixture
def pyspiel():
    return need("pyspiel")


@pytest.fixture
def compare(pyspiel):
    return import_module("benchmarks.against_open_spiel").compare


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    assert 'pip install ".[open-spiel]"' in cli.error("solve open-spiel --name kuhn_poker")
    (entry,) = [each for each in cli.json("list")["games"] if each["name"] == "open-spiel"]
    assert entry["problem"] is None
    assert "--merge" in cli.text("solve open-spiel --help")


def test_kuhn_poker(pyspiel, cli):
    answer = cli.json("solve open-spiel --name kuhn_poker")
    assert (answer["value"], answer["information_sets"]) == (["-1/18", "1/18"], [6, 6])
    assert cli.json("solve open-spiel --name kuhn_poker --merge")["value"] == answer["value"]


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize(
    ("name", "their_method"),
    [
        ("nim(pile_sizes=1;2;3)", "alpha-beta"),
        ("pig(winscore=4,horizon=4,diceoutcomes=3)", "expectiminimax"),
        ("cliff_walking(height=3,width=3,horizon=3)", "expectiminimax"),
        ("cliff_walking(height=3,width=3,horizon=5)", "expectiminimax"),
        ("matrix_bos", "NashConv"),
    ],
)
def test_open_games_against_its_own_solvers(compare, name, their_method, merge):
    assert compare(name, merge=merge)[1].startswith(their_method)


def test_biased_rock_paper_scissors(pyspiel):
    mix = solve("open-spiel", name="matrix_brps").strategies[0]
    assert mix == {"Rock": Fraction(1, 16), "Paper": Fraction(5, 8), "Scissors": Fraction(5, 16)}


@pytest.mark.parametrize("name", ["first_sealed_auction(max_value=3)", "tiny_hanabi"])
def test_hidden_games_against_its_own_best_replies(compare, name):
    assert compare(name)[1].startswith("NashConv")


def test_hidden_bids_made_at_once(pyspiel):
    name = "goofspiel(num_cards=3,imp_info=True,points_order=descending)"
    solution = solve("open-spiel", name=name, fix={1: "random"})
    turns = pyspiel.load_game_as_turn_based(name)
    at_random = pyspiel.UniformRandomPolicy(turns)  # The reply does not keep it alive.
    reply = pyspiel.TabularBestResponse(turns, 0, at_random)
    assert 0 < solution.value[0] == pytest.approx(reply.value_from_state(turns.new_initial_state()))


def test_rewards_are_exact_and_counted_once(pyspiel):
    solution = solve("open-spiel", name="pathfinding(grid=A..a,horizon=4)")
    # Two steps at a cost of 0.01, and then 100 for arriving and 100 because all have.
    assert solution.exact and solution.value == (200 - Fraction(2, 100),)


def test_only_merge_merges(pyspiel):
    name = "start_at(game=tic_tac_toe(),history=4;0;8;2)"
    texts, waiting = [], [pyspiel.load_game(name).new_initial_state()]
    while waiting:
        texts.append(str(state := waiting.pop()))
        waiting += map(state.child, state.legal_actions())
    assert solve("open-spiel", name=name).states == len(texts)
    assert solve("open-spiel", name=name, merge=True).states == len(set(texts)) < len(texts)


@pytest.mark.parametrize("tested_in_full", [0, 20_000])
@pytest.mark.parametrize("name", ["go(board_size=2)", "oware(num_houses_per_player=2,num_seeds_per_house=1)"])
def test_a_merger_that_forgets_a_rule_of_repetition(pyspiel, monkeypatch, name, tested_in_full):
    monkeypatch.setattr(merging, "_MOVES_TESTED_IN_FULL", tested_in_full)
    game = load_game("open-spiel", name=name, merge=True)
    for _ in range(2):
        with pytest.raises(UnsupportedError, match=r"print alike, but differ .* Leave out --merge"):
            solve(game)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("tarok", "sampled chance"),
        ("mfg_crowd_modelling", "mean field"),
        ("dark_chess", "no information states"),
        ("liars_dice_ir", "imperfect recall"),
        ("phantom_ttt_ir", "imperfect recall"),
        ("python_hangman", "the hidden word"),
    ],
)
def test_what_would_be_another_game_is_refused(pyspiel, name, cause):
    with pytest.raises(UnsupportedError, match=f"{name} cannot be solved: .*{cause}"):
        solve("open-spiel", name=name)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kuhn-poker", "Did you mean kuhn_poker?"),
        ("misere(game=nym())", "no game named 'nym'"),
        ("", "no game named ''"),
        ("kuhn_poker(cards=4)", "Unknown parameter 'cards'"),
        ("kuhn_poker(players=1)", "a check in kuhn_poker.cc failed"),
        ("kuhn_poker(", "Missing closing bracket"),
        ("nfg_game", "cannot load 'nfg_game'"),
    ],
)
def test_bad_names(pyspiel, name, message):
    with pytest.raises(InputError) as raised:
        load_game("open-spiel", name=name)
    assert message in str(raised.value) and "\n" not in str(raised.value)


@pytest.mark.parametrize("name", ["pig(diceoutcomes=0)", "hex(board_size=-1)"])
def test_parameters_that_leave_no_move(pyspiel, name):
    with pytest.raises(InputError, match="there is no legal action"):
        solve("open-spiel", name=name)


def test_names_are_distinct_and_on_one_line():
    names = ["up", "up", "", "far\ndown\n"]
    state = SimpleNamespace(legal_actions=lambda _: [0, 1, 2, 3], action_to_string=lambda _, at: names[at])
    assert list(histories.action_names(state, 0).values()) == ["up#0", "up#1", "#2", "far down"]


@pytest.mark.parametrize(
    ("name", "merge", "line"),
    [
        ("kuhn_poker", False, "0,1,Bet"),
        ("nim(pile_sizes=2;3)", True, "1"),
        ("goofspiel(num_cards=3)", True, "0"),
    ],
)
def test_saved_and_sent(pyspiel, tmp_path, name, merge, line):
    solution = solve("open-spiel", name=name, merge=merge, save=tmp_path / "save")
    moves = line.split(",")
    assert load(tmp_path / "save").after(*moves).to_dict() == solution.after(*moves).to_dict()
    assert solve(pickle.loads(pickle.dumps(solution.rules))).to_dict() == solution.to_dict()
