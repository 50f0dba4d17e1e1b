"""Chains whose probabilities are symbols."""

import pickle
from fractions import Fraction

import pytest
import sympy
from attrs import field, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesolve import (
    CHANCE,
    Game,
    InputError,
    LimitError,
    RulesError,
    UnsupportedError,
    load_game,
    parse_probability,
    solve,
    symbol,
)
from gamesolve.games.penney import Penney
from gamesolve.solvers.markov import symbolic

P, Q = sympy.symbols("p q")


@frozen
class Deuce(Game):
    """Tennis from deuce: the first player to lead by two wins."""

    up: object
    down: object

    def start(self):
        return 0

    def turn(self, lead):
        return CHANCE

    def moves(self, lead):
        return (1, -1)

    def probability(self, lead, point):
        return self.up if point == 1 else self.down

    def play(self, lead, point):
        return lead + point

    def outcome(self, lead):
        return {2: (1, -1), -2: (-1, 1)}.get(lead)


def same(text, expression):
    return sympy.cancel(sympy.sympify(text) - expression) == 0


def test_the_known_formula_from_the_command(cli):
    found = cli.json("solve penney --patterns HHH,HTH --bias p")
    assert (found["solver"], found["value"], found["parameters"]["bias"]) == ("markov", None, "p")
    first, second = found["details"]["formulas"]
    assert same(first, P / (1 + P - P**2)) and same(second, 1 - P / (1 + P - P**2))
    length = sympy.sympify(found["details"]["expected_moves_formula"])
    assert length.subs(P, sympy.Rational(1, 3)) == sympy.Rational(141, 11)


def test_the_text_leads_with_the_formula(cli):
    text = cli.text("solve penney --patterns HHH,HTH --bias p")
    assert text.startswith("Player 1 (HHH) wins with probability p/(1 + p - p**2).")
    assert "Player 2 (HTH) wins with probability (1 - p**2)/(1 + p - p**2)." in text
    assert cli.text("solve penney --patterns HH --bias q").startswith(
        "HH wins in (1 + q)/q**2 moves on average."
    )


@settings(max_examples=30)
@given(
    st.lists(st.text("HT", min_size=1, max_size=4), min_size=1, max_size=3, unique=True),
    st.fractions(Fraction(1, 20), Fraction(19, 20), max_denominator=20),
)
def test_formulas_agree_with_numbers(patterns, bias):
    details, numeric = solve(Penney(patterns, "p")).details, solve(Penney(patterns, bias))

    def at_bias(text):
        return eval(text if "p" in text else f"Fraction('{text}')", {"p": bias, "Fraction": Fraction})

    assert tuple(map(at_bias, details["formulas"])) == numeric.win_probability
    assert tuple(map(at_bias, details["value_formulas"])) == numeric.value
    assert at_bias(details["tie_formula"]) == numeric.tie_probability
    assert at_bias(details["expected_moves_formula"]) == numeric.expected_moves


@pytest.mark.parametrize("p", [symbol("p"), P], ids=["ours", "sympy"])
def test_a_users_own_chain(p):
    solution = solve(Deuce(p, 1 - p))
    assert same(solution.details["formulas"][0], P**2 / (P**2 + (1 - P) ** 2))
    assert same(solution.after(1).details["formulas"][1], (1 - P) ** 3 / (P**2 + (1 - P) ** 2))
    assert solution.after(1, 1).winner == 0


def test_several_symbols():
    p, q = symbol("p"), symbol("q")
    details = solve(Deuce(p / (p + q), q / (q + p))).details
    assert details["symbols"] == ["p", "q"] and same(details["formulas"][0], P**2 / (P**2 + Q**2))
    weighted = solve(load_game("penney", patterns="A,B", alphabet="ABC", weights="p,q,1"))
    assert same(weighted.details["formulas"][0], P / (P + Q))


def test_with_rewards_the_formulas_are_of_the_value():
    class Paid(Deuce):
        def reward(self, lead, point):
            return (1, 0)

    details = solve(Paid(P, 1 - P)).details
    assert details["formulas_of"] == "value"
    assert same(details["formulas"][0], (2 * P + 1) / (P**2 + (1 - P) ** 2))


def test_a_field_that_takes_a_number_or_a_symbol():
    @frozen
    class Biased:
        bias: object = field(converter=parse_probability)

    assert [Biased(each).bias for each in ("70%", 0.7, " p ")] == [
        Fraction(7, 10),
        Fraction(7, 10),
        symbol("p"),
    ]


@pytest.mark.parametrize(
    ("up", "down", "complaint"),
    [
        (P, P, r"they total 2\*p, not 1"),
        (sympy.sqrt(P), 1 - sympy.sqrt(P), "not a ratio of polynomials"),
        (sympy.pi * P, 1 - sympy.pi * P, "not a ratio of polynomials"),
    ],
)
def test_wrong_formulas_name_the_state(up, down, complaint):
    with pytest.raises(RulesError, match=f"{complaint}.*at the state 0"):
        solve(Deuce(up, down))


def test_what_cannot_be_symbolic_is_refused(cli, monkeypatch):
    class WithAChoice(Deuce):
        def turn(self, lead):
            return CHANCE if lead else 0

    with pytest.raises(UnsupportedError, match="symbol"):
        solve(WithAChoice(P, 1 - P))
    with pytest.raises(InputError, match="cannot name a symbol"):
        symbol("gamma")
    for option in ("--float", "--lengths", "--simulate 10"):
        assert "numbers" in cli.error(f"solve penney --bias p {option}")
    monkeypatch.setattr(symbolic, "_MOST_WORK", 10)
    with pytest.raises(LimitError, match="grow past the limit"):
        solve(Deuce(P, 1 - P))


TREES = st.recursive(
    st.sampled_from(["p", "q", "2", "3"]),
    lambda trees: st.tuples(trees, st.sampled_from("+-*/"), trees).map(lambda parts: f"({''.join(parts)})"),
    max_leaves=7,
)


@given(TREES)
def test_arithmetic_and_text_agree_with_fractions(tree):
    source = tree.replace("2", "Fraction(2)")
    point = {"p": Fraction(17, 101), "q": Fraction(29, 103)}
    try:
        truth = eval(source.replace("3", "Fraction(3)"), {"Fraction": Fraction, **point})
    except ZeroDivisionError:
        return
    formula = eval(
        source.replace("3", "Fraction(3)"), {"Fraction": Fraction, "p": symbol("p"), "q": symbol("q")}
    )
    if isinstance(formula, Fraction):
        assert formula == truth
    else:
        assert formula(**point) == eval(str(formula), point) == truth
        assert pickle.loads(pickle.dumps(formula)) == formula
