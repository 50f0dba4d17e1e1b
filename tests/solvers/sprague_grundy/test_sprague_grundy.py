from functools import cache
from itertools import count

import pytest
from attrs import frozen
from hypothesis import given
from hypothesis import strategies as st

from gamesolve import (
    LAST_MOVER_LOSES,
    LAST_MOVER_WINS,
    TIE,
    Game,
    LimitError,
    RulesError,
    UnsupportedError,
    solve,
)
from gamesolve.games.add_up import AddUp
from gamesolve.games.tic_tac_toe import TicTacToe


@frozen
class GrundysGame(Game):
    """Split a heap into two of unequal size."""

    heaps: tuple

    def start(self):
        return self.heaps

    def moves(self, heaps):
        return [(place, piece) for place, size in enumerate(heaps) for piece in range(1, (size + 1) // 2)]

    def play(self, heaps, move):
        place, piece = move
        return tuple(sorted((*heaps[:place], piece, heaps[place] - piece, *heaps[place + 1 :])))

    def parts(self, heaps):
        return [(size,) for size in heaps]


@frozen
class Tokens(Game):
    """Tokens on one graph. A move slides one of them along an edge."""

    edges: tuple
    tokens: tuple

    def start(self):
        return self.tokens

    def moves(self, tokens):
        return [(place, to) for place, node in enumerate(tokens) for to in self.edges[node]]

    def play(self, tokens, move):
        return (*tokens[: move[0]], move[1], *tokens[move[0] + 1 :])

    def parts(self, tokens):
        return [(node,) for node in tokens]


@st.composite
def token_games(draw):
    size = draw(st.integers(1, 6))
    edges = tuple(tuple(draw(st.sets(st.sampled_from(range(node))))) if node else () for node in range(size))
    return Tokens(edges, tuple(draw(st.lists(st.integers(0, size - 1), max_size=3))))


@given(token_games())
def test_sums_agree_with_the_definition(game):
    @cache
    def grundy(state):
        options = {grundy(game.play(state, move)) for move in game.moves(state)}
        return next(value for value in count() if value not in options)

    whole, by_parts = solve(game), solve(game, solver="sprague-grundy")
    assert whole.solver == "induction"
    assert whole.grundy == by_parts.grundy == by_parts.details["grundy"] == grundy(game.tokens)
    assert (by_parts.winner, set(by_parts.best_moves)) == (whole.winner, set(whole.best_moves))
    for move in game.moves(game.tokens):
        assert by_parts.after(move).value == whole.after(move).value


def test_a_large_sum_is_solved_from_its_parts():
    game = GrundysGame((3, 5, 13, 200))
    solution = solve(game)
    assert solution.solver == "sprague-grundy"
    assert [part["grundy"] for part in solution.details["parts"][:3]] == [1, 2, 3]
    assert solution.winner == 0
    assert solution.after(solution.best_moves[0]).grundy == 0
    losing = [size for size in range(1, 60) if not solution.at((size,), 0).grundy]
    assert losing == [1, 2, 4, 7, 10, 20, 23, 26, 50, 53]


def test_a_long_chain_needs_no_recursion():
    edges = ((), *((node,) for node in range(1500)))
    assert solve(Tokens(edges, (1500, 1)), solver="sprague-grundy").grundy == 1


def test_a_cycle_is_refused():
    with pytest.raises(UnsupportedError, match="cycle"):
        solve(Tokens(((1,), (0,)), (0, 1)), solver="sprague-grundy")


@pytest.mark.parametrize("ending", [LAST_MOVER_LOSES, TIE, (1, -1)])
def test_other_endings_are_refused(ending):
    class Other(GrundysGame):
        def outcome(self, heaps):
            return None if max(heaps) > 2 else ending

    with pytest.raises(UnsupportedError, match="LAST_MOVER_WINS"):
        solve(Other((9, 4)), solver="sprague-grundy")
    assert solve(Other((9, 4))).grundy is None


def test_parts_that_are_not_independent_are_caught():
    class FirstPairEnds(GrundysGame):
        def outcome(self, heaps):
            return LAST_MOVER_WINS if 2 in heaps else None

        parts = GrundysGame.parts

    with pytest.raises(RulesError, match="`parts` gives"):
        solve(FirstPairEnds((9, 12)), solver="sprague-grundy")


def test_a_broken_hook_is_blamed():
    class Listed(GrundysGame):
        def parts(self, heaps):
            return [[iter(heaps)]]

    with pytest.raises(RulesError, match="cannot be compared"):
        solve(Listed((5,)), solver="sprague-grundy")


def test_the_limit_counts_parts():
    with pytest.raises(LimitError):
        solve(GrundysGame((300,)), max_states=50)


@pytest.mark.parametrize(
    "game",
    [AddUp(misere=True), AddUp(second_steps="1-2"), AddUp(players=3), AddUp(overshoot="loses"), TicTacToe()],
    ids=repr,
)
def test_no_value_outside_the_theory(game):
    assert solve(game).grundy is None


def test_values_of_a_subtraction_game():
    solution = solve(AddUp(60, "1,4,10"))
    values = [solution.at(60 - distance, 0).grundy for distance in range(61)]
    assert values[16:-11] == values[27:]
    assert values[15] != values[26]
