from math import sqrt
from random import Random

import pytest

from gamesolve import InputError, Learner, UnsupportedError, solve
from gamesolve.games.matrix import Matrix

RPS = ("rock", "paper", "scissors")


def mean_gain(game, player, rounds=300, seat=1, seed=0):
    """What the learner gets each round above the game's value, and the learner."""
    solution = solve(game)
    learner, random, history, total = Learner(solution, seat, seed), Random(seed + 1000), [], 0
    values = {move.label: move.value[seat] for move in solution.moves}
    for _ in range(rounds):
        own, theirs = learner.choose(), player(history, random)
        learner.observe(own, theirs)
        history.append((theirs, own))
        total += values[f"{theirs},{own}" if seat else f"{own},{theirs}"]
    return float(total / rounds - solution.value[seat]), learner


def stays_after_a_win(history, _random):
    return history[-1][1] if history else "H"


@pytest.mark.parametrize(
    ("game", "player", "least"),
    [
        ("matching-pennies", lambda _, random: "H" if random.random() < 0.7 else "T", 0.25),
        ("matching-pennies", lambda history, _: "HT"[len(history) % 2], 0.9),
        ("matching-pennies", lambda history, _: "HHTHT"[len(history) % 5], 0.8),
        ("matching-pennies", lambda history, _: "HT"[len(history) // 50 % 2], 0.85),
        ("matching-pennies", stays_after_a_win, 0.85),
        ("rock-paper-scissors", lambda history, _: RPS[len(history) % 3], 0.9),
        ("rock-paper-scissors", lambda _, random: random.choices(RPS, (6, 2, 2))[0], 0.25),
    ],
    ids=["biased", "alternates", "period 5", "changes habit", "win-stay", "cycles", "fond of rock"],
)
def test_it_beats_habits(game, player, least):
    assert mean_gain(game, player)[0] > least


@pytest.mark.parametrize(("game", "seat", "spread"), [("matching-pennies", 1, 1), ("morra", 0, 3)])
def test_it_gains_nothing_against_the_equilibrium(game, seat, spread):
    mix, rounds = solve(game).strategies[1 - seat], 3000
    gain, _ = mean_gain(game, lambda _, random: random.choices(list(mix), mix.values())[0], rounds, seat)
    assert abs(gain) < 3 * spread / sqrt(rounds)


def test_a_player_who_knows_its_mind_wins_little():
    learner, rounds, expected = Learner(solve("matching-pennies"), seed=0), 900, 0
    for _ in range(rounds):
        heads, tails = learner._mix()
        expected -= abs(heads - tails)
        learner.observe(learner.choose(), "H" if heads >= tails else "T")
    assert -2 * sqrt(rounds) - 1e-9 <= expected < 0


def test_it_names_the_habit():
    assert Learner(solve("matching-pennies")).habit() is None
    assert mean_gain("matching-pennies", lambda *_: "H", 20)[1].habit() == "You played H 20 times out of 20."
    alternating = mean_gain("matching-pennies", lambda history, _: "HT"[len(history) % 2], 30)[1]
    assert alternating.habit() == "After you played H, you played T 15 times out of 15."


def test_a_seed_repeats_the_match():
    first, again, other = (mean_gain("morra", lambda _, r: r.choice("12"), 50, seed=s)[0] for s in (1, 1, 2))
    assert first == again != other


def test_it_learns_to_coordinate_where_there_is_no_single_value():
    learner = Learner(solve(Matrix("2 0; 0 1", "1 0; 0 2")), seed=0)
    for _ in range(10):
        learner.observe(learner.choose(), 1)
    assert learner.choose() == "1"


def test_bad_input():
    with pytest.raises(UnsupportedError, match="move once, together"):
        Learner(solve("add-up"))
    with pytest.raises(InputError, match="no seat 2"):
        Learner(solve("morra"), seat=2)
    with pytest.raises(InputError, match="The moves are H, T"):
        Learner(solve("matching-pennies")).observe("H", "edge")
