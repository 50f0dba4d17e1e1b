"""Thermographs, and what is read from them: temperature, mean and cooling."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

from gamesolve.solvers.conway.arithmetic import add, from_options
from gamesolve.solvers.conway.forms import Form, number

_ZERO = Fraction(0)


class Segment(NamedTuple):
    """From the tax `start` on, a wall stands at `score` and moves by `slope` for each unit of tax."""

    start: Fraction
    score: Fraction
    slope: int

    def at(self, tax: Fraction) -> Fraction:
        return self.score + self.slope * (tax - self.start)


Wall = tuple[Segment, ...]
"""A stop as a function of the tax on each move, from 0 upward. The last piece goes on for ever."""


class Thermograph(NamedTuple):
    """The two walls, which meet at the temperature and go on as the mast, at the mean."""

    left: Wall
    right: Wall
    temperature: Fraction
    mean: Fraction


_known: WeakKeyDictionary[Form, Thermograph] = WeakKeyDictionary()


def thermograph(form: Form) -> Thermograph:
    """The thermograph. That of a number m/2^k is only a mast, and its temperature is -1/2^k."""
    if (found := _known.get(form)) is None:
        found = _known[form] = _drawn(form)
    return found


def cooled(form: Form, tax: Fraction, known: dict[Form, Form]) -> Form:
    """The game with a tax on every move, which freezes to its mean once the tax is above its temperature."""
    if form not in known:
        graph = thermograph(form)
        if tax > graph.temperature:
            known[form] = number(graph.mean)
        else:
            known[form] = from_options(
                [add(cooled(option, tax, known), number(-tax)) for option in form.left],
                [add(cooled(option, tax, known), number(tax)) for option in form.right],
            )
    return known[form]


def _drawn(form: Form) -> Thermograph:
    if form.low[0] == form.high[0]:
        mean = Fraction(form.low[0])
        mast = (Segment(_ZERO, mean, 0),)
        return Thermograph(mast, mast, _ZERO if form.number is None else Fraction(-1, mean.denominator), mean)
    left = _scaffold({thermograph(option).right for option in form.left}, max, -1)
    right = _scaffold({thermograph(option).left for option in form.right}, min, 1)
    meeting = next(one for one, other in _side_by_side(left, right) if one.score <= other.score)
    top = meeting._replace(slope=0)
    left, right = (_tidy([*(each for each in wall if each.start < top.start), top]) for wall in (left, right))
    return Thermograph(left, right, top.start, top.score)


def _scaffold(walls: set[Wall], best: Callable[..., Segment], tilt: int) -> Wall:
    """The best of the options' walls, with the tax for the move that leads to them."""
    wall = walls.pop()
    for other in walls:
        wall = _tidy([best(pair) for pair in _side_by_side(wall, other)])
    return tuple([Segment(start, score + tilt * start, slope + tilt) for start, score, slope in wall])


def _side_by_side(one: Wall, other: Wall) -> Iterator[tuple[Segment, Segment]]:
    """Both walls, cut wherever either bends or they cross."""
    starts = sorted({piece.start for piece in (*one, *other)})
    for start, end in pairwise([*starts, None]):
        assert start is not None
        a, b = _from(one, start), _from(other, start)
        yield a, b
        if a.slope != b.slope:
            crossing = start + (b.score - a.score) / (a.slope - b.slope)
            if start < crossing and (end is None or crossing < end):
                yield _from(one, crossing), _from(other, crossing)


def _from(wall: Wall, tax: Fraction) -> Segment:
    piece = wall[bisect_right(wall, tax, key=lambda each: each.start) - 1]
    return Segment(tax, piece.at(tax), piece.slope)


def _tidy(pieces: list[Segment]) -> Wall:
    return (pieces[0], *(later for earlier, later in pairwise(pieces) if later.slope != earlier.slope))
