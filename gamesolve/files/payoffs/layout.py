"""Finding the payoffs and their labels in a grid of cells, among titles, margins and blank rows."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Final, Literal, NamedTuple, TypeAlias

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import Body
from gamesolve.files.payoffs.cells import is_bracketed, is_payoff, read_cell, tidied
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size, distinct_labels, numbered

Labelled: TypeAlias = Literal["none", "rows", "columns", "both"]

OWN_CORNER: Final = "row \\ column"
"""Begins a file that gamesolve wrote, whose first row and column hold labels, whatever they look like."""

# What stands where a number is missing or broken. It must not pass for a label.
_NO_NUMBER = re.compile(r"[-+\u2212]?(nan|inf(inity)?|∞)|n/?a|null|#[A-Z/0]+[!?]?|[-?]+|\d+/0", re.IGNORECASE)
_SPLIT_CORNER = re.compile(r"[\w ]*\w *\\ *\w[\w ]*")
_CORNER = re.compile(
    r".* vs?\.? .*|(row|move|strategy|strategie|action|choice|payoff|label|name)s?"
    r"|(row )?player( ?\w)?|index|id|unnamed: 0",
    re.IGNORECASE,
)
_MOST_TITLE_ROWS = 20
_FORMULA_GUARD = re.compile(r"'(?='*[-+=@])")


class Line(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: list[str]


class Layout(NamedTuple):
    body: Body
    labels: tuple[tuple[str, ...], tuple[str, ...]]
    notes: tuple[str, ...]
    labels_are_certain: bool


def find_layout(lines: Sequence[Line], source: str, labelled: Labelled | None) -> Layout:
    return _Finder(lines, source, labelled).layout()


class _Finder:
    """Takes titles, footnotes and the header off `rows` in turn, until only the moves' own rows are left."""

    def __init__(self, lines: Sequence[Line], source: str, labelled: Labelled | None) -> None:
        self.source, self.labelled = source, labelled
        self.rows = [line for line in map(_trimmed, lines) if line.cells]
        self.notes: list[str] = []
        self.above: Line | None = None
        if len(self.rows) > 1 and self.rows[0].cells[0] == OWN_CORNER and labelled in (None, "both"):
            self.labelled, self.left = "both", 0
            return
        self._drop_titles()
        self._drop_footnotes()
        self.left = min(_indent(line.cells) for line in self.rows)
        self._drop_player_name()

    def layout(self) -> Layout:
        header = self._take_header()
        labelled_rows = self._rows_are_labelled(header)
        start, rows = self.left + labelled_rows, self.rows
        columns = self._column_labels(header, start, labelled_rows)
        check_table_size((len(rows), len(columns)), self.source)
        self._note_two_blocks()

        def place(row: int, column: int) -> str:
            return self._place(rows[row], start + column)

        def advice(row: int, column: int) -> str:
            on_edge = (row == 0 and not header) or (column == 0 and not labelled_rows)
            doubt = on_edge and not self.labelled
            return " If labels there look like numbers, add --labels rows, columns or both." if doubt else ""

        labels = _labels([line.cells[self.left] for line in rows]) if labelled_rows else numbered(len(rows))
        body = Body([line.cells[start:] for line in rows], place, advice)
        return Layout(body, (labels, columns), tuple(self.notes), bool(self.labelled))

    def _drop_titles(self) -> None:
        rows = self.rows
        if not rows:
            raise InputError(f"{self.source} is empty. It should hold a table of payoffs.")
        first = next((place for place, line in enumerate(rows) if _has_payoffs(line)), None)
        if first is None:
            raise InputError(
                f"{self._place(rows[-1], len(rows[-1].cells) - 1)}: {brief(rows[-1].cells[-1])} is not a "
                "payoff, nor is any other cell. Write numbers such as 3, -0.5 or 1/3, or pairs like (3, 0)."
            )
        width = max(len(line.cells) for line in rows[first:])
        first = self._past_titles_with_numbers(first, width)
        first = next((place for place in range(first) if _is_broken_row(rows, place, width)), first)
        self.above, self.rows = rows[first - 1] if first else None, rows[first:]

    def _past_titles_with_numbers(self, first: int, width: int) -> int:
        """A title may hold a number, as in "Year, 2024". Then it is short, and a header follows."""
        for place, (line, below) in enumerate(pairwise(self.rows[first : first + _MOST_TITLE_ROWS]), first):
            filled = _filled(line)
            if not _has_payoffs(line) and len(line.cells) >= width - 1 and _has_payoffs(below):
                set_apart = len(filled) < width or line.number > self.rows[place - 1].number + 1
                if len(filled) > 1 and set_apart:
                    self.notes.append(f"The rows above row {line.number} were taken for a title.")
                    return place + 1
            if len(line.cells) == width or not (_is_word(filled[0]) or len(filled) == 1):
                break
        return first

    def _drop_footnotes(self) -> None:
        rows = [line for line in self.rows if _has_payoffs(line) or not line.cells[0].startswith("# ")]
        end = next(count for count in range(len(rows), 0, -1) if _has_payoffs(rows[count - 1]))
        below = rows[end:]
        if below and below[0].number > rows[end - 1].number + 1 and all(map(_is_footnote, below)):
            self.notes.append(f"Row {below[0].number} and those below were taken for footnotes.")
            del rows[end:]
        self.rows = rows

    def _drop_player_name(self) -> None:
        """Textbooks write the row player's name once, to the left of the labels."""
        beside = list(filter(None, self._column(self.left)))
        lone_word = len(beside) == 1 and len(self.rows) > 1 and _is_word(beside[0])
        if lone_word and all(map(_is_word, self._column(self.left + 1))):
            self.left += 1

    def _take_header(self) -> Line | None:
        above, left = self.above, self.left
        wide = max(len(line.cells) for line in self.rows) - left
        if self.labelled in ("none", "rows"):
            if above and wide > 1 and len(_filled(above)) >= wide:
                self.rows.insert(0, above)
            return None
        if above and not self._first_row_is_surely_header() and not self._is_title(above, wide):
            return above
        if len(self.rows) > 1 and (self.labelled or self._first_row_is_header()):
            return self.rows.pop(0)
        return None

    def _is_title(self, line: Line, wide: int) -> bool:
        """For the last row of text above the payoffs. A header of the wrong length is no title."""
        down, filled, length = self._column(self.left), _filled(line), len(line.cells) - self.left
        labelled_rows = wide > 1 and (all(map(_is_word, down)) or _counts(down))
        apart = self.rows[0].number > line.number + 1
        prose = " " in tidied(line.cells[0])
        if len(filled) == 1 and length < wide:
            if labelled_rows and not apart and not prose and _indent(line.cells) == self.left:
                self.notes.append(f"Row {line.number}, {brief(filled[0])}, was taken for a title.")
            return True
        return length not in (wide, wide - labelled_rows) and (apart or prose)

    def _first_row_is_surely_header(self) -> bool:
        corner = self._column(self.left)[0]
        return len(self.rows) > 1 and not self._has_full_header() and bool(_SPLIT_CORNER.fullmatch(corner))

    def _has_full_header(self) -> bool:
        return bool(
            self.above and len(_filled(self.above)) > 1 and len(self.above.cells) >= len(self.rows[0].cells)
        )

    def _first_row_is_header(self) -> bool:
        """For a row in which some cells look like payoffs."""
        corner, *down = self._column(self.left)
        across = [tidied(cell) for cell in self.rows[0].cells[self.left + 1 :]]
        if self._holds_pairs() and not any(map(_is_pair, [corner, *across])):
            if is_payoff(corner):
                self.notes.append(f"Row {self.rows[0].number} holds no pairs, and was read as labels.")
            return True
        if is_payoff(corner) or _NO_NUMBER.fullmatch(corner):
            if _counts([corner, *across], 3) and corner == "0":
                self.notes.append(
                    f"Row {self.rows[0].number} counts from 0, and was read as payoffs. "
                    "If it holds labels, add --labels columns."
                )
            return False
        if self._first_row_is_surely_header() or (_CORNER.fullmatch(corner) and _rises(across)):
            return True
        if not any(map(_is_word, down)):
            worded = any(map(_is_word, across)) and not corner
            return worded or (across == down and _rises(down)) or (_counts(across) and _counts(down))
        if corner and _counts(across):
            self._doubt(self.rows[0], self.left + 1, "row", len(across), "rows")
        return not corner

    def _rows_are_labelled(self, header: Line | None) -> bool:
        if self.labelled:
            return self.labelled in ("rows", "both")
        down = self._column(self.left)
        if all(len(line.cells) <= self.left + 1 for line in self.rows):
            return False
        if any(down) and all(_is_word(label) or not label for label in down):
            return True
        if self._holds_pairs() and not any(map(_is_pair, down)):
            if not header:
                self.notes.append("The first column holds no pairs, and was read as labels.")
            return True
        if not header:
            return False
        corner = tidied(header.cells[self.left]) if len(header.cells) > self.left else ""
        if not corner or is_payoff(header.cells[-1]) or _SPLIT_CORNER.fullmatch(corner):
            return True
        if len(header.cells) == len(self.rows[0].cells) - 1:
            return _counts(down)
        if _CORNER.fullmatch(corner) and (_rises(down) or any(map(_is_word, down))):
            return True
        if _counts(down) or (_rises(down) and len(down) == len(header.cells) - self.left - 1 > 2):
            self._doubt(self.rows[0], self.left, "column", len(down), "columns")
        return False

    def _doubt(self, line: Line, column: int, kind: str, count: int, as_payoffs: Labelled) -> None:
        """Two numbers in order are most likely payoffs. With more there is no telling."""
        if count > 2:
            raise InputError(
                f"{self._place(line, column)}: the numbers in this {kind} run in order, so it is ambiguous "
                f"whether they are labels or payoffs. Add --labels both for labels, or --labels {as_payoffs} "
                "for payoffs."
            )
        self.notes.append(f"The first {kind} was read as payoffs. If it holds labels, add --labels both.")

    def _column_labels(self, header: Line | None, start: int, labelled_rows: bool) -> tuple[str, ...]:
        end = Counter(len(line.cells) for line in self.rows).most_common(1)[0][0]
        names = []
        if header:
            # Some programs leave the corner out, so that the header begins one cell early.
            early = labelled_rows and len(header.cells) == end - 1 and _indent(header.cells) == self.left
            names = header.cells[start - (early and not _SPLIT_CORNER.fullmatch(header.cells[self.left])) :]
            end = start + len(names)
        model = header or next(line for line in self.rows if len(line.cells) == end)
        for line in self.rows:
            if len(line.cells) < max(end, start + 1):
                raise InputError(
                    f"{self._place(line, max(len(line.cells), start))}: the cell is empty, so this row is "
                    f"shorter than row {model.number}. Give every row a payoff in every column."
                )
            if len(line.cells) > end:
                extra = end + _indent(line.cells[end:])
                raise InputError(
                    f"{self._place(line, extra)}: {brief(line.cells[extra])} makes this row longer than row "
                    f"{model.number}. Give every row the same number of cells."
                )
        return _labels(names) if header else numbered(end - start)

    def _note_two_blocks(self) -> None:
        gaps = [place for place, (a, b) in enumerate(pairwise(self.rows), 1) if b.number > a.number + 1]
        if len(gaps) == 1 and 2 * gaps[0] == len(self.rows) > 2 and not self._holds_pairs():
            self.notes.append(
                f"The rows on both sides of row {self.rows[gaps[0]].number - 1} were read as one zero-sum "
                "table. For a table for each player, write pairs such as (3, 0)."
            )

    def _holds_pairs(self) -> bool:
        return all(map(_is_pair, map(tidied, self.rows[-1].cells[self.left + 1 :] or [""])))

    def _column(self, column: int) -> list[str]:
        return [tidied(line.cells[column]) if column < len(line.cells) else "" for line in self.rows]

    def _place(self, line: Line, column: int) -> str:
        return f"{self.source}, row {line.number}, column {column + 1}"


def _trimmed(line: Line) -> Line:
    while line.cells and not tidied(line.cells[-1]):
        line.cells.pop()
    return line


def _indent(cells: Sequence[str]) -> int:
    return next(place for place, cell in enumerate(cells) if tidied(cell))


def _filled(line: Line) -> list[str]:
    return list(filter(None, map(tidied, line.cells)))


def _has_payoffs(line: Line) -> bool:
    return any(map(is_payoff, line.cells))


def _is_broken_row(rows: Sequence[Line], place: int, width: int) -> bool:
    """Whether a row that holds no payoff belongs to the body all the same."""
    line, filled = rows[place], _filled(rows[place])
    if len(line.cells) == width and all(map(_NO_NUMBER.fullmatch, filled[-2:])):
        return True
    if not place or len(above := rows[place - 1].cells) != width or len(_filled(rows[place - 1])) < width - 1:
        return False
    if len(_filled(rows[place - 1])) == 1 or _indent(line.cells) > 0:
        return False
    return not tidied(above[0]) or (line.number == rows[place - 1].number + 1 and " " not in above[0].strip())


def _is_footnote(line: Line) -> bool:
    """Several words, as one alone is more likely the label of a row whose payoffs are missing."""
    return _is_word(_filled(line)[0]) and len(" ".join(_filled(line)).split()) > 1


def _is_word(text: str) -> bool:
    return bool(text) and not is_payoff(text) and not _NO_NUMBER.fullmatch(text)


def _is_pair(text: str) -> bool:
    return (is_bracketed(text) or " " in text) and len(read_cell(text, "thousands") or ()) == 2


def _values(texts: Sequence[str]) -> list[Fraction]:
    cells = [read_cell(text, "thousands") or read_cell(text, "decimal") or () for text in texts]
    return [Fraction(*cell[0]) for cell in cells] if all(len(cell) == 1 for cell in cells) else []


def _rises(texts: Sequence[str]) -> bool:
    values = _values(texts)
    return len(values) > 1 and all(a < b for a, b in pairwise(values))


def _counts(texts: Sequence[str], at_least: int = 2) -> bool:
    values = _values(texts)
    return len(values) >= at_least and values in (list(range(len(values))), list(range(1, len(values) + 1)))


def _labels(cells: Sequence[str]) -> tuple[str, ...]:
    labels = (cell.strip().strip("\ufeff\u200b") for cell in cells)
    return distinct_labels(label[1:] if _FORMULA_GUARD.match(label) else label for label in labels)
