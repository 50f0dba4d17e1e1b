"""A table as a LaTeX document on A4 pages.

Widths are reckoned here, from above, so that one run of pdflatex lines every page up and nothing runs off it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from math import ceil
from typing import Final

from gamesolve.errors import LimitError
from gamesolve.views.latex import document, escaped
from gamesolve.views.tables import TextTable, lines_of

MOST_ROWS: Final = 10_000
MOST_COLUMNS: Final = 300
MOST_CHARACTERS: Final = 2_000_000

# In points, for the article class at 10pt with margins of 2cm.
_PAGE_WIDTH, _BETWEEN_COLUMNS, _TYPEWRITER = 480, 12, 5.25
_NARROWEST_WRAPPED, _WIDEST_KEY, _WIDEST_BOARD = 75, 150, 300
_WIDTHS = {" .,:;!'|[]il": 3.4, "()fjrst-I": 4.0, "0123456789/*acegoz?": 5.0, "bdhknpquvxy": 5.6, "m%": 8.4}
_LINES_ON_A_PAGE = 45
_FIGURES = re.compile(r"[-\d/.,() e]+")

CellLines = list[str]
"""Its lines. Several make a board."""


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise _too_large(f"{MOST_ROWS:,} rows")


def table_latex(table: TextTable) -> str:
    parts = tabulars(table)
    paragraphs = [*map(_paragraph, filter(None, [table.caption])), *parts, *map(_paragraph, table.notes)]
    body = "\n\n".join(paragraphs)
    return document(
        f"\\begingroup\\frenchspacing\n{body}\n\\par\\endgroup", packages=packages_for(body), paged=True
    )


def tabulars(table: TextTable, *, has_header: bool = True) -> list[str]:
    """Columns that do not fit side by side go into further tables, each led by the key columns."""
    columns = list(zip(*_read(table), strict=True))
    least = [_least_width(column, is_key=place < table.key_columns) for place, column in enumerate(columns)]
    return [
        _part([columns[at] for at in places], [least[at] for at in places], has_header) + "\n\\medskip"
        for places in _side_by_side(least, table.key_columns)
    ]


def packages_for(body: str) -> list[str]:
    """Those that some `tabulars` need."""
    return ["array", "booktabs", "longtable", *["graphicx"] * (r"\resizebox" in body)]


def _read(table: TextTable) -> list[list[CellLines]]:
    rows: list[list[CellLines]] = []
    characters = 0
    for row in table.rows:
        check_rows(len(rows))
        if len(row) > MOST_COLUMNS:
            raise _too_large(f"{MOST_COLUMNS:,} columns")
        if (characters := characters + sum(map(len, row))) > MOST_CHARACTERS:
            raise _too_large(f"{MOST_CHARACTERS:,} characters")
        rows.append(list(map(lines_of, row)))
    return rows


def _too_large(limit: str) -> LimitError:
    return LimitError(
        f"The table has over {limit}, which is the limit for LaTeX. "
        "Ask for a smaller one, or write a .csv or .md file."
    )


def _paragraph(text: str) -> str:
    return "\\noindent " + "\n".join(map(escaped, lines_of(text)))


def _side_by_side(least: Sequence[int], key_columns: int) -> list[list[int]]:
    """The places of the columns of each part, given the least width of each column."""
    keys = range(min(key_columns, len(least)))
    parts = [[*keys]]
    for place in range(len(keys), len(least)):
        width = sum(least[each] + _BETWEEN_COLUMNS for each in [*parts[-1], place])
        if width > _PAGE_WIDTH and len(parts[-1]) > len(keys):
            parts.append([*keys])
        parts[-1].append(place)
    return parts if least else []


def _least_width(column: Sequence[CellLines], *, is_key: bool) -> int:
    """Text wraps, but a board does not, and a word or a figure only if it is very long."""
    board = max((_cell_width(cell) for cell in column if len(cell) > 1), default=0)
    word = max((_width(word) for cell in column if len(cell) == 1 for word in cell[0].split(" ")), default=0)
    least = max(min(board, _WIDEST_BOARD), min(word, _WIDEST_KEY), _WIDEST_KEY if is_key else 0)
    return min(max(map(_cell_width, column)), max(least, _NARROWEST_WRAPPED))


def _part(columns: Sequence[Sequence[CellLines]], least: Sequence[int], has_header: bool) -> str:
    natural = [max(map(_cell_width, column)) for column in columns]
    widths = _shared_out(natural, least)
    rows = [_row(row, widths) for row in zip(*columns, strict=True)]
    has_boards = any(len(cell) > 1 for column in columns for cell in column)
    between = "\\midrule[0.1pt]\n" if has_boards else "\\addlinespace\n" if widths != natural else ""
    height = sum(max(map(_height, row, widths)) + bool(between) / 2 for row in zip(*columns, strict=True))
    is_long = height > _LINES_ON_A_PAGE
    kinds = " ".join(
        rf">{{\raggedright\arraybackslash}}p{{{width}pt}}"
        if width < full
        else f"w{{l}}{{{width}pt}}"
        if is_long
        else "l"
        for width, full in zip(widths, natural, strict=True)
    )
    head = f"\\toprule\n{rows.pop(0)}\n\\midrule" if has_header else r"\toprule"
    body = f"\n{between}".join(rows)
    if is_long:
        ends = "\\endhead\n\\bottomrule\n" + (r"\endlastfoot" if has_boards else r"\endfoot")
        return f"\\begin{{longtable}}[l]{{{kinds}}}\n{head}\n{ends}\n{body}\n\\end{{longtable}}"
    return (
        f"\\medskip\\noindent\n\\begin{{tabular}}{{{kinds}}}\n{head}\n{body}\n\\bottomrule\n\\end{{tabular}}"
    )


def _shared_out(natural: Sequence[int], least: Sequence[int]) -> list[int]:
    """The widest columns give way first, and go below their least only if nothing else will do."""
    room = _PAGE_WIDTH - _BETWEEN_COLUMNS * len(natural)
    floors = least if sum(least) <= room else [0] * len(least)
    attempts = (
        [max(floor, min(full, most)) for full, floor in zip(natural, floors, strict=True)]
        for most in range(room, -1, -1)
    )
    return next(widths for widths in attempts if sum(widths) <= room)


def _row(cells: Sequence[CellLines], widths: Sequence[int]) -> str:
    """TeX breaks no page within a row, so a very tall one goes on in further rows."""
    pieces = zip_longest(*map(_pieces, cells, widths), fillvalue="")
    return "\n".join(" & ".join(row) + r" \\" for row in pieces)


def _pieces(cell: CellLines, width: int) -> Iterator[str]:
    if len(cell) > 1:
        for first in range(0, len(cell), _LINES_ON_A_PAGE):
            board = _board(cell[first : first + _LINES_ON_A_PAGE], _pitch(cell))
            yield board if _cell_width(cell) <= width else rf"\resizebox{{{width}pt}}{{!}}{{{board}}}"
        return
    text = re.sub(r"(?<![\w-])-(?=\d)", "−", cell[0]) if _FIGURES.fullmatch(cell[0]) else cell[0]
    if _width(cell[0]) <= width:
        yield escaped(text)
        return
    piece, filled = "", 0
    for word, joint in _words(text, width):
        piece, filled = piece + escaped(word) + joint, filled + _width(f"{word} ")
        # Ragged lines are at least half full, on average.
        if filled > width * _LINES_ON_A_PAGE / 2:
            yield piece.rstrip()
            piece, filled = "", 0
    yield from filter(None, [piece.rstrip()])


def _words(text: str, width: int) -> Iterator[tuple[str, str]]:
    """Each word, or each part of one that is wider than the column, with the LaTeX that follows it."""
    for word in re.split(r"(?<! ) ", text):
        start, filled = 0, 0.0
        for place, character in enumerate(word):
            if place > start and filled + _character_width(character) + 2 > width:
                yield word[start:place], r"\allowbreak{}"
                start, filled = place, 0.0
            filled += _character_width(character)
        yield word[start:], " "


def _board(lines: CellLines, pitch: float) -> str:
    def square(character: str) -> str:
        if pitch > _TYPEWRITER:
            return rf"\makebox[{pitch:g}pt]{{{escaped(character)}}}"
        # `escaped` takes these from fonts whose characters differ in width.
        return rf"\symbol{{{ord(character)}}}" if character in "\\{}<>|" else escaped(character)

    rows = r" \\ ".join("".join(map(square, line)) or "~" for line in lines)
    return rf"{{\ttfamily\begin{{tabular}}[t]{{@{{}}l@{{}}}}{rows}\end{{tabular}}}}"


def _pitch(board: CellLines) -> float:
    """The width of each character of a board."""
    return max([_TYPEWRITER, *(_character_width(each) for each in "".join(board) if not each.isascii())])


def _height(cell: CellLines, width: int) -> int:
    full = _cell_width(cell)
    return len(cell) if len(cell) > 1 or full <= width else ceil(2 * full / width)


def _cell_width(cell: CellLines) -> int:
    return _width(cell[0]) if len(cell) == 1 else ceil(_pitch(cell) * max(map(len, cell)))


def _width(line: str) -> int:
    # A minus sign is wider than the hyphen that it replaces.
    return ceil(sum(map(_character_width, line)) + 4 * line.count("-") + 2)


@cache
def _character_width(character: str) -> float:
    if character.isascii():
        wide = 10.3 if character in "MW" else 7.8
        return next((width for group, width in _WIDTHS.items() if character in group), wide)
    code = escaped(character)
    return 9 * _TYPEWRITER if "[U+" in code else 30 if code.startswith("{") and code[1].isalnum() else 12
