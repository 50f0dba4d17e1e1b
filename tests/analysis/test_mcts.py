"""The policy mcts: against the solver on small games, against itself when compiled, and in a match."""

from fractions import Fraction

import pytest
from attrs import frozen
from hypothesis import assume, given, settings

from gamesolve import CHANCE, Game, InputError, UnsupportedError, playtest, solve
from gamesolve.analysis.mcts.player import TreeSearch
from gamesolve.analysis.mcts.uct import best_place
from gamesolve.rules.lines import Line
from gamesolve.rules.rulebook import Rulebook
from gamesolve.testing import TableGame, TableRow, random_games


def grown(game, rollouts, seed=0):
    line = Line.from_start(Rulebook(game))
    search = TreeSearch(game, line, rollouts, compiled=False)
    search.reseed(seed)
    return search.grown(line.position)


def shortfall(solution, tree):
    """How much less the move that the search picks is worth than the best."""
    mover = solution.to_move
    return solution.value[mover] - solution.moves[best_place(tree)].value[mover]


@given(
    random_games(rewards=True, discount=Fraction(1, 2))
    | random_games()
    | random_games(players=1, rewards=True)
    | random_games(players=3, rewards=True, max_states=5)
)
def test_without_chance_it_proves_the_best_move(game):
    solution = solve(game, tie_break="first")
    assume(solution.value and not solution.finished and solution.value == solve(game, tie_break="last").value)
    tree = grown(game, 100)
    assume(tree.proved[0])
    assert shortfall(solution, tree) == 0
    assert list(tree.means[: game.players]) == pytest.approx(solution.value)


@settings(max_examples=settings().max_examples // 3)
@given(random_games(chance=True, rewards=True, max_states=6))
def test_with_chance_it_comes_near_the_best_move(game):
    solution = solve(game)
    assume(isinstance(solution.to_move, int))
    assert shortfall(solution, grown(game, 400)) <= Fraction(1, 2)


def test_giving_up_is_worse_than_any_cost():
    start = TableRow(moves={"stuck": 1, "circle": 2, "finish": 3}, rewards={"stuck": -1, "finish": -50})
    game = TableGame((start, TableRow(), TableRow(moves={"again": 2}), TableRow(outcome=(0,))), 1)
    assert best_place(grown(game, 8)) == 2


@frozen
class Race(Game):
    """Three players, a loaded die, rewards, and a state with more moves than there is room for at first."""

    players = 3

    def start(self):
        return 0, 0, 0

    def turn(self, state):
        return CHANCE if state[2] else state[1]

    def moves(self, state):
        return (0, 1, 2) if state[2] else range(1, 20 if state[0] == 3 else 4)

    def probability(self, state, move):
        return Fraction(1 + move, 6)

    def play(self, state, move):
        total, seat, step = state
        return (total + step * move, (seat + 1) % 3, 0) if step else (total + 1, seat, move)

    def reward(self, state, move):
        return 0 if state[2] else move % 3

    def outcome(self, state):
        return tuple(4 * (seat == state[1]) for seat in range(3)) if state[0] > 12 else None


def test_compiled_or_not_the_plays_are_the_same():
    fix = {0: "mcts", 1: "mcts:0.5,random:0.5"}
    plain, compiled = (playtest(Race(), 6, fix=fix, rollouts=30, compiled=each) for each in (False, True))
    assert (plain.compiled, compiled.compiled) == (False, True)
    assert plain.simulation == compiled.simulation


def test_it_beats_random_play_and_its_games_differ(cli):
    line = "playtest tic-tac-toe --fix 1=mcts --rollouts 100 --plays 10"
    found = cli.json(line)
    assert (found["policies"], found["rollouts"]) == (["random", "mcts"], 100)
    assert found["win_share"][0] <= 0.1 and found["win_share"][1] >= 0.6
    mirror = playtest("tic-tac-toe", 20, fix={0: "mcts", 1: "mcts"}, rollouts=3)
    assert all(mirror.win_share)


def test_refusals():
    for game, reason in (("kuhn-poker", "hidden"), ("goofspiel", "simultaneous")):
        with pytest.raises(UnsupportedError, match=reason):
            playtest(game, fix={0: "mcts"})
    with pytest.raises(InputError, match="Use playtest or play"):
        solve("add-up", fix={0: "mcts"})
    with pytest.raises(InputError, match="which no seat plays"):
        playtest("add-up", rollouts=5)
    with pytest.raises(InputError, match="from 1 to"):
        playtest("add-up", fix={0: "mcts"}, rollouts=0)


@pytest.mark.parametrize("how", ["--max-states 20", "--rollouts 500", "--fix 1=mcts"])
def test_a_match_that_is_not_solved_says_so(cli, how):
    text = cli.text(f"play tic-tac-toe --seed 1 --after 1,5,2,3 {how}", input="hint\n4\n")
    assert ("too large to solve" in text) == ("states" in how)
    assert "is not perfect" in text and "Hint: 7." in text
    assert text.endswith("The computer wins.\n")


def test_a_large_game_that_cannot_be_searched_is_refused(cli):
    assert "simultaneous" in cli.error("play goofspiel --max-states 5", code=3)
