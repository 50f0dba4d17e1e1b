"""Finding the payoffs and their labels in a grid of cells, among titles, margins and blank rows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from gamesolve.errors import InputError
from gamesolve.files.payoffs.body import BLANK_ADVICE, MANY_PLAYERS_ADVICE, Body
from gamesolve.files.payoffs.cells import entries_in, is_payoff, tidied
from gamesolve.files.payoffs.grid import (
    NO_NUMBER,
    OWN_CORNER,
    Hints,
    Labelled,
    Row,
    column_of,
    counts,
    filled,
    has_payoffs,
    indent,
    is_pair,
    is_word,
    label_in,
    rises,
    trimmed,
    values,
)
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size, numbered

_SPLIT_CORNER = re.compile(r"[\w ]*\w *\\ *\w[\w ]*")
_CORNER = re.compile(
    r".* vs?\.? .*|(row|move|strategy|strategie|action|choice|payoff|label|name)s?"
    r"|(row )?player( ?\w)?|index|id|unnamed: 0",
    re.IGNORECASE,
)
_MOST_TITLE_ROWS = 20
_NO_MATCH = re.compile(r"[-x×*./\\]*|nan|n/?a|none|null", re.IGNORECASE)
"""What people put on a diagonal where nobody plays themselves."""


class Layout(NamedTuple):
    """One table: its payoffs' cells, and its labels as they are written, repeats and all."""

    body: Body
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    notes: tuple[str, ...]


def find_layout(rows: Sequence[Row], hints: Hints) -> Layout:
    """The one table in some rows."""
    return _Finder(rows, hints).layout()


class _Finder:
    """Takes titles, footnotes and the header off `rows` in turn, until only the moves' own rows are left."""

    def __init__(self, lines: Sequence[Row], hints: Hints) -> None:
        self.hints, self.source, self.labelled = hints, hints.source, hints.labels
        self.rows = trimmed(lines)
        self.notes: list[str] = []
        self.above: Row | None = None
        if len(self.rows) > 1 and self.rows[0].cells[0] == OWN_CORNER and self.labelled in (None, "both"):
            self.labelled, self.left = "both", 0
            return
        self._drop_titles()
        self._drop_footnotes()
        self.left = min(indent(line.cells) for line in self.rows)
        self._drop_player_name()

    def layout(self) -> Layout:
        header = self._take_header()
        labelled_rows = self._rows_are_labelled(header)
        start, rows = self.left + labelled_rows, self.rows
        if header and labelled_rows:
            self._restore_the_diagonal(header)
        columns = self._column_labels(header, start, labelled_rows)
        check_table_size((len(rows), len(columns)), self.source)

        def place(row: int, column: int) -> str:
            return self.hints.place(rows[row], start + column)

        def advice(row: int, column: int) -> str:
            on_edge = (row == 0 and not header) or (column == 0 and not labelled_rows)
            doubt = on_edge and not self.labelled
            return " If labels there look like numbers, add --labels rows, columns or both." if doubt else ""

        labels = (
            tuple(label_in(line.cells[self.left]) for line in rows) if labelled_rows else numbered(len(rows))
        )
        body = Body([line.cells[start:] for line in rows], place, advice)
        if self.hints.blank is not None:
            body = self._filled_in(body, self.hints.blank)
        return Layout(body, labels, columns, tuple(self.notes))

    def _restore_the_diagonal(self, header: Row) -> None:
        """Between spaces an empty cell leaves no trace, and the first label would pass for a corner."""
        names, start = filled(header), self.left + 1
        if names == self._column(self.left) and all(
            len(filled(line)) == len(names) == len(line.cells) - self.left for line in self.rows
        ):
            for place, line in enumerate(self.rows):
                line.cells.insert(start + place, "")

    def _filled_in(self, body: Body, blank: str) -> Body:
        height, width = len(body.rows), len(body.rows[0])
        empty = [
            (row, column)
            for row, own in enumerate(body.rows)
            for column, cell in enumerate(map(tidied, own))
            if not cell.strip("-") or (height == width and row == column and _NO_MATCH.fullmatch(cell))
        ]
        for axis, kind, length in ((0, "row", width), (1, "column", height)):
            blanks = Counter(cell[axis] for cell in empty)
            if length > 2 and (whole := [cell for cell in empty if blanks[cell[axis]] == length]):
                raise InputError(
                    f"{body.place(*whole[0])}: this {kind} has no payoff at all, so it may be no move. "
                    "Delete it, or give it one."
                )
        rows = list(map(list, body.rows))
        for row, column in empty:
            rows[row][column] = blank
        self.notes.append(f"Empty cells, {len(empty):,} in all, were given the payoff {blank}.")
        return body._replace(rows=rows)

    def _drop_titles(self) -> None:
        rows = self.rows
        if not rows:
            raise InputError(f"{self.source} is empty. It should hold a table of payoffs.")
        first = next((place for place, line in enumerate(rows) if has_payoffs(line)), None)
        if first is None and entries_in(tidied(rows[-1].cells[-1])):
            raise InputError(f"{self.source} has more than two payoffs in a cell. {MANY_PLAYERS_ADVICE}")
        if first is None:
            raise InputError(
                f"{self.hints.place(rows[-1], len(rows[-1].cells) - 1)}: {brief(rows[-1].cells[-1])} is not "
                "a payoff, nor is any other cell. Write numbers such as 3, -0.5 or 1/3, or pairs like (3, 0)."
            )
        width = max(len(line.cells) for line in rows[first:])
        first = self._past_titles_with_numbers(first, width)
        first = next((place for place in range(first) if _is_broken_row(rows, place, width)), first)
        self.above, self.rows = rows[first - 1] if first else None, rows[first:]

    def _past_titles_with_numbers(self, first: int, width: int) -> int:
        """A title may hold a number, as in "Year, 2024". Then it is short, and a header follows."""
        for place, (line, below) in enumerate(pairwise(self.rows[first : first + _MOST_TITLE_ROWS]), first):
            texts = filled(line)
            if not has_payoffs(line) and len(line.cells) >= width - 1 and has_payoffs(below):
                set_apart = len(texts) < width or line.number > self.rows[place - 1].number + 1
                if len(texts) > 1 and set_apart:
                    self.notes.append(f"The rows above row {line.number} were taken for a title.")
                    return place + 1
            if len(line.cells) == width or not (is_word(texts[0]) or len(texts) == 1):
                break
        return first

    def _drop_footnotes(self) -> None:
        rows = [line for line in self.rows if has_payoffs(line) or not line.cells[0].startswith("# ")]
        end = next(count for count in range(len(rows), 0, -1) if has_payoffs(rows[count - 1]))
        below = rows[end:]
        if below and below[0].number > rows[end - 1].number + 1 and all(map(_is_footnote, below)):
            self.notes.append(f"Row {below[0].number} and those below were taken for footnotes.")
            del rows[end:]
        self.rows = rows

    def _drop_player_name(self) -> None:
        """Textbooks write the row player's name once, to the left of the labels."""
        beside = list(filter(None, self._column(self.left)))
        lone_word = len(beside) == 1 and len(self.rows) > 1 and is_word(beside[0])
        if lone_word and all(map(is_word, self._column(self.left + 1))):
            self.left += 1

    def _take_header(self) -> Row | None:
        above, left = self.above, self.left
        wide = max(len(line.cells) for line in self.rows) - left
        if self.labelled in ("none", "rows"):
            if above and wide > 1 and len(filled(above)) >= wide:
                self.rows.insert(0, above)
            return None
        if above and not self._first_row_is_surely_header() and not self._is_title(above, wide):
            return above
        if len(self.rows) > 1 and (self.labelled or self._first_row_is_header()):
            return self.rows.pop(0)
        return None

    def _is_title(self, line: Row, wide: int) -> bool:
        """For the last row of text above the payoffs. A header of the wrong length is no title."""
        down, texts, length = self._column(self.left), filled(line), len(line.cells) - self.left
        labelled_rows = wide > 1 and (all(map(is_word, down)) or counts(down))
        apart = self.rows[0].number > line.number + 1
        prose = " " in tidied(line.cells[0])
        if len(texts) == 1 and length < wide:
            if labelled_rows and not apart and not prose and indent(line.cells) == self.left:
                self.notes.append(f"Row {line.number}, {brief(texts[0])}, was taken for a title.")
            return True
        return length not in (wide, wide - labelled_rows) and (apart or prose)

    def _first_row_is_surely_header(self) -> bool:
        corner = self._column(self.left)[0]
        return len(self.rows) > 1 and not self._has_full_header() and bool(_SPLIT_CORNER.fullmatch(corner))

    def _has_full_header(self) -> bool:
        return bool(
            self.above and len(filled(self.above)) > 1 and len(self.above.cells) >= len(self.rows[0].cells)
        )

    def _first_row_is_header(self) -> bool:
        """For a row in which some cells look like payoffs."""
        corner, *down = self._column(self.left)
        across = [tidied(cell) for cell in self.rows[0].cells[self.left + 1 :]]
        if self._holds_pairs() and not any(map(is_pair, [corner, *across])):
            if is_payoff(corner):
                self.notes.append(f"Row {self.rows[0].number} holds no pairs, and was read as labels.")
            return True
        if is_payoff(corner) or NO_NUMBER.fullmatch(corner):
            return corner == "0" and counts([corner, *across]) and self._count_is_header()
        if self._first_row_is_surely_header() or (_CORNER.fullmatch(corner) and rises(across)):
            return True
        if not any(map(is_word, down)):
            worded = any(map(is_word, across)) and not corner
            if not corner and self.hints.blank is not None and across == down and not counts(down):
                raise InputError(
                    f"{self.hints.place(self.rows[0], self.left)}: this empty cell could be a corner, or the "
                    "start of the diagonal. Add --labels both for a corner, or --labels none."
                )
            return worded or (across == down and rises(down)) or (counts(across) and counts(down))
        if corner and counts(across):
            self._doubt(self.rows[0], self.left + 1, "row", len(across), "rows")
        return not corner

    def _count_is_header(self) -> bool:
        """For a first row of 0, 1, 2 and so on, which is how pandas heads columns that have no names."""
        first, *others = self.rows
        across, down = first.cells[self.left :], self._column(self.left)
        if all(len(line.cells) == len(first.cells) + 1 for line in others):
            return True
        # In a table of distances or differences, such a row is of a piece with the rest.
        square = len(down) == len(across) and all(len(line.cells) == len(first.cells) for line in others)
        diagonal = [line.cells[self.left + place] for place, line in enumerate(self.rows)] if square else []
        fits = set(values(diagonal)) == {0} or list(map(abs, values(down))) == list(range(len(down)))
        if len(others) > 1 and not fits:
            raise InputError(
                f"{self.hints.place(first, self.left)}: this row counts from 0, as a header that pandas "
                "writes does, so it is ambiguous. Add --labels columns if it is a header, or --labels none "
                "if it is payoffs."
            )
        if len(across) > 2 or len(others) > 1:
            self.notes.append(
                f"Row {first.number} counts from 0, and was read as payoffs. If it holds labels, add "
                "--labels columns."
            )
        return False

    def _rows_are_labelled(self, header: Row | None) -> bool:
        if self.labelled:
            return self.labelled in ("rows", "both")
        down = self._column(self.left)
        if all(len(line.cells) <= self.left + 1 for line in self.rows):
            return False
        if any(down) and all(is_word(label) or not label for label in down):
            return True
        if self._holds_pairs() and not any(map(is_pair, down)):
            if not header:
                self.notes.append("The first column holds no pairs, and was read as labels.")
            return True
        if not header:
            if down[0] == "0" and counts(down, 4) and len(down) != len(self.rows[0].cells) - self.left:
                raise InputError(
                    f"{self.hints.place(self.rows[0], self.left)}: this column counts from 0, as an index "
                    "that pandas writes does, so it is ambiguous. Add --labels rows if it holds labels, or "
                    "--labels none if it holds payoffs."
                )
            if down[0] == "0" and counts(down, 3):
                self.notes.append(
                    "The first column counts from 0, and was read as payoffs. If it holds labels, add "
                    "--labels rows."
                )
            return False
        corner = tidied(header.cells[self.left]) if len(header.cells) > self.left else ""
        if is_payoff(corner) and all(map(is_pair, down)):
            return False
        if not corner or is_payoff(header.cells[-1]) or _SPLIT_CORNER.fullmatch(corner):
            return True
        if len(header.cells) == len(self.rows[0].cells) - 1:
            return counts(down)
        if _CORNER.fullmatch(corner) and (rises(down) or any(map(is_word, down))):
            return True
        if counts(down) or (rises(down) and len(down) == len(header.cells) - self.left - 1 > 2):
            self._doubt(self.rows[0], self.left, "column", len(down), "columns")
        return False

    def _doubt(self, line: Row, column: int, kind: str, count: int, as_payoffs: Labelled) -> None:
        """Two numbers in order are most likely payoffs. With more there is no telling."""
        if count > 2:
            raise InputError(
                f"{self.hints.place(line, column)}: the numbers in this {kind} run in order, so it is "
                "ambiguous whether they are labels or payoffs. Add --labels both for labels, or --labels "
                f"{as_payoffs} for payoffs."
            )
        self.notes.append(f"The first {kind} was read as payoffs. If it holds labels, add --labels both.")

    def _column_labels(self, header: Row | None, start: int, labelled_rows: bool) -> tuple[str, ...]:
        end = Counter(len(line.cells) for line in self.rows).most_common(1)[0][0]
        names = []
        if header:
            # Some programs leave the corner out, so that the header begins one cell early.
            early = labelled_rows and len(header.cells) == end - 1 and indent(header.cells) == self.left
            names = header.cells[start - (early and not _SPLIT_CORNER.fullmatch(header.cells[self.left])) :]
            end = start + len(names)
        if self.hints.blank is not None and not self.hints.spaced:
            end = end if header else max(len(line.cells) for line in self.rows)
            for line in self.rows:
                line.cells.extend([""] * (end - len(line.cells)))
        model = header or next(line for line in self.rows if len(line.cells) == end)
        for line in self.rows:
            if len(line.cells) < max(end, start + 1):
                raise InputError(
                    f"{self.hints.place(line, max(len(line.cells), start))}: the cell is empty, so this row "
                    f"is shorter than row {model.number}. Give every row a payoff in every column."
                    f"{BLANK_ADVICE * (not self.hints.spaced)}"
                )
            if len(line.cells) > end:
                extra = end + indent(line.cells[end:])
                advice = " Labels belong in the first column." * all(map(is_word, self._column(extra)))
                raise InputError(
                    f"{self.hints.place(line, extra)}: {brief(line.cells[extra])} makes this row longer than "
                    f"row {model.number}. Give every row the same number of cells.{advice}"
                )
        return tuple(map(label_in, names)) if header else numbered(end - start)

    def _holds_pairs(self) -> bool:
        return all(map(is_pair, map(tidied, self.rows[-1].cells[self.left + 1 :] or [""])))

    def _column(self, column: int) -> list[str]:
        return column_of(self.rows, column)


def _is_broken_row(rows: Sequence[Row], place: int, width: int) -> bool:
    """Whether a row that holds no payoff belongs to the body all the same."""
    line, texts = rows[place], filled(rows[place])
    if len(line.cells) == width and all(map(NO_NUMBER.fullmatch, texts[-2:])):
        return True
    if not place or len(above := rows[place - 1].cells) != width or len(filled(rows[place - 1])) < width - 1:
        return False
    if len(filled(rows[place - 1])) == 1 or indent(line.cells) > 0:
        return False
    return not tidied(above[0]) or (line.number == rows[place - 1].number + 1 and " " not in above[0].strip())


def _is_footnote(line: Row) -> bool:
    """Several words, as one alone is more likely the label of a row whose payoffs are missing."""
    return is_word(filled(line)[0]) and len(" ".join(filled(line)).split()) > 1
