"""`gamesolve.draw`. The package imports this module, so everything heavy is imported late."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from gamesolve.api import solve
from gamesolve.results.solution import Solution
from gamesolve.rules.protocol import AnyGame

if TYPE_CHECKING:
    import graphviz

View: TypeAlias = Literal["graph", "tree", "strategy"]


def draw(
    game: Solution | AnyGame | str | os.PathLike[str],
    *,
    view: View = "graph",
    after: str | Iterable[Any] = (),
    depth: int | None = None,
    max_nodes: int | None = None,
    seat: int | None = None,
    title: str | None = None,
) -> "graphviz.Digraph":
    """Draw a game, or a solution of one. The diagram renders, and shows in Jupyter, without `dot`.

    `view` is "graph" (each state once), "tree" (unrolled) or "strategy" (one best move for the winner, or for
    `seat`, and every reply). `after` starts from where those moves lead; `depth` and `max_nodes` cut the
    picture short.
    """
    from gamesolve.results.positions import followed
    from gamesolve.views.diagram.dot import diagram_of
    from gamesolve.views.diagram.outline import Framing, outline_of

    framing = Framing(view=view, depth=depth, max_nodes=max_nodes, seat=seat)
    solution = followed(game, after) if isinstance(game, Solution) else solve(game, after=after)
    return diagram_of(outline_of(solution, framing), title)
