"""Every combination of options: the shortcuts, the general solver, and a recursion written from the rules."""

from fractions import Fraction
from functools import cache
from itertools import count as count_from
from math import isqrt
from unittest.mock import patch

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from gamesolve import solve
from gamesolve.analysis.counting import count
from gamesolve.games.add_up import AddUp, remoteness, sieve
from gamesolve.games.add_up.halving import Halving
from gamesolve.games.add_up.losing import LosingDistances
from gamesolve.games.add_up.remoteness import Remoteness

INFINITE = {
    "squares": [n for n in range(1, 400) if isqrt(n) ** 2 == n],
    "primes": [n for n in range(2, 400) if all(n % d for d in range(2, n))],
    "powers-of-2": [2**n for n in range(10)],
    "fibonacci": [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377],
}
finite_sets = st.sets(st.integers(1, 7), min_size=1, max_size=4) | st.integers(1, 5).map(
    lambda k: range(1, k + 1)
)
step_sets = finite_sets | finite_sets | st.sampled_from(sorted(INFINITE))


@st.composite
def variants(draw, *, farthest=30, sets=step_sets, **fixed):
    start = draw(st.sampled_from([0, 0, 3]))
    return {
        "start_at": start,
        "target": start + draw(st.integers(0, farthest)),
        "steps": draw(sets),
        "misere": draw(st.booleans()),
        "overshoot": draw(st.sampled_from(["illegal", "wins", "loses"])),
        "no_repeat": draw(st.booleans()),
        "supply": draw(st.none() | st.integers(1, 3)),
        "opening": draw(st.none() | sets),
        "second_steps": draw(st.none() | sets),
        "players": draw(st.sampled_from([2, 2, 3])),
    } | fixed


class Oracle:
    """A position is the total, the seat, the last step, and the steps played if there is a supply."""

    def __init__(self, options):
        vars(self).update(options)
        self.root = (self.start_at, 0, None, ())
        self.best, self.games, self.grundy = cache(self.best), cache(self.games), cache(self.grundy)

    def moves(self, position):
        total, seat, last, played = position
        if total >= self.target:
            return {}
        steps = self.second_steps if seat == 1 and self.second_steps else self.steps
        steps = self.opening if last is None and self.opening else steps
        infinite, moves = isinstance(steps, str), {}
        for step in INFINITE[steps] if infinite else sorted(steps):
            if (self.no_repeat and step == last) or played.count(step) == self.supply:
                continue
            if total + step <= self.target or self.overshoot != "illegal":
                kept = tuple(sorted((*played, step))) if self.supply else ()
                moves[step] = (total + step, (seat + 1) % self.players, step, kept)
            if total + step > self.target and infinite:
                break
        return moves

    def best(self, position):
        """The value, the plies for two players, and the best moves."""
        total, seat = position[:2]
        if not (moves := self.moves(position)):
            last_wins = self.overshoot == "wins" if total > self.target else not self.misere
            others = [-1 if last_wins else 1] * self.players
            others[seat - 1] *= -1
            return tuple(others), 0, []
        after = {step: self.best(following) for step, following in moves.items()}
        most = max(value[seat] for value, _, _ in after.values())
        steps = [step for step in after if after[step][0][seat] == most]
        steps.sort(key=lambda step: most * after[step][1])
        values = [after[step][0] for step in steps]
        if len(set(values)) > 1:
            values = [tuple(Fraction(sum(own), len(own)) for own in zip(*values, strict=True))]
        return values[0], after[steps[0]][1] + 1, steps

    def games(self, position):
        return sum(map(self.games, self.moves(position).values())) or 1

    def grundy(self, position):
        options = set(map(self.grundy, self.moves(position).values()))
        return next(value for value in count_from() if value not in options)

    def loses_at(self, distance):
        return self.best((self.target - distance, 0, 0, ()))[0][0] < 0


def walk(oracle, solution, choices):
    """The oracle's position and the solution, at the start and after each of some moves."""
    position = oracle.root
    yield position, solution
    for choice in choices:
        if moves := oracle.moves(position):
            step = list(moves)[choice % len(moves)]
            position, solution = moves[step], solution.after(step)
            yield position, solution


lines = st.lists(st.integers(0, 9), max_size=6)


@settings(max_examples=max(80, settings().max_examples))
@given(variants(farthest=16), lines)
def test_general_solver(options, choices):
    oracle, root = Oracle(options), solve(AddUp(**options))
    assert root.solver == "induction"
    assert root.details["complete_games"] == count(root.rules).complete_games == oracle.games(oracle.root)
    for position, solution in walk(oracle, root, choices):
        value, plies, steps = oracle.best(position)
        assert [move.move for move in solution.moves] == list(oracle.moves(position))
        assert solution.value == value
        assert set(solution.best_moves) == set(steps)
        if options["players"] == 2:
            assert (solution.plies, list(solution.best_moves)) == (plies, steps)
        assert str(solution)


def check_shortcut(options, choices, solver):
    """The sieve is tried twice: with its table of plies, and as if the target were too far for that."""
    game, oracle = AddUp(**options), Oracle(options)
    general = None if game.misere or game.partizan or game.overshoot == "loses" else solve(game)
    for with_plies in (True, False) if solver == "sieve" else (True,):
        with patch.object(remoteness, "FARTHEST", remoteness.FARTHEST if with_plies else -1):
            root = solve(game, solver=solver)
        for position, solution in walk(oracle, root, choices):
            value, plies, steps = oracle.best(position)
            assert (solution.solver, solution.value) == (solver, value)
            assert solution.details["complete_games"] == oracle.games(position)
            if with_plies:
                assert (solution.plies, list(solution.best_moves)) == (plies, steps)
            else:
                assert solution.plies in (plies, None)
                assert set(solution.best_moves) == set(steps)
            if general is None:
                assert solution.grundy is None
            else:
                assert solution.grundy == general.at(solution.state, 0).grundy == oracle.grundy(position)


@settings(max_examples=max(80, settings().max_examples))
@given(variants(supply=None, players=2), lines)
def test_sieve_and_remoteness(options, choices):
    check_shortcut(options, choices, "sieve")


@given(variants(supply=None, players=2, no_repeat=False, second_steps=None), st.integers(1, 6), lines)
def test_division(options, largest, choices):
    check_shortcut(options | {"steps": range(1, largest + 1)}, choices, "division")


@settings(max_examples=max(25, settings().max_examples // 3))
@given(variants(sets=finite_sets, supply=None, players=2), st.integers(270, 330))
def test_periods_reach_past_the_table(options, target):
    game = AddUp(**options | {"target": target})
    with patch.object(remoteness, "FARTHEST", -1):
        folded = solve(game, solver="sieve")
    general = solve(game, solver="induction")
    assert (folded.value, set(folded.best_moves)) == (general.value, set(general.best_moves))
    assert folded.grundy in (general.grundy, None)
    assert (folded.grundy is None) == (game.misere or game.partizan or game.overshoot == "loses")


@given(variants(supply=None, players=2, no_repeat=False, second_steps=None))
def test_ladder(options):
    oracle = Oracle(options)
    totals = range(options["start_at"] + 1, options["target"] + 1)
    ladder = [total for total in totals if oracle.loses_at(options["target"] - total)]
    assert solve(AddUp(**options)).details["ladder"] == ladder


@example({"steps": {1, 4, 10}, "misere": False, "overshoot": "illegal", "target": 5})
@given(variants(sets=finite_sets, supply=None, players=2, no_repeat=False, second_steps=None, opening=None))
def test_period_and_preperiod_are_least(options):
    plain = {"start_at": 0, "supply": None, "players": 2, "no_repeat": False, "second_steps": None}
    oracle = Oracle(options | plain | {"target": 300, "opening": None})
    lost = [oracle.loses_at(distance) for distance in range(300)]
    period = next(p for p in count_from(1) if lost[150:-p] == lost[150 + p :])
    preperiod = next(n for n in count_from() if lost[n:-period] == lost[n + period :])
    details = solve(AddUp(**options)).details
    assert (details["preperiod"], details["period"]) == (preperiod, period)
    assert details["losing_distances"] == [d for d in range(preperiod + period) if lost[d]]


@given(variants(sets=finite_sets, supply=None, players=2, opening=None, target=80), st.integers(0, 7))
def test_the_rule_for_each_seat_and_barred_step(options, last):
    game, oracle = AddUp(**options), Oracle(options)
    for seat in range(1 + game.partizan):
        free, barred = (
            [d for d in range(70) if oracle.best((80 - d, seat, step, ()))[0][seat] < 0] for step in (0, last)
        )
        losing, table = LosingDistances.of(game, for_period=True, seat=seat), sieve.sieved(game)
        assert list(map(losing.nth, range(losing.count_below(70)))) == free
        assert [d for d in range(70) if sieve.is_lost(table.entry(d, seat), last * game.no_repeat)] == barred


@given(variants(farthest=12))
def test_no_ladder_or_period_unless_the_total_decides(options):
    game = AddUp(**options)
    assume(options["no_repeat"] or options["players"] > 2 or game.rationed or game.partizan)
    details = solve(game).details
    assert details["ladder"] is details["period"] is details["preperiod"] is None


@pytest.mark.parametrize("overshoot", ["illegal", "wins", "loses"])
@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("largest", [2, 4, 6, 8, 14, 20])
def test_halving_agrees_with_the_table_of_scores(largest, misere, overshoot):
    game = AddUp(500, f"1-{largest}", misere, overshoot, no_repeat=True)
    halving, scored = Halving.of(game), Remoteness(game)
    cases = [(distance, 0, last) for distance in range(1, 501) for last in range(largest + 1)]
    assert [halving.verdict(*case)[0] for case in cases] == [scored.verdict(*case)[0] for case in cases]


@given(variants(sets=finite_sets, supply=None, players=2), st.integers(200, 220), st.booleans())
def test_a_step_past_the_target_does_not_defeat_the_period(options, target, second_too):
    options |= {"target": target, "steps": {*options["steps"], 10**12}}
    if second_too and options["second_steps"]:
        options["second_steps"] = {*options["second_steps"], 10**12 + 5}
    expected = solve(AddUp(**options), solver="induction")
    with (
        patch.object(remoteness, "FARTHEST", 0),
        patch.multiple(sieve, FARTHEST=199, FARTHEST_WITH_NO_REPEAT=199),
    ):
        found = solve(AddUp(**options), solver="sieve")
        assert found.value == expected.value
        assert [move.value for move in found.moves] == [move.value for move in expected.moves]


@given(variants(farthest=14))
def test_a_note_says_just_when_the_target_is_out_of_reach(options):
    oracle = Oracle(options)

    @cache
    def reaches(position):
        return position[0] == oracle.target or any(map(reaches, oracle.moves(position).values()))

    assert bool(AddUp(**options).notes(None)) == (not reaches(oracle.root))
