"""A game of costs asks for the cheapest finish, and any game says when best play ends at a dead end."""

from fractions import Fraction

import pytest
from attrs import frozen
from decision_oracle import CLOSE, HUGE, Process, by_period, policies, random_rows, reached, total

from gamesolve import CHANCE, LAST_MOVER_WINS, Game, load, playtest, solve, write_tree
from gamesolve.errors import UnsupportedError

COSTS = (0, 0, -1, -4)
GIVING_UP = ((0, ((1, -10), (2, -1))), (None, 0), (0, ()))


def cheapest_finish(rows, state=0, discount=lambda *_: 1):
    """The greatest chance of finishing, and the most that a policy with that chance pays."""
    start = state, False
    figures = [
        (total(rows, policy, start=start, finishing=True), total(rows, policy, discount, start=start))
        for policy in policies(rows)
    ]
    likeliest = max(chance for chance, _ in figures)
    return likeliest, max(paid for chance, paid in figures if chance > likeliest - CLOSE)


def check(solution, rows, state=0, close=CLOSE, discount=lambda *_: 1):
    chance, paid = cheapest_finish(rows, state, discount)
    assert abs(solution.details.get("finish_probability", 1) - chance) < close
    if chance == 0 or paid < -HUGE:
        assert solution.value is None
    else:
        assert abs(solution.value[0] - paid) < close
    return chance


def test_giving_up_is_no_solution():
    solution = solve(Process(GIVING_UP))
    assert (solution.value, solution.best_moves, solution.notes) == ((-10,), (0,), ())
    assert [move["value"] for move in solution.to_dict()["moves"]] == [["-10"], None]
    assert "cannot finish" in str(solution)
    assert str(solution.after(1)).startswith("The game is over, and was not finished. That is a dead end")


def test_one_gain_anywhere_makes_a_dead_end_an_ordinary_ending():
    rows = ((0, ((1, 0), (2, 1))), (0, ((2, -10), (3, -1))), (None, 0), (0, ()))
    for solution in solve(Process(rows)).after(0), solve(Process(rows), after=[0]):
        assert solution.value == (-1,)
        assert (
            "Best play ends at a dead end: the player is left with no move" in str(solution).splitlines()[0]
        )


@pytest.mark.parametrize("options", [{}, {"solver": "search"}, {"solver": "hidden"}])
def test_so_does_a_gain_that_the_first_moves_do_not_show(options, monkeypatch):
    monkeypatch.setattr("gamesolve.rules.rulebook._MOVES_SURVEYED", 1)
    rows = ((0, ((3, -1), (1, -5))), (0, ((2, 1),)), (None, 0), (0, ()))
    assert solve(Process(rows), **options).value == (-1,)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("chance", [0, 0.4, 1])
def test_random_games_with_cycles_match_the_oracle(chance, exact):
    chances = set()
    for seed in range(40):
        rows = random_rows(seed, rewards=COSTS, size=6, chance=chance, dead_ends=0.1)
        solution, close = solve(Process(rows), exact=exact), CLOSE if exact else 1e-7
        found = [check(solution.at(state), rows, state, close) for state in reached(rows)]
        chances.add(round(found[0], 9))
        # The strategy itself must finish, which one that only keeps the value need not.
        choosing = [state for state in reached(rows) if rows[state][0] == 0 and rows[state][1]]
        policy = {state: list(map(int, (solution.at(state).strategies or [[0]])[0])) for state in choosing}
        assert abs(total(rows, policy, finishing=True) - found[0]) < close
        assert solution.value is None or abs(total(rows, policy) - solution.value[0]) < close
    assert chances > {0, 1} if chance else chances == {0, 1}


@pytest.mark.parametrize(("solver", "chance"), [(None, 0), ("search", 0), ("hidden", 0.4), (None, 0.4)])
def test_every_solver_agrees_without_cycles(solver, chance):
    for seed in range(30):
        rows = random_rows(seed, rewards=COSTS, chance=chance, cycles=False, dead_ends=0.2)
        solution = solve(Process(rows), solver=solver)
        if check(solution, rows) and solution.to_move == 0:
            best = solution.details.get("finish_probability"), solution.value
            following = {move.move: solution.after(move) for move in solution.moves}
            assert set(solution.best_moves) == {
                move
                for move, then in following.items()
                if (then.details.get("finish_probability"), then.value) == best
            }
        str(solution)
        if solver != "search":
            factor = Fraction(1, 2)
            check(solve(Process(rows, factor), solver=solver), rows, discount=by_period(rows, factor))


def test_a_policy_is_judged_by_how_often_it_finishes():
    solution = solve(Process(GIVING_UP), fix={0: "random"})
    assert solution.value == (Fraction(-11, 2),)
    assert "The policy finishes with probability 1/2" in str(solution).splitlines()[0]


@pytest.mark.parametrize("compiled", [False, True])
def test_a_playtest_counts_the_plays_that_fail(compiled):
    test = playtest(Process(GIVING_UP), plays=50, compiled=compiled)
    assert test.simulation.value[0].mean == pytest.approx(-(test.stuck + 10 * (50 - test.stuck)) / 50)
    assert f"{test.stuck} plays failed at a dead end" in str(test)


def test_a_discount_can_leave_no_cheapest_finish():
    solution = solve(Process(((0, ((0, 0), (1, -10))), (None, 0)), Fraction(1, 2)))
    assert (solution.value, solution.endless_probability) == ((0,), 1)
    assert "always cheaper to put off finishing" in solution.notes[0]


def test_a_file_cannot_hold_a_failure(tmp_path):
    with pytest.raises(UnsupportedError, match="worse than any finish"):
        write_tree(Process(GIVING_UP), tmp_path / "game.efg")


@frozen
class Stairs(Game):
    """Climb exactly to the top. A step of 1 is dear, and one past the top is a dead end."""

    players = 1

    def start(self):
        return 0

    def moves(self, height):
        return (1, 3, 5) if height < 22 else ()

    def play(self, height, step):
        return height + step

    def reward(self, height, step):
        return -9 if step == 1 else -1

    def outcome(self, height):
        return (0,) if height == 22 else None


@frozen
class TieredStairs(Stairs):
    def tier(self, height):
        return height


@pytest.mark.parametrize("game", [Stairs(), TieredStairs()], ids=["graph", "layers"])
def test_compiled_rules_and_their_saves_know_a_failure(game, tmp_path):
    solution = solve(game, compiled=True, save=tmp_path)
    for each in solution, load(tmp_path, game), solve(game, compiled=True, solver="search"):
        # Five steps of 5 would cost less, and overshoot. The cheapest that fits is 5, 5, 3, 3, 3, 3.
        assert each.compiled and each.value == (-6,)
        assert [move.value for move in each.at(20).moves] == [(-18,), None, None]


class NoTie(Game):
    """Whoever makes 2 wins. Nobody wrote what happens at 3."""

    def start(self):
        return 0

    def moves(self, total):
        return {0: (1, 3), 1: (1,)}.get(total, ())

    def play(self, total, step):
        return total + step

    def outcome(self, total):
        return LAST_MOVER_WINS if total == 2 else None


@pytest.mark.parametrize(
    "options", [{}, {"solver": "search"}, {"within": 2}, {"solver": "hidden"}, {"compiled": True}]
)
def test_the_first_line_says_when_best_play_ends_at_a_dead_end(options):
    solution = solve(NoTie(), **options)
    assert "the second player is left with no move" in str(solution).splitlines()[0]
    assert "left with no move" in solution.to_dict()["notes"][0]
    assert "left with no move" not in str(solution.after(1))


def test_so_does_a_save_and_a_game_of_chance(tmp_path):
    game = Process(((CHANCE, ((1, 1), (2, 0))), (None, 0), (0, ())))
    for solution in solve(game, save=tmp_path), load(tmp_path, game):
        assert "Play can end at a dead end" in str(solution).splitlines()[0]


class Crossing(Game):
    """The bridge costs 10. The ford costs 1, but leads nowhere."""

    players = 1

    def start(self):
        return "bank"

    def moves(self, place):
        return ["bridge", "ford"] if place == "bank" else []

    def play(self, place, way):
        return way

    def reward(self, place, way):
        return -10 if way == "bridge" else -1

    def outcome(self, place):
        return (0,) if place == "bridge" else None


def test_a_policy_that_fails_more_often_is_not_said_to_gain():
    solution = solve(Crossing(), fix={0: "random"})
    assert (solution.fixed[0].free_value, solution.fixed[0].cost) == ((-10,), None)
    assert "gains" not in str(solution)
    assert solve(Crossing(), fix={0: "bridge"}).fixed[0].cost == 0
