"""From the cells of an arrangement to a table. One reading of commas and points must suit every cell."""

import re
from collections import Counter
from collections.abc import Collection, Sequence, Set
from itertools import chain
from typing import Final, TypeAlias

from gamesolve.files.payoffs.cells import (
    COMMAS,
    MOST_DIGITS,
    Comma,
    Ratio,
    date_fault,
    entries_in,
    is_bracketed,
    is_marked_pair,
    is_payoff,
    loose_pair,
    read_cell,
    tidied,
)
from gamesolve.files.payoffs.grid import Arrangement, CellSpot, ReadingOptions
from gamesolve.files.payoffs.questions import Misfit, Question
from gamesolve.rules.blame import brief
from gamesolve.rules.payoff_table import PayoffTable, common_denominator, distinct_labels

Contents: TypeAlias = dict[str, tuple[Ratio, ...]]
"""The payoffs in each different cell: none, if it is broken."""

MANY_PLAYERS_ADVICE: Final = (
    "For more than two players, write a line for each cell: the moves, then the payoffs."
)

_MEANINGS = {"pair": "a pair of payoffs", "decimal": "a decimal", "thousands": "a number with thousands"}
_SLASHED = re.compile(r"(-?[\d.]+) ?/ ?(-?[\d.]+)")
# Nobody writes one number as 3/3 or 5/1, though a list of fractions may begin with 1/1.
_ODD_FRACTION = re.compile(r"(?!1 ?/)(\S+) ?/ ?(?:\1|1)")


def table_of(
    found: Arrangement,
    options: ReadingOptions,
    *,
    points_may_group: bool = False,
    inexact: Collection[str] = (),
) -> PayoffTable:
    """A table with a list of payoffs for each seat, or with the row player's alone if no more are given."""
    different = dict.fromkeys(chain.from_iterable(found.cells))
    by_comma = _spellings(different, options, points_may_group)
    sizes = ({1},) if len(found.cells) > 1 else ({1}, {2})
    sound = {comma: each for comma, each in by_comma.items() if set(map(len, each.values())) in sizes}
    if not sound:
        raise _bad_cell(found, max(by_comma.values(), key=lambda each: _usual(found, each)[1]))
    contents, *others = sound.values()
    if any(other != contents for other in others):
        doubtful = {text for text in different if any(each[text] != contents[text] for each in others)}
        spot, text = _find(found, [doubtful] * len(found.cells))
        commas = list({each[text]: comma for comma, each in sound.items()}.values())
        meanings = [_MEANINGS[comma] for comma in commas] if "," in text else ["read in two ways"]
        raise Question(
            f"{spot}: {brief(text.strip())} is ambiguous. It could be {' or '.join(meanings)}, and no other "
            "cell settles which.",
            [("comma", comma) for comma in commas],
        )
    if options.percent == "all":
        contents = {text: _as_percentages(text, cell) for text, cell in contents.items()}
    elif not options.percent and any("%" in tidied(text) for text in different):
        _ask_about_percentages(found, contents)
    common = common_denominator(
        {below for cell in contents.values() for _, below in cell}, 2 * len(different)
    )
    wholes = []
    for part in range(_usual(found, contents)[0]):
        scaled = {text: cell[part][0] * (common // cell[part][1]) for text, cell in contents.items()}
        wholes += [list(map(scaled.__getitem__, own)) for own in found.cells]
    labels, exact = tuple(map(distinct_labels, found.labels)), different.keys().isdisjoint(inexact)
    return PayoffTable(labels, tuple(wholes), common, exact=exact, notes=found.notes)


def _spellings(
    cells: Collection[str], options: ReadingOptions, points_may_group: bool
) -> dict[Comma, Contents]:
    """What the cells hold by each meaning of a comma that is given, or that they leave open."""
    given = None if options.comma == "cells" else options.comma
    unusual = [tidied(text) for text in cells if not text.lstrip("-").replace(".", "").isdigit()]
    accounts = any((given or "," in text) and not is_bracketed(tidied(text)) for text in cells)

    def contents(comma: Comma) -> Contents:
        return {text: read_cell(text, comma, accounts=accounts) or () for text in cells}

    if len(unusual) == len(cells) and all(map(_SLASHED.fullmatch, unusual)):
        pairs = {text: read_cell(tidied(text).replace("/", ";"), "pair") or () for text in cells}
        if given == "pair":
            return {"pair": pairs}
        if not given and all(map(is_payoff, cells)) and any(map(_ODD_FRACTION.fullmatch, unusual)):
            return {"pair": pairs, "thousands": contents("thousands")}
    if given:
        return {given: contents(given)}
    if any(map(_has_doubtful_comma, unusual)):
        return {comma: contents(comma) for comma in COMMAS}
    # 100 200 is one number or two, and so is 1 1/2 beside such a pair as 3 0.
    spaced = filter(loose_pair, unusual)
    if any(re.fullmatch(r"-?\d{1,3} \d{3}", text) or is_marked_pair(text) for text in spaced):
        return {"pair": contents("pair"), "thousands": contents("thousands")}
    return {comma: contents(comma) for comma in COMMAS[1 if points_may_group else 2 :]}


def _has_doubtful_comma(text: str) -> bool:
    plain_pair = is_bracketed(text) and text.count(",") == 1 and ";" not in text
    return not plain_pair and bool(re.search(r",\d", text))


def _marked(text: str, cell: tuple[Ratio, ...]) -> Sequence[bool]:
    """For each number in a cell, whether it has a percent sign."""
    text = tidied(text)
    if text.count("%") in (0, len(cell)):
        return ["%" in text] * len(cell)
    last = text.rstrip(' )]"').endswith("%")
    return not last, last


def _as_percentages(text: str, cell: tuple[Ratio, ...]) -> tuple[Ratio, ...]:
    marks = zip(cell, _marked(text, cell), strict=True)
    return tuple((above, below * (1 if marked else 100)) for (above, below), marked in marks)


def _ask_about_percentages(found: Arrangement, contents: Contents) -> None:
    """Beside 50%, any number but 0 may be a percentage that has lost its sign."""
    doubtful = [set[str]() for _ in found.cells]
    for seat, own in enumerate(map(set, found.cells)):
        for part in range(_usual(found, contents)[0]):
            plain = {text: contents[text][part] for text in own if not _marked(text, contents[text])[part]}
            if len(plain) < len(own):
                doubtful[seat] |= {text for text, (above, _) in plain.items() if above}
    if any(doubtful):
        spot, text = _find(found, doubtful)
        raise Question(
            f"{spot}: {brief(text.strip())} has no percent sign, but other cells have, so it is ambiguous.",
            [("percent", "all"), ("percent", "marked")],
        )


def _usual(found: Arrangement, contents: Contents) -> tuple[int, int]:
    """How many payoffs a cell should hold, and how many different cells do."""
    sizes = Counter(len(cell) for cell in contents.values() if cell)
    return sizes.most_common(1)[0] if sizes and len(found.cells) == 1 else (1, sizes[1])


def _find(found: Arrangement, wanted: Sequence[Set[str]]) -> tuple[CellSpot, str]:
    """The first cell whose text is wanted. There is a set of texts for each list of cells."""
    seat = next(seat for seat, own in enumerate(found.cells) if not wanted[seat].isdisjoint(own))
    text = next(filter(wanted[seat].__contains__, found.cells[seat]))
    return found.spot(seat, found.cells[seat].index(text)), text


def _bad_cell(found: Arrangement, contents: Contents) -> Misfit:
    size = _usual(found, contents)[0]
    wrong = {text for text, cell in contents.items() if len(cell) != size}
    wrong = {text for text in wrong if not is_payoff(text)} or wrong
    spot, text = _find(found, [wrong] * len(found.cells))
    shown = brief(text.strip())
    if not tidied(text):
        fault = "the cell is empty. Give it a payoff; write 0 for none."
    elif date := date_fault(text.strip()):
        fault = date
    elif len(text) > MOST_DIGITS or re.fullmatch(r"[-+\d.]+[eE][-+]?\d{4,}", text.strip()):
        fault = f"{shown} has more than {MOST_DIGITS:,} digits, which is the limit."
    elif len(entries_in(tidied(text))) > 2:
        fault = f"{shown} is not a payoff. {MANY_PLAYERS_ADVICE}"
    elif not is_payoff(text):
        fault = f"{shown} is not a payoff. Write a number such as 3, -0.5 or 1/3, or a pair such as (3, 0)."
    elif not contents[text] or (size == 1 and read_cell(text, "decimal") != contents[text]):
        fault = f"{shown} does not use commas and points as the other cells do. Write them all in one way."
    elif len(found.cells) > 1:
        fault = f"{shown} is a pair, but here each player's payoffs have cells of their own."
    else:
        kinds = "one number, but others hold a pair" if size == 2 else "a pair, but others hold one number"
        fault = f"{shown} is {kinds}. Write every cell in the same way."
    return spot.misfit(fault)
