"""Games whose states and moves can change, against recursions that copy everything."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

from gamesolve import CHANCE, LAST_MOVER_WINS, SIMULTANEOUS, Game, load, load_game, solve

FOLDER = Path(__file__).parents[2] / "as_written"


def after(game, state, move):
    return game.play(*deepcopy((state, move)))


def chances(moves):
    return (
        moves.items() if isinstance(moves, Mapping) else [(move, Fraction(1, len(moves))) for move in moves]
    )


def matrix_value(table):
    rows, columns = np.shape(table)
    bounds = [(0, None)] * rows + [(None, None)]
    limits = np.column_stack([-np.array(table, dtype=float).T, np.ones(columns)])
    return -linprog([0] * rows + [-1], limits, np.zeros(columns), [[1] * rows + [0]], [1], bounds).fun


def worth(game, state, played=0):
    """To the first player."""
    if (outcome := game.outcome(state)) not in (None, LAST_MOVER_WINS):
        return outcome[0]
    if outcome or not (moves := list(game.moves(state))):
        return 1 if played % 2 else -1
    mover = played % 2 if type(game).turn is Game.turn else game.turn(state)
    if mover == CHANCE:
        rolls = chances(game.moves(state))
        return sum(chance * worth(game, after(game, state, move)) for move, chance in rolls)
    values = [worth(game, after(game, state, move), played + 1) for move in moves]
    if mover == SIMULTANEOUS:
        return matrix_value(np.reshape(values, (2, 2)))
    return min(values) if mover else max(values)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("boxes_on_a_sheet", ["top1"]),
        ("war", [("right", "left")]),
        ("shut_with_dice", [(1, 2)]),
        ("pawns", []),
    ],
)
def test_every_move_of_a_saved_game(name, line, tmp_path):
    game = load_game(FOLDER / f"{name}.py")
    solve(game, save=tmp_path / "save")
    here = load(tmp_path / "save", game).after(*line)
    assert here.value[0] == pytest.approx(worth(game, here.state, len(line)))
    assert len(here.moves) > 1
    for each in here.moves:
        following = after(game, here.state, each.move)
        assert each.value[0] == pytest.approx(worth(game, following, len(line) + 1))
        assert here.after(each.move).value == each.value


def test_a_puzzle_on_an_array():
    game = load_game(FOLDER / "lights.py")
    level, depth = [game.start()], 0
    while all(grid.any() for grid in level):
        level, depth = [after(game, grid, move) for grid in level for move in game.moves(grid)], depth + 1
    solution = solve(game)
    assert solution.plies == depth
    assert solution.at(after(game, game.start(), solution.best_moves[0])).plies == depth - 1


def test_hidden_cards_in_objects():
    """Against the table of every pure strategy: a choice for each card, at each turn that a seat may have."""
    game = load_game(FOLDER / "bluff.py")
    endings = Counter()

    def walk(state, chance, choices):
        if outcome := game.outcome(state):
            endings[choices] += chance * outcome[0]
        elif (seat := game.turn(state)) == CHANCE:
            for move, share in chances(game.moves(state)):
                walk(after(game, state, move), chance * share, choices)
        else:
            seen = (seat, state.players[seat].hand[0], len(state.log) if seat == 0 else state.log[0])
            for number, move in enumerate(game.moves(state)):
                walk(after(game, state, move), chance, choices | {(seen, number)})

    walk(game.start(), 1, frozenset())
    sets = [list({seen for choices in endings for seen, _ in choices if seen[0] == seat}) for seat in (0, 1)]
    plans = [
        [set(zip(own, picks, strict=True)) for picks in product((0, 1), repeat=len(own))] for own in sets
    ]
    table = [
        [
            sum(float(pay) for choices, pay in endings.items() if choices <= both)
            for both in map(row.union, plans[1])
        ]
        for row in plans[0]
    ]
    assert solve(game).value[0] == pytest.approx(matrix_value(table))
