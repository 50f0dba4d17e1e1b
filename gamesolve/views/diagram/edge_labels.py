"""Moves the labels of a laid-out graph onto their edges.

Graphviz sets a label beside its edge, where in a crowd it is as near to the next one.
"""

import re
from typing import TYPE_CHECKING, Final

import numpy as np
from numpy.typing import NDArray

from gamesolve.views.diagram.tikz import POINTS_TO_AN_INCH, Point

if TYPE_CHECKING:
    from pygraphviz import AGraph, Edge, Node

Points = NDArray[np.float64]

_SPACING: Final = 3
"""Between the places that are tried along an edge, in points."""
_ARROWHEAD, _DIP, _MOST_PLACES, _MOST_CHECKED_EDGES = 10, 22, 60, 400
_COVERING_TEXT, _COVERING_AN_EDGE = 1000, 120
"""What each costs, against a cost of 1 for each point that a label is moved."""


def settle_labels(graph: "AGraph") -> None:
    """A loop's label stays beside it, since it would hide the loop."""
    edges = [edge for edge in graph.edges() if edge.attr.get("pos")]
    for edge in edges:
        if edge.attr.get("xlabel"):
            _bend_under_row(graph, edge)
    lines = [_along(spline_of(edge)[0]) for edge in edges]
    everywhere = np.concatenate([np.empty((0, 2)), *lines])
    owners = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    taken: list[tuple[float, ...]] = [(*point_of(node.attr["pos"]), *size_of(node)) for node in graph.nodes()]
    taken += [(*line[-1], _ARROWHEAD, _ARROWHEAD) for line in lines]
    # A short edge has the fewest places to choose from, so it chooses first.
    for number in sorted(range(len(edges)), key=lambda each: len(lines[each])):
        edge, line = edges[number], lines[number]
        key, markup = ("xlp", edge.attr["xlabel"]) if edge.attr.get("xlabel") else ("lp", edge.attr["label"])
        room = re.search(r'WIDTH="(\d+)" HEIGHT="(\d+)"', markup or "")
        if not room or edge[0] == edge[1]:
            continue
        size = np.array(room.groups(), dtype=float)
        places = line[len(line) // 8 : len(line) - len(line) // 8]
        places = places[:: 1 + len(places) // _MOST_PLACES]
        aim = line[len(line) // 2] if key == "xlp" else point_of(edge.attr[key])
        costs = np.linalg.norm(places - aim, axis=1)
        if len(edges) <= _MOST_CHECKED_EDGES:
            costs += _COVERING_TEXT * _boxes_covered(places, size, np.array(taken))
            others = owners != number
            costs += _COVERING_AN_EDGE * _edges_covered(places, size, everywhere[others], owners[others])
        x, y = places[np.argmin(costs)]
        edge.attr[key] = f"{x:.1f},{y:.1f}"
        taken.append((x, y, *size))


def point_of(text: str) -> Point:
    *_, x, y = text.split(",")
    return float(x), float(y)


def size_of(node: "Node") -> Point:
    """In points."""
    return POINTS_TO_AN_INCH * float(node.attr["width"]), POINTS_TO_AN_INCH * float(node.attr["height"])


def spline_of(edge: "Edge") -> tuple[list[Point], Point | None]:
    """The control points of an edge's Bézier curves, and the tip of its arrow."""
    words = edge.attr["pos"].replace("\\\n", "").partition(";")[0].split()
    tip = next((point_of(word) for word in words if word.startswith("e")), None)
    return [point_of(word) for word in words if word[0] not in "es"], tip


def _bend_under_row(graph: "AGraph", edge: "Edge") -> None:
    """An edge with a floating label skips a node of its row. Graphviz may run it along that node's border."""
    tail, head = map(graph.get_node, edge)
    (start, level), (end, _) = point_of(tail.attr["pos"]), point_of(head.attr["pos"])
    way = 1 if end > start else -1
    start, end = start + way * size_of(tail)[0] / 6, end - way * size_of(head)[0] / 6
    leaves, arrives = (level - size_of(each)[1] / 2 for each in (tail, head))
    dip, reach = min(leaves, arrives) - _DIP, (end - start) / 6
    points = [
        (end, arrives),
        (start, leaves),
        (start + reach, dip),
        (end - reach, dip),
        (end - 5 * way, arrives - 4),
    ]
    edge.attr["pos"] = "e," + " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _along(controls: list[Point]) -> Points:
    """Points at even distances along a spline."""
    t = np.linspace(0, 1, 12)[:, None]
    blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    rough = np.concatenate([blend @ controls[start : start + 4] for start in range(0, len(controls) - 3, 3)])
    reached = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(rough, axis=0), axis=1))])
    stops = np.linspace(0, reached[-1], 2 + int(reached[-1] / _SPACING))
    return np.column_stack([np.interp(stops, reached, each) for each in rough.T])


def _boxes_covered(places: Points, size: Points, boxes: Points) -> Points:
    gaps = np.abs(places[:, None] - boxes[:, :2]) - (size + boxes[:, 2:]) / 2
    return np.asarray((gaps < 0).all(axis=2).sum(axis=1), dtype=float)


def _edges_covered(places: Points, size: Points, points: Points, owners: NDArray[np.int_]) -> Points:
    reach = size / 2 + _SPACING
    near = ((points >= places.min(axis=0) - reach) & (points <= places.max(axis=0) + reach)).all(axis=1)
    covered = (np.abs(places[:, None] - points[near]) < reach).all(axis=2)
    return np.array([len(set(owners[near][row])) for row in covered], dtype=float)
