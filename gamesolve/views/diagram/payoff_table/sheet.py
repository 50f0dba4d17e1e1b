"""All that a table shows, as text in no particular format."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import circumstances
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


class Margin(NamedTuple):
    """One mix: the probabilities of the rows, and those of the columns."""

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
    has_replies: bool
    marked_meaning: str | None
    remarks: Sequence[str]


def sheet_of(solution: Solution, title: str, *, answered: bool) -> TableSheet:
    payoffs = payoffs_of(solution, answers=answered)
    answers = answers_of(solution, payoffs) if answered else Answers()
    seats = range(solution.players)
    names = [seat_name(solution, seat) for seat in seats]
    rows, columns, *third = payoffs.labels
    is_given = payoffs.source is not Source.VALUES
    cells = [
        PayoffCell(
            list(map(payoff_figure if is_given else value_figure, cell or ())),
            [(number, seat) in answers.replies for seat in seats],
            number in answers.marked,
            is_given,
        )
        for number, cell in enumerate(payoffs.cells)
    ]
    panels = []
    for place, move in enumerate(third[0] if third else [""]):
        own = cells[place :: len(third[0])] if third else cells
        chances = [f"{mix.name}: {chance_figures(mix.chances[2])[place]}" for mix in answers.mixes if third]
        panels.append(
            Panel(
                f"{capitalised(names[2])} plays {move}" if third else "",
                ", ".join(chances),
                [own[start : start + len(columns)] for start in range(0, len(own), len(columns))],
            )
        )
    return TableSheet(
        title=title,
        subtitle=" ".join(filter(None, [*circumstances(solution), answers.headline])),
        players=[_label(capitalised(name.removeprefix("the "))) for name in names],
        rows=list(map(_label, rows)),
        columns=list(map(_label, columns)),
        panels=panels,
        margins=[Margin(mix.name, *map(chance_figures, mix.chances[:2])) for mix in answers.mixes],
        has_replies=bool(answers.replies),
        marked_meaning=answers.meaning if answers.marked else None,
        remarks=[f"Payoffs are to {joined(names)}, in that order.", *payoffs.remarks, *answers.remarks],
    )


def _label(text: str) -> str:
    return wrapped(text, _LONGEST_LABEL, _LONGEST_LABEL)
