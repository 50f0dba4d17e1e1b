"""A file seen as columns under headings, with what each column's cells and heading suggest that it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from math import prod
from typing import NamedTuple

from attrs import frozen

from gamesolve.errors import InputError, did_you_mean
from gamesolve.files.payoffs.cells import entries_in, is_payoff, tidied
from gamesolve.files.payoffs.grid import (
    Hints,
    Row,
    column_of,
    counts,
    filled,
    has_payoffs,
    is_word,
    seat_named,
    values,
    words_of,
)

_MOST_COLUMNS = 100
_CELLS_JUDGED = 1000
_PAYOFF = re.compile(
    r"pay(offs?|outs?)?|util(ity|ities|s)?|u|pi|profits?|scores?|values?|rewards?|gains?|points"
)
_MOVE = re.compile(
    r"rows?|cols?|columns?|moves?|strat(egy|egies)?|actions?|choices?|players?|opponent|[psij]"
)
_NEITHER = re.compile(
    r"total|sum|welfare|joint|mean|average|diff(erence)?|count|n|prob(ability)?|freq(uency)?|weight|id|round|"
    r"year|std|sd|se|error|nash|equilibrium|rank"
)


@frozen(eq=False, slots=False)
class Column:
    """The cells of one column, below its heading."""

    place: int
    heading: str
    cells: list[str]

    @cached_property
    def distinct(self) -> list[str]:
        """The different cells, in the order in which they first come."""
        return list(dict.fromkeys(self.cells))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers. A few broken cells are for the reader of payoffs to report."""
        cells = self.cells[:_CELLS_JUDGED]
        numbers = sum(is_payoff(cell) or len(entries_in(cell)) > 2 for cell in cells)
        if not any(cells):
            return self.headed_as_payoffs
        return numbers > 0 and (
            2 * numbers >= len(cells) or self.headed_as_payoffs or not any(map(is_word, cells))
        )

    @cached_property
    def is_worded(self) -> bool:
        """Whether it holds more words than a slip would leave among numbers."""
        cells = self.cells[:_CELLS_JUDGED]
        return sum(is_word(cell) and not entries_in(cell) for cell in cells) > max(1, len(cells) // 10)

    @cached_property
    def numbers_the_rows(self) -> bool:
        """Whether it is an index, such as pandas writes."""
        if self.place or self.headed_as_payoffs or not all(map(str.isdecimal, self.cells)):
            return False
        first = self.cells[0][:100]
        return len(self.cells) > 2 and self.cells == [
            str(int(first) + each) for each in range(len(self.cells))
        ]

    @property
    def counts_its_values(self) -> bool:
        """Whether its different cells are the numbers from 0 or 1 on, in any order."""
        return counts([str(number) for number in sorted(values(self.distinct))])

    @property
    def could_be_moves(self) -> bool:
        """Whether it is headed as moves; or else has no empty cell, and is not headed as payoffs."""
        return (self.headed_as_moves or all(self.distinct)) and not self.headed_as_payoffs

    @property
    def headed_as_payoffs(self) -> bool:
        """Whether its heading is like row_payoff or u1."""
        # A bare U is as likely to be the move Up.
        return self._says(_PAYOFF) and not self.headed_as_other and len(self.heading) > 1

    @property
    def headed_as_moves(self) -> bool:
        """Whether its heading is like row or strategy 1."""
        return self._says(_MOVE) and not self._says(_PAYOFF) and not self.headed_as_other

    @property
    def headed_as_other(self) -> bool:
        """Whether its heading is like total or count, which is no player's payoff."""
        return self._says(_NEITHER) and not (
            self._says(_PAYOFF) and (self._says(_MOVE) or self._has_a_number)
        )

    def parts(self, count: int) -> tuple["Column", ...]:
        """A column for each entry, if the cells are tuples of so many, such as (1, 2, 3)."""
        if len(entries_in(self.cells[0])) != count:
            return ()
        entries = list(map(entries_in, self.cells))
        if any(len(each) != count for each in entries):
            return ()
        return tuple(Column(self.place, "", list(own)) for own in zip(*entries, strict=True))

    @property
    def _has_a_number(self) -> bool:
        return any(map(str.isdigit, self.heading))

    def _says(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.fullmatch, words_of(self.heading)))


class HeadedColumns(NamedTuple):
    """The rows below the header, and the columns of them that are not empty."""

    rows: list[Row]
    columns: list[Column]

    def named(self, names: Sequence[str], hints: Hints) -> tuple[Column, ...]:
        """Columns by their headings, or by their numbers from 1."""
        known = {str(each.place + 1): each for each in self.columns}
        known |= {each.heading.casefold(): each for each in reversed(self.columns) if each.heading}
        for name in (str(name).strip().casefold() for name in names):
            if name not in known:
                raise InputError(
                    f"{hints.source} has no column {name!r}.{did_you_mean(name, known)} "
                    "Give a column's heading, or its number from 1."
                )
        found = tuple(known[str(name).strip().casefold()] for name in names)
        if len(set(found)) < len(found):
            raise InputError(
                f"A column is named twice in {','.join(map(str, names))}. Give each player their own."
            )
        return found


def records_in(rows: list[Row], hints: Hints) -> HeadedColumns | None:
    """The rows that could each be one cell, among titles and footnotes. None if too few or too wide."""
    if not rows or len(rows[len(rows) // 2].cells) > _MOST_COLUMNS:
        return None
    places = [place for place, row in enumerate(rows) if has_payoffs(row) and len(row.cells) > 2]
    if len(places) < (1 if hints.layout else 2):
        return None
    usual = Counter(len(filled(rows[place])) for place in places).most_common(1)[0][0]
    full = [
        place
        for place in places
        if 2 * len(filled(rows[place])) > usual and not _is_title(rows, place, usual)
    ]
    if not full:
        return None
    first, end = full[0], full[-1] + 1
    # A first or last line whose payoffs are missing still belongs.
    first -= _lines_without_payoffs(rows[:first], [rows[place] for place in full[:_CELLS_JUDGED]])
    while end < len(rows) and rows[end].number == rows[end - 1].number + 1 and len(filled(rows[end])) > 1:
        end += 1
    header = _header(rows[:first], max(2, usual - 1))
    body = [row for row in rows[first:end] if row.cells != header.cells and not row.cells[0].startswith("# ")]
    if not body:
        return None
    width = max(len(row.cells) for row in body)
    # R and pandas may leave out the heading of an index.
    unheaded = len(header.cells) == width - 1 and counts(column_of(body, 0), 3)
    headings = [""] * unheaded + [tidied(cell) for cell in header.cells] + [""] * width
    columns = (
        Column(place, headings[place], column_of(body, place))
        for place in range(max(width, len(header.cells)))
    )
    return HeadedColumns(
        body,
        _with_profiles_split(
            [each for each in columns if any(each.distinct) or each.headed_as_payoffs], hints
        ),
    )


def _lines_without_payoffs(above: list[Row], lines: list[Row]) -> int:
    """How many of the last rows above the lines repeat a move of theirs, which a header would not."""
    known = {each for line in lines for each in enumerate(line.cells) if each[1]}
    # With no header above it, a row of numbers is as likely to be a title or the size.
    if not any(map(_heads_payoffs, above)):
        known = {each for each in known if is_word(tidied(each[1]))}
    repeating = takewhile(
        lambda row: len(filled(row)) > 1 and not known.isdisjoint(enumerate(row.cells)), reversed(above)
    )
    return len(list(repeating))


def _heads_payoffs(row: Row) -> bool:
    return any(Column(0, tidied(cell), []).headed_as_payoffs for cell in row.cells)


def _header(above: list[Row], least_cells: int) -> Row:
    """The last row above the body, or the one before a row of units such as `,,EUR,EUR`. It may be empty."""
    if len(above) > 1 and len(filled(above[-2])) >= least_cells and _heads_payoffs(above[-2]):
        tells_players_apart = len(set(above[-1].cells[-2:]) - {""}) > 1
        if not tells_players_apart and not _heads_payoffs(above[-1]):
            return above[-2]
    return above[-1] if above and len(filled(above[-1])) >= least_cells else Row(0, [])


def _with_profiles_split(columns: list[Column], hints: Hints) -> list[Column]:
    """A first column of profiles, such as C/D or CD, as a column for each player's move."""
    first, *others = columns
    # Under a header of moves, labels such as CD are the plans of one player.
    headed = all(
        each.headed_as_payoffs or seat_named(each.heading) is not None or not each.heading for each in others
    )
    if not (headed or hints.layout) or len(first.distinct) < len(first.cells) or not first.is_worded:
        return columns
    profiles = [re.findall(r"[^-\s,;/|()\[\]']+", cell) for cell in first.cells]
    profiles = [list(each[0]) if len(each) == 1 else each for each in profiles]
    if set(map(len, profiles)) != {len(others)} or len(others) < 2:
        return columns
    moves = [Column(first.place, "", list(own)) for own in zip(*profiles, strict=True)]
    sizes = [len(each.distinct) for each in moves]
    return [*moves, *others] if min(sizes) > 1 and prod(sizes) == len(profiles) else columns


def _is_title(rows: list[Row], place: int, usual: int) -> bool:
    """Whether a row with a number in it stands above the header, as "Season, 2024, final" may."""
    below = rows[place + 1 : place + 2]
    return place < 5 and any(not has_payoffs(row) and len(filled(row)) >= usual for row in below)
