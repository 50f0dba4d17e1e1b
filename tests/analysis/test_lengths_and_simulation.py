"""The distribution of lengths, and seeded simulation, for every kind of game."""

from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, settings

from gamesolve import InputError, length_distribution, load_game, playtest, simulate, solve
from gamesolve.analysis import lengths
from gamesolve.games.penney import Penney
from gamesolve.testing import TableGame, TableRow, random_games


def test_lengths_match_a_count_of_every_sequence_of_tosses():
    ends = Counter()
    for tosses in map("".join, product("HT", repeat=10)):
        ends[next((n for n in range(11) if tosses[:n].endswith(("HTH", "HHT"))), None)] += F(1, 1024)
    found = length_distribution(solve("penney"), longest=10)
    assert found.exact and found.probabilities == tuple(ends[n] for n in range(11))
    assert (found.longer, found.quantile(0.5), found.quantile(0.999)) == (ends[None], 5, None)


@settings(max_examples=50)
@given(random_games(chance=True, simultaneous=True))
def test_the_distribution_has_the_solved_mean(game):
    solution = solve(game)
    found = length_distribution(solution, longest=20)
    assert sum(found.probabilities) == 1 and not found.longer
    assert sum(moves * chance for moves, chance in enumerate(found.probabilities)) == solution.expected_moves


def test_lengths_in_floats_stay_inside_their_bound(monkeypatch):
    solution = solve(Penney("HHHH,THTH", bias="1/3"))
    precise = length_distribution(solution)
    monkeypatch.setattr(lengths, "_MOST_EXACT_WORK", 0)
    rough = length_distribution(solution)
    assert precise.exact and not rough.exact and 0 < precise.longer <= F(1, 1000)
    for estimate, truth in zip(
        (*rough.probabilities, rough.longer), (*precise.probabilities, precise.longer), strict=True
    ):
        assert abs(estimate - truth) <= rough.error < 1e-11


def test_lengths_from_the_command(cli):
    assert cli.json("solve penney")["lengths"] is None
    found = cli.json("solve penney --lengths --after H,H")["lengths"]
    assert (found["probabilities"]["1"], found["probabilities"]["3"], found["median"]) == ("1/2", "1/8", 1)
    assert cli.json("solve add-up --lengths")["lengths"]["probabilities"] == {"11": "1"}
    assert "No play ends." in cli.text("solve penney --bias 1 --lengths")
    assert "\n  5-19 " in cli.text("solve penney --patterns HHHHH --lengths")


def test_the_same_seed_gives_the_same_plays(cli):
    first, again, other = (
        cli.json(f"solve penney --simulate 500 --seed {seed}")["simulation"] for seed in (1, 1, 2)
    )
    assert first == again and first["win_probability"] != other["win_probability"]
    assert (first["plays"], first["seed"]) == (500, 1)
    assert "2/3 (0.666667)" in cli.text("solve penney --simulate 500")


def test_about_nineteen_intervals_in_twenty_hold_the_exact_figure():
    solution = solve("penney")
    runs = [simulate(solution, 200, seed) for seed in range(300)]
    assert (
        270 <= sum(run.win_probability[0].low <= 1 / 3 <= run.win_probability[0].high for run in runs) <= 296
    )
    assert 270 <= sum(run.expected_moves.low <= 6 <= run.expected_moves.high for run in runs) <= 296


@settings(max_examples=60)
@given(
    random_games(chance=True, simultaneous=True, rewards=True, discount=F(1, 2))
    | random_games(chance=True, choices=False, cycles=True, players=3)
    | random_games(cycles=True)
)
def test_simulation_comes_near_the_solution(game):
    solution = solve(game)
    found = simulate(solution, 1000)
    pairs = [(found.endless_probability, solution.endless_probability)]
    pairs += zip(found.value, solution.value, strict=True)
    pairs += zip(found.win_probability, solution.win_probability or (), strict=False)
    for estimate, truth in pairs:
        assert abs(estimate.mean - truth) <= 1.5 * (estimate.high - estimate.low) + 1e-9


@pytest.mark.parametrize(
    ("game", "options"),
    [("matching-pennies", {}), ("pig", {"goal": 10}), ("penney-pick", {"length": 5}), ("tic-tac-toe", {})],
)
def test_bundled_games_can_be_simulated(game, options):
    solution = solve(load_game(game, **options))
    estimate = simulate(solution, 2000).value[0]
    assert abs(estimate.mean - solution.value[0]) <= estimate.high - estimate.low


def test_hopeless_requests_are_refused_at_once(cli):
    assert "which is the limit" in cli.error(f"solve penney --patterns {'H' * 60} --simulate 1", code=3)
    assert "less than 1" in cli.error("solve penney --simulate 0")
    with pytest.raises(InputError, match="from 0 to"):
        length_distribution(solve("penney"), longest=-1)
    with pytest.raises(InputError, match="whole number"):
        simulate(solve("penney"), 1e3)


def test_a_seed_is_not_silently_ignored(cli):
    assert "Add --simulate" in cli.error("solve penney --seed 0")


@pytest.mark.parametrize(("early", "late"), [((49, 0), (0, 100)), ((49, -49), (-100, 100)), ((49,), (-100,))])
def test_a_discounted_tie_stays_one_in_floats(early, late):
    """Floats make 100 times 0.7 squared a little less than 49."""
    nothing = (0,) * len(early)
    scores = [
        TableRow(moves={"on": row + 1}, rewards={"on": each})
        for row, each in enumerate((early, nothing, late))
    ]
    game = TableGame([*scores, TableRow(outcome=nothing)], len(early), F(7, 10))
    assert simulate(solve(game), 5).tie_probability.mean == 1
    assert playtest(game, plays=5).simulation.tie_probability.mean == 1
