"""Known results, what a player may know, and what is refused."""

import csv
from fractions import Fraction
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest
from attrs import frozen
from tree_oracles import Oracle

from gamesolve import (
    CHANCE,
    SIMULTANEOUS,
    Game,
    GameTree,
    InputError,
    JointMoves,
    LimitError,
    RulesError,
    UnsupportedError,
    length_distribution,
    load,
    simulate,
    solve,
)
from gamesolve.games.kuhn_poker import KuhnPoker
from gamesolve.games.leduc_poker import LeducPoker
from gamesolve.solvers.trees import one_piece
from gamesolve.testing import check_game

LEDUC = Fraction(-1454920850547486749701863871533, 16995463438839962469905132501930)


@cache
def solved(name, **fields):
    return solve(name, **fields)


def mixes(behaviour):
    return {local.name: dict(zip(local.moves, local.probabilities, strict=True)) for local in behaviour}


@pytest.mark.parametrize(
    ("name", "fields", "sets", "value"),
    [
        ("kuhn-poker", {}, (6, 6), Fraction(-1, 18)),
        ("kuhn-poker", {"cards": 13}, (26, 26), Fraction(-5, 78)),
        ("leduc-poker", {}, (468, 468), LEDUC),
        ("liars-dice", {"faces": 3}, (96, 96), Fraction(1, 9)),
        ("liars-dice", {"faces": 4}, (512, 512), Fraction(1, 16)),
        ("monty-hall", {}, (7,), Fraction(2, 3)),
        ("monty-hall", {"doors": 5}, (21,), Fraction(4, 15)),
    ],
)
def test_known_values(name, fields, sets, value):
    solution = solved(name, **fields)
    assert (solution.information_sets, solution.value[0], set(solution.regret)) == (sets, value, {0})
    assert solution.exact and solution.equilibria is None


def test_the_second_players_only_optimal_strategy_in_kuhn_poker():
    played = mixes(solve(KuhnPoker()).behaviour[1])
    assert played["holding J, after check"]["bet"] == played["holding Q, after bet"]["call"] == Fraction(1, 3)
    assert played["holding K, after bet"]["call"] == played["holding J, after bet"]["fold"] == 1


def test_past_the_exact_size_the_bound_is_measured(monkeypatch):
    monkeypatch.setattr(one_piece, "MOST_EXACT_SEQUENCES", 100)
    solution = solve(LeducPoker(), tolerance=1e-2)
    assert not solution.exact and 1e-4 < max(solution.regret) <= solution.error <= 1e-2
    assert abs(solution.value[0] - LEDUC) <= solution.error and not solution.notes
    monkeypatch.setattr(one_piece, "_MOST_CELLS", 10**6)
    unfinished = solve("liars-dice", faces=3)
    assert (
        abs(unfinished.value[0] - 1 / 9) <= unfinished.error and "above the tolerance" in unfinished.notes[0]
    )


def test_uniform_play_has_its_known_regrets():
    solution = solve(KuhnPoker(), fix={0: "random", 1: "random"})
    assert solution.regret == (Fraction(3, 8), Fraction(13, 24))
    exploited = solve(KuhnPoker(), fix={1: "random"})
    assert exploited.value[0] == Fraction(1, 2) and exploited.fixed[0].cost == Fraction(5, 9)
    assert solve(KuhnPoker(), fix={1: "best"}).fixed[0].cost == 0


def test_a_strategy_is_given_by_set_or_in_a_file(cli):
    honest = {f"holding {card}": "bet" if card == "K" else "check" for card in "JQK"}
    honest |= {f"holding {card}, after check, bet": {"fold": 1} for card in "JQ"}
    assert solve(KuhnPoker(), fix={0: honest}).value == solve(KuhnPoker(), fix={0: "honest"}).value
    assert solve(KuhnPoker(), fix={0: solve(KuhnPoker()).behaviour[0]}).fixed[0].cost == 0
    with pytest.raises(InputError, match="no information set 'holding A'"):
        solve(KuhnPoker(), fix={0: honest | {"holding A": "bet"}})
    with pytest.raises(InputError, match="does not say what to do at 'holding K, after check, bet'"):
        solve(KuhnPoker(), fix={0: honest | {"holding K": "check"}})
    cli.text("solve kuhn-poker --fix 1=random --write-strategy mine.csv")
    assert cli.json("solve kuhn-poker --fix 1=mine.csv")["value"] == ["1/2", "-1/2"]
    rows = [
        [cell.replace("0.5", "0,5") for cell in row]
        for row in csv.reader(Path("mine.csv").read_text().splitlines())
    ]
    Path("euro.csv").write_text("My strategy\r\n" + "\r\n".join(map(";".join, rows)), "utf-16")
    assert cli.json("solve kuhn-poker --fix 1=euro.csv")["value"] == ["1/2", "-1/2"]
    Path("dates.csv").write_text(Path("mine.csv").read_text().replace("0.5", "02-Jan"))
    assert "line 14: '02-Jan' is a date" in cli.error("solve kuhn-poker --fix 1=dates.csv")


def test_a_policy_that_peeks_is_refused():
    def cheat(hand):
        return KuhnPoker().moves(hand)[hand.cards[0] == "J"]

    with pytest.raises(
        InputError, match=r"seat 1 uses what that seat cannot see.*'J', 'Q'.*'K', 'Q'|'Q', 'J'"
    ):
        solve(KuhnPoker(), fix={1: lambda hand: KuhnPoker().moves(hand)[hand.cards[0] == "Q"]})
    assert solve(KuhnPoker(), fix={0: cheat}).regret[1] == 0


def test_nothing_after_some_moves_depends_on_what_the_mover_cannot_see():
    root = solve(KuhnPoker())
    first, second = (root.after(card, "Q", "bet") for card in "JK")
    for name in ("value", "moves", "best_moves", "strategies", "win_probability", "expected_moves"):
        assert getattr(first, name) == getattr(second, name)
    assert first.strategies[1] == {"fold": Fraction(2, 3), "call": Fraction(1, 3)}
    assert [move.value[1] for move in first.moves] == [-1, -1]
    assert solve("monty-hall", after="1,1,2").value == (Fraction(2, 3),)
    assert solve("monty-hall", after="1,1,2").best_moves == (3,)
    with pytest.raises(UnsupportedError, match="a state alone does not say"):
        root.at(first.state)
    with pytest.raises(UnsupportedError, match="would let the players see"):
        solve(KuhnPoker(), solver="stochastic")


def test_points_that_are_scored_unseen_stay_unseen():
    class Envelope(Game):
        players = 1

        def start(self):
            return 0

        def turn(self, step):
            return CHANCE if step == 0 else 0

        def moves(self, step):
            return [10, 20] if step == 0 else [1, 2]

        def play(self, step, move):
            return step + 1

        def reward(self, step, move):
            return (move,)

        def outcome(self, step):
            return (0,) if step == 2 else None

        def observe(self, step, seat):
            return None

    assert solve(Envelope(), after=[10]).value == solve(Envelope(), after=[20]).value == (17,)
    assert solve(Envelope(), after=[10, 2]).value == (12,)


def test_a_mistake_is_punished_though_it_is_never_made():
    """Going in loses at least 1, so any reply to it is optimal. The reply that wins 5 must be the one."""
    for moves in permutations([("soft", (-1, 1)), ("hard", (-5, 5)), ("mild", (-2, 2))]):
        choice = ("A", "", {"out": (0, 0), "in": ("B", "unsure", dict(moves))})
        solution = solve(GameTree((CHANCE, {"heads": choice, "tails": choice})))
        assert mixes(solution.behaviour[1])["unsure"]["hard"] == 1


def test_nobody_folds_a_sure_winner_anywhere_in_leduc_poker():
    for sets in solved("leduc-poker").behaviour:
        for name, mix in mixes(sets).items():
            if f"board {name[8]}" in name:
                assert not mix.get("fold"), name


def test_entry_has_a_threat_that_is_nash_but_not_subgame_perfect():
    solution = solve("entry")
    assert solution.value == (1, 1) and solution.equilibria_complete
    found = [(e.value, e.behaviour[1][0].probabilities[0], e.subgame_perfect) for e in solution.equilibria]
    assert found == [((1, 1), 0, True), ((0, 2), 1, False), ((0, 2), Fraction(1, 2), False)]


def test_beer_and_quiche_has_only_pooling_equilibria():
    solution = solve("beer-quiche")
    assert solution.value is None and solution.equilibria_complete
    assert {each.value[0] for each in solution.equilibria} == {Fraction(29, 10), Fraction(21, 10)}
    for each in solution.equilibria:
        strong, weak = each.behaviour[0]
        assert strong.probabilities == weak.probabilities and 1 in weak.probabilities


def test_a_subgame_perfect_equilibrium_that_is_not_extreme_is_listed_too():
    def reply(if_left, if_right):
        return ("B", "unsure", {"left": if_left, "right": if_right})

    pennies = ("A", {"left": reply((1, -1), (-1, 1)), "right": reply((-1, 1), (1, -1))})
    solution = solve(GameTree(("A", {"out": (5, 5), "in": pennies})))
    first = solution.equilibria[0]
    assert first.subgame_perfect and first.behaviour[1][0].probabilities == (Fraction(1, 2),) * 2
    assert solution.value == (5, 5) and not any(each.subgame_perfect for each in solution.equilibria[1:])


@frozen
class ThreeAtOnce(Game):
    """Nau, Gomez Canovas and Hansen (2004), section 4: the only equilibrium is irrational."""

    players = 3

    def start(self):
        return ()

    def turn(self, chosen):
        return SIMULTANEOUS

    def moves(self, chosen):
        return JointMoves("TB", "LR", "12")

    def play(self, chosen, moves):
        return moves

    def observe(self, chosen, seat):
        return chosen

    def outcome(self, chosen):
        cells = {"TL1": (3, 0, 2), "TR1": (0, 2, 0), "BL1": (0, 1, 0), "BR1": (1, 0, 0)}
        cells |= {"TL2": (1, 0, 0), "TR2": (0, 1, 0), "BL2": (0, 3, 0), "BR2": (2, 0, 3)}
        return cells.get("".join(chosen))


def test_an_irrational_equilibrium_comes_with_its_regret():
    solution = solve(ThreeAtOnce())
    assert not solution.exact and max(Oracle(ThreeAtOnce()).measure(solution.behaviour)[1]) <= solution.error
    assert solution.error < 1e-12
    assert solution.behaviour[1][0].probabilities[0] == pytest.approx((601**0.5 - 13) / 24)
    with pytest.raises(UnsupportedError, match="simple fractions"):
        solve(ThreeAtOnce(), exact=True)


def test_fractions_with_long_denominators_are_recognised_in_a_tree_too():
    a, b, c = 123_456_789, 987_654_323, 555_555_559

    class Matching(ThreeAtOnce):
        def outcome(self, chosen):
            if not chosen:
                return None
            x, y, z = (move in "BR2" for move in chosen)
            return (x == y) * (a if x else b), (y == z) * (b if y else c), (z != x) * (c if z else a)

    solution = solve(Matching(), exact=True)
    assert solution.solver == "hidden" and solution.behaviour[1][0].probabilities[0] == Fraction(a, a + b)


def test_classroom_standards():
    assert solve("prisoners-dilemma").strategies == ({"defect": 1}, {"defect": 1})
    third = Fraction(1, 3)
    assert {e.value for e in solve("battle-of-the-sexes").equilibria} == {
        (2, 1),
        (1, 2),
        (2 * third, 2 * third),
    }
    assert solve("centipede").value == (4, 1) and solve("centipede").best_moves == ("take",)
    assert solve("ultimatum", pie=10, tie_break="last").value == (9, 1)
    perfect = {
        each.value for each in solve("ultimatum", pie=2, solver="hidden").equilibria if each.subgame_perfect
    }
    assert perfect == {(2, 0), (1, 1), (1, 0)}  # in the last, an offer of 0 is taken half the time


def test_simulation_and_lengths_follow_the_strategies():
    solution = solve(KuhnPoker(), fix={1: "aggressive"})
    estimate = simulate(solution, 4000).value[0]
    assert estimate.low < solution.value[0] < estimate.high
    assert simulate(solve("beer-quiche"), 2000).value[0].mean == pytest.approx(2.9, abs=0.03)
    lengths = length_distribution(solution).probabilities
    assert sum(moves * chance for moves, chance in enumerate(lengths)) == solution.expected_moves
    with pytest.raises(UnsupportedError, match="cannot tell this history"):
        simulate(solution.after("J", "Q"), 10)


@pytest.mark.parametrize(
    ("name", "options"), [("kuhn-poker", {}), ("beer-quiche", {}), ("kuhn-poker", {"exact": False})]
)
def test_a_save_opens_whole(name, options, tmp_path, monkeypatch):
    solution = solve(name, save=tmp_path, **options)
    monkeypatch.setattr("gamesolve.solvers.trees.equilibria.solve_tree", None)
    assert load(tmp_path).to_dict() == solution.to_dict()
    first = solution.moves[0].label
    assert load(tmp_path, after=[first]).to_dict() == solution.after(first).to_dict()


def test_a_save_notices_that_observe_has_changed(tmp_path):
    class Changeable(KuhnPoker):
        def observe(self, hand, seat):
            return hand.cards[: 2 * (tmp_path / "open").exists()], KuhnPoker.observe(self, hand, seat)

    solve(Changeable(), save=tmp_path / "saved")
    (tmp_path / "open").touch()
    with pytest.raises(InputError, match="what the players see"):
        load(tmp_path / "saved", Changeable())


class Walk(Game):
    players = 1

    def start(self):
        return 0

    def moves(self, total):
        return [1, 2]

    def play(self, total, step):
        return total + step

    def observe(self, total, seat):
        return None


@pytest.mark.parametrize("run", [solve, check_game])
def test_a_cycle_and_unlike_moves_are_refused_with_both_places(run):
    class Round(Walk):
        def play(self, total, step):
            return (total + step) % 3

    class Unlike(KuhnPoker):
        def moves(self, hand):
            return [*KuhnPoker.moves(self, hand), *["peek"] * (hand == (("J", "K"), ()))]

        def play(self, hand, move):
            return KuhnPoker.play(self, hand, "bet" if move == "peek" else move)

    with pytest.raises(
        UnsupportedError, match="state 0 comes at the start, and again after the moves 1, 1, 1"
    ):
        run(Round())
    with pytest.raises(
        RulesError, match=r"moves J, Q, offers check, bet\..*moves J, K, offers check, bet, peek"
    ):
        run(Unlike())


def test_an_observation_that_never_equals_another_is_a_fault():
    class Opaque(KuhnPoker):
        def observe(self, hand, seat):
            return object()

    with pytest.raises(RulesError, match="asked twice"):
        solve(Opaque())


def test_limits():
    with pytest.raises(LimitError, match="far more"):
        solve("liars-dice", faces=12)
    with pytest.raises(LimitError, match="may have 57 nodes"):
        solve(KuhnPoker(), max_states=57)
    assert solve(KuhnPoker(), max_states=58).exact
    with pytest.raises(LimitError, match="still going after 5,000 moves"):
        solve(Walk())


def test_lines_that_differ_only_in_unseen_chance_share_their_nodes():
    class Parity(Game):
        """Guess whether 200 biased tosses give an even number of heads."""

        players = 1

        def start(self):
            return 0, 0

        def turn(self, state):
            return CHANCE if state[0] < 200 else 0

        def moves(self, state):
            return [0, 1]

        def probability(self, state, heads):
            return Fraction(1 if heads else 2, 3)

        def play(self, state, move):
            return state[0] + 1, state[1] ^ move

        def outcome(self, state):
            return (1 - state[1],) if state[0] > 200 else None

        def observe(self, state, seat):
            return "nothing"

    assert solve(Parity()).value == ((1 + Fraction(1, 3) ** 200) / 2,)


@pytest.mark.parametrize(
    "name", ["information_set", "observation", "info_state", "information_state_string", "view"]
)
def test_a_likely_name_is_refused(name):
    game = type("Cards", (KuhnPoker,), {"observe": None, name: lambda self, hand, seat: hand.cards[seat]})()
    with pytest.raises(RulesError, match=f"has `{name}` but no `observe`"):
        solve(game)
