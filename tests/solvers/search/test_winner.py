import re

import pytest
from attrs import frozen
from hypothesis import given, settings, strategies
from seeded_games import Alone, ExtraTurns, PaidBySeat, Untiered, every_position, roll, seeded_games

from gamesolve import LAST_MOVER_LOSES, LAST_MOVER_WINS, Game, InputError, UnsupportedError, solve
from gamesolve.games.connect_four import ConnectFour
from gamesolve.solvers import selection
from gamesolve.solvers.search import compiled, deepening, engine, table, totals
from gamesolve.testing import TableGame, TableRow, random_games


def sign(solution):
    lead = solution.value[0] - sum(solution.value[1:]) if solution.value else -1
    return (lead > 0) - (lead < 0)


def check_position(found, expected):
    assert found.winner == expected.winner
    assert found.value in (None, expected.value)
    if expected.finished:
        return
    assert found.value is not None or sign(expected)
    (move,) = found.best_moves
    assert sign(expected.after(move)) == sign(expected)
    assert found.plies is found.expected_moves is None
    assert [(each.value, each.plies) for each in found.moves] == [
        (found.value if each.move == move else None, None) for each in expected.moves
    ]


def check(game, **options):
    """At every position, reached by the same moves, since the points scored on the way count."""
    expected, found = solve(game, compiled=False), solve(game, winner_only=True, **options)
    for each in every_position(expected).values():
        check_position(found.after(*each.history), each)
    if found.winner is not None:
        assert found.after(*found.line).finished
    assert str(found)


@given(strategies.data(), strategies.booleans(), strategies.sampled_from([1, 2]), strategies.booleans())
def test_the_winner_is_that_of_induction(data, cycles, players, lists_first):
    with pytest.MonkeyPatch.context() as patch:
        if not lists_first:
            patch.setattr(deepening, "_LISTED_FIRST", 1)
            patch.setattr(deepening, "_LISTED_NEXT", 300)
        check(data.draw(random_games(players=players, cycles=cycles, max_states=10)))


@given(strategies.data(), strategies.sampled_from([1, 2]))
def test_points_scored_on_the_way_count(data, players):
    game = data.draw(random_games(players=players, rewards=True, max_states=8))
    try:
        check(game)
    except UnsupportedError as error:
        assert re.search(r"can (end|share) -?\d+/\d+", str(error)) or (
            "total" in str(error) and solve(game)._table.answers.graph.totals is None
        )


@settings(max_examples=12)
@given(seeded_games(Untiered, PaidBySeat, ExtraTurns, Alone), strategies.booleans())
def test_the_winner_is_right_with_a_tiny_table_compiled_or_not(game, compiled):
    check(game, compiled=compiled, memory=1)


def won_at_the_end(ways, players):
    rows = [*(TableRow(moves=moves) for moves in ways), TableRow(outcome=LAST_MOVER_WINS)]
    return solve(TableGame(rows, players=players), winner_only=True)


@pytest.mark.parametrize("most_listed", [1, 3000])
def test_the_winners_moves_do_not_go_round_a_cycle(most_listed, monkeypatch):
    """The first proof never follows the move back, which then leads to a win that the table knows."""
    monkeypatch.setattr(totals, "_MOST_LISTED", most_listed)
    assert won_at_the_end([{"in": 1}, {"on": 2, "back": 0}, {"out": 3}], 1).line == ("in", "on", "out")
    ways = [{"in": 1}, {"yield": 2, "dodge": 3}, {"on": 4}, {"back": 1, "on": 4}, {"on": 5}, {"out": 6}]
    found = won_at_the_end(ways, 2).after("in", "dodge")
    # A game that is too large to list shows its cycle only when play has gone round once.
    if most_listed == 1:
        found = found.after(*found.best_moves)
        assert found.winner == 0
        found = found.after("dodge")
    assert (found.winner, found.best_moves) == (0, ("on",))


@frozen
class SetOrder(Game):
    """Both first moves lead to the set {1, 9}, which Python then lists in two orders. Only 9 wins."""

    def start(self):
        return 0, frozenset()

    def moves(self, state):
        return list(state[1]) if state[0] else [2, 3]

    def play(self, state, move):
        if state[0]:
            return 2, frozenset([move])
        return 1, frozenset([1, 9]) if move == 2 else frozenset([9, 1])

    def outcome(self, state):
        if state[0] < 2:
            return None
        return LAST_MOVER_WINS if 9 in state[1] else LAST_MOVER_LOSES


@pytest.mark.parametrize("compiled", [False, True])
def test_equal_states_may_list_their_moves_in_any_order(compiled):
    found = solve(SetOrder(), winner_only=True, compiled=compiled)
    assert [found.after(move).best_moves for move in (2, 3)] == [(9,), (9,)]


def test_deepening_too_names_a_winner_only_between_opposed_players(monkeypatch):
    class Tempted(Game):
        """The first player can win by 6 to 4. Far down the other way, both get 99."""

        def start(self):
            return 0

        def moves(self, steps):
            return [steps // abs(steps)] if steps else [0, 1, -1]

        def play(self, steps, step):
            return steps + step

        def outcome(self, steps):
            return {3: (6, 4), -4000: (99, 99)}.get(steps)

    monkeypatch.setattr(deepening, "_LISTED_NEXT", 300)
    found = solve(Tempted(), winner_only=True)
    assert "only if the two payoffs always add up to 10" in str(found).splitlines()[0]


@pytest.fixture
def everything_early(monkeypatch):
    """Threads, lessons and a growing table, in searches that are too short to call for them."""
    monkeypatch.setattr(compiled, "VISITS_WORTH_THREADS", 0)
    monkeypatch.setattr(engine, "VISITS_WORTH_LEARNING", 64)
    monkeypatch.setattr(table, "_FIRST_BUCKET_BITS", 11)
    # That check is of the rules, and takes longer than these searches.
    monkeypatch.setattr(selection, "check_merges", lambda *_: None)


@frozen
class Maze(Game):
    """Tens of thousands of states, whose moves, turns and endings follow from a seed."""

    seed: int
    compiled = True

    def start(self):
        return self.seed, 0, 0

    def luck(self, state, purpose, sides):
        return roll((state[0], 4000 * state[1] + state[2]), purpose, sides)

    def turn(self, state):
        return (state[1] + (self.luck(state, 5, 8) == 0)) % 2

    def moves(self, state):
        return [0, 1, 2, 3]

    def play(self, state, move):
        return state[0], state[1] + 1, self.luck(state, move, 4000)

    def outcome(self, state):
        if state[1] < 18:
            return None
        lead = self.luck(state, 6, 7) - 3
        return lead, -lead


@frozen
class WideMaze(Maze):
    """Moves score too, and a key takes two words, of which the first alone does not tell states apart."""

    def start(self):
        return self.seed, 0, 0, 0, 0

    def play(self, state, move):
        square = self.luck(state, move, 4000)
        return state[0], state[1] + 1, square, square % 2 * 2**40, square % 3 * 2**40

    def reward(self, state, move):
        points = self.luck(state, 7 + move, 3) - 1
        return points, -points


@pytest.mark.usefixtures("everything_early")
@pytest.mark.parametrize("kind", [Maze, WideMaze])
def test_threads_that_share_an_overflowing_or_growing_table_agree_with_induction(kind):
    for seed in (1, 2):
        expected = solve(kind(seed))
        for memory in (1, 10**7):
            found = solve(kind(seed), winner_only=True, threads=3, memory=memory)
            for line in ([], [0], [1, 2], [3, 3, 0]):
                check_position(found.after(*line), expected.after(*line))
        found = solve(kind(seed), solver="search", threads=3, memory=1)
        assert found.compiled
        assert [each.value for each in found.moves] == [each.value for each in expected.moves]
        assert found.plies in (None, expected.plies)


@pytest.mark.usefixtures("everything_early")
@pytest.mark.parametrize(("width", "height", "winner"), [(5, 4, None), (6, 4, 1)])
def test_connect_four_has_tromps_results(width, height, winner):
    found = solve(ConnectFour(width, height, symmetry=True), winner_only=True, threads=3, memory=10**6)
    assert (found.winner, found.value[0], found.compiled) == (winner, -1 if winner else 0, True)


def test_a_win_has_no_value_where_another_may_pay_more():
    rows = [TableRow(moves={"small": 1, "on": 2}), TableRow(outcome=(1, -1)), TableRow(moves={"a": 3})]
    found = solve(TableGame([*rows, TableRow(outcome=(5, -5))]), winner_only=True)
    assert (found.winner, found.value) == (0, None)
    assert re.match(r"The first player can force [^.\d]*: play small\.\n", str(found))
    assert solve(TableGame([*rows, TableRow(outcome=(1, -1))]), winner_only=True).value == (1, -1)


def test_the_command_says_only_what_was_proved(cli):
    text = cli.text("solve tic-tac-toe --after 1,2 --winner-only")
    assert re.match(r"The first player wins: play [457]\.\n", text)
    assert "Only who wins was proved" in text
    assert "Moves for" not in text
    form = cli.json("solve tic-tac-toe --winner-only")
    assert [form[key] for key in ("solver", "value", "winner", "plies")] == ["search", ["0", "0"], None, None]
    assert [each["move"] for each in form["moves"] if each["value"]] == form["best_moves"][:1]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"solver": "induction"}, "--winner-only is answered by the search solver"),
        ({"within": 3}, "Give one"),
        ({"fix": {1: "best"}}, "Leave out --winner-only"),
        ({"save": "never-made"}, "too little to save"),
    ],
)
def test_options_that_need_more_are_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        solve("tic-tac-toe", winner_only=True, **options)


@pytest.mark.parametrize("line", ["positions nim", "solve nim --lengths", "solve nim --scores"])
def test_questions_about_best_play_are_refused(cli, line):
    assert "Leave out --winner-only" in cli.error(f"{line} --winner-only")


def test_a_dead_end_is_not_called_best_in_a_game_of_costs():
    class Errand:
        players = 1

        def start(self):
            return "home"

        def moves(self, place):
            return {"home": ["ditch", "road"], "road": ["shop"]}.get(place, [])

        def play(self, place, move):
            return move

        def reward(self, place, move):
            return -1

        def outcome(self, place):
            return (0,) if place == "shop" else None

    solution = solve(Errand(), winner_only=True)
    assert (solution.value, solution.best_moves, solve(Errand()).best_moves) == (None, (), ("road",))
