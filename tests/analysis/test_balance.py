"""Fallible players, final scores and playtests, against going through every play."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from math import sqrt

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import (
    CHANCE,
    Game,
    GameSolveWarning,
    InputError,
    LimitError,
    UnsupportedError,
    playtest,
    plot,
    score_distribution,
    simulate,
    solve,
    sweep,
)
from gamesolve.testing import TableGame, TableRow, random_games


def totals_by_brute_force(solution, depth):
    """The chance of each final total within so many moves, from the public members alone."""
    found, standing = Counter(), [(solution, Fraction(1))]
    for _ in range(depth):
        following = {}
        for here, chance in standing:
            if here.finished:
                found[here.value] += chance
            for move in here.moves:
                if move.probability:
                    there = here.after(move)
                    key = there.state, there.seat, there.value
                    following[key] = there, following.get(key, (0, 0))[1] + chance * move.probability
        standing = following.values()
    return found


@settings(max_examples=80)
@given(
    st.one_of(
        random_games(chance=True, rewards=True, simultaneous=True, max_states=6),
        random_games(chance=True, rewards=True, players=3, discount=Fraction(1, 2), max_states=6),
        random_games(chance=True, cycles=True, max_states=6),
        random_games(chance=True, cycles=True, rewards=True, players=1, max_states=5),
    ),
    st.sampled_from([None, False]),
)
def test_scores_of_random_games(game, exact):
    with suppress(UnsupportedError):
        solution = solve(game, fix={0: "random"}, exact=exact)
        scores, found = score_distribution(solution), totals_by_brute_force(solution, 14)
        error = 0 if scores.error is None else scores.error + 1e-9
        slack = 1 - sum(found.values()) + error
        for seat, own in enumerate(scores.probabilities):
            assert abs(sum(own.values()) - 1) <= error
            assert abs(sum(total * p for total, p in own.items()) - solution.value[seat]) <= 1e5 * error
            for total, chance in own.items():
                assert (
                    -error
                    <= chance - sum(p for end, p in found.items() if abs(end[seat] - total) <= error)
                    <= slack
                )
        wins = sum(p for end, p in found.items() if end[0] > max(end[1:], default=0))
        assert -error <= scores.win_probability[0] - wins <= slack


def test_scores_on_a_cycle_that_scores_are_geometric():
    rows = (TableRow(turn=CHANCE, moves={"on": 0, "off": 1}, rewards={"on": (1,)}), TableRow(outcome=(0,)))
    scores = score_distribution(solve(TableGame(rows, players=1)))
    assert 0 < scores.error < 1e-9
    assert all(abs(scores.probabilities[0][n] - 0.5 ** (n + 1)) <= scores.error for n in range(30))


@frozen
class Duel(Game):
    """Each in turn takes a sure point, or a die's worth less 2."""

    rounds: int = 1

    def start(self):
        return (0, False)

    def turn(self, state):
        return CHANCE if state[1] else state[0] % 2

    def moves(self, state):
        return range(1, 7) if state[1] else range(2)

    def play(self, state, move):
        return (state[0], True) if move and not state[1] else (state[0] + 1, False)

    def reward(self, state, move):
        points = (move - 2 if state[1] else 1 - move) * (1 - 2 * (state[0] % 2))
        return (points, -points)

    def outcome(self, state):
        return (0, 0) if state[0] == 2 * self.rounds else None


def test_scores_in_floats_are_those_in_fractions():
    exact, floats = (score_distribution(solve(Duel(3), after="1,6", exact=each)) for each in (True, False))
    assert exact.error is None and 0 < floats.error < 1e-9
    for own, other in zip(exact.probabilities, floats.probabilities, strict=True):
        assert other == pytest.approx({total: float(p) for total, p in own.items()}, abs=floats.error)


def test_scores_give_the_chances_of_winning_with_rewards(cli):
    assert "--scores" in str(solve(Duel()))
    found = cli.json(f"solve {__file__}:Duel --scores")
    assert found["scores"][0] == {str(n): str(Fraction(6 - abs(n), 36)) for n in range(-5, 6)}
    assert (found["win_probability"], found["tie_probability"]) == (["5/12", "5/12"], "1/6")
    assert "wins with probability 5/12" in cli.text(f"solve {__file__}:Duel --scores")


@settings(max_examples=40)
@given(random_games(chance=True, cycles=True, rewards=False, max_states=6))
def test_a_mix_of_policies_is_the_mix_of_their_moves(game):
    free = solve(game)

    def by_hand(state):
        (best,) = free.at(state, seat=1).strategies[1]
        moves = game.moves(state)
        return {move: Fraction(1, 4 * len(moves)) + Fraction(3, 4) * (str(move) == best) for move in moves}

    expected = solve(game, fix={1: by_hand}).value
    assert solve(game, fix={1: "best:3/4,random:25%"}).value == expected
    assert solve(game, fix={1: {"best": 0.75, "random": 0.25}}).value == expected


@pytest.mark.parametrize(
    ("mix", "message"),
    [
        ("best:0.9,random:0.2", "not a distribution"),
        ("best:0.9,randm:0.1", "Did you mean random"),
        ("best:p,random:1-p", "--vary p="),
        ("best:0.9,random", "no probability"),
    ],
)
def test_bad_mixes(cli, mix, message):
    assert message in cli.error(f"solve add-up --fix 1={mix}")


def test_a_mix_can_be_swept_and_plotted():
    fix = {0: "best:p,greedy:q,random:1-p-q"}
    found = sweep("add-up", {"p": "0..1/2:1/2", "q": [0.25]}, fix=fix, target=7)
    mixes = ("greedy:1/4,random:3/4", "best:1/2,greedy:1/4,random:1/4")
    assert [each.value for each in found.points] == [
        solve("add-up", target=7, fix={0: m}).value for m in mixes
    ]
    axes = plot("add-up", vary={"p": "0..1:1/2"}, fix={0: "best:p,random:1-p"}, target=3).axes[0]
    assert list(axes.lines[0].get_ydata()) == pytest.approx([1 / 3, 2 / 3, 1])


def test_sweep_shows_details_and_decimals(cli):
    line = "sweep add-up --vary target=9..10 --details ladder"
    assert [row["details"]["ladder"] for row in cli.json(line)] == [[1, 5, 9], [2, 6, 10]]
    assert "2, 6, 10" in cli.text(line) and "2 6 10" in cli.text(f"{line} --csv")
    assert "Did you mean ladder" in cli.error("sweep add-up --vary target=9 --details lader")
    assert "1/243 (0.00411523)" in cli.text("sweep add-up --vary target=19 --fix 0=random")


@settings(max_examples=25)
@given(random_games(chance=True, simultaneous=True, rewards=True, max_states=6))
def test_a_playtest_estimates_what_random_play_comes_to(game):
    scores = score_distribution(solve(game, fix={0: "random", 1: "random"}))
    for share, chance in zip(playtest(game, 400).win_share, scores.win_probability, strict=True):
        assert abs(share - chance) <= 4.5 * sqrt(chance * (1 - chance) / 400)


@pytest.mark.parametrize(
    ("game", "options"),
    [(Duel(4), {"fix": {1: "random:1/2,1:1/2"}, "max_moves": 13}), ("goofspiel", {"cards": 3})],
)
def test_a_playtest_is_the_same_compiled(game, options):
    fast, slow = (playtest(game, 600, seed=3, compiled=wish, **options) for wish in (True, False))
    assert fast.compiled and not slow.compiled
    assert fast.simulation == slow.simulation
    assert playtest(game, 600, seed=4, **options).simulation.value != slow.simulation.value


@frozen
class TakeFromSet(Game):
    """1, 9, 17 and 25 compete for a slot, so the set's order depends on how it was made."""

    is_sorted: bool

    def start(self):
        return frozenset([25, 17, 10, 9, 3, 2, 1])

    def moves(self, left):
        return sorted(left) if self.is_sorted else list(left)

    def play(self, left, taken):
        return left - {taken}

    def outcome(self, left):
        return None if len(left) > 2 else (sum(left), -sum(left))


@frozen
class Tally(Game):
    is_sorted: bool

    def start(self):
        return {}

    def moves(self, counts):
        moves = [key for key in counts if counts[key] < 2] + [key for key in range(3) if key not in counts]
        return sorted(moves) if self.is_sorted else moves

    def play(self, counts, key):
        counts[key] = counts.get(key, 0) + 1
        return counts

    def outcome(self, counts):
        return (len(counts), -len(counts)) if counts.get(0) == 2 else None


@pytest.mark.parametrize("rules", [TakeFromSet, Tally])
def test_a_seed_gives_the_same_plays_where_moves_follow_the_order_of_the_state(rules):
    with pytest.warns(GameSolveWarning, match="Sort the moves"):
        asked = playtest(rules(False), 300, seed=1, compiled=True)
    assert asked.simulation == playtest(rules(False), 300, seed=1, compiled=False).simulation
    fast, slow = (playtest(rules(True), 300, seed=1, compiled=wish) for wish in (True, False))
    assert fast.compiled and fast.simulation == slow.simulation


def test_a_search_plays_the_move_that_it_found_where_moves_follow_the_order_of_the_state():
    options = {"plays": 40, "seed": 1, "fix": {0: "mcts"}, "rollouts": 4}
    with pytest.warns(GameSolveWarning, match="Sort the moves"):
        asked = playtest(Tally(False), compiled=True, **options)
    assert asked.simulation == playtest(Tally(False), compiled=False, **options).simulation


def test_the_playtest_command(cli):
    found = cli.json("playtest tic-tac-toe --plays 2000")
    first = found["simulation"]["win_probability"][0]
    assert float(first["low"]) < 737 / 1260 < float(first["high"])
    assert found["win_share"][0] == float(first["mean"])
    assert cli.json("playtest add-up --plays 20 --fix 0=best")["win_share"] == [1, 0]
    assert "had not ended after 2 moves" in cli.text("playtest add-up --plays 5 --max-moves 2")
    assert "--simulate" in cli.error("playtest kuhn-poker --fix 0=best:1/2,random:1/2")
    with pytest.raises(LimitError, match="fewer plays"):
        playtest("tic-tac-toe", 10**8)
    with pytest.raises(InputError, match="--plays"):
        playtest("tic-tac-toe", 0)


class LateStart(Game):
    """Only the first move is discounted. The second tosses for a win."""

    def start(self):
        return "start"

    def turn(self, state):
        return CHANCE

    def moves(self, state):
        return ["toss"] if state == "start" else ["won", "lost"]

    def play(self, state, move):
        return move

    def outcome(self, state):
        return {"won": (1, -1), "lost": (-1, 1)}.get(state)

    def discount(self, state, move):
        return Fraction(1, 2) if state == "start" else 1


def test_scores_keep_a_discount_that_was_charged_on_the_way_to_the_position():
    half = Fraction(1, 2)
    assert score_distribution(solve(LateStart(), after=["toss"])).probabilities[0] == {
        -half: half,
        half: half,
    }


def test_a_win_is_no_tie_however_much_it_is_discounted():
    rows = (*(TableRow(turn=0, moves={"on": row + 1}) for row in range(120)), TableRow(outcome=(1, -1)))
    game = TableGame(rows, discount=Fraction(1, 1000))
    for found in (simulate(solve(game), 2), playtest(game, 2).simulation):
        assert (found.win_probability[0].mean, found.tie_probability.mean) == (1, 0)
