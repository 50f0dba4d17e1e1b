"""A solution as it shows itself in Jupyter."""

import html

from gamesolve.errors import GameSolveError
from gamesolve.results.solution import Solution
from gamesolve.views.diagram.framing import Framing
from gamesolve.views.diagram.pictures import solution_picture
from gamesolve.views.diagram.rendering import picture_of


def notebook_html(solution: Solution) -> str:
    """The answer in a sentence, the rest of the text folded away, and the diagram."""
    answer, _, rest = map(html.escape, str(solution).partition("\n\n"))
    return (
        f"<div><p><strong>{answer}</strong></p>"
        f'<details><summary>Details</summary><pre style="white-space: pre-wrap">{rest}</pre></details>'
        f"{_picture(solution)}</div>"
    )


def _picture(solution: Solution) -> str:
    try:
        svg = picture_of(solution_picture(solution, Framing()).diagram, "svg").decode()
    except GameSolveError as error:
        return f"<p>There is no diagram. {html.escape(str(error))}</p>"
    return '<svg style="max-width: 100%; height: auto"' + svg.partition("<svg")[2]
