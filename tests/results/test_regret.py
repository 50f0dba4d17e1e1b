from fractions import Fraction

import pytest
from attrs import frozen
from hypothesis import assume, given
from hypothesis import strategies as st

from gamesolve import SIMULTANEOUS, Game, JointMoves, UnsupportedError, solve
from gamesolve.testing import TableGame, TableRow, random_games
from tests.stochastic_oracle import CLOSE, Oracle

PAYOFFS = {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}
SMALL = {"chance": True, "max_states": 5, "max_moves": 2, "zero_sum": False}


@frozen
class RepeatedDilemma(Game):
    discount: Fraction

    def start(self):
        return "peace"

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return JointMoves("CD", "CD")

    def play(self, state, move):
        return "peace" if state == "peace" and move == ("C", "C") else "war"

    def reward(self, state, move):
        return PAYOFFS["".join(move)]


def grim(state):
    return "C" if state == "peace" else "D"


@pytest.mark.parametrize(("discount", "gain"), [("1/4", "4/3"), ("1/2", 0), ("9/10", 0)])
def test_grim_trigger(discount, gain):
    solution = solve(RepeatedDilemma(Fraction(discount)), fix={0: grim, 1: grim})
    assert solution.regret == (Fraction(gain),) * 2
    assert ("the second player gains 4/3" if gain else "are a Nash equilibrium") in str(solution)
    assert solution.after("D,C").regret == (0, 0)


@given(
    random_games(simultaneous=True, cycles=True, rewards=True, discount=Fraction(2, 3), **SMALL)
    | random_games(players=3, simultaneous=True, rewards=True, **SMALL)
    | random_games(players=3, cycles=True, **SMALL),
    st.booleans(),
)
def test_regret_agrees_with_trying_every_strategy(game, as_a_tree):
    oracle, seats = Oracle(game), range(game.players)
    try:
        solution = solve(game, fix=dict.fromkeys(seats, "random"), solver="hidden" if as_a_tree else None)
    except UnsupportedError:
        assume(False)  # a tree has no cycle, and a total must settle
    profile = {
        (number, seat): [Fraction(1, len(moves))] * len(moves)
        for number in range(len(oracle.positions))
        for seat, moves in oracle.choices(number)
    }
    for seat in seats:
        gain = oracle.best_reply(profile, seat)[0] - oracle.values(profile, seat)[0]
        assert abs(solution.regret[seat] - gain) < CLOSE
    assert solution.finished or ("are not an equilibrium" in str(solution)) == any(solution.regret)


def test_nobody_gains_by_swapping_one_endless_draw_for_another():
    rows = [TableRow(turn=seat, moves={"wait": 1 - seat, "resign": 2 + seat}) for seat in (0, 1)]
    game = TableGame((*rows, TableRow(outcome=(0, 1)), TableRow(outcome=(1, 0))))
    assert solve(game, fix={0: "wait", 1: "wait"}).regret == (0, 0)


def test_a_policy_that_has_no_answer_to_a_deviation_leaves_the_regret_unknown():
    def naive(state):
        return {"peace": "C"}[state]

    solution = solve(RepeatedDilemma(Fraction(1, 2)), fix={0: naive, 1: naive})
    assert (solution.value, solution.regret) == ((6, 6), None)
    assert "an equilibrium is not known. The policy naive raised KeyError" in str(solution)


def test_the_command_says_who_gains(cli):
    assert cli.json("solve prisoners-dilemma --fix 0=random")["regret"] is None
    for game in ("beer-quiche", "kuhn-poker", "battle-of-the-sexes"):
        assert "are not an equilibrium" in cli.text(f"solve {game} --fix 0=random --fix 1=random")
