"""Beliefs and perfect Bayesian equilibria, against textbook examples and a search of every continuation."""

from fractions import Fraction
from itertools import product
from math import prod
from operator import add, mul

import pytest
from attrs import frozen
from scipy.optimize import linprog
from tree_oracles import Oracle, RandomHidden

from gamesolve import CHANCE, SIMULTANEOUS, Game, GameTree, load, solve
from gamesolve.results.positions import tree_node
from gamesolve.solvers.trees import refinement
from gamesolve.solvers.trees.beliefs import Assessment


class BeliefOracle(Oracle):
    """It also keeps the complete plays through each node of each set."""

    def __init__(self, game):
        self.nodes = {}
        super().__init__(game)

    def _walk(self, state, pasts, chance, scored, weight, chosen=()):
        game, first = self.game, len(self.plays)
        super()._walk(state, pasts, chance, scored, weight, chosen)
        if game.outcome(state) is None and (turn := game.turn(state)) != CHANCE:
            seat = len(chosen) if turn == SIMULTANEOUS else turn
            nodes = self.nodes.setdefault((seat, (pasts[seat], game.observe(state, seat))), {})
            mass, plays = nodes.get((state, tuple(pasts)), (0, []))
            nodes[state, tuple(pasts)] = mass + chance, plays + self.plays[first:]

    def judge(self, behaviour):
        """Checks the beliefs at every set, and says whether each set has some."""
        chances = [
            {
                (memory, move): chance
                for memory, local in zip(sets, own, strict=True)
                for move, chance in zip(local.moves, local.probabilities, strict=True)
            }
            for sets, own in zip(self.sets, behaviour, strict=True)
        ]
        for seat, own in enumerate(behaviour):
            for memory, local in zip(self.sets[seat], own, strict=True):
                self._check(seat, self.nodes[seat, memory], chances, local.beliefs)
        return all(local.beliefs for own in behaviour for local in own)

    def _check(self, seat, nodes, chances, beliefs):
        reaches, played, onward = [], [], []
        for place, ((_, pasts), (mass, plays)) in enumerate(nodes.items()):
            reaches.append(mass * prod(chances[s][step] for s in self.seats for step in pasts[s]))
            played.append(0)
            for chance, payoffs, whole in plays:
                later = [whole[s][len(pasts[s]) :] for s in self.seats]
                odds = [prod(chances[s][step] for step in later[s]) for s in self.seats]
                amount = chance / mass * payoffs[seat] * prod(odds[:seat] + odds[seat + 1 :])
                played[place] += amount * odds[seat]
                onward.append((later[seat], [amount * (at == place) for at in range(len(nodes))]))
        gains = [
            [a - b for a, b in zip(each, played, strict=True)] for each in _all_payoffs(onward, len(nodes))
        ]
        if any(reaches):
            assert list(beliefs) == [each / sum(reaches) for each in reaches]
        if beliefs:
            assert len(beliefs) == len(nodes) and min(beliefs) >= 0 and sum(beliefs) == 1
            assert max(sum(map(mul, beliefs, each)) for each in gains) <= 0
        else:
            ones = [1] * len(nodes)
            assert linprog(ones, gains, [0] * len(gains), [ones], [1]).status == 2


def _all_payoffs(plays, size):
    """What each pure strategy gets at each node, from plays with the choices that they still need."""
    total, by_set = [0] * size, {}
    for steps, amounts in plays:
        if steps:
            by_set.setdefault(steps[0][0], {}).setdefault(steps[0][1], []).append((steps[1:], amounts))
        else:
            total = list(map(add, total, amounts))
    options = [set().union(*(_all_payoffs(each, size) for each in own.values())) for own in by_set.values()]
    return {tuple(map(sum, zip(total, *picked, strict=True))) for picked in product(*options)}


def random_game(seed, **more):
    return RandomHidden(seed, scored=seed % 3 == 0, discount=Fraction(1, 2) if seed % 2 else 1, **more)


@pytest.mark.parametrize(
    ("players", "opposed", "depth"), [(2, False, 3), (3, False, 3), (2, True, 4), (1, True, 4)]
)
def test_beliefs_support_the_moves_and_are_missing_only_where_none_would(players, opposed, depth):
    verdicts = set()
    for seed in range(14):
        solution = solve(game := random_game(seed, players=players, opposed=opposed, depth=depth))
        oracle = BeliefOracle(game)
        if solution.exact:
            assert oracle.judge(solution.behaviour)
            for each in (solution.equilibria or ())[-3:]:
                assert each.perfect_bayesian == oracle.judge(each.behaviour)
                verdicts.add(each.perfect_bayesian)
    assert opposed or verdicts == {True, False}


def dominated_threat():
    """Gibbons, Game Theory for Applied Economists, figure 4.1.1."""
    left, middle = (("2", "h", {"L'": a, "R'": b}) for a, b in [((2, 1), (0, 0)), ((0, 2), (0, 1))])
    return GameTree(("1", {"R": (1, 3), "L": left, "M": middle}))


def horse():
    def third(left, right):
        return "3", "h", {"L": left, "R": right}

    second = "2", {"d": third((4, 4, 0), (0, 0, 1)), "c": (1, 1, 1)}
    return GameTree(("1", {"D": third((3, 3, 2), (0, 0, 0)), "C": second}), names=["1", "2", "3"])


def signalling():
    """The same book, figure 4.2.2."""

    def sender(kind, *paid):
        replies = {m: ("Receiver", m, {"u": u, "d": d}) for m, (u, d) in zip("LR", paid, strict=True)}
        return "Sender", kind, replies

    first = sender("t1", ((1, 3), (4, 0)), ((2, 1), (0, 0)))
    return GameTree((CHANCE, {"t1": first, "t2": sender("t2", ((2, 4), (0, 1)), ((1, 0), (1, 2)))}))


@pytest.mark.parametrize(("game", "value"), [(dominated_threat(), (2, 1)), (horse(), (1, 1, 1))])
def test_the_one_perfect_bayesian_equilibrium_comes_first(game, value):
    solution = solve(game)
    first, *others = solution.equilibria
    assert (first.value, first.perfect_bayesian) == (value, True)
    assert others and not any(each.perfect_bayesian for each in others)
    assert "subgame" not in str(solution)


def test_no_move_is_as_good_where_no_belief_supports_the_play():
    solution = solve(dominated_threat())
    (own,) = tree_node(solution).tree.sets[1]
    assert [tree_node(solution).decision(own, number).as_good for number in range(3)] == [set()] * 3
    listed = solution.to_dict()["equilibria"]
    assert [each["behaviour"][1][0]["beliefs"] for each in listed] == [["1", "0"], None, None]
    assert [each["perfect_bayesian"] for each in listed] == [True, False, False]


def test_values_off_the_path_go_by_the_beliefs_shown():
    solution = solve(horse())
    (own,) = tree_node(solution).tree.sets[2]
    decision = tree_node(solution).decision(own)
    assert decision.worths == [2 * decision.beliefs[0], decision.beliefs[1]]
    assert "any chance of D from 0 to 1/3 would do" in str(solution)


def test_pooling_and_separating_are_named():
    text = str(solve(signalling()))
    assert (
        "perfect Bayesian, pooling on L, pays 3/2" in text and "perfect Bayesian, separating, pays 2" in text
    )
    assert "any chance of t1 from 0 to 2/3 would do" in text


def test_a_belief_is_plain_where_only_the_seats_own_move_keeps_play_away():
    text = " ".join(str(solve("monty-hall")).split())
    assert "picked 2, shown 3: the car is behind door 1 (2/3), the car is behind door 2 (1/3) picked" in text
    assert "never comes here" not in text


def test_a_belief_is_not_plain_where_another_seat_keeps_play_away_too():
    def guess(*paid):
        return "1", "guessing", dict(zip("ab", paid, strict=True))

    hiding = "2", {"x": guess((1, 0), (0, 0)), "y": guess((0, 0), (1, 0)), "stop": (0, 1)}
    solution = solve(GameTree(("1", {"out": (2, 2), "in": hiding})))
    solved = tree_node(solution).solved
    for outlook in solved.outlooks:
        x, y, _ = outlook.behaviours[1][solved.tree.sets[1][0].span]
        assert outlook.could_reach(solved.tree.sets[0][1]) == bool(x or y)
    assert "; play never comes here, and any chance of x from" in str(solution)


def test_a_count_of_equilibria_does_not_read_as_the_number_of_one():
    assert "Only one is perfect Bayesian" in str(solve(horse()))


def test_a_save_keeps_the_beliefs(tmp_path):
    solution = solve(game := signalling(), save=tmp_path / "kept")
    assert load(tmp_path / "kept", game).equilibria == solution.equilibria


def test_the_limit_of_trembles_is_perfect_bayesian(monkeypatch):
    monkeypatch.setattr(refinement, "_MOST_PASSES", 0)
    verdicts = []
    for seed in range(12):
        solved = tree_node(solve(random_game(seed, opposed=False, depth=3))).solved
        for profile in refinement.refinements(solved.tree, {}, [solved.equilibria[0].behaviours]):
            verdicts.append(Assessment(solved.tree, profile, set()).is_perfect_bayesian)
    assert len(verdicts) > 5 and all(verdicts)


def test_three_players_get_one_though_no_pure_equilibrium_is():
    solution = solve(game := random_game(201, players=3, opposed=False, depth=3))
    assert BeliefOracle(game).judge(solution.behaviour)


@frozen
class Signal(Game):
    """One partner sees a card and signals. Both score if the other names it."""

    cards: int
    signals: int

    def start(self):
        return ()

    def turn(self, past):
        return (CHANCE, 0, 1)[len(past)]

    def moves(self, past):
        return range(self.signals if len(past) == 1 else self.cards)

    def play(self, past, move):
        return *past, move

    def observe(self, past, seat):
        return past[seat]

    def outcome(self, past):
        return (int(past[0] == past[2]),) * 2 if len(past) == 3 else None


@pytest.mark.parametrize(("cards", "signals"), [(2, 2), (4, 4), (6, 3), (7, 7)])
def test_a_team_uses_every_signal(cards, signals):
    solution = solve(Signal(cards, signals))
    best = solution.equilibria[0]
    assert best.value == (Fraction(signals, cards),) * 2 and best.perfect_bayesian
    assert ("may pay more" in str(solution)) == (cards == 7)


@frozen
class RandomTeam(RandomHidden):
    def _payoffs(self, *keys):
        return super()._payoffs(*keys)[:1] * self.players


def test_no_pure_profile_pays_a_team_more(monkeypatch):
    monkeypatch.setattr("gamesolve.solvers.trees.reduced._MOST_CELLS", 0)
    for seed in range(10):
        oracle = Oracle(game := RandomTeam(seed, depth=3, opposed=False))
        plays = [
            (pasts[0] + tuple(((1, m), x) for m, x in pasts[1]), [p * v[0]]) for p, v, pasts in oracle.plays
        ]
        steps = list({step[0]: None for past, _ in plays for step in past if step[0][0] == 1})
        best = max(
            max(_all_payoffs(_consistent(plays, dict(zip(steps, picked, strict=True))), 1))
            for picked in product(*(oracle.sets[1][memory] for _, memory in steps))
        )
        solution = solve(game)
        assert (solution.equilibria or [solution])[0].value == best * 2


def _consistent(plays, chosen):
    """The plays that one seat's pure strategy allows, with only the other's choices left."""
    return [
        ([step for step in past if step[0] not in chosen], paid)
        for past, paid in plays
        if all(chosen.get(memory, move) == move for memory, move in past)
    ]


class Dictator(Game):
    def start(self):
        return None

    def moves(self, given):
        return range(3)

    def play(self, given, move):
        return move

    def outcome(self, given):
        return None if given is None else (4 - given, 3 * given)


def test_one_choice_is_not_called_subgame_perfect():
    assert "This is a Nash equilibrium" in str(solve(Dictator()))
    assert "subgame-perfect" in str(solve("centipede"))
