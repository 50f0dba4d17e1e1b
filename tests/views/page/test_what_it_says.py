"""The rules, the hints, the score and the review."""

from fractions import Fraction

import pytest
from decision_oracle import Process
from views.drawing.pictures import AWKWARD, Coins, Entry, Named
from views.page.visitor import on_both_screens

from gamesolve import CHANCE, GameTree, solve
from gamesolve.games.add_up import AddUp
from gamesolve.games.connect_four import ConnectFour
from gamesolve.games.goofspiel import Goofspiel
from gamesolve.games.kuhn_poker import KuhnPoker
from gamesolve.games.matrix import Matrix
from gamesolve.games.penney import Penney
from gamesolve.games.pig import Pig
from gamesolve.testing import TableGame, TableRow


class OpenChoice:
    """The first player has two ways to win and one to lose. All is in sight, though there is `observe`."""

    def start(self):
        return ""

    def observe(self, state, seat):
        return state

    def turn(self, state):
        return len(state)

    def moves(self, state):
        return "xy" if state else "abc"

    def play(self, state, move):
        return state + move

    def outcome(self, state):
        return None if len(state) < 2 else (-1, 1) if "b" in state else (1, -1)


def rules(you):
    """Whether or not they are folded away."""
    return you.each("#rules", "it.textContent")[0]


def test_it_states_the_rules_and_what_a_seat_brings(visit):
    you = visit(AddUp(9, misere=True))
    assert "Take turns adding a step" in rules(you) and "Misere. Whoever moves last loses." in rules(you)
    assert "Pick a player to play against the computer." in you["role"]
    you.sit("player 2")
    assert you["role"] == "You are player 2, and the computer plays player 1."


def test_the_rules_of_a_small_game_give_its_payoffs(visit):
    assert visit("prisoners-dilemma", hints=False).each("#rules td", "it.textContent")[1:] == [
        "3, 3",
        "0, 5",
        "5, 0",
        "1, 1",
    ]
    you = visit("beer-quiche", hints=False)
    assert "orders breakfast" in rules(you) and "the computer plays the receiver" in you["role"]
    assert you.each("#rules td", "it.textContent")[:2] == [
        "Chance: strong › The sender: beer › The receiver: duel",
        "1, 0",
    ]


def test_decimal_payoffs_stay_decimal(visit):
    you = visit(Matrix([[58.3, 0.05], [0.5, Fraction(100, 3)]]))
    cells = ["58.3, -58.3", "0.05, -0.05", "1/2, -1/2", "100/3, -100/3"]
    assert you.each("#rules td", "it.textContent")[1:] == you.texts(".move strong") == cells
    you.press(".move")
    assert you["score"] == "Payoffs: 58.3 to the row player, -58.3 to the column player."


def test_the_best_move_is_starred_but_none_in_a_lost_position(visit):
    you = visit(AddUp())
    assert "wins in 11" in you["verdict"]
    assert [card[2:] for card in you.cards] == [
        ["P1 wins in 10", "★ best"],
        ["P2 wins in 9"],
        ["P2 wins in 9"],
    ]
    you.play("1")
    assert you["turn"] == "Player 2 to move." and "★" not in you["moves"] and not you.texts(".best")


def test_the_computer_varies_among_equal_moves(visit):
    you, totals = visit(AddUp(8)), []
    for draw in (0.1, 0.5, 0.9):
        you.rig(draw)
        you.press("#restart") if totals else you.sit("player 2")
        totals.append(you["state"])
    assert totals == ["1", "2", "3"]


def test_in_an_open_tree_it_varies_too_and_stars_no_lost_move(visit):
    you, seen = visit(OpenChoice()), []
    assert ["★ best" in card for card in you.cards] == [True, False, True]
    for draw in (0.1, 0.9):
        you.rig(draw)
        you.press("#restart") if seen else you.sit("player 2")
        seen.append(you["news"])
    assert seen == ["Player 1: a.", "Player 1: c."] and not you.texts(".best, .mark")


def test_a_tree_that_hides_nothing_is_explored_like_any_game(visit):
    you = visit(
        solve(Process(((CHANCE, ((1, 0), (1, 5))), (0, ((2, 1), (2, 3))), (None, 0))), solver="hidden")
    )
    assert you.seat == "everyone" and [card[1] for card in you.cards] == ["chance 1/2 (50%)"] * 2
    you.type("ArrowLeft", "Enter")
    assert ["★ best" in card for card in you.cards] == [False, True]


@pytest.mark.parametrize(("game", "moves"), [(AddUp(5), ["2"]), ("monty-hall", ["2", "2"])])
def test_a_page_without_answers_tells_nothing_until_asked(visit, game, moves):
    you = visit(game, hints=False)
    if you["seats"]:
        you.sit("player 1")
    looks = "['background', 'boxShadow'].map(name => getComputedStyle(it)[name]).join()"
    for move in moves:
        assert len(set(you.each(".move", looks))) == 1 and not you["verdict"] + you["answer"] + you["notes"]
        assert not any(word in you["moves"] for word in ("win", "best", "expect", "chance"))
        you.play(move)
    assert you["turn"].startswith("Game over") and "mistake" not in you["review"] + you["trail"]
    you.press(".offers button", "Review my moves")
    assert you["review"].startswith(f"Your {'1st' if len(moves) == 1 else '2nd'} move") and not you["answer"]
    you.press("#hints")
    assert "wins" in you["answer"]


@on_both_screens
def test_a_mistake_is_counted_among_your_own_moves_and_marked(visit, cli):
    you = visit(AddUp(9))
    you.rig(0)
    you.sit("player 1")
    you.play("1", "1", "1")
    assert you["turn"] == "Game over: player 2 wins."
    mistake, prospect = you.texts("#review p")
    assert prospect == "From the start, best play gives you a win."
    assert mistake == (
        "Your 2nd move (add 1 and say 3) threw the game away: it turned a win into a loss. "
        "The best move was: add 3 and say 5."
    )
    assert mistake in cli.text("play add-up --target 9", input="1\n3\n6\n")
    assert you.texts("#trail button") == [
        "Start",
        "1. You: say 1",
        "2. You: add 1 and say 3 ✗ mistake",
        "3. You: add 1 and say 6",
    ]


@pytest.mark.parametrize(("game", "end"), [(AddUp(4), "a loss"), (ConnectFour(1, 2), "a tie")])
def test_the_review_says_when_a_game_could_not_be_won(visit, game, end):
    you = visit(game)
    you.sit("player 1")
    you.type("=")
    assert you.texts("#review p") == [
        "You made no mistake.",
        f"This game could not be won against best play. The best you could hope for was {end}.",
    ]


def test_a_mistake_at_a_joint_move_is_named(visit):
    you = visit("prisoners-dilemma")
    you.sit("player 2")
    you.play("cooperate")
    assert you["review"].startswith("Your 1st move (cooperate) was a mistake")
    assert "The best move was: defect." in you["review"]
    assert you["score"] == "Payoffs: 5 to player 1, 0 to you."
    assert you.texts("#trail button")[-1] == "1. You: cooperate ✗ mistake"
    assert you.texts("#trail .faint")[-1] == "Player 1: defect"


def test_a_mistake_against_one_equilibrium_of_several_says_so(visit):
    you = visit("battle-of-the-sexes")
    you.sit("player 1")
    you.play("football")
    assert "was a mistake" in you["review"] and "several equilibria" in you["review"]
    assert "several equilibria" in visit("beer-quiche")["verdict"]


def test_the_review_is_not_left_under_the_board(visit):
    you = visit(Named(tuple(f"move number {number}" for number in range(30))))
    you.sit("<i>A</i>")
    you.play("move number 29")
    (panel,), (review,) = (
        you.each(each, "it.getBoundingClientRect().toJSON()") for each in ("#position", "#review")
    )
    assert panel["top"] >= 0 and panel["bottom"] - 1 <= review["top"] < 640


def test_it_says_whose_bid_and_whose_score_is_whose(visit):
    you = visit(solve(Goofspiel(2), after="2"))
    you.sit("player 2")
    you.play("1")
    assert you["news"].startswith("You: play 1. Player 1: play 2. Player 1 scores 2.")
    assert you["score"] == "Player 1 leads by 2."
    assert you["verdict"] == "Still to come: P2 gains 1 on P1"
    assert you["state"].endswith("player 1 holds: 1\nplayer 2 holds: 2")
    you.play("2")
    assert (you["news"], you["score"]) == (
        "You: play 2. Player 1: play 1. You score 1.",
        "Player 1 ends with a lead of 1.",
    )
    you = visit(Pig(2))
    you.rig(0.99)
    you.sit("player 1")
    you.play("roll")
    assert (you["state"], you["turn"]) == ("player 1: 6\nplayer 2: 0", "Game over: you win.")


def test_text_stays_text(visit):
    you = visit(type("Game", (Named,), {"__doc__": AWKWARD[8], "__module__": __name__})())
    assert you.each(".move strong", "it.textContent") == list(AWKWARD)
    assert you["turn"] == "<i>A</i> to move." and AWKWARD[8] in rules(you) and you.fits_the_screen
    you.play(AWKWARD[8])
    assert you["state"] == AWKWARD[8]
    assert you.page.evaluate("window.ran") is None and not you.texts("img, b, i")


def test_chance_is_picked_by_hand_or_drawn_with_its_probabilities(visit):
    you = visit(Penney("HH,TT", bias="0.7"))
    assert not you["seats"]
    assert [card[:2] for card in you.cards] == [["H", "chance 7/10 (70%)"], ["T", "chance 3/10 (30%)"]]
    for draw, state in ((0.69, "H"), (0.71, "T")):
        you.rig(draw)
        you.type("Backspace", "=")
        assert you["state"] == state


def test_the_computer_mixes_at_a_joint_move(visit):
    you = visit(Matrix([[3, -1, 9], [-2, 1, 9]]))
    assert you.texts("th small") == ["2/7 (28.57%)", "5/7 (71.43%)", "0%", "3/7 (42.86%)", "4/7 (57.14%)"]
    you.sit("the row player")
    for draw, column in ((0.28, 1), (0.29, 2), (0.999, 2)):
        you.rig(draw)
        you.type("Backspace", "2")
        assert you["news"] == f"You: play 2. The column player: play {column}."
    you.rig(0.42)
    you.sit("the column player")
    you.type("2")
    assert you["news"] == "You: play 2. The row player: play 1."


def test_the_score_includes_what_came_before(visit):
    you = visit(solve(Coins(), after="left"))
    assert you["score"] == "Score: 3 to player 1, 0 to player 2."
    assert "value 2 to P1, 10 to P2" in you["moves"]
    you.type("=", "=", "=")
    assert (you["turn"], you["score"]) == (
        "Game over: player 2 wins.",
        "Payoffs: 5 to player 1, 10 to player 2.",
    )


def test_equal_payoffs_are_stated(visit):
    assert visit(solve(Entry(), after="enter,fight"))["score"] == "Payoffs: -1 to player 1, -1 to player 2."


@pytest.mark.parametrize(
    ("endings", "said"),
    [
        ([(0, 0), (5, 9)], ["Game over.", "Payoffs: 0 to player 1, 0 to player 2."]),
        ([(1, -1), (5, 9)], ["Game over.", "Payoffs: 1 to player 1, -1 to player 2."]),
        ([(1,), (0,)], ["Game over: the puzzle is solved.", ""]),
        ([(0,), (1,)], ["Game over: the puzzle is not solved.", ""]),
    ],
)
def test_an_ending_is_told_in_words_that_fit_the_game(visit, endings, said):
    rows = (TableRow(moves={"a": 1, "b": 2}), *(TableRow(outcome=each) for each in endings))
    you = visit(TableGame(rows, players=len(endings[0])))
    you.play("a")
    assert [you["turn"], you["score"]] == said


def test_with_hidden_information_it_shows_only_what_the_seat_sees(visit):
    def guess(secret):
        payoffs = {move: (1, -1) if move == secret else (-1, 1) for move in ("left", "right")}
        return ("Seeker", "<b>dark</b>", payoffs)

    def outside_the_rules():
        return "".join(you.texts("main > :not(header)"))

    hide = ("Hider", {"SECRET-l": guess("left"), "SECRET-r": guess("right")})
    you = visit(GameTree(hide, names=["Seeker", "Hider"]))
    for draw, secret, paid in ((0.1, "SECRET-l", 1), (0.9, "SECRET-r", -1)):
        you.rig(draw)
        you.press("#restart")
        assert you["state"] == "<b>dark</b>" and "SECRET" not in outside_the_rules()
        assert you.cards == [
            [label, "wins 1/2 (50%)", "★ best", "play with chance 1/2 (50%)"] for label in ("left", "right")
        ]
        you.type("1")
        assert f"Hider: {secret}" in you["trail"] and you["score"].startswith(f"Payoffs: {paid} to you")
        you.press("#back")
        assert "SECRET" not in outside_the_rules()
    you.sit("Hider")
    assert [card[0] for card in you.cards] == ["SECRET-l", "SECRET-r"]


def test_a_move_is_judged_by_what_could_be_known_and_the_game_says_why(visit):
    you = visit("monty-hall", hints=False)
    you.rig(0)
    you.press("#restart")
    you.type("2")
    assert you["news"] == "You: pick door 2. Chance: the host opens door 3." and "car" not in you["trail"]
    assert you.cards == [["1", "switch to door 1"], ["2", "stay with door 2"]]
    you.type("2")
    assert you["turn"] == "Game over: you do not win." and "the car is behind door 1" in you["trail"]
    you.press(".offers button", "Review my moves")
    assert you.texts("#review p")[0] == (
        "Your 2nd move (stay with door 2) was a mistake: it turned a winning chance of 2/3 (66.67%) into a "
        "winning chance of 1/3 (33.33%). The best move was: switch to door 1."
    )
    assert you.texts("#trail button")[-1] == "2. You: stay with door 2 ✗ mistake"
    assert "staying wins 1/3 of the time and switching wins 2/3" in you["notes"]


def test_public_moves_are_told_as_they_are_made_and_the_rest_at_the_end(visit):
    you, seen = visit("kuhn-poker"), set()
    for deal in ((0.9, 0.9), (0, 0)):
        you.rig(*deal, 0.99)
        you.press("#restart") if seen else you.sit("player 2")
        seen.add(*you.texts("main"))
    assert len(seen) == 1, "a king's bet and a jack's bluff look alike"
    assert you["news"] == "Chance: deal Q to player 2. Player 1: bet."
    you.play("call")
    assert you["state"] == "player 1 holds J\nplayer 2 holds Q\nbet, call"
    you.sit("player 1")
    you.play("bet")
    assert you["news"] == "You: bet. Player 2: call."


@pytest.mark.parametrize(("seat", "other"), [("player 1", "Player 2"), ("player 2", "Player 1")])
@pytest.mark.parametrize("is_public", [True, False])
def test_the_other_part_of_a_joint_move_is_told_once_it_is_seen(visit, seat, other, is_public):
    class Bidding(Goofspiel):
        def observe(self, table, seat):
            return table if is_public else (table[seat], table.prize)

    you = visit(Bidding(3))
    you.rig(0)
    you.sit(seat)
    assert other not in you["news"]
    you.play("1")
    assert (f"{other}: " in you["news"]) == (f"{other}: " in you["trail"]) == is_public


def test_words_that_know_too_much_are_not_shown(visit):
    class Telling(KuhnPoker):
        def describe(self, hand, move):
            return f"{move} with SECRET {hand.cards}"

    you = visit(Telling())
    you.sit("player 2")
    assert (
        you["news"].endswith(("Player 1: bet.", "Player 1: check.")) and "SECRET" not in you.texts("main")[0]
    )


def test_a_card_does_not_tell_what_its_move_scores_or_leads_to(visit):
    class Scoring(KuhnPoker):
        def reward(self, hand, move):
            stake = self.deck.index(hand.cards[1]) * (move == "bet") if len(hand.cards) == 2 else 0
            return stake, -stake

    you, seen = visit(Scoring()), set()
    for second_card in (0, 0.9):
        you.rig(0, second_card)
        you.press("#restart")
        seen.add(*you.texts("main"))
    assert len(seen) == 1 and you["state"] == "holding J"


def test_a_deal_that_was_set_beforehand_stays_hidden(visit):
    seen = set()
    for deal in ("K,Q,bet", "J,Q,bet"):
        you = visit(solve(KuhnPoker(), after=deal))
        you.sit("player 2")
        seen.add(*you.texts("main"))
    assert len(seen) == 1 and you["state"] == "holding Q, after bet"


def test_equal_moves_are_starred_alike(visit):
    assert [card[2:] for card in visit("monty-hall").cards] == [["wins 2/3 (66.67%)", "★ best"]] * 3
    you = visit(solve(KuhnPoker(), after="K,Q"))
    assert [card[1:3] for card in you.cards] == [["expect 7/6", "★ best"]] * 2
    you = visit(Matrix([[1, 1], [1, 1], [0, 0]]))
    you.sit("the row player")
    assert ["★ best" in card for card in you.cards] == [True, True, False]


@pytest.mark.parametrize("solver", [None, "hidden"])
def test_the_score_is_discounted_once_a_period(visit, solver):
    rows = (
        (CHANCE, ((1, 1),)),
        (0, ((2, 10), (4, 0))),
        (CHANCE, ((3, 100),)),
        (0, ((4, 1000), (4, 0))),
        (None, 8),
    )
    you = visit(solve(Process(rows, Fraction(1, 2)), solver=solver))
    you.sit("the player")
    you.play("0", "0")
    assert you["score"] == "Payoffs: 613 to you."


@pytest.mark.parametrize("solver", [None, "hidden"])
def test_giving_up_is_a_failure_and_a_mistake(visit, solver):
    you = visit(solve(Process(((0, ((1, -10), (2, -1))), (None, 0), (0, ()))), solver=solver))
    you.sit("the player")
    you.play("1")
    assert you["turn"] == "Game over: a dead end, so the game was not finished."
    assert "it turned a sure finish into a failure" in you["review"]
