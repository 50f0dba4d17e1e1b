"""Pictures whose parts stand at given places, so that a worksheet and its key agree to the point."""

from collections.abc import Sequence
from typing import NamedTuple

from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.style import blank_diagram
from gamesolve.views.diagram.tikz import POINTS_TO_AN_INCH, Heading
from gamesolve.views.terminal import display_width


class Box(NamedTuple):
    """A rectangle, in points, measured rightwards and downwards."""

    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(boxes: Sequence["Box"]) -> "Box":
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.left + box.width for box in boxes), max(box.top + box.height for box in boxes)
        return Box(left, top, right - left, bottom - top)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width
            and other.left < self.left + self.width
            and self.top < other.top + other.height
            and other.top < self.top + self.height
        )

    def is_crossed(self, start: tuple[float, float], end: tuple[float, float]) -> bool:
        """Whether the straight line from one point to another passes through it."""
        enters, leaves = 0.0, 1.0
        for begin, finish, low, size in zip(start, end, self[:2], self[2:], strict=True):
            if begin != finish:
                first, last = sorted((edge - begin) / (finish - begin) for edge in (low, low + size))
                enters, leaves = max(enters, first), min(leaves, last)
            elif not low < begin < low + size:
                return False
        return enters < leaves


def text_width(text: str, size: float) -> float:
    """Enough for the longest line in any of the usual sans-serif fonts, with no font at hand to measure."""
    return size * max(sum(map(_character_width, line)) for line in text.split("\n"))


def fitting_size(text: str, size: float, width: float) -> float:
    """The font size, up to `size`, at which a text fits a width."""
    return min(size, round(size * width / max(text_width(text, size), 1), 1))


def pinned_diagram(heading: Heading) -> Diagram:
    diagram = blank_diagram(heading)
    diagram.graph_attr["layout"] = "nop"
    diagram.node_attr.update(shape="box", fixedsize="shape", margin="0")
    return diagram


def pin(diagram: Diagram, name: str, box: Box, markup: str, **style: str) -> None:
    across, down = box.centre
    size = in_inches(box.width, box.height)
    diagram.node(name, f"<{markup}>" if markup else "", pos=f"{across:g},{0 - down:g}!", **size, **style)


def in_inches(width: float, height: float) -> dict[str, str]:
    """A node's size, as Graphviz takes it."""
    return {"width": f"{width / POINTS_TO_AN_INCH:.4f}", "height": f"{height / POINTS_TO_AN_INCH:.4f}"}


def _character_width(character: str) -> float:
    if character in " ,.:;'/|!ijl()-":
        return 0.4
    if character in "mwMW%@…" or display_width(character) > 1:
        return 1.05
    return 0.66 if character.isascii() and not character.isupper() else 0.84
