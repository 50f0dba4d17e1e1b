"""Atomic weight: about how many ups an all-small game is worth."""

from fractions import Fraction
from math import ceil, floor

from gamesolve.solvers.conway.arithmetic import add, at_most, from_options
from gamesolve.solvers.conway.forms import ZERO, Form, followers, number, simple


def atomic_weight(form: Form) -> Form | None:
    """None unless the game is all-small: wherever one player has a move, so has the other."""
    positions = followers(form)
    if any(each.number for each in positions):
        return None
    largest = max(each.simple.star for each in positions if each.simple and not each.simple.ups)
    remote_star = simple(Fraction(0), 0, largest + 1)
    weights: dict[Form, Form] = {}
    for each in positions:
        weights[each] = _weight(each, weights, remote_star)
    return weights[form]


def _weight(form: Form, weights: dict[Form, Form], remote_star: Form) -> Form:
    if form.simple:
        return number(form.simple.ups)
    left = [add(weights[option], number(-2)) for option in form.left]
    right = [add(weights[option], number(2)) for option in form.right]
    weight = from_options(left, right)
    if weight.number is None or weight.number.denominator != 1:
        return weight
    # Several integers may fit between the options. The remote star says which end of them is meant.
    if at_most(remote_star, form):
        stop, side = min(option.high for option in right)
        return number(floor(stop) if side > 0 else ceil(stop) - 1)
    if at_most(form, remote_star):
        stop, side = max(option.low for option in left)
        return number(ceil(stop) if side < 0 else floor(stop) + 1)
    return ZERO
