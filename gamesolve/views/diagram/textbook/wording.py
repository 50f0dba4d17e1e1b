"""The text at each dot and on each branch."""

from collections.abc import Sequence
from fractions import Fraction

from gamesolve.rules.rulebook import CHANCE_NODE
from gamesolve.views.diagram.markup import wrapped
from gamesolve.views.diagram.textbook.unrolling import Vertex
from gamesolve.views.words import counted, short_figure

_LONGEST_MOVE, _LONGEST_PAYOFFS, _MOST_SEATS = 18, 30, 12


def dot_text(vertex: Vertex, names: Sequence[str], belief: str = "", *, stacked: bool = True) -> str:
    """Its number, who moves or what is paid, and the mover's belief. A margin may have the `names`."""
    separator = "\n" if stacked else " "
    text = separator.join(filter(None, [vertex.number_shown, _what_happens(vertex, names)]))
    return f"{text}{separator}[{belief}]" if belief else text


def _what_happens(vertex: Vertex, names: Sequence[str]) -> str:
    if vertex.payoffs:
        figures = [
            *map(short_figure, vertex.payoffs[:_MOST_SEATS]),
            *"…" * (len(vertex.payoffs) > _MOST_SEATS),
        ]
        text = figures[0] if len(figures) == 1 else f"({', '.join(figures)})"
        return wrapped(text, _LONGEST_PAYOFFS, _LONGEST_PAYOFFS)
    name = mover_name(vertex, names) if names else ""
    if vertex.repeats:
        return f"↑ as {counted(vertex.depth - vertex.repeats.depth, 'move')} ago"
    if vertex.hidden and vertex.children:
        return f"{name}\n… {counted(vertex.hidden, 'more move')}".strip()
    return f"{name} …" if vertex.hidden and name else name


def mover_name(vertex: Vertex, names: Sequence[str]) -> str:
    return "chance" if vertex.mover == CHANCE_NODE else names[vertex.mover]


def move_text(vertex: Vertex) -> str:
    """The move into a vertex."""
    return wrapped(vertex.move, _LONGEST_MOVE, _LONGEST_MOVE)


def luck_text(vertex: Vertex) -> str:
    """The probability of the move into a vertex, if chance makes it."""
    assert vertex.parent
    if not (chances := vertex.parent.fork.chances):
        return ""
    chance = chances[vertex.place]
    return short_figure(chance, 21) if isinstance(chance, int | float | Fraction) else wrapped(str(chance))


def with_probability(move: str, probability: str, *, stacked: bool) -> str:
    separator = "\n" if stacked else " "
    return f"{move}{separator}({probability})" if probability else move
