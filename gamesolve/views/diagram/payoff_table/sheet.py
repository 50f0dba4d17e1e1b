"""All that a table shows, as text in no particular format."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import circumstances
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.markup import wrapped
from gamesolve.views.diagram.payoff_table.answers import Answers, answers_of
from gamesolve.views.diagram.payoff_table.figures import chance_figures, payoff_figure, value_figure
from gamesolve.views.diagram.payoff_table.payoffs import Source, payoffs_of
from gamesolve.views.words import capitalised, joined, seat_name

_LONGEST_LABEL = 18


class PayoffCell(NamedTuple):
    figures: Sequence[str]
    """One for each seat; none in a cell that a worksheet leaves to be filled."""
    underlined: Sequence[bool]
    marked: bool
    is_given: bool
    """The rules give it, so that a worksheet has it too."""
    is_struck: bool


class Margin(NamedTuple):
    """For the rows and the columns: their probabilities in one mix, or the rounds that strike them out."""

    name: str
    rows: Sequence[str]
    columns: Sequence[str]


class Panel(NamedTuple):
    """The table for one move of a third player, or the only table of two."""

    caption: str
    chances: str
    """How likely that move is in each mix."""
    cells: Sequence[Sequence[PayoffCell]]


@frozen(kw_only=True)
class TableSheet:
    title: str
    subtitle: str
    players: Sequence[str]
    rows: Sequence[str]
    columns: Sequence[str]
    panels: Sequence[Panel]
    margins: Sequence[Margin]
    struck: Sequence[Sequence[bool]]
    """Of the rows, and of the columns."""
    has_replies: bool
    marked_meaning: str | None
    remarks: Sequence[str]


def sheet_of(solution: Solution, framing: Framing, title: str) -> TableSheet:
    payoffs = payoffs_of(solution, answers=framing.answers)
    if framing.equilibrium and payoffs.source is Source.TREE:
        raise InputError(
            "A tree's table has equilibria of its own. Leave out --equilibrium, or --view table."
        )
    answers = answers_of(solution, payoffs, framing.equilibrium) if framing.answers else Answers()
    seats = range(solution.players)
    names = [seat_name(solution, seat) for seat in seats]
    rows, columns, *third = payoffs.labels
    is_given = payoffs.source is not Source.VALUES
    struck_in = answers.struck_in or [{} for _ in seats]
    rounds = [
        [own.get(label) for label in labels] for own, labels in zip(struck_in, payoffs.labels, strict=True)
    ]
    cells = [
        PayoffCell(
            list(map(payoff_figure if is_given else value_figure, cell or ())),
            [(number, seat) in answers.replies for seat in seats],
            number in answers.marked,
            is_given,
            any(gone),
        )
        for number, (cell, gone) in enumerate(zip(payoffs.cells, product(*rounds), strict=True))
    ]
    panels = []
    for place, move in enumerate(third[0] if third else [""]):
        own = cells[place :: len(third[0])] if third else cells
        chances = [f"{mix.name}: {chance_figures(mix.chances[2])[place]}" for mix in answers.mixes if third]
        chances += [f"out in round {rounds[2][place]}"] if third and rounds[2][place] else []
        panels.append(
            Panel(
                f"{capitalised(names[2])} plays {move}" if third else "",
                ", ".join(chances),
                [own[start : start + len(columns)] for start in range(0, len(own), len(columns))],
            )
        )
    margins = [Margin(mix.name, *map(chance_figures, mix.chances[:2])) for mix in answers.mixes]
    if any(struck_in[:2]):
        margins.append(Margin("round", *([str(each or "") for each in own] for own in rounds[:2])))
    return TableSheet(
        title=title,
        subtitle=" ".join(filter(None, [*circumstances(solution), answers.headline])),
        players=[_label(capitalised(name.removeprefix("the "))) for name in names],
        rows=list(map(_label, rows)),
        columns=list(map(_label, columns)),
        panels=panels,
        margins=margins,
        struck=[list(map(bool, own)) for own in rounds[:2]],
        has_replies=bool(answers.replies),
        marked_meaning=answers.meaning if answers.marked else None,
        remarks=[f"Payoffs are to {joined(names)}, in that order.", *payoffs.remarks, *answers.remarks],
    )


def _label(text: str) -> str:
    return wrapped(text, _LONGEST_LABEL, _LONGEST_LABEL)
