"""Conway's values, against their definitions and against published figures."""

import pickle
from fractions import Fraction
from itertools import combinations

import partizan_oracle as oracle
import pytest
from hypothesis import given, settings
from partizan_oracle import all_small_trees, tree_of, trees, value_of, values

from gamesolve import GameValue as V
from gamesolve import InputError, LimitError
from gamesolve.solvers.conway import arithmetic


def antichains(pool):
    found = [()]
    for value in pool:
        found += [(*chain, value) for chain in found if all(value.compare(v) == "confused" for v in chain)]
    return found


def test_the_values_born_by_day_3():
    born, counts = {V(0)}, []
    for _ in range(3):
        sides = antichains(born)
        born = {V.from_options(left, right) for left in sides for right in sides}
        counts.append(len(born))
    assert counts == [4, 22, 1474]
    assert all(V(str(value)) == value for value in born)
    assert all(oracle.is_canonical(tree_of(value)) for value in born)


@given(trees)
def test_a_canonical_form_is_equal_to_its_game_and_cannot_be_simplified(g):
    form = tree_of(value_of(g))
    assert oracle.equal(form, g) and oracle.is_canonical(form)


@given(trees, trees)
def test_order_and_sum_follow_their_definitions(g, h):
    a, b = value_of(g), value_of(h)
    assert (a <= b, a >= b) == (oracle.at_most(g, h), oracle.at_most(h, g))
    assert a + b == value_of(oracle.plus(tree_of(a), tree_of(b)))


@given(values, values, values)
def test_values_are_an_ordered_group(a, b, c):
    assert (a + b) + c == a + (b + c) and a + b == b + a
    assert a + 0 == a and a - a == 0 and -(a + b) == -a - b and 3 * a == a + a + a
    assert (a <= b) == (a + c <= b + c) == (-b <= -a)
    assert (a <= 1, a >= 0.5) == (a <= V(1), a >= V("1/2"))
    assert (a == b) == (a <= b <= a) and (a <= c or not a <= b <= c)
    assert a.compare(b) == {"L": "greater", "R": "less", "P": "equal", "N": "confused"}[(a - b).outcome_class]


def test_numbers_ups_and_nimbers_agree_with_their_trees():
    pool = [V(text) + ups * V("^") for text in ("0", "*", "*2", "*3") for ups in range(-3, 4)]
    for a, b in combinations(pool, 2):
        assert (a <= b, b <= a) == (
            oracle.at_most(tree_of(a), tree_of(b)),
            oracle.at_most(tree_of(b), tree_of(a)),
        )
    for a, b in zip(pool, [V("^"), V("v*"), V("*2")] * 10, strict=False):
        assert oracle.equal(tree_of(a + b), oracle.plus(tree_of(a), tree_of(b)))


@settings(max_examples=60)
@given(values, values)
def test_cooling_is_linear_and_freezes_at_the_temperature(a, b):
    assert (a + b).mean == a.mean + b.mean
    assert (a + b).cooled(0.5) == a.cooled(0.5) + b.cooled(0.5)
    assert a.right_stop <= a.mean <= a.left_stop
    if a.number is None:
        frozen = a.cooled(a.temperature)
        assert frozen.number is None and frozen.left_stop == frozen.right_stop == a.mean
    if a.temperature > 0:
        warm = a.cooled(a.temperature - Fraction(1, 1024))
        assert warm.left_stop > warm.right_stop
        bound = a.temperature + Fraction(1, 1024)
        assert 4 * a.mean - bound < 4 * a < 4 * a.mean + bound


@pytest.mark.parametrize(
    "text, temperature, mean",
    [
        ("{2|-1/2}", "5/4", "3/4"),
        ("{2|0||-1}", "1", "0"),
        ("{{4|2}|-2}", "5/2", "1/2"),
        ("{{10|1}|-1}", "2", "1"),
        ("3", "-1", "3"),
        ("-13/8", "-1/8", "-13/8"),
        ("1*", "0", "1"),
    ],
)
def test_temperatures_and_means(text, temperature, mean):
    assert (V(text).temperature, V(text).mean) == (Fraction(temperature), Fraction(mean))


@given(all_small_trees.map(value_of), all_small_trees.map(value_of))
def test_atomic_weight_adds_and_counts_ups_beside_a_remote_star(a, b):
    weight = a.atomic_weight
    assert (a + b).atomic_weight == weight + b.atomic_weight
    if weight.number is not None and weight.number.denominator == 1:
        assert V("v*32") < a - int(weight.number) * V("^") < V("^*32")


def test_known_atomic_weights():
    known = {"^3*": "3", "*5": "0", "{^^|v}": "1/2", "{^^|vv}": "*", "{0|v*}": "0", "{^3|v3}": "+-1"}
    assert {text: str(V(text).atomic_weight) for text in known} == known
    assert V("Tiny(2)").atomic_weight is None and V(1).atomic_weight is None


def test_values_mix_with_numbers():
    assert V("1/2") == Fraction(1, 2) == V(0.5) and len({V(2), 2, V("{1|}")}) == 1
    assert 0 < V("^") < Fraction(1, 1000) and 1 - V("*") == V("1*") and sum([V("^")] * 2) == V("^^")
    assert not V("*") <= 0 and not V("*") > 0 and V("*") != 0
    for bad in (0.1, Fraction(1, 3), None, float("nan")):
        with pytest.raises(InputError):
            V(bad)
    with pytest.raises(InputError, match="0 or more"):
        V("+-1").cooled(-1)


def test_huge_and_fine_numbers_stay_exact():
    big, fine = 10**30, Fraction(1, 2**200)
    assert V(f"{{{big + 1}|{big}}}").mean == big + Fraction(1, 2)
    assert V.from_options([1], [1 + fine]) == 1 + fine / 2
    assert V(big) + V("^") < V(big) + fine


def test_deep_values_work_up_to_the_limit():
    deep = V("{0|" * 1500 + "{0|-1}" + "}" * 1500)
    assert deep > 0 and (deep + 1).mean == 1 and -deep < 0 and V(str(deep)) == deep
    assert pickle.loads(pickle.dumps(deep)) == deep
    with pytest.raises(LimitError, match="2,000 deep"):
        V("^2001")


def test_a_sum_that_takes_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(arithmetic, "MOST_COMPARISONS", 300)
    with pytest.raises(LimitError, match="comparisons"):
        V("+-1^".join(f"+{{{2**n}|{{0|-{3**n}}}}}" for n in range(9)))
