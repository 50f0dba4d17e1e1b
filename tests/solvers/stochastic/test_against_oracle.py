"""Random games, held against an oracle that tries every pure strategy."""

from fractions import Fraction
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from stochastic_oracle import CLOSE, HUGE, Oracle

from gamesolve import LimitError, UnsupportedError, solve
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.evaluation import standing
from gamesolve.solvers.linear import chain_solver
from gamesolve.solvers.stochastic import engine, float_answers, policy_evaluation
from gamesolve.testing.strategies import random_games

few = settings(max_examples=settings().max_examples // 3)
KINDS = pytest.mark.parametrize(
    "kind",
    [{}, {"rewards": True}, {"rewards": True, "discount": Fraction(9, 10)}],
    ids=["endings", "rewards", "discount"],
)


@pytest.fixture(autouse=True)
def floats_stand_alone(monkeypatch):
    """Fractions would otherwise come to the rescue of floats that fail."""
    monkeypatch.setattr(engine, "MOST_EXACT_MOVES", -1)


@pytest.fixture(params=["exact", "floats", "optimistic"])
def exact(request, monkeypatch):
    """Whether to ask for fractions. The last way treats a small game as if it were large."""
    if request.param == "optimistic":
        monkeypatch.setattr(float_answers, "EDGES_WORTH_SWEEPING", 0)
    return request.param == "exact"


def oracle_for(game):
    # A game of costs has an oracle of its own, in the tests of dead ends.
    assume(not Rulebook(game).is_cost_game)
    oracle = Oracle(game)
    choices = (len(moves) for number in range(len(oracle.positions)) for _, moves in oracle.choices(number))
    assume(prod(choices) <= 300)
    return oracle


def near(figure, truth, solution):
    return abs(Fraction(figure) - truth) <= Fraction(solution.error or 0) * max(1, abs(truth)) + CLOSE


def solved_or_rightly_refused(oracle, **options):
    """None if the game is refused, which takes a cycle that scores."""
    try:
        return solve(oracle.game, solver="stochastic", **options)
    except UnsupportedError as error:
        assert "keeps scoring" in str(error)
        assert oracle.game.reward
        return None
    except LimitError:
        # Floats cannot tell a cycle whose rewards cancel from one that gains a little.
        rewards = {points for steps in oracle.steps for _, reward in steps for points in reward}
        assert options["exact"] is False and min(rewards) < 0 < max(rewards)
        assume(False)


def check_figures(oracle, solution):
    """Every figure is what following the strategies comes to, and no seat can do better alone."""
    profile, seats = oracle.profile(solution), range(oracle.players)
    values = [oracle.values(profile, seat) for seat in seats]
    replies = [oracle.best_reply(profile, seat) for seat in seats]
    wins = [oracle.chance_of(profile, lambda paid, seat=seat: standing(paid)[0] == seat) for seat in seats]
    losses = [oracle.chance_of(profile, lambda paid, seat=seat: standing(paid)[1] == seat) for seat in seats]
    ends, lengths = oracle.chance_of(profile, lambda _: True), oracle.lengths(profile)
    for number, here in enumerate(oracle.solutions(solution)):
        assert near(here.endless_probability, 1 - ends[number], here)
        assert (here.expected_moves is None) == (lengths[number] > 10**30)
        assert here.expected_moves is None or near(here.expected_moves, lengths[number], here)
        assert here.plies is None or abs(here.plies - lengths[number]) < CLOSE
        if here.value is None:
            assert here.endless_probability > 0
            continue
        for seat in seats:
            assert near(here.value[seat], values[seat][number], here)
            assert near(here.value[seat], replies[seat][number], here)
        if oracle.game.reward:
            assert here.winner is None or here.winner == standing(here.value)[0]
            continue
        for seat in seats:
            assert near(here.win_probability[seat], wins[seat][number], here)
            assert near(here.loss_probability[seat], losses[seat][number], here)
            assert (here.winner == seat) == (1 - wins[seat][number] < CLOSE)
        alone = sum(each[number] for each in wins) + (losses[0][number] if oracle.players == 1 else 0)
        assert near(here.tie_probability, ends[number] - alone, here)


@KINDS
@few
@given(data=st.data())
def test_turns_and_chance_on_cycles(kind, exact, data):
    players, chance = data.draw(st.sampled_from([(2, True), (1, True), (2, False)]))
    oracle = oracle_for(data.draw(random_games(players=players, chance=chance, cycles=True, **kind)))
    assume(oracle.game.reward or any(stage.payoffs for stage in oracle.stages))
    truths = oracle.minimax()
    solution = solved_or_rightly_refused(oracle, exact=exact)
    if solution is None:
        # A finite total is refused only where it is the mean of one that swings.
        rewards = {reward[0] for steps in oracle.steps for _, reward in steps}
        assert abs(truths[0]) > HUGE or min(rewards) < 0 < max(rewards)
        return
    assert solution.exact == exact
    assert exact or solution.error <= 1e-9
    for number, (here, truth) in enumerate(zip(oracle.solutions(solution), truths, strict=True)):
        assert here.value is None or near(here.value[0], truth, here)
        if here.value and isinstance(here.to_move, int):
            worths = [
                reward[0] + oracle.discount(number, target) * truths[target]
                for target, reward in oracle.steps[number]
            ]
            keeping = {
                move.move
                for move, worth in zip(here.moves, worths, strict=True)
                if abs(worth - truth) < CLOSE
            }
            assert set(here.best_moves) == keeping
            assert [move.rank for move in here.moves if move.probability] == [0]
    check_figures(oracle, solution)


@pytest.mark.parametrize("exact", ["floats", "optimistic"], indirect=True)
@few
@given(game=random_games(chance=True, cycles=True, max_states=14) | random_games(chance=True, max_states=14))
def test_floats_play_as_fractions_do(exact, game):
    floats, fractions = (solve(game, solver="stochastic", exact=each) for each in (exact, True))
    for state, seat in Oracle(game).positions:
        ours, theirs = floats.at(state, seat), fractions.at(state, seat)
        assert near(ours.value[0], theirs.value[0], ours)
        assert near(ours.endless_probability, theirs.endless_probability, ours)
        assert set(ours.best_moves or ()) == set(theirs.best_moves or ())
        assert ours.winner == theirs.winner
        assert ours.winner is None or (ours.plies, ours.best_moves) == (theirs.plies, theirs.best_moves)


@few
@given(game=random_games(cycles=True, max_states=12))
def test_games_of_choices_agree_with_induction(exact, game):
    ours, theirs = solve(game, solver="stochastic", exact=exact), solve(game, solver="induction")
    assert (ours.winner, ours.endless_probability) == (theirs.winner, theirs.endless_probability)
    assert near(ours.value[0], theirs.value[0], ours)
    assert set(ours.best_moves) == set(theirs.best_moves)
    assert ours.winner is None or (ours.plies, ours.best_moves) == (theirs.plies, theirs.best_moves)


@few
@given(
    game=random_games(players=3, chance=True, rewards=True) | random_games(chance=True, zero_sum=False),
    tie_break=st.sampled_from(["uniform", "first", "last"]),
)
def test_any_payoffs_without_cycles_are_subgame_perfect(game, tie_break):
    check_figures(oracle_for(game), solve(game, solver="stochastic", tie_break=tie_break))


@few
@given(
    game=random_games(players=3, chance=True, cycles=True, max_moves=2)
    | random_games(chance=True, cycles=True, zero_sum=False, rewards=True, discount=Fraction(9, 10))
)
def test_nobody_regrets_an_equilibrium_on_a_cycle(game):
    check_figures(oracle_for(game), solve(game, solver="stochastic"))


@few
@given(
    game=st.integers(2, 3).flatmap(
        lambda players: random_games(
            players=players,
            chance=True,
            simultaneous=True,
            rewards=True,
            zero_sum=False,
            max_states=5,
            max_moves=2,
        )
    )
)
def test_nobody_regrets_stages_whose_total_varies(game):
    try:
        solution = solve(game, solver="stochastic")
    except UnsupportedError as error:
        assume("The simultaneous stage at" not in str(error))
        raise
    check_figures(oracle_for(game), solution)


@few
@given(
    game=random_games(players=3, chance=True, simultaneous=True, cycles=True, rewards=True, max_moves=2)
    | random_games(players=3, chance=True, cycles=True),
    tie_break=st.sampled_from(["uniform", "first", "last"]),
    seat=st.integers(0, 2),
)
def test_one_seat_against_fixed_ones(exact, game, tie_break, seat):
    oracle, fix = oracle_for(game), {other: "random" for other in range(3) if other != seat}
    solution = solved_or_rightly_refused(oracle, fix=fix, tie_break=tie_break, exact=exact)
    assume(solution)
    profile = oracle.profile(solution)
    assert near(solution.value[seat], oracle.best_reply(profile, seat)[0], solution)
    assert all(near(solution.value[each], oracle.values(profile, each)[0], solution) for each in range(3))


@pytest.mark.parametrize("exact", [True, False], ids=["exact", "floats"])
@few
@given(game=random_games(chance=True, simultaneous=True, rewards=True, max_states=6))
def test_joint_moves_without_cycles(exact, game):
    solution = solve(game, solver="stochastic", exact=exact)
    assert solution.exact if exact else solution.error < 1e-11
    check_figures(oracle_for(game), solution)


@pytest.mark.parametrize(
    "kind", [{}, {"rewards": True, "discount": Fraction(9, 10)}], ids=["endings", "discount"]
)
@few
@given(data=st.data())
def test_joint_moves_on_cycles(kind, data):
    oracle = oracle_for(
        data.draw(random_games(chance=True, simultaneous=True, cycles=True, max_states=6, **kind))
    )
    solution = solve(oracle.game, solver="stochastic", exact=False)
    is_open = solution.error > 1e-9
    assert is_open == any("did not close" in note for note in solution.notes)
    if is_open:
        # Only the need for a move too rare for floats excuses that, and a discount rules such moves out.
        chances = [
            chance
            for here in oracle.solutions(solution)
            for mix in here.strategies or ()
            for chance in mix.values()
        ]
        assert not kind and min(chances) < 1e-6 and solution.error < 1e-3
    check_figures(oracle, solution)


@few
@given(game=random_games(chance=True, cycles=True, rewards=True, max_states=14))
def test_strategy_iteration_by_sweeps_agrees_with_fractions(game):
    oracle = Oracle(game)
    exact = solved_or_rightly_refused(oracle, exact=True)
    assume(exact)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(policy_evaluation, "FEW_FEEDBACK_ROWS", 0)
        patch.setattr(chain_solver, "FEW_FEEDBACK_ROWS", 0)
        patch.setattr(chain_solver, "FEW_FEEDBACK_CELLS", 0)
        floats = solved_or_rightly_refused(oracle, exact=False)
    assert near(floats.value[0], exact.value[0], floats)
    assert floats.error <= 1e-9


@few
@given(game=random_games(chance=True, simultaneous=True, cycles=True, rewards=True, max_states=5))
def test_joint_moves_that_score_on_cycles_are_right_or_refused(game):
    oracle = oracle_for(game)
    try:
        solution = solve(game, solver="stochastic")
    except (UnsupportedError, LimitError) as error:
        assert "infinite" in str(error)
    else:
        check_figures(oracle, solution)
