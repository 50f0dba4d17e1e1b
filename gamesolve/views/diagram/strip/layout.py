"""Where each square of a strip stands. Nothing here depends on a solution."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import ceil, gcd, prod, sqrt
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.views.diagram import legend
from gamesolve.views.diagram.markup import wrapped
from gamesolve.views.diagram.paper import shrinking
from gamesolve.views.diagram.pinned import Box, text_width
from gamesolve.views.diagram.strip.survey import StripSurvey, StripVisit

NUMBER_SIZE: Final = 14
LABEL_SIZE: Final = 12
TAG_SIZE: Final = 10

_NARROW, _SMALL_GRID, _TIGHT = 30, 16, 17
_SIDE, _ROW_HEIGHT, _LABEL_HEIGHT, _GAP = 40, 24, 20, 12
_LONGEST_LINE, _LONGEST_SQUARE, _LONGEST_PAGE, _PAGE_WIDTH = 25, 201, 1100, 560
_LONGEST_NUMBER, _PADDING = 6, 4
_BOLD, _TALLEST_SHAPE = 1.1, 1.5
_MOST_GAPS = 3
"""An axis keeps the numbers that play never reaches, up to this many for each that it does."""


class Slot(NamedTuple):
    box: Box
    text: str
    visits: Sequence[StripVisit]
    """The positions that it stands for; none if play does not reach it."""


class Label(NamedTuple):
    box: Box
    text: str
    is_title: bool = False


@frozen(slots=False)
class StripLayout:
    """A place has one square, or one in each row where the answer may hang on more than the place."""

    survey: StripSurvey
    names: Sequence[str]
    """Of the seats."""

    @cached_property
    def axes(self) -> list[Sequence[int]]:
        places = {visit.spot.place for visit in self.survey.visits}
        return [_axis(set(numbers)) for numbers in zip(*places, strict=True)]

    @property
    def has_gaps(self) -> bool:
        """Whether some numbers between the least and the greatest are left out."""
        return any(axis[-1] - axis[0] >= len(axis) for axis in self.axes)

    @cached_property
    def rows(self) -> list[str]:
        """What tells the squares of one place apart. If nothing does, there is one row with no name."""
        if len(self._told_apart) == len(self._by_place) and not self.survey.reading.partial:
            return [""]
        # A place with nothing more to say of it spans all the rows, and needs none of its own.
        named = {place for place, row in self._told_apart if row}
        rows = {row for place, row in self._told_apart if place in named}
        return sorted(rows, key=lambda row: (len(row), row))

    @property
    def size(self) -> int:
        """How many squares there are, at most."""
        return prod(map(len, self.axes)) * len(self.rows)

    @cached_property
    def parts(self) -> list[Slot | Label]:
        return list(self._line() if len(self.axes) == 1 else self._grids())

    @property
    def labels(self) -> list[Label]:
        return [part for part in self.parts if isinstance(part, Label)]

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The width and height of the whole."""
        whole = Box.around([part.box for part in self.parts])
        return whole.width, whole.height

    @property
    def fits(self) -> bool:
        """Whether it is legible on the page, and its heading too."""
        return shrinking(*self.extent, legend.TYPE_SIZE) <= 1

    @cached_property
    def _by_place(self) -> Mapping[tuple[int, ...], list[StripVisit]]:
        by_place = defaultdict(list)
        for visit in self.survey.visits:
            by_place[visit.spot.place].append(visit)
        return dict(by_place)

    @cached_property
    def _by_seat(self) -> bool:
        """Whether the seat matters, and the state does not give it away."""
        playing = [visit for visit in self.survey.visits if not visit.finished]
        with_seats = {(visit.spot, visit.position.seat) for visit in playing}
        return self.survey.seats_differ and len(with_seats) > len({visit.spot for visit in playing})

    def _row_of(self, visit: StripVisit) -> str:
        seat = f"{self.names[visit.position.seat or 0]} to move" if self._by_seat else ""
        return ", ".join(filter(None, [visit.spot.rest, seat]))

    @cached_property
    def _told_apart(self) -> set[tuple[tuple[int, ...], str]]:
        return {(visit.spot.place, self._row_of(visit)) for visit in self.survey.visits}

    def _visits(self, place: tuple[int, ...], row: str) -> list[StripVisit]:
        visits = self._by_place.get(place, [])
        return [visit for visit in visits if self.rows == [""] or self._row_of(visit) == row]

    def _line(self) -> Iterator[Slot | Label]:
        (numbers,), has_rows = self.axes, self.rows != [""]
        shortened = not self.has_gaps and max(len(str(each)) for each in numbers) > _LONGEST_NUMBER
        texts = {
            each: f"…{str(each)[-3:]}" if shortened else self.survey.reading.axes[0].label(each)
            for each in numbers
        }
        least = _widest(texts.values(), LABEL_SIZE if has_rows else _BOLD * NUMBER_SIZE)
        if len(numbers) > _LONGEST_SQUARE:
            least -= _PADDING - 1
        height = _LABEL_HEIGHT + _ROW_HEIGHT * len(self.rows) + _GAP if has_rows else _SIDE
        row_names = [wrapped(row, 60, 60).replace("\n", " ") or "otherwise" for row in self.rows]
        margin = max(
            _widest(row_names) * has_rows, _widest([f"{numbers[-1]:,}", f"{numbers[0]:,}"]) * shortened
        )
        columns, skipped = self._columns(least, margin)
        width = max(least, min(_SIDE, (_PAGE_WIDTH - margin) // columns))
        for count, number in enumerate(numbers, skipped):
            band, column = divmod(count, columns)
            left, top, is_first = column * width, band * height, not column or count == skipped
            if is_first and shortened:
                yield Label(
                    Box(left - margin, top, margin, _LABEL_HEIGHT if has_rows else _SIDE), f"{number:,}"
                )
            if not has_rows:
                yield Slot(Box(left, top, width, _SIDE), texts[number], self._visits((number,), ""))
                continue
            yield Label(Box(left, top, width, _LABEL_HEIGHT), texts[number])
            tops = [top + _LABEL_HEIGHT + _ROW_HEIGHT * row for row in range(len(self.rows))]
            for each, name in zip(tops, row_names if is_first else (), strict=False):
                yield Label(Box(left - margin, each, margin, _ROW_HEIGHT), name)
            visits = self._by_place.get((number,), [])
            if not any(map(self._row_of, visits)):
                yield Slot(Box(left, tops[0], width, _ROW_HEIGHT * len(tops)), "", visits)
                continue
            for each, row in zip(tops, self.rows, strict=True):
                yield Slot(Box(left, each, width, _ROW_HEIGHT), "", self._visits((number,), row))

    def _columns(self, width: float, margin: float) -> tuple[int, int]:
        """How many there are, and how many the first band leaves empty so that the columns line up."""
        (numbers,), period = self.axes, self.survey.period
        most = max(
            1, int((_PAGE_WIDTH - margin) // (_NARROW if width < _NARROW and self.rows != [""] else width))
        )
        if len(numbers) <= (min(most, _LONGEST_LINE) if margin or width > _NARROW else _LONGEST_LINE):
            return len(numbers), 0
        if period and numbers[-1] - numbers[0] < len(numbers) and (period <= most or not margin):
            # Whole periods, and enough of them that the strip is not much taller than it is wide.
            wanted = ceil(sqrt(self.size / _TALLEST_SHAPE) / period)
            columns = period * (max(1, min(wanted, most // period)) if margin else wanted)
            return columns, numbers[0] % columns
        columns = 10 if self.size <= _LONGEST_SQUARE else 20 if self.size <= _LONGEST_PAGE else 50
        if self.has_gaps:
            return min(columns, most), 0
        if self.rows != [""] and self.size <= _LONGEST_PAGE:
            return ceil(len(numbers) / ceil(len(numbers) / most)), 0
        # A hundred square runs from 1 to 100, or from 0 to 99.
        from_one = numbers[0] % 10 == 1 or numbers[-1] % 10 == 0
        return columns, (numbers[0] - from_one) % columns

    def _grids(self) -> Iterator[Slot | Label]:
        (across, up), (x_axis, y_axis) = self.axes, self.survey.reading.axes
        downwards = self.survey.reading.downwards
        side = max(_TIGHT, min(_NARROW, _NARROW * _SMALL_GRID // max(len(across), len(up))))
        width = max(side, _widest(map(x_axis.label, across)) - _PADDING + 1)
        margin, span = _widest(map(y_axis.label, up)) + 4, width * len(across)
        title_width = _widest([y_axis.name]) + 8
        top = 0.0
        for row in self.rows:
            if row:
                yield Label(Box(0, top, span, _LABEL_HEIGHT), row, is_title=True)
                top += _LABEL_HEIGHT
            height = side * len(up)
            first = top + 2 * _LABEL_HEIGHT * downwards
            ticks, title = (first - _LABEL_HEIGHT, top) if downwards else (top + height, top + height + 20)
            yield Label(Box(0, title, span, _LABEL_HEIGHT), x_axis.name, is_title=True)
            yield Label(Box(-margin - title_width, first, title_width, height), y_axis.name, is_title=True)
            for column, x in enumerate(across):
                yield Label(Box(column * width, ticks, width, _LABEL_HEIGHT), x_axis.label(x))
            for line, y in enumerate(up if downwards else up[::-1]):
                down = first + line * side
                yield Label(Box(-margin, down, margin, side), y_axis.label(y))
                for column, x in enumerate(across):
                    yield Slot(Box(column * width, down, width, side), "", self._visits((x, y), row))
            top += height + 2 * _LABEL_HEIGHT + _GAP


def _axis(reached: set[int]) -> Sequence[int]:
    """All numbers from the least to the greatest; or if they are sparse, only those that are reached."""
    least, greatest = min(reached), max(reached)
    for step in (1, gcd(*(each - least for each in reached))):
        if (greatest - least) // step < max(_LONGEST_LINE, (1 + _MOST_GAPS) * len(reached)):
            return range(least, greatest + 1, step)
    return sorted(reached)


def _widest(texts: Iterable[str], size: float = LABEL_SIZE) -> int:
    return round(max(text_width(text, size) for text in texts)) + _PADDING
