"""Games of chance in tiers, against fractions on one graph, and against published figures."""

from fractions import Fraction

import pytest
from attrs import frozen
from hypothesis import settings

import gamesolve
from gamesolve import CHANCE, Game, GameSolveError, load, solve
from gamesolve.files.saves.journal import SaveJournal
from gamesolve.games.pig import Pig
from gamesolve.graph import exploration
from gamesolve.graph.turns.planning import Planner
from gamesolve.progress import watch_progress
from gamesolve.results.positions import table_of
from gamesolve.solvers.turns import tasks
from tests.as_written.ur import Ur
from tests.as_written.yahtzee_full import Yahtzee
from tests.seeded_games import every_position

IN_TIERS = {"memory": 10**9, "compiled": True}
ROW, ROWS = 4, 4


def luck(state, purpose, sides):
    number = (state[0] * 7919 + (state[1] * ROW + state[2]) * 104729 + purpose * 1299709) % 1000003
    return number * number % 1000003 % sides


@frozen
class Dice(Game):
    """A state is (seed, row, column, roll). The seed settles who chooses, and where that leads."""

    seed: int

    def start(self):
        return self.seed, 0, 0, 0

    def turn(self, state):
        return luck(state, state[3], self.players) if state[3] else CHANCE

    def moves(self, state):
        return range(1 + luck(state, 4 + state[3], 3))

    def probability(self, state, move):
        count = len(self.moves(state))
        return 2 * (move + 1) / (count * (count + 1))

    def play(self, state, move):
        seed, row, column, roll = state
        if not roll:
            return seed, row, column, move + 1
        # The first roll always leads on, so play ends. With some seeds the others may stay in the row.
        rise = 1 if roll == 1 else luck(state, 10 + 3 * roll + move, 2) + seed % 2
        return seed, min(ROWS, row + rise), luck(state, 30 + 3 * roll + move, ROW), 0

    def outcome(self, state):
        if state[1] < ROWS:
            return None
        lead = luck(state, 50, 2 + state[0] % 3) * 2 - 1 - state[0] % 3
        return (lead, -lead) if state[0] % 5 else (lead, 3 - lead)


@frozen
class WithStakes(Dice):
    def reward(self, state, move):
        stake = (luck(state, 60 + 3 * state[3] + move, 4) - 1) / 2 if state[0] % 7 else 0
        return stake, -stake


@frozen
class SharingAPot(Dice):
    """Each row that is passed pays a point to someone, so the total that is left varies."""

    def reward(self, state, move):
        points = self.play(state, move)[1] - state[1]
        return (points, 0) if luck(state, 70 + move, 2) else (0, points)


@frozen
class Alone(Dice):
    players = 1

    def outcome(self, state):
        return None if state[1] < ROWS else (luck(state, 50, 3) - 1,)

    def tier(self, state):
        return state[1] // 2


def is_in_tiers(solution):
    answers = table_of(solution).answers
    return answers.graph is None and answers.layers is not None


def assert_agree(solved, exact):
    def assert_close(one, other):
        if isinstance(other, tuple):
            for pair in zip(one, other, strict=True):
                assert_close(*pair)
        elif other in (None, 0, 1) and not isinstance(one, float):
            assert one == other
        else:
            assert abs(Fraction(one) - other) <= solved.error * max(1, abs(other))

    assert is_in_tiers(solved)
    assert solved.states == exact.states
    assert solved.error < 1e-10
    found, truths = every_position(solved), every_position(exact)
    plays_alike = all(found[where].strategies == truth.strategies for where, truth in truths.items())
    # Beside a cycle, equal gambles may be ranked as they are on it.
    assert plays_alike or table_of(solved).answers.layers(None).may_cycle
    for where, truth in truths.items():
        own = found[where]
        assert_close(own.value, truth.value)
        for move in own.best_moves or ():
            assert truth.after(move).value == truth.value
        if plays_alike:
            assert (own.winner, own.plies) == (truth.winner, truth.plies)
            for name in ("win_probability", "tie_probability", "expected_moves"):
                assert_close(getattr(own, name), getattr(truth, name))


@pytest.mark.parametrize("kind", [Dice, WithStakes, SharingAPot, Alone])
def test_every_position_of_a_random_game(kind):
    for seed in range(1000, 1000 + settings().max_examples // 8):
        assert_agree(solve(kind(seed), **IN_TIERS), solve(kind(seed), exact=True, compiled=False))


def test_many_chunks_give_the_same_figures_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(tasks, "EDGES_IN_A_CHUNK", 3000)
    alone, shared = (solve(Ur(2), threads=threads, **IN_TIERS) for threads in (1, 3))
    assert alone.win_probability[0] == pytest.approx(0.5185729075, abs=1e-10)
    assert (alone.value, alone.expected_moves, alone.states) == (shared.value, shared.expected_moves, 154_670)


def test_yahtzee_stores_only_the_start_of_each_turn():
    solution = solve(Yahtzee(("6", "house", "yahtzee")), **IN_TIERS)
    assert solution.value[0] == pytest.approx(34.4912048426, abs=1e-10)
    layers = table_of(solution).answers.layers(None).layers
    assert (solution.states, sum(layer.keys[0].shape[0] for layer in layers)) == (35_322, 42)


def test_a_large_game_goes_into_tiers_unasked(monkeypatch):
    monkeypatch.setattr(exploration, "EDGES_WORTH_TURNS", 100_000)
    assert is_in_tiers(solve(Ur(2), compiled=True))


@pytest.mark.parametrize("after", [[], [1], [1, 0, 0]])
def test_the_root_may_be_within_a_turn(after):
    game = Dice(28)
    assert_agree(solve(game, after=after, **IN_TIERS), solve(game, after=after, exact=True, compiled=False))


@frozen
class Trapdoor(Game):
    """A long walk by dice, in which a rare roll breaks what random plays suggest."""

    trap: str

    def start(self):
        return 0, 0, 0

    def turn(self, state):
        return 0 if state[2] else CHANCE

    def moves(self, state):
        return [0, 1] if state[2] else [1, 2, 3]

    def play(self, state, move):
        square, side, roll = state
        if (square, side, roll, move) == (5, 1, 3, 1) and self.trap:
            return (2, 0, 0) if self.trap == "falls" else (6, 1, 1)
        return (square + 1, (side + roll * move) % 3, 0) if roll else (square, side, move)

    def outcome(self, state):
        return None if state[0] < 8 else (1, -1) if state[1] == 1 else (-1, 1)


@pytest.mark.parametrize("trap", ["falls", "leaves the turn"])
def test_a_move_that_breaks_the_plan_leads_to_another(trap, monkeypatch):
    sample, lessons = Planner._random_moves, []

    def without_the_trap(planner, root):
        before, after = sample(planner, root)
        kept = [planner.expander.form.state(key) != (5, 1, 3) for key in before]
        return before[kept], after[kept]

    learn = Planner.learn
    monkeypatch.setattr(Planner, "_random_moves", without_the_trap)
    monkeypatch.setattr(Planner, "learn", lambda *given: lessons.append(learn(*given)))
    solved, exact = solve(Trapdoor(trap), **IN_TIERS), solve(Trapdoor(trap), exact=True, compiled=False)
    assert lessons and is_in_tiers(solved) and solved.states == exact.states
    assert solved.value[0] == pytest.approx(exact.value[0], abs=solved.error)


@frozen
class Waiting(Dice):
    """Whoever chooses may wait instead, for ever."""

    def moves(self, state):
        return [*super().moves(state), 9] if state[3] else super().moves(state)

    def play(self, state, move):
        return state if move == 9 else super().play(state, move)


@frozen
class OwnPoints(Dice):
    """Only a rare move shows that the total is not constant."""

    def reward(self, state, move):
        return (1, 0) if state[1:] == (3, 0, 1) else (0, 0)


@pytest.mark.parametrize("game", [Waiting(2), OwnPoints(2)])
def test_what_cannot_be_proved_goes_back_to_one_graph(game, monkeypatch):
    sample = Planner._random_moves
    monkeypatch.setattr(Planner, "_random_moves", lambda *given: (sample(*given), given[0].totals.clear())[0])
    solved = solve(game, **IN_TIERS)
    assert not is_in_tiers(solved)
    assert solved.value == solve(game, compiled=False).value


def test_a_fault_names_its_state():
    @frozen
    class Faulty(Dice):
        def outcome(self, state):
            return None if state[1] < ROWS else (1 // (state[1] - ROWS), 0)

    with pytest.raises(GameSolveError, match=r"(?s)ZeroDivisionError.*\(1, 4, \d, 0\)"):
        solve(Faulty(1), **IN_TIERS)


def test_pig_spills_saves_and_resumes(tmp_path, monkeypatch):
    game, record, records = Pig(7), SaveJournal.record, []
    exact = solve(game, exact=True)

    def interrupted(journal, notes, layers):
        record(journal, notes, layers)
        records.append(sum(bool(layer.scores) for layer in layers))
        if len(records) == 3 or records[-1] == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(SaveJournal, "record", interrupted)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            solve(game, save=tmp_path, memory=1, compiled=True)
    stages = []
    with watch_progress(lambda *report: stages.append(report)):
        solve(game, save=tmp_path, memory=1, compiled=True)
    assert records.count(1) == 1
    assert "Listing states" not in {stage for stage, *_ in stages}
    assert not list(tmp_path.glob("*/*.exits"))
    assert_agree(load(tmp_path), exact)


def test_the_questions_that_need_every_position():
    solved, exact = solve(Dice(28), **IN_TIERS), solve(Dice(28), exact=True, compiled=False)
    assert len(list(solved.positions())) == len(list(exact.positions()))
    assert gamesolve.visits(solved).expected == pytest.approx(gamesolve.visits(exact).expected)
    scores = gamesolve.score_distribution
    in_tiers, whole = (scores(solve(Pig(6), **how)).probabilities[0] for how in (IN_TIERS, {}))
    assert in_tiers == pytest.approx(whole)


@frozen
class Listed(Game):
    """For each state, its mover, and then each move as the next state and the reward. Play ends at 7."""

    rows: tuple

    def start(self):
        return 0

    def turn(self, state):
        return self.rows[state][0]

    def moves(self, state):
        return range(1, len(self.rows[state]))

    def play(self, state, move):
        return self.rows[state][move][0]

    def reward(self, state, move):
        return self.rows[state][move][1]

    def outcome(self, state):
        return (0, 0) if state == 7 else None


def test_players_need_not_be_opposed_where_play_does_not_reach():
    start = CHANCE, (1, (5, 0)), (2, (6, 0))
    unreached = 0, (7, (4, 0)), (1, (5, 0))
    solved = solve(Listed((start, (1, (7, (0, 5))), (1, (7, (4, 0))), unreached)), **IN_TIERS)
    assert is_in_tiers(solved)
    assert (solved.at(3).value, solved.at(3).best_moves) == ((5, 5), (2,))


def test_a_gamble_is_not_called_sure_because_floats_blur_it():
    stakes = 10**15, 10**15 + 2
    solved = solve(Listed(((CHANCE, *((7, (stake, -stake)) for stake in stakes)),)), **IN_TIERS)
    assert is_in_tiers(solved)
    assert "with payoffs" not in str(solved)
    assert solved.value[0] == 10**15 + 1


@frozen
class Shares(Game):
    """A share is drawn, and then kept or halved. Play never reaches a larger one, where a chance is tiny."""

    players = 1
    most: int

    def start(self):
        return 0, False

    def turn(self, state):
        return 0 if 0 < state[0] <= self.most else CHANCE

    def moves(self, state):
        return [1, 2] if state[0] else range(1, self.most + 1)

    def probability(self, state, move):
        rare = Fraction(1, 10**120)
        return (rare, 1 - rare)[move - 1] if state[0] else Fraction(1, self.most)

    def play(self, state, move):
        return (state[0] * move, True) if 0 < state[0] <= self.most else (move, False)

    def outcome(self, state):
        return (Fraction(10**30, 10**30 * state[0] + 1),) if state[1] else None


def test_numbers_that_floats_cannot_hold():
    """The common denominator of the payoffs is one, and the tiny chance is another."""
    solved = solve(Shares(20), **IN_TIERS)
    assert is_in_tiers(solved)
    assert solved.value[0] == pytest.approx(sum(1 / share for share in range(1, 21)) / 20)
    assert solved.after(3).value[0] == pytest.approx(1 / 3)
    assert solved.at((21, False)).value[0] == pytest.approx(1 / 2)
