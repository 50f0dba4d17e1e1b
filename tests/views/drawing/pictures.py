"""Reading diagrams back, and small games to draw."""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

import pygraphviz
from attrs import frozen

SVG = "{http://www.w3.org/2000/svg}"

AWKWARD = (
    'say "hi"',
    "back\\slash\\",
    "\\N \\G \\n \\l",
    "<b>bold</b>",
    "&amp; & &#60;",
    "{a|b}:c]",
    "two\nlines",
    "日本語 עברית",
    "</script><script>window.ran = 1</script>",
    "<img src=x onerror='window.ran = 1'><!--",
    "$title ${data}",
)


class Mark(NamedTuple):
    """A node or an edge: the lines of its label, and its attributes."""

    lines: list
    style: dict


class Picture:
    """A diagram as Graphviz itself parses it."""

    def __init__(self, diagram):
        graph = pygraphviz.AGraph(string=getattr(diagram, "source", diagram))
        self.heading = " ".join(_lines(graph.graph_attr["label"]))
        self.nodes = {str(node): _mark(node.attr) for node in graph.nodes()}
        self.edges = [(str(edge[0]), str(edge[1]), _mark(edge.attr)) for edge in graph.edges()]

    def name(self, node):
        return self.nodes[node].lines[0]

    @property
    def states(self):
        return {mark.lines[0]: mark for mark in self.nodes.values()}

    @property
    def moves(self):
        return {(self.name(tail), self.name(head)): mark for tail, head, mark in self.edges}


def _mark(attributes):
    label = attributes.get("label") or attributes.get("xlabel") or attributes.get("taillabel")
    return Mark(_lines(label or ""), dict(attributes))


def _lines(label):
    pieces = re.split("<BR/>|</TD>", label)
    texts = (html.unescape(re.sub("<[^>]*>", "", piece)).replace("\xa0", " ").strip() for piece in pieces)
    return list(filter(None, texts))


def centre(node):
    """Of a node that is pinned."""
    return tuple(map(float, node.style["pos"].rstrip("!").split(",")))


def places(diagram):
    """Where each pinned node stands, and its size."""
    nodes = Picture(diagram).nodes
    return {name: (centre(node), node.style["width"], node.style["height"]) for name, node in nodes.items()}


def brightness(colour):
    """From 0 to 1, as it would be printed in grey."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def svg_texts(element):
    return [(text.text or "").replace("\xa0", " ") for text in element.iter(f"{SVG}text")]


def drawn_texts(diagram):
    """What Graphviz sets in each node, without its spaces."""
    nodes = svg_groups(diagram.pipe(format="svg"), "node")
    return ["".join("".join(svg_texts(node)).split()) for node in nodes]


def svg_groups(svg, kind):
    return [group for group in ElementTree.fromstring(svg).iter(f"{SVG}g") if group.get("class") == kind]


@frozen
class Named:
    """One choice, whose moves, endings and seats bear the given texts."""

    texts: tuple = AWKWARD

    def start(self):
        return -1

    def moves(self, state):
        return range(len(self.texts)) if state < 0 else []

    def play(self, state, move):
        return move

    def label(self, state, move):
        return self.texts[move]

    def show(self, state):
        return self.texts[state]

    def seat_name(self, seat):
        return ("<i>A</i>", '"B"\\')[seat]


class Coins:
    """Take a coin from either end of the row, and keep it."""

    def start(self):
        return (3, 9, 1, 2)

    def moves(self, row):
        return ["left", "right"][: len(row)]

    def play(self, row, end):
        return row[1:] if end == "left" else row[:-1]

    def reward(self, row, end):
        return row[0] if end == "left" else row[-1]


class Entry:
    def start(self):
        return "outside"

    def turn(self, state):
        return int(state == "enter")

    def moves(self, state):
        return ["stay out", "enter"] if state == "outside" else ["fight", "share"]

    def play(self, state, move):
        return move

    def outcome(self, state):
        return {"stay out": (0, 2), "fight": (-1, -1), "share": (1, 1)}.get(state)
