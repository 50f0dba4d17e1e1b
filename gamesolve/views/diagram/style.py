"""The look that all diagrams share."""

from typing import Final

from gamesolve.views.diagram.legend import heading_markup
from gamesolve.views.diagram.markup import FAINT_INK, INK, SANS
from gamesolve.views.diagram.rendering import Diagram
from gamesolve.views.diagram.tikz import Heading

QUIET: Final = "#ababab"


def blank_diagram(heading: Heading) -> Diagram:
    """A diagram in the house style. What is set here can be restyled through its three `_attr` mappings."""
    return Diagram(
        graph_attr={
            "label": f"<{heading_markup(heading)}>",
            "labelloc": "t",
            "fontname": SANS,
            "fontcolor": INK,
            "bgcolor": "white",
            "pad": "0.06",
            "margin": "0",
        },
        node_attr={"fontname": SANS, "fontsize": "14", "fontcolor": INK, "color": FAINT_INK},
        edge_attr={
            "fontname": SANS,
            "fontsize": "11",
            "fontcolor": FAINT_INK,
            "color": QUIET,
            "arrowsize": "0.7",
        },
    )
