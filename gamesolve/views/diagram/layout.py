"""How an outline is laid out on the page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gamesolve.views.diagram.outline import Node, Outline


class Layout(NamedTuple):
    sideways: bool
    """Play runs from left to right, not from the top down."""
    ranks: Sequence[Sequence[Node]] = ()
    """Nodes that go side by side."""


def layout_of(outline: Outline) -> Layout:
    by_plies = defaultdict(list)
    for node in outline.nodes:
        by_plies[node.solution.plies].append(node)
    if outline.relative:
        return Layout(False, list(by_plies.values()))
    return Layout(max(Counter(node.depth for node in outline.nodes).values()) > 12)
