"""An outline as a Graphviz diagram."""

import re
from collections.abc import Iterator, Sequence

from gamesolve.results.positions import rules_of
from gamesolve.results.solution import Solution
from gamesolve.results.verdict import Result, verdict_of
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS
from gamesolve.rules.rulebook import hook
from gamesolve.views.diagram.annotations import Annotation, Annotator, Tone, short_figure
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.diagram.labels import edge_label, has_table, is_mixed, node_label
from gamesolve.views.diagram.legend import Entry, glyph, heading, stroke, swatch
from gamesolve.views.diagram.markup import FAINT_INK, INK, bold
from gamesolve.views.diagram.outline import Edge, Node, Outline
from gamesolve.views.diagram.placement import placement_of
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.style import blank_diagram
from gamesolve.views.headline import headline
from gamesolve.views.words import capitalised, counted, seat_name

_SHAPES = {
    "choice": {"shape": "box", "style": "filled,rounded"},
    "chance": {"shape": "ellipse", "style": "filled", "margin": "0.02,0.02"},
    "simultaneous": {"shape": "box3d", "style": "filled", "margin": "0.14,0.1"},
    "finished": {"shape": "rect", "style": "filled", "peripheries": "2"},
}
_SHAPE_KEYS = {
    "choice": (swatch(style="ROUNDED"), "a player chooses"),
    "chance": (glyph("○"), "chance moves"),
    "simultaneous": (glyph("❐"), "all move at once"),
    "finished": (swatch(double=True), "game over"),
}


def diagram_of(outline: Outline, title: str | None = None) -> Diagram:
    solution, placement = outline.solution, placement_of(outline)
    annotator = Annotator(solution, relative=outline.relative, whole_game=outline.view == "tree")
    annotations = _annotations(outline, annotator)
    title, subtitle = game_title(solution) if title is None else title, "\n".join(_subtitle(outline))
    diagram = blank_diagram(
        heading(title, subtitle, _legend(outline, annotations), _remarks(outline, annotations, annotator))
    )
    diagram.graph_attr.update(placement.graph)
    diagram.node_attr.update(margin="0.09,0.05", width="0.4", height="0.3")
    for node, annotation in zip(outline.nodes, annotations, strict=True):
        label = node_label(node, annotation, annotator)
        diagram.node(
            _name(node), f"<{label}>", **_node_style(node, annotation), **placement.nodes.get(node, {})
        )
    for rung in placement.rungs:
        diagram.body.append(f"\t{{rank=same; {' '.join(map(_name, rung))}}}\n")
    for edge in placement.edge_order:
        label = edge_label(edge, annotator, mixed=is_mixed(edge.source.solution))
        key = "xlabel" if edge in placement.floating_labels else "label"
        style = {key: f"<{bold(label) if _stressed(edge) else label}>", **_edge_style(edge)}
        diagram.edge(_name(edge.source), _name(edge.target), **style, **placement.edges.get(edge, {}))
    return diagram


def _annotations(outline: Outline, annotator: Annotator) -> list[Annotation]:
    annotations = [annotator.annotation(node.solution) for node in outline.nodes]
    verdict = verdict_of(outline.solution)
    if outline.seat is not None and verdict.result is Result.WIN and verdict.winner == outline.seat:
        # All of a winning strategy has one colour, so the states that it aims for are set apart.
        aim = Tone(
            annotator.colours[outline.seat], 1, f"{annotator.names[outline.seat]} moves here, and wins"
        )
        for edge in outline.edges:
            if edge.source.solution.to_move == outline.seat != edge.target.solution.to_move:
                annotations[edge.target.number] = annotations[edge.target.number]._replace(tone=aim)
    return annotations


def _name(node: Node) -> str:
    return f"n{node.number}"


def _kind(here: Solution) -> str:
    return "choice" if isinstance(here.to_move, int) else str(here.to_move or "finished")


def _node_style(node: Node, annotation: Annotation) -> dict[str, str]:
    style = _SHAPES[_kind(node.solution)] | {"fillcolor": annotation.tone.fill}
    if annotation.tone.dark:
        style["fontcolor"] = "white"
    if node.hidden or node.repeats:
        style["style"] += ",dashed" if node.hidden else ",dotted,bold"
    return style


def _is_best(edge: Edge) -> bool:
    """In a puzzle that cannot be solved, no move is."""
    return edge.best and verdict_of(edge.source.solution).result is not Result.UNSOLVED


def _stressed(edge: Edge) -> bool:
    return _is_best(edge) and not _hopeless(edge)


def _hopeless(edge: Edge) -> bool:
    """Whether this is the best move of a player who loses all the same, and has no points to play for."""
    here = edge.source.solution
    loser = verdict_of(here).loser if edge.best and not rules_of(here).reward else None
    return loser is not None and loser == here.to_move and here.value is not None and here.value[loser] == -1


def _edge_style(edge: Edge) -> dict[str, str]:
    style: dict[str, str] = {}
    if _is_best(edge):
        style |= {"color": INK, "fontcolor": INK, "penwidth": "2.4" if _stressed(edge) else "1.2"}
    elif edge.source.solution.to_move in (CHANCE, SIMULTANEOUS) and any(
        move.probability != 0 for move in edge.moves
    ):
        style |= {"color": FAINT_INK, "fontcolor": INK}
    if edge.back:
        style["style"] = "dashed"
    return style


def _subtitle(outline: Outline) -> Iterator[str]:
    yield from circumstances(outline.solution)
    yield headline(outline.solution, advice=sum(move.rank == 0 for move in outline.solution.moves or ()) == 1)
    if outline.seat is not None:
        yield f"A strategy for {seat_name(outline.solution, outline.seat)}, against every reply."


def _legend(outline: Outline, annotations: Sequence[Annotation]) -> list[list[Entry]]:
    kinds = {_kind(node.solution) for node in outline.nodes}
    shapes = [key for kind, key in _SHAPE_KEYS.items() if kind in kinds]
    if any(node.repeats for node in outline.nodes):
        shapes.append((swatch(style="DOTTED"), "↑ a return to an earlier state"))
    if any(node.hidden for node in outline.nodes):
        shapes.append((swatch(style="DASHED"), "… cut off"))
    lines = []
    if any(map(_stressed, outline.edges)):
        lines.append((stroke(INK, 3), "best move"))
    if any(map(_hopeless, outline.edges)):
        lines.append((stroke(INK, 1), "slowest loss"))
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
        yield "Values are listed by seat, starting with the mover's."
    if annotator.points_only:
        yield "Values count only the points still to come."
    if rules_of(solution).discount != 1:
        yield f"Each move discounts what follows by {short_figure(rules_of(solution).discount)}."
    if any(map(has_table, outline.nodes)):
        yield f"A table's cells give the values for {annotator.names[0]} and {annotator.names[1]}."
    if any(is_mixed(edge.source.solution) for edge in outline.edges):
        yield "Probabilities are in brackets."
    if outline.symmetric:
        yield "Symmetric states are drawn as one."
    if not solution.exact:
        yield "The figures are not exact."
    if cut := sum(1 for node in outline.nodes if node.hidden):
        yield f"Play goes on beyond {counted(cut, 'state')}; the figures allow for all of it."
