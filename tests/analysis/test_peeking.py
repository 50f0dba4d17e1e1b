"""However a game with hidden information is played, no policy gains by what its seat cannot see."""

import pytest
from attrs import frozen

from gamesolve import CHANCE, SIMULTANEOUS, Game, InputError, JointMoves, playtest, solve
from gamesolve.analysis import peeking


@frozen
class Guess(Game):
    """Both seats greet, chance deals some cards face down, and seat 0 guesses the last. It sees the first."""

    cards: int = 2
    faces: int = 3

    def start(self):
        return ()

    def turn(self, made):
        return SIMULTANEOUS if not made else CHANCE if len(made) <= self.cards else 0

    def moves(self, made):
        return range(self.faces) if made else JointMoves(["hi", "hi,you"], ["ho"])

    def play(self, made, move):
        return (*made, move)

    def outcome(self, made):
        if len(made) < self.cards + 2:
            return None
        return (1, -1) if made[-1] == made[-2] else (-1, 1)

    def observe(self, made, seat):
        return made[1:2]


def peeks(made):
    return made[-1] if made else "hi"


def honest(made):
    return made[1] if made else "hi"


@pytest.fixture(autouse=True)
def small_trees(monkeypatch):
    monkeypatch.setattr(peeking, "_MOST_NODES", 3000)


@pytest.mark.parametrize(
    ("game", "after"), [(Guess(), ()), (Guess(), [("hi,you", "ho"), 0, 1]), (Guess(cards=9, faces=13), ())]
)
def test_playtest_refuses_only_the_policy_that_peeks(game, after):
    with pytest.raises(InputError, match="uses what that seat cannot see"):
        playtest(game, 10, fix={0: peeks}, after=after)
    assert playtest(game, 100, fix={0: honest}, after=after).win_share[0] < 0.5


@pytest.mark.parametrize("ask", [solve, playtest])
def test_in_a_small_game_one_rare_peek_is_found(ask):
    def rarely(made):
        return peeks(made) if made[1:] == (7, 8) else honest(made)

    with pytest.raises(InputError, match="uses what that seat cannot see"):
        ask(Guess(faces=10), fix={0: rarely})


def test_what_a_seat_saw_earlier_is_no_peek():
    assert playtest("kuhn-poker", 50, fix={0: "honest", 1: "honest"}, after="K").stopped == 0


@pytest.mark.parametrize("after", ["", "K"])
def test_nor_is_it_where_the_plays_are_varied(monkeypatch, after):
    monkeypatch.setattr(peeking, "_MOST_NODES", 5)
    assert playtest("kuhn-poker", 200, fix={0: "honest", 1: "honest"}, after=after).stopped == 0


@frozen
class Ace(Game):
    """Two cards are dealt face down, and so many coins tossed that no two plays look alike."""

    faces: int
    shows_sum: bool = False
    players = 1

    def start(self):
        return ()

    def turn(self, made):
        return CHANCE if len(made) < 22 else 0

    def moves(self, made):
        return range(self.faces) if len(made) < 2 else range(2)

    def play(self, made, move):
        return (*made, move)

    def outcome(self, made):
        return None if len(made) < 23 else (made[-1] * (1 if made[0] == 0 else -1),)

    def observe(self, made, seat):
        return self.shows_sum and made[0] + made[1], made[2:]


def bets_on_the_ace(made):
    return 1 if made[0] == 0 else 0


@pytest.mark.parametrize("compiled", [False, True])
def test_in_a_large_game_a_peek_that_pays_in_few_plays_is_found(compiled):
    with pytest.raises(InputError, match="uses what that seat cannot see"):
        playtest(Ace(200), 600, fix={0: bets_on_the_ace}, compiled=compiled)


def test_so_is_a_peek_at_what_cannot_change_alone():
    with pytest.raises(InputError, match="uses what that seat cannot see"):
        playtest(Ace(6, shows_sum=True), 200, fix={0: bets_on_the_ace})
    by_the_sum = playtest(Ace(6, shows_sum=True), 100, fix={0: lambda made: int(made[0] + made[1] == 0)})
    assert by_the_sum.win_share[0] > 0
