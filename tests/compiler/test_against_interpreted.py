import json
from pathlib import Path
from random import Random

import pytest
from compiler import everyday
from hypothesis import Phase, given, reject, settings, strategies
from seeded_games import Alone, ExtraTurns, PaidBySeat, ThreeSeats, Tiered, Untiered, answers, seeded_games

from gamesolve import UnsupportedError, load, load_game, solve
from gamesolve.compiler.keys import KeyForm
from gamesolve.compiler.learning import learn_shape
from gamesolve.compiler.refusal import NotCompilable
from gamesolve.compiler.shapes import read_shape, shape_form
from gamesolve.games.connect_four import ConnectFour
from gamesolve.graph import flat_explorer
from gamesolve.rules.lines import Line
from gamesolve.rules.policies import fixed_policy
from gamesolve.rules.protocol import Position
from gamesolve.rules.rulebook import Rulebook
from gamesolve.solvers.layers import listing
from gamesolve.solvers.protocol import Problem, Settings

AS_WRITTEN = Path(__file__).parents[1] / "as_written"
UNSHRUNK = [Phase.generate]
"""Each step of shrinking would compile a game, and a smaller seed is no simpler."""


def outcome_of(game, **options):
    try:
        solution = solve(game, **options)
    except UnsupportedError as error:
        return str(error)
    assert solution.compiled == options["compiled"]
    return solution.states, answers(solution)


@settings(max_examples=settings().max_examples // 2, phases=UNSHRUNK)
@given(seeded_games(Untiered, Tiered, PaidBySeat, ExtraTurns, Alone, ThreeSeats))
def test_compiled_equals_interpreted_at_every_position(game):
    assert outcome_of(game, compiled=True) == outcome_of(game, compiled=False)


@settings(max_examples=settings().max_examples // 3, phases=UNSHRUNK)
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


def graph_of(game, compiled, fix):
    rules = Rulebook(game)
    rules = Rulebook(
        game, fixed_policies={seat: fixed_policy(rules, seat, each, None) for seat, each in fix.items()}
    )
    graph = Problem(rules, Line.from_start(rules), Settings(compiled=compiled)).merged_graph
    assert graph.compiled == compiled
    arrays = ("states", "seats", "movers", "first_edge", "targets", "entries", "reward_entries")
    tables = ("merged", "payoff_table", "distribution_table", "reward_table", "shapes", "held")
    return [list(getattr(graph, name) or ()) for name in arrays] + [getattr(graph, name) for name in tables]


@pytest.mark.parametrize(
    ("game", "fix"),
    [
        *(
            (game, {})
            for game in (
                everyday.Hex(),
                everyday.Pontoon(),
                everyday.Duel(),
                everyday.Mirrored(),
                everyday.Halve(),
            )
        ),
        (load_game("goofspiel", cards=3), {}),
        (load_game("goofspiel", cards=3), {1: "random"}),
        (load_game("pig", goal=25), {0: "hold-at-20"}),
        (load_game("tic-tac-toe"), {1: "random"}),
        (load_game("add-up", target=30, steps="1-3"), {0: "1"}),
        (everyday.Kalah(2, 2), {1: lambda state: next(pit for pit in (1, 0) if state[1][pit])}),
        (everyday.Duel(), {0: "shoot:0.25,wait:0.75"}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_compiled_graph_is_the_interpreted_one_node_for_node(game, fix):
    assert graph_of(game, True, fix) == graph_of(game, False, fix)


@pytest.mark.parametrize(
    "spec",
    [
        *("achi.py", "blackjack.py", "cantstop.py", "chomp.py cols=4", "domineering.py", "dots.py", "hex.py"),
        *("hanoi.py discs=5", "hexapawn.py cols=4", "kalah.py pits=3 seeds=2", "krk.py size=4", "pegs.py"),
        *("othello.py rows=3", "puzzle8.py tiles=123456708", "risk.py", "shutbox.py", "ur.py pieces=1"),
        *(
            "yahtzee.py boxes=house",
            *(f"classroom.py:{each}" for each in ("Doubling", "Dice21", "Fib", "Strike top=7")),
        ),
    ],
)
def test_games_as_people_first_wrote_them_compile_to_the_same_graph(spec):
    name, *fields = spec.split()
    game = load_game(f"{AS_WRITTEN / name}", **dict(each.split("=") for each in fields))
    assert graph_of(game, True, {}) == graph_of(game, False, {})


@pytest.mark.parametrize("game", [everyday.Kalah(3, 2), everyday.Dots(), everyday.Hex()], ids=repr)
def test_layers_search_and_saves_agree_with_plain_induction(game, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("gamesolve.solvers.induction.solver._scale", lambda _: None)
        expected = solve(game, compiled=False)
    in_layers = solve(game, compiled=True, memory=10**6, save=tmp_path / "layers")
    assert in_layers._table.answers.graph is None
    solve(game, compiled=True, save=tmp_path / "graph")
    others = [in_layers, load(tmp_path / "layers", game), load(tmp_path / "graph", game)]
    searched = [solve(game, solver="search", compiled=each) for each in (True, False)]
    monkeypatch.setattr("gamesolve.results.solving.run_solver", lambda _: pytest.fail("solved again"))
    dice = Random(0)
    while not expected.finished:
        assert [(each.value, each.moves) for each in others] == [(expected.value, expected.moves)] * 3
        assert [[move.value for move in each.moves] for each in searched] == [
            [move.value for move in expected.moves]
        ] * 2
        move = dice.choice(expected.moves).move
        expected, others, searched = (
            expected.after(move),
            [each.after(move) for each in others],
            [each.after(move) for each in searched],
        )


def test_a_found_tier_sends_a_large_game_to_layers_and_one_that_falls_does_not(monkeypatch):
    monkeypatch.setattr("gamesolve.graph.exploration.LARGEST_GRAPH_WITH_TIERS", 1000)
    solution = solve(everyday.StringBoard(), compiled=True)
    assert (solution._table.answers.graph, solution.states, solution.plies) == (None, 161_029, 16)
    slipping = solve(everyday.Slips(), compiled=True)
    assert slipping.compiled and slipping._table.answers.graph is not None
    assert slipping.moves == solve(everyday.Slips(), compiled=False).moves


def test_threads_share_retrograde_analysis_without_changing_it(monkeypatch):
    expected = solve(everyday.Hanoi(), compiled=False)._table.answers
    monkeypatch.setattr("gamesolve.solvers.induction.retrograde.RETROGRADE_EDGES_WORTH_THREADS", 0)
    monkeypatch.setattr("gamesolve.solvers.induction.retrograde.RETROGRADE_NODES_WORTH_SHARING", 0)
    found = solve(everyday.Hanoi(), compiled=True, threads=3)._table.answers
    positions = [Position(state, 0) for state in expected.graph.states]
    assert list(map(found.evaluate, positions)) == list(map(expected.evaluate, positions))
    for seed in range(1, 20, 2):
        assert outcome_of(Untiered(seed), compiled=True, threads=3) == outcome_of(
            Untiered(seed), compiled=False
        )


PARTS = strategies.recursive(
    strategies.one_of(
        strategies.integers(-(2**63), 2**63 - 1),
        strategies.sampled_from([None, True, False, 0, 1, 0.5, "", "a", "ab", everyday.Aim.SHOOT]),
        strategies.text("XO.", max_size=5),
    ),
    lambda inner: strategies.one_of(
        strategies.lists(inner, max_size=6).map(tuple),
        strategies.frozensets(strategies.integers(-2, 70) | strategies.tuples(strategies.integers(0, 3))),
        strategies.builds(everyday.Hand, inner, inner),
    ),
    max_leaves=10,
)


@given(strategies.lists(PARTS, min_size=1, max_size=8))
def test_keys_are_equal_just_for_equal_states_and_give_them_back(states):
    try:
        shape = learn_shape(states)
    except NotCompilable:
        reject()
    form, reread = KeyForm(shape), KeyForm(read_shape(json.loads(json.dumps(shape_form(shape)))))
    keys = [tuple(form.key(Position(state, 0))) for state in states]
    assert list(map(form.state, keys)) == states
    assert len(set(keys)) == len(set(states))
    assert [tuple(reread.key(Position(state, 0))) for state in states] == keys
