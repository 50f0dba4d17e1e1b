"""Giving a shape the spare bits of its words, so that it holds states beyond its examples."""

from collections.abc import Callable
from fractions import Fraction

from attrs import evolve

from gamesolve.compiler.keys import words_for
from gamesolve.compiler.shapes import Changing, Either, Fixed, Series, Shape, Subset, Whole
from gamesolve.compiler.state_kinds import refuse

_MOST_BITS = 64 * 16
_MOST_SPARE = 40


def widened(tight: Shape, spare: int) -> Shape:
    """All numbers grow alike while there is room. What is left goes to those outside any series."""
    least = _roomy(tight, spare, 0, 0)
    room = words_for(least.bits) * 64
    if room > _MOST_BITS:
        refuse(
            f"a state needs over {_MOST_BITS:,} bits", "Keep no more in a state than the future depends on."
        )
    everywhere = _most(lambda more: _roomy(tight, spare, more, more).bits <= room)
    alone = _most(lambda more: _roomy(tight, spare, everywhere, everywhere + more).bits <= room)
    return _roomy(tight, spare, everywhere, everywhere + alone)


def _most(fits: Callable[[int], bool]) -> int:
    return next((more for more in range(_MOST_SPARE) if not fits(more + 1)), _MOST_SPARE)


def _roomy(shape: Shape, spare: int, in_series: int, alone: int) -> Shape:
    """Numbers get more bits: `in_series` where they repeat, and else `alone`."""
    if isinstance(shape, Whole):
        bits = min(64, shape.bits + max(alone, spare if shape.bits > 2 else 0))
        low = shape.low - ((1 << bits) - (1 << shape.bits)) // 2
        low = max(low, 0) if shape.low >= 0 else low
        return evolve(shape, low=max(-(2**63), min(low, 2**63 - (1 << bits))), bits=bits)
    if isinstance(shape, Fixed):
        return evolve(shape, parts=tuple(_roomy(part, spare, in_series, alone) for part in shape.parts))
    if isinstance(shape, Changing):
        return evolve(shape, inner=_roomy(shape.inner, spare, in_series, alone))
    if isinstance(shape, Either):
        # Beside symbols, a number must not come to equal one of them.
        numeric = any(
            isinstance(each, int | float | Fraction)
            for option in shape.options
            for each in getattr(option, "members", ())
        )
        return (
            shape
            if numeric
            else Either(tuple(_roomy(each, spare, in_series, alone) for each in shape.options))
        )
    if isinstance(shape, Series):
        more = spare + min(in_series, 2) if shape.shortest < shape.longest else 0
        item = _roomy(shape.item, spare, in_series, in_series)
        return evolve(shape, item=item, shortest=0 if more else shape.shortest, longest=shape.longest + more)
    if isinstance(shape, Subset) and shape.item == Whole(0, 6):
        return evolve(shape, codes=tuple(range(min(64, shape.bits + 4 * spare + alone))))
    return shape
