"""A number is charged once a period, and a method on each move as it says."""

from fractions import Fraction
from random import Random

import pytest
from attrs import frozen
from decision_oracle import CLOSE, HUGE, Process, by_period, policies, random_rows, reached, total

from gamesolve import CHANCE, Game, RulesError, playtest, score_distribution, simulate, solve, write_tree
from gamesolve.errors import UnsupportedError

FACTOR = Fraction(4, 5)
REWARDS = (0, 0, 1, 3, -2)

# Spend 1 a period for ever, or invest until a chance of 1 in 4 makes that 3/2.
SAVING = (
    (0, ((1, 1), (2, 0))),
    (CHANCE, ((0, 0),)),
    (CHANCE, ((0, 0),) * 3 + ((3, 0),)),
    (0, ((4, 1.5),)),
    (CHANCE, ((3, 0),)),
)
# The die that opens play pays 2, and is rolled again after each choice to go on.
AGAIN = ((CHANCE, ((1, 2),)), (0, ((0, 1), (2, 0))), (None, 0))


@frozen(eq=False)
class ByMethod(Process):
    def discount(self, state, move):
        return Random(10 * state + move).choice([1, Fraction(1, 2), Fraction(9, 10)])


def random_game(seed, **switches):
    rows = random_rows(seed, rewards=REWARDS, **switches)
    if seed % 3:
        return Process(rows, FACTOR), by_period(rows, FACTOR)
    game = ByMethod(rows)
    return game, lambda state, move, _: game.discount(state, move)


def test_a_decision_process_has_its_textbook_value():
    solution = solve(Process(SAVING, Fraction(9, 10)))
    assert (solution.value, solution.best_moves) == ((Fraction(135, 13),), (1,))
    assert solution.after(1).value == solution.at(2).value == solution.value


def test_a_method_can_charge_every_move():
    class EveryMove(Process):
        def discount(self, state, move):
            return 0.9

    solution = solve(EveryMove(SAVING))
    assert (solution.value, solution.best_moves) == ((Fraction(100, 19),), (0,))


def test_a_state_is_free_before_the_first_choice_and_ends_a_period_later():
    solution, choosing = solve(Process(AGAIN, Fraction(1, 2))), Fraction(6)
    assert solution.at(1).value == (choosing,)
    assert solution.value == solution.at(0).value == solution.after(0, 0).value == (2 + choosing,)
    assert solution.states == 3
    assert sorted(row.value[0] for row in solution.positions()) == [2 + choosing / 2, choosing, 2 + choosing]


@pytest.mark.parametrize("exact", [True, False])
def test_random_processes_match_the_oracle(exact):
    solved = 0
    for seed in range(60):
        game, discount = random_game(seed)
        best = max(total(game.rows, policy, discount) for policy in policies(game.rows))
        try:
            solution = solve(game, exact=exact)
        except UnsupportedError:
            # Some cycle is never discounted, and scores for ever.
            assert abs(best) > HUGE
            continue
        close, solved = CLOSE if exact else 1e-8, solved + 1
        assert abs(solution.value[0] - best) < close
        states = [state for state in reached(game.rows) if game.rows[state][0] == 0]
        if all(solution.at(state).value for state in states):
            policy = {state: list(map(int, solution.at(state).strategies[0])) for state in states}
            assert abs(total(game.rows, policy, discount) - best) < close
        for move in solution.moves:
            assert move.value == solution.after(move).value or not exact
            assert not (exact and move.value) or move.value == solve(game, after=[move.move]).value
    assert solved > 45


def test_every_solver_and_analysis_agrees_where_play_ends(tmp_path):
    for seed in range(24):
        game, discount = random_game(seed, cycles=False)
        best = max(total(game.rows, policy, discount) for policy in policies(game.rows))
        solution = solve(game)
        assert abs(solution.value[0] - best) < CLOSE
        write_tree(game, tmp_path / "game.efg")
        assert solve(game, solver="hidden").value == solve(str(tmp_path / "game.efg")).value == solution.value
        (scores,) = score_distribution(solution).probabilities
        assert sum(score * chance for score, chance in scores.items()) == solution.value[0]
        assert min(abs(simulate(solution, 1, seed=seed).value[0].mean - score) for score in scores) < 1e-9

        fixed = solve(game, fix={0: "random"})
        assert abs(fixed.value[0] - total(game.rows, {}, discount)) < CLOSE
        (scores,) = score_distribution(fixed).probabilities
        played = playtest(game, plays=1, seed=seed).simulation.value[0].mean
        assert min(abs(played - score) for score in scores) < 1e-9


class Stock:
    """Demand comes first, and again after each order."""

    players, discount = 1, Fraction(9, 10)

    def start(self):
        return 3, 1

    def turn(self, state):
        return CHANCE if state[1] else 0

    def moves(self, state):
        return range(3) if state[1] else range(6 - state[0])

    def play(self, state, move):
        return (max(0, state[0] - move), 0) if state[1] else (state[0] + move, 1)

    def reward(self, state, move):
        return (3 * min(move, state[0]) if state[1] else -move - (move > 0),)


def test_compiled_rules_are_discounted_alike():
    compiled, interpreted = (solve(Stock(), compiled=wish) for wish in (True, False))
    assert compiled.compiled
    assert list(compiled.positions()) == list(interpreted.positions())


def test_a_factor_out_of_range_is_blamed_on_its_move():
    class Inflation(Process):
        def discount(self, state, move):
            return 2 if state == 3 else 1

    with pytest.raises(RulesError, match="`discount` gave 2 for 0"):
        solve(Inflation(SAVING))


def test_a_first_choice_too_far_off_to_find_is_refused():
    rows = (*((CHANCE, ((state + 1, 0),)) for state in range(20_010)), (0, ((20_011, 1),)), (None, 0))
    with pytest.raises(RulesError, match="Say which moves are charged"):
        solve(Process(rows, FACTOR), compiled=False)


class Rounds(Game):
    """A state's entry lists, for each move, where it leads and what it scores."""

    discount = Fraction(9, 10)

    def __init__(self, *table):
        self.table, self.players = table, len(table[0][0][1])

    def start(self):
        return 0

    def moves(self, state):
        return range(len(self.table[state]))

    def play(self, state, move):
        return self.table[state][move][0]

    def reward(self, state, move):
        return self.table[state][move][1]


def test_endless_play_that_pays_one_player_more_is_not_called_a_draw():
    solution = solve(Rounds([(0, (-3, 3))]))
    assert solution.value == (-30, 30)
    assert "never ends, and the game is worth -30 to the first player and 30 to" in str(solution)


def test_a_discounted_cycle_with_no_equilibrium_found_is_refused_by_a_state(monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.stochastic.exact_cycle._MOST_SEARCH_WORK", 0)
    with pytest.raises(UnsupportedError, match="cycle through 0, and no equilibrium"):
        solve(Rounds([(0, (1, 0)), (1, (0, 2))], [(0, (3, 1)), (1, (0, 1))]), exact=True)
