"""Random small trees, against a naive best reply, the reduced table, and backward induction."""

from fractions import Fraction

import pytest
from attrs import frozen
from tree_oracles import Oracle, RandomHidden

from gamesolve import LimitError, load_game, solve, write_payoffs
from gamesolve.games.add_up import AddUp
from gamesolve.solvers.trees import one_piece, programs, reduced


def varied(seed, **more):
    return RandomHidden(seed, scored=seed % 3 == 0, discount=Fraction(9, 10) if seed % 5 == 0 else 1, **more)


def assert_equilibria_hold(game, solution):
    oracle = Oracle(game)
    assert solution.information_sets == tuple(map(len, oracle.sets))
    for each in solution.equilibria or [solution]:
        value, regret = oracle.measure(each.behaviour)
        if solution.exact:
            assert (value, regret) == (each.value, each.regret) and not any(regret)
        else:
            assert each.value == pytest.approx(value, abs=1e-12) and max(regret) <= solution.error


@pytest.mark.parametrize("players", [1, 2])
def test_one_player_or_two_opposed_have_no_regret(players):
    for seed in range(25):
        solution = solve(game := varied(seed, players=players, depth=5))
        assert solution.exact and solution.equilibria is None
        assert_equilibria_hold(game, solution)


def test_every_listed_equilibrium_has_no_regret():
    for seed in range(25):
        solution = solve(game := varied(seed, opposed=False, depth=3))
        assert solution.exact and (solution.equilibria is None or solution.equilibria[0].subgame_perfect)
        assert_equilibria_hold(game, solution)


@pytest.mark.parametrize(("players", "depth", "games"), [(2, 4, 15), (3, 3, 12)])
def test_lemke_and_the_logit_path_find_one_with_no_table(players, depth, games, monkeypatch):
    monkeypatch.setattr(reduced, "_MOST_CELLS", 0)
    for seed in range(games):
        solution = solve(game := varied(seed, players=players, opposed=False, depth=depth))
        assert solution.exact or (players == 3 and solution.error < 1e-9)
        assert_equilibria_hold(game, solution)


def test_the_logit_path_ends_exactly_for_two(monkeypatch):
    monkeypatch.setattr(reduced, "_MOST_CELLS", 0)
    monkeypatch.setattr(one_piece, "MOST_LEMKE_SEQUENCES", 0)
    for seed in range(8):
        solution = solve(game := varied(seed, opposed=False, depth=4))
        assert solution.exact
        assert_equilibria_hold(game, solution)


def test_the_logit_path_of_a_large_form_is_followed_by_sparse_solves(monkeypatch):
    monkeypatch.setattr(reduced, "_MOST_CELLS", 0)
    monkeypatch.setattr("gamesolve.solvers.logit.systems.LARGEST_DENSE_LOGIT_SYSTEM", 0)
    solution = solve(game := RandomHidden(23, players=3, opposed=False, depth=3, spread=9))
    assert solution.exact or solution.error < 1e-9
    assert_equilibria_hold(game, solution)


def test_regret_minimisation_keeps_to_its_bound(monkeypatch):
    monkeypatch.setattr(one_piece, "MOST_SEQUENCES_WITHOUT_FLOATS", 0)
    errors = []
    for seed in range(8):
        solution = solve(game := varied(seed, depth=5), exact=False, tolerance=1e-3)
        assert abs(solution.value[0] - solve(game).value[0]) <= solution.error <= 1e-3
        assert_equilibria_hold(game, solution)
        errors.append(solution.error)
    assert max(errors) > 1e-8


def test_a_guess_from_floats_is_put_right_by_exact_pivots(monkeypatch):
    """Payoffs 30 powers of ten apart leave floats blind to the smaller ones."""

    @frozen
    class Lopsided(RandomHidden):
        def outcome(self, state):
            payoffs = RandomHidden.outcome(self, state)
            return payoffs and tuple(each * 10 ** (30 * (state[1] == 0)) for each in payoffs)

    monkeypatch.setattr(programs, "MOST_SEQUENCES_WITHOUT_FLOATS", 0)
    for seed in range(10):
        solution = solve(game := Lopsided(seed, depth=5))
        assert solution.exact
        assert_equilibria_hold(game, solution)


def test_fixed_seats_get_a_best_reply_and_their_own_regret():
    for seed in range(12):
        game = varied(seed, players=2 + seed % 2, opposed=seed % 4 == 0, depth=3)
        solution = solve(game, fix={0: "random"})
        value, regret = Oracle(game).measure(solution.behaviour)
        assert regret == solution.regret and not any(regret[1:])
        assert solution.value in (None, value)
        assert all(len(set(local.probabilities)) == 1 for local in solution.behaviour[0])


@pytest.mark.parametrize("is_opposed", [True, False])
def test_the_sequence_form_agrees_with_the_reduced_table(is_opposed, tmp_path):
    compared = 0
    for seed in range(20):
        game = varied(seed, opposed=is_opposed, depth=3, spread=50)
        try:
            write_payoffs(game, tmp_path / "table.nfg")
        except LimitError:
            continue
        if len(table_game := list(load_game(tmp_path / "table.nfg").moves(()))) > 150:
            continue
        tree, table = solve(game), solve(tmp_path / "table.nfg")
        compared += len(table_game) > 4
        if tree.equilibria is None:
            assert tree.value == table.value
        elif table.equilibria:
            listed, extreme = ({each.value for each in found.equilibria} for found in (tree, table))
            assert tree.equilibria_complete and extreme <= listed
            assert all(each.subgame_perfect for each in tree.equilibria if each.value not in extreme)
    assert compared > 5


@frozen
class Open(RandomHidden):
    """A state is its history and the state that it stands for, and all see it whole."""

    def start(self):
        return 0, 0, ()

    def dice(self, *keys):
        return RandomHidden.dice(self, *(key[:2] if isinstance(key, tuple) else key for key in keys))

    def _own(self, state, seat):
        return ["x", "y"]

    def play(self, state, move):
        return *RandomHidden.play(self, state, move), (*state[2], move)

    def observe(self, state, seat):
        return state


@frozen
class WithoutObserve(Open):
    observe = None


def test_observe_that_shows_all_agrees_with_the_other_solvers_everywhere():
    for seed in range(15):
        fields = {"scored": seed % 2 == 0, "discount": Fraction(1, 1 + seed % 3 // 2), "joint": seed % 4 == 0}
        pairs = [(solve(Open(seed, **fields)), solve(WithoutObserve(seed, **fields)))]
        assert pairs[0][0].solver == "hidden" != pairs[0][1].solver
        for tree, graph in pairs:
            assert tree.value == graph.value
            if isinstance(tree.to_move, int):
                assert set(tree.best_moves) == set(graph.best_moves)
                assert [each.value for each in tree.moves] == [each.value for each in graph.moves]
            pairs += [(tree.after(each.label), graph.after(each.label)) for each in tree.moves]


def test_a_game_with_rotating_seats_and_merging_states():
    for target in range(1, 10):
        assert solve(AddUp(target), solver="hidden").value == solve(AddUp(target)).value
