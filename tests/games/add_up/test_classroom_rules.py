"""Forbidden totals, barred complements and decimals, and the advice in words, against a recursion."""

import re
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import UnsupportedError, load, load_game, solve
from gamesolve.games.add_up import AddUp

step_sets = st.sets(st.integers(1, 6), min_size=1, max_size=4) | st.integers(2, 6).map(
    lambda greatest: set(range(1, greatest + 1))
)


@st.composite
def variants(draw, **fixed):
    rarely = st.sampled_from([False, False, False, True])
    return {
        "target": draw(st.integers(1, 45)),
        "steps": draw(step_sets),
        "misere": draw(st.booleans()),
        "overshoot": draw(st.sampled_from(["illegal", "wins", "loses"])),
        "no_repeat": draw(st.booleans()),
        "no_complement": draw(st.booleans()),
        "forbid": draw(st.just(set()) | st.sets(st.integers(1, 48), max_size=9)),
        "count_down": draw(rarely),
        "opening": draw(step_sets) if draw(rarely) else None,
        "second_steps": draw(step_sets) if draw(rarely) else None,
        "supply": None,
    } | fixed


class Oracle:
    """A position is what has been added, the seat, the last step, and with a supply the steps played."""

    root = (0, 0, None, ())

    def __init__(self, options):
        vars(self).update(options)
        self.wins = cache(self.wins)

    def said(self, total):
        return self.target - total if self.count_down else total

    def moves(self, position):
        total, seat, last, played = position
        every = self.steps | (self.second_steps or set())
        steps = (last is None and self.opening) or (seat and self.second_steps) or self.steps
        return {
            step: (total + step, 1 - seat, step, tuple(sorted((*played, step))) if self.supply else ())
            for step in sorted(steps)
            if total < self.target
            and (total + step <= self.target or self.overshoot != "illegal")
            and not (self.no_repeat and step == last)
            and not (self.no_complement and last and step + last == min(every) + max(every))
            and self.said(total + step) not in self.forbid
            and played.count(step) != self.supply
        }

    def wins(self, position):
        if moves := self.moves(position):
            return not all(map(self.wins, moves.values()))
        return self.overshoot == "loses" if position[0] > self.target else self.misere

    def positions(self):
        found = [self.root]
        for position in found:
            found += set(self.moves(position).values()).difference(found)
        return found


def in_units(options, unit):
    amounts = {name: {unit * each for each in options[name] or ()} or None for name in SETS}
    return AddUp(**options | amounts | {"target": unit * options["target"]})


SETS = ("steps", "forbid", "opening", "second_steps")


@given(variants(), st.sampled_from([1, 1, Decimal("0.07")]), st.lists(st.integers(0, 9), max_size=6))
def test_every_solver_against_a_recursion(options, unit, choices):
    game, oracle = in_units(options, unit), Oracle(options)
    root, totals = solve(game), {each[0] for each in oracle.positions()}
    assert game.size_at_least(game.start(), frozenset())[0] <= root.states
    assert game.size_at_least(game.start(), frozenset([0]))[0] <= solve(game, fix={0: "greedy"}).states
    assert bool(game.notes(root)) == (oracle.target not in totals)
    if game.decided_by_total and unit == 1:
        assert root.details["ladder"] == [
            oracle.said(total)
            for total in range(1, oracle.target + 1)
            if oracle.said(total) not in oracle.forbid and not oracle.wins((total, 0, 0, ()))
        ]
    solutions = [root]
    for solver in ("sieve", "division"):
        try:
            solutions.append(solve(game, solver=solver))
        except UnsupportedError:
            assert solver == "division" or game.forbidden
    for solution in solutions:
        position = oracle.root
        for choice in [*choices, 0]:
            moves = oracle.moves(position)
            assert [each.move for each in solution.moves] == [unit * step for step in moves]
            assert (solution.winner == position[1]) == oracle.wins(position)
            assert Decimal(game.show(solution.state).splitlines()[0]) == unit * oracle.said(position[0])
            assert solution.grundy in (None, root.at(solution.state, solution.seat).grundy)
            if not moves:
                break
            step = list(moves)[choice % len(moves)]
            assert game.read_move(solution.state, game.describe(solution.state, unit * step)) == unit * step
            position, solution = moves[step], solution.after(unit * step)


def looked_up(text, distance, said, seat):
    """What a reader finds in the printed tables."""
    rows = [re.split(r"  +", line.strip()) for line in text.splitlines() if line.startswith("  ")]
    height, cells = 3 if "second player" in text else 2, {}
    for (name, *keys), *steps in (rows[top : top + height] for top in range(0, len(rows), height)):
        cells |= {(name, key): cell for key, cell in zip(keys, steps[seat % len(steps)][1:], strict=True)}
    period = re.search(r"divide the \w+ left by (\d+)", text)
    keys = [("distance left", str(distance)), ("number left", str(distance)), ("total", str(said))]
    keys.append(("remainder", str(distance % int(period[1]))) if period else list(cells)[-1])
    cell = next(cells[key] for key in keys if key in cells)
    return set() if cell == "none" else set(map(int, cell.split(",")))


@settings(max_examples=max(60, settings().max_examples))
@given(variants(opening=None))
def test_the_printed_table_wins_wherever_a_win_is_possible(options):
    oracle, text = Oracle(options), "\n".join(solve(AddUp(**options)).explanation)
    for position in oracle.positions() if "look up" in text else ():
        if moves := oracle.moves(position):
            total, seat = position[:2]
            advised = looked_up(text, oracle.target - total, oracle.said(total), seat) & set(moves)
            assert bool(advised) == oracle.wins(position)
            assert not any(oracle.wins(moves[step]) for step in advised)


@pytest.mark.parametrize("target", [31, 10**18 + 3])
def test_31_with_a_die_is_won_by_digital_roots(target):
    solution = solve(AddUp(target, "1-6", no_repeat=True, no_complement=True))
    assert (solution.winner, solution.best_moves) == (0, (4,))
    assert "divide the distance left by 9" in str(solution)
    assert solve(AddUp(target - 4, "1-6", no_repeat=True, no_complement=True)).winner == 1


@pytest.mark.parametrize(
    ("target", "greatest", "supply", "overshoot"),
    [
        (31, 6, 4, "loses"),
        (31, 6, 4, "illegal"),
        (20, 4, 4, "loses"),
        (15, 4, 3, "wins"),
        (14, 6, 2, "loses"),
    ],
)
def test_the_printed_strategy_for_cards_beats_every_reply(target, greatest, supply, overshoot):
    options = {
        "target": target,
        "steps": set(range(1, greatest + 1)),
        "supply": supply,
        "overshoot": overshoot,
    }
    off = dict.fromkeys(["misere", "no_repeat", "no_complement", "count_down", "opening", "second_steps"])
    oracle, text = Oracle(options | off | {"forbid": ()}), "\n".join(solve(AddUp(**options)).explanation)
    who, ladder = re.search(
        r"The (\w+) player has a simple way to win.*?: say the nearest of (.*?) that", text
    ).groups()
    exceptions = dict(re.findall(r"^  (\(at the start\)|[\d, ]*\d)  +(\d+)$", text, re.M))

    def is_won(position, line):
        moves, is_ours = oracle.moves(position), position[1] == (who == "second")
        if not moves:
            return bool(oracle.wins(position)) == is_ours
        following = list(moves.values())
        if is_ours and len(following) > 1:
            aims = exceptions.get(", ".join(line) or "(at the start)", ladder).split(", ")
            may_pass = overshoot == "wins" and aims == ladder.split(", ")
            following = [next(e for e in following if str(e[0]) in aims or (may_pass and e[0] > target))]
        return all(is_won(each, (*line, str(each[0]))) for each in following)

    assert is_won(oracle.root, ())


def test_money(cli, tmp_path):
    line = "solve add-up --target £1 --steps 0.05,0.10,0.15"
    assert "1.00 = 5 x 0.20, so whatever is said now" in cli.text(line)
    assert (
        cli.json(f"{line} --after 0.1")["best_moves"]
        == cli.json(f"{line} --said 0.10")["best_moves"]
        == ["0.10"]
    )
    assert "5" in cli.error(f"{line} --after 5")
    game = AddUp(2.1, [0.1, 0.2, 0.3], forbid=[1.3])
    assert game == AddUp("2.1", "0.1-0.3", forbid="1.3")
    assert solve(game, save=tmp_path / "s").moves == load(tmp_path / "s").moves
    assert solve(AddUp("1000000000000.01", "0.01-0.10")).solver == "division"


def test_the_new_rules_compile():
    game = AddUp(60, "1-6", no_repeat=True, no_complement=True, forbid="13,20-22")
    compiled = solve(game, compiled=True)
    assert compiled.compiled and compiled.moves == solve(game, compiled=False).moves


def test_running_out_of_cards_is_a_rule_and_no_dead_end(cli):
    text = cli.text("solve add-up --target 31 --steps 1-6 --supply 4")
    assert text.startswith("The first player wins in 9 moves: say 1.\n")


def test_a_subclass_may_leave_the_mover_stuck_anywhere():
    class StuckAtFive(AddUp):
        def steps_at(self, state):
            return () if state == 5 else super().steps_at(state)

    # In misère play the stuck player wins, which is not what a dead end means.
    assert solve(StuckAtFive(misere=True), after=[3, 2]).winner == 0


def test_the_table_gives_the_second_player_their_own_steps_at_the_first_total():
    # From 0 they would add 3, as the first player loses at a total of 3.
    text = "\n".join(solve(AddUp(7, "1,5", second_steps="2,3")).explanation)
    assert (looked_up(text, 7, 0, seat=1), looked_up(text, 4, 3, seat=0)) == ({3}, set())


@pytest.mark.parametrize("options", [{}, {"no_repeat": True}, {"second_steps": "2,5"}, {"overshoot": "wins"}])
@pytest.mark.parametrize("target", [8, 12, 30])
def test_outcome_names_every_ending_where_a_supply_runs_out(target, options):
    game = load_game("add-up", target=target, steps="1,2,4", supply=2, **options)
    states = [game.start()]
    for state in states:
        if game.outcome(state) is None:
            assert game.moves(state)
            states += {game.play(state, step) for step in game.moves(state)} - set(states)
