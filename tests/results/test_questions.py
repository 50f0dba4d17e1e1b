"""The line and the positions, against a naive solver and against asking the solution at each position."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st
from seeded_games import Alone, ExtraTurns, PaidBySeat, Untiered, every_position

from gamesolve import Game, InputError, LimitError, UnsupportedError, load, solve
from gamesolve.results import solved_graph
from gamesolve.testing import TableGame, TableRow, random_games

cyclic_games = st.lists(st.lists(st.integers(0, 7), max_size=3), min_size=8, max_size=8).map(
    lambda rows: TableGame(tuple(TableRow(moves=dict(zip("abc", row, strict=False))) for row in rows))
)


def remoteness(game):
    """The moves left from each decided state: even where the mover loses. The rest are draws."""
    known = {}
    for plies in range(len(game.rows) + 1):
        before = dict(known)
        for state, row in enumerate(game.rows):
            after = [before.get(target) for target in row.moves.values()]
            wins = any(each is not None and each % 2 == 0 for each in after)
            if state not in known and (wins if plies % 2 else None not in after and not wins):
                known[state] = plies
    return known


def reachable(game):
    states = [0]
    for state in states:
        states += [each for each in set(game.rows[state].moves.values()) if each not in states]
    return [state for state in states if game.rows[state].moves]


@settings(max_examples=60)
@given(cyclic_games)
def test_lines_and_filters_agree_with_a_naive_solver(game):
    solution, left, states = solve(game), remoteness(game), reachable(game)

    def listed(**wanted):
        return sorted(int(row.state) for row in solution.positions(**wanted))

    def having(test):
        return sorted(filter(test, states))

    def leading_to(state, plies):
        return sum(left.get(target) == plies for target in game.rows[state].moves.values())

    assert listed() == sorted(states)
    assert listed(result="draw") == having(lambda state: state not in left)
    assert listed(result="loss") == having(lambda state: left.get(state, 1) % 2 == 0)
    for plies in (1, 3):
        assert listed(result="win", plies=plies, unique=True) == having(
            lambda state, plies=plies: left.get(state) == plies and leading_to(state, plies - 1) == 1
        )
    lengths = [row.plies for row in solution.positions(sort="plies", reverse=True) if row.plies]
    assert lengths == sorted((left[state] for state in states if state in left), reverse=True)

    path = [0]
    for label in solution.line:
        path.append(game.play(path[-1], label))
    if 0 in left:
        assert [left[state] for state in path] == list(range(left[0], -1, -1))
    else:
        met = [(state, ply % 2) for ply, state in enumerate(path)]
        assert not set(path) & set(left)
        assert met[-1] in met[:-1] and len(set(met)) == len(met) - 1


def assert_rows_are_the_solution_s(solution):
    rows = list(solution.positions())
    expected = {where for where, each in every_position(solution).items() if not each.finished}
    assert {row.position for row in rows} <= expected
    assert {row.position.state for row in rows} == {state for state, _ in expected}
    assert len(rows) in (len(expected), len({state for state, _ in expected}))
    for row in rows:
        there = solution.at(*row.position)
        assert (row.to_move, row.value, row.plies) == (there.to_move, there.value, there.plies)
        assert row.best_moves == there.best_labels


@settings(max_examples=100)
@given(
    st.one_of(
        random_games(cycles=True, rewards=True),
        random_games(cycles=True, chance=True),
        random_games(players=3, rewards=True),
        random_games(chance=True, simultaneous=True, rewards=True),
    ),
    st.sampled_from([{}, {}, {0: "random"}]),
)
def test_rows_of_random_games(game, fix):
    with suppress(UnsupportedError):
        assert_rows_are_the_solution_s(solution := solve(game, fix=fix))
        if solution.moves:
            assert_rows_are_the_solution_s(solution.after(solution.moves[0]))


@pytest.mark.parametrize("kind", [Untiered, PaidBySeat, ExtraTurns, Alone])
def test_rows_of_a_save(kind, tmp_path):
    game = kind(7)
    solution = solve(game, save=tmp_path / "save", compiled=kind is PaidBySeat)
    assert_rows_are_the_solution_s(solution)
    assert list(load(tmp_path / "save", game).positions()) == list(solution.positions())


def test_rows_of_partizan_games_and_shortcuts():
    assert_rows_are_the_solution_s(solve("toads-and-frogs"))
    assert_rows_are_the_solution_s(solve("add-up", target=40, solver="sieve"))


def test_the_command_s_forms_agree(cli):
    rows = cli.json("positions add-up --result loss --sort state")
    assert [row["state"] for row in rows] == ["1", "5", "9", "13", "17"]
    assert list(rows[0]) == ["state", "to_move", "value", "plies", "best_moves"]
    table = list(csv.DictReader(io.StringIO(cli.text("positions add-up --result loss --csv"))))
    assert [(row["state"], int(row["plies"])) for row in table] == [(r["state"], r["plies"]) for r in rows]
    cli.text("solve add-up --save kept")
    cli.text("positions kept --result loss -o rows.json")
    assert json.loads(Path("rows.json").read_text()) == rows
    assert cli.json("positions add-up --result tie") == []
    assert "solved already" in cli.error("positions kept --fix 0=random")


def test_a_period_is_not_claimed_beyond_the_list(cli):
    text = cli.text("positions add-up")
    assert "The mover loses at 1, 5, 9, 13, 17." in text and "every 4" in text and "proved" not in text
    assert "repeats" not in cli.text("positions add-up --steps squares --target 60")
    assert "mover loses" not in cli.text("positions connect-four --width 3 --height 3 --limit 1")


def test_refusals(monkeypatch):
    monkeypatch.setattr(solved_graph, "MOST_WALKED_AFTER_A_SHORTCUT", 2000)
    with pytest.raises(UnsupportedError, match="hidden"):
        solve("kuhn-poker").positions()
    with pytest.raises(InputError, match="Did you mean loss"):
        solve("add-up").positions(result="los")
    with pytest.raises(InputError, match="Nobody wins"):
        solve("centipede").positions(result="win")
    with pytest.raises(LimitError, match="2,000 positions"):
        solve("add-up", target=10**12).positions()
    with pytest.raises(LimitError, match="100,000 moves"):
        _ = solve("add-up", target=10**12).line


@frozen
class Doubling(Game):
    line: int = 10
    players = 1

    def start(self):
        return 1

    def moves(self, number):
        return [move for move in ("+1", "x2") if self.play(number, move) <= self.line]

    def play(self, number, move):
        return number + 1 if move == "+1" else 2 * number

    def outcome(self, number):
        return (1,) if number == self.line else None


def test_a_puzzle_tells_its_solution(cli):
    assert "The solution, in 4 moves:\n  +1, x2, +1, x2\n" in str(solve(Doubling()))
    found = cli.json(f"solve {__file__}:Doubling --set line=8 --boards")
    assert (found["line"], found["boards"]) == (["+1", "x2", "x2"], ["1", "2", "4", "8"])
    assert cli.json("solve add-up")["line"] is None
    assert sum(map(int, cli.json("solve add-up --line")["line"])) == 21


def test_within_says_what_it_found(cli):
    assert cli.text("solve tic-tac-toe --within 3").startswith(
        "Neither player can force a win within 3 moves."
    )
    assert cli.json("solve tic-tac-toe --after 1,4,2,5 --within 3 --line")["line"] == ["3"]
    assert "Leave out --within" in cli.error("solve tic-tac-toe --within 3 --save kept")
    assert "Leave out --within" in cli.error("positions tic-tac-toe --within 3")
    assert "search solver" in cli.error("solve tic-tac-toe --within 3 --solver induction")


def test_columns_can_be_chosen(cli):
    line = "positions nim --heaps 1,2 --show grundy,State,result,best-moves"
    rows = cli.json(line)
    assert list(rows[0]) == ["grundy", "state", "result", "best_moves"]
    for row in rows:
        first, second = map(int, row["state"].split())
        assert (row["grundy"], row["result"]) == (first ^ second, "win" if first ^ second else "loss")
    assert cli.text(f"{line} --csv").startswith("grundy,state,result,best_moves\n3,1 2,win,")
    assert cli.text(line).startswith("Grundy value  state  result  best moves\n3             1 2    win")
    assert "Did you mean plies?" in cli.error("positions nim --show state,plys")


def test_a_lost_position_lists_only_moves_that_hold_out_longer_than_others(cli):
    assert "best moves" not in cli.text("positions add-up --result loss")
    rows = cli.text("positions nim --heaps 2,2 --result loss --show state,best_moves").splitlines()
    assert rows[1:3] == ["2 2    1:1, 2:1", "1 1"]
