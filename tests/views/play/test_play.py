import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import CHANCE, Game, solve
from gamesolve.games.matrix import Matrix
from gamesolve.testing import TableGame, TableRow, random_games
from gamesolve.views.play.match import Match

DOCS = Path(__file__).parents[3] / "docs"
SEXES = "matrix --payoffs '2 0; 0 1' --column-payoffs '1 0; 0 2'"


@pytest.fixture
def play(cli):
    return lambda line, *typed: cli.text(f"play {line}", input="".join(f"{each}\n" for each in typed))


def said_by(who, text):
    return re.findall(rf"^{who}: (.*)", text, re.MULTILINE)


def test_the_ladder_wins_when_typed_as_totals(play):
    text = play("add-up", 1, 5, 9, 13, 17, 21)
    assert "You win.\nYou made no mistake." in text


def test_the_move_that_threw_the_game_away(play):
    text = play("add-up", 1, 5, 8, 10, 14, 18)
    assert [move.split()[-1] for move in said_by("Computer", text)] == ["2", "6", "9", "13", "17", "21"]
    assert "The computer wins.\nYour 3rd move (add 2 and say 8) threw the game away" in text
    assert "The best move was: add 3 and say 9." in text


def test_a_lost_seat_is_not_blamed(play):
    assert "no mistake. From the start, best play gives you a loss" in play(
        "add-up --seat 1", 2, 6, 10, 14, 18
    )


def test_a_step_is_not_taken_for_a_total(play):
    text = play("add-up --after 2,2", 2, 5)
    assert "'2' is not a move here" in text
    assert len(said_by("Computer", text)) == 1


def test_typos_ask_again_and_the_end_of_input_leaves(cli):
    result = cli("play add-up", input=b"\xef\xbb\xbfhint\r\nhnit\n\n\xff\x1b[2J\nundo\n1")
    assert result.exit_code == 0
    assert "Hint: say 1. Best play gives you a win in 11 moves." in result.stdout
    assert "Did you mean hint?" in result.stdout
    assert "no move of yours to take back" in result.stdout
    assert "\x1b" not in result.stdout
    assert result.stdout.endswith("You left the game.\n")


def test_undo_takes_back_the_reply_and_the_mistake(play):
    assert "You win.\nYou made no mistake" in play("add-up", 2, "undo", 1, 5, 9, 13, 17, 21)


def test_quit_reads_no_further(play):
    assert not said_by("Computer", play("add-up", "quit", 1))


@pytest.mark.parametrize(("pick", "reply"), [("HHH", "THH"), ("hht", "THH"), ("HTH", "HHT"), ("TTH", "HTT")])
def test_the_trick(play, pick, reply):
    text = play("penney-pick --seed 5", pick)
    assert said_by("Computer", text) == [f"pick {reply}"]
    tosses = "".join(toss[-1] for toss in said_by("Chance", text))
    assert tosses.endswith(pick.upper() if "You win." in text else reply)
    assert pick.upper() not in tosses[:-1] and reply not in tosses[:-1]


def test_a_seed_repeats_the_dice(play):
    first, again, other = (play(f"snakes-and-ladders --seed {seed}") for seed in (1, 1, 2))
    assert first == again != other


def test_the_dice_keep_their_odds(play):
    text = play("penney --patterns HH,TT --bias 0.8 --rounds 300 --seed 1")
    tosses = Counter(toss[-1] for toss in said_by("Chance", text))
    assert 0.75 < tosses["H"] / tosses.total() < 0.85


def test_the_computer_mixes_as_it_should():
    solution, said = solve("morra"), []
    for seed in range(400):
        Match(
            solution, seat=0, rounds=1, seed=seed, say=said.append, ask=lambda: solution.options[0][0]
        ).play()
    counts = Counter(said_by("Computer", "\n".join(said)))
    assert all(abs(counts[label] / 400 - chance) < 0.07 for label, chance in solution.strategies[1].items())


@pytest.mark.parametrize("seat", [0, 1])
def test_the_learner_punishes_a_habit(play, seat):
    text = play(f"matching-pennies --rounds 30 --seed 1 --seat {seat}", *"HT" * 15)
    assert "Round 30 of 30" in text
    assert int(re.findall(r"Total: (-?\d+) to you", text)[-1]) <= -14
    assert "times out of" in text


def test_undo_takes_back_a_round(play):
    text = play("matching-pennies --rounds 2 --seed 1", "H", "undo", "T", "T")
    assert re.findall(r"Round (\d)", text) == ["1", "2", "1", "2"]
    assert re.findall(r"Total: (-?\d+) to you", text)[-1] in ("-2", "0", "2")


def test_a_simultaneous_move_is_judged_against_the_mix(play):
    assert "it turned a value of 0 into a value of -2" in play("matrix --payoffs '1 -1; -1 1; -2 -2'", 3)
    assert "no mistake" in play("matrix --payoffs '1 -1; -1 1; -2 -2'", 2)


def test_the_payoffs_are_shown_from_ones_own_seat(play):
    assert re.search(r"1 +-1 +-3\n +2 +-2 +-4\n", play("matrix --payoffs '1 2; 3 4' --seat 1"))


def test_several_equilibria(play):
    text = play(SEXES, "hint", 2)
    assert "no single equilibrium" in text
    assert "Hint: 2" in text
    assert "Payoffs: 1 to you and 2 to the computer" in text


def test_a_fixed_opponent(play):
    assert said_by("Computer", play("add-up --fix 1=greedy", 1, 5)) == ["add 3 and say 4", "add 3 and say 8"]


def test_too_many_moves_to_list(play):
    text = play("add-up --target 30000 --steps 1-20000", "hint", 99999, 10000)
    assert "Hint: say 9999" in text
    assert "'99999' is not a move" in text
    assert said_by("Computer", text) == ["add 20000 and say 30000"]


def test_too_many_moves_to_search(play):
    text = play("nim --heaps 10^18,5 --seat 1", "1:5")
    assert said_by("Computer", text) == ["take 999999999999999995 from heap 1", "take 5 from heap 2"]
    assert said_by("Computer", play("nim --heaps 10^18,5", "typo", "take 999999999999999995 from heap 1"))


def test_moves_named_like_commands(play):
    Path("words.py").write_text(
        "class Words:\n"
        "    players = 1\n"
        "    def start(self): return ''\n"
        "    def moves(self, state): return ['quit', 'hint']\n"
        "    def play(self, state, move): return move\n"
        "    def outcome(self, state): return {'': None, 'quit': (1,), 'hint': (-1,)}[state]\n"
    )
    text = play("words.py", "/hint", "quit")
    assert "Hint: quit" in text
    assert "The puzzle is solved." in text


def test_play_that_needs_nobody_and_never_ends_stops(play):
    assert "Play will never end" in play("penney --patterns HH,HT --bias 0")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add-up --seat 2", "no seat 2"),
        ("add-up --fix 0=random", "Seat 0 is yours"),
        ("penney --bias p", "formula"),
    ],
)
def test_refusals(cli, line, message):
    result = cli(f"play {line}", input="")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("solver", [None, "hidden"])
def test_a_die_may_have_more_faces_than_a_solution_lists(solver):
    class Lottery(Game):
        players = 1

        def start(self):
            return 0

        def turn(self, paid):
            return CHANCE

        def moves(self, paid):
            return range(10_001)

        def play(self, paid, ticket):
            return 2 + ticket % 3

        def outcome(self, paid):
            return (paid,) if paid else None

    said = []
    Match(solve(Lottery(), solver=solver), seat=0, rounds=1, seed=0, say=said.append, ask=input).play()
    (ticket,) = said_by("Chance", "\n".join(said))
    assert f"Payoff: {2 + int(ticket) % 3} to you" in said[-1]


@settings(max_examples=60)
@given(random_games(cycles=True), st.integers(0, 1), st.randoms(use_true_random=False))
def test_the_computer_never_gives_more_than_the_value(game, seat, random):
    solution, said = solve(game), []
    typed = iter([random.choice(["a", "b", "c", "hint", "undo"]) for _ in range(30)])
    Match(solution, seat=seat, rounds=1, seed=0, say=said.append, ask=lambda: next(typed, None)).play()
    text = "\n".join(said)
    if "left the game" in text or "stops here" in text:
        return
    stated = re.search(r"Payoffs: (\S+) to you", text)
    got = Fraction(stated[1]) if stated else ("You win" in text) - ("computer wins" in text)
    assert got <= solution.value[seat]
    assert (got < solution.value[seat]) == ("The best move was" in text)


TRANSCRIPTS = re.findall(
    r"^```text\n\$ gamesolve (.*?)\n(.*?)^```", (DOCS / "playing.md").read_text(), re.M | re.S
)


@pytest.mark.parametrize(("line", "transcript"), TRANSCRIPTS, ids=[line for line, _ in TRANSCRIPTS])
def test_the_manuals_transcripts(cli, line, transcript):
    typed = "".join(re.findall(r"^> (.*\n)", transcript, re.MULTILINE))
    assert cli.text(line, input=typed) == transcript


def test_a_horizon_is_refused_before_the_first_move(cli):
    assert "Leave out --within." in cli.error("play add-up --target 8 --within 3", input="1\n")


def test_the_computer_can_win_knowing_only_who_wins(cli):
    assert "The computer wins" in cli.text("play add-up --target 8 --winner-only", input="1\n5\n")


def test_a_blunder_is_named_though_only_the_winner_is_known():
    rows = [TableRow(moves={"hold": 3, "slip": 1}), TableRow(moves={"far": 2, "near": 4})]
    rows += [TableRow(outcome=each) for each in ((-5, 5), (0, 0), (-2, 2))]
    said, typed = [], iter(["slip"])
    solution = solve(TableGame(rows), winner_only=True)
    assert solution.value == (0, 0) and solution.after("slip").value is None
    Match(solution, seat=0, rounds=1, seed=0, say=said.append, ask=lambda: next(typed)).play()
    assert "(slip) threw the game away: it turned a tie into a loss" in said[-1]


def test_a_move_that_was_not_judged_is_not_praised():
    solution, said = solve(Matrix([[row] * 101 for row in range(100)])), []
    Match(solution, seat=0, rounds=1, seed=0, say=said.append, ask=lambda: "1").play()
    assert said[-1].endswith("It is a tie.") and solution.value[0] == 99


def test_a_game_need_not_describe_the_moves_of_chance():
    class Doubling(TableGame):
        def describe(self, state, move):
            return {"stay": "keep it"}[move]

    rows = [
        TableRow(turn=CHANCE, moves={"heads": 1}),
        TableRow(turn=0, moves={"stay": 2}),
        TableRow(outcome=(1,)),
    ]
    said = []
    Match(
        solve(Doubling(rows, players=1)), seat=0, rounds=1, seed=0, say=said.append, ask=lambda: "stay"
    ).play()
    assert "Chance: heads" in said and "Your moves: stay (keep it)" in "".join(said)
