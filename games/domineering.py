"""Domineering. A set of cells is an integer with a bit for each, so that a whole board moves at one shift."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from attrs import field, frozen

from gamesolve import InputError, LimitError, Partizan

from .fields import switch

LONGEST_SIDE = 52
MOST_SQUARES = 25
"""Of 2 by 2 free cells, in one region. Each about doubles the shapes to value, whatever the outline."""


def read_board(given: str | Iterable[str] | None) -> str | None:
    """Rows of . and #, as one text with / between them."""
    if given is None:
        return None
    rows = re.split(r"[\s/|,;]+", given.strip().strip("/|")) if isinstance(given, str) else list(given)
    board = "/".join(map("".join, rows)).replace("x", "#").replace("X", "#")
    if not re.fullmatch(r"[.#/]*\.[.#/]*", board):
        raise InputError("Draw the board with . for a free cell, # for a blocked one and / between rows.")
    if len(set(map(len, rows))) > 1:
        raise InputError(f"The rows of {board} differ in length. Fill out the short ones with #.")
    return board


@frozen
class Domineering(Partizan[int, int]):
    """Left lays dominoes upright, and Right lays them across. Whoever has no room loses.

    The move b1-b2 covers the top two cells of the second column.
    """

    rows: int | None = field(default=None, metadata={"help": "The height of the board. [default: 3]"})
    columns: int | None = field(default=None, metadata={"help": "Its width. [default: 4]"})
    board: str | None = field(
        default=None,
        converter=read_board,
        metadata={"help": "A drawn board, such as ..#/... where . is free and # is blocked."},
    )
    misere: bool = field(default=False, converter=switch, metadata={"help": "Whoever has no room wins."})

    _drawn: list[str] = field(init=False, repr=False, eq=False)
    # Bits from one row to the next. There is room for the board on its side, and an empty column beyond.
    _down: int = field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        drawn = self.board.split("/") if self.board else None
        rows, columns = (len(drawn), len(drawn[0])) if drawn else (3, 4)
        if drawn and (self.rows not in (None, rows) or self.columns not in (None, columns)):
            raise InputError(f"The drawn board is {rows} by {columns}. Leave out --rows and --columns.")
        rows = rows if self.rows is None else self.rows
        columns = columns if self.columns is None else self.columns
        if min(rows, columns) < 1:
            raise InputError(f"A board of {rows} by {columns} has no cells. Each side must be 1 or more.")
        if (side := max(rows, columns)) > LONGEST_SIDE:
            raise LimitError(f"A side of {side:,} is past the limit of {LONGEST_SIDE}.")
        derived = {
            "rows": rows,
            "columns": columns,
            "_drawn": drawn or ["." * columns] * rows,
            "_down": side + 1,
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    def start(self) -> int:
        """The free cells."""
        marks = "".join(row.ljust(self._down, "#") for row in self._drawn)
        return sum(1 << cell for cell, mark in enumerate(marks) if mark == ".")

    def moves_for(self, free: int, seat: int) -> list[int]:
        """Each pair of free cells that lies the mover's way."""
        step = 1 if seat else self._down
        fits, dominoes = free & free >> step, []
        while fits:
            fits ^= (cell := fits & -fits)
            dominoes.append(cell | cell << step)
        return dominoes

    def play(self, free: int, domino: int) -> int:
        """The cells that are still free."""
        return free ^ domino

    def parts(self, free: int) -> list[int]:
        """The connected regions, but for single cells."""
        down, regions = self._down, []
        free &= free << 1 | free >> 1 | free << down | free >> down
        while free:
            region, before = free & -free, 0
            while before != region != free:
                before = region
                # The carry of the addition runs along each row as far as it is free.
                region |= (free + region ^ free | region >> 1) & free
                region |= (region << down | region >> down) & free
            regions.append(region)
            free ^= region
        if down > 7:  # A board with no side over 6 is within the limit.
            for region in regions:
                _check_squares(region, down)
        return regions

    def canonical(self, free: int) -> int:
        """The least of a shape's mirror images, each pushed into the corner."""
        down, whole_row = self._down, (1 << self._down) - 1
        shape = flipped = mirrored = turned = columns = shift = 0
        while free:
            row, free = free & whole_row, free >> down
            if columns := columns | row:
                backwards = _backwards(row, down)
                shape, mirrored = shape | row << shift, mirrored | backwards << shift
                flipped, turned = flipped << down | row, turned << down | backwards
                shift += down
        left, right = (columns ^ columns - 1).bit_length() - 1, down - columns.bit_length()
        return min(shape >> left, flipped >> left, mirrored >> right, turned >> right)

    def negative(self, free: int) -> int:
        """The board on its side, where the players' dominoes are exchanged."""
        down = self._down
        marks = f"{free:0{down * down}b}"
        return int("".join([marks[column::down] for column in range(down)]), 2)

    def show(self, free: int) -> str:
        """The board, with letters for its columns and numbers for its rows."""
        height, width = len(self._drawn), len(self._drawn[0])
        rows = ["".join("#."[free >> r * self._down + c & 1] for c in range(width)) for r in range(height)]
        heads = ["", *range(1, height + 1)]
        letters = (ascii_lowercase * 2)[:width]
        return "\n".join(
            f"{n:>{len(str(height))}} {row}" for n, row in zip(heads, [letters, *rows], strict=True)
        )

    def label(self, free: int, domino: int) -> str:
        """The two cells, as in b1-b2."""
        return "-".join(
            f"{'a' * (c // 26)}{ascii_lowercase[c % 26]}{r + 1}" for r, c in _ends(domino, self._down)
        )

    def squares_to_click(self, free: int, domino: int) -> list[tuple[int, int]]:
        """Where `show` puts the two cells, past the letters and the numbers."""
        margin = len(str(len(self._drawn))) + 1
        return [(1 + row, margin + column) for row, column in _ends(domino, self._down)]


def _ends(domino: int, down: int) -> list[tuple[int, int]]:
    """The row and the column of each of its cells."""
    return [divmod(cell.bit_length() - 1, down) for cell in (domino & -domino, domino)]


def _check_squares(region: int, down: int) -> None:
    pairs = region & region >> 1
    if (squares := (pairs & pairs >> down).bit_count()) > MOST_SQUARES:
        raise LimitError(
            f"This board is too large for its Conway value: one region holds {squares:,} squares of 2 by 2 "
            f"free cells, and the limit is {MOST_SQUARES}, as in a board of 6 by 6. Choose a smaller board, "
            "or a later position with --after or --board. To ask only who wins, try --solver search."
        )


@lru_cache(maxsize=1 << 16)
def _backwards(row: int, width: int) -> int:
    return int(f"{row:0{width}b}"[::-1], 2)
