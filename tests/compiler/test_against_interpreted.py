import pytest
from hypothesis import given, settings, strategies
from seeded_games import Alone, ExtraTurns, PaidBySeat, ThreeSeats, Tiered, Untiered, answers, seeded_games

from gamesolve import UnsupportedError, solve
from gamesolve.compiler.keys import KeyForm
from gamesolve.games.connect_four import ConnectFour
from gamesolve.graph import flat_explorer
from gamesolve.rules.protocol import Position
from gamesolve.solvers.induction.layers import listing


def outcome_of(game, **options):
    try:
        solution = solve(game, **options)
    except UnsupportedError as error:
        return str(error)
    assert solution.compiled == options["compiled"]
    return solution.states, answers(solution)


@settings(max_examples=120)
@given(seeded_games(Untiered, Tiered, PaidBySeat, ExtraTurns, Alone, ThreeSeats))
def test_compiled_equals_interpreted_at_every_position(game):
    assert outcome_of(game, compiled=True) == outcome_of(game, compiled=False)


@settings(max_examples=60)
@given(
    seeded_games(Tiered, PaidBySeat, ExtraTurns, Alone),
    strategies.sampled_from([300, 10**6, 10**6]),
    strategies.integers(1, 3),
)
def test_many_shards_that_spill_give_the_same(game, memory, threads):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(listing, "_ROWS_PER_PIECE", 2)
        patch.setattr(flat_explorer, "explore_compiled", lambda *_: pytest.fail("not solved in layers"))
        spilled = outcome_of(game, compiled=True, memory=memory, threads=threads)
    assert spilled == outcome_of(game, compiled=False)


@pytest.mark.parametrize(("width", "height", "states"), [(4, 4, 161_029), (5, 4, 3_945_711)])
def test_connect_four_has_tromps_counts(cli, width, height, states):
    found = cli.json(f"solve connect-four --width {width} --height {height}")
    assert (found["states"], found["value"], found["plies"]) == (states, ["0", "0"], width * height)
    assert found["compiled"]


def test_mirror_images_merge_without_changing_an_answer():
    plain, merged = solve(ConnectFour(4, 4)), solve(ConnectFour(4, 4, symmetry=True))
    assert plain.states / 2 < merged.states < plain.states * 0.51
    for line in ("0", "3,3,2", "0,1,0,1,0", "3,2,3,2,1,1"):
        one, other = plain.after(*line.split(",")), merged.after(*line.split(","))
        assert (one.moves, one.best_moves) == (other.moves, other.best_moves)


def test_a_state_alone_names_its_seat_where_only_one_is_possible():
    solution = solve(ConnectFour(4, 4))
    later = solution.after(0, 1, 0, 1, 0)
    assert solution.at(later.state).to_move == 1
    assert solution.at(later.after(2).state).winner == 0


def test_connect_four_follows_the_rules_on_a_grid():
    from random import Random

    dice = Random(1)
    for _ in range(150):
        game = ConnectFour(dice.randint(1, 9), dice.randint(1, 9))
        board, grid, count = game.start(), {}, 0
        while game.outcome(board) is None:
            free = [column for column in range(game.width) if (column, game.height - 1) not in grid]
            assert game.moves(board) == free
            column = dice.choice(free)
            grid[column, sum(x == column for x, _ in grid)] = count % 2
            board, count = game.play(board, column), count + 1
            four = any(
                all(grid.get((x + step * dx, y + step * dy)) == seat for step in range(4))
                for (x, y), seat in grid.items()
                for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
            )
            expected = "LAST_MOVER_WINS" if four else "TIE" if count == game.width * game.height else "None"
            assert repr(game.outcome(board)) == expected
        assert game.show(board).count("X") == (count + 1) // 2


@given(strategies.lists(strategies.integers(-(2**63), 2**63 - 1), min_size=1, max_size=4))
def test_a_key_gives_its_state_back(words):
    state = tuple(words) if len(words) > 1 else words[0]
    form = KeyForm.of(state)
    assert form.state(form.key(Position(state, 0))) == state
