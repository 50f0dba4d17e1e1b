"""`canonical` on random games: a true symmetry passes, and whatever passes keeps every value."""

from fractions import Fraction

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import RulesError, solve
from gamesolve.testing import check_game, random_games

pytestmark = pytest.mark.usefixtures("no_runs")

GAMES = st.one_of(
    random_games(cycles=True),
    random_games(chance=True, cycles=True, rewards=True, discount=Fraction(1, 2)),
    random_games(simultaneous=True, max_moves=2),
)


class Merged:
    def __init__(self, game, representatives):
        self.game, self.representatives = game, representatives

    def __getattr__(self, name):
        return getattr(self.game, name)

    def canonical(self, state):
        return self.representatives.get(state, state)


def doubled(game, random):
    """Two copies of a game, between which play wanders. The second lists its moves backwards."""
    size = len(game.rows)
    rows = [
        evolve(
            row, moves={move: row.moves[move] + random.choice((0, size)) for move in list(row.moves)[::way]}
        )
        for way in (1, -1)
        for row in game.rows
    ]
    return evolve(game, rows=tuple(rows))


@settings(max_examples=40)
@given(GAMES, st.randoms(use_true_random=False))
def test_any_part_of_a_true_symmetry_passes(game, random):
    size = len(game.rows)
    some = {size + state: state for state in range(size) if random.choice((True, False))}
    assert check_game(Merged(doubled(game, random), some), max_states=60).complete


@settings(max_examples=60)
@given(GAMES, st.data())
def test_a_merger_that_changes_a_value_is_refused(game, data):
    states = st.integers(0, len(game.rows) - 1)
    one, other = data.draw(states), data.draw(states)
    try:
        check_game(Merged(game, {one: other}), max_states=60)
    except RulesError as error:
        assert "`canonical`" in str(error)
        assert one != other
    else:
        solution = solve(game)
        seat = None if game.turn else 0
        reached = one in reachable(game)
        assert not reached or solution.at(one, seat).value == solution.at(other, seat).value


def reachable(game):
    states = [0]
    for state in states:
        row = game.rows[state]
        targets = {target for move, target in row.moves.items() if row.probabilities.get(move, 1)}
        states += sorted(targets - set(states))
    return states
