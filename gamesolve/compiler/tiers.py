"""Finding a tier that was not declared: a count over a key's fields that rises on every sampled move."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final, NamedTuple

from gamesolve.compiler.shapes import Changing, Fixed, Series, Shape, Subset, Whole, low_bits

VALUE: Final = -1
ONES: Final = -2
AT_LEAST: Final = -3

_MOST_DIGITS = 4
_MOST_CANDIDATES = 40
_MOST_MOVES = 400
_STEEPEST = 64


class Term(NamedTuple):
    """A field of a state's code, counted with a weight."""

    weight: int
    offset: int
    bits: int
    digit: int
    """The field counts 1 if it is this digit. Or it counts its `VALUE`, or its `ONES`.

    In the plan of a game of chance, `AT_LEAST - n` counts 1 if the field is n or more.
    """

    def of(self, code: int) -> int:
        field = low_bits(code >> self.offset, self.bits)
        if self.digit <= AT_LEAST:
            return self.weight * (field >= AT_LEAST - self.digit)
        return self.weight * (
            field if self.digit == VALUE else field.bit_count() if self.digit == ONES else field == self.digit
        )


Measure = tuple[Term, ...]


def measured(measure: Sequence[Term], code: int) -> int:
    return sum([term.of(code) for term in measure])


def find_tier(shape: Shape, moves: Sequence[tuple[int, int]]) -> Measure | None:
    """One count, or two together, such as the stones on a board. `moves` are pairs of codes."""
    few = moves[:: len(moves) // _MOST_MOVES + 1]
    candidates = counts_over(shape, [code for _, code in few])[:_MOST_CANDIDATES]
    candidates += [tuple(term._replace(weight=-1) for term in each) for each in candidates]
    rises = {
        each: [measured(each, after) - measured(each, before) for before, after in few] for each in candidates
    }
    useful = [each for each in candidates if any(rises[each])]
    choices: list[tuple[Measure, ...]] = [(each,) for each in useful]
    for choice in (*choices, *combinations(useful, 2)) if few else ():
        if all(0 < sum(steps) <= _STEEPEST for steps in zip(*map(rises.__getitem__, choice), strict=True)):
            measure = sum(choice, ())
            if all(measured(measure, before) < measured(measure, after) for before, after in moves):
                return measure
    return None


def counts_over(shape: Shape, codes: Sequence[int]) -> list[Measure]:
    """The sums over like fields come first, as their layers are the most even."""
    alike: dict[object, list[tuple[int, int]]] = defaultdict(list)
    for leaf, offset in leaves(shape, 0):
        for start in range(0, leaf.bits if leaf.bits < 63 or isinstance(leaf, Subset) else 0, 64):
            alike[Subset if isinstance(leaf, Subset) else leaf].append(
                (offset + start, min(64, leaf.bits - start))
            )
    together: list[Measure] = []
    alone: list[Measure] = []
    for kind, fields in alike.items():
        digits = {low_bits(code >> offset, bits) for offset, bits in fields for code in codes[:50]}
        if len(fields) > 1 and len(digits) <= _MOST_DIGITS and kind is not Subset:
            together += [tuple(Term(1, *field, digit) for field in fields) for digit in sorted(digits)]
        if kind is Subset or isinstance(kind, Whole):
            terms = tuple(Term(1, *field, ONES if kind is Subset else VALUE) for field in fields)
            together.append(terms)
            alone += [(term,) for term in terms if 1 < len(terms) <= _MOST_DIGITS]
            if kind is not Subset and len(terms) <= _MOST_DIGITS:
                alone.append(tuple(term._replace(digit=ONES) for term in terms))
    return together + alone


def leaves(shape: Shape, offset: int) -> Iterator[tuple[Shape, int]]:
    if isinstance(shape, Changing):
        yield from leaves(shape.inner, offset)
    elif isinstance(shape, Fixed):
        for part, own in shape.placed():
            yield from leaves(part, offset + own)
    elif isinstance(shape, Series):
        yield Whole(shape.shortest, shape.length_bits), offset
        for place in range(shape.longest if shape.shortest == shape.longest else 0):
            yield from leaves(shape.item, offset + shape.offset(place))
    else:
        yield shape, offset
