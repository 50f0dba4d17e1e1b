"""A key forgets the order in which a set or a dict was filled. That must never change an answer."""

import pytest

from gamesolve import Game, GameSolveWarning, RulesError, solve

RARE = (37, 3)


@pytest.fixture(autouse=True)
def as_if_large(monkeypatch):
    """Only a small game has all its states tested after the solve."""
    monkeypatch.setattr("gamesolve.solvers.verification.is_bundled", lambda _: True)


class Walk(Game):
    """One player walks right and up with a bag, which is judged at a square that random play misses."""

    players = 1

    def moves(self, state):
        return [move for move in (0, 1) if state[move] < 40]

    def play(self, state, move):
        return state[0] + 1 - move, state[1] + move, self.carry(state, move)

    def carry(self, state, _move):
        return state[2]

    def outcome(self, state):
        return (self.judge(state[2]),) if state[:2] == RARE else None


class LosesAKey(Walk):
    """Play gives the keys in one order, which is not the alphabet's."""

    def start(self):
        return 0, 0, {"zinc": 1, "iron": 1, "gold": 1}

    def carry(self, state, move):
        return {"zinc": 1} if state[:2] == (0, 0) and move else state[2]

    def judge(self, bag):
        return 2 if len(bag) > 1 and max(bag, key=bag.get) == "zinc" else 1


class ManyBags(Walk):
    """No dict's keys ever change, but one shape serves all the dicts."""

    def start(self):
        return 0, 0, [{"gold": 1, "zinc": 1}, *[{"zinc": 1, "gold": 1} for _ in range(5)]]

    def judge(self, bags):
        return 2 if next(iter(bags[1])) == "zinc" else 1


class Repacks(Walk):
    """The order changes on the way, in code that every move runs."""

    def start(self):
        return 0, 0, {"gold": 1, "zinc": 1}

    def carry(self, state, _move):
        bag, metal = dict(state[2]), ("zinc", "gold", "gold")[(state[0] + state[1]) // 39]
        bag[metal] = bag.pop(metal)
        return bag

    def judge(self, bag):
        return 2 if next(iter(bag)) == "zinc" else 1


def test_keys_that_play_gives_in_one_order_keep_it():
    solution = solve(LosesAKey(), compiled=True)
    assert (solution.compiled, solution.value) == (True, (2,))


@pytest.mark.parametrize("kind", [ManyBags, Repacks])
def test_python_takes_a_game_that_needs_an_order_which_keys_lose(kind):
    with pytest.warns(GameSolveWarning, match="order of a dict"):
        solution = solve(kind(), compiled=True)
    assert (solution.compiled, solution.value) == (False, (2,))


class Picks(Walk):
    """8 and 0 compete for a slot, so that the first to come is the first in the set."""

    def start(self):
        return 0, 0, frozenset([8, 0])

    def judge(self, bag):
        return 2 if next(iter(bag)) == 8 else 1


WORTHS = [[[0] * 8 + [int((x, y) != RARE)] for y in range(41)] for x in range(41)]


class TiesOnce(Picks):
    """Every square runs the same lines, and at one `max` meets a tie."""

    def outcome(self, state):
        return None

    def reward(self, state, _move):
        return max(state[2], key=lambda member: WORTHS[state[0]][state[1]][member])


@pytest.mark.parametrize(("kind", "solver"), [(Picks, "induction"), (Picks, "search"), (TiesOnce, None)])
def test_a_rule_that_depends_on_order_at_a_rare_state_is_an_error(kind, solver):
    with pytest.raises(RulesError, match=r"order of a set or a dict(.|\n)*\(37, [23], "):
        solve(kind(), compiled=True, solver=solver)
