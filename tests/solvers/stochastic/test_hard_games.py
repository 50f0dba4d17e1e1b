"""Games built to catch a solver out: stalling, infinite totals, long odds, and no optimal strategy."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import frozen

from gamesolve import CHANCE, SIMULTANEOUS, TIE, LimitError, UnsupportedError, solve
from gamesolve.solvers.stochastic import engine

WIN, LOSS = (1, -1), (-1, 1)
EXACT_OR_NOT = pytest.mark.parametrize("exact", [True, False], ids=["exact", "floats"])


@frozen
class Sketch:
    """A state is a name in `rows`, or its own outcome. A row is who moves, and where each move leads."""

    rows: dict
    players: int = 2
    discount: Fraction = 1
    points: dict | None = None

    def start(self):
        return next(iter(self.rows))

    def turn(self, state):
        return self.rows[state][0]

    def moves(self, state):
        return list(self.rows[state][1])

    def play(self, state, move):
        return self.rows[state][1][move]

    def outcome(self, state):
        return None if state in self.rows else state

    @property
    def reward(self):
        return self.points and (lambda state, move: self.points.get(move, 0))


@frozen
class Walk:
    """A fair walk from the middle to either end. A player may wait, or stake 1 or 2."""

    length: int
    cost: int = 0
    players = 1

    def start(self):
        return self.length // 2, 0

    def turn(self, state):
        return CHANCE if state[1] else 0

    def moves(self, state):
        place, stake = state
        return (-stake, stake) if stake else (0, 1, 2)[: 1 + min(place, self.length - place)]

    def play(self, state, move):
        return (state[0] + move, 0) if state[1] else (state[0], move)

    def outcome(self, state):
        return None if 0 < state[0] < self.length else (int(state[0] > 0 and not self.cost),)

    @property
    def reward(self):
        return self.cost and (lambda state, move: 0 if state[1] else -self.cost)


@frozen
class Heads:
    """Toss until `run` heads come in a row, which wins, or settle for a half."""

    run: int
    players = 1

    def start(self):
        return 0

    def turn(self, state):
        return CHANCE if state else 0

    def moves(self, state):
        return "HT" if state else ("toss", "settle")

    def play(self, state, move):
        return {"T": 0, "settle": -1}.get(move, state + 1)

    def outcome(self, state):
        return {-1: (Fraction(1, 2),), self.run + 1: (1,)}.get(state)


def joint(matrix):
    cells = product(enumerate(matrix), range(len(matrix[0])))
    return SIMULTANEOUS, {(row, column): own[column] for (row, own), column in cells}


def covers(solution, figure, truth):
    return abs(Fraction(figure) - truth) <= (solution.error or 0) * max(1, abs(truth))


@pytest.fixture
def floats_alone(monkeypatch):
    monkeypatch.setattr(engine, "MOST_EXACT_MOVES", -1)


@EXACT_OR_NOT
def test_a_winner_who_could_wait_gets_on_with_it(exact):
    game = Sketch({"a": (0, {"wait": "a", "toss": "b"}), "b": (CHANCE, {"again": "a", "win": WIN})})
    solution = solve(game, exact=exact)
    assert (solution.winner, solution.best_moves) == (0, ("toss", "wait"))
    assert solution.strategies == ({"toss": 1}, {})
    assert (solution.endless_probability, solution.expected_moves) == (0, 4)


@EXACT_OR_NOT
def test_a_loser_who_can_wait_does_so_for_ever(exact):
    rows = {"a": (0, {"toss": "b", "wait": "a"}), "b": (CHANCE, {1: WIN, 2: LOSS, 3: LOSS})}
    solution = solve(Sketch(rows), exact=exact)
    assert (solution.value, solution.best_moves) == ((0, 0), ("wait",))
    assert (solution.endless_probability, solution.tie_probability, solution.expected_moves) == (1, 0, None)


@EXACT_OR_NOT
def test_endless_play_splits_a_constant_total(exact):
    rows = {"a": (CHANCE, {1: "b", 2: (10, 0)}), "b": (0, {"give up": (0, 10), "wait": "b"})}
    solution = solve(Sketch(rows), exact=exact)
    assert (solution.value, solution.endless_probability) == ((7.5, 2.5), 0.5)


@EXACT_OR_NOT
def test_a_tie_comes_before_endless_play(exact):
    rows = {"a": (0, {"wait": "a", "risk": "b", "agree": TIE}), "b": (CHANCE, {1: "c", 2: TIE})}
    solution = solve(Sketch({**rows, "c": (1, {"wait": "c"})}), exact=exact)
    assert (solution.best_moves[0], solution.best_moves[-1], solution.tie_probability) == ("agree", "risk", 1)


@EXACT_OR_NOT
@pytest.mark.parametrize("order", [1, -1])
def test_waiting_beats_a_fair_gamble_whose_loss_comes_before_its_gain(order, exact):
    rows = {
        "a": (0, dict([("toss", "b"), ("wait", "a")][::order])),
        "b": (CHANCE, {1: "b", 2: LOSS, 3: "c", 4: "c"}),
        "c": (0, {"back": "d", "take": (Fraction(1, 2), Fraction(-1, 2))}),
        "d": (1, {"agree": TIE, "again": "a"}),
    }
    solution = solve(Sketch(rows), exact=exact)
    assert (solution.value, solution.strategies[0]) == ((0, 0), {"wait": 1})


@EXACT_OR_NOT
def test_equal_gambles_keep_their_order_but_sure_wins_hurry(exact):
    rows = {"a": (0, {"slow": "b", "quick": "c"}), "b": (1, {"on": "c"})}
    gamble = solve(Sketch({**rows, "c": (CHANCE, {1: WIN, 2: WIN, 3: LOSS})}), exact=exact)
    assert [move.rank for move in gamble.moves] == [0, 0]
    assert (gamble.best_moves, gamble.plies) == (("slow", "quick"), 3)
    sure = solve(Sketch({**rows, "c": (CHANCE, {1: WIN, 2: WIN})}), exact=exact)
    assert (sure.best_moves, sure.plies) == (("quick", "slow"), 2)


@EXACT_OR_NOT
def test_a_trap_that_best_play_avoids_has_no_value(exact):
    rows = {"a": (0, {"in": "trap", "out": (0,)}), "trap": (0, {"pace": "trap"})}
    solution = solve(Sketch(rows, 1, points={"in": 100, "pace": -1, "out": -3}), exact=exact)
    assert (solution.value, solution.best_moves, solution.exact) == ((-3,), ("out",), exact)
    assert [move.value for move in solution.moves] == [None, (-3,)]
    assert "keeps scoring" in str(solution)
    assert "keeps scoring" in str(solution.at("trap"))


@EXACT_OR_NOT
@pytest.mark.parametrize(
    "points", [{"go": 1}, {"go": 1, "back": -1, "stop": -5}], ids=["infinite", "swinging"]
)
def test_a_total_that_does_not_settle_is_refused(points, exact):
    rows = {"a": (0, {"go": "b", "stop": (0,)}), "b": (0, {"back": "a"})}
    with pytest.raises(UnsupportedError, match=r"state 'a' .* keeps scoring"):
        solve(Sketch(rows, 1, points=points), exact=exact)


@EXACT_OR_NOT
def test_a_discount_makes_it_finite(exact):
    rows = {"a": (0, {"stop": (3,), "go": "a"})}
    solution = solve(Sketch(rows, 1, Fraction(9, 10), {"go": 1}), exact=exact)
    assert covers(solution, solution.value[0], 10)
    assert (solution.best_moves, solution.endless_probability) == (("go",), 1)


@pytest.mark.parametrize(("length", "cost"), [(4000, 0), (1600, 1)])
def test_a_long_fair_walk(length, cost, floats_alone):
    solution, stakes = solve(Walk(length, cost), exact=False), (length // 4) ** 2
    assert solution.error <= 1e-9
    assert covers(solution, solution.value[0], -stakes if cost else Fraction(1, 2))
    assert covers(solution, solution.expected_moves, 2 * stakes)
    assert solution.strategies == ({"2": 1},)


def test_odds_too_long_for_floats_are_left_to_fractions():
    for exact in (None, False):
        solution = solve(Heads(80), exact=exact)
        assert (solution.value, solution.winner, solution.best_moves) == ((1,), 0, ("toss",))
        assert covers(solution, solution.expected_moves, 3 * 2**80 - 2)


def test_floats_own_up_to_odds_that_are_too_long(floats_alone):
    solution = solve(Heads(80), exact=False)
    assert covers(solution, solution.value[0], 1)
    assert solution.error <= 1e-9 or any("did not close" in note for note in solution.notes)


def test_numbers_that_no_float_holds(monkeypatch):
    game = Sketch({"a": (0, {"toss": "b", "stop": (0,)}), "b": (CHANCE, {1: "a", 2: (10**400,)})}, 1)
    assert solve(game, exact=False).value == (10**400,)
    monkeypatch.setattr(engine, "MOST_EXACT_MOVES", -1)
    with pytest.raises(LimitError, match="--exact"):
        solve(game, exact=False)


def test_three_players_may_choose_between_cycles_and_on_one():
    rows = {
        "a": (0, {"pass": "b", "stop": (1, 0, 0)}),
        "b": (1, {"toss": "c", "stop": (0, 1, 0)}),
        "c": (CHANCE, {1: "b", 2: (3, 3, 0), 3: (0, 0, 9)}),
    }
    assert solve(Sketch(rows, 3)).value == (Fraction(3, 2), Fraction(3, 2), Fraction(9, 2))
    rows["c"][1][1] = "a"
    contested = solve(Sketch(rows, 3))
    assert contested.value == (Fraction(3, 2), Fraction(3, 2), Fraction(9, 2))
    assert "one equilibrium" in contested.notes[0]
    assert solve(Sketch(rows, 3), fix={1: "toss"}).value == (Fraction(3, 2), Fraction(3, 2), Fraction(9, 2))


@EXACT_OR_NOT
@pytest.mark.parametrize(("tie_break", "other"), [("uniform", 3), ("first", 2), ("last", 4)])
def test_a_tie_break_never_goes_round_in_circles(tie_break, other, exact):
    rows = {"a": (0, {"wait": "a", "x": "b", "y": (1, 4)}), "b": (CHANCE, {1: (1, 1), 2: (1, 3)})}
    solution = solve(Sketch(rows), tie_break=tie_break, exact=exact)
    assert solution.value == pytest.approx((1, other))
    assert any("tie-break mattered" in note for note in solution.notes)


def test_a_stage_whose_equilibria_pay_differently_is_refused():
    game = Sketch({"a": joint([["b", (1, 0)], [(0, 0), (2, 2)]]), "b": joint([[(1, 1), TIE], [TIE, (1, 1)]])})
    with pytest.raises(UnsupportedError, match="stage at 'b' has equilibria with different payoffs"):
        solve(game)
    assert solve(game, fix={1: "random"}).value == (1, 1)


def test_a_game_with_no_optimal_strategy():
    """Ferguson, Game Theory, II.6.3."""
    solution = solve(Sketch({"g": joint([["g", WIN], [WIN, TIE]])}))
    assert solution.error <= 1e-9
    assert covers(solution, solution.value[0], 1)
    assert 0 < solution.strategies[0]["1"] <= solution.error
    assert [note[:8] for note in solution.notes if "no optimal strategy" in note] == ["Player 1"]


def test_a_rare_move_that_is_optimal_is_kept_without_a_note():
    solution = solve(Sketch({"g": joint([[(10**5, -(10**5)), TIE, "g"], [TIE, WIN, (5, -5)]])}))
    assert solution.strategies[0]["0"] == pytest.approx(1 / (10**5 + 1))
    assert not any("no optimal" in note for note in solution.notes)


def test_an_irrational_value():
    game = Sketch({"g": joint([["g", TIE], [TIE, WIN]])}, discount=Fraction(1, 2), points={(0, 0): WIN})
    solution = solve(game)
    low, high = (Fraction(solution.value[0]) + side * Fraction(solution.error) for side in (-1, 1))
    # v = ab / (a + b), with a = 1 + v / 2 and b = 1 / 2.
    assert 2 * low**2 + 5 * low - 2 < 0 < 2 * high**2 + 5 * high - 2
    assert solution.error <= 1e-9
    with pytest.raises(UnsupportedError, match="irrational"):
        solve(game, exact=True)


def test_rock_paper_scissors_until_someone_wins():
    solution = solve(Sketch({"g": joint([["g", LOSS, WIN], [WIN, "g", LOSS], [LOSS, WIN, "g"]])}))
    assert solution.value == (0, 0)
    assert solution.strategies[1] == pytest.approx(dict.fromkeys("012", 1 / 3))
    assert covers(solution, solution.expected_moves, Fraction(3, 2))
    assert solution.win_probability == pytest.approx((0.5, 0.5))


def test_a_bound_that_does_not_close_says_so_and_still_holds():
    """Hansen, Koucky and Miltersen's Purgatory: the value is 1, but needs doubly exponential patience."""
    rows = {
        step: joint([[step + 1 if step < 6 else WIN, 0], [LOSS, step + 1 if step < 6 else WIN]])
        for step in range(7)
    }
    solution = solve(Sketch(rows))
    assert covers(solution, solution.value[0], 1)
    assert solution.error > 1e-9
    assert any("did not close" in note for note in solution.notes)


def test_the_repeated_dilemma_unravels():
    paid = {(0, 0): (3, 3), (0, 1): (0, 5), (1, 0): (5, 0), (1, 1): (1, 1)}
    rows = {left: joint([[left - 1 or TIE] * 2] * 2) for left in (3, 2, 1)}
    solution = solve(Sketch(rows, points=paid))
    assert (solution.value, solution.strategies) == ((3, 3), ({"1": 1}, {"1": 1}))
    with pytest.raises(UnsupportedError, match="simultaneous moves on a cycle"):
        solve(Sketch({1: joint([[1] * 2] * 2)}, discount=Fraction(9, 10), points=paid))


def test_a_stage_whose_one_equilibrium_is_mixed():
    inspection = joint([[(2, 0), (0, 1)], [(0, 2), (1, 0)]])
    solution = solve(Sketch({"a": (0, {"in": "b", "out": (Fraction(1, 2), 5)}), "b": inspection}))
    assert (solution.value, solution.best_moves) == ((Fraction(2, 3), Fraction(2, 3)), ("in",))
    assert solution.after("in").strategies[0] == {"0": Fraction(2, 3), "1": Fraction(1, 3)}


def test_the_weakest_of_three_duellists_fires_in_the_air():
    skills, rows = (Fraction(1, 4), Fraction(1, 2), 1), {}

    def turn_after(standing, seat):
        if len(standing) == 1:
            return tuple(int(each in standing) for each in range(3))
        return f"{standing} {min(standing, key=lambda each: (each - seat - 1) % 3)}"

    for standing in ((0, 1, 2), (0, 1), (0, 2), (1, 2)):
        for seat in standing:
            aims = {other: f"{standing} {seat} at {other}" for other in standing if other != seat}
            rows[f"{standing} {seat}"] = seat, {**aims, "air": turn_after(standing, seat)}
            for other, shot in aims.items():
                left = tuple(each for each in standing if each != other)
                faces = {face: left if face < 4 * skills[seat] else standing for face in range(4)}
                rows[shot] = CHANCE, {face: turn_after(after, seat) for face, after in faces.items()}
    solution = solve(Sketch(rows, 3))
    assert solution.best_moves == ("air",)
    assert solution.value == (Fraction(13, 40), Fraction(3, 10), Fraction(3, 8))


def test_a_cycle_with_no_pure_equilibrium_is_refused():
    """Each would wait just if the next one stopped, which three in a ring cannot all do."""
    paid = [(1, 0, 3), (3, 1, 0), (0, 3, 1)]
    rows = {seat: (seat, {"stop": paid[seat], "wait": (seat + 1) % 3}) for seat in range(3)}
    with pytest.raises(UnsupportedError, match="no equilibrium was found"):
        solve(Sketch(rows, 3))
