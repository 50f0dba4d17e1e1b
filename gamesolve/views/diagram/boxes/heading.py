"""The title of a graph of boxes, its answer, and the key to its marks."""

import re
from collections.abc import Iterator, Sequence

from gamesolve.results.unsolved import is_unsolved
from gamesolve.rules.hooks import hook
from gamesolve.views.diagram.annotations import Annotation, Annotator
from gamesolve.views.diagram.boxes.labels import has_table, shows_probability
from gamesolve.views.diagram.boxes.marks import ArrowKind, arrow_of, kind_of
from gamesolve.views.diagram.boxes.outline import Outline
from gamesolve.views.diagram.captions import answer_text, circumstances, on_discount
from gamesolve.views.diagram.legend import glyph, stroke, swatch
from gamesolve.views.diagram.markup import FAINT_INK, INK
from gamesolve.views.diagram.style import QUIET
from gamesolve.views.diagram.tikz import Entry, Heading
from gamesolve.views.words import capitalised, joined, seat_name

_SHAPE_KEYS = {
    "choice": (swatch(style="ROUNDED"), "a player chooses"),
    "chance": (glyph("○"), "chance moves"),
    "simultaneous": (
        glyph("❐")._replace(latex=r"$\square\kern-.6em\raise.2ex\hbox{$\square$}$"),
        "all move at once",
    ),
    "finished": (swatch(double=True), "game over"),
}
_ARROW_KEYS = {
    ArrowKind.BEST: stroke(INK, 3),
    ArrowKind.SLOWEST_LOSS: stroke(INK, 1),
    ArrowKind.RANDOM: stroke(FAINT_INK, 1),
    ArrowKind.OTHER: stroke(QUIET, 1),
}
_MOST_NAMED_MOVES = 3


def heading_of(
    outline: Outline, annotations: Sequence[Annotation], annotator: Annotator, title: str
) -> Heading:
    return Heading(
        title,
        "\n".join(_subtitle(outline)),
        _legend(outline, annotations),
        [*_remarks(outline, annotations, annotator), *_on_the_cut(outline)],
    )


def _subtitle(outline: Outline) -> Iterator[str]:
    solution = outline.solution
    yield from circumstances(solution)
    if not is_unsolved(solution):
        yield answer_text(solution)
    if outline.seat is not None:
        yield f"A strategy for {seat_name(solution, outline.seat)}, against every reply."


def _legend(outline: Outline, annotations: Sequence[Annotation]) -> list[list[Entry]]:
    kinds = {kind_of(node.solution) for node in outline.nodes}
    shapes = [key for kind, key in _SHAPE_KEYS.items() if kind in kinds]
    if any(node.hidden for node in outline.nodes):
        shapes.append((swatch(style="DASHED"), "… the picture stops here"))
    arrows = set(map(arrow_of, outline.edges))
    lines = [(sample, arrow.value) for arrow, sample in _ARROW_KEYS.items() if arrow in arrows]
    if any(edge.back for edge in outline.edges):
        lines.append((stroke(FAINT_INK, 1, dashed=True), "back to an earlier state"))
    tones = sorted(
        {each.tone for each in annotations if each.tone.meaning},
        key=lambda tone: (-tone.strength, tone.meaning),
    )
    fills = dict.fromkeys(tone.fill for tone in tones)
    colours = [
        (swatch(fill), ", or ".join(tone.meaning for tone in tones if tone.fill == fill)) for fill in fills
    ]
    return [colours, shapes, lines]


def _remarks(outline: Outline, annotations: Sequence[Annotation], annotator: Annotator) -> Iterator[str]:
    solution = outline.solution
    if annotator.names[0] == "P1":
        named = range(min(solution.players, 6 if hook(solution.rules, "seat_name") else 2))
        yield (
            capitalised(
                ", ".join(f"{annotator.names[seat]} is {seat_name(solution, seat)}" for seat in named)
            )
            + "."
        )
    if any(re.search(r" in \d", line) for annotation in annotations for line in annotation.lines):
        yield "“In” counts the moves left under best play."
    if outline.relative and any(
        line.startswith(("value", "payoffs")) for each in annotations for line in each.lines
    ):
        yield "Figures are listed by seat, starting with the mover's."
    if annotator.points_only and not is_unsolved(solution):
        yield "Values count only the points still to come."
    yield from on_discount(solution)
    if any(map(has_table, outline.nodes)):
        figures = "payoffs" if is_unsolved(solution) else "values"
        yield f"A table's cells give the {figures} for {annotator.names[0]} and {annotator.names[1]}."
    if any(map(shows_probability, outline.edges)):
        yield "Probabilities are in brackets."
    if any(node.is_settled for node in outline.nodes):
        yield "A line of play stops once its winner is sure."
    if outline.symmetric:
        yield "Symmetric states are drawn as one."
    if not solution.exact:
        yield "The figures are not exact."


def _on_the_cut(outline: Outline) -> Iterator[str]:
    if not any(node.hidden for node in outline.nodes):
        return
    yield "The game goes on after the dashed boxes."
    if is_unsolved(outline.solution):
        return
    yield "The answers take the whole game into account."
    drawn = [edge for edge in outline.edges if edge.source is outline.nodes[0]]
    best = [move.label for move in outline.solution.moves or () if move.rank == 0]
    if drawn and 0 < len(best) <= _MOST_NAMED_MOVES and not any(edge.best for edge in drawn):
        yield f"There was no room to draw the best move, {joined(best, 'or')}."
