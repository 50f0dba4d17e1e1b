"""All that a table shows, as text in no particular format."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.rules.payoff_table import payoff_text
from gamesolve.views.diagram.annotations import short_figure
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.diagram.markup import wrapped
from gamesolve.views.diagram.payoff_table.answers import Answers, answers_of
from gamesolve.views.diagram.payoff_table.payoffs import Source, payoffs_of
from gamesolve.views.words import capitalised, joined, seat_name

LONGEST_VALUE: Final = 7

_LONGEST_PAYOFF, _LONGEST_LABEL = 10, 18


class Cell(NamedTuple):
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
    cells: Sequence[Sequence[Cell]]


@frozen(kw_only=True)
class Sheet:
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


def sheet_of(solution: Solution, title: str | None, *, answered: bool) -> Sheet:
    payoffs = payoffs_of(solution, answers=answered)
    answers = answers_of(solution, payoffs) if answered else Answers()
    seats = range(solution.players)
    names = [seat_name(solution, seat) for seat in seats]
    rows, columns, *third = payoffs.labels
    is_given = payoffs.source is not Source.VALUES
    cells = [
        Cell(
            [_payoff(each) if is_given else _figure(each, LONGEST_VALUE) for each in cell or ()],
            [(number, seat) in answers.replies for seat in seats],
            number in answers.marked,
            is_given,
        )
        for number, cell in enumerate(payoffs.cells)
    ]
    panels = []
    for place, move in enumerate(third[0] if third else [""]):
        own = cells[place :: len(third[0])] if third else cells
        chances = [f"{mix.name}: {_figure(mix.chances[2][place])}" for mix in answers.mixes if third]
        panels.append(
            Panel(
                f"{capitalised(names[2])} plays {move}" if third else "",
                ", ".join(chances),
                [own[start : start + len(columns)] for start in range(0, len(own), len(columns))],
            )
        )
    return Sheet(
        title=game_title(solution) if title is None else title,
        subtitle=" ".join(filter(None, [*circumstances(solution), answers.headline])),
        players=[_label(capitalised(name.removeprefix("the "))) for name in names],
        rows=list(map(_label, rows)),
        columns=list(map(_label, columns)),
        panels=panels,
        margins=[
            Margin(mix.name, *([_figure(each) for each in own] for own in mix.chances[:2]))
            for mix in answers.mixes
        ],
        has_replies=bool(answers.replies),
        marked_meaning=answers.meaning if answers.marked else None,
        remarks=[f"Payoffs are to {joined(names)}, in that order.", *payoffs.remarks, *answers.remarks],
    )


def _label(text: str) -> str:
    return wrapped(text, _LONGEST_LABEL, _LONGEST_LABEL)


def _payoff(payoff: Number) -> str:
    """As people write payoffs, 58.3 and not 583/10, while that is short."""
    text = payoff_text(Fraction(payoff))
    return _with_minus(text) if len(text) <= _LONGEST_PAYOFF else _figure(Fraction(payoff))


def _figure(number: Number, longest: int = _LONGEST_PAYOFF) -> str:
    return _with_minus(short_figure(number, longest))


def _with_minus(text: str) -> str:
    return text.replace("-", "\N{MINUS SIGN}")
