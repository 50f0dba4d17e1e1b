from fractions import Fraction
from itertools import islice, product
from math import prod
from random import Random

import numpy as np
import pytest
from attrs import frozen
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matrix_oracles import SMALL, dense, is_best_reply, matrices, naive_extreme_equilibria, parsed

from gamesolve import SIMULTANEOUS, GameSolveError, LimitError, solve
from gamesolve.games.matrix import Matrix
from gamesolve.solvers.linear.effort import Effort
from gamesolve.solvers.linear.matrix_games.tableau import made_positive, transposed
from gamesolve.solvers.nash import equilibria
from gamesolve.solvers.nash.lemke_howson import lemke_howson

BIMATRICES = matrices(st.tuples(SMALL, SMALL))


@frozen
class AllAtOnce:
    payoffs: dict
    players: int = 3

    def start(self):
        return ()

    def turn(self, state):
        return SIMULTANEOUS

    def moves(self, state):
        return list(self.payoffs)

    def play(self, state, move):
        return move

    def outcome(self, state):
        return self.payoffs.get(state)


def split(pairs):
    return [[[cell[seat] for cell in row] for row in pairs] for seat in (0, 1)]


def listed(solution):
    return [dense(solution, each.strategies) for each in solution.equilibria]


def test_a_degenerate_game_has_two_extreme_equilibria():
    solution = solve(Matrix("-3 3; -3 5", "2 7; 4 2"))
    assert listed(solution) == [((0, 1), (1, 0)), ((Fraction(2, 7), Fraction(5, 7)), (1, 0))]
    assert solution.equilibria_complete
    assert solution.value is None and solution.strategies is None
    assert "degenerate" in solution.notes[0]


def test_a_game_with_eight_extreme_equilibria():
    first, second = parsed("0 0 6 0 0; 0 0 3 2 1; 4 3 0 0 1"), parsed("3 0 2 1 0; 0 2 0 0 4; 4 0 2 4 4")
    assert len(solve(Matrix(-np.array(first), -np.array(second))).equilibria) == 8


def test_coordination_has_an_equilibrium_for_every_set_of_moves():
    assert len(set(listed(solve(Matrix(np.eye(7), np.eye(7)))))) == 2**7 - 1


def test_a_lone_equilibrium_gives_the_value():
    solution = solve(Matrix("(3, 3) (0, 5); (5, 0) (1, 1)", rows=("C", "D"), columns=("C", "D")))
    assert solution.value == (1, 1)
    assert solution.strategies == ({"D": 1}, {"D": 1}) == solution.equilibria[0].strategies
    assert solution.tie_probability == 1


@settings(max_examples=80)
@given(BIMATRICES)
def test_extreme_equilibria_agree_with_a_naive_search(pairs):
    assume(len({sum(cell) for row in pairs for cell in row}) > 1)
    solution = solve(Matrix(pairs))
    assert solution.equilibria_complete
    assert sorted(listed(solution)) == sorted(naive_extreme_equilibria(*split(pairs)))


@given(matrices(st.tuples(SMALL, SMALL), most=6))
def test_lemke_howson_ends_at_an_equilibrium(pairs):
    first, second = split(pairs)
    second = transposed(second)
    found = lemke_howson(made_positive(first), made_positive(second), Effort(10**6))
    row, column = (
        [Fraction(mix.get(move, 0), sum(mix.values())) for move in range(len(own))]
        for mix, own in zip(found, (first, second), strict=True)
    )
    assert is_best_reply(first, row, column) and is_best_reply(second, column, row)


def test_a_search_that_is_cut_off_says_so_and_still_gives_an_equilibrium(monkeypatch):
    monkeypatch.setattr(equilibria, "_MOST_MOVES_IN_EARNEST", 0)
    monkeypatch.setattr(equilibria, "_BRIEF_EFFORT", 0)
    solution = solve(Matrix("2 0; 0 1", "0 1; 1 0"))
    assert listed(solution) == [((Fraction(1, 2),) * 2, (Fraction(1, 3), Fraction(2, 3)))]
    assert solution.equilibria_complete is False and solution.value is None
    assert "may be missing" in " ".join(solution.notes)
    monkeypatch.setattr(equilibria, "_EFFORT", 0)
    with pytest.raises(LimitError, match="no pure equilibrium"):
        solve(Matrix("2 0; 0 1", "0 1; 1 0"))


def test_a_list_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(equilibria, "MOST_EQUILIBRIA", 4)
    solution = solve(Matrix(np.eye(3), np.eye(3)))
    assert len(solution.equilibria) == 4 and not solution.equilibria_complete
    assert "only so many" in " ".join(solution.notes)


def test_a_false_equilibrium_is_never_reported(monkeypatch):
    monkeypatch.setattr(equilibria, "extreme_equilibria", lambda *_: iter([({0: 1}, {1: 1})]))
    with pytest.raises(GameSolveError, match="failed its check"):
        solve(Matrix(np.eye(2), np.eye(2)))


def test_strict_dominance_settles_a_large_game():
    effort = np.arange(60)
    own = 2 * effort[None, :] - effort[:, None]
    assert solve(Matrix(own, own.T)).strategies == ({"1": 1}, {"1": 1})


def stable_cells(payoffs, shape):
    return [
        cell
        for cell, paid in payoffs.items()
        if all(
            payoffs[*cell[:seat], move, *cell[seat + 1 :]][seat] <= paid[seat]
            for seat, count in enumerate(shape)
            for move in range(count)
        )
    ]


def without_pure_equilibria(shape, highest):
    pick = Random(0).randint
    while True:
        payoffs = {cell: tuple(pick(0, highest) for _ in shape) for cell in product(*map(range, shape))}
        if not stable_cells(payoffs, shape):
            yield payoffs


@given(st.lists(st.integers(1, 3), min_size=3, max_size=4), st.randoms(use_true_random=False))
@settings(max_examples=40)
def test_pure_equilibria_agree_with_trying_every_deviation(shape, random):
    assume(max(shape) > 1)
    payoffs = {cell: tuple(random.randint(0, 2) for _ in shape) for cell in product(*map(range, shape))}
    stable = stable_cells(payoffs, shape)
    assume(stable)
    solution = solve(AllAtOnce(payoffs, len(shape)))
    assert [(each.strategies, each.value) for each in solution.equilibria] == [
        (tuple({str(move): 1} for move in cell), payoffs[cell]) for cell in stable
    ]
    assert solution.equilibria_complete is False and solution.value is None
    assert "mixed ones were not sought" in " ".join(solution.notes)


def test_three_players_with_no_pure_equilibrium_and_one_of_them_fixed():
    game = AllAtOnce({(a, b, c): (a == b, b == c, c != a) for a, b, c in product((0, 1), repeat=3)})
    solution = solve(game)
    assert [each.strategies for each in solution.equilibria] == [(dict.fromkeys("01", Fraction(1, 2)),) * 3]
    assert solution.exact and "no pure equilibrium" in str(solution)
    fixed = solve(game, fix={2: "0:0.25,1:0.75"})
    assert fixed.strategies == ({"1": 1}, {"1": 1}, {"0": Fraction(1, 4), "1": Fraction(3, 4)})
    assert fixed.value == (1, Fraction(3, 4), Fraction(1, 4))


def test_three_players_mix_beside_a_fourth_who_is_fixed():
    payoffs = {(a, b, c, d): (a == b, b == c, c != a, d) for a, b, c, d in product((0, 1), repeat=4)}
    (only,) = solve(AllAtOnce(payoffs, 4), fix={3: "0:0.25,1:0.75"}).equilibria
    assert only.strategies[:3] == (dict.fromkeys("01", Fraction(1, 2)),) * 3 and only.value[3] == 0.75


def naive_regret(payoffs, strategies):
    def mean(seat, mixes):
        return sum(
            paid[seat] * prod(Fraction(mix.get(str(move), 0)) for mix, move in zip(mixes, cell, strict=True))
            for cell, paid in payoffs.items()
        )

    return max(
        mean(seat, [*strategies[:seat], {str(cell[seat]): 1}, *strategies[seat + 1 :]])
        - mean(seat, strategies)
        for cell in payoffs
        for seat in range(len(strategies))
    )


@pytest.mark.parametrize(
    ("shape", "highest"), [((2, 2, 2), 1), ((2, 2, 2), 9), ((3, 2, 3), 4), ((2,) * 4, 9)]
)
def test_many_players_with_no_pure_equilibrium_get_a_mixed_one(shape, highest):
    for payoffs in islice(without_pure_equilibria(shape, highest), 5):
        solution = solve(AllAtOnce(payoffs, len(shape)))
        (only,) = solution.equilibria
        assert "There is no pure equilibrium." in solution.notes
        assert naive_regret(payoffs, only.strategies) <= (0 if solution.exact else 1e-12)


def test_an_equilibrium_that_is_not_in_fractions_comes_with_its_regret():
    for payoffs in islice(without_pure_equilibria((2, 2, 2), 99), 30):
        if not (solution := solve(AllAtOnce(payoffs, 3))).exact:
            break
    assert "may be irrational" in str(solution) and 0 < solution.error < 1e-11
    assert naive_regret(payoffs, solution.equilibria[0].strategies) < 1e-11


def test_fractions_are_found_early_on_a_path_whose_end_is_irrational():
    seats = "102202221021112002010002200", "021101011200012022212021110", "021120112121220211220002020"
    cells = product(range(3), repeat=3)
    payoffs = {cell: tuple(int(own[place]) for own in seats) for place, cell in enumerate(cells)}
    solution = solve(AllAtOnce(payoffs, 3))
    assert solution.exact and naive_regret(payoffs, solution.equilibria[0].strategies) == 0


def test_fractions_with_long_denominators_are_recognised():
    a, b, c = 123_456_789, 987_654_323, 555_555_559
    payoffs = {
        (x, y, z): ((x == y) * (a if x else b), (y == z) * (b if y else c), (z != x) * (c if z else a))
        for x, y, z in product((0, 1), repeat=3)
    }
    solution = solve(AllAtOnce(payoffs, 3))
    assert solution.exact and solution.equilibria[0].strategies[1]["0"] == Fraction(a, a + b)


def test_dominated_moves_are_struck_out_round_by_round():
    game = Matrix("(1, 0) (1, 2) (0, 1); (0, 3) (0, 1) (2, 0)", rows=["U", "D"], columns=["L", "M", "R"])
    rounds = [
        [[each["move"] for each in own] for own in seats] for seats in solve(game).details["eliminated"]
    ]
    assert rounds == [[[], ["R"]], [["D"], []], [[], ["L"]]]
    assert solve("matching-pennies").details["eliminated"] == []
