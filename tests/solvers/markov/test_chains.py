"""The markov solver against a naive oracle, and each method of solving a chain against the others."""

import random
from contextlib import suppress
from fractions import Fraction
from math import inf

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import CHANCE, SIMULTANEOUS, Game, LimitError, UnsupportedError, solve
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.linear import chain_solver, exact, floats, gauss_seidel, sparse_solvers
from gamesolve.solvers.linear.exact import solve_rows
from gamesolve.testing import random_games

FIGURES = [
    "value",
    "win_probability",
    "loss_probability",
    "tie_probability",
    "endless_probability",
    "expected_moves",
]


@frozen(eq=False)
class Chain(Game):
    """`steps[state]` lists (chance, next state), perhaps with a reward. Other states are in `ends`."""

    steps: dict
    ends: dict
    players: int = 1
    discount: Fraction = Fraction(1)
    first: object = 0

    def start(self):
        return self.first

    def turn(self, state):
        return CHANCE

    def moves(self, state):
        return range(len(self.steps[state]))

    def probability(self, state, move):
        return self.steps[state][move][0]

    def play(self, state, move):
        return self.steps[state][move][1]

    def outcome(self, state):
        return self.ends.get(state)


class Scored(Chain):
    def reward(self, state, move):
        return self.steps[state][move][2]


def ruin(goal, up=Fraction(1, 2), first=None):
    steps = {purse: [(up, purse + 1), (1 - up, purse - 1)] for purse in range(1, goal)}
    return Chain(steps, {0: (-1,), goal: (1,)}, first=goal // 3 if first is None else first)


def heads(count):
    return Chain({run: [(0.5, run + 1), (0.5, 0)] for run in range(count)}, {count: (1,)})


def tangle(size, players, layers=1, seed=0):
    """Layers of random moves, each leaking to the next, whose cores are too dense to eliminate."""
    pick = random.Random(seed).randrange
    steps = {
        state: [(Fraction(share, 10), state // size * size + pick(size)) for share in (2, 3, 4)]
        + [(Fraction(1, 10), -1 - pick(players) if pick(2) or state >= size * (layers - 1) else state + size)]
        for state in range(size * layers)
    }
    ends = {-1 - seat: tuple(1 if each == seat else -1 for each in range(players)) for seat in range(players)}
    return Chain(steps, ends, players)


def gauss_jordan(rows, gains):
    """The x with x = gains + rows @ x, by the schoolbook method."""
    size = len(rows)
    matrix = [[Fraction(i == j) - rows[i].get(j, 0) for j in range(size)] + [gains[i]] for i in range(size)]
    for column in range(size):
        pivot = next(row for row in range(column, size) if matrix[row][column])
        matrix[column], matrix[pivot] = matrix[pivot], matrix[column]
        matrix[column] = [each / matrix[column][column] for each in matrix[column]]
        for row in set(range(size)) - {column}:
            factor = matrix[row][column]
            matrix[row] = [a - factor * b for a, b in zip(matrix[row], matrix[column], strict=True)]
    return [row[-1] for row in matrix]


class Oracle:
    """Reads the game itself, and shares no code with the solver."""

    def __init__(self, game):
        self.game, self.steps, self.ends = game, {}, {}
        self.states = [game.start()]
        for state in self.states:
            if (outcome := game.outcome(state)) is not None:
                self.ends[state] = outcome if isinstance(outcome, tuple) else (0,) * game.players
            moves = () if state in self.ends else game.moves(state)
            self.steps[state] = [
                (Fraction(chance), game.play(state, move), (game.reward and game.reward(state, move)))
                for move in moves
                if (chance := game.probability(state, move))
            ]
            self.states += {after for _, after, _ in self.steps[state]} - set(self.states)
        self.can_end = set(self.ends)
        for _ in self.states:
            self.can_end |= {s for s in self.states if any(t in self.can_end for _, t, _ in self.steps[s])}

    def total(self, at_end, on_move=lambda reward: 0, discount=1):
        live = [state for state in self.states if discount < 1 or state in self.can_end]
        rows = [{} for _ in live]
        for row, state in zip(rows, live, strict=True):
            for chance, after, _ in self.steps[state]:
                if after in live:
                    row[live.index(after)] = row.get(live.index(after), 0) + discount * chance
        gains = [
            at_end(self.ends[s]) if s in self.ends else sum(p * on_move(r) for p, _, r in self.steps[s])
            for s in live
        ]
        return dict.fromkeys(self.states, 0) | dict(zip(live, gauss_jordan(rows, gains), strict=True))

    def value(self, seat):
        return self.total(
            lambda end: end[seat], lambda reward: reward[seat] if reward else 0, self.game.discount
        )

    def alone(self, seat, sign):
        def is_alone(end):
            return all(sign * end[seat] > sign * other for other in end[:seat] + end[seat + 1 :] or (0,))

        return self.total(is_alone)


def chains(**features):
    return st.integers(1, 3).flatmap(
        lambda players: random_games(
            players=players, choices=False, chance=True, zero_sum=False, max_states=9, **features
        )
    )


PLAIN = chains(cycles=True)
# A game of costs has an oracle of its own, in the tests of dead ends.
SCORED = (chains(rewards=True) | chains(rewards=True, cycles=True, discount=Fraction(9, 10))).filter(
    lambda game: not Rulebook(game).is_cost_game
)


def numbers(solution):
    found = [getattr(solution, name) for name in FIGURES]
    return [each for figure in found for each in (figure if isinstance(figure, tuple) else [figure])]


def assert_within_bound(rough, precise):
    assert not rough.exact and precise.exact
    for estimate, truth in zip(numbers(rough), numbers(precise), strict=True):
        assert (estimate is None) == (truth is None)
        if truth is not None:
            assert abs(Fraction(estimate) - truth) <= Fraction(rough.error) * max(1, abs(truth))


@pytest.fixture(params=["gth", "feedback", "sweeps", "lu", "bicgstab"])
def float_method(request, monkeypatch):
    """Sends even a small chain to one method alone."""
    if request.param != "gth":
        monkeypatch.setattr(floats, "EDGES_WORTH_SWEEPING", 0)
        monkeypatch.setattr(floats, "gth_totals", lambda *_: pytest.fail("fell back on elimination"))
        for limit in ("FEW_FEEDBACK_ROWS", "FEW_FEEDBACK_CELLS", "MOST_FEEDBACK_CELLS"):
            monkeypatch.setattr(chain_solver, limit, inf if request.param == "feedback" else 0)
    if request.param == "sweeps":
        monkeypatch.setattr(sparse_solvers, "SparseComponent", lambda *_: pytest.fail("sweeps gave up"))
    if request.param in ("lu", "bicgstab"):
        monkeypatch.setattr(gauss_seidel.GaussSeidel, "settle", lambda *_: False)
        monkeypatch.setattr(sparse_solvers, "MOST_ROWS_ALWAYS_FACTORED", 0)
        monkeypatch.setattr(sparse_solvers, "_width", lambda _: 0 if request.param == "lu" else inf)


@given(PLAIN)
def test_every_figure_at_every_state_matches_the_oracle(game):
    oracle, root, seats = Oracle(game), solve(game, solver="markov"), range(game.players)
    values = [oracle.value(seat) for seat in seats]
    wins, losses = ([oracle.alone(seat, sign) for seat in seats] for sign in (1, -1))
    ends, lengths = oracle.total(lambda _: 1), oracle.total(lambda _: 0, lambda _: 1)
    for state in oracle.states:
        solution = root.at(state)
        assert solution.value == tuple(each[state] for each in values)
        assert solution.win_probability == tuple(each[state] for each in wins)
        assert solution.loss_probability == tuple(each[state] for each in losses)
        assert solution.endless_probability == 1 - ends[state]
        decided = sum(solution.win_probability) + (solution.loss_probability[0] if game.players == 1 else 0)
        assert solution.tie_probability == ends[state] - decided
        assert solution.expected_moves == (lengths[state] if ends[state] == 1 else None)
        assert solution.winner == next((seat for seat in seats if wins[seat][state] == 1), None)
        assert solution.plies in (None, solution.expected_moves)


@given(SCORED)
def test_rewards_and_discount_match_the_oracle(game):
    oracle = Oracle(game)
    assert solve(game, solver="markov").value == tuple(oracle.value(seat)[0] for seat in range(game.players))


@settings(max_examples=40)
@given(PLAIN | SCORED)
def test_the_exact_answer_lies_inside_the_float_bound(float_method, game):
    rough, precise = solve(game, solver="markov", exact=False), solve(game, solver="markov")
    assert rough.error <= 1e-9
    for state in Oracle(game).states:
        assert_within_bound(rough.at(state), precise.at(state))


@pytest.mark.parametrize(("players", "layers"), [(2, 1), (12, 1), (12, 3)])
def test_dense_cores_agree_with_plain_elimination(players, layers, monkeypatch):
    game = tangle(40, players, layers)
    dense = solve(game)
    monkeypatch.setattr(exact, "MOST_EDGES_WITHOUT_FLINT", inf)
    plain = solve(game)
    for state in range(0, 40 * layers, layers):
        assert numbers(dense.at(state)) == numbers(plain.at(state))


def test_a_tangled_chain_in_floats(float_method):
    game = tangle(120, 3, 2)
    assert_within_bound(solve(game, exact=False), solve(game))


def test_a_biased_ruin_of_thousands_of_states_is_exact_by_default():
    solution, ratio = solve(ruin(3000, Fraction(49, 100), first=2900)), Fraction(51, 49)
    assert solution.exact
    assert solution.win_probability == ((ratio**2900 - 1) / (ratio**3000 - 1),)


def test_a_long_fair_ruin_switches_to_floats_and_says_so():
    solution = solve(ruin(60_000))
    assert "Floats were used" in solution.notes[0] and solution.error <= 1e-9
    assert abs(Fraction(solution.win_probability[0]) - Fraction(1, 3)) <= solution.error
    assert abs(solution.expected_moves / (20_000 * 40_000) - 1) <= solution.error


def test_costly_fractions_give_way_to_floats_unless_insisted_on(monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.linear.exact.MOST_EXACT_CHAIN_WORK", 100)
    assert_within_bound(solve(ruin(400)), solve(ruin(400), exact=True))


@pytest.mark.parametrize("count", [30, 45, 53, 60, 900])
@pytest.mark.parametrize("few_edges", [0, inf])
def test_waiting_for_many_heads_in_floats(count, few_edges, monkeypatch):
    monkeypatch.setattr(floats, "EDGES_WORTH_SWEEPING", few_edges)
    solution, truth = solve(heads(count), exact=False), 2 ** (count + 1) - 2
    assert solution.error <= 1e-9
    assert abs(Fraction(solution.expected_moves) - truth) <= Fraction(solution.error) * truth


@pytest.mark.parametrize("few_edges", [0, inf])
def test_chances_too_small_for_a_float_still_decide_a_race(few_edges, monkeypatch):
    monkeypatch.setattr(floats, "EDGES_WORTH_SWEEPING", few_edges)
    tiny = Fraction(1, 10**400)
    solution = solve(
        Chain({0: [(tiny, 1), (3 * tiny, 2), (1 - 4 * tiny, 0)]}, {1: (1,), 2: (-1,)}), exact=False
    )
    assert solution.win_probability == (0.25,)
    assert solution.expected_moves is None and "too large for a float" in solution.notes[0]


def test_huge_payoffs_that_cancel_stay_inside_the_bound():
    third, huge = Fraction(1, 3), 10**60
    game = Chain({0: [(third, 1), (third, 2), (third, 0)]}, {1: (huge + 1,), 2: (-huge,)})
    assert_within_bound(solve(game, exact=False), solve(game))


@pytest.mark.parametrize("digits", [3, 7, 11, 15])
def test_the_residual_bound_holds_wherever_it_is_claimed(digits, monkeypatch):
    """Rare moves make these chains badly conditioned, so that the bound, when there is one, is not idle."""
    monkeypatch.setattr(floats, "EDGES_WORTH_SWEEPING", 0)
    monkeypatch.setattr(floats, "MOST_WORK", 0)
    pick, claimed = random.Random(digits).randrange, 0
    for _ in range(12):
        steps = {}
        for state in range(8):
            rare = Fraction(pick(1, 10), 7 * 10 ** pick(digits - 1, digits + 1))
            around = [((1 - rare) / 3, (state + step) % 8, (pick(-9, 10),)) for step in (1, pick(8), pick(8))]
            steps[state] = [*around, (rare, -1 - pick(2), (0,))]
        game = Scored(steps, {-1: (Fraction(10**6, 3),), -2: (-1,)})
        with suppress(LimitError):
            assert_within_bound(solve(game, exact=False), solve(game))
            claimed += 1
    assert claimed == 12 or digits == 15


def test_a_chain_with_no_provable_bound_is_refused(monkeypatch):
    monkeypatch.setattr(floats, "EDGES_WORTH_SWEEPING", 0)
    monkeypatch.setattr(floats, "MOST_WORK", 10)
    with pytest.raises(LimitError, match="No error bound"):
        solve(heads(200), exact=False)


def test_a_tolerance_that_floats_cannot_meet_is_noted():
    assert "could not be brought down" in solve(ruin(9), exact=False, tolerance=1e-30).notes[0]


def test_a_cost_for_each_move_on_a_cycle():
    game = Scored({0: [(Fraction(1, 6), 1, (-1,)), (Fraction(5, 6), 0, (-1,))]}, {1: (10,)})
    solution = solve(game)
    assert (solution.value, solution.win_probability) == ((4,), None)


def test_scoring_for_ever_is_refused_without_a_discount():
    steps = {0: [(0.5, 1, (0,)), (0.5, 2, (0,))], 1: [(1, 1, (2,))]}
    with pytest.raises(UnsupportedError, match="state 1 play never ends and keeps scoring"):
        solve(Scored(steps, {2: (0,)}))
    assert solve(Scored(steps, {2: (0,)}, discount=Fraction(1, 2))).value == (1,)


@pytest.mark.parametrize("solver", ["markov", "stochastic"])
def test_scoring_for_ever_is_refused_even_if_it_cancels_on_average(solver):
    steps = {0: [(0.5, 0, (1,)), (0.5, 0, (-1,))]}
    with pytest.raises(UnsupportedError, match="never ends and keeps scoring"):
        solve(Scored(steps, {}), solver=solver)
    assert solve(Scored(steps, {}, discount=Fraction(1, 2)), solver=solver).value == (0,)


def test_plies_are_given_only_where_every_play_is_as_long():
    steps = {0: [(0.5, 1), (0.5, 2)], 1: [(1, 3)], 2: [(0.5, 3), (0.5, 4)]}
    ends = {3: (1,), 4: (-1,)}
    assert solve(Chain(steps, ends)).plies == 2
    assert solve(Chain(steps | {1: [(1, 2)]}, ends)).plies is None


def test_seats_held_to_mixes_make_a_chain():
    class UntilTheyDiffer(Game):
        def start(self):
            return "HH"

        def turn(self, shown):
            return SIMULTANEOUS

        def moves(self, shown):
            return [(first, second) for first in "HT" for second in "HT"]

        def play(self, shown, move):
            return "".join(move)

        def outcome(self, shown):
            return {"HT": (1, -1), "TH": (-1, 1)}.get(shown)

    solution = solve(UntilTheyDiffer(), fix={0: "H:3/4,T:1/4", 1: "random"})
    assert (solution.solver, solution.expected_moves) == ("markov", 2)
    assert solution.win_probability == (Fraction(3, 4), Fraction(1, 4))
    assert solution.strategies[0] == {"H": Fraction(3, 4), "T": Fraction(1, 4)}


def test_random_tic_tac_toe_is_a_chain():
    solution = solve("tic-tac-toe", fix={0: "random", 1: "random"}, solver="markov")
    assert solution.win_probability == (Fraction(737, 1260), Fraction(121, 420))


def test_a_game_with_choices_is_refused():
    with pytest.raises(UnsupportedError, match="players have choices"):
        solve("add-up", solver="markov")


def test_solve_rows_matches_gauss_jordan():
    pick = random.Random(3).randrange
    rows = [{pick(30): Fraction(1, 20) for _ in range(15)} for _ in range(30)]
    gains = [Fraction(pick(-5, 6)) for _ in rows]
    assert solve_rows(rows, gains) == gauss_jordan(rows, gains)
