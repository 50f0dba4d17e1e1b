"""A game of one simultaneous move, as a table of payoffs."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm, prod
from operator import add, mul
from typing import Any, Final

from attrs import evolve, frozen

from gamesolve.errors import LimitError
from gamesolve.rules.hooks import changed_since
from gamesolve.rules.numbers import Number, Payoffs, number_text

MOST_PAYOFFS: Final = 50_000_000
"""Cells times seats: 5,000 by 5,000 for two players."""

_MOST_BITS = 32 * 10**9

Sparse = Mapping[int, int]
"""A mixed strategy: for each move that it uses, a whole number in proportion to its probability."""


@frozen(eq=False, slots=False, repr=False)
class PayoffTable:
    """Cells come in `itertools.product` order: the last seat's move changes fastest."""

    labels: tuple[tuple[str, ...], ...]
    wholes: tuple[Sequence[int], ...]
    """For each seat, its payoff in every cell, times the denominator."""
    denominator: int = 1
    exact: bool = True
    """False if floats were taken at their binary values."""
    names: tuple[str, ...] | None = None
    """What the players are called, if anything."""
    notes: tuple[str, ...] = ()
    """What a reader took for granted."""

    @classmethod
    def of(
        cls, labels: Iterable[Iterable[str]], payoffs: Sequence[Sequence[Number]], **more: Any
    ) -> "PayoffTable":
        """From each seat's payoff in every cell."""
        wholes, denominator = whole_numbers(payoffs)
        return cls(tuple(map(tuple, labels)), tuple(wholes), denominator, **more)

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.labels))

    @cached_property
    def strides(self) -> tuple[int, ...]:
        return tuple(prod(self.shape[seat + 1 :]) for seat in range(len(self.shape)))

    @property
    def cells(self) -> int:
        return len(self.wholes[0])

    @cached_property
    def total(self) -> Fraction | None:
        """What two players share in every cell; None if that varies, or they are not two."""
        if len(self.shape) != 2:
            return None
        total = self.wholes[0][0] + self.wholes[1][0]
        return Fraction(total, self.denominator) if all(map(total.__eq__, map(add, *self.wholes))) else None

    def cell(self, moves: Iterable[int]) -> int:
        return sum(map(mul, moves, self.strides))

    def payoffs(self, cell: int) -> Payoffs:
        if self.denominator == 1:
            return tuple([own[cell] for own in self.wholes])
        return tuple([Fraction(own[cell], self.denominator) for own in self.wholes])

    def rows(self, seat: int, of: Sequence[int] | None = None) -> list[Sequence[int]]:
        """A row for each move of a seat, with its payoffs, or those given, against all the others' moves."""
        flat, count, stride = self.wholes[seat] if of is None else of, self.shape[seat], self.strides[seat]
        if stride == 1:
            return [flat[move::count] for move in range(count)]
        starts = [range(move * stride, self.cells, count * stride) for move in range(count)]
        return [list(chain.from_iterable(flat[start : start + stride] for start in own)) for own in starts]

    def restricted(self, labels: Sequence[Sequence[str]]) -> "PayoffTable":
        """The table of just these moves of each seat."""
        if tuple(map(len, labels)) == self.shape:
            return self
        kept = [
            {move: 1 for move, label in enumerate(own) if label in wanted}
            for own, wanted in zip(self.labels, map(set, labels), strict=True)
        ]
        cells, _ = self.spread(kept)
        wholes = tuple([own[cell] for cell in cells] for own in self.wholes)
        return evolve(self, labels=tuple(map(tuple, labels)), wholes=wholes)

    def earnings(self, seat: int, mixes: Sequence[Sparse]) -> tuple[list[int], int]:
        """What each move of a seat gets against the others' mixes, over a common denominator."""
        flat, stride = self.wholes[seat], self.strides[seat]
        cells, weights = self.spread([{0: 1} if other == seat else mix for other, mix in enumerate(mixes)])
        return [
            sum(map(mul, [flat[cell + offset] for cell in cells], weights))
            for offset in range(0, stride * self.shape[seat], stride)
        ], self.denominator * sum(weights)

    def spread(self, mixes: Sequence[Sparse]) -> tuple[list[int], list[int]]:
        """The cells that the mixes of the first seats reach, and the weight of each."""
        cells, weights = [0], [1]
        for mix, stride in zip(mixes, self.strides, strict=False):
            cells = [cell + move * stride for cell in cells for move in mix]
            weights = [weight * own for weight in weights for own in mix.values()]
        return cells, weights


def distinct_labels(labels: Iterable[str]) -> tuple[str, ...]:
    """An empty label becomes the move's number, and a repeated one gains (2), (3) and so on."""
    given = [label.strip() for label in labels]
    reserved, copies, distinct = set(given), dict[str, int](), dict[str, None]()
    for number, own in enumerate(given, 1):
        label = stem = own or str(number)
        while label in distinct or (label != own and label in reserved):
            copies[stem] = copies.get(stem, 1) + 1
            label = f"{stem} ({copies[stem]})"
        distinct[label] = None
    return tuple(distinct)


def payoff_text(payoff: Fraction) -> str:
    """A decimal if one is exact, else a fraction."""
    places = payoff.denominator.bit_length()
    if payoff.denominator == 1 or 10**places % payoff.denominator:
        return number_text(payoff)
    sign, digits, _ = Decimal(int(payoff * 10**places)).as_tuple()
    return format(Decimal((sign, digits, -places)), "f").rstrip("0")


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def sparse(weights: Iterable[int]) -> Sparse:
    return {move: weight for move, weight in enumerate(weights) if weight}


def whole_numbers(rows: Sequence[Sequence[Any]]) -> tuple[Sequence[Sequence[int]], int]:
    """Rows of exact numbers or floats times their common denominator, and that denominator."""
    if set(map(type, chain.from_iterable(rows))) == {int}:
        return rows, 1
    denominators = {entry.as_integer_ratio()[1] for row in rows for entry in row}
    common = common_denominator(denominators, sum(map(len, rows)))
    ratios = ((entry.as_integer_ratio() for entry in row) for row in rows)
    return [[above * (common // below) for above, below in row] for row in ratios], common


def common_denominator(denominators: Iterable[int], count: int) -> int:
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common.bit_length() * count > _MOST_BITS:
            raise LimitError("The payoffs have too many different denominators to fit in memory. Round them.")
    return common


def check_table_size(shape: Sequence[int], source: str) -> None:
    if prod(shape) * len(shape) > MOST_PAYOFFS:
        raise too_many_payoffs(source)


def too_many_payoffs(source: str) -> LimitError:
    return LimitError(
        f"{source} has more than {MOST_PAYOFFS:,} payoffs (5,000 by 5,000 cells for two players), "
        "which is the limit. Leave out or merge some moves."
    )


def written_table(game: object) -> PayoffTable | None:
    """The table that a game was made from, unless a subclass has given it other rules."""
    table = getattr(game, "table", None)
    return table if isinstance(table, PayoffTable) and not changed_since(game, "read_table") else None
