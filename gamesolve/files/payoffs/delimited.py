"""Text with commas, semicolons, tabs, bars or spaces between its cells: finding out which."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from gamesolve.errors import InputError
from gamesolve.files.payoffs.cells import is_payoff
from gamesolve.files.payoffs.grid import OWN_CORNER, Hints, LayoutName, Row, is_word, question
from gamesolve.files.payoffs.spaced_pairs import spaced_pair
from gamesolve.files.payoffs.splitting import split_at
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import check_table_size

# Where two explain the cells equally well, the earlier is the less likely to be part of a cell.
_DELIMITERS = "\t;|,"
_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_DECIMAL_COMMAS = re.compile(r"([^\s,]+ +)?[^\s,]+( +[^\s,]+,\d+)+ +[^\s,]+")
"""A row such as `3 3,1 4`, which could be three numbers."""
_WIDE_GAP = re.compile(r" *\| *| {3,}")
_SAMPLED_LINES = 30
_SAMPLED_CHARACTERS = 2000
_ROOM_FOR_TITLES = 50


def split_rows(text: str, hints: Hints, comma: str | None) -> tuple[list[Row], str]:
    """The rows, and the delimiter that parts their cells. `comma` is the option of that name."""
    source = hints.source
    lines = _LINE.findall(text)
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        delimiter, lines[0] = declared[1], "\n"
    elif text.startswith((f"{OWN_CORNER},", f"{OWN_CORNER}\t")):
        delimiter = text[len(OWN_CORNER)]
    elif comma == "cells":
        delimiter = ","
    else:
        filled = [line for line in lines if line.strip()]
        sample = filled[:_SAMPLED_LINES] + filled[_SAMPLED_LINES:][-3:]
        delimiter = (
            _between_spaced_pairs(sample, source, comma)
            or _between_moves(sample)
            or _likeliest_delimiter(sample)
        )
        halved = _is_in_halves(sample)
        if halved and hints.layout == "blocks":
            return [Row(number, _halves_apart(line)) for number, line in enumerate(lines, 1)], " "
        in_twos = delimiter == " " and _is_spaced_in_twos(sample)
        if not hints.layout and (halved or in_twos):
            layouts: list[LayoutName] = ["columns"] if in_twos else []
            layouts += ["blocks"] if halved else []
            raise question(source, "bars or wide gaps part each row into equal groups of numbers", *layouts)
    _refuse_a_huge_table(lines, delimiter, source)
    return list(split_at(lines, delimiter, source)), delimiter


def _between_spaced_pairs(sample: Sequence[str], source: str, comma: str | None) -> str | None:
    """The delimiter of rows such as `3 3,1 4`, which would also split well at their spaces."""
    for delimiter in _DELIMITERS:
        rows = [[cell for cell in row.cells if cell.strip()] for row in _split_start(sample, delimiter)]
        paired = [line for line, cells in zip(sample, rows, strict=False) if _holds_spaced_pairs(cells)]
        headed = any(len(cells) > 1 and not re.search(r"\d\s+\S*\d", ",".join(cells)) for cells in rows)
        unparted = any(delimiter not in line and _is_sound(line.split()[1:]) for line in sample)
        if (
            unparted
            or len(paired) < 2 - headed
            or 2 * len(paired) < sum(bool(re.search(r"\d", line)) for line in sample)
        ):
            continue
        if all(is_payoff(cell) for cells in rows for cell in cells if spaced_pair(cell)):
            return None
        as_decimals = delimiter == "," and all(_DECIMAL_COMMAS.fullmatch(line.strip()) for line in paired)
        if not as_decimals or comma:
            return delimiter if not as_decimals or comma == "pair" else None
        if not headed and not source.lower().endswith(".csv"):
            raise InputError(
                f"{source}: {brief(paired[0].strip())} is ambiguous. Add --comma cells if commas part cells "
                "that hold pairs, or --comma decimal if spaces part numbers that have decimal commas."
            )
        return delimiter
    return None


def _holds_spaced_pairs(cells: Sequence[str]) -> bool:
    labelled = bool(cells) and not spaced_pair(cells[0])
    if labelled and len(cells) == 2 and (re.search(r"\d +\S*\d", cells[0]) or not is_word(cells[0])):
        return False
    return len(cells) > 1 and all(map(spaced_pair, cells[labelled:]))


def _between_moves(sample: Sequence[str]) -> str | None:
    """The delimiter of lines such as `low;high;0;50`, which have a word for each player's move."""
    for delimiter in _DELIMITERS + " ":
        if delimiter == " " and re.search(r"[\t;|]|\D,|,\D|,\d+,", "".join(sample[-3:])):
            break
        rows = [[cell for cell in row.cells if cell.strip()] for row in _split_start(sample, delimiter)]
        worded = sum(
            any(map(is_payoff, cells))
            and sum(bool(re.search(r"[^\W\d]", cell)) and is_word(cell) for cell in cells) > 1
            for cells in rows
        )
        if worded > 2 and 2 * worded > len(rows):
            return delimiter
    return None


def _is_spaced_in_twos(sample: Sequence[str]) -> bool:
    """Whether rows look like `3 3   1 4`, and not merely because columns of numbers are lined up."""
    rows = [
        line.rstrip()
        for line in sample
        if len(line) < _SAMPLED_CHARACTERS and len(re.findall(r"\d+", line)) > 3
    ]
    if len(rows) < 2 or not all(_holds_spaced_pairs(re.split(r" {2,}", row.strip())) for row in rows):
        return False
    return not _is_lined_up(rows)


def _is_in_halves(sample: Sequence[str]) -> bool:
    """Whether rows look like `4 0 | 0 5`: two tables side by side, with only spaces between their cells."""
    rows = [line.rstrip() for line in sample if len(re.findall(r"\d+", line[:_SAMPLED_CHARACTERS])) > 3]
    for row in rows:
        halves = [half.split() for half in _WIDE_GAP.split(row.strip(), maxsplit=2)]
        if "\t" in row or len(halves) != 2 or not len(halves[0]) == len(halves[1]) > 1:
            return False
        if not all(map(is_payoff, halves[0] + halves[1])):
            return False
    return len(rows) > 1 and ("|" in rows[0] or not _is_lined_up(rows))


def _halves_apart(line: str) -> list[str]:
    first, *others = map(str.split, _WIDE_GAP.split(line.strip()))
    return [*first, *(cell for other in others for cell in ["", *other])]


def _is_lined_up(rows: Sequence[str]) -> bool:
    """Whether the numbers begin, or end, at equal distances, which accounts for any wide gaps."""
    spans = [[found.span() for found in re.finditer(r"\S*\d\S*", row)] for row in rows]
    return any(
        all(len({b[edge] - a[edge] for a, b in pairwise(row)}) == 1 for row in spans) for edge in (0, 1)
    )


def _likeliest_delimiter(sample: Sequence[str]) -> str:
    """The one that turns the most lines into rows of payoffs."""

    def sound_rows(delimiter: str) -> int:
        rows = ([cell for cell in line.cells if cell.strip()] for line in _split_start(sample, delimiter))
        return sum(map(_is_sound, rows))

    merits = {delimiter: sound_rows(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    # Spaces also part the words of titles and labels, as in "Bid 2", so they must do far better.
    if sound_rows(" ") > 2 * merits[best]:
        return " "
    if merits[best]:
        return best
    last = re.sub(r'"[^"]*"|\([^()]*\)', "x", "".join(sample[-1:]).strip())
    return next((each for each in _DELIMITERS + " " * (len(sample) > 1) if each in last), ",")


def _split_start(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The first cells of each line, which are enough to judge by."""
    for line in lines:
        for number, cells in split_at([line[:_SAMPLED_CHARACTERS]], delimiter, "The file"):
            yield Row(number, cells[:-2] if len(line) > _SAMPLED_CHARACTERS and len(cells) > 3 else cells)


def _is_sound(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or not all(map(is_payoff, cells[1:])):
        return False
    return is_payoff(cells[0]) or not re.fullmatch(r"[-+\d.,;/\s]+", cells[0])


def _refuse_a_huge_table(lines: Sequence[str], delimiter: str, source: str) -> None:
    """A count from below, which is quick. The exact one follows once the labels are known."""
    filled = [line for line in lines if line.strip(" \t\r\n,;|")]
    for line in islice(split_at(filled[len(filled) // 2 :], delimiter, source), 1):
        width = sum(map(bool, line.cells))
        check_table_size((max(1, len(filled) - _ROOM_FOR_TITLES), width - 2), source)
