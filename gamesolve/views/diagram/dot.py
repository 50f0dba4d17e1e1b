"""An outline as a Graphviz diagram."""

from collections.abc import Iterator, Sequence

from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import CHANCE, SIMULTANEOUS
from gamesolve.rules.rulebook import hook
from gamesolve.views.diagram.captions import circumstances, game_title
from gamesolve.views.diagram.labels import edge_label, has_table, is_mixed, node_label
from gamesolve.views.diagram.layout import layout_of
from gamesolve.views.diagram.legend import glyph, heading, legend, stroke, swatch
from gamesolve.views.diagram.markup import FAINT_INK, INK, SANS, bold
from gamesolve.views.diagram.outline import Edge, Node, Outline
from gamesolve.views.diagram.positions import rules_of
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.verdicts import Judge, Verdict, short_figure
from gamesolve.views.headline import headline
from gamesolve.views.words import capitalised, counted, seat_name

_QUIET = "#9a9a9a"

_SHAPES = {
    "choice": {"shape": "box", "style": "filled,rounded"},
    "chance": {"shape": "ellipse", "style": "filled", "margin": "0.02,0.02"},
    "simultaneous": {"shape": "octagon", "style": "filled", "margin": "0,0"},
    "finished": {"shape": "rect", "style": "filled", "peripheries": "2"},
}
_SHAPE_KEYS = {
    "choice": (swatch(style="ROUNDED"), "a player chooses"),
    "chance": (glyph("○"), "chance moves"),
    "simultaneous": (glyph("⬡"), "all move at once"),
    "finished": (swatch(double=True), "game over"),
}


def blank_diagram(title: str, subtitle: str) -> Diagram:
    """A diagram in the house style. What is set here can be restyled through its three `_attr` mappings."""
    return Diagram(
        graph_attr={
            "label": f"<{heading(title, subtitle)}>",
            "labelloc": "t",
            "fontname": SANS,
            "fontcolor": INK,
            "bgcolor": "white",
            "pad": "0.2",
        },
        node_attr={"fontname": SANS, "fontsize": "14", "fontcolor": INK, "color": FAINT_INK},
        edge_attr={
            "fontname": SANS,
            "fontsize": "11",
            "fontcolor": FAINT_INK,
            "color": _QUIET,
            "arrowsize": "0.7",
        },
    )


def diagram_of(outline: Outline, title: str | None = None) -> Diagram:
    solution, layout = outline.solution, layout_of(outline)
    judge = Judge(solution, relative=outline.relative, whole_game=outline.view == "tree")
    verdicts = [judge.verdict(node.solution) for node in outline.nodes]
    diagram = blank_diagram(game_title(solution) if title is None else title, " ".join(_subtitle(outline)))
    diagram.graph_attr.update(rankdir="LR" if layout.sideways else "TB", nodesep="0.2", ranksep="0.25")
    diagram.node_attr.update(margin="0.09,0.05", width="0.4", height="0.3")
    # A graph has one label, which is the title, so the legend is the label of a cluster round everything.
    body = Diagram("cluster_game")
    body.attr(label=f"<{_legend(outline, verdicts, judge)}>", labelloc="b", peripheries="0")
    for node, verdict in zip(outline.nodes, verdicts, strict=True):
        body.node(_name(node), f"<{node_label(node, verdict, judge)}>", **_node_style(node, verdict))
    for edge in outline.edges:
        label = edge_label(edge, judge, mixed=is_mixed(edge.tail.solution))
        label = bold(label) if _stressed(edge) else label
        body.edge(_name(edge.tail), _name(edge.head), f"<{label}>", **_edge_style(edge))
    for rank in layout.ranks:
        body.body.append(f"\t{{rank=same; {' '.join(map(_name, rank))}}}\n")
    diagram.subgraph(body)
    return diagram


def _name(node: Node) -> str:
    return f"n{node.number}"


def _kind(here: Solution) -> str:
    return "choice" if isinstance(here.to_move, int) else str(here.to_move or "finished")


def _node_style(node: Node, verdict: Verdict) -> dict[str, str]:
    style = _SHAPES[_kind(node.solution)] | {"fillcolor": verdict.tone.fill}
    if verdict.tone.strength == 1:
        style["fontcolor"] = "white"
    if node.hidden or node.repeats:
        style["style"] += ",dashed" if node.hidden else ",dotted"
    return style


def _stressed(edge: Edge) -> bool:
    return edge.best


def _edge_style(edge: Edge) -> dict[str, str]:
    style = {}
    if _stressed(edge):
        style |= {"color": INK, "fontcolor": INK, "penwidth": "2.2"}
    elif edge.tail.solution.to_move in (CHANCE, SIMULTANEOUS):
        style |= {"color": FAINT_INK, "fontcolor": INK}
    if edge.back:
        style |= {"style": "dashed", "constraint": "false"}
    return style


def _subtitle(outline: Outline) -> Iterator[str]:
    yield from circumstances(outline.solution)
    yield headline(outline.solution)
    if outline.seat is not None:
        yield f"A strategy for {seat_name(outline.solution, outline.seat)}, against every reply."


def _legend(outline: Outline, verdicts: Sequence[Verdict], judge: Judge) -> str:
    kinds = {_kind(node.solution) for node in outline.nodes}
    shapes = [key for kind, key in _SHAPE_KEYS.items() if kind in kinds]
    if any(node.repeats for node in outline.nodes):
        shapes.append((swatch(style="DOTTED"), "↑ a return to an earlier state"))
    if any(node.hidden for node in outline.nodes):
        shapes.append((swatch(style="DASHED"), "… cut off"))
    lines = []
    if any(map(_stressed, outline.edges)):
        lines.append((stroke(INK, 3), "best move"))
    if any(edge.back for edge in outline.edges):
        lines.append((stroke(FAINT_INK, 1, dashed=True), "back to an earlier state"))
    tones = sorted({verdict.tone for verdict in verdicts}, key=lambda tone: (-tone.strength, tone.meaning))
    colours = [(swatch(tone.fill), tone.meaning) for tone in tones]
    return legend([colours, shapes, lines], _remarks(outline, judge))


def _remarks(outline: Outline, judge: Judge) -> Iterator[str]:
    solution = outline.solution
    if judge.names[0] == "P1":
        named = range(min(solution.players, 6 if hook(solution.rules, "seat_name") else 2))
        yield (
            capitalised(", ".join(f"{judge.names[seat]} is {seat_name(solution, seat)}" for seat in named))
            + "."
        )
    if any(node.solution.plies for node in outline.nodes) and not judge.points_only:
        yield "“In” counts the moves left under best play."
    if judge.points_only:
        yield "Values count only the points still to come."
    if rules_of(solution).discount != 1:
        yield f"Each move discounts what follows by {short_figure(rules_of(solution).discount)}."
    if any(map(has_table, outline.nodes)):
        yield f"A table's cells give the values for {judge.names[0]} and {judge.names[1]}."
    if any(is_mixed(edge.tail.solution) for edge in outline.edges):
        yield "Probabilities are in brackets."
    if outline.symmetric:
        yield "Symmetric states are drawn as one."
    if not solution.exact:
        yield "The figures are not exact."
    if cut := sum(1 for node in outline.nodes if node.hidden):
        yield f"Play goes on beyond {counted(cut, 'state')}; the figures allow for all of it."
