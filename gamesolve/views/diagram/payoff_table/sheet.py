"""All that a table shows, as text in no particular format."""

from collections.abc import Sequence
from itertools import product
from typing import Final, NamedTuple

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.captions import circumstances
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.markup import INK, cell, font, table, wrapped
from gamesolve.views.diagram.payoff_table.answers import Markings, answers_of
from gamesolve.views.diagram.payoff_table.figures import chance_figures, payoff_figure, value_figure
from gamesolve.views.diagram.payoff_table.payoffs import CellKind, payoffs_of
from gamesolve.views.diagram.tikz import Heading, LegendKey
from gamesolve.views.words import capitalised, joined, seat_name

MARKED_FILL: Final = "#fdeeb3"

_LONGEST_LABEL = 18
_UNDERLINED = LegendKey(font("<B><U>underlined</U></B>", size=11), r"\underline{underlined}:")
_MARKED = LegendKey(
    table([[cell()]], border=2, color=INK, bgcolor=MARKED_FILL, fixedsize="TRUE", width=22, height=14),
    r"\fbox{boxed}:",
)


class MoveLabel(NamedTuple):
    text: str
    is_struck: bool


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


@frozen
class TableSheet:
    heading: Heading
    players: Sequence[str]
    rows: Sequence[MoveLabel]
    columns: Sequence[MoveLabel]
    panels: Sequence[Panel]
    margins: Sequence[Margin]


def sheet_of(solution: Solution, framing: Framing, title: str) -> TableSheet:
    payoffs = payoffs_of(solution, answers=framing.answers)
    if framing.equilibrium and payoffs.kind is CellKind.TREE:
        raise InputError(
            "A tree's table has equilibria of its own. Leave out --equilibrium, or --view table."
        )
    answers = answers_of(solution, payoffs, framing.equilibrium) if framing.answers else Markings()
    seats = range(solution.players)
    names = [seat_name(solution, seat) for seat in seats]
    is_given = payoffs.kind is not CellKind.VALUES
    struck_in = answers.struck_in or [{} for _ in seats]
    rounds = [
        [own.get(label) for label in labels] for own, labels in zip(struck_in, payoffs.labels, strict=True)
    ]
    cells = [
        PayoffCell(
            list(map(payoff_figure if is_given else value_figure, paid or ())),
            [(number, seat) in answers.replies for seat in seats],
            number in answers.marked,
            is_given,
            any(gone),
        )
        for number, (paid, gone) in enumerate(zip(payoffs.cells, product(*rounds), strict=True))
    ]
    chances = {
        name: [
            chance_figures([mix.get(label, 0) for label in labels])
            for mix, labels in zip(mixes, payoffs.labels, strict=True)
        ]
        for name, mixes in answers.mixes.items()
    }
    rows, columns, *third = (
        [MoveLabel(_label(label), label in struck) for label in labels]
        for labels, struck in zip(payoffs.labels, struck_in, strict=True)
    )
    panels = [] if third else [Panel("", "", _in_rows(cells, len(columns)))]
    for place, move in enumerate(payoffs.labels[2] if third else ()):
        notes = [f"{name}: {own[2][place]}" for name, own in chances.items()]
        notes += [f"out in round {rounds[2][place]}"] if rounds[2][place] else []
        caption, own_cells = f"{capitalised(names[2])} plays {move}", cells[place :: len(third[0])]
        panels.append(Panel(caption, ", ".join(notes), _in_rows(own_cells, len(columns))))
    margins = [Margin(name, *own[:2]) for name, own in chances.items()]
    if any(struck_in[:2]):
        margins.append(Margin("round", *([str(each or "") for each in own] for own in rounds[:2])))
    legend = [(_UNDERLINED, "that player's best reply")] if answers.replies else []
    legend += [(_MARKED, answers.meaning)] if answers.marked else []
    heading = Heading(
        title,
        " ".join(filter(None, [*circumstances(solution), answers.headline])),
        [legend],
        [f"Payoffs are to {joined(names)}, in that order.", *payoffs.remarks, *answers.remarks],
    )
    players = [_label(capitalised(name.removeprefix("the "))) for name in names]
    return TableSheet(heading, players, rows, columns, panels, margins)


def _in_rows(cells: Sequence[PayoffCell], length: int) -> list[Sequence[PayoffCell]]:
    return [cells[start : start + length] for start in range(0, len(cells), length)]


def _label(text: str) -> str:
    return wrapped(text, _LONGEST_LABEL, _LONGEST_LABEL)
