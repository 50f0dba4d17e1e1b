from fractions import Fraction

import pytest

from gamesolve import InputError, solve
from gamesolve.games.add_up import AddUp, sieve
from gamesolve.games.add_up.losing import LosingDistances


def test_twenty_one(cli):
    found = cli.json("solve add-up --target 21 --steps 1-3")
    assert (found["solver"], found["states"], found["plies"], found["best_moves"]) == (
        "induction",
        22,
        11,
        ["1"],
    )
    assert found["details"] == {
        "grundy": 1,
        "ladder": [1, 5, 9, 13, 17, 21],
        "period": 4,
        "preperiod": 0,
        "losing_distances": [0],
        "complete_games": 223_317,
    }


@pytest.mark.parametrize(
    ("options", "winning"),
    [
        ("--target 99 --steps 1-10", None),
        ("--target 22", [2]),
        ("--target 50 --steps 1-5", [2]),
        ("--misere", None),
        ("--steps 2,3", None),
        ("--steps 2,3 --overshoot loses", None),
        ("--steps 2,3 --overshoot wins", [2]),
        ("--target 23 --steps 1-4 --no-repeat", [3]),
        ("--target 20 --steps 1-4 --no-repeat", None),
        ("--target 31 --steps 1-6 --supply 4 --overshoot loses", [1, 2, 5]),
        ("--target 11 --steps 1-10 --supply 1 --overshoot wins", None),
        ("--target 40 --steps 1-10 --supply 1 --overshoot wins", None),
        ("--target 21 --steps 1-10 --supply 1 --overshoot wins", [5]),
        ("--target 10^18", None),
        ("--target 1e18 --steps 1,3,4", [1]),
        ("--target 1,000,000 --misere", [3]),
        ("--target 10^18 --steps 1-1000000", [10**18 % 1_000_001]),
        ("--target 10^18 --steps 1-1,000,000 --misere", [(10**18 - 1) % 1_000_001]),
        ("--target 10^18 --start-at 10^18-21", [1]),
        ("--target 1_000_001 --opening 2-3", None),
    ],
)
def test_winning_openings(cli, options, winning):
    found = cli.json(f"solve add-up {options}")
    assert found["winner"] == (winning is None)
    assert not winning or sorted(map(int, found["best_moves"])) == winning


def test_three_players():
    chances = solve(AddUp(players=3, misere=True)).loss_probability
    assert chances == (Fraction(21, 64), Fraction(43, 128), Fraction(43, 128))


@pytest.mark.parametrize("target", ["21", "10^18"])
@pytest.mark.parametrize(
    ("steps", "preperiod", "period"), [("1,3,4", 0, 7), ("1,4,10", 11, 11), ("1,8,31,38,39", 0, 11_757)]
)
def test_periods(cli, target, steps, preperiod, period):
    details = cli.json(f"solve add-up --target {target} --steps {steps}")["details"]
    assert (details["preperiod"], details["period"]) == (preperiod, period)
    assert (details["ladder"] is None) == (details["complete_games"] is None) == (target != "21")


def test_subtract_a_square():
    losing = LosingDistances.of(AddUp(102_517, "squares"), for_period=True)
    assert list(losing.known[:13]) == [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44]
    assert (len(losing.known), losing.repeat) == (2821, None)


@pytest.mark.parametrize("options", [{}, {"no_repeat": True, "second_steps": "2-9,40", "misere": True}])
def test_the_compiled_sieve_agrees_with_the_table_of_scores(options):
    from gamesolve.games.add_up.remoteness import Remoteness

    game = AddUp(40_000, "squares", **options)
    sieved, scored = sieve.sieved(game), Remoteness(game)
    cases = [
        (distance, seat, last)
        for distance in range(1, 40_000, 7)
        for seat in range(1 + game.partizan)
        for last in (0, 4 * game.no_repeat)
    ]
    wins = [not sieve.is_lost(sieved.entry(distance, seat), last) for distance, seat, last in cases]
    assert wins == [scored.verdict(*case)[0] for case in cases]


def test_the_ladder_is_listed_up_to_a_thousand_rungs():
    assert len(solve(AddUp(4000)).details["ladder"]) == 1000
    longer = solve(AddUp(4001))
    assert longer.details["ladder"] is None
    assert "1, 5, 9, ..., 3993, 3997, 4001 (1,001 rungs)" in str(longer)


def test_games_are_counted_even_when_not_explored():
    solution = solve(AddUp(300, "1-4000", overshoot="wins"))
    games = [1]
    for distance in range(1, 301):
        games.append(sum(games) + 4000 - distance)
    assert (solution.solver, solution.details["complete_games"]) == ("division", games[-1])


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("", "21 = 5 x 4 + 1, so say 1, then make each round add to 4"),
        ("--after 3", "21 - 3 = 4 x 4 + 2, so say 5"),
        ("--after 3", "add 2 and say 5"),
        ("--misere --target 22", "aim for 21"),
        ("--opening 2,3", "The ladder is 1, 5, 9"),
        ("", "you lose when the distance left is a multiple of 4."),
        ("--misere", "you lose when the distance left is 1 more than a multiple of 4."),
        ("--steps 1,3,4", "remainder  0     1  2     3  4  5  6\n  add        none  1  none  1  4  3  4"),
        ("--steps 1,8,31,38,39 --target 99", "a multiple of 11757, or one of 2, 4, 6, 9"),
        ("--second-steps 1-2", "second player adds"),
        ("--steps squares", "0, 2, 5, 7, 10, 12, 15, 17 or 20"),
    ],
)
def test_the_rule_in_words(cli, options, sentence):
    assert sentence in cli.text(f"solve add-up {options}")


def test_no_advice_to_play_a_forbidden_opening(cli):
    assert "say 1" not in cli.text("solve add-up --opening 2,3")


@pytest.mark.parametrize(
    "typed",
    ["1-3,7", "1 2 3 7", " 1 - 3 , 7, ", "1..3,7", "1–3, 7", "1 to 3 and 7", "{7, 3, 2, 1, 1}", "1-2;2-3;7"],
)
def test_steps_as_typed(cli, typed):
    assert cli.json("solve add-up --steps", typed)["parameters"]["steps"] == "1-3,7"


def test_steps_from_python():
    assert AddUp(21, "1-3") == AddUp(21, (3, 1, 2)) == AddUp("21", range(1, 4)) == AddUp(21.0, {1, 2, 3})
    assert AddUp(10, "Powers of 2, 3").moves(0) == (1, 2, 3, 4, 8)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--steps 0-3", "step of 0"),
        ("--steps 1,-2", "step of -2"),
        ("--steps=-3--1", "step of -3"),
        ("--steps ''", "empty"),
        ("--steps ,", "empty"),
        ("--steps 3-1", "backwards"),
        ("--steps 1.500", "could mark thousands"),
        ("--steps 0.5-1.5", "how far apart"),
        ("--steps 0.0,0.5", "above 0"),
        ("--steps 0.5,primes", "not a decimal step"),
        ("--forbid 0", "A total of 0"),
        ("--forbid x2", "not a total"),
        ("--forbid 1.5", "has decimals"),
        ("--steps primes --no-complement", "least step and a greatest"),
        ("--steps 1-", "not a whole step"),
        ("--steps square", "Did you mean squares?"),
        ("--opening 0", "--opening"),
        ("--start-at 22", "past the target"),
        ("--target -1", "0 or more"),
        ("--target 2.5", "whole number"),
        ("--supply 0", "1 or more"),
        ("--players 0", "1 or more"),
        ("--players 1 --second-steps 2", "needs a second player"),
        ("--overshoot win", "Did you mean wins?"),
    ],
)
def test_bad_input(cli, options, reason):
    assert reason in cli.error(f"solve add-up {options}")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--steps squares", "listed only up to"),
        ("--steps fibonacci", "infinite set"),
        ("--steps 1,10^12", "No period"),
        ("--steps 1-10^12", "moves, which is the limit"),
        ("--steps 1-100000 --supply 1", "at most 10,000 steps"),
        ("--players 3", "at least 1,000,000,000,000,000,000 states"),
    ],
)
def test_limits(cli, options, reason):
    assert reason in cli.error(f"solve add-up --target 10^18 {options}", code=3)


def test_a_period_past_the_search_limit(cli, monkeypatch):
    monkeypatch.setattr(sieve, "FARTHEST", 5000)
    message = cli.error("solve add-up --target 10^18 --steps 1,8,31,38,39", code=3)
    assert "No period turned up within 5,000 distances" in message
    assert cli.json("solve add-up --steps 1,8,31,38,39")["details"]["period"] is None


@pytest.mark.parametrize(
    ("text", "step"),
    [("6", 2), (" say 7", 3), ("add 1 and say 5", 1), ("+2", 2), ("2", None), ("8", None), ("x", None)],
)
def test_a_move_is_read_as_the_total_said(text, step):
    assert AddUp().read_move(4, text) == step


@pytest.mark.parametrize("target", [21, 10**18])
@pytest.mark.parametrize("offset", [1, 32, -(10**19)])
def test_a_total_outside_the_game(target, offset):
    with pytest.raises(InputError, match="no state"):
        solve(AddUp(target)).at(target + offset, 0)


def test_a_supply_that_cannot_run_out_keeps_the_ladder_but_has_no_period():
    details = solve(AddUp(supply=21)).details
    assert (details["ladder"], details["period"]) == ([1, 5, 9, 13, 17, 21], None)


def test_a_period_too_long_to_find_is_not_needed_for_an_even_run_of_steps():
    solution = solve(AddUp(10**18, "1-1000", no_repeat=True))
    assert 10**18 % 1001 in solution.best_moves
    assert "the distance left is a multiple of 1001" in str(solution)


@pytest.mark.parametrize(("steps", "period", "best"), [("1,2", 3, (2,)), ("1,3,4", 7, (4,))])
def test_a_step_past_a_far_target_changes_nothing(steps, period, best):
    solution = solve(AddUp(200_000_000, f"{steps},300000000"))
    assert solution.details["period"] == period and set(best) <= set(solution.best_moves)


@pytest.mark.parametrize(
    "options",
    [
        {"steps": 4, "target": 23},
        {"steps": "4,6", "target": 10**18 + 1},
        {"steps": "2000,2001", "target": 2000 * 2001 - 2000 - 2001},
        {"steps": "2,4", "opening": 1, "target": 10**18},
    ],
)
def test_a_game_that_is_decided_by_who_gets_stuck_says_so(options):
    assert "stuck" in AddUp(**options).notes(None)[0]
    assert not AddUp(**options | {"target": options["target"] + 1}).notes(None)
