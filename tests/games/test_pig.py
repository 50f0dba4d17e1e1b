from fractions import Fraction

import pytest
from attrs import frozen

from gamesolve import solve
from gamesolve.games.pig import Pig


@frozen
class PigWithPassing(Pig):
    """Holding on no points is allowed, so the players could pass the die to and fro for ever."""

    def moves(self, state):
        return super().moves(state) if state[4] else ("hold", "roll")


def by_iteration(goal, policy=None):
    """The first player's chance, from Neller and Presser's equations. `policy` binds the second player."""
    states = [
        (seat, mine, theirs, points)
        for mine in reversed(range(goal))
        for theirs in reversed(range(goal))
        for seat in (0, 1)
        for points in reversed(range(goal - mine))
    ]
    wins, change = dict.fromkeys(states, 0.5), 1
    while change > 1e-11:
        change = 0
        for seat, mine, theirs, points in states:
            onward = sum(wins.get((seat, mine, theirs, points + face), 1) for face in range(2, 7))
            roll = (1 - wins[1 - seat, theirs, mine, 0] + onward) / 6
            hold = 1 - wins[1 - seat, theirs, mine + points, 0] if points else 0
            chance = (hold if points >= policy else roll) if seat and policy else max(roll, hold)
            change = max(change, abs(chance - wins[seat, mine, theirs, points]))
            wins[seat, mine, theirs, points] = chance
    return wins[0, 0, 0, 0]


@pytest.mark.parametrize(("goal", "chance"), [(2, "6/7"), (6, "24/31"), (10, "7776/10961")])
def test_small_goals_are_exact(cli, goal, chance):
    answer = cli.json(f"solve pig --goal {goal}")
    assert (answer["exact"], answer["win_probability"][0]) == (True, chance)
    assert (answer["tie_probability"], answer["endless_probability"], answer["plies"]) == ("0", "0", None)


def test_the_exact_figures_lie_inside_the_bound():
    exact, floats = solve(Pig(9, 3), exact=True), solve(Pig(9, 3), exact=False)
    assert 0 < floats.error <= 1e-9
    for line in [(), ("roll", 3), ("roll", 3, "roll", 3), ("roll", 3, "hold", "roll", 2)]:
        ours, truth = floats.after(*line), exact.after(*line)
        assert ours.best_moves == truth.best_moves
        assert abs(Fraction(ours.value[0]) - truth.value[0]) <= ours.error
        assert abs(Fraction(ours.win_probability[1]) - truth.win_probability[1]) <= ours.error
        assert abs(Fraction(ours.expected_moves) / truth.expected_moves - 1) <= ours.error


def test_a_larger_goal_goes_to_floats_and_says_so():
    solution = solve(Pig(17))
    assert solution.error <= 1e-9
    assert solution.win_probability[0] == pytest.approx(by_iteration(17), abs=1e-9)
    assert any("Floats were used" in note for note in solution.notes)


def test_passing_changes_nothing():
    solution = solve(PigWithPassing(8), exact=False)
    assert solution.error <= 1e-9
    assert solution.value == pytest.approx(solve(Pig(8)).value, abs=1e-9)
    assert (solution.best_moves, solution.endless_probability) == (("roll",), 0)


def test_the_best_reply_to_a_policy():
    solution = solve(Pig(12), fix={1: lambda state: "hold" if state[3] >= 8 else "roll"})
    assert solution.win_probability[0] == pytest.approx(by_iteration(12, policy=8), abs=1e-9)


def test_hold_at_20():
    policy = Pig().policies()["hold-at-20"]
    assert [policy((0, 50, 50, points, False)) for points in (0, 19, 20)] == ["roll", "roll", "hold"]


def test_a_die_with_one_side_never_scores():
    assert solve(Pig(5, 1)).endless_probability == 1


@pytest.mark.parametrize("option", ["--goal 0", "--sides 0"])
def test_bad_options(cli, option):
    assert "at least 1" in cli.error(f"solve pig {option}")
